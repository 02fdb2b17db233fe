//! ln|B(a, b)|, for |a| ≤ |b| and s = a + b, which has the sign of b:
//!
//! ```text
//! ln|B| = ±F(|a|) ± (F(|b|) − F(|s|)) + ln|d(s)/(d(a)·d(b))|
//! ```
//!
//! The signs are those of a and b, F(y) is ln Γ(1 + y), and d is the divisor of
//! [`reflection`](super::reflection). The terms cancel along the curves on which |B| is 1, so the bound
//! follows them and not the result. For a large b they would cancel everywhere. There, with
//! c = |s| − |b| and S for Stirling's series,
//!
//! ```text
//! F(|b|) − F(|s|) = −(|b| + 1/2)·ln(1 + c/|b|) − c·(ln|s| − 1) + S(|b|) − S(|s|)
//! ```

use super::beta_arguments::Arguments;
use super::beta_near_one::near_one;
use super::bounded::Bounded;
use super::lgamma::{SINGLE_TERM_ERROR, rough_log, round_within};
use super::log_factorial::{
    ABSOLUTE_ERROR, DERIVATIVE_ERROR, Place, ROUGH_ABSOLUTE_ERROR, TABLE_END, rough_stirling,
    stirling,
};
use super::reflection::{Divisor, ROUGH_SINE_ERROR, fraction, rough_sinpi};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::extremes::Binade;
use crate::rounded::logarithm::{self, f32_widened as log_widened, f64 as log, log1p};
use crate::tables::logarithm::LN_WIDE;
use core::f64::consts::{FRAC_1_PI, LN_2};

/// S(z) = 1/(12z) + P(1/z²)/z³. From half of [`TABLE_END`] on, the first term left out and the
/// roundings of the last term are within this absolute error.
const SERIES: Polynomial<3> =
    Polynomial { coefficients: [-1.0 / 360.0, 1.0 / 1260.0, -1.0 / 1680.0], error: pow2(-73) };

/// The error of [`series_difference`], relative to it.
const DIFFERENCE_ERROR: Budget = Budget::alike(
    pow2(-53),
    &[
        2.0, // t
        2.0, // 1/s, from a rounded s
        3.0, // 1/12, and two products
        1.0, // the sum with the later terms
    ],
);

/// S(b) − S(s), where s = b·(1 + t).
#[cfg_attr(not(unoptimized), inline(always))]
fn series_difference<L: Doubles>(b: Vector<L>, s: Vector<L>, t: Vector<L>) -> Vector<L> {
    let (b, s) = (1.0 / b, 1.0 / s);
    let later = (b * b * b) * SERIES.at(b * b) - (s * s * s) * SERIES.at(s * s);
    (t * s).mul_add(1.0 / 12.0, later)
}

/// The lanes in which F(b) − F(s) is found as a difference. In the others, either both are within
/// the table or s is under b/2, and then exact by Sterbenz's lemma.
#[cfg_attr(not(unoptimized), inline(always))]
fn is_far<L: Doubles>(b: Vector<L>, s: Vector<L>) -> Mask<L> {
    b.max(s).gt(TABLE_END) & (s + s).ge(b)
}

/// F at the place plus `low`, which is at most u times the place.
#[cfg_attr(not(unoptimized), inline(always))]
fn by_table<L: Doubles>(place: &Place<L>, low: Option<Vector<L>>) -> Bounded<L> {
    let (value, derivative) = place.with_derivative();
    let Some(low) = low else {
        return Bounded::of(value.within_times(ABSOLUTE_ERROR, place.weight()));
    };
    let budget = const { ABSOLUTE_ERROR.plus(DERIVATIVE_ERROR * pow2(-53)) };
    let term = Bounded::of(value.within_times(budget, place.weight()));
    // The errors of order u² in the low part fit in the budget's margin.
    Bounded { value: term.value.plus_small_product(derivative, low), ..term }
}

