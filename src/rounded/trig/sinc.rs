//! sin πx/(πx), which is even. Its zeros are +0, as those of the sine of |x| are.

use super::f64::Bound;
use super::half_turns::{modulo_two, point};
use super::sinpi::remainder;
use super::{f32_widened, or_nan};
use crate::accurate;
use crate::numeric::*;
use crate::tables::trig::PI;

/// π²/6, correctly rounded.
const ZETA_2: f64 = 1.6449340668482264;

pub struct Sinc<T>(PhantomData<T>);

/// A size that has the same result and is not zero. Every float from 2^53 on is an integer.
#[inline(always)]
fn size_of<L: Lanes>(x: Vector<L>) -> Vector<L> {
    x.raised_size().min(pow2(53))
}

/// The angle, the quotient and the rounding test add under 48u², which fits in the margin of the
/// sine's budget.
#[inline(always)]
fn quotient<L: Doubles>(x: Vector<L>, shifted: &Vector<L>, bound: Bound) -> Attempt<L> {
    let size = size_of(x);
    let sine = point(modulo_two(size), shifted, -0.0).sin(bound);
    let angle = Sum::constant(PI).times_float(size);
    let value = sine.value.normalized().over(angle);
    or_nan(Estimate { value, scale: sine.scale * (1.0 / angle.hi), ..sine }.round(), x)
}

/// The error of [`near_integer`], relative to its last term. The unit is u.
const fn series_error<T: Format>() -> Budget {
    let items = [
        5.0, // the last term: its coefficient, the polynomial, and three products
        1.5, // without FMA, the midpoint's share, which is exact unless that term is its larger part
        1.0, // the remainder less that share, which is under that term plus the excess
    ];
    Budget::alike(T::ROUNDOFF, &items)
}

/// Beside an integer n, the size of the result is t·(1 − (πt)²/6 + (πt)⁴/120)/|x|, where t = |x − n|.
/// A short t can put t/|x| very near a midpoint, so the midpoint times |x| is subtracted exactly.
#[inline(always)]
fn near_integer<L: Lanes>(x: Vector<L>) -> Attempt<L> {
    const SQUARE: f64 = PI[0] * PI[0];
    let size = x.abs().max(0.5).min(L::Float::INTEGRAL);
    let shifted = size + L::Float::INTEGRAL;
    let distance = size - (shifted - L::Float::INTEGRAL);
    let served = distance.abs().lt(series_limit::<L::Float>()) & !distance.eq(0.0);
    if !served.any() {
        return Attempt::undone();
    }
    let (t, size) = (served.select(distance.abs(), pow2(-20)), served.select(size, 1.0));
    let (ratio, inverse, t2) = (t / size, 1.0 / size, t * t);
    let remainder = cancelling_mul_add(-ratio, size, t);
    let rest = (t2 * t) * t2.mul_add(SQUARE * SQUARE / 120.0, -ZETA_2);
    let boundary = Boundary::near(Sum::new(ratio, (remainder + rest) * inverse));
    let excess = (-boundary.offset).mul_add(size, remainder) + rest;
    let bound = rest.abs() * const { series_error::<L::Float>() }.of::<L>();
    // The audited sum has five more roundings of the excess, which the decision does not mind.
    let audited = excess.abs().mul_add(5.0 * L::Float::ROUNDOFF, bound) * inverse;
    L::audit_series([ratio.0, boundary.offset.0, (excess * inverse).0], audited.0);
    let sign = (shifted << L::Float::SIGN_BIT.ilog2()) ^ distance.sign();
    boundary.decide(excess, bound).flip_sign(sign).within(served)
}

impl<L: Doubles> Kernel<L> for Sinc<f64> {
    type Prepared = Vector<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        modulo_two(size_of(x)) + f64::SHIFTER / 512.0
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], shifted: &Self::Prepared) -> Attempt<L> {
        quotient(x, shifted, Bound::Largest)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        quotient(x, &Self::prepare([x]), Bound::Own)
    }

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        near_integer(x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::sinc(x)]
    }
}

/// No result is subnormal.
#[inline(always)]
fn wide<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    let size = size_of(x);
    let sine = f32_widened::sinpi::<L>(remainder(modulo_two(size)), 0.0);
    WideEstimate { value: sine.value / (size.widen() * PI[0]), ..sine }
}

impl<L: Singles> Kernel<L> for Sinc<f32> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        wide(x).round_normal().within(x.abs().lt(f64::INFINITY))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        or_nan(wide(x).round(), x)
    }

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        near_integer(x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::sinc(x.into())]
    }
}
