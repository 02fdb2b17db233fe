//! Lends a short slice as the floats that it is computed in. Only 16-bit floats are copied.

use super::{Array, Buffer, Precision, convert, is_half};
use core::mem::MaybeUninit;
use core::slice::{from_raw_parts, from_raw_parts_mut};

/// The most elements of such a slice: a whole number of groups of 16-bit floats.
pub const PIECE: usize = 512;

type Room = MaybeUninit<Buffer<{ PIECE * size_of::<f32>() }>>;

#[inline(always)]
fn widen<'a, P: Precision>(xs: &[P], room: &'a mut Room) -> &'a mut [P::ComputedIn] {
    assert!(is_half::<P>() && xs.len() <= PIECE);
    let floats = room.as_mut_ptr().cast();
    // SAFETY: 16-bit floats are computed in `f32`, and the room holds whole groups of them. The
    // elements are written before they are lent.
    unsafe {
        convert::gather(&Array::new(xs.as_ptr(), 1), 0..xs.len(), floats);
        from_raw_parts_mut(floats, xs.len())
    }
}

/// # Safety
/// `P` must be computed in its own type.
#[inline(always)]
unsafe fn unchanged<P: Precision>(xs: &[P]) -> &[P::ComputedIn] {
    // SAFETY: the two types are the same.
    unsafe { from_raw_parts(xs.as_ptr().cast(), xs.len()) }
}

#[inline(always)]
pub fn read_widened<P: Precision, R>(xs: &[P], read: impl FnOnce(&[P::ComputedIn]) -> R) -> R {
    if const { is_half::<P>() } {
        read(widen(xs, &mut Room::uninit()))
    } else {
        // SAFETY: only 16-bit floats are computed in another type.
        read(unsafe { unchanged(xs) })
    }
}

/// Lets `write` compute `out` from `input`, which is as long. If `write` is given no input, it finds
/// the arguments in its output. Results are rounded to nearest.
#[inline(always)]
pub fn write_narrowed<P: Precision, R>(
    input: Option<&[P]>,
    out: &mut [P],
    write: impl FnOnce(Option<&[P::ComputedIn]>, &mut [P::ComputedIn]) -> R,
) -> R {
    if const { is_half::<P>() } {
        let (mut room, len) = (Room::uninit(), out.len());
        let result = write(None, widen(&input.unwrap_or(out)[..len], &mut room));
        // SAFETY: widening has filled whole groups of the room, and `out` has these elements.
        unsafe {
            let floats = room.as_mut_ptr().cast::<P::ComputedIn>();
            convert::scatter(floats, &Array::new(out.as_mut_ptr(), 1), 0..len);
        }
        result
    } else {
        // SAFETY: only 16-bit floats are computed in another type.
        let (input, out) = unsafe {
            (input.map(|xs| unchanged(xs)), from_raw_parts_mut(out.as_mut_ptr().cast(), out.len()))
        };
        write(input, out)
    }
}

/// One result, rounded to nearest.
pub fn narrowed<P: Precision>(result: P::ComputedIn) -> P {
    // SAFETY: every precision is a float, whose zero has no bit set.
    let mut out = [unsafe { core::mem::zeroed() }];
    write_narrowed(None, &mut out, |_, out| out[0] = result);
    out[0]
}
