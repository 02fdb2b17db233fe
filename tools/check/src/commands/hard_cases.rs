//! Writes `data/hard-cases`, for the functions that have no published ones.

use super::Functions;
use anyhow::{Result, ensure};
use halfulp_catalog::{Case, Function, Random, Range, Real, everyday, rounded};
use halfulp_check::files;
use halfulp_check::inputs::{OWN_HARD_CASES, aimed};
use halfulp_check::search::{RUN, best_of_run, distance, hardest, is_undecided};
use rayon::prelude::*;

const FROM_EVERYDAY: usize = 48;
const FROM_EACH_GROUP: usize = 4;
/// A result further than this from a midpoint, in last places, is not worth keeping.
const FURTHEST: f64 = 1.0 / (1 << 20) as f64;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    functions: Functions,
    /// Runs of 2^20 f64 arguments to try, half of them everyday. Each takes about a millisecond
    #[arg(long, default_value_t = 4096, value_parser = clap::value_parser!(u32).range(64..))]
    runs: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        ensure!(!self.functions.names.is_empty(), "name the functions to search");
        self.functions.check(
            &rounded(),
            |function| store(function, self.in_runs(function)),
            |function| {
                let name = function.name;
                ensure!(function.arguments.len() > 1, "`exhaustive` tries every input of {name}");
                store(function, self.at_random(function))
            },
        )
    }

    /// The best of runs that start at everyday cases, and at those of each aimed group.
    fn in_runs(&self, function: &Function<f64>) -> Vec<Case<f64>> {
        let search = |starts: Vec<Case<f64>>, count| {
            let best = starts.into_par_iter().filter_map(|start| best_of_run(function, start));
            hardest(function, best, count)
        };
        let (half, mut random) = (self.runs as usize / 2, Random::new(self.seed));
        let mut found = search(Range::Everyday.sample(function, half, self.seed), FROM_EVERYDAY);
        let groups = aimed(function, half, self.seed);
        for group in &groups {
            let starts = (0..half.div_ceil(groups.len())).map(|_| random.pick(&group.cases));
            found.extend(search(starts.collect(), FROM_EACH_GROUP));
        }
        found
    }

    /// The best of single everyday cases, as many as take the time of the runs, and of aimed ones.
    fn at_random(&self, function: &Function<f32>) -> Vec<Case<f32>> {
        let (distributions, is_undecided) = (everyday(function.base), is_undecided(function));
        let search = |run: u32| {
            let mut random = Random::new(self.seed << 32 | u64::from(run));
            let cases =
                (0..RUN / 32).map(move |_| Range::Everyday.draw(distributions, &mut random));
            cases.filter(is_undecided)
        };
        let everyday = (0..self.runs).into_par_iter().flat_map_iter(search);
        let groups = aimed(function, self.runs as usize, self.seed).into_par_iter();
        let aimed = groups.flat_map_iter(|group| group.cases.into_iter().filter(is_undecided));
        hardest(function, everyday.chain(aimed), FROM_EVERYDAY)
    }
}

/// Writes those of the cases that are hard, and returns whether there are any.
fn store<T: Real>(function: &Function<T>, mut cases: Vec<Case<T>>) -> Result<bool> {
    cases.retain(|&case| distance(function, case) < FURTHEST);
    let cases = hardest(function, cases.into_par_iter(), usize::MAX);
    let Some(&best) = cases.first() else { return Ok(false) };
    let line = |case: &Case<T>| {
        let digits = T::BITS as usize / 4;
        let arguments = case.iter().take(function.arguments.len());
        arguments.map(|x| format!("{:0digits$x}", x.bits())).collect::<Vec<_>>().join(" ") + "\n"
    };
    let name = format!("{OWN_HARD_CASES}/{}.txt", function.name);
    files::write(&name, &cases.iter().map(line).collect::<String>())?;
    let (call, bits) = (function.show(best), distance(function, best).log2());
    println!("{name}: {} cases, of which {call} is 2^{bits:.1} ulp from a midpoint", cases.len());
    Ok(true)
}
