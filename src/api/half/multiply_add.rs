//! The multiply-adds in one pass. Their results are often midpoints, so the general way is slow.
//!
//! A product of two 16-bit floats is exact in `f32`. The sum is rounded to odd, and then narrows as
//! the exact value does.

use super::GROUP;
use super::conversion::{Half, narrow, widen};
use crate::api::vectorized::vectorized;

/// Computes whole groups from `start` on, and returns the index of the first element not stored. It
/// stops early at a product that `f32` does not hold.
///
/// # Safety
/// The output must be writable, and an input with stride 1 readable, for `len` elements. One with
/// stride 0 must have a group.
#[inline(never)]
pub unsafe fn run<H: Half>(
    negations: [bool; 2],
    [a, b, c]: [(*const u16, usize); 3],
    out: *mut u16,
    mut start: usize,
    len: usize,
) -> usize {
    let [product_sign, addend_sign] = negations.map(|negate| u32::from(negate) << 31);
    // SAFETY: the CPU has the backend, and each operand has the group.
    vectorized(
        #[inline(always)]
        move |backend| unsafe {
            while len - start >= GROUP {
                let a = widen::<H>(backend, &*a.0.add(start * a.1).cast());
                let b = widen::<H>(backend, &*b.0.add(start * b.1).cast());
                let c = widen::<H>(backend, &*c.0.add(start * c.1).cast());
                let (mut sums, mut exact) = ([0.0; GROUP], true);
                for lane in 0..GROUP {
                    let product = flipped(a[lane] * b[lane], product_sign);
                    let is_normal =
                        (product.abs() >= f32::MIN_POSITIVE) & (product.abs() <= f32::MAX);
                    exact &= H::IS_F16 | is_normal | (a[lane] == 0.0) | (b[lane] == 0.0);
                    sums[lane] = sum_to_odd(product, flipped(c[lane], addend_sign));
                }
                if !exact {
                    break;
                }
                out.add(start).cast::<[u16; GROUP]>().write(narrow::<H>(backend, &sums));
                start += GROUP;
            }
            start
        },
    )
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
