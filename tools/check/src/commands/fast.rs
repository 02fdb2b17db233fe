//! Measures the largest errors of `halfulp::fast`, for the table of `docs/fast.md`.

use super::Functions;
use anyhow::{Result, ensure};
use halfulp_catalog::{Function, Kind, Real, fast};
use halfulp_check::backends::arithmetics;
use halfulp_check::fast::{BOUND, Worst, search, sweep};
use halfulp_check::files;
use std::cell::RefCell;

const PAGE: &str = "docs/fast.md";
const HEADING: &str = "| Function | With FMA | at | Without FMA | at |\n|---|--:|---|--:|---|\n";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    functions: Functions,
    /// Also rewrite the measured functions' rows in docs/fast.md
    #[arg(long, conflicts_with_all = ["stride", "count"])]
    write: bool,
    /// Sweep only every so many inputs of a one-argument f32 function
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1 << 16))]
    stride: u32,
    /// Inputs in each aimed group, and each round of the search, for the other functions
    #[arg(long, default_value_t = 100_000)]
    count: usize,
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        let (backends, rows) = (arithmetics(), RefCell::default());
        ensure!(backends.len() == 2, "measuring both arithmetics needs a CPU with FMA");
        print!("{HEADING}");
        self.functions.check(
            &fast(),
            |double| Ok(self.measure(double, &rows, || search(double, &backends, self.count))),
            |single| {
                Ok(self.measure(single, &rows, || match single.arguments.len() {
                    1 => sweep(single, &backends, self.stride),
                    _ => search(single, &backends, self.count),
                }))
            },
        )?;
        if self.write { write(&rows.take()) } else { Ok(()) }
    }

    /// Adds the function's row, and returns whether it keeps the bound.
    fn measure<T: Real>(
        &self,
        function: &Function<T>,
        rows: &RefCell<Vec<String>>,
        find_worst: impl FnOnce() -> Vec<Worst<T>>,
    ) -> bool {
        // Without a kernel of its own, it has no error to measure.
        if self.functions.names.is_empty() && !function.record().has_fast_kernel {
            return true;
        }
        let (worst, mut row) = (find_worst(), format!("| `{}` |", function.name));
        for Worst { ulps, case } in worst.iter().rev() {
            let arguments = function.arguments.iter().zip(case).map(|(kind, value)| match kind {
                Kind::Float => format!("{value:?}"),
                Kind::Integer => value.carried().to_string(),
            });
            let rounded_up = (ulps * 100.0).ceil() / 100.0;
            row += &format!(" {rounded_up:.2} | {} |", arguments.collect::<Vec<_>>().join(", "));
        }
        println!("{row}");
        rows.borrow_mut().push(row);
        worst.iter().all(|worst| worst.ulps <= BOUND)
    }
}

/// Puts these rows in the table, and keeps its others.
fn write(rows: &[String]) -> Result<()> {
    let page = files::replace_table(&files::read(PAGE)?, "errors", |old| {
        let newest = |name| {
            let mut all = rows.iter().map(String::as_str).chain(old.lines());
            all.find(|row| row.starts_with(&format!("| `{name}` |"))).map(|row| format!("{row}\n"))
        };
        HEADING.to_owned() + &fast().names().into_iter().filter_map(newest).collect::<String>()
    })?;
    files::write(PAGE, &page)
}
