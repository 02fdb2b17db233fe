//! 16-bit floats as the columns of a formula.

use super::{GROUP, Half, narrow_to, widen_from};
use crate::arrays::columns::{Narrows, Widens};

impl<H: Half> Widens<f32> for H {
    #[inline(always)]
    fn widened_exactly(self) -> f32 {
        // SAFETY: a 16-bit float is its bits.
        H::widen(unsafe { core::mem::transmute_copy(&self) })
    }

    #[inline(always)]
    unsafe fn widen_piece(from: *const H, to: *mut f32, len: usize) -> bool {
        // SAFETY: passed on to the caller.
        unsafe { widen_from::<H>(from.cast(), to, len) };
        true
    }
}

impl<H: Half> Narrows<f32> for H {
    #[inline(always)]
    fn rounded_from(value: f32) -> H {
        // SAFETY: a 16-bit float is its bits.
        unsafe { core::mem::transmute_copy(&H::narrow(value)) }
    }

    #[inline(always)]
    unsafe fn narrow_piece(from: *mut f32, to: *mut H, len: usize) -> bool {
        // SAFETY: the caller vouches for the room of whole groups, which the padding fills.
        unsafe {
            from.add(len).write_bytes(0, len.next_multiple_of(GROUP) - len);
            narrow_to::<H>(from, to.cast(), len);
        }
        true
    }
}

impl<H: Half> Widens<f64> for H {
    #[inline(always)]
    fn widened_exactly(self) -> f64 {
        <H as Widens<f32>>::widened_exactly(self).into()
    }
}

impl<H: Half> Narrows<f64> for H {
    /// It goes by way of an `f32` that is rounded to odd, which narrows as the value does.
    #[inline(always)]
    fn rounded_from(value: f64) -> H {
        let nearest = value as f32;
        let (size, back) = (value.abs(), f64::from(nearest).abs());
        let toward_zero = nearest.to_bits() - u32::from(back > size);
        Narrows::rounded_from(f32::from_bits(
            toward_zero | u32::from((back < size) | (back > size)),
        ))
    }
}
