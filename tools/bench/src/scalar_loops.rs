//! The loops around a scalar function, which are the same for halfulp and for its peers.

use crate::arrays::{Chunk, Loop, Row};
use halfulp_catalog::{Real, Results};
use std::hint::black_box;

/// The two ways to time a scalar function.
pub struct ScalarLoops {
    /// The calls are independent.
    pub throughput: Loop,
    /// Each call's first operand waits for the last call's result.
    pub latency: Loop,
}

impl ScalarLoops {
    pub fn of<T: Real>(
        outputs: usize,
        function: impl Fn(Row<T>) -> Results<T> + Copy + 'static,
    ) -> Self {
        let throughput: Loop = Box::new(move |arrays| {
            arrays.for_each_chunk(|chunk| for_each_row(chunk, outputs, function));
        });
        let latency: Loop = Box::new(move |arrays| {
            // The compiler cannot know that the last result adds no bits to the next operand.
            let (mut last, no_bits) = (T::default(), black_box(0));
            for_each_row(arrays.whole(), outputs, |row: Row<T>| {
                let x = T::with_bits(row.x.bits() | last.bits() & no_bits);
                let results = function(Row { x, ..row });
                last = results[0];
                results
            });
        });
        Self { throughput, latency }
    }
}

#[inline(always)]
fn for_each_row<T: Real>(
    Chunk { inputs: [x, y, z], integers, outputs: [first, second] }: Chunk<'_, T>,
    outputs: usize,
    mut function: impl FnMut(Row<T>) -> Results<T>,
) {
    for i in 0..x.len() {
        let results = function(Row { x: x[i], y: y[i], z: z[i], n: integers[i] });
        first[i] = results[0];
        if outputs == 2 {
            second[i] = results[1];
        }
    }
}
