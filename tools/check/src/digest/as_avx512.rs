//! Runs a kernel in the style of `avx512`, on the registers of `avx2`.
//!
//! The kernel takes the steps that it takes on `avx512`, with the same tables. Each step is done by
//! other instructions, so this says nothing about that backend's own lane operations.

use crate::block::{BLOCK, Block};
use halfulp::Backend;
use halfulp::internals::{Doubles, Kernel, Lanes, Pair, Rows, Singles, Style, Vector, finish};
use std::arch::x86_64::__m256;

type Register = AsAvx512<Pair<__m256>>;

/// Fills in the block's results.
pub fn run<K: Kernel<Register, 1, OUT>, const OUT: usize>(
    block: &mut Block<f32>,
    accurate: fn([f32; 1]) -> [f32; OUT],
) {
    assert_eq!(Backend::active(), Backend::Avx2);
    // SAFETY: the CPU has the features of the active backend.
    unsafe { run_with_avx2::<K, OUT>(block, accurate) }
}

#[target_feature(enable = "avx2,fma")]
fn run_with_avx2<K: Kernel<Register, 1, OUT>, const OUT: usize>(
    block: &mut Block<f32>,
    accurate: fn([f32; 1]) -> [f32; OUT],
) {
    let job = block.job::<OUT>();
    for index in (0..BLOCK).step_by(Register::LEN) {
        // SAFETY: the job is valid, and a block is a whole number of registers.
        let args: [Vector<Register>; 1] = unsafe { job.load(index, Register::LEN) };
        let attempt = K::main_path(args);
        let values = if attempt.done.all() {
            attempt.values
        } else {
            finish::<K, _, 1, OUT>(args, accurate)
        };
        // SAFETY: as above.
        unsafe { job.store(index, Register::LEN, values) };
    }
}

/// The registers `L`, which claim to hold tables of 32 rows.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct AsAvx512<L>(L);

/// Defines operations as those of `L`. Registers come first, and any other argument after a `;`.
macro_rules! forward {
    ($($name:ident($($register:ident),* $(; $other:ident: $type:ty)*) -> $result:ty = $wrap:expr;)*) => {$(
        #[inline(always)]
        fn $name($($register: Self,)* $($other: $type),*) -> $result {
            $wrap(L::$name($($register.0,)* $($other),*))
        }
    )*};
}

#[inline(always)]
fn same<T>(value: T) -> T {
    value
}

// SAFETY: it is transparent, and naming it names `L`.
unsafe impl<L: Lanes> Lanes for AsAvx512<L> {
    type Float = L::Float;
    type Mask = L::Mask;
    const LEN: usize = L::LEN;
    const STYLE: Style = crate::styles::AVX512;

    #[inline(always)]
    unsafe fn load(from: *const L::Float, stride: usize) -> Self {
        // SAFETY: the contract is the same.
        Self(unsafe { L::load(from, stride) })
    }

    #[inline(always)]
    unsafe fn store(to: *mut L::Float, a: Self) {
        // SAFETY: the contract is the same.
        unsafe { L::store(to, a.0) }
    }

    #[inline(always)]
    fn select(mask: L::Mask, a: Self, b: Self) -> Self {
        Self(L::select(mask, a.0, b.0))
    }

    #[inline(always)]
    fn keep(mask: L::Mask, a: Self) -> Self {
        Self(L::keep(mask, a.0))
    }

    forward! {
        splat(; value: L::Float) -> Self = Self;
        add(a, b) -> Self = Self;
        sub(a, b) -> Self = Self;
        mul(a, b) -> Self = Self;
        div(a, b) -> Self = Self;
        mul_add(a, b, c) -> Self = Self;
        sqrt(a) -> Self = Self;
        neg(a) -> Self = Self;
        min(a, b) -> Self = Self;
        max(a, b) -> Self = Self;
        and(a, b) -> Self = Self;
        or(a, b) -> Self = Self;
        xor(a, b) -> Self = Self;
        int_add(a, b) -> Self = Self;
        int_sub(a, b) -> Self = Self;
        shl(a; count: u32) -> Self = Self;
        shr(a; count: u32) -> Self = Self;
        select_by_sign(chooser, a, b) -> Self = Self;
        lt(a, b) -> L::Mask = same;
        le(a, b) -> L::Mask = same;
        eq(a, b) -> L::Mask = same;
        mask_full() -> L::Mask = same;
        mask_and(; a: L::Mask; b: L::Mask) -> L::Mask = same;
        mask_or(; a: L::Mask; b: L::Mask) -> L::Mask = same;
        mask_not(; a: L::Mask) -> L::Mask = same;
        mask_bits(; a: L::Mask) -> u64 = same;
        mask_all(; a: L::Mask) -> bool = same;
    }
}

impl<L: Doubles> Doubles for AsAvx512<L> {
    type Offsets = L::Offsets;

    #[inline(always)]
    fn offsets(a: &Self, rows: Rows) -> L::Offsets {
        L::offsets(&a.0, rows)
    }

    #[inline(always)]
    unsafe fn load_twos(base: *const f64, offsets: L::Offsets) -> (Self, Self) {
        // SAFETY: the contract is the same.
        let (first, second) = unsafe { L::load_twos(base, offsets) };
        (Self(first), Self(second))
    }
}

impl<L: Singles> Singles for AsAvx512<L> {
    type Wide = AsAvx512<L::Wide>;

    forward! {
        widen(a) -> Self::Wide = AsAvx512;
        widen_int(a) -> Self::Wide = AsAvx512;
        shr_signed(a; count: u32) -> Self = Self;
        int_lt(a, b) -> L::Mask = same;
    }

    #[inline(always)]
    fn narrow(a: Self::Wide) -> Self {
        Self(L::narrow(a.0))
    }

    #[inline(always)]
    fn low_words(a: Self::Wide) -> Self {
        Self(L::low_words(a.0))
    }

    #[inline(always)]
    fn look_up<const ROWS: usize>(column: &[f32; ROWS], Self(index): Self) -> Self {
        Self(match column.as_chunks::<8>().0 {
            [only] => L::look_up(only, index),
            [first, second, third, fourth] => {
                let (bit_3, bit_4) = (L::shl(index, 28), L::shl(index, 27));
                let low =
                    L::select_by_sign(bit_3, L::look_up(second, index), L::look_up(first, index));
                let high =
                    L::select_by_sign(bit_3, L::look_up(fourth, index), L::look_up(third, index));
                L::select_by_sign(bit_4, high, low)
            }
            _ => panic!("a table in registers has 8 or 32 rows"),
        })
    }
}
