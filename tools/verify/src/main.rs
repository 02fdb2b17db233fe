//! Checks halfulp against MPFR.

mod inspect;

use anyhow::Result;
use clap::Parser;
use inspect::Selection;

/// Checks halfulp against MPFR. HALFULP_HARD_CASES may name a folder of further inputs.
#[derive(Parser)]
enum Command {
    /// Compare results on every backend, in every form, and on each of the three paths
    Check(Selection),
    /// Measure each path's error against its bound, and how often the accurate path runs
    Budget(Selection),
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Check(selection) => selection.run(inspect::check, inspect::check),
        Command::Budget(selection) => selection.run(inspect::budget, inspect::budget),
    }
}
