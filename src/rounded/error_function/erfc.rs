//! erfc a = e^(−a²)·F(a) for a = |x|, where F is smooth and near 1/(a√π) for large a; and
//! erfc(−a) = 2 − erfc a, which is the larger of the two, so the same relative bound serves.

use crate::accurate;
use crate::numeric::*;
use crate::rounded::exponential::f64::{self as exp, Factors};
use crate::rounded::exponential::{f32_scalar as exp_scalar, f32_widened as exp_widened};
use crate::tables::error_function::{SCALED_ERFC, SCALED_ERFC_WIDE};
use core::f64::consts::LOG2_E;

/// The error that grows with the tail of F, relative to that tail times the exponential. The
/// product, and the difference from 2, add three roundings.
const TAIL_ERROR: Budget = PIECEWISE_TAIL_ERROR.plus(4.0 * pow2(-53));
/// The rest of the error, relative to erfc a. The exponential's low part, under 2^-20, is rounded
/// five more times.
const FLOOR: Budget = exp::ERROR.plus_budget(SCALED_ERFC.floor(), 1.0).plus(5.2 * pow2(-73));

/// It guards a². Up to a = 24, e^(−a²) is in the ordinary range of `exp`, with room for the product
/// with F.
const GUARD: Guard = Guard { limit: 576.0 };

/// erfc x, from e = e^(−a²) and f = F(a). `budget·scale·e` bounds the error of erfc a.
#[inline(always)]
fn estimate<L: Doubles>(
    x: Vector<L>,
    e: Sum<L>,
    f: Sum<L>,
    scale: Vector<L>,
    budget: Budget,
) -> Estimate<L> {
    let product = Sum::product(e.hi, f.hi)
        .plus_small_product(e.lo, f.hi + f.lo)
        .plus_small_product(e.hi, f.lo);
    // For −0, this is 2 − 1.
    let signed = product.flip_sign(x.sign());
    let result = Sum::ordered(1.0 - (x.sign() | 1.0), signed.hi).plus_small(signed.lo);
    // The sum with 2 leaves a low part of up to 2^-53, which is rounded twice more.
    result.within_times(budget, scale.mul_add(e.hi, result.hi * (pow2(-102) / budget.of::<L>())))
}

pub struct Erfc<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Erfc<f64> {
    type Prepared = (Vector<L>, Vector<L>, GridPoint<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.raised_size();
        let shifted = GUARD.shifted_exponent(size * size, -exp::ROWS_PER_UNIT);
        (size, shifted, SCALED_ERFC.grid.near(size))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (size, shifted, point): &Self::Prepared) -> Attempt<L> {
        let square = Sum::product(-*size, *size);
        require!(GUARD.admits(square.hi));
        let e = Factors::at(square.hi, shifted).plus_small(square.lo).product();
        let f = SCALED_ERFC.at(point, *size, None).value;
        let budget = const { FLOOR.plus_budget(TAIL_ERROR, SCALED_ERFC.largest_tail) };
        estimate(x, e, f, f.hi, budget).round()
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        // Below −6 the result is 2, and above 27.25 it is 0.
        let size = x.max(-6.0).min(27.25).abs().flush_tiny();
        let gaussian = Factors::of_sum(Sum::product(-size, size));
        let (unscaled, k) = gaussian.unscaled();
        let small = x.gt(6.0);
        let gaussian = gaussian.with_power(small.select(unscaled.power, gaussian.power));
        let WithTail { value: f, tail } = SCALED_ERFC.at(&SCALED_ERFC.grid.near(size), size, None);
        let scale = f.within_both((TAIL_ERROR, tail.abs()), (FLOOR, f.hi)).scale;
        estimate(x, gaussian.product(), f, scale, TAIL_ERROR)
            .round_scaled(small.keep(k))
            .except(x.is_nan(), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::erfc(x)]
    }
}

/// |x|, clamped. From 10.06 on the result is 0 or 2.
#[inline(always)]
fn wide_size<L: Singles>(x: Vector<L>) -> Vector<L::Wide> {
    x.abs().min(10.125).widen()
}

#[inline(always)]
fn combine_wide<L: Singles>(
    x: Vector<L>,
    gaussian: Vector<L::Wide>,
    f: Vector<L::Wide>,
    error: f64,
) -> WideEstimate<L> {
    let direction = (x.sign() | 1.0).widen();
    WideEstimate::new(gaussian.mul_add(f * direction, 1.0 - direction), error)
}

/// From the f64 tables, which leave the slow accurate path far fewer lanes. The square is exact.
#[inline(always)]
fn by_table<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    let size = wide_size(x);
    let gaussian = exp_scalar::Reduced::new(size * size, -LOG2_E).exp2();
    combine_wide(
        x,
        gaussian,
        SCALED_ERFC.roughly_at(size),
        exp_scalar::ERROR + SCALED_ERFC.rough_error,
    )
}

impl<L: Singles> Kernel<L> for Erfc<f32> {
    type Prepared = (Vector<L::Wide>, Vector<L::Wide>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let (size, Rational { numerator, denominator }) = (wide_size(x), SCALED_ERFC_WIDE);
        (size * size, numerator.at(size) / denominator.at(size))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], &(square, f): &Self::Prepared) -> Attempt<L> {
        let estimate = match L::STYLE {
            Style::FusedScalar(_) => by_table(x),
            _ => {
                let gaussian = exp_widened::Reduced::new(square, -LOG2_E).exp2();
                combine_wide(x, gaussian, f, exp_widened::ERROR + SCALED_ERFC_WIDE.numerator.error)
            }
        };
        // From 9.19 on the result is subnormal.
        estimate.round_normal().within(x.lt(9.125))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        by_table(x).round().except(x.is_nan(), x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::erfc(x.into())]
    }
}
