//! The trigonometric functions of πx. Their reductions are exact, or harmless where they are not.

use super::radians::{finite_size, quotient, within_one};
use crate::fast_kernels::support::*;
use crate::tables::fast_trig::{
    ARCH, ARCH_ERROR, PI_PARTS, SINPI, TANPI_DENOMINATOR, TANPI_NUMERATOR,
};
use core::f64::consts::PI;

/// `x` less the nearest even number, for |x| up to 2^52, or 2^23.
#[inline(always)]
fn within_a_turn<L: Lanes>(x: Vector<L>) -> Vector<L> {
    x - ((x + 2.0 * L::Float::SHIFTER) - 2.0 * L::Float::SHIFTER)
}

/// A magnitude less an even number, with +0 for infinity and NaN. It is at most 1 in size.
#[inline(always)]
fn any_within_a_turn<L: Lanes>(size: Vector<L>) -> Vector<L> {
    let size = size.min(all_even::<L>());
    size - ((size + all_even::<L>()) - all_even::<L>())
}

/// From here on, every float is even.
const fn all_even<L: Lanes>() -> f64 {
    2.0 * L::Float::INTEGRAL
}

// With FMA, sin πx is w·Q(w), where w = x·(1 − x). Every step grows with w, and Q(1/4) comes out as 4,
// so no result passes 1. The error is largest where w is just above 1/8, and the result under 1/2.
// Just under a power of two, all results are tried.
const _: () = assert_ulps_between_powers(&[
    1.03, // the rounding of w
    0.6,  // that of Q
    0.09, // those of its earlier steps
    ARCH_ERROR, 0.5, // the last rounding
]);

/// sin πr without FMA, for |r| ≤ 1/2. Splitting the exact 2r off πr makes up for the extra roundings.
#[inline(always)]
fn unfused_sine<L: Lanes>(r: Vector<L>) -> Vector<L> {
    let z = square(r);
    within_one((r + r) + r * (z * SINPI.at(z) + (Vector::splat(PI) - 2.0)))
}

/// The first step of sin πx, for an x under 2^52 or 2^23 in size that is not subnormal: with FMA ∓w,
/// and without it −r. Its sign is opposite to the result's, and at an integer it is +0.
#[inline(always)]
fn sine_variable<L: Lanes>(x: Vector<L>) -> Vector<L> {
    let part = within_a_turn(x);
    if L::FUSED {
        return part.abs().mul_add(part, -part);
    }
    0.0 - (part.abs().min(1.0 - part.abs()) | part.sign())
}

/// sin πx from [`sine_variable`], plus `zero`, which is thus the result at an integer.
#[inline(always)]
fn sine<L: Lanes>(variable: Vector<L>, zero: Vector<L>) -> Vector<L> {
    if L::FUSED {
        (-variable).mul_add(ARCH.at(variable.abs()), zero)
    } else {
        zero - unfused_sine(variable)
    }
}

/// Whether |x| is under 2^52 or 2^23, and neither zero nor near the subnormals.
#[inline(always)]
fn has_a_fraction<L: Lanes>(x: Vector<L>) -> Mask<L> {
    if const { is_avx512::<L>() } {
        // This takes the half of all exponents below the limit to those whose leading bit is set.
        let raised = x.int_add(Vector::splat(-0.0).int_sub(L::Float::INTEGRAL));
        return raised.has_bit(L::Float::SIGN_BIT.ilog2() - 1);
    }
    is_within(x.abs(), minute::<L>(), L::Float::INTEGRAL - 1.0)
}

pub struct Sinpi<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Sinpi<L::Float> {
    type Prepared = Option<Vector<L>>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        if has_a_fraction(x).all() { Some(sine_variable(x)) } else { None }
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], variable: &Self::Prepared) -> Attempt<L> {
        let &Some(variable) = variable else { return Attempt::undone() };
        Attempt::finished(sine(variable, x.sign()))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        // Large numbers are integers, and give zero. So do infinity and NaN, until the last step.
        let ordinary = (!is_minute(x.abs())).keep(x);
        let variable = sine_variable(x.abs().lt(L::Float::INTEGRAL).keep(ordinary));
        linear_if_minute(sine(variable, ordinary * 0.0), x, PI)
    }
}

