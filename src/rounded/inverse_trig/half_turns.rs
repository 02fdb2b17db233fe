//! `asinpi`, `acospi`, `atanpi` and `atan2pi`: the estimate of the angle in radians, times 1/π.
//!
//! The only rational results are multiples of 1/4, so there is no tie.

use super::asin_acos::{LIMIT, combine, for_acos, for_asin, wide_acos, wide_asin};
use super::f64::{GRID, GRID_END, MODERATE, of_moderate};
use super::{atan, atan2};
use crate::accurate;
use crate::numeric::*;
use crate::tables::inverse_trig::ARCSINE;
use crate::tables::trig::INVERSE_PI;
use core::f64::consts::FRAC_1_PI;

/// What the product with 1/π adds to the error of `hi + lo`, relative to `|lo|`. The unit is u.
const LOW_PART_ERROR: Budget = Budget::new(
    pow2(-53),
    &[
        (1.1, 1.1), // the product of the low parts, left out
        (1.0, 2.0), // lo/π, added to the low part
    ],
);

/// The rest of that error, relative to the result. The unit is u².
const PRODUCT_ERROR: Budget = Budget::new(
    pow2(-106),
    &[
        (1.0, 1.0), // the constant
        (2.1, 3.2), // hi times its low part, added to the product's
        (4.2, 4.2), // that sum goes through another, and through the test
    ],
);

const _: () = assert!(INVERSE_PI[1].abs() <= 1.1 * pow2(-53) * INVERSE_PI[0]);

/// The angle over π for a main path, whose bound is at least 2^-100 of the angle.
///
/// Every bound is at least `u·|lo|`. So 3.2 times the bound covers [`LOW_PART_ERROR`], and 0.3
/// times covers [`PRODUCT_ERROR`]: with the bound itself, 4.5 times.
#[inline(always)]
fn roughly_over_pi<L: Doubles>(angle: Estimate<L>) -> Estimate<L> {
    let value = angle.value.times(Sum::constant(INVERSE_PI));
    Estimate { value, scale: angle.scale, error: angle.error * (4.5 * FRAC_1_PI) }
}

/// The angle over π for an edge path, whose scale is not negative. The bound grows by only a few
/// u².
#[inline(always)]
fn over_pi<L: Doubles>(angle: Estimate<L>) -> Estimate<L> {
    // After normalizing, the low part is under u of the angle. It then costs `LOW_PART_ERROR` of
    // that, and one rounding in the test.
    const ERROR: Budget = PRODUCT_ERROR.plus_budget(LOW_PART_ERROR, pow2(-53)).plus(pow2(-106));
    let normalized = angle.value.normalized();
    Estimate {
        value: normalized.times(Sum::constant(INVERSE_PI)),
        scale: normalized.hi.abs().mul_add(ERROR.of::<L>() / angle.error, angle.scale),
        error: angle.error * FRAC_1_PI,
    }
}

/// The constant and the product are two more roundings.
#[inline(always)]
fn wide_over_pi<L: Singles>(angle: WideEstimate<L>) -> WideEstimate<L> {
    WideEstimate { value: angle.value * FRAC_1_PI, error: angle.error + pow2(-52) }
}

/// The main path's test for an f32 result, which leaves out the subnormal ones.
#[inline(always)]
fn round_ordinary<L: Singles>(angle: WideEstimate<L>) -> Attempt<L> {
    let rounded = wide_over_pi(angle).round_normal().magnitude();
    rounded.within(rounded.value().gt(f32::MIN_NORMAL))
}

/// The relative error of [`arcsine`].
const ARCSINE_ERROR: Budget = ARCSINE
    .whole_error()
    .plus_budget(LOW_PART_ERROR, ARCSINE.largest_tail + pow2(-50))
    .plus_budget(PRODUCT_ERROR, 1.0);

/// asin(size)/π, for a size under `LIMIT`.
#[inline(always)]
fn arcsine<L: Doubles>(point: &GridPoint<L>, size: Vector<L>) -> Sum<L> {
    ARCSINE.at(point, size, None).value.times(Sum::constant(INVERSE_PI))
}

pub struct Asinpi<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Asinpi<f64> {
    type Prepared = (Vector<L>, GridPoint<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.raised_size();
        (size, ARCSINE.grid.near(size))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (size, point): &Self::Prepared) -> Attempt<L> {
        let angle = arcsine(point, *size).within(ARCSINE_ERROR).round();
        angle.flip_sign(x.sign()).within(size.gt(tiny::<L>()) & size.lt(LIMIT))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = x.abs();
        over_pi(combine(x.flush_tiny(), for_asin(x)))
            .round()
            .or_else(size.lt(1.0), size.eq(1.0).select(0.5, f64::NAN))
            .linear_if_tiny(size, INVERSE_PI)
            .flip_sign(x.sign())
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::asinpi(x)]
    }
}

impl<L: Singles> Kernel<L> for Asinpi<f32> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        round_ordinary(wide_asin(x)).flip_sign(x.sign())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        wide_over_pi(wide_asin(x)).round().flip_sign(x.sign())
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::asinpi(x.into())]
    }
}

