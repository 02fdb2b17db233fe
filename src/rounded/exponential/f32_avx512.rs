//! b^x for `f32` on AVX-512, in double-float arithmetic with a table of 32 rows in registers.
//!
//! With k/32 nearest to x·log2 b, the table has 2^(k/32) as T·(1 + τ). Then b^x = T·e^(r + δ),
//! where |r| ≤ ln2/64 and δ is about as small as a rounding error. T + T·r is formed exactly. The
//! rest, T·(δ + r²·Q(r)), is under 2^-14, so one `f32` holds it well enough. Its term in r² is the
//! tail, and the others are the low terms.

pub use super::base::E;

use super::base::Base;
use crate::numeric::*;
use crate::tables::RegisterTable;
use crate::tables::exponential::{EXP_BY_32, POWERS_OF_32};
use crate::tables::f32_avx512::EXP_CUBIC_TAIL;
use core::f64::consts::LN_2;

const U: f64 = pow2(-24);
const SHIFTER: f64 = f32::SHIFTER / 32.0;
/// Every result up to this size of base-2 exponent is normal.
const LIMIT: f64 = 125.0;

#[inline(always)]
const fn single(x: f64) -> f64 {
    x as f32 as f64
}

/// A bound on the shift: what τ and the low part of log_b 2 add to r.
const fn largest_shift<B: Base>() -> f64 {
    let step = LN_2 / B::LN[0];
    U + (single(step) / step - 1.0).abs() * LIMIT * LN_2
}

/// A bound on the low terms, relative to T. The low part of [`Reduced::exp`] is within this of the
/// tail T·r²/2.
pub const LOW_TERMS: f64 = largest_shift::<E>() + 1.1 * U;

/// The error of [`Reduced::exp`], relative to the tail.
pub const fn tail_error<B: Base>() -> Budget {
    // For the base e, δ·r²/2 is left out. Otherwise δ·r is, where δ is a rounding of r.
    let left_out = if B::LN[0] == 1.0 { largest_shift::<E>() } else { 2.5 * U };
    let items = [
        1.0, // Q
        1.0, // its product with r
        2.0, // the sum with δ, and that with the low part
    ];
    Budget::alike(U, &items).plus(left_out + 2.01 * EXP_BY_32.error)
}

/// The rest of the error of [`Reduced::exp`], relative to T. The low terms are rounded twice as
/// constants, and in three sums. For b = e, δ²/2 is left out. For other bases, the shift is rounded
/// four times before it cancels.
pub const fn floor<B: Base>() -> f64 {
    let shift = largest_shift::<B>();
    5.0 * U * LOW_TERMS + if B::LN[0] == 1.0 { 0.51 * shift * shift } else { 4.0 * U * shift }
}

/// The table with every power lowered by a relative `bias`. That also keeps δ away from zero, so
/// that δ + r²/2 cannot underflow.
pub const fn lowered(bias: f64) -> RegisterTable<32, 2> {
    let (mut table, mut row) = (POWERS_OF_32, 0);
    while row < 32 {
        table.0[1][row] = (table.0[1][row] as f64 - bias) as f32;
        row += 1;
    }
    table
}

/// [`NORMAL_TAIL`] is lowered by this.
pub const BIAS: f64 = pow2(-60);

/// The table, lowered just enough to keep the tail from underflowing.
pub const NORMAL_TAIL: RegisterTable<32, 2> = lowered(BIAS);

/// A bound on the low part of [`Reduced::exp`] for the base e, relative to the result, which is at
/// least 0.989·T.
#[cfg(feature = "stats")]
pub const LARGEST_LOW: f64 = (5.9e-5 + LOW_TERMS) / 0.989;

/// The whole error of [`Reduced::exp`] with [`NORMAL_TAIL`], relative to the result.
#[cfg(feature = "stats")]
pub const RELATIVE_ERROR: NeedsFma<Budget> =
    NeedsFma::new(tail_error::<E>().times(LARGEST_LOW).plus((floor::<E>() + BIAS) / 0.989));

#[derive(Clone, Copy)]
pub struct Reduced<L> {
    /// Has k in its low bits.
    shifted: Vector<L>,
    /// k/32
    exponent: Vector<L>,
    power: Vector<L>,
    r: Vector<L>,
    delta: Vector<L>,
    /// The coefficient of r in the rest, beyond the 1 of T + T·r.
    slope: Vector<L>,
}

impl<L: Singles> Reduced<L> {
    #[inline(always)]
    fn new<B: Base>(x: Vector<L>, shifted: Vector<L>, table: &RegisterTable<32, 2>) -> Self {
        let (ln, step) = (B::LN[0], LN_2 / B::LN[0]);
        let [power, tau] = table.row(shifted);
        let exponent = shifted - SHIFTER;
        // This is a multiple of the ulp of x or of the product, and small enough to be exact.
        let rest = exponent.mul_add(-single(step), x);
        let shift =
            if step == 1.0 { tau } else { exponent.mul_add((single(step) - step) * ln, tau) };
        if ln == 1.0 {
            return Self { shifted, exponent, power, r: rest, delta: shift, slope: shift };
        }
        let r = rest.mul_add(single(ln), shift);
        let delta = rest.mul_add(single(ln), -r) + shift;
        Self { shifted, exponent, power, r, delta, slope: Vector::splat(ln / single(ln) - 1.0) }
    }

