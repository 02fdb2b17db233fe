//! Slices aimed at the driver: its pieces, the order of its stages, and its memory.

use super::Group;
use crate::fallback::hard_everyday_cases;
use crate::probe::{Probe, Stage};
use halfulp_catalog::{Case, Function, InputFamily, InputKind, Kind, Random, Range, Real};
use halfulp_catalog::{combinations, essential_values};

/// Around the sizes of registers, of a piece of either width, and of the longest detour.
const LENGTHS: [usize; 6] = [4, 16, 128, 256, 512, 2048];
/// How many different cases a run of a slice has. The memory holds 16.
const VARIETIES: [usize; 6] = [1, 1, 2, 16, 17, 40];

pub struct Mixtures<T> {
    pub slices: Vec<InputFamily<T>>,
    /// How many different cases of those on offer reach the accurate path.
    pub hard: usize,
}

/// Slices of runs, each of which repeats a few hard, few-bit, special or everyday cases.
pub fn hard_mixtures<T: Real>(function: &Function<T>, groups: &[Group<T>]) -> Mixtures<T> {
    let (probe, mut random) = (Probe::of(function), Random::new(1));
    let cases = groups.iter().flat_map(|group| group.cases.iter().copied());
    let (mut hard, few_bits): (Vec<_>, Vec<_>) = cases
        .filter(|&case| probe.leaves(Stage::Edge, true, case))
        .partition(|&case| probe.leaves(Stage::Second, true, case));
    hard.extend(hard_everyday_cases(function, true, 1 << 20));
    hard.sort_by_key(|case| case.map(T::bits));
    hard.dedup_by_key(|case| case.map(T::bits));
    let everyday = Range::Everyday.sample(function, 100, 1);
    let special = combinations(function, &essential_values());
    let pools = [&hard, &hard, &few_bits, &everyday, &special].map(Vec::as_slice);
    let pools: Vec<_> = pools.into_iter().filter(|pool| !pool.is_empty()).collect();

    let lengths = LENGTHS.into_iter().flat_map(|length| length - 3..=length + 3);
    let slices = lengths.map(|len| {
        // The same cases come back in later runs, when the memory may still have them.
        let casts: Vec<_> = (0..3).map(|_| cast(function, &pools, &mut random)).collect();
        let mut cases = Vec::new();
        while cases.len() < len {
            let cast = &casts[random.between(0, 2) as usize];
            let run = random.pick(&[1, 5, 40, 130, 600]);
            cases.extend((0..run).map(|_| random.pick(cast)));
        }
        cases.truncate(len);
        let name = format!("a mixture of {len}");
        InputFamily { name, kind: InputKind::Repeated, cases, single_operands: false }
    });
    Mixtures { slices: slices.collect(), hard: hard.len() }
}

/// The cases of one run: most from one pool, and perhaps some that a careless memory would take for
/// them.
fn cast<T: Real>(
    function: &Function<T>,
    pools: &[&[Case<T>]],
    random: &mut Random,
) -> Vec<Case<T>> {
    let (pool, variety) = (random.pick(pools), random.pick(&VARIETIES));
    let mut cast: Vec<_> = (0..variety).map(|_| random.pick(pool)).collect();
    for _ in 0..random.pick(&[0, 1, 4]) {
        let (mut case, stranger) = (random.pick(&cast), random.pick(pools));
        let (stranger, last) = (random.pick(stranger), function.arguments.len() as i32 - 1);
        let place = random.between(0, last) as usize;
        let sign = if function.arguments[place] == Kind::Integer { 1 << 31 } else { T::SIGN };
        let [flipped, next] = [sign, 1].map(|bit| T::with_bits(case[place].bits() ^ bit));
        case[place] = random.pick(&[flipped, next, stranger[place]]);
        cast.push(case);
    }
    cast
}
