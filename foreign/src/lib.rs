//! halfulp's functions as other languages need them.
//!
//! Each call gives the default mode's bits in any floating-point mode, and finds the exceptions
//! that C23 Annex F prescribes. A kernel's own flags mean nothing, since its range check may work
//! by overflow. So they are discarded, and the right ones follow from the arguments and results.

mod arrays;
mod bessel;
mod domain;
mod exceptions;
mod facts;
mod long_order;
mod quiet;
mod scan;

pub use arrays::{Input, Output};
pub use bessel::of_any_order;
pub use domain::Domain;
pub use exceptions::Exceptions;
pub use quiet::{Register, Spread};

use facts::Facts;
use halfulp::internals::{Entry, Format, isolated};

include!("../../src/list.rs");

/// `f32` or `f64`.
pub trait Float: halfulp::Float + Format {}

impl<T: halfulp::Float + Format> Float for T {}

/// One function of one width and tier. An `i32` argument is a float made by [`to_lane`].
pub struct Function<T, const IN: usize, const OUT: usize> {
    entry: Entry<T, IN, OUT>,
    facts: Facts,
    /// Its scalar is hand-written, faster than its main path, and as quiet in the domain.
    has_scalar_assembly: bool,
}

pub use halfulp::internals::to_lane;

impl<T: Float, const IN: usize, const OUT: usize> Function<T, IN, OUT> {
    /// The results for any arguments, and the exceptions that are due. None has been raised.
    #[inline(always)]
    pub fn scalar(&self, args: [T; IN]) -> ([T; OUT], Exceptions) {
        isolated(move || {
            let mut results = self.entry.scalar()(args);
            if scan::are_ordinary(&results) && !self.facts.absorbs_nan {
                return (results, Exceptions::NONE);
            }
            let exceptions = self.facts.exceptions(args, &mut results);
            (results, exceptions)
        })
    }

    /// The arguments that [`Self::quietly`] takes, if there are any.
    #[inline(always)]
    pub fn domain(&self) -> Option<&Domain> {
        self.facts.domain.as_ref()
    }
}

macro_rules! is_integer {
    (T) => {
        false
    };
    (i32) => {
        true
    };
}

macro_rules! one_lane {
    (fast, $float:ident) => {
        crate::Spread<$float>
    };
    (rounded, $float:ident) => {
        $float
    };
}

macro_rules! has_scalar_assembly {
    (rounded, cbrt) => {
        cfg!(target_arch = "x86_64")
    };
    ($tier:ident, $base:ident) => {
        false
    };
}

/// A module for each width, with the `FUNCTION`, and the types that [`Function::quietly`] needs for
/// a scalar: its `Kernel` and `OneLane`.
macro_rules! both_widths {
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident: $args:tt -> $outputs:tt) => {
        both_widths!($tier, $name, $name, f64, $args);
        both_widths!($tier, $name, $namef, f32, $args);
    };
    ($tier:ident, $base:ident, $name:ident, $float:ident, ($first:ident $(, $arg:ident: $type:ident)*)) => {
        pub mod $name {
            use halfulp::internals::$tier::$name::{ENTRY, IN, OUT};
            pub use halfulp::internals::$tier::$name::K as Kernel;

            pub type OneLane = one_lane!($tier, $float);

            pub const FUNCTION: &crate::Function<$float, IN, OUT> = &crate::Function {
                entry: ENTRY,
                has_scalar_assembly: has_scalar_assembly!($tier, $base),
                facts: crate::Facts::of::<$float>(stringify!($base), false $(|| is_integer!($type))*),
            };
        }
    };
}

/// The correctly rounded tier.
pub mod rounded {
    for_each_function!(both_widths rounded);
}

/// The 3-ulp tier.
pub mod fast {
    for_each_function!(both_widths fast);
}
