//! e^−|x|·I(x), of orders 0 and 1.

use super::{Interval, settle};
use rug::Float;
use rug::float::{Constant, Round};
use std::cmp::Ordering;

/// The roundings of a series, and the terms that it leaves out, fit in this many further bits.
const GUARD_BITS: u32 = 24;

pub fn scaled(order: u32, x: &mut Float, round: Round) -> Ordering {
    settle(x, round, |x| {
        let is_negative = x.low.is_sign_negative();
        let size = of_size(order, if is_negative { -x } else { x });
        if is_negative && order == 1 { -size } else { size }
    })
}

fn of_size(order: u32, x: Interval) -> Interval {
    if !x.low.is_finite() {
        return x.constant(1.0) / x;
    }
    let first = if order == 0 { x.constant(1.0) } else { x.scaled(-1) };
    if x.low.is_zero() {
        return first;
    }
    if x.is_tiny() {
        // The series is its first term times 1 − x + ….
        return first * (x.constant(1.0) - Interval { low: x.constant(0.0).low, high: x.high });
    }
    let (precision, bits) = (x.precision(), x.precision() + GUARD_BITS);
    let x = Float::with_val(bits, &x.low);
    let is_large = x > bits;
    let (mut term, mut sum) = (Float::with_val(bits, 1), Float::with_val(bits, 1));
    let square = x.clone().square() / 4_u32;
    for k in 1_u32.. {
        // DLMF 10.40.1 and 10.25.2.
        if is_large {
            term = term * (i64::from(2 * k - 1).pow(2) - i64::from(4 * order)) / (8 * k) / &x;
        } else {
            term = term * &square / (k * (k + order));
        }
        sum += &term;
        if term.clone().abs() < sum.clone() >> bits {
            break;
        }
    }
    let value = if is_large {
        sum / (x * Float::with_val(bits, Constant::Pi) * 2_u32).sqrt()
    } else {
        sum * &first.low * (-x).exp()
    };
    Interval::around(&value, &(value.clone() >> precision), precision)
}
