//! Each inverse is a logarithm, of an argument formed in twice the precision:
//!
//! ```text
//! asinh a = ln(a + sqrt(a² + 1))    acosh x = ln(x + sqrt(x² − 1))    atanh a = ln((1 + a)/(1 − a))/2
//! ```
//!
//! The arguments are good to 22u², 22u² and 38u², inside [`log::SUM_TOLERANCE`].

use crate::accurate;
use crate::math::logarithm::{double as log, single as log_single, tabled as log_tabled};
use crate::math::support::*;
use crate::tables::logarithm::ATANH_WIDE;
use core::f64::consts::LN_2;

/// From here on, `asinh` and `acosh` are ln 2x to within 2^-120.
const LARGE: f64 = pow2(60);

/// Under this size, `asinh` and `atanh` round to x.
const fn tiny<T: Format>() -> f64 {
    if T::IS_DOUBLE { pow2(-27) } else { pow2(-12) }
}

/// x + sqrt(x² + 1), for x in [0, `LARGE`].
#[inline(always)]
fn asinh_argument<L: Doubles>(x: Vector<L>) -> Sum<L> {
    let (square, one) = (Sum::product(x, x), Vector::splat(1.0));
    let root = Sum::ordered(square.hi.max(one), square.hi.min(one)).plus_small(square.lo).sqrt();
    Sum::ordered(root.hi, x).plus_small(root.lo)
}

/// x + sqrt(x² − 1), for x in (1, `LARGE`].
#[inline(always)]
fn acosh_argument<L: Doubles>(x: Vector<L>) -> Sum<L> {
    let square = Sum::product(x, x);
    let root =
        Sum::ordered(square.hi, Vector::splat(-1.0)).plus_small(square.lo).normalized().sqrt();
    Sum::ordered(x, root.hi).plus_small(root.lo)
}

/// The logarithm of `argument`, or for a large x of 2x.
#[inline(always)]
fn log_or_large<L: Doubles>(x: Vector<L>, argument: Sum<L>) -> Attempt<L> {
    let large = x.gt(LARGE);
    let reduced =
        log::SumKey::of(Sum::new(large.select(x, argument.hi), (!large).keep(argument.lo)))
            .reduce()
            .0;
    log::OfSum(reduced.times_pow2(large.keep(1.0))).precise().round()
}

/// x + sqrt(x² + addend), for an f32 result.
#[inline(always)]
fn wide_argument<L: Singles>(x: Vector<L>, addend: f64) -> Vector<L::Wide> {
    let x = x.widen();
    x + x.mul_add(x, addend).sqrt()
}

/// The argument errs by 2.5u, on a result of at least 2^-12.
const ARGUMENT_ERROR: f64 = 2.6 * pow2(-41);

#[inline(always)]
fn wide_log<L: Singles>(argument: Vector<L::Wide>) -> WideEstimate<L> {
    log_single::Reduced::of_wide(argument, 0.0).ln(ARGUMENT_ERROR)
}

/// [`wide_log`] for a main path, by the fastest way for these lanes.
#[inline(always)]
fn wide_log_soon<L: Singles>(argument: Vector<L::Wide>) -> WideEstimate<L> {
    if L::IS_FUSED_SCALAR { log_tabled::ln(argument, ARGUMENT_ERROR) } else { wide_log(argument) }
}

pub mod asinh {
    use super::*;

    #[inline(always)]
    fn settle<L: Lanes>(log: Attempt<L>, x: Vector<L>) -> Attempt<L> {
        log.flip_sign(x.sign())
            .or_else(x.abs().ge(tiny::<L::Float>()) & x.abs().lt(f64::INFINITY), x)
    }

    kernel! {
        pub struct Double<L: Doubles>, interleave 2;

        lead(x) -> log::SumKey<L> {
            log::SumKey::of(asinh_argument(x.abs()))
        }

        main_path(x; key) {
            key.reduce().0.quick().round().flip_sign(x.sign()).within(x.abs().lt(LARGE))
        }

        edge_path(x) {
            settle(log_or_large(x.abs(), asinh_argument(x.abs().max(tiny::<f64>()).min(LARGE))), x)
        }

        accurate_path(x) {
            accurate::asinh(x)
        }
    }

