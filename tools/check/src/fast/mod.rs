//! Measures the largest errors of `halfulp::fast`.

mod search;
mod sweep;
mod worst;

pub use search::search;
pub use sweep::sweep;
pub use worst::Worst;

/// The largest error allowed, in last places.
pub const BOUND: f64 = 3.0;
