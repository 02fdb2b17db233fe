//! Writes `data/vectors.txt`, for the targets that have no MPFR.

use halfulp_catalog::{Case, Function, Random, Range, Real, combinations, essential_values};
use halfulp_catalog::{Family, everyday, rounded};
use halfulp_check::budget::has_rounding_test;
use halfulp_check::search::{hardest, is_undecided};
use halfulp_check::{Oracle, files, inputs};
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
        let own = inputs::own_hard_cases(function).expect("data/hard-cases can be read");
        cases.extend(own.into_iter().take(HARD_TO_ROUND));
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
    let (distributions, is_undecided) = (everyday(function.base), is_undecided(function));
    // Away from its zero, the edge path of an `f64` logarithm leaves too few for a search of this size.
    let is_logarithm = function.entry().family == Family::Logarithm || function.base == "logit";
    let is_zero = |x: &f64| Oracle::of(function).value([T::of(*x); 3], 0, 64).is_zero();
    let zero = [0.0, 0.5, 1.0].into_iter().filter(|_| is_logarithm && T::BITS == 64).find(is_zero);
    let search = |seed: u64| {
        let mut random = Random::new(seed);
        let cases = (0..1 << 18).map(move |_| {
            let mut case = Range::Everyday.draw(distributions, &mut random);
            if let Some(zero) = zero.filter(|_| seed % 2 == 1) {
                case[0] = T::of(random.uniform(zero - 0.01, zero + 0.01));
            }
            case
        });
        cases.filter(is_undecided)
    };
    hardest(function, (0..64_u64).into_par_iter().flat_map_iter(search), HARD_TO_ROUND)
}
