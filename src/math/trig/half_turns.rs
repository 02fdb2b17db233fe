//! `sinpi`, `cospi` and `tanpi`, whose reduction is exact.
//!
//! As in C23, a zero of `sinpi` has the sign of x, a zero of `cospi` is +0, and the zeros and poles
//! of `tanpi` are the quotients of those. In f64 every term is zero there, and the table's +0 makes
//! the sum +0.

use super::angle::{Angle, GUARD, shifted_half_turns};
use super::double::{Bound, OnCircle};
use super::or_nan;
use super::single;
use super::tabled::Point;
use crate::accurate;
use crate::math::support::*;
use crate::tables::trig::PI;

/// A slack that fails the test for results that are zero, or so small that a step underflows.
const REJECT_TINY: f64 = pow2(-860);

/// A magnitude modulo 2, exactly, in [−1, 1]. Every float from 2^precision up is even.
#[inline(always)]
fn modulo_two<L: Lanes>(size: Vector<L>) -> Vector<L> {
    let even = 2.0 * L::Float::INTEGRAL;
    let size = size.min(even);
    size - ((size + even) - even)
}

#[inline(always)]
fn point<L: Doubles>(x: Vector<L>, shifted: &Vector<L>, slack: f64) -> OnCircle<L> {
    OnCircle::new(Angle::half_turns(x, *shifted, slack), shifted)
}

/// The point for any |x|; for a tiny one, the point 0.
#[inline(always)]
fn any<L: Doubles>(x: Vector<L>) -> OnCircle<L> {
    let size = modulo_two(x.abs().flush_tiny());
    point(size, &(size + f64::SHIFTER / 512.0), -0.0)
}

/// `(sign, r)` such that a number under 2^22 in size is k + r, with (−1)^k as a sign bit.
#[inline(always)]
fn nearest_integer<L: Singles>(x: Vector<L>) -> (Vector<L>, Vector<L>) {
    let shifted = x + f32::SHIFTER;
    (shifted << 31, x - (shifted - f32::SHIFTER))
}

/// Where the f32 main paths end.
const MODERATE: f64 = pow2(21);

pub mod sinpi {
    use super::*;

    kernel! {
        pub struct Double<L: Doubles>, interleave 2;

        lead(x) -> Vector<L> {
            shifted_half_turns(x)
        }

        main_path(x; shifted) {
            point(x, shifted, REJECT_TINY).sin(Bound::Quick).round().within(GUARD.admits(x))
        }

        edge_path(x) {
            or_nan(any(x).sin(Bound::Tight).round().linear_if_tiny(x.abs(), PI).flip_sign(x.sign()), x)
        }

        accurate_path(x) {
            accurate::sinpi(x)
        }
    }

    /// The r for which sin πr is the result. Adding 0 turns −0 into +0.
    #[inline(always)]
    fn remainder<L: Singles>(x: Vector<L>) -> Vector<L::Wide> {
        let (sign, r) = nearest_integer(x);
        ((r ^ sign) + 0.0).widen()
    }

    kernel! {
        pub struct Single<L: Singles>, interleave 3;

        lead(x) -> Vector<L::Wide> {
            remainder(x.abs())
        }

        main_path(x; r) {
            let result = if L::IS_FUSED_SCALAR { Point::of_half_turns(x.abs().widen()).sin() } else { single::sinpi(*r, 0.0) };
            // Only a subnormal x has a subnormal result.
            result.round_normal().flip_sign(x.sign()).within(x.abs().is_between(f32::MIN_NORMAL, MODERATE))
        }

        edge_path(x) {
            or_nan(single::sinpi(remainder(modulo_two(x.abs())), 0.0).round().flip_sign(x.sign()), x)
        }

        accurate_path(x) {
            accurate::sinpi(x)
        }
    }
}

pub mod cospi {
    use super::*;

    kernel! {
        pub struct Double<L: Doubles>, interleave 2;

        lead(x) -> Vector<L> {
            shifted_half_turns(x)
        }

        main_path(x; shifted) {
            point(x, shifted, -0.0).cos(Bound::Quick).round().within(GUARD.admits(x))
        }

        edge_path(x) {
            or_nan(any(x).cos(Bound::Tight).round(), x)
        }

        accurate_path(x) {
            accurate::cospi(x)
        }
    }

    /// cos πr = sin π(1/2 − |r|). Negating both terms, not the difference, leaves a zero +0.
    #[inline(always)]
    fn remainder<L: Singles>(x: Vector<L>) -> Vector<L::Wide> {
        let (sign, r) = nearest_integer(x);
        let r = (r.abs() ^ sign).widen();
        (r.sign() | 0.5) - r
    }

    kernel! {
        pub struct Single<L: Singles>, interleave 3;

        lead(x) -> Vector<L::Wide> {
            remainder(x)
        }

        main_path(x; r) {
            let cosine = if L::IS_FUSED_SCALAR { Point::of_half_turns(x.widen()).cos() } else { single::sinpi(*r, 0.0) };
            cosine.round_normal().within(x.abs().lt(MODERATE))
        }

        edge_path(x) {
            or_nan(single::sinpi(remainder(modulo_two(x.abs())), 0.0).round(), x)
        }

        accurate_path(x) {
            accurate::cospi(x)
        }
    }
}

pub mod tanpi {
    use super::*;

    kernel! {
        pub struct Double<L: Doubles>, interleave 4;

        lead(x) -> Vector<L> {
            shifted_half_turns(x)
        }

        main_path(x; shifted) {
            point(x, shifted, REJECT_TINY).tan().0.round().within(GUARD.admits(x))
        }

        edge_path(x) {
            let (tan, [numerator, denominator]) = any(x).tan();
            // One of the two is +0 here, and the other ±1.
            let (zero, pole) = (numerator.eq(0.0), denominator.eq(0.0));
            let exact = (numerator ^ denominator).sign() | pole.keep(f64::INFINITY);
            let tan = tan.round().except(zero | pole, exact).linear_if_tiny(x.abs(), PI);
            or_nan(tan.flip_sign(x.sign()), x)
        }

        accurate_path(x) {
            accurate::tanpi(x)
        }
    }

    /// For x = k/2 + r, the tangent is tan πr or −1/tan πr. A zero r is +0 for k = 0 and 1
    /// modulo 4, and −0 for 2 and 3.
    #[inline(always)]
    fn wide<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
        let shifted = x + f32::SHIFTER / 2.0;
        let r = x - (shifted - f32::SHIFTER / 2.0);
        let r = r ^ r.eq(0.0).select((shifted << 30).sign(), shifted << 31);
        single::tanpi_unsigned(shifted.widen_int() + f64::SHIFTER, r.widen())
    }

    kernel! {
        pub struct Single<L: Singles>, interleave 2;

        lead(x) -> Vector<L::Wide> {
            nearest_integer(x).1.widen()
        }

        main_path(x; r) {
            let tangent = if L::IS_FUSED_SCALAR {
                Point::of_half_turns(x.widen()).tan().round_normal()
            } else {
                single::tanpi(*r, 0.0).round_normal()
            };
            // The signs of zeros and poles are left to the edge path.
            let ordinary = tangent.value().abs().is_between(2.0 * f32::MIN_NORMAL, f64::INFINITY);
            tangent.within(ordinary & x.abs().lt(MODERATE))
        }

        edge_path(x) {
            or_nan(wide(modulo_two(x.abs())).round().flip_sign(x.sign()), x)
        }

        accurate_path(x) {
            accurate::tanpi(x)
        }
    }
}
