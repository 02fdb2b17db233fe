//! Shares a call on slices among the threads of rayon's current pool.

use super::call::{self, Input, Output};
use super::operand::Float;
use crate::dispatch::Entry;

/// On fewer elements, the cheapest functions finish before another thread wakes.
const SHORTEST_SHARED: usize = 1 << 18;
/// The most elements that a thread takes at a time.
const PIECE: usize = 1 << 15;

#[inline]
#[track_caller]
pub fn call<T: Float, const IN: usize, const OUT: usize>(
    entry: Entry<T, IN, OUT>,
    inputs: [Input<'_, T>; IN],
    outputs: [Output<'_, T>; OUT],
) {
    let len = call::common_len(&inputs, &outputs);
    if len < SHORTEST_SHARED {
        call::call(entry, inputs, outputs);
    } else {
        divide(entry, inputs, outputs, len);
    }
}

fn divide<T: Float, const IN: usize, const OUT: usize>(
    entry: Entry<T, IN, OUT>,
    inputs: [Input<'_, T>; IN],
    mut outputs: [Output<'_, T>; OUT],
    len: usize,
) {
    if len <= PIECE {
        return call::call(entry, inputs, outputs);
    }
    let middle = (len / 2).next_multiple_of(PIECE);
    let later_outputs = outputs.each_mut().map(|output| output.split_off(middle));
    rayon::join(
        || divide(entry, inputs.map(|input| input.part(0..middle)), outputs, middle),
        || divide(entry, inputs.map(|input| input.part(middle..len)), later_outputs, len - middle),
    );
}

impl<T> Input<'_, T> {
    fn part(self, range: core::ops::Range<usize>) -> Self {
        match self {
            Self::Slice(elements) => Self::Slice(&elements[range]),
            Self::Integers(elements) => Self::Integers(&elements[range]),
            Self::Value(_) | Self::FirstOutput => self,
        }
    }
}
