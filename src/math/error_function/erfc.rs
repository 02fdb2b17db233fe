//! erfc a = e^(−a²)·F(a) for a = |x|, where F is smooth and near 1/(a√π) for large a; and
//! erfc(−a) = 2 − erfc a, which is the larger of the two, so the same relative bound serves.

use crate::accurate;
use crate::math::exponential::double::{self as exp, Factors};
use crate::math::exponential::single as exp_single;
use crate::math::support::*;
use crate::tables::error_function::{SCALED_ERFC, SCALED_ERFC_WIDE};
use core::f64::consts::LOG2_E;

/// Relative to the product of F's tail and the exponential. That product, and the difference from
/// 2, add three roundings.
const TAIL_ERROR: Budget = Budget::new(pow2(-53), PIECEWISE_ROUNDINGS).plus(4.0 * pow2(-53));
/// Relative to erfc a. The exponential's low part, under 2^-20, takes five more roundings.
const FLOOR: Budget = exp::ERROR.plus(SCALED_ERFC.error + PIECEWISE_FLOOR).plus(5.2 * pow2(-73));

#[inline(always)]
fn gaussian<L: Doubles>(size: Vector<L>) -> Factors<L> {
    Factors::of_sum(Sum::product(-size, size))
}

#[inline(always)]
fn estimate<L: Doubles>(x: Vector<L>, size: Vector<L>, gaussian: Factors<L>) -> Estimate<L> {
    let (e, WithTail { value: f, tail }) = (gaussian.product(), SCALED_ERFC.at(size, None));
    let product = Sum::product(e.hi, f.hi)
        .plus_small_product(e.lo, f.hi + f.lo)
        .plus_small_product(e.hi, f.lo);
    // For −0, this is 2 − 1.
    let signed = product.flip_sign(x.sign());
    let result = Sum::ordered(1.0 - (x.sign() | 1.0), signed.hi).plus_small(signed.lo);
    // The sum with 2 leaves a low part of up to 2^-53, which is rounded twice more.
    let relative = result.within_both((TAIL_ERROR, tail.abs()), (FLOOR, f.hi));
    Estimate { scale: relative.scale.mul_add(e.hi, result.hi * pow2(-52)), ..relative }
}

kernel! {
    pub struct Double<L: Doubles>, interleave 2;

    main_path(x) {
        let size = x.abs();
        estimate(x, size, gaussian(size)).round().within(size.lt(25.0))
    }

    edge_path(x) {
        // Below −6 the result is 2, and above 27.25 it is 0.
        let size = x.max(-6.0).min(27.25).abs().flush_tiny();
        let gaussian = gaussian(size);
        let (unscaled, k) = gaussian.unscaled();
        let small = x.gt(6.0);
        let gaussian = gaussian.with_power(small.select(unscaled.power, gaussian.power));
        estimate(x, size, gaussian).round_scaled_down(small.keep(k)).except(x.is_nan(), x)
    }

    accurate_path(x) {
        accurate::erfc(x)
    }
}

/// For |x| ≤ 10.125. The square is exact.
#[inline(always)]
fn wide<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    let (size, direction) = (x.abs().widen(), (x.sign() | 1.0).widen());
    let square = size * size;
    let f = SCALED_ERFC_WIDE.numerator.in_pairs(size, square)
        / SCALED_ERFC_WIDE.denominator.in_pairs(size, square);
    let gaussian = exp_single::Reduced::new(square, -LOG2_E).exp2();
    WideEstimate::new(
        (gaussian * direction).mul_add(f, 1.0 - direction),
        exp_single::ERROR + SCALED_ERFC_WIDE.numerator.error,
    )
}

kernel! {
    pub struct Single<L: Singles>, interleave 2;

    main_path(x) {
        // From 9.19 on the result is subnormal.
        wide(x.max(-10.125)).round_normal().within(x.lt(9.125))
    }

    edge_path(x) {
        // From 10.06 on the result is 0.
        wide(x.max(-10.125).min(10.125)).round().except(x.is_nan(), x)
    }

    accurate_path(x) {
        accurate::erfc(x)
    }
}
