//! Checks halfulp against MPFR.

mod inspect;
mod peers;
mod report;
mod vectors;

use anyhow::{Context, Result};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use inspect::Selection;
use std::path::Path;

/// Checks halfulp against MPFR. HALFULP_HARD_CASES may name a folder of further inputs.
#[derive(Parser)]
enum Command {
    /// Compare results on every backend, in every form, and on each of the three paths
    Check(Selection),
    /// Measure each path's error against its bound, and how often the accurate path runs
    Budget(Selection),
    /// Show the errors of halfulp, the libm crate and std on every input range
    Report(Functions),
    /// Write the tables of docs/accuracy.md
    Tables,
    /// Write data/vectors.txt
    Vectors,
}

#[derive(clap::Args)]
struct Functions {
    /// Such as exp or expf [default: all]
    #[arg(value_parser = PossibleValuesParser::new(halfulp_catalog::rounded().names()))]
    #[arg(value_name = "FUNCTIONS", ignore_case = true, hide_possible_values = true)]
    names: Vec<String>,
}

impl Functions {
    fn include(&self, name: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|wanted| wanted.eq_ignore_ascii_case(name))
    }
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Check(selection) => selection.run(inspect::check, inspect::check)?,
        Command::Budget(selection) => selection.run(inspect::budget, inspect::budget)?,
        Command::Report(functions) => report::print(&functions),
        Command::Tables => {
            rewrite("docs/accuracy.md", |path| report::update(&std::fs::read_to_string(path)?))?
        }
        Command::Vectors => rewrite("data/vectors.txt", |_| Ok(vectors::text()))?,
    }
    Ok(())
}

/// Replaces a file of the repository, all at once, with the text made for its path.
fn rewrite(name: &str, text: impl Fn(&Path) -> Result<String>) -> Result<()> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name);
    let draft = path.with_extension("draft");
    let written = text(&path).and_then(|text| {
        std::fs::write(&draft, text)?;
        Ok(std::fs::rename(&draft, &path)?)
    });
    written.with_context(|| format!("rewriting {name}"))?;
    println!("{name} written");
    Ok(())
}
