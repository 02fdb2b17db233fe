//! Between 16-bit floats and `f32`, a group at a time.
//!
//! The instructions that narrow to `bf16` are not used: those of x86 flush subnormals, and no
//! backend promises those of AArch64.

use super::GROUP;
use crate::Backend;
use crate::dispatch::vectorized;
use crate::format::pow2;

/// A 16-bit format, on its bits. Narrowing rounds to nearest, ties to even.
pub trait Half: Copy {
    const IS_F16: bool;
    /// Sizes strictly between these round to normal numbers.
    const ORDINARY: [f32; 2];

    fn widen(bits: u16) -> f32;
    fn narrow(value: f32) -> u16;
    /// It holds for every midpoint, and for few other numbers.
    fn may_be_midpoint(value: f32) -> bool;
}

impl Half for half::bf16 {
    const IS_F16: bool = false;
    const ORDINARY: [f32; 2] = [f32::MIN_POSITIVE, Self::MAX.to_f32_const()];

    #[inline(always)]
    fn widen(bits: u16) -> f32 {
        f32::from_bits(u32::from(bits) << 16)
    }

    #[inline(always)]
    fn narrow(value: f32) -> u16 {
        let bits = value.to_bits();
        let rounded = bits.wrapping_add(0x7fff + (bits >> 16 & 1));
        (if value.is_nan() { f32::NAN.to_bits() } else { rounded } >> 16) as u16
    }

    #[inline(always)]
    fn may_be_midpoint(value: f32) -> bool {
        value.to_bits() & 0xffff == 0x8000
    }
}

/// The bits of an `f32`'s fraction that an `f16` lacks.
const DROPPED: u32 = 13;
const HALF_PLACE: u32 = 1 << (DROPPED - 1);
/// The difference of the two biases, in the place of an `f32`'s exponent.
const REBIAS: u32 = (127 - 15) << 23;
const MIN_NORMAL: f32 = pow2(-14) as f32;
const INFINITY: u32 = 0x7c00;
const NAN: u32 = 0x7e00;

impl Half for half::f16 {
    const IS_F16: bool = true;
    const ORDINARY: [f32; 2] = [MIN_NORMAL, Self::MAX.to_f32_const()];

    #[inline(always)]
    fn widen(bits: u16) -> f32 {
        let (sign, size) = (u32::from(bits & 0x8000), u32::from(bits & 0x7fff));
        let normal = (size << DROPPED) + if size < INFINITY { REBIAS } else { 2 * REBIAS };
        let subnormal = (size as i32 as f32 * pow2(-24) as f32).to_bits();
        f32::from_bits(sign << 16 | if size < 0x400 { subnormal } else { normal })
    }

    #[inline(always)]
    fn narrow(value: f32) -> u16 {
        let (size, bits) = (value.abs(), value.abs().to_bits());
        // The last place of a half is that of the subnormals, so the sum does the rounding.
        let subnormal = (size + 0.5).to_bits().wrapping_sub(0.5_f32.to_bits());
        let normal =
            (bits + HALF_PLACE - 1 + (bits >> DROPPED & 1)).wrapping_sub(REBIAS) >> DROPPED;
        let finite = if size < MIN_NORMAL { subnormal } else { normal };
        let special = if size.is_nan() { NAN } else { INFINITY };
        (value.to_bits() >> 16 & 0x8000 | if size < 65536.0 { finite } else { special }) as u16
    }

    #[inline(always)]
    fn may_be_midpoint(value: f32) -> bool {
        // The sum is exact for a subnormal midpoint, and has the same last place as a normal one.
        let size = value.abs();
        let aligned = if size < MIN_NORMAL { size + MIN_NORMAL } else { size };
        aligned.to_bits() & (2 * HALF_PLACE - 1) == HALF_PLACE
    }
}

/// Widens `len` elements, and fills their last group with zeros.
///
/// # Safety
/// `from` must have the elements, and `to` room for whole groups. Each group is read before it is
/// written, and must not overwrite a later one.
#[inline(never)]
pub unsafe fn widen_from<H: Half>(from: *const u16, to: *mut f32, len: usize) {
    let (from, to) = (from.cast::<[u16; GROUP]>(), to.cast::<[f32; GROUP]>());
    // SAFETY: the CPU has the backend, and the caller vouches for the memory.
    vectorized(
        #[inline(always)]
        move |backend| unsafe {
            let (groups, tail) = (len / GROUP, len % GROUP);
            for index in 0..groups {
                to.add(index).write(widen::<H>(backend, &from.add(index).read()));
            }
            if tail > 0 {
                let mut padded = [0; GROUP];
                padded.as_mut_ptr().copy_from_nonoverlapping(from.add(groups).cast(), tail);
                to.add(groups).write(widen::<H>(backend, &padded));
            }
        },
    );
}

