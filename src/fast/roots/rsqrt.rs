//! The inverse square root.

use super::scaled_if_subnormal;
use crate::fast_kernels::support::*;
use crate::tables::fast_roots::RSQRT;

/// The inverse square root of a positive normal number, from t = 1 − x·y². That takes half the
/// time of a square root and a division.
#[inline(always)]
fn positive_rsqrt<L: Lanes>(x: Vector<L>) -> Vector<L> {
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
        require!(is_ordinary(x));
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
