//! sin(a + r) = sin a − sin a·(1 − cos r) + cos a·sin r, where a is a multiple of π/512 and
//! |r| ≤ π/1024. Small arguments go straight to a series.

use super::number::{Fixed, mask};
use crate::accurate::dyadic::Dyadic;
use crate::accurate::limbs::two_over_pi_at;
use crate::tables::multiword::{COSH, PI, SINE_ROWS, SINH, SINPI, TAN, VERSINE_PI};

/// The rows in a quarter turn.
const QUARTER: u32 = 256;

/// The angle `π·(steps + fraction/2^128)/512`, too small by under 2 units of `fraction`.
#[derive(Clone, Copy)]
pub(super) struct Angle {
    steps: u32,
    fraction: u128,
}

impl Angle {
    /// The angle `|x|`, by Payne and Hanek's reduction: of 2/π, only the bits that do not give
    /// whole turns are used.
    #[inline(always)]
    pub(super) fn radians(x: f64) -> Self {
        let Dyadic { mantissa, exponent, .. } = Dyadic::of(x);
        let bits = |limb: i32| two_over_pi_at(exponent - 2 + 64 * limb);
        let (low, carry) = bits(3).carrying_mul(mantissa as u64, 0);
        let (middle, carry) = bits(2).carrying_mul(mantissa as u64, carry);
        let (high, _) = bits(1).carrying_mul(mantissa as u64, carry);
        // The later bits of 2/π would add under 2^53 to `low`, of which 54 bits are dropped.
        let fraction = u128::from(high) << 74 | u128::from(middle) << 10 | u128::from(low >> 54);
        Self { steps: (high >> 54) as u32, fraction }
    }

    /// The angle `π·|x|`, for `|x| ≥ 2^-11`.
    #[inline(always)]
    fn half_turns(x: f64) -> Self {
        let Dyadic { mantissa, exponent, .. } = Dyadic::of(x);
        let turn = (mantissa as u64).unbounded_shl((exponent + 63) as u32);
        Self { steps: (turn >> 54) as u32, fraction: u128::from(turn) << 74 }
    }

    /// The angle of `|x|` degrees, for `|x| ≥ 2^-12`. A step is 45/128 of a degree.
    #[cfg(feature = "degrees")]
    fn degrees(x: f64) -> Self {
        let scaled = (crate::exact::fmod(x.abs(), 360.0) * crate::format::pow2(71)) as u128;
        let (high, low) = (scaled / 45, ((scaled % 45) << 64) / 45);
        Self { steps: (high >> 64) as u32 % (4 * QUARTER), fraction: high << 64 | low }
    }

    /// Less up to 8 eighths of a turn.
    #[cfg(feature = "special")]
    #[inline(always)]
    pub(super) fn less_eighths(self, eighths: u32) -> Self {
        Self { steps: self.steps + (8 - eighths) * (QUARTER / 2), ..self }
    }

    #[inline(always)]
    pub(super) fn cos(self) -> Fixed {
        Self { steps: self.steps + QUARTER, ..self }.sin()
    }

    #[inline(never)]
    pub(super) fn sin(self) -> Fixed {
        // The rest is in half turns. Inverting its bits adds 1 to its error.
        let round_up = self.fraction >> 127 == 1;
        let steps = self.steps + u32::from(round_up);
        let rest = Fixed::new(-10, (self.fraction << 1) ^ mask(round_up), 5.0).signed(round_up);

        let square = rest * rest;
        let sine_ratio = (-square).series(&SINPI);
        let (sine, cosine) = (tabulated_sine(steps), tabulated_sine(steps + QUARTER));
        if steps.is_multiple_of(2 * QUARTER) {
            return (rest.normalized() * sine_ratio).signed(sine.negative);
        }
        sine.plus_smaller(-sine * square * (-square).series(&VERSINE_PI))
            .plus_smaller(cosine * rest * sine_ratio)
    }

    #[inline(never)]
    fn tan(self) -> Fixed {
        let cosine = self.cos();
        self.sin().normalized() / cosine
    }
}

/// `sin(π·steps/512)`
#[inline(always)]
fn tabulated_sine(steps: u32) -> Fixed {
    let row = QUARTER - (steps % (2 * QUARTER)).abs_diff(QUARTER);
    Fixed::new(0, SINE_ROWS[row as usize], 1.0).signed(steps & (2 * QUARTER) != 0)
}

pub fn sin(x: f64) -> Fixed {
    let r = Fixed::of(x);
    if r.square_fits(&SINH) {
        return r * (-(r * r)).series(&SINH);
    }
    Angle::radians(x).sin().signed(r.negative)
}

pub fn cos(x: f64) -> Fixed {
    let r = Fixed::of(x);
    if r.square_fits(&COSH) {
        return (-(r * r)).series(&COSH);
    }
    Angle::radians(x).cos()
}

pub fn tan(x: f64) -> Fixed {
    let r = Fixed::of(x);
    if r.square_fits(&TAN) {
        return r * (r * r).series(&TAN);
    }
    Angle::radians(x).tan().signed(r.negative)
}

pub fn sinpi(x: f64) -> Fixed {
    let r = Fixed::of(x);
    if r.square_fits(&SINPI) {
        return r * (-(r * r)).series(&SINPI);
    }
    Angle::half_turns(x).sin().signed(r.negative)
}

pub fn cospi(x: f64) -> Fixed {
    let r = Fixed::of(x);
    if r.square_fits(&VERSINE_PI) {
        return Fixed::ONE.plus_smaller(-(r * r) * (-(r * r)).series(&VERSINE_PI));
    }
    Angle::half_turns(x).cos()
}

pub fn tanpi(x: f64) -> Fixed {
    let r = Fixed::of(x) * Fixed::constant(&PI);
    if r.square_fits(&TAN) {
        return r * (r * r).series(&TAN);
    }
    Angle::half_turns(x).tan().signed(r.negative)
}

/// `x` degrees in radians.
#[cfg(feature = "degrees")]
fn in_radians(x: f64) -> Fixed {
    const INVERSE_OF_180: Fixed =
        Fixed::new(-7, ((u128::MAX / 45) << 5) + ((u128::MAX % 45 + 1) << 5) / 45, 1.0);
    Fixed::of(x) * Fixed::constant(&PI) * INVERSE_OF_180
}

#[cfg(feature = "degrees")]
pub fn sind(x: f64) -> Fixed {
    let r = in_radians(x);
    if r.square_fits(&SINH) {
        return r * (-(r * r)).series(&SINH);
    }
    Angle::degrees(x).sin().signed(r.negative)
}

#[cfg(feature = "degrees")]
pub fn cosd(x: f64) -> Fixed {
    let r = in_radians(x);
    if r.square_fits(&COSH) {
        return (-(r * r)).series(&COSH);
    }
    Angle::degrees(x).cos()
}

#[cfg(feature = "degrees")]
pub fn tand(x: f64) -> Fixed {
    let r = in_radians(x);
    if r.square_fits(&TAN) {
        return r * (r * r).series(&TAN);
    }
    Angle::degrees(x).tan().signed(r.negative)
}
