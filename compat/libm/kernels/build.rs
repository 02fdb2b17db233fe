//! Sets `unoptimized` as halfulp's own build script does, and `linked` for `lib.rs`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimized");
    }
    if std::path::Path::new("linked/src").is_dir() {
        println!("cargo::rustc-cfg=linked");
    }
}
