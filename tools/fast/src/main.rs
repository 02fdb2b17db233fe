//! Measures the largest errors of `halfulp::fast`.

#[cfg(test)]
mod contract;
mod facts;
mod search;
mod sweep;
mod worst;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use facts::{BOUND, SHARED};
use halfulp_catalog::{Function, Kind, Real, fast};
use std::path::Path;
use worst::{Worst, arithmetics};

const HEADER: &str = "| Function | With FMA | at | Without FMA | at |\n|---|--:|---|--:|---|\n";

/// Measures the largest error of each function of halfulp::fast, and fails if one is over 3 ulp.
#[derive(Parser)]
struct Arguments {
    /// Also rewrite the measured functions' rows in docs/fast.md
    #[arg(long, conflicts_with_all = ["stride", "count"])]
    write: bool,
    /// Sweep only every so many inputs of a one-argument f32 function
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1 << 16))]
    stride: u32,
    /// Inputs in each aimed group, and each round of the search, for the other functions
    #[arg(long, default_value_t = 100_000)]
    count: usize,
    /// The functions to measure [default: all]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(fast().names()))]
    functions: Vec<String>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let (tier, backends) = (fast(), arithmetics());
    ensure!(backends.len() == 2, "measuring both arithmetics needs a CPU with FMA");
    let wanted = |name, base| {
        arguments.functions.iter().any(|function| function == name)
            || (arguments.functions.is_empty() && !SHARED.contains(&base))
    };

    let mut table = Table::default();
    print!("{HEADER}");
    for function in tier.doubles.iter().filter(|function| wanted(function.name, function.base)) {
        table.add(function, &search::search(function, &backends, arguments.count));
    }
    for function in tier.singles.iter().filter(|function| wanted(function.name, function.base)) {
        let worst = match function.arguments.len() {
            1 => sweep::sweep(function, &backends, arguments.stride),
            _ => search::search(function, &backends, arguments.count),
        };
        table.add(function, &worst);
    }
    ensure!(table.over.is_empty(), "over {BOUND} ulp: {}", table.over.join(", "));
    if arguments.write { table.write() } else { Ok(()) }
}

#[derive(Default)]
struct Table {
    rows: Vec<String>,
    /// The functions that break the bound.
    over: Vec<&'static str>,
}

impl Table {
    fn add<T: Real>(&mut self, function: &Function<T>, worst: &[Worst<T>]) {
        let mut row = format!("| `{}` |", function.name);
        for Worst { ulps, case } in worst.iter().rev() {
            let arguments = function.arguments.iter().zip(case).map(|(kind, value)| match kind {
                Kind::Float => format!("{value:?}"),
                Kind::Integer => value.carried().to_string(),
            });
            let rounded_up = (ulps * 100.0).ceil() / 100.0;
            row += &format!(" {rounded_up:.2} | {} |", arguments.collect::<Vec<_>>().join(", "));
        }
        println!("{row}");
        self.rows.push(row + "\n");
        if worst.iter().any(|worst| worst.ulps > BOUND) {
            self.over.push(function.name);
        }
    }

    fn write(&self) -> Result<()> {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/fast.md");
        let text =
            std::fs::read_to_string(&path).context("reading docs/fast.md")?.replace("\r\n", "\n");
        let (before, rest) =
            text.split_once(HEADER).context("docs/fast.md has no table of errors")?;
        let is_row = |line: &&str| line.starts_with('|');
        let old_rows = rest.split_inclusive('\n').take_while(is_row);
        let rows: Vec<&str> = self.rows.iter().map(String::as_str).chain(old_rows).collect();
        let newest =
            |name| rows.iter().find(|row| row.starts_with(&format!("| `{name}` |"))).copied();
        let table: String = fast().names().into_iter().filter_map(newest).collect();
        let after: String = rest.split_inclusive('\n').skip_while(is_row).collect();
        std::fs::write(&path, [before, HEADER, &table, &after].concat())
            .context("writing docs/fast.md")
    }
}
