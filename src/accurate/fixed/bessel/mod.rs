//! The Bessel functions J, Y and I of orders 0 and 1: the series at 0 for small arguments, a step from a
//! tabulated point for moderate ones, and Hankel's expansion for large ones.

mod anchored;

use super::Fixed;
use super::circular::Angle;
use crate::accurate::BesselKind as Kind;
use crate::accurate::limbs::Limbs;
use crate::tables::bessel::{FIRST_KIND, HANKEL_P, HANKEL_Q, SECOND_KIND};
use crate::tables::multiword::{INVERSE_SQRT_PI, TRUNCATION, TWO_OVER_PI};

/// For an order of 0 or 1, and a positive x.
pub fn bessel(kind: Kind, order: u32, x: f64) -> Fixed {
    let is_first_order = order != 0;
    if anchored::RANGE.contains(&x) {
        anchored::bessel(kind, is_first_order, x)
    } else if x < anchored::RANGE.start {
        series_at_zero(kind, is_first_order, x)
    } else {
        hankel(kind, is_first_order, x)
    }
}

/// e^−|x|·I(x), for an order of 0 or 1.
pub fn scaled_modified_bessel(order: u32, x: f64) -> Fixed {
    let (is_first_order, size) = (order != 0, Fixed::of(x.abs()));
    let value = if anchored::RANGE.contains(&x.abs()) {
        anchored::scaled_modified(is_first_order, x.abs())
    } else if x.abs() < anchored::RANGE.start {
        let sum = (size * size).series(&FIRST_KIND[usize::from(is_first_order)]) * (-size).exp();
        if is_first_order { sum * size.scaled(-1) } else { sum }
    } else {
        modified_hankel(is_first_order, size)
    };
    value.signed(is_first_order && x < 0.0)
}

/// DLMF 10.40.1, for x > 64. It has the terms of P and Q without their alternating signs.
#[inline(never)]
fn modified_hankel(is_first_order: bool, x: Fixed) -> Fixed {
    let root = x.scaled(1).inverse_root::<2>().normalized();
    let t = (root * root).scaled(1).normalized();
    // By Olver's bound (DLMF 10.40(iii)), the remainder is under 32 times the first term left out.
    // The part with e^−2x is far smaller.
    let widened = |sum: Fixed| Fixed { radius: sum.radius + 32.0 * TRUNCATION, ..sum };
    let (square, order) = (t * t, usize::from(is_first_order));
    let p = square * widened(square.series(&HANKEL_P[order]));
    let q = t * widened(square.series(&HANKEL_Q[order]));
    Fixed::ONE.plus_smaller((p + q).signed(is_first_order))
        * root
        * Fixed::constant(&INVERSE_SQRT_PI)
}

/// DLMF 10.2.2 and 10.8.1, for x < 1/2. With the logarithm of 2x, all parts of Y are negative.
#[inline(never)]
fn series_at_zero(kind: Kind, is_first_order: bool, x: f64) -> Fixed {
    let (x, order) = (Fixed::of(x), usize::from(is_first_order));
    let mut sum = (-(x * x)).series(&FIRST_KIND[order]);
    if kind == Kind::Second {
        sum = x.scaled(1).ln().normalized() * sum - (-(x * x)).series(&SECOND_KIND[order]);
    }
    if is_first_order {
        sum = sum * x.scaled(-1);
    }
    if kind == Kind::First {
        return sum;
    }
    if is_first_order {
        sum = sum - x.inverse_root::<1>();
    }
    sum * Fixed::new(0, Limbs(TWO_OVER_PI).high(), 1.0)
}

/// DLMF 10.17.3, for x > 64: J = √(2/πx)·(P·cos ω − Q·sin ω), where ω = x − nπ/2 − π/4. Y is J a
/// quarter turn later.
#[inline(never)]
fn hankel(kind: Kind, is_first_order: bool, x: f64) -> Fixed {
    let order = usize::from(is_first_order);
    let root = Fixed::of(x).scaled(-1).inverse_root::<2>().normalized();
    let t = (root * root).scaled(-1).normalized();
    let square = t * t;
    let p = (square * (-square).series(&HANKEL_P[order])).signed(!is_first_order);
    let q = (t * (-square).series(&HANKEL_Q[order])).signed(!is_first_order);

    let quarters = u32::from(is_first_order) + u32::from(kind == Kind::Second);
    let angle = Angle::radians(x).less_eighths(2 * quarters + 1);
    let (sine, cosine) = (angle.sin(), angle.cos());
    (cosine + (p * cosine - q * sine)) * (root * Fixed::constant(&INVERSE_SQRT_PI))
}
