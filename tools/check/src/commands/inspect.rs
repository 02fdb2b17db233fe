//! The commands that examine named functions on the aimed inputs.

use super::Functions;
use anyhow::Result;
use halfulp_catalog::{Form, Function, InputFamily, Real, input_families, rounded};
use halfulp_check::compare::compare_slices;
use halfulp_check::inputs::{Group, aimed_and_hard, hard_mixtures};
use halfulp_check::probe::Path;
use halfulp_check::{budget, fallback};

const FAMILY_LEN: usize = 1024;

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
    let slices = [input_families(function, FAMILY_LEN), hard_mixtures(function, groups).slices];
    let in_slices = compare_slices(function, &slices.concat());
    println!("{}: {findings}\n  in families and mixtures, {in_slices}", function.name);
    findings.wrong + in_slices.wrong == 0
}

/// Prints the families and the groups of which more than one case in 200 reaches the accurate path.
pub fn fallbacks<T: Real>(function: &Function<T>, groups: &[Group<T>]) -> bool {
    let print = |kind: &str, name: &str, len: usize, count: &dyn Fn(Form) -> usize| {
        let [scalars, slices] =
            [Form::Scalar, Form::Slice].map(|form| 100.0 * count(form) as f64 / len as f64);
        if scalars.max(slices) > 0.5 {
            let function = function.name;
            println!("{function} on {name} ({kind}): scalars {scalars:.1}%, slices {slices:.1}%");
        }
    };
    for InputFamily { name, kind, cases, .. } in input_families(function, FAMILY_LEN) {
        print(kind.name(), &name, cases.len(), &|form| fallback::counted(function, form, &cases));
    }
    for Group { name, cases } in groups {
        print("aimed", name, cases.len(), &|form| fallback::counted(function, form, cases));
    }
    true
}

pub fn budget<T: Real>(function: &Function<T>, groups: &[Group<T>]) -> bool {
    const SAMPLE: usize = 1 << 20;
    if !budget::has_rounding_test(function) {
        println!("{}: no rounding test", function.name);
        return true;
    }
    let [fused, unfused] =
        [true, false].map(|fused| fallback::everyday(function, fused, SAMPLE).in_calls);
    println!(
        "{}: of 2^20 everyday inputs, {fused} fused and {unfused} unfused reach the accurate path",
        function.name
    );
    let worst = budget::search(function, groups);
    let mut passed = true;
    for (path, worst) in Path::ALL.into_iter().zip(&worst) {
        let has_bound = budget::has_bound(function, path.stage);
        if has_bound {
            println!("  {path:24} {}", worst.show(function));
        }
        passed &= worst.over == 0 && has_bound == (worst.measured > 0);
    }
    passed
}
