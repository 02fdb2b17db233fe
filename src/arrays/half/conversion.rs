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
    /// The least normal number, and the least that rounds to infinity.
    const ORDINARY: [f32; 2];
    /// The bits of an `f32`'s fraction that it lacks.
    const DROPPED: u32;

    fn widen(bits: u16) -> f32;
    fn narrow(value: f32) -> u16;
    /// Bits whose lowest [`Self::DROPPED`] tell where `value` lies between two 16-bit floats. For a
    /// subnormal they may be rounded, to steps that are coarser than the value's own.
    fn aligned(value: f32) -> u32;

    /// It holds for every midpoint, and for few other numbers.
    #[inline(always)]
    fn may_be_midpoint(value: f32) -> bool {
        Self::clearance(value, Doubt::OF_ROUNDED) == 0
    }

    /// It is zero if `value` is in doubt.
    #[inline(always)]
    fn clearance(value: f32, Doubt { width }: Doubt) -> u32 {
        let past = Self::aligned(value).wrapping_add(width / 2 + (1 << (Self::DROPPED - 1)));
        past & ((1 << Self::DROPPED) - width)
    }

    /// Whether its size is strictly between those of [`Self::ORDINARY`].
    #[inline(always)]
    fn is_ordinary(value: f32) -> bool {
        (Self::ORDINARY[0] < value.abs()) & (value.abs() < Self::ORDINARY[1])
    }
}

/// The `f32` results that need a second look.
#[derive(Clone, Copy)]
pub struct Doubt {
    /// So many consecutive floats around each midpoint: a power of two, of which half come before it.
    width: u32,
}

impl Doubt {
    /// A correctly rounded result narrows as the exact value does, unless it is a midpoint.
    pub const OF_ROUNDED: Self = Self { width: 1 };
    /// A result of the fast tier does unless it is within 3 ulp of one.
    pub const OF_ESTIMATE: Self = Self { width: 8 };
}

/// The results of up to 64 groups that are in doubt.
pub struct Marks {
    /// A bit for each group that has one.
    pub groups: u64,
    /// For each group, a bit for each result.
    pub lanes: [u32; 64],
}

impl Marks {
    pub const NONE: Self = Self { groups: 0, lanes: [0; 64] };

    /// The groups must come from the last to the first, with `groups` starting at zero.
    #[inline(always)]
    fn add(&mut self, groups: &mut u64, group: usize, lanes: u32) {
        self.lanes[group % 64] |= lanes;
        *groups = 2 * *groups + u64::from(lanes != 0);
    }
}

/// An estimate whose size has bits strictly between these is of a result that rounds to a normal number.
#[inline(always)]
pub fn surely_ordinary<H: Half>() -> [u32; 2] {
    let ([least, end], margin) = (H::ORDINARY.map(f32::to_bits), Doubt::OF_ESTIMATE.width);
    [least + margin, end - margin]
}

impl Half for half::bf16 {
    const IS_F16: bool = false;
    const ORDINARY: [f32; 2] = [f32::MIN_POSITIVE, f32::from_bits(0x7f7f_8000)];
    const DROPPED: u32 = 16;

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
    fn aligned(value: f32) -> u32 {
        value.to_bits()
    }
}

const DROPPED: u32 = <half::f16 as Half>::DROPPED;
const HALF_PLACE: u32 = 1 << (DROPPED - 1);
/// The difference of the two biases, in the place of an `f32`'s exponent.
const REBIAS: u32 = (127 - 15) << 23;
const MIN_NORMAL: f32 = pow2(-14) as f32;
const INFINITY: u32 = 0x7c00;
const NAN: u32 = 0x7e00;

