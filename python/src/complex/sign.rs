//! The sign of a complex number: each part divided by the correctly rounded modulus.
//!
//! NumPy takes the modulus from the C library, and lets it overflow or lose bits as a subnormal.

use crate::inner_loop::BoundLoop;
use halfulp::bindings::Float;
use halfulp::complex::Complex;
use numpy::npyffi::npy_intp;
use std::ffi::{c_char, c_void};
use std::hint::black_box;
use std::mem::MaybeUninit;

const BLOCK: usize = 256;

/// # Safety
/// The arguments must be those that NumPy gives a loop of one `Complex<T>`, which is finite and not zero.
/// No result may be a later argument. The data must be the [`BoundLoop`] of the modulus.
pub unsafe extern "C" fn sign<T: Float>(
    starts: *mut *mut c_char,
    len: *mut npy_intp,
    steps: *mut npy_intp,
    data: *mut c_void,
) {
    let mut room = MaybeUninit::<[[T; BLOCK]; 3]>::uninit();
    let moduli = room.as_mut_ptr().cast::<T>();
    let numbers = moduli.wrapping_add(BLOCK).cast::<Complex<T>>();
    let sizes = [size_of::<Complex<T>>(), size_of::<T>()].map(usize::cast_signed);
    // SAFETY: passed on to the caller. There is room for a block of each.
    unsafe {
        let (len, modulus) = (len.read().cast_unsigned(), &*data.cast::<BoundLoop>());
        let [input, output] = [0, 1].map(|which| {
            let (start, step) = ((*starts.add(which)).cast::<Complex<T>>(), *steps.add(which));
            move |index: usize| start.byte_offset(index.cast_signed() * step)
        });
        for first in (0..len).step_by(BLOCK) {
            let count = BLOCK.min(len - first);
            for at in 0..count {
                numbers.add(at).write(with_normal_modulus(input(first + at).read()));
            }
            modulus.call(&mut [numbers.cast(), moduli.cast()], count, &sizes);
            for at in 0..count {
                let (z, modulus) = (numbers.add(at).read(), moduli.add(at).read());
                // In one register, two `f32` quotients would have 0/0 beside them, which raises invalid.
                let re = black_box(z.re / modulus);
                output(first + at).write(Complex::new(re, z.im / black_box(modulus)));
            }
        }
    }
}

/// It scales by a power of two, which rounds only a part that will vanish anyway.
#[inline(always)]
fn with_normal_modulus<T: Float>(z: Complex<T>) -> Complex<T> {
    let (least, large) = (T::from_f64(T::MIN_NORMAL), T::from_f64(1.0 / T::MIN_NORMAL));
    let size = (z.re.pattern() & !T::SIGN_BIT).max(z.im.pattern() & !T::SIGN_BIT);
    let factor = match size {
        _ if size < least.pattern() => large,
        _ if size > large.pattern() => T::from_f64(0.5),
        _ => T::from_f64(1.0),
    };
    // The compiler might otherwise compute all three products, and so raise flags that are not due.
    let factor = black_box(factor);
    Complex::new(z.re * factor, z.im * factor)
}
