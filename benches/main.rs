//! What `cargo bench [-- PATTERN]` runs: the criterion benchmarks of this folder.
//!
//! They are targets of `halfulp-bench`, since they need every feature and the test hooks. As halfulp's
//! own dev-dependencies, those would more than double the build of each example.

use std::env;
use std::process::{Command, ExitCode};

fn main() -> std::io::Result<ExitCode> {
    let status = Command::new(env!("CARGO"))
        .args(["bench", "--package=halfulp-bench"])
        .args(["--bench=functions", "--bench=inlined", "--bench=formulas", "--"])
        .args(env::args().skip(1).filter(|argument| argument != "--bench"))
        .status()?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
