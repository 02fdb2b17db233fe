//! ψ(x), the derivative of ln Γ(x).
//!
//! ```text
//! ψ(x)  = H(x)·(x − x₀)/x                up to 62, where H is tabulated and x₀ is the zero
//! ψ(x)  = ln x − 1/(2x) + w·P(w)         beyond, where w = 1/x²
//! ψ(−a) = ψ(a) + 1/a + π·cot πa
//! ```
//!
//! The last sum cancels beside the negative zeros, so there the bound follows the terms.

use super::bounded::Bounded;
use super::lgamma::{SINGLE_TERM_ERROR, rough_log, round_within};
use super::reflection::{Divisor, ROUGH_SINE_ERROR, fraction, is_pole, rough_sinpi};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::expansions::{END, Place};
use crate::rounded::extremes::Binade;
use crate::rounded::logarithm::f64 as log;
use crate::rounded::trig::f64::Bound;
use crate::rounded::trig::half_turns;
use crate::tables::expansions::{DIGAMMA_FACTOR, DIGAMMA_ZERO as ZERO};
use core::f64::consts::PI;

/// P. From [`END`] on, the first term left out bounds its relative error.
const SERIES: Polynomial<5> = Polynomial {
    coefficients: [-1.0 / 12.0, 1.0 / 120.0, -1.0 / 252.0, 1.0 / 240.0, -1.0 / 132.0],
    error: pow2(-61),
};

/// The error relative to the tail w·P(w).
const SERIES_ERROR: Budget = Budget::alike(
    pow2(-53),
    &[
        3.0, // w: the reciprocal twice, and its square
        2.1, // P, and its first coefficient
        1.0, // their product
        1.0, // the tail, added to the low part
    ],
)
.plus(SERIES.error);

/// With three parts of x₀, the difference is accurate to 3u² even at the nearest float.
#[cfg_attr(not(unoptimized), inline(always))]
fn by_table<L: Doubles>(place: &Place<L>) -> Estimate<L> {
    let first = Sum::of(place.x, Vector::splat(-ZERO[0]));
    let distance = Sum::ordered(first.hi, Vector::splat(-ZERO[1])).plus_small(first.lo - ZERO[2]);
    let (ratio, factor) = (distance.over(Sum::exactly(place.x)), place.estimate(DIGAMMA_FACTOR));
    Estimate { value: factor.value.times(ratio), scale: factor.scale * ratio.hi, ..factor }
}

/// Beyond 2^100, the terms after the logarithm are far below its error bound.
#[cfg_attr(not(unoptimized), inline(always))]
fn by_series<L: Doubles>(x: Vector<L>) -> Bounded<L> {
    let half = Sum::exactly(Vector::splat(-0.5)).over(Sum::exactly(x.min(pow2(100))));
    let w = half.hi * half.hi * 4.0;
    let tail = w * SERIES.at(w);
    let rest = half.plus_small(tail).within_times(SERIES_ERROR, tail);
    Bounded::of(log::Key::of(x).reduce().estimate()).plus(Bounded::of(rest))
}

/// 1/a + π·cot πa, for an a that is not tiny and not an integer.
#[cfg_attr(not(unoptimized), inline(always))]
fn reflection<L: Doubles>(a: Vector<L>) -> Bounded<L> {
    let (sine, cosine) = (Divisor::of(-a, a), half_turns::any(a).cos(Bound::Own));
    let cotangent = Bounded::of(cosine).over(sine.size.normalized()).widened(sine.error);
    let inverse = Sum::exactly(Vector::splat(1.0)).over(Sum::exactly(a));
    Bounded::nearly_exact(inverse).plus(cotangent.flip_sign(sine.sign ^ -0.0))
}

/// The lanes with a pole, an infinity or a NaN, and their results.
#[cfg_attr(not(unoptimized), inline(always))]
fn special<L: Lanes>(x: Vector<L>) -> (Mask<L>, Vector<L>) {
    let value = x.eq(0.0).select(x ^ f64::NEG_INFINITY, x | x.lt(0.0).keep(f64::NAN));
    (is_pole(x) | !x.lt(f64::INFINITY), value)
}

