//! Checks halfulp against MPFR.

mod inspect;
mod vectors;

use anyhow::{Context, Result};
use clap::Parser;
use inspect::Selection;

/// Checks halfulp against MPFR. HALFULP_HARD_CASES may name a folder of further inputs.
#[derive(Parser)]
enum Command {
    /// Compare results on every backend, in every form, and on each of the three paths
    Check(Selection),
    /// Measure each path's error against its bound, and how often the accurate path runs
    Budget(Selection),
    /// Write data/vectors.txt
    Vectors,
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Check(selection) => selection.run(inspect::check, inspect::check),
        Command::Budget(selection) => selection.run(inspect::budget, inspect::budget),
        Command::Vectors => write("data/vectors.txt", &vectors::text()),
    }
}

/// Writes a file of the repository.
fn write(name: &str, text: &str) -> Result<()> {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name);
    std::fs::write(path, text).with_context(|| format!("writing {name}"))?;
    println!("{name} written");
    Ok(())
}
