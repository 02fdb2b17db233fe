//! The functions of the `libm` crate, from halfulp's kernels. It leaves out the slices, the fast
//! tier and the other forms, which are most of halfulp's build time.
//!
//! `cargo vendor` copies only a package's own folder, so `linked/` has a symbolic link to the source.
//! Git on Windows makes plain files of links by default, and there the source is read in place.

#![no_std]

#[allow(dead_code, unused_imports, unused_macros, reason = "much of it serves the other forms")]
#[cfg_attr(linked, path = "linked/src")]
#[cfg_attr(not(linked), path = "../../../src")]
#[macro_use]
#[rustfmt::skip]
mod source {
    #[macro_use]
    mod signature;

    pub mod exact;
    mod excess_precision;
    pub mod format;
    pub mod kernel;
    pub mod lanes;
    pub mod numeric;
    pub mod rounded;
    pub mod tables;

    pub mod api {
        pub mod drop_in;
    }
    pub mod dispatch {
        pub mod backend;
        pub mod bessel;
        pub mod narrowed;
        use crate::code as rounded;
    }
    pub mod driver {
        pub mod register;
    }
}

// Its paths of visibility name it as `crate::accurate`, which an import would not satisfy.
#[allow(dead_code, unused_imports, reason = "much of it serves other functions")]
#[cfg_attr(linked, path = "linked/src/accurate/mod.rs")]
#[cfg_attr(not(linked), path = "../../../src/accurate/mod.rs")]
#[rustfmt::skip]
mod accurate;
mod compact;
mod entry_points;
mod short_ways;

use source::*;

pub use api::drop_in::*;
pub use entry_points::*;
