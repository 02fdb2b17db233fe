//! e^x − 1 = (T − 1) + T·(e^r − 1), where e^x = T·e^r as for `exp`. That keeps its relative
//! accuracy near 0. The result has the sign of x, zeros included.

use super::f64::{self as exp_f64, Factors};
use super::{f32_avx512, f32_scalar, f32_widened, f64_avx512};
use crate::accurate;
use crate::numeric::*;
use core::f64::consts::LOG2_E;

/// Up to here, 1 is a multiple of T's ulp, so T − 1 is exact by Fast2Sum.
const GUARD: Guard = Guard { limit: 36.0 };

/// Rounds e^x − 1, for an x from −40 to the top of [`exp_f64::RANGE`].
#[inline(always)]
pub fn of_any<L: Doubles>(factors: Factors<L>, budget: Budget) -> Attempt<L> {
    let (factors, k_bits) = factors.unscaled();
    // The 1 is scaled like T. Once T is 2^200 it is far below the error bound, so it is kept from
    // underflowing.
    let one = Vector::splat(1.0).int_sub(k_bits).max(pow2(-200));
    let result = factors.minus(Sum::of(factors.power, -one)).within(budget).round();
    // 2^k itself may overflow, so the result is multiplied by 2 and then by 2^(k − 1).
    let half = k_bits.int_add(0.5);
    Attempt::new(result.value() * 2.0 * half, result.done)
}

pub struct Expm1<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Expm1<f64> {
    type Prepared = (Vector<L>, Vector<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let x = x.perturbed();
        (x, GUARD.shifted_exponent(x, exp_f64::ROWS_PER_UNIT))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (perturbed, shifted): &Self::Prepared) -> Attempt<L> {
        require!(GUARD.admits(x));
        let factors = Factors::at(*perturbed, shifted);
        let result = factors.minus(Sum::ordered(-1.0, factors.power));
        result.within(exp_f64::MINUS_ONE_ERROR).round().standing_for(x, *perturbed)
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        f64_avx512::minus_one(x.perturbed(), GUARD, fma).standing_for(x, x.perturbed())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        // Below −40 the result is −1.
        let bounded = x.flush_tiny().max(-40.0).min(exp_f64::RANGE.1);
        of_any(Factors::of(bounded), exp_f64::MINUS_ONE_ERROR).or_else(x.abs().ge(pow2(-54)), x)
    }

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        let Some(small) = Small::of(x) else { return Attempt::undone() };
        small.linear(x, 0.5, [1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0])
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::expm1(x)]
    }
}

#[inline(always)]
fn wide<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    WideEstimate::new(
        f32_widened::Reduced::new(x.widen(), LOG2_E).exp2_minus_one(),
        f32_widened::MINUS_ONE_ERROR,
    )
}

impl<L: Singles> Kernel<L> for Expm1<f32> {
    type Prepared = f32_widened::Reduced<L::Wide>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        f32_widened::Reduced::new(x.widen(), LOG2_E)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], reduced: &Self::Prepared) -> Attempt<L> {
        require!(x.abs().lt(100.0));
        // `round_normal` is right for a subnormal result too, which is x to within the error bound.
        let estimate = match L::STYLE {
            Style::FusedScalar(_) => WideEstimate::new(
                f32_scalar::Reduced::new(x.widen(), LOG2_E).exp2_minus_one(),
                f32_scalar::MINUS_ONE_ERROR,
            ),
            _ => WideEstimate::new(reduced.exp2_minus_one(), f32_widened::MINUS_ONE_ERROR),
        };
        let result = estimate.round_normal();
        Attempt::new(result.value() | x.sign(), result.done)
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        let served = x.lt(f32_avx512::MINUS_ONE_LIMIT);
        let stand_in = (served & x.abs().ge(tiny::<L>())).keep(x);
        // Below −40 the result is −1.
        let result = f32_avx512::exp_minus_one(stand_in.max(-40.0), fma).round();
        result.standing_for(x, stand_in).within(served)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        wide(x.max(-100.0).min(100.0)).round().or_else(x.abs().gt(0.0), x)
    }

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        let Some(small) = Small::of(x) else { return Attempt::undone() };
        small.linear(x, 0.5, [1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0])
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::expm1(x.into())]
    }
}
