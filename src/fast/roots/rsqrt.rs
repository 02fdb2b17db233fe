//! The inverse square root.

use super::scaled_if_subnormal;
use crate::fast_kernels::support::*;
use crate::lanes::control::{INFINITE, SUBNORMAL, ZERO};
use crate::tables::fast_roots::RSQRT;

// On AVX-512, |t| is at most 2^-13.
const _: () = assert_ulps(&[
    0.5,  // x·y, of whose error the root keeps half
    0.56, // the first term left out: 35t⁴/128 in `f64`, and 3t²/8, which is less, in `f32`
    0.01, // the other roundings of the correction
    0.5,  // the last rounding
]);

/// The inverse square root of a positive normal number, from t = 1 − x·y². That takes half the
/// time of a square root and a division.
#[inline(always)]
fn positive_rsqrt<L: Lanes>(x: Vector<L>) -> Vector<L> {
    if const { is_avx512::<L>() } {
        const SERIES: ByWidth<3, 1> = ByWidth { double: [0.5, 0.375, 0.3125], single: [0.5] };
        let y = x.rough_inverse_root();
        let t = (-(x * y)).mul_add(y, 1.0);
        return (y * t).mul_add(SERIES.at(t), y);
    }
    // The constant 1.4324 balances the guess's largest errors above and below.
    let y = Vector::splat(1.4324 * pow2((L::Float::BIAS - 1) / 2)).int_sub(x >> 1);
    let t = (-(x * y)).mul_add(y, 1.0);
    (y * t).mul_add(RSQRT.at(t), y)
}

pub struct Rsqrt<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Rsqrt<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        // On AVX-512, NaN and negative numbers give NaN by themselves.
        require!(match L::STYLE {
            Style::Avx512(_) => !x.is_in::<{ ZERO | SUBNORMAL | INFINITE }>(),
            _ => is_ordinary(x),
        });
        Attempt::finished(positive_rsqrt(x))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (square, scaled) = scaled_if_subnormal(x);
        let back = scaled.select(by_width::<L>(pow2(537), pow2(75)), 1.0);
        // The bits of ±inf and ±0 differ by those of inf.
        let special = x.ge(0.0).select(x ^ INFINITY, f64::NAN);
        Attempt::finished(x.is_positive_finite().select(positive_rsqrt(square) * back, special))
    }
}
