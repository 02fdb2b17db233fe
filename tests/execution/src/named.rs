//! Checks some functions on every backend, for `scripts/test NAME`.
//!
//! `HALFULP_FUNCTIONS` lists their `f64` names. The build reads it, since WebAssembly has no
//! environment.

use halfulp_execution::{checks_of, harness};

fn main() {
    let names = option_env!("HALFULP_FUNCTIONS").unwrap_or_else(|| {
        panic!("HALFULP_FUNCTIONS was not set for the build: run `scripts/test NAME`")
    });
    harness::run(names.split_whitespace().flat_map(checks_of).collect());
}
