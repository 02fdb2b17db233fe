//! Runs an `f32` function of one argument on all 2^32 inputs, and hashes the results.

pub mod stored;

use halfulp_catalog::{Function, Input, Real, Results, Tier};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128};

/// Inputs in a block. The digests depend on it.
pub const BLOCK: usize = 1 << 12;
const BLOCKS: u32 = ((1_u64 << 32) / BLOCK as u64) as u32;
/// Blocks that a thread takes at a time.
const BATCH: u32 = 256;

/// The functions whose inputs can all be tried.
pub fn exhaustible(tier: &Tier) -> Vec<Function<f32>> {
    tier.singles.iter().filter(|function| function.arguments.len() == 1).copied().collect()
}

pub fn progress_bar(steps: u64, label: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}");
    let bar = ProgressBar::new(steps).with_style(style.expect("the template is valid"));
    bar.with_message(label).with_finish(ProgressFinish::AndClear)
}

/// Consecutive inputs, and a function's results for them.
pub struct Block {
    pub inputs: Vec<f32>,
    /// One column for each output.
    pub outputs: Vec<Vec<f32>>,
}

impl Block {
    pub fn new(function: &Function<f32>) -> Self {
        Self { inputs: vec![0.0; BLOCK], outputs: vec![vec![0.0; BLOCK]; function.outputs] }
    }

    /// Fills in block `index`, by scalar calls or by one call on slices.
    pub fn compute(&mut self, function: &Function<f32>, index: u32, scalar: bool) {
        for (input, offset) in self.inputs.iter_mut().zip(0..BLOCK as u32) {
            *input = f32::from_bits(index * BLOCK as u32 + offset);
        }
        if !scalar {
            return run_slice(function, &self.inputs, &mut self.outputs);
        }
        for (place, &x) in self.inputs.iter().enumerate() {
            let results = (function.scalar)([x, 0.0, 0.0]);
            self.outputs.iter_mut().zip(results).for_each(|(column, y)| column[place] = y);
        }
    }

    pub fn results(&self, place: usize) -> Results<f32> {
        [0, 1].map(|output| self.outputs.get(output).map_or(0.0, |column| column[place]))
    }

    /// Every NaN counts as the same one.
    fn hash(&mut self) -> u64 {
        self.outputs.iter_mut().fold(0, |seed, column| {
            let bits: &mut [u32] = bytemuck::cast_slice_mut(column);
            for bits in bits.iter_mut() {
                *bits = if f32::from_bits(*bits).is_nan() { u32::MAX } else { bits.to_le() };
            }
            xxh3_64_with_seed(bytemuck::cast_slice(bits), seed)
        })
    }
}

/// The slice form of a function of one argument.
pub fn run_slice<T: Real>(function: &Function<T>, inputs: &[T], outputs: &mut [Vec<T>]) {
    let mut outputs: Vec<_> = outputs.iter_mut().map(Vec::as_mut_slice).collect();
    (function.slice)(&[Input::Floats(inputs)], &mut outputs);
}

/// The hash of every block, on the active backend and on all cores.
///
/// Each thread shows its blocks to an inspector that it gets from `new_inspector`.
pub fn hash_blocks<Inspector: FnMut(u32, &Block)>(
    function: &Function<f32>,
    scalar: bool,
    new_inspector: impl Fn() -> Inspector + Sync,
) -> Vec<u64> {
    let bar =
        progress_bar(BLOCKS.into(), format!("{} {}", function.name, halfulp::Backend::active()));
    let batch = |batch: u32| {
        let (mut block, mut inspect) = (Block::new(function), new_inspector());
        bar.inc(BATCH.into());
        (batch * BATCH..(batch + 1) * BATCH).map(move |index| {
            block.compute(function, index, scalar);
            inspect(index, &block);
            block.hash()
        })
    };
    (0..BLOCKS / BATCH).into_par_iter().flat_map_iter(batch).collect()
}

/// The digest of all results, from the hashes of their blocks.
pub fn digest(hashes: &[u64]) -> String {
    let bytes: Vec<u8> = hashes.iter().flat_map(|hash| hash.to_le_bytes()).collect();
    format!("{:032x}", xxh3_128(&bytes))
}
