//! ψ′(x), the second derivative of ln Γ(x).
//!
//! ```text
//! ψ′(x)  = (V(x) + x)/x²                      where V falls from 1 to 1/2
//! ψ′(−a) = π²/sin² πa − (V(a) + a − 1)/a²
//! ```
//!
//! V is tabulated up to 62. Beyond, it is 1/2 + P(w)/x, where w = 1/x².

use super::bounded::Bounded;
use super::lgamma::round_within;
use super::reflection::{Divisor, ROUGH_SINE_ERROR, fraction, is_pole, rough_sinpi};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::expansions::{END, Place};
use crate::rounded::extremes::{Binade, round_times_pow2};
use crate::tables::expansions::TRIGAMMA_EXCESS as EXCESS;
use core::f64::consts::PI;

/// P. From [`END`] on, the first term left out bounds its relative error.
const SERIES: Polynomial<5> = Polynomial {
    coefficients: [1.0 / 6.0, -1.0 / 30.0, 1.0 / 42.0, -1.0 / 30.0, 5.0 / 66.0],
    error: pow2(-58),
};

/// The error of [`tail`], relative to it.
const SERIES_ERROR: Budget = Budget::alike(
    pow2(-53),
    &[
        1.0, // 1/x
        2.1, // P, and its first coefficient
        1.0, // their product
    ],
)
.plus(SERIES.error);

/// V − 1/2, from [`END`] on.
#[cfg_attr(not(unoptimized), inline(always))]
fn tail<L: Doubles>(x: Vector<L>) -> Vector<L> {
    let inverse = 1.0 / x;
    inverse * SERIES.at(inverse * inverse)
}

/// (V + x)/x², given V.
#[cfg_attr(not(unoptimized), inline(always))]
fn from_excess<L: Doubles>(excess: Bounded<L>, x: Vector<L>) -> Bounded<L> {
    excess.plus(Bounded::nearly_exact(Sum::exactly(x))).over(Sum::product(x, x))
}

/// The lanes with a pole, an infinity or a NaN, and their results.
#[cfg_attr(not(unoptimized), inline(always))]
fn special<L: Lanes>(x: Vector<L>) -> (Mask<L>, Vector<L>) {
    let value = (!x.gt(0.0)).keep(x.at_least(f64::INFINITY));
    (is_pole(x) | !x.lt(f64::INFINITY), value)
}

pub struct Trigamma<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Trigamma<f64> {
    const INTERLEAVE: usize = 1;

    type Prepared = Place<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        Place::of(x.max(tiny::<L>()).min(END))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], place: &Self::Prepared) -> Attempt<L> {
        require!(x.eq(place.x));
        from_excess(Bounded::of(place.estimate(EXCESS)), x).estimate().round()
    }

    /// Below 2^-110 the result is proportional to 1/x², and above 2^108 to 1/x, to within the bound.
    /// So there a power of two is taken out.
    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (special, special_value) = special(x);
        if special.all() {
            return Attempt::finished(special_value);
        }
        let x = special.select(1.0, x);
        let binade = Binade::of(x.abs());
        let exponent = binade.exponent.max(-110.0).min(108.0);
        let (size, shift) = (binade.at(exponent), exponent - binade.exponent);

        let (large, negative, mut excess) = (size.gt(END), x.lt(0.0), Bounded::zero());
        if !large.all() {
            excess = Bounded::of(Place::of(size.min(END)).estimate(EXCESS));
        }
        if large.any() {
            let tail = tail(size.max(END));
            let series = Sum::new(0.5, tail).within_times(SERIES_ERROR, tail);
            excess = excess.replace(large, Bounded::of(series));
        }
        let excess = excess.minus(Bounded::nearly_exact(Sum::exactly(negative.keep(1.0))));
        let mut sum = from_excess(excess, size);
        if negative.any() {
            let sine = Divisor::of(size | x.sign(), size);
            let inverse = Sum::exactly(Vector::splat(1.0)).over(sine.size.normalized());
            let pole = Bounded::nearly_exact(inverse.times(inverse)).widened(sine.error * 2.0);
            sum = sum.replace(negative, pole.minus(sum));
        }
        // 1/x is at least 2^-107 of itself from a midpoint, and the next term is less than that.
        let reciprocal = x.ge(pow2(108)) & x.le(pow2(1022));
        round_times_pow2(sum.estimate(), shift + shift.max(0.0))
            .except(reciprocal, 1.0 / reciprocal.select(x, 1.0))
            .except(special, special_value)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::trigamma(x)]
    }
}

impl<L: Singles> Kernel<L> for Trigamma<f32> {
    const INTERLEAVE: usize = 1;

    type Prepared = Place<L::Wide>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        Place::of(x.max(pow2(-60)).min(END).widen())
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], place: &Self::Prepared) -> Attempt<L> {
        require!(x.ge(pow2(-60)) & x.le(END));
        let value = (place.roughly(EXCESS) + place.x) / (place.x * place.x);
        WideEstimate::new(value, EXCESS.rough_error).round_normal()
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
        let mut excess = Place::of(size.min(END)).roughly(EXCESS);
        if x.abs().gt(END).any() {
            excess = size.gt(END).select(tail(size.max(END)) + 0.5, excess);
        }
        let square = inverse * inverse;
        let mut value = (excess + size) * square;
        let mut bound = value * (EXCESS.rough_error + pow2(-48));
        if x.lt(0.0).any() {
            let negative = wide.lt(0.0);
            let cosecant = PI / rough_sinpi(negative.select(fraction(size), 0.5));
            let pole = negative.keep(cosecant * cosecant);
            value = negative.select(pole + (square - value), value);
            bound = pole.mul_add(2.0 * ROUGH_SINE_ERROR + pow2(-47), bound);
        }
        // 1/x is at least 2^-49 of itself from a midpoint, and the next term is less than that.
        let result = round_within(value, bound).except(x.ge(pow2(50)), Vector::narrow(inverse));
        result.except(special, special_value)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::trigamma(x.into())]
    }
}