    /// For e^x, with T times its power of two. |x| is under 86.6, and x is not subnormal.
    #[inline(always)]
    pub fn scaled(x: Vector<L>, table: &RegisterTable<32, 2>, _: Fma) -> Self {
        let reduced = Self::new::<E>(x, x.mul_add(1.0 / LN_2, SHIFTER), table);
        Self { power: reduced.times_power(reduced.power), ..reduced }
    }

    #[inline(always)]
    fn times_power(self, value: Vector<L>) -> Vector<L> {
        Vector(L::scale_by_row(value.0, self.shifted.0, self.exponent.0))
    }

    /// T·e^(r + δ), with the tail lowered by a relative `bias`, which is a multiple of 2u.
    #[inline(always)]
    pub fn exp(self, bias: f64) -> Sum<L> {
        let (Self { power, r, .. }, [q0, q1, q2]) = (self, EXP_BY_32.coefficients);
        let q = r.mul_add(q2, q1).mul_add(r, q0 - bias / 2.0);
        let rest = q.mul_add(r, self.slope).mul_add(r, self.delta);
        Sum::mul_add(power, r, power).plus_small_product(power, rest)
    }
}

/// The two parts of the error of [`exp`], relative to the tail and to T. The rounding test rounds
/// the tail and the low terms once more. It also measures the tail by the low part, in which the
/// low terms may cancel some of it.
const fn error<B: Base>() -> [f64; 2] {
    let share = tail_error::<B>().times(1.01).plus(U).fused_in_steps(2.0 * U);
    [share, 1.02 * (floor::<B>() + (U + share) * LOW_TERMS)]
}

/// b^x, for an x that is not subnormal. The estimate is lowered by its own error bound, so that it
/// is one end of the rounding test, which saves a step.
#[inline(always)]
pub fn exp<L: Singles, B: Base>(x: Vector<L>, _: Fma) -> Attempt<L> {
    let guard = Guard { limit: LIMIT * LN_2 / B::LN[0] };
    let ([share, floor], table) = const { (error::<B>(), lowered(error::<B>()[1])) };
    let reduced = Reduced::new::<B>(x, guard.shifted(x, B::LOG2, SHIFTER), &table);
    // T is under 2.
    let rounded = reduced.exp(share).round_from_below(share, 2.0 * floor);
    Attempt::new(reduced.times_power(rounded.value()), rounded.done & guard.admits(x))
}

/// Up to here, 1 is a multiple of T's ulp, so T − 1 is exact by Fast2Sum.
pub const MINUS_ONE_LIMIT: f64 = 16.5;

/// The relative error of [`exp_minus_one`]. The tail T·r³/6 is at most 2.02e-5 of the result.
/// Unless k = 0, T is at most 95 times the result, and δ times that ratio is under 100u.
const MINUS_ONE_ERROR: NeedsFma<Budget> = NeedsFma::new(
    Budget::alike(
        U * 2.02e-5,
        &[
            2.0, // r³
            1.1, // Q
            2.0, // the sums with the low part of r + r²/2 and with δ
            2.0, // the low part, and the test
        ],
    )
    .plus(6.02 * EXP_CUBIC_TAIL.error * 2.02e-5)
    // δ as a constant, in its sum, and in five more roundings. It is also left out of the tail.
    .plus(100.0 * U * (7.0 * U + 2.2e-7))
    // δ², and the roundings of the other low parts.
    .plus(120.0 * U * U),
);

/// e^x − 1, for an x from −40 to [`MINUS_ONE_LIMIT`] that is zero or not [`tiny`].
#[inline(always)]
pub fn exp_minus_one<L: Singles>(x: Vector<L>, fma: Fma) -> Estimate<L> {
    let Reduced { power, r, delta, .. } = Reduced::scaled(x, &POWERS_OF_32, fma);
    let growth = Sum::mul_add(r * 0.5, r, r).plus_small_product(r * r * r, EXP_CUBIC_TAIL.at(r));
    let rest = growth.lo + growth.hi.mul_add(delta, delta);
    // `Sum::mul_add` needs T − 1 − hi to be a float. For k = 1 the product is over half of T − 1,
    // so its usual condition fails. But it and the sum stay in one binade, and that is enough.
    let start = Sum::ordered(-1.0, power);
    Sum::mul_add(power, growth.hi, start.hi)
        .plus_small(start.lo)
        .plus_small_product(power, rest)
        .within(MINUS_ONE_ERROR.given(fma))
}