/// F(z) in the `used` lanes. Beyond the table, z is under 2^122 and its low part is zero.
#[cfg_attr(not(unoptimized), inline(always))]
fn log_factorial<L: Doubles>(z: Sum<L>, used: Mask<L>) -> Bounded<L> {
    let (large, mut result) = (used & z.hi.gt(TABLE_END), Bounded::zero());
    if (used & !large).any() {
        // For a tiny z, F is far below its error bound.
        result = by_table(&Place::of(z.hi.flush_tiny().min(TABLE_END)), Some(z.lo));
    }
    if large.any() {
        let series = stirling(large.select(z.hi, TABLE_END), Vector::splat(0.5));
        result = result.replace(large, Bounded::of(series));
    }
    result
}

/// F(b) − F(b + c), where b stands for b·2^`lowered`.
#[cfg_attr(not(unoptimized), inline(always))]
fn far_difference<L: Doubles>(b: Vector<L>, c: Vector<L>, lowered: Vector<L>) -> Bounded<L> {
    let (s, t) = (Sum::ordered(b, c), Sum::exactly(c).over(Sum::exactly(b)));
    let (ratio, one_plus_t) = log1p::of_any(t.hi);
    // `of_any` takes a tiny t for 0.
    let value = Sum::new(ratio.value.hi + (t.hi - t.hi.flush_tiny()), ratio.value.lo);
    let ratio = Bounded::of(Estimate { value: value.plus_small(t.lo / one_plus_t), ..ratio });

    let log = log_of(s, lowered);
    let less_one = Bounded { value: Sum::new(log.value.hi - 1.0, log.value.lo), ..log };
    let series = series_difference(b, s.hi, t.hi);
    let bound = series.abs().mul_add(DIFFERENCE_ERROR.of::<L>(), 2.0 * SERIES.error);
    Bounded::new(Sum::exactly(series), bound)
        .minus(ratio.times(Sum::ordered(b, Vector::splat(0.5))))
        .minus(less_one.times(Sum::exactly(c)))
}

/// ln(x·2^exponent)
#[cfg_attr(not(unoptimized), inline(always))]
fn log_of<L: Doubles>(x: Sum<L>, exponent: Vector<L>) -> Bounded<L> {
    Bounded::of(log::OfSum(log::SumKey::of(x).reduce().0.times_pow2(exponent)).precise())
}

/// ln|d(s)/(d(a)·d(b))·2^raised|
#[cfg_attr(not(unoptimized), inline(always))]
fn log_of_divisors<L: Doubles>(a: Vector<L>, b: Vector<L>, raised: Vector<L>) -> Bounded<L> {
    let (first, second) = (Divisor::of(a, a.abs()), Divisor::of(b, b.abs()));
    let sum = Divisor::of_sum(Sum::ordered(b, a));
    let quotient = sum.size.normalized().over(first.size.times(second.size).normalized());
    let log = log_of(quotient, raised);
    Bounded { bound: log.bound + (first.error + second.error + sum.error), ..log }
}

pub struct Betaln<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L, 2> for Betaln<f64> {
    const INTERLEAVE: usize = 1;

    type Prepared = [Place<L>; 3];

    #[inline(always)]
    fn prepare([x, y]: [Vector<L>; 2]) -> Self::Prepared {
        let (a, b) = (x.max(tiny::<L>()).min(TABLE_END), y.max(tiny::<L>()).min(TABLE_END));
        [Place::of(a), Place::of(b), Place::of((a + b).min(TABLE_END))]
    }

    #[inline(always)]
    fn evaluate([x, y]: [Vector<L>; 2], [a, b, s]: &Self::Prepared) -> Attempt<L> {
        require!(x.eq(a.y) & y.eq(b.y) & (a.y + b.y).eq(s.y));
        let sum = Sum::of(x, y);
        let log = log::SumKey::of(sum.over(Sum::product(x, y))).reduce().precise();
        let factorials = by_table(a, None).plus(by_table(b, None)).minus(by_table(s, Some(sum.lo)));
        factorials.plus(Bounded::of(log)).estimate().round()
    }

