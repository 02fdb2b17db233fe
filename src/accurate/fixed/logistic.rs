//! The logistic functions, by their definitions.

use super::Fixed;
use crate::tables::multiword::{LN_2, LOG2_1P};

pub fn expit(x: f64) -> Fixed {
    let x = Fixed::of(x);
    let small = (-x.abs()).exp().normalized();
    let sum = Fixed::ONE + small;
    if x.negative { small / sum } else { sum.inverse_root::<1>() }
}

/// Near 1/2 this cancels up to 26 bits, for the arguments that the edge path may leave.
pub fn logit(p: f64) -> Fixed {
    let p = Fixed::of(p);
    (p / (Fixed::ONE - p)).ln()
}

/// For arguments in order. Near a zero of the function, the last sum cancels.
pub fn logaddexp(larger: f64, smaller: f64) -> Fixed {
    let distance = (Fixed::of(smaller) - Fixed::of(larger)).normalized();
    let t = if larger == smaller { Fixed::ONE } else { distance.exp().normalized() };
    let log = if t.exponent <= LOG2_1P.reach {
        t * Fixed::constant(&LN_2) * (-t).series(&LOG2_1P)
    } else {
        (Fixed::ONE + t).ln()
    };
    if larger == 0.0 { log } else { Fixed::of(larger) + log.normalized() }
}
