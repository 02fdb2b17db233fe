//! Sets `unoptimized` as halfulp's own build script does, `linked` for `lib.rs`, and `compact`
//! where space is likely to be short.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let level = var("OPT_LEVEL").expect("Cargo sets OPT_LEVEL");
    if level == "s" || level == "z" || var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "none") {
        println!("cargo::rustc-cfg=compact");
    }
    if level == "0" {
        println!("cargo::rustc-cfg=unoptimized");
    }
    if std::path::Path::new("linked/src").is_dir() {
        println!("cargo::rustc-cfg=linked");
    }
}
