//! A formula on one run of elements.

use super::block::{Block, GROUP};
use super::origin::Origin;
use super::real::Number;
use super::schedule::Slices;
use crate::api::vectorized::vectorized;
use core::array::from_fn;

/// The first element and the origin of each block.
#[inline(always)]
fn blocks<T: Number>(len: usize) -> impl Iterator<Item = (usize, Origin)> {
    let step = Block::<T>::CAPACITY;
    let origin = Origin::reserve(len.div_ceil(step));
    (0..len).step_by(step).map(move |first| (first, origin(first / step, step.min(len - first))))
}

/// Writes the outputs. The formula is given what the first `OLD` of them held, and the inputs.
#[inline(always)]
pub fn write<T: Number, K, const OLD: usize, const IN: usize, const OUT: usize>(
    Slices { inputs, mut outputs, len }: Slices<'_, T, IN, OUT>,
    formula: impl Fn([Block<T, K>; OLD], [Block<T, K>; IN]) -> [Block<T, K>; OUT],
) {
    for (first, origin) in blocks::<T>(len) {
        let old = from_fn(|which| &*outputs[which]);
        let mut results =
            formula(Block::load(old, first, origin), Block::load(inputs, first, origin));
        for (output, result) in outputs.iter_mut().zip(&mut results) {
            output[first..][..origin.len()].copy_from_slice(result.as_result(origin));
        }
    }
}

/// The sum of the formula's values.
#[inline(always)]
pub fn sum<T: Number, K, const IN: usize>(
    inputs: [&[T]; IN],
    len: usize,
    formula: impl Fn([Block<T, K>; IN]) -> Block<T, K>,
) -> f64 {
    let mut sums = Sums::default();
    for (first, origin) in blocks::<T>(len) {
        sums.add(formula(Block::load(inputs, first, origin)).as_result(origin));
    }
    sums.total()
}

/// The running sums of a run: value `i` goes to sum `i % GROUP`.
#[derive(Default)]
pub struct Sums([f64; GROUP]);

impl Sums {
    /// All the values that came before must be whole groups.
    pub fn add<T: Number>(&mut self, values: &[T]) {
        let (groups, tail) = values.as_chunks::<GROUP>();
        vectorized(
            #[inline(always)]
            |_| {
                let mut sums = self.0;
                for group in groups {
                    for lane in 0..GROUP {
                        sums[lane] += group[lane].to_f64();
                    }
                }
                self.0 = sums;
            },
        );
        self.0.iter_mut().zip(tail).for_each(|(sum, value)| *sum += value.to_f64());
    }

    /// Adds the upper half of the sums to the lower, until one is left.
    #[inline]
    pub fn total(self) -> f64 {
        let (mut sums, mut half) = (self.0, GROUP / 2);
        while half > 0 {
            for lane in 0..half {
                sums[lane] += sums[lane + half];
            }
            half /= 2;
        }
        sums[0]
    }
}
