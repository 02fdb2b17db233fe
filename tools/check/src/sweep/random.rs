//! Random inputs, for the functions that have too many to try them all.

use super::verdict::Verdict;
use crate::backends::arithmetics;
use crate::{Oracle, progress_bar};
use halfulp::internals::with_backend;
use halfulp_catalog::Distribution::{self, Binades, Integers, SignedBinades, Uniform};
use halfulp_catalog::{Case, Crate, Form, Function, Random, Range, Real, agree, everyday};
use rayon::prelude::*;

const BLOCK: u64 = 4096;
/// The backend is set for the whole process, so it changes once for this many blocks.
const ROUND: usize = 64;
/// A function that no peer rounds correctly gets this many times fewer inputs, all from MPFR.
const FEWER_FOR_MPFR: u64 = 100;

/// Five blocks in eight are everyday, one has any normal numbers, and two have `wider` ones.
fn draw<T: Real>(function: &Function<T>, index: u64, len: u64, seed: u32) -> Vec<Case<T>> {
    let mut random = Random::new(Random::new(u64::from(seed) << 40 ^ index).bits());
    let everyday = everyday(function.base);
    let (range, distributions) = match index % 8 {
        0..5 => (Range::Everyday, everyday.to_vec()),
        5 => (Range::AllNormal, everyday.to_vec()),
        _ => (Range::Everyday, everyday.iter().copied().map(wider).collect()),
    };
    (0..len).map(|_| range.draw(&distributions, &mut random)).collect()
}

/// Reaches the small and the large arguments that an everyday range leaves out.
fn wider(everyday: Distribution) -> Distribution {
    match everyday {
        Uniform(_, high) => {
            SignedBinades(-30, if high <= 1.0 { 0 } else { high.log2() as i32 + 4 })
        }
        Binades(..) => Binades(-1, 1),
        SignedBinades(..) => SignedBinades(-40, 60),
        Integers(..) => Integers(-1000, 1000),
    }
}

/// Returns whether every result was right.
pub fn check<T: Real>(function: &Function<T>, count: u64, seed: u32) -> bool {
    // Both are correctly rounded, and much faster than MPFR.
    let peer = if function.entry().is_basic_operation { Crate::Std } else { Crate::CoreMath };
    let (quick, oracle) = (peer.scalar::<T>(function.base), Oracle::of(function));
    let count = if quick.is_some() { count } else { count.div_ceil(FEWER_FOR_MPFR) };
    let screen = |case| quick.as_ref().map_or_else(|| oracle.rounded(case), |quick| quick(case));
    let (verdict, backends) = (Verdict::new(function), arithmetics());
    // A fused scalar may take other steps than a lane of a register does.
    let slices = backends.iter().map(|&backend| (backend, Form::Slice));
    let ways: Vec<_> = slices.chain(backends.last().map(|&best| (best, Form::Scalar))).collect();

    let blocks = count.div_ceil(BLOCK);
    let bar = progress_bar(blocks, function.name);
    for first in (0..blocks).step_by(ROUND) {
        let screened = |index: u64| {
            let cases = draw(function, index, BLOCK.min(count - index * BLOCK), seed);
            let expected: Vec<_> = cases.iter().map(|&case| screen(case)).collect();
            (cases, expected)
        };
        let indices = first..blocks.min(first + ROUND as u64);
        let round: Vec<_> = indices.into_par_iter().map(screened).collect();
        for &(backend, form) in &ways {
            with_backend(backend, || {
                round.par_iter().for_each(|(cases, expected)| {
                    for (place, results) in function.run(form, cases).into_iter().enumerate() {
                        // MPFR also decides the first of each block, whatever the screen says.
                        if place == 0 || !agree(results, expected[place]) {
                            verdict.decide(cases[place], results);
                        }
                    }
                });
            });
        }
        bar.inc(round.len() as u64);
    }
    drop(bar);
    let ways: Vec<_> = ways.iter().map(|(backend, form)| format!("{backend} {form:?}s")).collect();
    verdict.conclude(count, &ways.join(", ").to_lowercase())
}
