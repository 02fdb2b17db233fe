//! Trigonometric functions and their inverses. No result is a tie: apart from 0, ±1/2 and ±1, each
//! is irrational.

use super::MOST_LIMBS;
use super::ball::Ball;
use super::dyadic::Dyadic;
use super::limbs::Limbs;
use super::series::{INVERSE_FACTORIALS, INVERSE_ODDS};
use crate::format::{Format, pow2};
use crate::tables::wide;

/// The angle `quadrant·π/2 + rest`, with `|rest| ≤ π/4`.
#[derive(Clone, Copy)]
pub struct Angle<const N: usize> {
    quadrant: u64,
    rest: Ball<N>,
}

impl<const N: usize> Angle<N> {
    /// Payne and Hanek's reduction: of 2/π, only the bits that do not give whole turns are used.
    pub fn radians(x: f64) -> Self {
        if x.abs() < 0.78 {
            return Self { quadrant: 0, rest: Ball::of(x) };
        }
        let Dyadic { negative, mantissa, exponent } = Dyadic::of(x);
        let bits = &Limbs(wide::TWO_OVER_PI);
        let top = 64 * bits.0.len() as i64 - i64::from(exponent);

        // Quarter turns, to N + 2 limbs after the point. The lowest limb only feeds a carry.
        let (mut fraction, mut carry) = ([0; MOST_LIMBS + 2], 0);
        for (index, limb) in fraction[..N + 2].iter_mut().enumerate() {
            (*limb, carry) = bits
                .limb_at(top - 64 * (N + 2 - index) as i64)
                .carrying_mul(mantissa as u64, carry);
        }
        let whole = bits.limb_at(top).wrapping_mul(mantissa as u64).wrapping_add(carry);

        let round_up = fraction[N + 1] >> 63 == 1;
        let fraction = fraction.map(|limb| if round_up { !limb } else { limb });
        let high = Ball::new(false, 0, Limbs::top_of(&fraction[..N + 2]), 0.0);
        let low = Ball::new(false, -Ball::<N>::BITS, Limbs::with_top(fraction[1]), 0.0);
        let quarters = (high + low).widened(-Ball::<N>::BITS - 62);
        let quadrant = whole.wrapping_add(round_up.into());
        Self {
            quadrant: if negative { quadrant.wrapping_neg() } else { quadrant },
            rest: (quarters * Ball::constant(&wide::PI).scaled(-1)).signed(round_up != negative),
        }
    }

    /// The angle `π·x`.
    pub fn half_turns(x: f64) -> Self {
        let x = if x.abs() < pow2(53) { x } else { 0.0 };
        let quadrant = libm::rint(2.0 * x);
        Self {
            quadrant: quadrant as i64 as u64,
            rest: Ball::of(x - 0.5 * quadrant) * Ball::constant(&wide::PI),
        }
    }

    pub fn sin(self) -> Ball<N> {
        let (r, odd) = (self.rest, self.quadrant & 1 == 1);
        let series = (-(r * r)).series(&INVERSE_FACTORIALS, usize::from(!odd), 2);
        if odd { series } else { r * series }.signed(self.quadrant & 2 != 0)
    }

    pub fn cos(self) -> Ball<N> {
        Self { quadrant: self.quadrant.wrapping_add(1), ..self }.sin()
    }

    pub fn tan(self) -> Ball<N> {
        self.sin() / self.cos()
    }
}

impl<const N: usize> Ball<N> {
    /// The angle of the point `(x, self)`.
    pub fn atan2(self, x: Self) -> Self {
        let pi = Self::constant(&wide::PI);
        let steep = (x.abs() - self.abs()).negative;
        let (rise, run) = if steep { (x.abs(), self.abs()) } else { (self.abs(), x.abs()) };

        // Past tan(π/8), turn by π/4.
        let turn = rise.scaled(-run.exponent).approximately() > 0.4142 * run.fraction();
        let t = if turn { (rise - run) / (rise + run) } else { rise / run };
        let mut angle = t * (-(t * t)).series(&INVERSE_ODDS, 0, 1);
        if turn {
            angle = pi.scaled(-2) + angle;
        }
        if steep {
            angle = pi.scaled(-1) - angle;
        }
        if x.negative {
            angle = pi - angle;
        }
        angle.signed(self.negative)
    }

    /// `sqrt(1 − x²)`.
    fn other_leg(self) -> Self {
        ((Self::of(1.0) - self) * (Self::of(1.0) + self)).sqrt()
    }
}

macro_rules! of_angle {
    ($($name:ident = $unit:ident.$function:ident;)*) => {$(
        pub fn $name<T: Format>(x: f64) -> T {
            fn formula<const N: usize>(x: f64) -> Ball<N> {
                Angle::$unit(x).$function()
            }
            widening!(formula(x))
        }
    )*};
}

of_angle! {
    sin = radians.sin;
    cos = radians.cos;
    tan = radians.tan;
    sinpi = half_turns.sin;
    cospi = half_turns.cos;
    tanpi = half_turns.tan;
}

pub fn sincos<T: Format>(x: f64) -> [T; 2] {
    [sin(x), cos(x)]
}

rounded! {
    asin(x) = x.atan2(x.other_leg());
    acos(x) = x.other_leg().atan2(x);
    atan(x) = x.atan2(Ball::of(1.0));
}

pub fn atan2<T: Format>(y: f64, x: f64) -> T {
    fn formula<const N: usize>(y: f64, x: f64) -> Ball<N> {
        Ball::of(y).atan2(Ball::of(x))
    }
    let (rise, run) = (Ball::<2>::of(y), Ball::<2>::of(x));
    if x > 0.0 && rise.exponent < run.exponent - 100 {
        // The angle is under the quotient by a relative 2^-200 at most. A quotient of floats is a
        // tie, or 2^-108 from one, so only the direction matters.
        let (dividend, divisor) = (rise.mantissa.high(), run.mantissa.high() >> 64);
        let quotient = 2 * (dividend.saturating_sub(1) / divisor.max(1)) + 1;
        return Dyadic {
            negative: rise.negative,
            mantissa: quotient,
            exponent: rise.exponent - run.exponent - 65,
        }
        .round();
    }
    widening!(formula(y, x))
}
