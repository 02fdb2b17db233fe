//! Shares a call on slices among the threads of rayon's current pool.

use super::call::{self, Input, Output};
use super::operand::Float;
use crate::dispatch::Entry;
use crate::driver::SHORTEST_PREFETCHED;
use std::sync::{Mutex, PoisonError};

/// On fewer elements, the cheapest functions finish before another thread wakes.
const SHORTEST_SHARED: usize = 1 << 18;
/// The elements that a thread takes at a time.
const PIECE: usize = 1 << 14;
/// Pieces are long enough to be prefetched if that leaves each thread this many.
const LONG_PIECES_EACH: usize = 4;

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
        share(entry, inputs, outputs, len);
    }
}

/// The calling thread works too, so it neither waits for the others to wake nor sleeps itself.
fn share<T: Float, const IN: usize, const OUT: usize>(
    entry: Entry<T, IN, OUT>,
    inputs: [Input<'_, T>; IN],
    mut outputs: [Output<'_, T>; OUT],
    len: usize,
) {
    let threads = rayon::current_num_threads();
    let long = len / SHORTEST_PREFETCHED >= LONG_PIECES_EACH * threads;
    let piece = if long { SHORTEST_PREFETCHED } else { PIECE };
    let pieces = Mutex::new((0..len).step_by(piece).map(move |start| {
        let count = piece.min(len - start);
        let inputs = inputs.map(|input| input.part(start..start + count));
        (inputs, outputs.each_mut().map(|output| output.take_first(count)))
    }));
    let next_piece = || pieces.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        while let Some((inputs, outputs)) = next_piece() {
            call::call(entry, inputs, outputs);
        }
    };
    rayon::in_place_scope(|scope| {
        for _ in 1..threads.min(len / piece) {
            scope.spawn(|_| work());
        }
        work();
    });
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
