//! A formula on one run of elements.

use super::block::Block;
use super::origin::Origin;
use super::real::Number;
use crate::reductions::{Slices, Sums};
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