    kernel! {
        pub struct Single<L: Singles>, interleave 2;

        main_path(x) {
            let log = wide_log_soon(wide_argument(x.abs(), 1.0)).round_normal().flip_sign(x.sign());
            log.within(x.abs().is_between(tiny::<f32>(), f64::INFINITY))
        }

        edge_path(x) {
            settle(wide_log(wide_argument(x.abs(), 1.0)).round(), x)
        }

        accurate_path(x) {
            accurate::asinh(x)
        }
    }
}

pub mod acosh {
    use super::*;

    #[inline(always)]
    fn settle<L: Lanes>(log: Attempt<L>, x: Vector<L>) -> Attempt<L> {
        log.or_else(x.gt(1.0) & x.lt(f64::INFINITY), x.ge(1.0).select(x - 1.0, f64::NAN))
    }

    kernel! {
        pub struct Double<L: Doubles>, interleave 2;

        lead(x) -> log::SumKey<L> {
            log::SumKey::of(acosh_argument(x))
        }

        main_path(x; key) {
            key.reduce().0.quick().round().within(x.gt(1.0) & x.lt(LARGE))
        }

        edge_path(x) {
            settle(log_or_large(x, acosh_argument(x.max(1.0).min(LARGE))), x)
        }

        accurate_path(x) {
            accurate::acosh(x)
        }
    }

    kernel! {
        pub struct Single<L: Singles>, interleave 2;

        main_path(x) {
            wide_log_soon(wide_argument(x, -1.0)).round_normal().within(x.is_between(1.0, f64::INFINITY))
        }

        edge_path(x) {
            settle(wide_log(wide_argument(x, -1.0)).round(), x)
        }

        accurate_path(x) {
            accurate::acosh(x)
        }
    }
}

pub mod atanh {
    use super::*;

    #[inline(always)]
    fn key<L: Doubles>(size: Vector<L>) -> log::SumKey<L> {
        log::SumKey::of(Sum::ordered(1.0, size).over(Sum::ordered(1.0, -size)))
    }

    #[inline(always)]
    fn halve<L: Doubles>(log: Attempt<L>, x: Vector<L>) -> Attempt<L> {
        Attempt::new(log.value() * (x.sign() | 0.5), log.done)
    }

    /// With P the power of two near (1 + a)/(1 − a), the core's ratio is
    /// ((1 + a) − P·(1 − a))/((1 + a) + P·(1 − a)), which needs no division of its own.
    #[inline(always)]
    fn wide<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
        let power = log_single::nearest_power((1.0 + x) / (1.0 - x));
        let (x, e, power) = (x.widen(), power.exponent().widen(), power.widen());
        let (sum, difference) = (1.0 + power, 1.0 - power);
        let reduced =
            log_single::Reduced { e, s: x.mul_add(sum, difference) / x.mul_add(difference, sum) };
        WideEstimate::new(reduced.log(&ATANH_WIDE, 0.5 * LN_2), ATANH_WIDE.error)
    }

    #[inline(always)]
    fn settle<L: Lanes>(result: Attempt<L>, x: Vector<L>) -> Attempt<L> {
        let outside = x.abs().eq(1.0).select(x.sign() | f64::INFINITY, f64::NAN);
        result.or_else(x.abs().lt(1.0), outside).except(x.abs().lt(tiny::<L::Float>()), x)
    }

    kernel! {
        pub struct Double<L: Doubles>, interleave 2;

        lead(x) -> log::SumKey<L> {
            key(x.abs())
        }

        main_path(x; key) {
            halve(key.reduce().0.quick().round(), x).within(x.abs().lt(1.0))
        }

        edge_path(x) {
            settle(halve(key(x.abs().max(tiny::<f64>()).min(1.0)).reduce().precise().round(), x), x)
        }

        accurate_path(x) {
            accurate::atanh(x)
        }
    }

    kernel! {
        pub struct Single<L: Singles>, interleave 3;

        main_path(x) {
            if L::IS_FUSED_SCALAR {
                let size = x.abs();
                if size.lt(tiny::<f32>()).all() {
                    return Attempt::finished(x);
                }
                let log = log_tabled::ln((1.0 + x.widen()) / (1.0 - x.widen()), ARGUMENT_ERROR).round_normal();
                return Attempt::new(log.value() * 0.5, log.done & size.lt(1.0));
            }
            // A subnormal result is x to within the error bound, so it narrows to x.
            wide(x.abs()).round_normal().flip_sign(x.sign()).within(x.abs().lt(1.0))
        }

        edge_path(x) {
            settle(wide(x.abs()).round().flip_sign(x.sign()), x)
        }

        accurate_path(x) {
            accurate::atanh(x)
        }
    }
}
