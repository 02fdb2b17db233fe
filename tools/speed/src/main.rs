//! The command line of the peer benchmark.

use anyhow::{Result, ensure};
use clap::Parser;
use halfulp::Backend;
use halfulp_speed::bench::Bench;
use halfulp_speed::input::Input;
use halfulp_speed::subject::{self, Tier};
use halfulp_speed::view::{Selection, View};
use std::io::{Write, stdout};

/// Times halfulp beside other math libraries.
#[derive(Parser)]
struct Options {
    /// Such as `exp` or `expf`; `exp+` is both [default: all]
    functions: Vec<String>,
    /// The tables to print
    #[arg(short, long, value_delimiter = ',', default_value = "slices", ignore_case = true)]
    view: Vec<View>,
    /// Input ranges, such as `subnormal,-inf,10%-nan` [default: everyday; for cliffs, all]
    #[arg(short, long, value_delimiter = ',', allow_hyphen_values = true)]
    range: Vec<String>,
    /// [default: avx2, for which the targets are set, or else the best that the CPU has]
    #[arg(short, long)]
    backend: Option<String>,
    #[arg(short, long, default_value = "exact", ignore_case = true)]
    tier: Tier,
    /// How long to measure [default: 2 for named functions, and 30 for all]
    #[arg(short, long)]
    seconds: Option<f64>,
}

/// The choices that `wanted` names, in any letter case.
fn choose<C: Copy>(
    what: &str,
    wanted: &[String],
    choices: &[C],
    name: impl Fn(&C) -> String,
) -> Result<Vec<C>> {
    let names: Vec<_> = choices.iter().map(name).collect();
    let wanted: Vec<_> = wanted.iter().map(|name| name.to_lowercase()).collect();
    for name in &wanted {
        ensure!(names.contains(name), "`{name}` is not one of the {what}: {}", names.join(" "));
    }
    Ok(choices
        .iter()
        .zip(&names)
        .filter(|(_, name)| wanted.contains(name))
        .map(|(&choice, _)| choice)
        .collect())
}

impl Options {
    fn selection(&self) -> Result<Selection> {
        let mut subjects = subject::all();
        if !self.functions.is_empty() {
            let widths = |name: &String| match name.strip_suffix('+') {
                Some(base) => vec![base.into(), format!("{base}f")],
                None => vec![name.clone()],
            };
            let names: Vec<_> = self.functions.iter().flat_map(widths).collect();
            subjects = choose("functions", &names, &subjects, |subject| subject.name.into())?;
        }
        let inputs = choose("input ranges", &self.range, &Input::all(), |input| input.name())?;

        let available = Backend::available();
        let named =
            choose("backends of this CPU", self.backend.as_slice(), available, Backend::to_string)?;
        let usual =
            if available.contains(&Backend::Avx2) { Backend::Avx2 } else { Backend::active() };
        Ok(Selection {
            subjects,
            inputs,
            tier: self.tier,
            backend: *named.first().unwrap_or(&usual),
        })
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    let selection = options.selection()?;
    let seconds = options.seconds.unwrap_or(if options.functions.is_empty() { 30.0 } else { 2.0 });
    ensure!(seconds.is_finite() && seconds >= 0.0, "cannot measure for {seconds} seconds");
    ensure!(!cfg!(debug_assertions), "times from a debug build mean nothing: add `--release`");

    let tables: Vec<_> = Bench::answer(seconds, |bench| {
        options.view.iter().flat_map(|&view| selection.tables(view, bench)).collect()
    });
    writeln!(stdout(), "Backend: {}", selection.backend)?;
    for table in tables {
        write!(stdout(), "\n{table}")?;
    }
    for line in halfulp_peers::missing() {
        eprintln!("\n{line}");
    }
    Ok(())
}
