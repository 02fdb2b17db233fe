//! Stands in for the `libm` crate: the same API, with halfulp's correctly rounded results.
//!
//! ```toml
//! [patch.crates-io]
//! libm = { path = "halfulp/compat/libm" }
//! ```

#![no_std]

mod functions;

pub use functions::*;

/// The real crate has no such item, so `const _: () = libm::HALFULP;` fails to compile wherever
/// Cargo has left the patch unused.
pub const HALFULP: () = ();
