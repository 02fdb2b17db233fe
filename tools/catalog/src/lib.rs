//! Every function of halfulp behind one interface, with seeded inputs for it.
//!
//! Tests and benchmarks loop over [`exact`], so they cover a function as soon as it is listed.
//! Nothing here needs MPFR or an operating system.

mod function;
mod random;
mod range;
mod real;
mod special;
mod tier;

pub use function::{Case, Columns, Form, Function, Input, Kind, Results, agree};
pub use random::{Distribution, Random};
pub use range::{Range, everyday};
pub use real::Real;
pub use special::{combinations, essential_values, special_values};
pub use tier::*;