    /// Extreme exponents are brought in, which changes the result by under 2^-100 of its terms:
    ///
    /// - From a = 2^120 on, the result is proportional to both arguments together.
    /// - Under b = 2^-110 it is ln(1/a + 1/b), and under a = 2^-230 it is −ln|a|.
    /// - From b = 2^300 on, it depends on b only through a·ln b.
    #[inline(always)]
    fn edge_path([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        let Arguments { a, b, special } = Arguments::of(x, y);
        if !special.eq(0.0).any() {
            return Attempt::finished(special);
        }
        let (small, large) = (Binade::of(a.abs()), Binade::of(b.abs()));
        let growth = (small.exponent - 120.0).max(0.0);
        let shift = (-110.0 - large.exponent).max(0.0) - growth;
        let exponents = ((small.exponent + shift).max(-230.0), (large.exponent + shift).min(300.0));
        let raised = (exponents.0 - small.exponent).max(0.0);
        let lowered = (large.exponent + shift) - exponents.1;
        let (a_size, b_size) = (small.at(exponents.0), large.at(exponents.1));

        let c = a_size ^ (a ^ b).sign();
        let s = Sum::ordered(b_size, c);
        let (far, mut difference) = (is_far(b_size, s.hi), Bounded::zero());
        if !far.all() {
            difference = log_factorial(Sum::exactly(b_size), !far).minus(log_factorial(s, !far));
        }
        if far.any() {
            let (b_size, c) = (far.select(b_size, TABLE_END), far.keep(c));
            difference = difference.replace(far, far_difference(b_size, c, lowered));
        }
        let mut sum = log_factorial(Sum::exactly(a_size), Mask::full())
            .flip_sign(a.sign())
            .plus(difference.flip_sign(b.sign()))
            .plus(log_of_divisors(a_size | a.sign(), b_size | b.sign(), raised));
        if let Some((served, series)) = near_one(a, b) {
            sum = sum.replace(served, series);
        }
        let result = sum.estimate().round();
        Attempt::new(result.value() * growth.pow2(), result.done).or_else(special.eq(0.0), special)
    }

    /// Where one argument is 1, the result is −ln|x| of the other.
    #[inline(always)]
    fn second_stage([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        let other = x.eq(1.0).select(y, y.eq(1.0).keep(x));
        let log = logarithm::near_one(other.abs() - 1.0);
        Attempt::new(0.0 - log.value(), log.done)
    }

    fn accurate_path([x, y]: [f64; 2]) -> [f64; 1] {
        [accurate::betaln(x, y)]
    }
}

/// The error of the table for an `f32` result, relative to [`Place::weight`]. F and its slope are
/// under 5.6 times that. The second term allows eight roundings of F, and one of its argument.
const WIDE_TABLE_ERROR: f64 = ROUGH_ABSOLUTE_ERROR + 9.0 * 5.6 * pow2(-53);

/// F(z) and its error bound.
#[cfg_attr(not(unoptimized), inline(always))]
fn wide_log_factorial<W: Doubles>(z: Vector<W>, used: Mask<W>) -> [Vector<W>; 2] {
    let (large, [mut value, mut bound]) = (used & z.gt(TABLE_END), [Vector::splat(0.0); 2]);
    if (used & !large).any() {
        let place = Place::of(z.min(TABLE_END));
        (value, bound) = (place.roughly(), place.weight() * WIDE_TABLE_ERROR);
    }
    if large.any() {
        let z = z.max(TABLE_END);
        let series = rough_stirling(z, Vector::splat(0.5), rough_log(z));
        value = large.select(series, value);
        bound = large.select(series * SINGLE_TERM_ERROR, bound);
    }
    [value, bound]
}

/// |d(x)|, given x less an integer.
#[cfg_attr(not(unoptimized), inline(always))]
fn wide_divisor<W: Doubles>(x: Vector<W>, fraction: Vector<W>) -> Vector<W> {
    x.lt(0.0).select(rough_sinpi(fraction).abs() * FRAC_1_PI, x)
}

/// [`far_difference`] for an `f32` result, as Stirling's series and the terms to take from it.
#[cfg_attr(not(unoptimized), inline(always))]
fn wide_far_difference<W: Doubles>(b: Vector<W>, c: Vector<W>) -> [Vector<W>; 2] {
    let (s, t) = (b + c, c / b);
    // Both terms have the sign of c, and the series is under 2^-17 of them.
    let ratio = log_widened::Reduced::of_wide(t, 1.0).log(&LN_WIDE, LN_2);
    [series_difference(b, s, t), ratio.mul_add(b + 0.5, c * (rough_log(s) - 1.0))]
}

impl<L: Singles> Kernel<L, 2> for Betaln<f32> {
    const INTERLEAVE: usize = 1;

    type Prepared = [Place<L::Wide>; 3];

    #[inline(always)]
    fn prepare([x, y]: [Vector<L>; 2]) -> Self::Prepared {
        let a = x.max(f32::MIN_NORMAL).min(TABLE_END).widen();
        let b = y.max(f32::MIN_NORMAL).min(TABLE_END).widen();
        [Place::of(a), Place::of(b), Place::of((a + b).min(TABLE_END))]
    }

    #[inline(always)]
    fn evaluate([x, y]: [Vector<L>; 2], [a, b, s]: &Self::Prepared) -> Attempt<L> {
        require!(x.ge(f32::MIN_NORMAL) & y.ge(f32::MIN_NORMAL) & (x + y).lt(TABLE_END));
        let log = rough_log(s.y / (a.y * b.y));
        let weight = a.weight() + b.weight() + s.weight();
        let bound = log.abs().mul_add(SINGLE_TERM_ERROR, weight * WIDE_TABLE_ERROR);
        round_within((a.roughly() + b.roughly() - s.roughly()) + log, bound)
    }

    #[inline(always)]
    fn edge_path([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        let Arguments { a, b, special } = Arguments::of(x.widen(), y.widen());
        let special = Vector::<L>::narrow(special);
        if !special.eq(0.0).any() {
            return Attempt::finished(special);
        }
        let (b_size, c, s) = (b.abs(), a ^ b.sign(), a + b);
        let (far, [mut difference, mut bound]) = (is_far(b_size, s.abs()), [Vector::splat(0.0); 2]);
        if !far.all() {
            let (first, second) =
                (wide_log_factorial(b_size, !far), wide_log_factorial(s.abs(), !far));
            (difference, bound) = (first[0] - second[0], first[1] + second[1]);
        }
        if far.any() {
            let [series, terms] = wide_far_difference(far.select(b_size, TABLE_END), far.keep(c));
            difference = far.select(series - terms, difference);
            bound = far.select(terms.abs().mul_add(SINGLE_TERM_ERROR, pow2(-70)), bound);
        }
        let mut quotient = s / (a * b);
        if a.min(b).lt(0.0).any() {
            // The sum of the fractions is exact wherever it is near an integer.
            let (first, second) = (fraction(a), fraction(b));
            quotient = wide_divisor(s, fraction(first + second))
                / (wide_divisor(a, first) * wide_divisor(b, second));
            bound = bound + a.min(b).lt(0.0).keep(3.0 * ROUGH_SINE_ERROR + pow2(-47));
        }
        let ([own, own_bound], log) =
            (wide_log_factorial(a.abs(), Mask::full()), rough_log(quotient));
        let mut value = ((own ^ a.sign()) + (difference ^ b.sign())) + log;
        bound = log.abs().mul_add(SINGLE_TERM_ERROR, bound + own_bound);
        if let Some((served, series)) = near_one(a, b) {
            value = served.select(series.value.hi + series.value.lo, value);
            bound = served.select(value.abs().mul_add(pow2(-51), series.bound), bound);
        }
        round_within(value, bound).or_else(special.eq(0.0), special)
    }

    fn accurate_path([x, y]: [f32; 2]) -> [f32; 1] {
        [accurate::betaln(x.into(), y.into())]
    }
}