pub struct Digamma<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Digamma<f64> {
    const INTERLEAVE: usize = 1;

    type Prepared = Place<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        Place::of(x.max(tiny::<L>()).min(END))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], place: &Self::Prepared) -> Attempt<L> {
        require!(x.eq(place.x));
        by_table(place).round()
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (special, special_value) = special(x);
        if special.all() {
            return Attempt::finished(special_value);
        }
        let x = special.select(1.0, x);
        let (size, minute) = (x.abs().max(tiny::<L>()), x.abs().lt(tiny::<L>()));
        let (large, negative) = (size.gt(END), x.le(-tiny::<L>()));
        let mut sum = Bounded::zero();
        if !(large | minute).all() {
            sum = Bounded::of(by_table(&Place::of(size.min(END))));
        }
        if large.any() {
            sum = sum.replace(large, by_series(size.max(END)));
        }
        if negative.any() {
            sum = sum.replace(negative, sum.plus(reflection(negative.select(size, 0.5))));
        }
        let mut result = sum.estimate().round();
        if minute.any() {
            // 1/x is at least 2^-107 of itself from a midpoint, and the next term is less than that.
            let binade = Binade::of(minute.select(x.abs(), 1.0));
            let power = (-110.0 - binade.exponent).max(0.0).min(1023.0).pow2();
            let inverse = pow2(110) / binade.significand * power;
            result = result.except(minute, inverse ^ (-x).sign());
        }
        result.except(special, special_value)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::digamma(x)]
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
fn wide_by_table<W: Doubles>(place: &Place<W>) -> Vector<W> {
    place.roughly(DIGAMMA_FACTOR) * (((place.x - ZERO[0]) - ZERO[1]) / place.x)
}

/// The relative error of each term of the edge path.
const TERM_ERROR: f64 = SINGLE_TERM_ERROR + DIGAMMA_FACTOR.rough_error;

impl<L: Singles> Kernel<L> for Digamma<f32> {
    const INTERLEAVE: usize = 1;

    type Prepared = Place<L::Wide>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        Place::of(x.max(f32::MIN_NORMAL).min(END).widen())
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], place: &Self::Prepared) -> Attempt<L> {
        require!(x.ge(f32::MIN_NORMAL) & x.le(END));
        WideEstimate::new(wide_by_table(place), DIGAMMA_FACTOR.rough_error).round_normal()
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (special, special_value) = special(x);
        if special.all() {
            return Attempt::finished(special_value);
        }
        let x = special.select(1.0, x);
        let wide = x.widen();
        let (size, inverse) = (wide.abs(), 1.0 / wide.abs());
        let mut value = wide_by_table(&Place::of(size.min(END)));
        if x.abs().gt(END).any() {
            let w = (inverse * inverse).min(1.0);
            let large = w.mul_add(SERIES.at(w), inverse.mul_add(-0.5, rough_log(size)));
            value = size.gt(END).select(large, value);
        }
        let mut bound = value.abs() * TERM_ERROR;
        if x.lt(0.0).any() {
            let negative = wide.lt(0.0);
            let r = negative.select(fraction(size), 0.5);
            let cotangent = rough_sinpi(0.5 - r.abs()) / rough_sinpi(r) * PI;
            let inverse = negative.keep(inverse);
            value = (value + inverse) + cotangent;
            bound = inverse.mul_add(pow2(-50), bound);
            bound = cotangent.abs().mul_add(2.0 * ROUGH_SINE_ERROR + pow2(-48), bound);
        }
        // 1/x is at least 2^-49 of itself from a midpoint, and the next term is less than that.
        let result = round_within(value, bound);
        let result = result.except(x.abs().lt(pow2(-50)), Vector::narrow(inverse ^ (-wide).sign()));
        result.except(special, special_value)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::digamma(x.into())]
    }
}
