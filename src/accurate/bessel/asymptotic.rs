//! Hankel's and Debye's expansions (DLMF 10.17.3 and 10.19.6). Both have the form
//!
//! ```text
//! J + iY = √(2/πr)·(P + iQ)·e^(i·(θ − nπ/2 − π/4))
//! ```
//!
//! where term k of a series goes to P + iQ multiplied by i^k. For Hankel's, r and θ are x.

use super::Kind;
use crate::accurate::ball::Ball;
use crate::accurate::circular::Angle;
use crate::tables::bessel::DEBYE;
use crate::tables::multiword;
use core::f64::consts::FRAC_2_PI;

/// Debye's expansion serves the orders up to x less this many times ∛x. There its last term is
/// under 2^-104.
pub const DEBYE_MARGIN: f64 = 60.0;

/// From P and Q, which have the denominator `below`.
#[inline(never)]
fn combine<const N: usize>(
    (kind, order): (Kind, u32),
    &[p, q, below]: &[Ball<N>; 3],
    r: Ball<N>,
    angle: Angle<N>,
) -> Ball<N> {
    // Y is J a quarter turn later.
    let back = u64::from(order) + u64::from(kind == Kind::Second);
    let angle = Angle { quadrant: angle.quadrant.wrapping_sub(back), ..angle };
    let sum = (p + q) * angle.cos() + (p - q) * angle.sin();
    sum * Ball::constant(&multiword::INVERSE_SQRT_PI) / (below * r.sqrt())
}

/// For an order of 0 or 1. Then the remainders of P and Q are under their first terms left out,
/// and the terms fall until k is 2x.
#[inline(never)]
pub fn hankel<const N: usize>(kind: Kind, order: u32, x: f64) -> Ball<N> {
    let (size, one) = (Ball::of(x), Ball::of(1.0));
    let (mut sums, mut term) = ([one, Ball::of(0.0), one], one);
    let aim = Ball::<N>::BITS * 3 / 4;
    for k in 1..(2.0 * x).min(400.0) as i32 - 2 {
        let divisor = size * Ball::of((8 * k).into());
        sums.iter_mut().for_each(|sum| *sum = *sum * divisor);
        term = term * Ball::of((4 * order as i32 - (2 * k - 1).pow(2)).into());
        sums[k as usize % 2] = sums[k as usize % 2] + term.signed(k & 2 != 0);
        if term.exponent < sums[2].exponent - aim {
            break;
        }
    }
    sums[..2].iter_mut().for_each(|sum| *sum = sum.widened(term.size_bound()));
    combine((kind, order), &sums, size, Angle::radians(x))
}

/// With r = √(x² − n²), term k is V_k(n²/r²)/(−r)^k, and θ = r + n·asin(n/x).
#[inline(never)]
pub fn debye(kind: Kind, order: u32, x: f64) -> Ball<4> {
    let (size, n, zero) = (Ball::of(x), Ball::of(order.into()), Ball::of(0.0));
    let r = ((size - n) * (size + n)).sqrt();
    let step = -r.recip();
    let square = n * step * n * step;
    let (mut sums, mut power) = ([zero, zero, Ball::of(1.0)], Ball::of(1.0));
    let (mut rest, mut k) = (&DEBYE.0[..], 0);
    while let Some((coefficients, later)) = rest.split_at_checked(k + 1) {
        let horner = |sum, &[hi, lo]: &[f64; 2]| sum * square + Ball::of(hi) + Ball::of(lo);
        let term = power * coefficients.iter().rev().fold(zero, horner);
        sums[k % 2] = sums[k % 2] + term.signed(k & 2 != 0);
        (power, rest, k) = (power * step, later, k + 1);
    }

    let angle = Angle::radians(x);
    let rest = angle.rest + n * (n.atan2(r) - n / (size + r));
    let quarters = crate::exact::roundeven(rest.approximately() * FRAC_2_PI);
    let angle = Angle {
        quadrant: angle.quadrant.wrapping_add(quarters as i64 as u64),
        rest: rest - Ball::of(quarters) * Ball::constant(&multiword::PI).scaled(-1),
    };
    combine((kind, order), &sums, r, angle)
}
