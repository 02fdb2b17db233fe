//! The divisor d in Γ(x) = e^±F(|x|)/d. It is x itself for x > 0, and by Euler's reflection formula
//! sin πx/π for x < 0.

use crate::numeric::*;
use crate::rounded::trig::angle::Angle;
use crate::rounded::trig::f64::{Bound, OnCircle};
use crate::rounded::trig::half_turns::{self, modulo_two, nearest_integer};
use crate::tables::trig::{INVERSE_PI, PI, SINPI_WIDE};
use core::f64::consts::FRAC_1_PI;

/// The poles of Γ, and −∞: the integers that are not positive.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn is_pole<L: Lanes>(x: Vector<L>) -> Mask<L> {
    let size = x.abs().min(L::Float::INTEGRAL);
    x.le(0.0) & ((size + L::Float::INTEGRAL) - L::Float::INTEGRAL).eq(size)
}

/// x less the nearest integer, exactly.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn fraction<L: Doubles>(x: Vector<L>) -> Vector<L> {
    let size = x.abs().min(f64::INTEGRAL);
    (size - ((size + f64::INTEGRAL) - f64::INTEGRAL)) ^ x.sign()
}

/// d, for an `f64` result.
#[derive(Clone, Copy)]
pub struct Divisor<L: Doubles> {
    /// |d|, and 1 at a pole. Its low part is at most 4u of the high one.
    pub size: Sum<L>,
    /// The low part over the high one.
    pub low_share: Vector<L>,
    /// A bound on the relative error of `size`. It also covers the errors of order u² in a quotient
    /// or a logarithm.
    pub error: Vector<L>,
    /// The sign of d, as +0 or −0.
    pub sign: Vector<L>,
    /// The negative integers and −∞.
    pub pole: Mask<L>,
}

impl<L: Doubles> Divisor<L> {
    /// In the lanes where x is positive, NaN or tiny, |d| is the given `size`, exactly.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn of(x: Vector<L>, size: Vector<L>) -> Self {
        let (zero, reflected) = (Vector::splat(0.0), x.le(-tiny::<L>()));
        if !reflected.any() {
            let size = Sum::new(size, zero);
            return Self { size, low_share: zero, error: zero, sign: x.sign(), pole: reflected };
        }
        Self::from_sine(x, size, reflected, half_turns::any(x).sin(Bound::Own))
    }

    /// |d| and its error, at a normalized sum that is not a pole. The sign means nothing.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn of_sum(x: Sum<L>) -> Self {
        let (size, reflected) = (x.flip_sign(x.hi.sign()), x.hi.le(-tiny::<L>()));
        if !reflected.any() {
            return Self { size, ..Self::of(size.hi, size.hi) };
        }
        // The low part changes the sine by a relative 3u at most, so its roundings are of order u².
        let turn = Sum::of(reflected.keep(fraction(size.hi)), reflected.keep(size.lo));
        let shifted = turn.hi + f64::SHIFTER / 512.0;
        let mut angle = Angle::half_turns(turn.hi, shifted, -0.0);
        angle.r = angle.r.plus_small_product(turn.lo, PI[0]);
        let sine = OnCircle::new(angle, &shifted).sin(Bound::Own);
        let divisor = Self::from_sine(x.hi, size.hi, reflected, sine);
        Self { size: Sum::select(reflected, divisor.size, size), ..divisor }
    }

    /// Given sin π|x| in the `reflected` lanes.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn from_sine(x: Vector<L>, size: Vector<L>, reflected: Mask<L>, sine: Estimate<L>) -> Self {
        let value = sine.value.normalized();
        let pole = reflected & value.hi.eq(0.0);
        let (used, sign) = (reflected & !pole, value.hi.sign());
        let value = value.flip_sign(sign).times(Sum::constant(INVERSE_PI));
        let inverse = used.keep(1.0 / used.select(value.hi, 1.0));
        Self {
            size: Sum::new(used.select(value.hi, pole.select(1.0, size)), used.keep(value.lo)),
            low_share: value.lo * inverse,
            error: (sine.scale.abs() * inverse)
                .mul_add(sine.error * FRAC_1_PI, used.keep(pow2(-99))),
            sign: x.sign() ^ used.keep(sign),
            pole,
        }
    }
}

/// The relative error of [`rough_sinpi`] and [`rough_sine`] in exact arithmetic.
pub const ROUGH_SINE_ERROR: f64 = SINPI_WIDE.error;

/// sin πr for |r| ≤ 1/2, for an f32 result.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn rough_sinpi<W: Doubles>(r: Vector<W>) -> Vector<W> {
    r * SINPI_WIDE.at(r * r)
}

/// sin πx/π, for an f32 result. It is a zero at the integers and the infinities, and for NaN.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn rough_sine<L: Singles>(x: Vector<L>) -> Vector<L::Wide> {
    let (sign, r) = nearest_integer(modulo_two(x.abs()));
    let r = (r ^ sign ^ x.sign()).widen();
    (r * FRAC_1_PI) * SINPI_WIDE.at_by_style(r * r)
}
