//! The multiply-adds in one pass. Their results are often midpoints, so the general way is slow.
//!
//! A product of two 16-bit floats is exact in `f32`. The sum is rounded to odd, and then narrows as
//! the exact value does.

use super::GROUP;
use super::conversion::{Half, narrow, widen};
use crate::arrays::{Array, Observer};
use crate::dispatch::vectorized;
use core::ops::Range;

/// Computes whole groups from the start of the range, and returns the index of the first element not
/// stored. It stops early at a product that `f32` does not hold, and at a result that may raise an
/// exception if the observer looks for those.
///
/// # Safety
/// Each input must be a value or contiguous, and all operands must have the range.
#[inline(never)]
pub unsafe fn run<H: Half, O: Observer>(
    negations: [bool; 2],
    inputs: [Array; 3],
    out: *mut u16,
    Range { mut start, end }: Range<usize>,
) -> usize {
    // SAFETY: a value is one element.
    let value = |input: Array| if input.is_value() { unsafe { *input.at::<u16>(0) } } else { 0 };
    let values = inputs.map(|input| [value(input); GROUP]);
    let [a, b, c] = core::array::from_fn(|which| match inputs[which] {
        input if input.is_value() => (values[which].as_ptr(), 0),
        input => (input.at::<u16>(0).cast_const(), 1),
    });
    let [product_sign, addend_sign] = negations.map(|negate| u32::from(negate) << 31);
    // SAFETY: the CPU has the backend, and each operand has the group.
    vectorized(
        #[inline(always)]
        move |backend| unsafe {
            while end - start >= GROUP {
                let a = widen::<H>(backend, &*a.0.add(start * a.1).cast());
                let b = widen::<H>(backend, &*b.0.add(start * b.1).cast());
                let c = widen::<H>(backend, &*c.0.add(start * c.1).cast());
                let (mut sums, mut usable) = ([0.0; GROUP], true);
                for lane in 0..GROUP {
                    let product = flipped(a[lane] * b[lane], product_sign);
                    let is_normal =
                        (product.abs() >= f32::MIN_POSITIVE) & (product.abs() <= f32::MAX);
                    usable &= H::IS_F16 | is_normal | is_special(a[lane]) | is_special(b[lane]);
                    sums[lane] = sum_to_odd(product, flipped(c[lane], addend_sign));
                    // In `f16`, no sum overflows or vanishes before it is narrowed.
                    let has_nan = a[lane].is_nan() | b[lane].is_nan() | c[lane].is_nan();
                    let is_exact = H::IS_F16 & (has_nan | (sums[lane] + sums[lane] == sums[lane]));
                    usable &= !O::LOOKS | H::is_ordinary(sums[lane]) | is_exact;
                }
                if !usable {
                    break;
                }
                out.add(start).cast::<[u16; GROUP]>().write(narrow::<H>(backend, &sums));
                start += GROUP;
            }
            start
        },
    )
}

/// Whether it is zero, infinite or NaN.
#[inline(always)]
fn is_special(x: f32) -> bool {
    (x == 0.0) | !x.is_finite()
}

#[inline(always)]
fn flipped(x: f32, sign: u32) -> f32 {
    f32::from_bits(x.to_bits() ^ sign)
}

#[inline(always)]
fn sum_to_odd(x: f32, y: f32) -> f32 {
    let sum = x + y;
    let added = sum - x;
    let error = (x - (sum - added)) + (y - added);
    let toward_zero = sum.to_bits().wrapping_sub((sum.to_bits() ^ error.to_bits()) >> 31);
    // Beside an infinity, the error is NaN.
    if error.abs() > 0.0 { f32::from_bits(toward_zero | 1) } else { sum }
}
