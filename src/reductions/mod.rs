//! Sums and softmax, whose bits depend on neither the backend nor the number of threads.

mod schedule;
pub mod softmax;
mod sums;
mod total;

pub use schedule::*;
pub use sums::Sums;
pub use total::{Reduction, Total};
