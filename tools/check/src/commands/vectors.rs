//! Writes `data/vectors.txt`, for the targets that have no MPFR.

use halfulp_catalog::{Case, Function, Random, Range, Real, combinations, essential_values};
use halfulp_catalog::{Family, everyday, rounded};
use halfulp_check::budget::{has_rounding_test, last_tested_stage};
use halfulp_check::probe::Probe;
use halfulp_check::{Oracle, files, inputs, nearest, ulp_error};
use rayon::prelude::*;

const HEADER: &str = "\
# Written by `cargo run --release -p halfulp-check vectors`.
# Each line has a call's arguments and then the results that MPFR gives, all as bits in hexadecimal.
";
const FROM_EACH_GROUP: usize = 7;
const HARD_TO_ROUND: usize = 16;

pub fn write() -> anyhow::Result<()> {
    files::write(
        "data/vectors.txt",
        &(HEADER.to_owned() + &rounded().map(section, section).concat()),
    )
}

fn section<T: Real>(function: &Function<T>) -> String {
    let mut cases = combinations(function, &essential_values());
    // Of the triples, every seventh keeps all the pairs in some place.
    if function.arguments.len() == 3 {
        cases = cases.into_iter().step_by(7).collect();
    }
    let mut random = Random::new(1);
    for group in inputs::aimed(function, FROM_EACH_GROUP, 1) {
        if group.cases.len() <= FROM_EACH_GROUP || group.name == "thresholds" {
            cases.extend(group.cases);
        } else {
            cases.extend((0..FROM_EACH_GROUP).map(|_| random.pick(&group.cases)));
        }
    }
    if has_rounding_test(function) {
        cases.extend(hard_to_round(function));
    }

    let (oracle, mut seen) = (Oracle::of(function), std::collections::HashSet::new());
    cases.retain(|case| seen.insert(case.map(T::bits)));
    let line = |&case: &Case<T>| {
        let arguments = case.map(T::bits).into_iter().take(function.arguments.len());
        let results = oracle.rounded(case).map(T::canonical).into_iter().take(function.outputs);
        let digits = T::BITS as usize / 4;
        let words: Vec<_> =
            arguments.chain(results).map(|bits| format!("{bits:0digits$x}")).collect();
        words.join(" ") + "\n"
    };
    format!("\n[{}]\n{}", function.name, cases.iter().map(line).collect::<String>())
}

/// Of many everyday cases, those with a result nearest to a midpoint, though not on one.
fn hard_to_round<T: Real>(function: &Function<T>) -> Vec<Case<T>> {
    let (oracle, probe) = (Oracle::of(function), Probe::of(function));
    let (distributions, stage) = (everyday(function.base), last_tested_stage(function));
    // Away from 1, the edge path of an `f64` logarithm leaves too few for a search of this size.
    let also_near_one = function.entry().family == Family::Logarithm && T::BITS == 64;
    let search = |seed: u64| {
        let mut random = Random::new(seed);
        let cases = (0..1 << 18).map(move |_| {
            let mut case = Range::Everyday.draw(distributions, &mut random);
            if also_near_one && seed % 2 == 1 {
                case[0] = T::of(random.uniform(0.99, 1.01));
            }
            case
        });
        cases.filter(|&case| probe.leaves(stage, false, case))
    };
    let distance = |case: Case<T>| {
        let values = (0..function.outputs).map(|output| oracle.value(case, output, 128));
        values.map(|value| 0.5 - ulp_error(nearest::<T>(&value), &value)).fold(1.0, f64::min)
    };
    let found = (0..64_u64).into_par_iter().flat_map_iter(search);
    let mut found: Vec<_> = found.map(|case| (distance(case), case)).collect();
    found.retain(|&(distance, _)| distance > 0.0);
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.dedup_by_key(|found| found.1.map(T::bits));
    found.into_iter().take(HARD_TO_ROUND).map(|(_, case)| case).collect()
}
