//! The commands that examine named functions on the aimed inputs.

use anyhow::{Result, ensure};
use halfulp_catalog::{Function, Real, rounded};
use halfulp_reference::inputs::{Group, aimed_and_hard};
use halfulp_reference::probe::Path;
use halfulp_reference::{budget, check};

#[derive(clap::Args)]
pub struct Selection {
    #[command(flatten)]
    functions: crate::Functions,
    /// Inputs in each random group
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Prints what it finds, and returns whether the function passed.
type Inspection<T> = fn(&Function<T>, &[Group<T>]) -> bool;

impl Selection {
    pub fn run(&self, double: Inspection<f64>, single: Inspection<f32>) -> Result<()> {
        let failed = rounded().map(|f| self.failure(f, double), |f| self.failure(f, single));
        let failed =
            failed.into_iter().filter_map(Result::transpose).collect::<Result<Vec<_>>>()?;
        ensure!(failed.is_empty(), "these failed: {}", failed.join(", "));
        Ok(())
    }

    fn failure<T: Real>(
        &self,
        function: &Function<T>,
        inspect: Inspection<T>,
    ) -> Result<Option<&'static str>> {
        if !self.functions.include(function.name) {
            return Ok(None);
        }
        let groups = aimed_and_hard(function, self.count as usize, self.seed)?;
        Ok((!inspect(function, &groups)).then_some(function.name))
    }
}

pub fn check<T: Real>(function: &Function<T>, groups: &[Group<T>]) -> bool {
    let findings = check::check(function, groups);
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
        println!("  {path:16} {}", worst.show(function));
    }
    worst.iter().all(|worst| worst.over == 0 && worst.measured > 0)
}
