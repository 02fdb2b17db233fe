//! All 2^32 inputs of an `f32` function.
//!
//! The screen is halfulp's own `f64` function. It clears a result only by a margin of 256 of its own
//! last places, so it need not be correctly rounded itself.

use crate::verdict::Verdict;
use anyhow::Result;
use halfulp::internals::with_backend;
use halfulp_catalog::{Function, Tier, agree};
use halfulp_digest::{BLOCK, Block, digest, hash_blocks, run_slice, stored};

const MARGIN: f64 = 256.0 * f64::EPSILON;
/// MPFR also decides one input in this many blocks, whatever the screen says.
const SAMPLE_PERIOD: u32 = 8;

#[inline]
fn is_cleared(result: f32, screen: f64) -> bool {
    let rounds_to_result = |factor: f64| ((screen * factor) as f32).to_bits() == result.to_bits();
    rounds_to_result(1.0 - MARGIN) & rounds_to_result(1.0 + MARGIN)
        | result.is_nan() & (screen as f32).is_nan()
}

/// Returns whether every result was right, and if so stores their digest.
pub fn check(tier: &Tier, function: &Function<f32>) -> Result<bool> {
    let screen = tier.get::<f64>(function.base).expect("every function has both widths");
    let verdict = &Verdict::new(function);
    let decide = |block: &Block, place: usize| {
        verdict.decide([block.inputs[place], 0.0, 0.0], block.results(place));
    };
    let new_inspector = || {
        let (mut inputs, mut outputs) = (vec![0.0; BLOCK], vec![vec![0.0; BLOCK]; screen.outputs]);
        move |index: u32, block: &Block| {
            inputs.iter_mut().zip(&block.inputs).for_each(|(wide, &x)| *wide = x.into());
            run_slice(&screen, &inputs, &mut outputs);
            for (results, screens) in block.outputs.iter().zip(&outputs) {
                let cleared = results.iter().zip(screens).map(|(&y, &wide)| is_cleared(y, wide));
                // A sum has no early exit, so it is vectorized.
                if cleared.clone().map(u32::from).sum::<u32>() < BLOCK as u32 {
                    let doubtful = cleared.enumerate().filter(|&(_, cleared)| !cleared);
                    doubtful.for_each(|(place, _)| decide(block, place));
                }
            }
            if index.is_multiple_of(SAMPLE_PERIOD) {
                decide(block, (index / SAMPLE_PERIOD) as usize % BLOCK);
            }
        }
    };

    let backends = crate::arithmetics();
    let hashes = with_backend(backends[0], || hash_blocks(function, false, new_inspector));
    // Another backend need only repeat those results. Where it does not, one of the two is wrong.
    for &backend in &backends[1..] {
        let others = with_backend(backend, || hash_blocks(function, false, || |_, _: &_| {}));
        let differing = (0..).zip(hashes.iter().zip(others)).filter(|(_, (a, b))| *a != b);
        for (index, _) in differing {
            let [first, other] = [backends[0], backend].map(|backend| {
                let mut block = Block::new(function);
                with_backend(backend, || block.compute(function, index, false));
                block
            });
            let places = (0..BLOCK).filter(|&at| !agree(first.results(at), other.results(at)));
            with_backend(backend, || places.for_each(|place| decide(&other, place)));
        }
    }

    let passed = verdict.conclude(1 << 32);
    if passed {
        stored::write(function.name, &digest(&hashes))?;
    }
    Ok(passed)
}
