//! atan(y/x) = atan c + atan((y − c·x)/(x + c·y)), where c is the multiple of 1/32 nearest to y/x.
//! Small arguments go straight to a series.

use super::Fixed;
use crate::format::pow2;
use crate::tables::multiword::{ARCTANGENT_ROWS, ASIN, ATANH, PI};

const HALF_TURN: Fixed = Fixed::constant(&PI);

impl Fixed {
    /// For `|x| < 1/64`.
    #[inline(always)]
    fn small_atan(self) -> Self {
        self * (-(self * self)).series(&ATANH)
    }

    /// The angle of the point `(x, self)`, provided that both are normalized.
    #[inline(never)]
    pub fn atan2(self, x: Self) -> Self {
        // The angle jumps where y changes sign.
        if (self.mantissa & x.mantissa) >> 127 == 0 || self.radius > Self::SMALL_RADIUS {
            return Self::UNKNOWN;
        }
        let steep = (self.exponent, self.high()) > (x.exponent, x.high());
        let (rise, run) = if steep { (x.abs(), self.abs()) } else { (self.abs(), x.abs()) };
        let (rise, run) = (rise.scaled(-run.exponent), Self { exponent: 0, ..run });

        let slope = rise.fraction() * pow2(rise.exponent.clamp(-64, 0)) / run.fraction();
        let row = ((32.0 * slope + 0.5) as u32).min(32);
        let angle = if row == 0 {
            (rise / run).normalized().small_atan()
        } else {
            let (c, rise) = (Self::new(1, u128::from(row) << 122, 0.0), rise.at(0));
            let rest = ((rise - c * run).at(-5) / (run + c * rise)).at(-6);
            Self::new(0, ARCTANGENT_ROWS[row as usize], 0.5).plus_smaller(rest.small_atan())
        };
        match (steep, x.negative) {
            (false, false) => angle,
            (false, true) => HALF_TURN.plus_smaller(-angle),
            (true, _) => HALF_TURN.scaled(-1).at(2).plus_smaller(angle.signed(!x.negative)),
        }
        .signed(self.negative)
    }
}

/// `sqrt(1 − x²)`, for `1/64 ≤ |x| < 1`, where the difference is exact in 128 bits.
#[inline(always)]
fn other_leg(x: Fixed) -> Fixed {
    let size = u128::from(x.at(0).high());
    Fixed::new(0, (size * size).wrapping_neg(), 0.0).sqrt().normalized().provided(x.exponent <= 0)
}

pub fn asin(x: f64) -> Fixed {
    let x = Fixed::of(x);
    if x.square_fits(&ASIN) { x * (x * x).series(&ASIN) } else { x.atan2(other_leg(x)) }
}

pub fn acos(x: f64) -> Fixed {
    let x = Fixed::of(x);
    if x.square_fits(&ASIN) {
        return HALF_TURN.scaled(-1).plus_smaller(-x * (x * x).series(&ASIN));
    }
    other_leg(x).atan2(x)
}

pub fn atan(x: f64) -> Fixed {
    let x = Fixed::of(x);
    if x.square_fits(&ATANH) { x.small_atan() } else { x.atan2(Fixed::ONE) }
}

pub fn atan2(y: f64, x: f64) -> Fixed {
    Fixed::of(y).atan2(Fixed::of(x))
}
