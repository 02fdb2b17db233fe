//! The normal distribution and the error function's relatives, from the parts of `erf` and `erfc`.

use super::Fixed;
use super::error_function::{erf_of, scaled_tail, tail};
use crate::format::pow2;
use crate::tables::multiword::{LN_2, LOG2_1P};
use crate::tables::normal::SQRT_HALF_BITS;
use crate::tables::normal_far_tail::FAR_ERFC;

const SQRT_HALF: Fixed = Fixed::new(0, SQRT_HALF_BITS, 0.5);

impl Fixed {
    /// Whether the ball is clear of zero. Its numbers are then under twice its centre in size.
    #[inline(always)]
    pub fn has_certain_sign(self) -> bool {
        let centre = self.high() as f64 * pow2(64) + self.mantissa as u64 as f64;
        centre > 1.001 * self.radius + 1.0
    }
}

/// e^(x²)·erfc |x|, for any x.
fn scaled_erfc(x: Fixed) -> Fixed {
    // The table serves up to 29, and the asymptotic series from 16. They change over at 24.
    let x = x.normalized();
    if x.exponent < 5 || x.exponent == 5 && x.fraction() < 0.75 {
        return scaled_tail(x);
    }
    let t = x.inverse_root::<1>().normalized();
    t * (-(t * t)).series(&FAR_ERFC)
}

/// Φ(−|x|)
fn normal_tail(x: Fixed) -> Fixed {
    ((-(x * x)).scaled(-1).exp() * scaled_tail(x * SQRT_HALF)).scaled(-1)
}

pub fn erfcx(x: f64) -> Fixed {
    let x = Fixed::of(x);
    if x.negative { (x * x).exp().scaled(1) - scaled_tail(x) } else { scaled_erfc(x) }
}

pub fn ndtr(x: f64) -> Fixed {
    let x = Fixed::of(x);
    if x.negative { normal_tail(x) } else { Fixed::ONE.plus_smaller(-normal_tail(x)) }
}

pub fn log_ndtr(x: f64) -> Fixed {
    let x = Fixed::of(x);
    if x.negative {
        return scaled_erfc(x * SQRT_HALF).scaled(-1).ln() - (x * x).scaled(-1);
    }
    let tail = normal_tail(x).normalized();
    if tail.exponent <= LOG2_1P.reach {
        -tail * Fixed::constant(&LN_2) * tail.series(&LOG2_1P)
    } else {
        Fixed::ONE.plus_smaller(-tail).ln()
    }
}

/// erf z − size, which is gap − erfc z, by the smaller of the two. z is the midpoint of two floats,
/// over √2 for a quantile.
pub fn erf_excess([below, above]: [f64; 2], is_quantile: bool, [size, gap]: [f64; 2]) -> Fixed {
    let midpoint = (Fixed::of(below) + Fixed::of(above)).scaled(-1).normalized();
    let z = if is_quantile { midpoint * SQRT_HALF } else { midpoint };
    if size < gap { erf_of(z) - Fixed::of(size) } else { Fixed::of(gap) - tail(z) }
}
