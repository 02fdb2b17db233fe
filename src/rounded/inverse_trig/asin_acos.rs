//! `asin` and `acos`. The `f64` main paths take asin|x| from piecewise polynomials whose intervals
//! shrink towards 1.
//!
//! Their edge paths, and `asinf`, compute m·π/2 + f·asin t for a t in [0, 1/2]. Up to |x| = 1/2, t
//! is |x|. Above, t = sqrt((1 − |x|)/2) and asin|x| = π/2 − 2·asin t. The result is at least half
//! as large as f·asin t.
//! |x|. Above, t = sqrt((1 − |x|)/2) and asin|x| = π/2 − 2·asin t. The result is at least half as
//! large as f·asin t.

use super::f32_avx512;
use crate::accurate;
use crate::numeric::*;
use crate::tables::inverse_trig::{ACOS_WIDE, ARCSINE, ASIN_WIDE, HALF_PI};
use core::f64::consts::{FRAC_PI_2, FRAC_PI_6, PI};

/// The error of [`combine`] that grows with the polynomial's tail, relative to f times that. The
/// low part of t adds three roundings, and the last sum one.
const TAIL_ERROR: Budget = PIECEWISE_TAIL_ERROR.plus(4.0 * pow2(-53));
/// The rest of that error, relative to the result. It covers the square root's 16u² too.
const FLOOR: Budget = ARCSINE.floor().times(2.0);

/// The table ends here.
pub const LIMIT: f64 = 1.0 - pow2(-15);

/// The m and f of m·π/2 + f·asin t.
type Combination<L> = (Vector<L>, Vector<L>);

/// For asin|x|.
#[inline(always)]
pub fn for_asin<L: Lanes>(x: Vector<L>) -> Combination<L> {
    let above_half = x.abs().gt(0.5);
    (above_half.keep(1.0), above_half.select(-2.0, 1.0))
}

#[inline(always)]
pub fn for_acos<L: Lanes>(x: Vector<L>) -> Combination<L> {
    let above_half = x.abs().gt(0.5);
    (1.0 - above_half.keep(x.sign() | 1.0), above_half.select(2.0, -1.0) ^ x.sign())
}

/// m·π/2 + f·asin t. It gives NaN for |x| ≥ 1.
#[inline(always)]
pub fn combine<L: Doubles>(x: Vector<L>, (m, f): Combination<L>) -> Estimate<L> {
    let size = x.abs();
    let root = Sum::exactly(size.mul_add(-0.5, 0.5)).sqrt();
    let t = size.min(root.hi);
    let WithTail { value, tail } =
        ARCSINE.at(&ARCSINE.grid.near(t), t, Some((!size.le(0.5)).keep(root.lo)));
    let angle = Sum::ordered(m * HALF_PI[0], f * value.hi)
        .plus_small_product(m, HALF_PI[1])
        .plus_small_product(f, value.lo);
    angle.within_both((TAIL_ERROR, (f * tail).abs()), (FLOOR, angle.hi))
}

/// asin|x| in f32, where m·π/2 is (1 − f)·π/6, which saves widening m. Gives NaN for |x| > 1.
#[inline(always)]
pub fn wide_asin<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    let (size, f) = (x.abs().widen(), for_asin(x).1.widen());
    let square = (size * size).min(size.mul_add(-0.5, 0.5));
    let angle = (f * square.sqrt())
        .mul_add(ASIN_WIDE.at_by_style(square), f.mul_add(-FRAC_PI_6, FRAC_PI_6));
    WideEstimate::new(angle, 2.0 * ASIN_WIDE.error)
}

/// acos|x| = sqrt(u)·P(u) for u = 1 − |x|, and for a negative x this is that less π: the result,
/// negated. Gives NaN for |x| > 1.
#[inline(always)]
pub fn wide_acos<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    let x = x.widen();
    let u = 1.0 - x.abs();
    WideEstimate::new(
        u.sqrt().mul_add(ACOS_WIDE.at_by_style(u), x.lt(0.0).keep(-PI)),
        ACOS_WIDE.error,
    )
}

pub struct Asin<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Asin<f64> {
    const INTERLEAVE: usize = 4;

    type Prepared = (Vector<L>, GridPoint<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.raised_size();
        (size, ARCSINE.grid.near(size))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (size, point): &Self::Prepared) -> Attempt<L> {
        ARCSINE.rounded_at(point, *size).standing_for(x, *size).within(size.lt(LIMIT))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let angle = combine(x.flush_tiny(), for_asin(x))
            .round()
            .or_else(x.abs().lt(1.0), x.abs().eq(1.0).select(FRAC_PI_2, f64::NAN));
        angle.flip_sign(x.sign()).except(x.abs().lt(pow2(-27)), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::asin(x)]
    }
}

impl<L: Singles> Kernel<L> for Asin<f32> {
    const INTERLEAVE: usize = 3;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        // `round_normal` is right for a subnormal result too, which is x to within the error bound.
        wide_asin(x).round_normal().flip_sign(x.sign())
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        f32_avx512::asin(x, fma)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        wide_asin(x).round().flip_sign(x.sign())
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::asin(x.into())]
    }
}

pub struct Acos<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Acos<f64> {
    const INTERLEAVE: usize = 4;

    type Prepared = (Vector<L>, GridPoint<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.raised_size();
        (size, ARCSINE.grid.near(size))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (size, point): &Self::Prepared) -> Attempt<L> {
        // The bound is absolute. The last sums are two more roundings of the tail.
        const ERROR: Budget = ARCSINE.whole_error().plus(pow2(-52) * ARCSINE.largest_tail);
        let (arcsine, direction) = (ARCSINE.at(point, *size, None).value, x.sign() ^ -1.0);
        // The products with ±1 are exact, so this is Fast2Sum.
        let hi = arcsine.hi.mul_add(direction, HALF_PI[0]);
        let lo = arcsine.hi.mul_add(direction, HALF_PI[0] - hi)
            + arcsine.lo.mul_add(direction, HALF_PI[1]);
        let angle = Sum { hi, lo };
        angle.within_times(ERROR, Vector::splat(FRAC_PI_2)).round().within(size.lt(LIMIT))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (m, f) = for_acos(x);
        combine(x.flush_tiny(), (m, f))
            .round()
            .or_else(x.abs().lt(1.0), x.abs().eq(1.0).select(m * FRAC_PI_2, f64::NAN))
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::acos(x)]
    }
}

impl<L: Singles> Kernel<L> for Acos<f32> {
    const INTERLEAVE: usize = 3;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        wide_acos(x).round_normal().magnitude()
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        f32_avx512::acos(x, fma)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        wide_acos(x).round().magnitude()
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::acos(x.into())]
    }
}
