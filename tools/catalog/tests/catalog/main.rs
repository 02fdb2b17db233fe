//! The tests of the catalog itself.

mod entries;
mod families;
#[cfg(feature = "mpfr")]
mod reference;