/// The first step of cos πx, for x from `tiny` to 2^52 or 2^23: with FMA w, and without it the r whose
/// sine is the cosine. With it comes the sign that is still to be applied.
#[inline(always)]
fn cosine_variable<L: Lanes>(x: Vector<L>) -> [Vector<L>; 2] {
    let shifted = x + L::Float::INTEGRAL;
    let r = x - (shifted - L::Float::INTEGRAL);
    [if L::FUSED { (-r).mul_add(r, 0.25) } else { 0.5 - r.abs() }, parity(shifted)]
}

/// cos πx from [`cosine_variable`]. Adding +0 turns −0 into +0.
#[inline(always)]
fn cosine<L: Lanes>([variable, sign]: [Vector<L>; 2]) -> Vector<L> {
    if L::FUSED {
        (variable ^ sign).mul_add(ARCH.at(variable), 0.0)
    } else {
        unfused_sine(variable ^ sign) + 0.0
    }
}

pub struct Cospi<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Cospi<L::Float> {
    type Prepared = Option<[Vector<L>; 2]>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.raised_size();
        if size.ge(L::Float::INTEGRAL).any() { None } else { Some(cosine_variable(size)) }
    }

    #[inline(always)]
    fn evaluate(_: [Vector<L>; 1], variable: &Self::Prepared) -> Attempt<L> {
        let &Some(variable) = variable else { return Attempt::undone() };
        Attempt::finished(cosine(variable))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        // The difference is +0, or NaN for infinity and NaN.
        #[expect(clippy::eq_op)]
        let size = any_within_a_turn(x.abs()).raised_size() + (x - x);
        Attempt::finished(cosine(cosine_variable(size)))
    }
}

/// Below this, `Integer` can round twice the argument.
const fn limit<L: Lanes>() -> f64 {
    L::Float::INTEGRAL / 4.0
}

/// For x from 0 up to `limit`: its distance r from the nearest multiple k/2, and k.
#[inline(always)]
fn quarter_turn<L: Lanes>(x: Vector<L>) -> (Vector<L>, Integer<L>) {
    let k = Integer::nearest_product(x, 2.0);
    // Zeros and poles are negative in the second half of a turn. There the sign is flipped here and
    // again at the end, and adding +0 in between makes a zero positive. No other value changes.
    ((k.value().mul_add(-0.5, x) ^ (k.parity() ^ k.parity_of_half())) + 0.0, k)
}

/// tan πx from [`quarter_turn`].
#[inline(always)]
fn tangent<L: Lanes>((r, k): (Vector<L>, Integer<L>)) -> Vector<L> {
    const PI_LESS_3: f64 = (PI - 3.0) + PI_PARTS.double[1];

    let z = square(r);
    let small = r * z.mul_add(TANPI_NUMERATOR.at(z), PI_LESS_3);
    let sine = if L::FUSED {
        r.mul_add(3.0, small)
    } else {
        let triple = Sum::ordered(r + r, r);
        triple.hi + (triple.lo + small)
    };
    quotient(sine, z.mul_add(TANPI_DENOMINATOR.at(z), 1.0), k.parity()) ^ k.parity_of_half()
}

pub struct Tanpi<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Tanpi<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = Option<(Vector<L>, Integer<L>)>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let is_served = is_within(x.abs(), minute::<L>(), limit::<L>() / 2.0);
        if is_served.all() { Some(quarter_turn(x.abs())) } else { None }
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], reduced: &Self::Prepared) -> Attempt<L> {
        let &Some(reduced) = reduced else { return Attempt::undone() };
        Attempt::finished(tangent(reduced) ^ x.sign())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = finite_size(x.abs());
        let reduced = any_within_a_turn(size) + 2.0;
        let size = size.ge(limit::<L>()).select(reduced, (!is_minute(size)).keep(size));
        linear_if_minute(tangent(quarter_turn(size)) ^ x.sign(), x, PI)
    }
}
