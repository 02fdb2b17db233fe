//! Times halfulp on every kind of input, and beside other math libraries. `docs/speed.md`
//! describes the method.

pub mod arrays;
pub mod peers;
#[cfg(feature = "report")]
pub mod report;
pub mod scalar_loops;
pub mod subject;
pub mod table;
pub mod timer;
pub mod view;
pub mod workload;