impl Half for half::f16 {
    const IS_F16: bool = true;
    const ORDINARY: [f32; 2] = [MIN_NORMAL, 65520.0];
    const DROPPED: u32 = 13;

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
    fn aligned(value: f32) -> u32 {
        // The sum is exact for a subnormal midpoint, and has the same last place as a normal one.
        let size = value.abs();
        if size < MIN_NORMAL { size + MIN_NORMAL } else { size }.to_bits()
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

/// Marks the results that are in doubt, and in the same pass narrows all `len`, if there is a place for
/// them. If it `MEASURES`, it returns the bits of their least and largest size.
///
/// # Safety
/// `from` must have them in at most 64 whole groups, and `to` room for them apart from those.
#[inline(never)]
pub unsafe fn narrow_and_mark<H: Half, const MEASURES: bool>(
    from: *const f32,
    to: Option<*mut u16>,
    len: usize,
    doubt: Doubt,
    marks: &mut Marks,
) -> [u32; 2] {
    let (from, to) = (from.cast::<[f32; GROUP]>(), to.map(<*mut u16>::cast::<[u16; GROUP]>));
    // SAFETY: the CPU has the backend, and the caller vouches for the memory.
    vectorized(
        #[inline(always)]
        move |backend| unsafe {
            let (whole, tail, mut groups) = (len / GROUP, len % GROUP, 0);
            let (mut least, mut most) = ([u32::MAX; GROUP], [0; GROUP]);
            let mut mark = core::convert::identity(
                #[inline(always)]
                |group: usize| {
                    let (values, mut clearances) = (from.add(group).read(), [0; GROUP]);
                    for lane in 0..GROUP {
                        clearances[lane] = H::clearance(values[lane], doubt);
                        if MEASURES {
                            let size = values[lane].abs().to_bits();
                            (least[lane], most[lane]) =
                                (least[lane].min(size), most[lane].max(size));
                        }
                    }
                    marks.add(&mut groups, group, instructions::zero_lanes(backend, &clearances));
                    narrow::<H>(backend, &values)
                },
            );
            if tail > 0 {
                let bits = mark(whole);
                to.inspect(|to| to.add(whole).cast::<u16>().copy_from(bits.as_ptr(), tail));
            }
            for group in (0..whole).rev() {
                let bits = mark(group);
                to.inspect(|to| to.add(group).write(bits));
            }
            marks.groups |= groups;
            [least.into_iter().fold(u32::MAX, u32::min), most.into_iter().fold(0, u32::max)]
        },
    )
}

/// Marks each estimate other than zero whose result may be subnormal.
#[inline(never)]
pub fn mark_tiny<H: Half>(estimates: &[[f32; GROUP]], marks: &mut Marks) {
    vectorized(
        #[inline(always)]
        move |backend| {
            let ([least, _], mut groups) = (surely_ordinary::<H>(), 0);
            for (group, values) in estimates.iter().enumerate().rev() {
                let mut are_clear = [0; GROUP];
                for lane in 0..GROUP {
                    let size = values[lane].abs().to_bits();
                    are_clear[lane] = u32::from(size.wrapping_sub(1) >= least);
                }
                // SAFETY: the CPU has the backend.
                let lanes = unsafe { instructions::zero_lanes(backend, &are_clear) };
                marks.add(&mut groups, group, lanes);
            }
            marks.groups |= groups;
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

/// Each function needs the CPU to have the backend. The conversions are those of `f16`, and return
/// whether the backend has an instruction for it.
#[allow(unused_variables, unused_unsafe, reason = "on a target with no such instruction")]
mod instructions {
    use super::{Backend, GROUP};

    /// Converts the whole group, a register at a time.
    ///
    /// # Safety
    /// The registers `A` and `B` must have equally many lanes, of `From` and `To`.
    #[allow(dead_code, reason = "on a target with no such instruction")]
    #[inline(always)]
    unsafe fn in_registers<From, To, A, B>(
        from: &[From; GROUP],
        to: &mut [To; GROUP],
        convert: impl Fn(A) -> B,
    ) -> bool {
        let (from, to) = (from.as_ptr().cast::<A>(), to.as_mut_ptr().cast::<B>());
        for index in 0..size_of::<[From; GROUP]>() / size_of::<A>() {
            // SAFETY: the register is inside both groups.
            unsafe { to.add(index).write_unaligned(convert(from.add(index).read_unaligned())) };
        }
        true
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

    /// A bit for each word that is zero. The compiler does not find these instructions by itself.
    #[inline(always)]
    pub unsafe fn zero_lanes(backend: Backend, words: &[u32; GROUP]) -> u32 {
        let mut lanes = 0;
        match backend {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            // SAFETY: the caller vouches for the CPU, and each register is inside the group.
            Backend::Avx2 => unsafe {
                for part in 0..GROUP / 8 {
                    let words = _mm256_loadu_si256(words.as_ptr().add(8 * part).cast());
                    let zeros = _mm256_cmpeq_epi32(words, _mm256_setzero_si256());
                    lanes |= (_mm256_movemask_ps(_mm256_castsi256_ps(zeros)) as u32) << (8 * part);
                }
            },
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            // SAFETY: as above.
            Backend::Avx512 => unsafe {
                for part in 0..GROUP / 16 {
                    let words = _mm512_loadu_si512(words.as_ptr().add(16 * part).cast());
                    lanes |= u32::from(_mm512_testn_epi32_mask(words, words)) << (16 * part);
                }
            },
            _ => {
                for (lane, &word) in words.iter().enumerate() {
                    lanes |= if word == 0 { 1 << lane } else { 0 };
                }
            }
        }
        lanes
    }

    #[inline(always)]
    pub unsafe fn widen(backend: Backend, bits: &[u16; GROUP], values: &mut [f32; GROUP]) -> bool {
        // SAFETY: the caller vouches for the CPU, and each instruction keeps the number of lanes.
        unsafe {
            match backend {
                #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                Backend::Avx2 => in_registers(
                    bits,
                    values,
                    #[inline(always)]
                    |register| _mm256_cvtph_ps(register),
                ),
                #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                Backend::Avx512 => in_registers(
                    bits,
                    values,
                    #[inline(always)]
                    |register| _mm512_cvtph_ps(register),
                ),
                #[cfg(all(target_arch = "aarch64", target_feature = "neon", not(miri)))]
                Backend::Neon | Backend::Sve => in_registers(
                    bits,
                    values,
                    #[inline(always)]
                    |register| fcvtl(register),
                ),
                _ => false,
            }
        }
    }

    #[inline(always)]
    pub unsafe fn narrow(backend: Backend, values: &[f32; GROUP], bits: &mut [u16; GROUP]) -> bool {
        // SAFETY: the caller vouches for the CPU, and each instruction keeps the number of lanes.
        unsafe {
            match backend {
                #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                Backend::Avx2 => in_registers(
                    values,
                    bits,
                    #[inline(always)]
                    |register| _mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(register),
                ),
                #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                Backend::Avx512 => in_registers(
                    values,
                    bits,
                    #[inline(always)]
                    |register| _mm512_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(register),
                ),
                #[cfg(all(target_arch = "aarch64", target_feature = "neon", not(miri)))]
                Backend::Neon | Backend::Sve => in_registers(
                    values,
                    bits,
                    #[inline(always)]
                    |register| fcvtn(register),
                ),
                _ => false,
            }
        }
    }
}
