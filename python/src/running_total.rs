//! `reduce` and `accumulate` of `logaddexp` in float64, a block at a time.
//!
//! Each step needs the result before it, so scalar calls take the function's whole latency. Here the
//! running results of a block are guessed, and one vector call takes a step from each guess. If every
//! step gives the next guess, the guesses are the very results of the scalar calls.

use halfulp::bindings::{AnyBinding, Array, ElementType, Exceptions, Rows, isolated};
use std::ops::Range;

const BLOCK: usize = 256;
/// The first results depend too much on their elements to be guessed.
const FIRST: usize = 64;
/// Two attempts are usual: one corrects the guesses, and one confirms them.
const MOST_ATTEMPTS: usize = 5;

/// Whether each result is the first argument of the next element, and is no second argument.
///
/// # Safety
/// There must be three rows of `f64`, with `len` elements, and that must not be 0.
pub unsafe fn suits(rows: Rows, len: usize) -> bool {
    // SAFETY: passed on to the caller.
    let [before, terms, after] = unsafe { arrays(rows) };
    after.step == before.step
        && after.start == before.at(1)
        && !crate::call::overlap(&terms, &after, len)
}

/// # Safety
/// There must be three rows.
unsafe fn arrays(rows: Rows) -> [Array<'static>; 3] {
    // SAFETY: passed on to the caller.
    let row = |which| unsafe { (*rows.starts.add(which), *rows.steps.add(which)) };
    [0, 1, 2].map(row).map(|(start, step)| Array {
        start,
        element: ElementType::F64,
        step,
        axes: None,
    })
}

/// Computes a call, and returns the exceptions that are due.
///
/// # Safety
/// The rows must be [suitable](suits), and the binding that of `logaddexp`.
pub unsafe fn logaddexp(binding: &dyn AnyBinding, rows: Rows, len: usize) -> Exceptions {
    // SAFETY: passed on to the caller.
    let operands @ [before, terms, after] = unsafe { arrays(rows) };
    let in_order = |range: Range<usize>| {
        let starts = operands.map(|it| it.at(range.start));
        // SAFETY: the rows have these elements.
        unsafe {
            binding.in_order(
                ElementType::F64,
                Rows { starts: starts.as_ptr(), ..rows },
                range.len(),
            )
        }
    };
    let (mut found, mut start, mut scalars) = (Exceptions::NONE, 0, FIRST);
    let mut results = [0.0; BLOCK];
    while start < len {
        // Data that cannot be guessed, such as a steep rise, gets ever longer runs of scalar calls.
        let end = if len - start < scalars + FIRST { len } else { start + scalars };
        found |= in_order(start..end);
        (start, scalars) = (end, 2 * scalars);
        while len - start >= FIRST {
            let results = &mut results[..BLOCK.min(len - start).min(start)];
            let terms = Array { start: terms.at(start), ..terms };
            // SAFETY: the rows have the block's elements.
            unsafe {
                let total = *before.at(start);
                let Some(due) = isolated(|| by_guessing(binding, total, terms, results)) else {
                    break;
                };
                for (index, &result) in (start..).zip(&*results) {
                    *after.at(index) = result;
                }
                (found, start, scalars) = (found | due, start + results.len(), BLOCK);
            }
        }
    }
    found
}

/// Writes the running results from `total` on, and returns their exceptions, unless it gives up. It needs
/// the default mode, and raises flags of its own.
///
/// # Safety
/// There must be a term for each result, and the binding be that of `logaddexp`.
unsafe fn by_guessing(
    binding: &dyn AnyBinding,
    total: f64,
    terms: Array,
    results: &mut [f64],
) -> Option<Exceptions> {
    let (len, mut guesses) = (results.len(), [0.0; BLOCK]);
    let guesses = &mut guesses[..len];
    // The total before term i is total + ln(1 + Σ e^(term − total)), over the earlier terms.
    for (index, guess) in guesses.iter_mut().enumerate() {
        // SAFETY: passed on to the caller.
        *guess = (unsafe { *terms.at::<f64>(index) } - total).max(-100.0);
    }
    halfulp::fast::in_place::exp(guesses);
    let mut sum = 0.0;
    for guess in &mut *guesses {
        (*guess, sum) = (sum, sum + *guess);
    }
    halfulp::fast::in_place::log1p(guesses);
    guesses.iter_mut().for_each(|guess| *guess += total);
    guesses[0] = total;

    for _ in 0..MOST_ATTEMPTS {
        let operands =
            [Array::new(guesses.as_ptr(), 1), terms, Array::new(results.as_mut_ptr(), 1)];
        // SAFETY: each operand has these elements, and the output overlaps nothing.
        let due = unsafe { binding.arrays(&operands, len) };
        if guesses[1..]
            .iter()
            .zip(&*results)
            .all(|(guess, result)| guess.to_bits() == result.to_bits())
        {
            return Some(due);
        }
        // A step's rounded increment seldom changes when its start moves by a few ulp.
        let mut running = total;
        for (guess, result) in guesses.iter_mut().zip(&*results) {
            (*guess, running) = (running, running + (result - *guess));
        }
    }
    None
}
