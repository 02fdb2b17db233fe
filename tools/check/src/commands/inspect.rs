//! The commands that examine named functions on the aimed inputs.

use super::Functions;
use anyhow::Result;
use halfulp_catalog::{Function, Real, rounded};
use halfulp_check::budget;
use halfulp_check::inputs::{Group, aimed_and_hard};
use halfulp_check::probe::Path;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    functions: Functions,
    /// Inputs in each random group
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Prints what it finds, and returns whether the function passed.
type Inspection<T> = fn(&Function<T>, &[Group<T>]) -> bool;

impl Arguments {
    pub fn run(&self, double: Inspection<f64>, single: Inspection<f32>) -> Result<()> {
        let (count, seed) = (self.count as usize, self.seed);
        self.functions.check(
            &rounded(),
            |function| Ok(double(function, &aimed_and_hard(function, count, seed)?)),
            |function| Ok(single(function, &aimed_and_hard(function, count, seed)?)),
        )
    }
}

pub fn compare<T: Real>(function: &Function<T>, groups: &[Group<T>]) -> bool {
    let findings = halfulp_check::compare::compare(function, groups);
    println!("{}: {findings}", function.name);
    findings.wrong == 0
}

pub fn budget<T: Real>(function: &Function<T>, groups: &[Group<T>]) -> bool {
    const SAMPLE: usize = 1 << 20;
    if !budget::has_rounding_test(function) {
        println!("{}: no rounding test", function.name);
        return true;
    }
    let [fused, unfused] = [true, false].map(|fused| budget::fallbacks(function, fused, SAMPLE));
    println!(
        "{}: of 2^20 everyday inputs, {fused} fused and {unfused} unfused reach the accurate path",
        function.name
    );
    let worst = budget::measure(function, groups);
    for (path, worst) in Path::ALL.iter().zip(&worst) {
        println!("  {path:22} {}", worst.show(function));
    }
    let series = halfulp_check::series::measure(function, groups);
    if series.measured > 0 {
        println!("  {:22} {}", "second stage", series.show(function));
    }
    series.over == 0 && worst.iter().all(|worst| worst.over == 0 && worst.measured > 0)
}
