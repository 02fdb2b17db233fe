//! The normal distribution and the error function's relatives, from `erf` and `erfc`.

use super::MOST_LIMBS;
use super::ball::Ball;
use super::dyadic::Dyadic;
use super::error_function::LARGE;
use super::fixed;
use super::limbs::Limbs;
use super::stages::{note_widest_stage, rounded};
use crate::format::{Format, pow2};
use crate::tables::multiword;
use core::cmp::Ordering;

/// More steps than a guess from the kernel's estimate can need.
const MOST_STEPS: u64 = 4;

impl<const N: usize> Ball<N> {
    fn over_sqrt_2(self) -> Self {
        self * Self::of(0.5).sqrt()
    }

    pub fn erfcx(self) -> Self {
        if self.approximately() < LARGE {
            return self.erfc() * (self * self).exp();
        }
        let [numerator, denominator] = self.erfc_fraction();
        numerator / denominator * Self::constant(&multiword::INVERSE_SQRT_PI)
    }

    pub fn ndtr(self) -> Self {
        (-self).over_sqrt_2().erfc().scaled(-1)
    }

    pub fn log_ndtr(self) -> Self {
        if !self.negative {
            return (-(-self).ndtr()).ln_1p();
        }
        (-self).over_sqrt_2().erfcx().scaled(-1).ln() - (self * self).scaled(-1)
    }

    /// See [`fixed::erf_excess`].
    #[inline(never)]
    fn erf_excess([below, above]: [f64; 2], is_quantile: bool, [size, gap]: [f64; 2]) -> Self {
        let midpoint = (Self::of(below) + Self::of(above)).scaled(-1);
        let z = if is_quantile { midpoint.over_sqrt_2() } else { midpoint };
        if size < gap { z.erf() - Self::of(size) } else { Self::of(gap) - z.erfc() }
    }

    fn has_certain_sign(self) -> bool {
        self.mantissa != Limbs::ZERO && self.radius < pow2(Self::BITS - 3)
    }
}

pub fn erfcx<T: Format>(x: f64) -> T {
    rounded(fixed::erfcx(x), x, Ball::erfcx, Ball::erfcx)
}

pub fn ndtr<T: Format>(x: f64) -> T {
    rounded(fixed::ndtr(x), x, Ball::ndtr, Ball::ndtr)
}

pub fn log_ndtr<T: Format>(x: f64) -> T {
    if x < -pow2(60) {
        // −x²/2 may be a midpoint. The rest is about −ln(|x|·√(2π)), which is under 2^-113 of it.
        let Dyadic { mantissa, exponent, .. } = Dyadic::of(x);
        let first_term =
            Dyadic { negative: true, mantissa: mantissa * mantissa, exponent: 2 * exponent - 1 };
        return first_term.round_beside(Ordering::Greater);
    }
    rounded(fixed::log_ndtr(x), x, Ball::log_ndtr, Ball::log_ndtr)
}

/// Whether the inverse lies above the midpoint of two floats, unless the widest ball leaves a doubt.
#[inline(never)]
fn is_above(floats: [f64; 2], is_quantile: bool, target: [f64; 2]) -> Option<bool> {
    let first = fixed::erf_excess(floats, is_quantile, target);
    if first.mantissa as f64 > 1.001 * first.radius + 1.0 {
        return Some(first.negative);
    }
    let wide = Ball::<4>::erf_excess(floats, is_quantile, target);
    if wide.has_certain_sign() {
        return Some(wide.negative);
    }
    note_widest_stage();
    let widest = Ball::<MOST_LIMBS>::erf_excess(floats, is_quantile, target);
    widest.has_certain_sign().then_some(widest.negative)
}

/// The z with erf z = size and erfc z = gap, times √2 for a quantile. Of the `target`'s size and gap,
/// the smaller must be exact. Since erf rises, its values at the midpoints around a guess decide.
/// As in `stages::widening`, a result that is not certain is NaN.
pub fn inverse_erf<T: Format>(target: [f64; 2], is_quantile: bool, guess: f64) -> T {
    let float = |bits| T::from_pattern(bits).to_f64();
    let passes = |bits| is_above([float(bits), float(bits + 1)], is_quantile, target);
    let search = |mut bits| {
        let rises = passes(bits)?;
        for _ in 0..MOST_STEPS {
            if rises && !passes(bits + 1)? {
                return Some(bits + 1);
            }
            if !rises && (bits == 0 || passes(bits - 1)?) {
                return Some(bits);
            }
            bits = if rises { bits + 1 } else { bits - 1 };
        }
        None
    };
    search(T::from_f64(guess.abs().min(40.0)).pattern())
        .map_or(T::from_f64(f64::NAN), T::from_pattern)
}
