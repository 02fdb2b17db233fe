//! Two registers as one. Each operation goes to both in turn, which hides its latency.

use super::{Doubles, Lanes, Rows, Singles};

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Pair<L>(pub L, pub L);

macro_rules! on_both {
    ($($name:ident($($arg:ident: $type:ty),* $(; $count:ident)?) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name($($arg: $type),* $(, $count: u32)?) -> $result {
            Pair(L::$name($($arg.0),* $(, $count)?), L::$name($($arg.1),* $(, $count)?))
        }
    )*};
}

impl<L: Lanes> Lanes for Pair<L> {
    type Float = L::Float;
    type Mask = Pair<L::Mask>;
    const LEN: usize = 2 * L::LEN;
    const FUSED: bool = L::FUSED;
const SPLITS_SUBNORMALS: bool = L::SPLITS_SUBNORMALS;
const REGISTER_ROWS: usize = L::REGISTER_ROWS;

    #[inline(always)]
    unsafe fn load(from: *const L::Float, stride: usize) -> Self {
        // SAFETY: the caller vouches for both halves, which with stride 0 are the same.
        unsafe { Pair(L::load(from, stride), L::load(from.add(stride * L::LEN), stride)) }
    }

    #[inline(always)]
    unsafe fn store(to: *mut L::Float, a: Self) {
        // SAFETY: the caller vouches for both halves.
        unsafe {
            L::store(to, a.0);
            L::store(to.add(L::LEN), a.1);
        }
    }

    #[inline(always)]
    fn splat(value: L::Float) -> Self {
        let half = L::splat(value);
        Pair(half, half)
    }

    #[inline(always)]
    fn mask_bits(a: Self::Mask) -> u64 {
        L::mask_bits(a.0) | L::mask_bits(a.1) << L::LEN
    }

    #[inline(always)]
    fn mask_all(a: Self::Mask) -> bool {
        L::mask_all(L::mask_and(a.0, a.1))
    }

    on_both! {
        add(a: Self, b: Self) -> Self;
        sub(a: Self, b: Self) -> Self;
        mul(a: Self, b: Self) -> Self;
        div(a: Self, b: Self) -> Self;
        mul_add(a: Self, b: Self, c: Self) -> Self;
        sqrt(a: Self) -> Self;
        neg(a: Self) -> Self;
        in_order(a: Self) -> Self;
        exponent(a: Self) -> Self;
        significand(a: Self) -> Self;
        min(a: Self, b: Self) -> Self;
        max(a: Self, b: Self) -> Self;
        and(a: Self, b: Self) -> Self;
        or(a: Self, b: Self) -> Self;
        xor(a: Self, b: Self) -> Self;
        int_add(a: Self, b: Self) -> Self;
        int_sub(a: Self, b: Self) -> Self;
        shl(a: Self; count) -> Self;
        shr(a: Self; count) -> Self;
        lt(a: Self, b: Self) -> Self::Mask;
        le(a: Self, b: Self) -> Self::Mask;
        eq(a: Self, b: Self) -> Self::Mask;
        select(mask: Self::Mask, a: Self, b: Self) -> Self;
        select_by_sign(chooser: Self, a: Self, b: Self) -> Self;
        keep(mask: Self::Mask, a: Self) -> Self;
        mask_full() -> Self::Mask;
        mask_and(a: Self::Mask, b: Self::Mask) -> Self::Mask;
        mask_or(a: Self::Mask, b: Self::Mask) -> Self::Mask;
        mask_not(a: Self::Mask) -> Self::Mask;
    }
}

impl<L: Doubles> Doubles for Pair<L> {
    type Offsets = Pair<L::Offsets>;

    #[inline(always)]
    fn offsets(a: &Self, rows: Rows) -> Self::Offsets {
        Pair(L::offsets(&a.0, rows), L::offsets(&a.1, rows))
    }

    #[inline(always)]
    unsafe fn load_pairs(base: *const f64, offsets: Self::Offsets) -> (Self, Self) {
        // SAFETY: the caller vouches for the offsets of both halves.
        let (a, b) = unsafe { (L::load_pairs(base, offsets.0), L::load_pairs(base, offsets.1)) };
        (Pair(a.0, b.0), Pair(a.1, b.1))
    }
}

impl<L: Singles> Singles for Pair<L> {
    type Wide = Pair<L::Wide>;

#[inline(always)]
fn look_up<const ROWS: usize>(column: &[f32; ROWS], index: Self) -> Self { Pair(L::look_up(column, index.0), L::look_up(column, index.1)) }

    on_both! {
        widen(a: Self) -> Self::Wide;
        widen_int(a: Self) -> Self::Wide;
        narrow(a: Self::Wide) -> Self;
        low_words(a: Self::Wide) -> Self;
        shr_signed(a: Self; count) -> Self;
        int_lt(a: Self, b: Self) -> Self::Mask;
        scale_by_row(a: Self, shifted: Self, exponent: Self) -> Self;
    }
}
