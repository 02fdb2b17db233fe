//! halfulp's source, from wherever this package can reach it.
//!
//! `cargo vendor` copies only a package's own folder, so `linked/` has symbolic links to the source.
//! Git on Windows makes plain files of links by default, and there the source is read in place.

#![no_std]

#[allow(unused_attributes, reason = "some of that file's attributes are for a crate's root")]
#[cfg_attr(linked, path = "linked/src/lib.rs")]
#[cfg_attr(not(linked), path = "../../../src/lib.rs")]
mod source;

pub use source::*;