/// Narrows `len` elements.
///
/// # Safety
/// `from` must have them in whole groups, and `to` room for them. Each group is read before it is
/// written, and must not overwrite a later one.
#[inline(never)]
pub unsafe fn narrow_to<H: Half>(from: *const f32, to: *mut u16, len: usize) {
    let (from, to) = (from.cast::<[f32; GROUP]>(), to.cast::<[u16; GROUP]>());
    // SAFETY: the CPU has the backend, and the caller vouches for the memory.
    vectorized(
        #[inline(always)]
        move |backend| unsafe {
            let (groups, tail) = (len / GROUP, len % GROUP);
            for index in 0..groups {
                to.add(index).write(narrow::<H>(backend, &from.add(index).read()));
            }
            if tail > 0 {
                let bits = narrow::<H>(backend, &from.add(groups).read());
                to.add(groups).cast::<u16>().copy_from_nonoverlapping(bits.as_ptr(), tail);
            }
        },
    );
}

/// # Safety
/// The CPU must have the backend.
#[inline(always)]
pub unsafe fn widen<H: Half>(backend: Backend, bits: &[u16; GROUP]) -> [f32; GROUP] {
    let mut values = [0.0; GROUP];
    // SAFETY: passed on to the caller.
    if !(H::IS_F16 && unsafe { instructions::widen(backend, bits, &mut values) }) {
        for lane in 0..GROUP {
            values[lane] = H::widen(bits[lane]);
        }
    }
    values
}

/// # Safety
/// The CPU must have the backend.
#[inline(always)]
pub unsafe fn narrow<H: Half>(backend: Backend, values: &[f32; GROUP]) -> [u16; GROUP] {
    let mut bits = [0; GROUP];
    // SAFETY: passed on to the caller.
    if !(H::IS_F16 && unsafe { instructions::narrow(backend, values, &mut bits) }) {
        for lane in 0..GROUP {
            bits[lane] = H::narrow(values[lane]);
        }
    }
    bits
}

/// The conversions of `f16`. Each returns whether the backend has an instruction for it, and needs
/// the CPU to have the backend.
#[allow(unused_variables, reason = "on a target with no such instruction")]
mod instructions {
    use super::{Backend, GROUP};

    /// Converts the whole group, `$lanes` at a time.
    #[allow(unused_macros)]
    macro_rules! in_registers {
        ($from:ident, $to:ident, $lanes:literal, $convert:expr) => {{
            for start in 0..GROUP / $lanes {
                // SAFETY: each register holds that many lanes, which are inside both groups. The
                // caller vouches for the CPU.
                unsafe {
                    let (from, to) = ($from.as_ptr(), $to.as_mut_ptr());
                    let register = core::ptr::read_unaligned(from.add(start * $lanes).cast());
                    core::ptr::write_unaligned(to.add(start * $lanes).cast(), $convert(register));
                }
            }
            true
        }};
    }

    cfg_if::cfg_if! {
        if #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] {
            use core::arch::x86_64::*;
        } else if #[cfg(all(target_arch = "aarch64", target_feature = "neon", not(miri)))] {
            use core::arch::aarch64::{float32x4_t, uint16x4_t};
            use core::arch::asm;

            // The intrinsics are newer than the oldest Rust that the crate supports.
            #[inline(always)]
            fn fcvtl(bits: uint16x4_t) -> float32x4_t {
                let values;
                // SAFETY: this target has NEON, and the instruction touches no memory.
                unsafe {
                    asm!("fcvtl {:v}.4s, {:v}.4h", lateout(vreg) values, in(vreg) bits,
                        options(pure, nomem, nostack));
                }
                values
            }

            #[inline(always)]
            fn fcvtn(values: float32x4_t) -> uint16x4_t {
                let bits;
                // SAFETY: as above.
                unsafe {
                    asm!("fcvtn {:v}.4h, {:v}.4s", lateout(vreg) bits, in(vreg) values,
                        options(pure, nomem, nostack));
                }
                bits
            }
        }
    }

    #[inline(always)]
    pub unsafe fn widen(backend: Backend, bits: &[u16; GROUP], values: &mut [f32; GROUP]) -> bool {
        match backend {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Backend::Avx2 => in_registers!(bits, values, 8, _mm256_cvtph_ps),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Backend::Avx512 => in_registers!(bits, values, 16, _mm512_cvtph_ps),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", not(miri)))]
            Backend::Neon | Backend::Sve => in_registers!(bits, values, 4, fcvtl),
            _ => false,
        }
    }

    #[inline(always)]
    pub unsafe fn narrow(backend: Backend, values: &[f32; GROUP], bits: &mut [u16; GROUP]) -> bool {
        match backend {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Backend::Avx2 => {
                in_registers!(values, bits, 8, _mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>)
            }
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Backend::Avx512 => {
                in_registers!(values, bits, 16, _mm512_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>)
            }
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", not(miri)))]
            Backend::Neon | Backend::Sve => in_registers!(values, bits, 4, fcvtn),
            _ => false,
        }
    }
}
