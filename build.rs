//! Tells the crate whether it is built without optimization, which no `cfg` shows.
//!
//! Such a build gives every temporary of an inlined function a place of its own on the stack. So
//! there the operations on lanes and sums are not inlined, and a kernel's frame is several times smaller.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimized)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimized");
    }
}