pub struct Acospi<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Acospi<f64> {
    type Prepared = (Vector<L>, GridPoint<L>);

    #[inline(always)]
    fn prepare(x: [Vector<L>; 1]) -> Self::Prepared {
        Asinpi::<f64>::prepare(x)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (size, point): &Self::Prepared) -> Attempt<L> {
        // The bound is relative to 1/2, which exceeds asin(size)/π. The last sum is one more
        // rounding of the tail, and the proof's interval arithmetic needs room for another.
        const ERROR: Budget = ARCSINE_ERROR.plus(pow2(-52) * ARCSINE.largest_tail + pow2(-100));
        let turned = arcsine(point, *size).flip_sign(x.sign() ^ -0.0);
        let angle = Sum::ordered(0.5, turned.hi).plus_small(turned.lo);
        angle.within_times(ERROR, Vector::splat(0.5)).round().within(size.lt(LIMIT))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (m, f) = for_acos(x);
        over_pi(combine(x.flush_tiny(), (m, f)))
            .round()
            .or_else(x.abs().lt(1.0), x.abs().eq(1.0).select(m * 0.5, f64::NAN))
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::acospi(x)]
    }
}

impl<L: Singles> Kernel<L> for Acospi<f32> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        wide_over_pi(wide_acos(x)).round_normal().magnitude()
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        wide_over_pi(wide_acos(x)).round().magnitude()
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::acospi(x.into())]
    }
}

pub struct Atanpi<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Atanpi<f64> {
    type Prepared = (Vector<L>, GridPoint<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        // The inverse of a huge size would underflow.
        let size = x.raised_size().min(MODERATE);
        (size, GRID.near(size.min(GRID_END)))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (size, point): &Self::Prepared) -> Attempt<L> {
        let angle = roughly_over_pi(of_moderate(point, *size)).round();
        angle.flip_sign(x.sign()).within(size.gt(tiny::<L>()) & size.lt(MODERATE))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = x.abs();
        let angle = over_pi(atan::of_any_size(size)).round().linear_if_tiny(size, INVERSE_PI);
        angle.flip_sign(x.sign()).except(x.is_nan(), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::atanpi(x)]
    }
}

impl<L: Singles> Kernel<L> for Atanpi<f32> {
    type Prepared = atan::WideAngle<L::Wide>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        atan::reduce(x)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], angle: &Self::Prepared) -> Attempt<L> {
        round_ordinary(angle.estimate()).flip_sign(x.sign())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        wide_over_pi(atan::reduce(x).estimate()).round().flip_sign(x.sign())
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::atanpi(x.into())]
    }
}

pub struct Atan2pi<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L, 2> for Atan2pi<f64> {
    type Prepared = (atan2::Octant<L>, GridPoint<L>);

    #[inline(always)]
    fn prepare([y, x]: [Vector<L>; 2]) -> Self::Prepared {
        atan2::of_ordinary(y, x)
    }

    #[inline(always)]
    fn evaluate([y, _]: [Vector<L>; 2], (octant, point): &Self::Prepared) -> Attempt<L> {
        roughly_over_pi(octant.angle(point)).round().with_sign_of(y)
    }

    #[inline(always)]
    fn special_values([y, x]: [Vector<L>; 2]) -> Attempt<L> {
        atan2::special_values(y, x, 0.5)
    }

    #[inline(always)]
    fn edge_path([y, x]: [Vector<L>; 2]) -> Attempt<L> {
        let (size, k) = atan2::of_any(y, x);
        over_pi(size).round_scaled(k).flip_sign(y.sign()).except(x.is_nan() | y.is_nan(), f64::NAN)
    }

    fn accurate_path([y, x]: [f64; 2]) -> [f64; 1] {
        [accurate::atan2pi(y, x)]
    }
}

impl<L: Singles> Kernel<L, 2> for Atan2pi<f32> {
    type Prepared = atan2::Wide<L::Wide>;

    #[inline(always)]
    fn prepare([y, x]: [Vector<L>; 2]) -> Self::Prepared {
        atan2::wide_of_ordinary(y, x)
    }

    #[inline(always)]
    fn evaluate([y, _]: [Vector<L>; 2], reduced: &Self::Prepared) -> Attempt<L> {
        round_ordinary(atan2::estimate(*reduced)).flip_sign(y.sign())
    }

    #[inline(always)]
    fn special_values([y, x]: [Vector<L>; 2]) -> Attempt<L> {
        atan2::special_values(y, x, 0.5)
    }

    #[inline(always)]
    fn edge_path([y, x]: [Vector<L>; 2]) -> Attempt<L> {
        let angle = wide_over_pi(atan2::wide_of_any(y, x)).round();
        angle.with_sign_of(y).except(x.is_nan() | y.is_nan(), f64::NAN)
    }

    fn accurate_path([y, x]: [f32; 2]) -> [f32; 1] {
        [accurate::atan2pi(y.into(), x.into())]
    }
}
