//! ln B(1 + α, 1 + β) for small α and β, with a relative error bound:
//!
//! ```text
//! ln B = −ln(1 + σ) − αβ·Σ (−1)^k·ζ(k)/k·q(k)      from k = 2 on, where σ = α + β
//! q(k) = (σ^k − α^k − β^k)/(αβ)
//! ```
//!
//! |q(k)|/k is at most m^(k − 2), where m = |α| + |β|.

use super::bounded::Bounded;
use crate::numeric::*;
use crate::rounded::logarithm::log1p;
use crate::tables::expansions::{LOG_FACTORIAL_SERIES, ZETA_2};

/// The most that m may be.
const REACH: f64 = 1.0 / 64.0;

/// The error of the sum over k, relative to m. Its terms from k = 3 on are under 1.22·m.
const TAIL_ERROR: Budget = Budget::new(
    pow2(-53),
    &[
        (2.6, 3.9), // q(3) and its weight, and all later q, which are under 0.02 of that bound
        (9.8, 9.8), // the eight sums
        (1.3, 1.3), // the sum with the low part of ζ(2)
        (0.6, 0.6), // the terms from k = 12 on
    ],
);

/// The lanes that the series serves, and their results, if there are any.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn near_one<L: Doubles>(a: Vector<L>, b: Vector<L>) -> Option<(Mask<L>, Bounded<L>)> {
    let reach = (a - 1.0).abs() + (b - 1.0).abs();
    let served = reach.lt(REACH);
    if !served.any() {
        return None;
    }
    // Both are multiples of 2^-53, so their sum is exact.
    let (alpha, beta) = (served.keep(a - 1.0), served.keep(b - 1.0));
    let total = series(alpha, beta, served.keep(reach)).plus(log_of_one_plus(alpha + beta));
    Some((served, Bounded::zero().minus(total)))
}

// The two terms are functions of their own, so that in an unoptimized build they share their stack.

#[cfg_attr(not(unoptimized), inline(always))]
fn log_of_one_plus<L: Doubles>(sigma: Vector<L>) -> Bounded<L> {
    Bounded::of(log1p::of_any(sigma).0)
}

/// α·β times the sum over k.
#[cfg_attr(not(unoptimized), inline(always))]
fn series<L: Doubles>(alpha: Vector<L>, beta: Vector<L>, reach: Vector<L>) -> Bounded<L> {
    let (sigma, product) = (alpha + beta, Sum::product(alpha, beta));

    // q(k + 1) = σ·q(k) + α^(k − 1) + β^(k − 1)
    let (mut q, mut powers, mut tail) = (Vector::splat(2.0), (alpha, beta), Vector::splat(0.0));
    let mut index = 0;
    while index < LOG_FACTORIAL_SERIES.len() {
        q = q.mul_add(sigma, powers.0 + powers.1);
        tail = q.mul_add(LOG_FACTORIAL_SERIES[index], tail);
        (powers, index) = ((powers.0 * alpha, powers.1 * beta), index + 1);
    }
    let sum = Sum::constant(ZETA_2).plus_small(tail).within_times(TAIL_ERROR, reach);
    Bounded::of(sum).times(product)
}
