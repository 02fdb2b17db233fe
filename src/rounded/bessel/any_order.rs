//! `jn` and `yn`. The first attempt runs the accurate path's recurrence on pairs of `f64`, from the
//! kernels' estimates of the orders 0 and 1.

use super::pair::{Lane, Pair};
use super::rows::{self, Key};
use super::{LARGE, SMALL, large, small};
use crate::accurate::{self, BesselKind as Kind, MOST_EXACT_ORDER, Recurrence};
use crate::numeric::*;

/// J_n(x) = (−1)^n·J_(−n)(x) = (−1)^n·J_n(−x).
pub fn jn<T: Format>(n: i32, x: T) -> T {
    let size = x.magnitude().to_f64();
    let result = match n.unsigned_abs() {
        0 => of_kernel(size, crate::j0, crate::j0f),
        1 => of_kernel(size, crate::j1, crate::j1f),
        _ if size.is_nan() => x,
        _ if size == 0.0 || size == f64::INFINITY => T::from_f64(0.0),
        order => of_higher_order(Kind::First, order, size),
    };
    if n % 2 != 0 && (n < 0) != (x.pattern() & T::SIGN_BIT != 0) { -result } else { result }
}

/// Y_n(x) = (−1)^n·Y_(−n)(x).
pub fn yn<T: Format>(n: i32, x: T) -> T {
    let x = x.to_f64();
    let result: T = match n.unsigned_abs() {
        1 => of_kernel(x, crate::y1, crate::y1f),
        order @ 2.. if x > 0.0 && x < f64::INFINITY => of_higher_order(Kind::Second, order, x),
        // Every order has the same special values.
        _ => of_kernel(x, crate::y0, crate::y0f),
    };
    if n % 2 == -1 { -result } else { result }
}

#[inline(always)]
fn of_kernel<T: Format>(x: f64, double: impl Fn(f64) -> f64, single: impl Fn(f32) -> f32) -> T {
    T::from_f64(if T::IS_DOUBLE { double(x) } else { single(x as f32).into() })
}

/// For an order from 2, and a positive finite x.
fn of_higher_order<T: Format>(kind: Kind, order: u32, x: f64) -> T {
    // J_n is under J_(n−1), and by the Wronskian |Y_n| is over 2/(πx·J_(n−1)), where πx < e^23.
    if decay(order - 1, x) > if T::IS_DOUBLE { 746.0 } else { 112.0 } {
        return T::from_f64(if kind == Kind::First { 0.0 } else { f64::NEG_INFINITY });
    }
    let first = || in_pairs(kind, order, x)?.round();
    first().unwrap_or_else(|| accurate::bessel(kind, order, x))
}

/// Kapteyn's bound: |J_n(x)| is at most e to the minus this.
fn decay(order: u32, x: f64) -> f64 {
    let ratio = x / f64::from(order);
    if ratio >= 1.0 {
        return 0.0;
    }
    let w = crate::exact::sqrt((1.0 - ratio) * (1.0 + ratio));
    f64::from(order) * (crate::log(((1.0 + w) / ratio).min(f64::MAX)) - w)
}

#[inline(never)]
fn in_pairs(kind: Kind, order: u32, x: f64) -> Option<Pair> {
    // Outside this range the low parts may overflow or underflow.
    if order > MOST_EXACT_ORDER || !(tiny::<Lane>()..pow2(500)).contains(&x) {
        return None;
    }
    let values = match kind.followed(order, x) {
        Kind::First => [estimate::<false, 0>(x), estimate::<false, 1>(x)],
        Kind::Second => [estimate::<true, 0>(x), estimate::<true, 1>(x)],
    };
    Some(Recurrence::from(0, x, values).reach(kind, order))
}

fn estimate<const Y: bool, const N: usize>(x: f64) -> Pair {
    let lane = Vector::splat(x);
    if x >= LARGE {
        Pair::of(large::estimate::<Lane, Y, N>(lane))
    } else if Y && x < SMALL {
        let (estimate, exponent) = small::estimate::<Lane, N>(lane);
        Pair::of(estimate) * exponent.pow2().0.0.into()
    } else {
        Pair::of(rows::estimate::<Lane, Y, N>(lane, &Key::of::<Y>(lane)))
    }
}
