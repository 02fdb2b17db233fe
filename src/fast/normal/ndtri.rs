//! Φ⁻¹(p), from the smaller of p and 1 − p.
//!
//! Its square is (2p − 1)²·(π/2 + 2w − w·J(w)), where w = −ln(4p·(1 − p)) and J is rational. The
//! square root halves every error in that. In `f64`, piecewise polynomials serve all but the far
//! tails. Those have a J of their own, fitted without the factors 2p − 1 and 1 − p.

use super::low_terms;
use crate::fast_kernels::logarithm::reduction::Reduced;
use crate::fast_kernels::support::*;
use crate::tables::fast_normal::{OUTER_SLOPE_DENOMINATOR, OUTER_SLOPE_NUMERATOR, QUANTILE};
use crate::tables::fast_normal::{QUANTILE_SLOPE_DENOMINATOR, QUANTILE_SLOPE_NUMERATOR};

/// J was fitted with this float in place of π/2.
const START: f64 = core::f32::consts::FRAC_PI_2 as f64;
/// The table has 128 rows to each binade of the tail, so a row's number starts at this bit.
const ROW_SHIFT: u32 = 45;

/// Where the table, or the first rational function, ends.
const fn least_tail<L: Lanes>() -> f64 {
    by_width::<L>(pow2(-14), pow2(-25))
}

#[inline(always)]
fn smaller_tail<L: Lanes>(p: Vector<L>) -> Vector<L> {
    p.min(1.0 - p)
}

/// −ln(tail·factor), where the tail is positive.
#[inline(always)]
fn depth<L: Lanes>(tail: Vector<L>, factor: Vector<L>) -> Vector<L> {
    let scaled = Normalized::of(tail.gt(0.0).select(tail, 0.25));
    -Reduced::of(scaled.value * factor).times_power(scaled.exponent()).ln()
}

#[inline(always)]
fn central_slope<L: Singles>(w: Vector<L>) -> Vector<L> {
    QUANTILE_SLOPE_NUMERATOR.at(w) / QUANTILE_SLOPE_DENOMINATOR.at(w)
}

#[inline(always)]
fn outer_slope<L: Lanes>(w: Vector<L>) -> Vector<L> {
    let t = (w - by_width::<L>(8.0, 15.0)).max(0.0);
    OUTER_SLOPE_NUMERATOR.at(t) / t.mul_add(OUTER_SLOPE_DENOMINATOR.at(t), 1.0)
}

#[inline(always)]
fn quantile<L: Lanes>(centred: Vector<L>, w: Vector<L>, slope: Vector<L>) -> Vector<L> {
    (centred * centred * w.mul_add(2.0 - slope, START)).sqrt() | centred.sign()
}

/// `result` where p is between 0 and 1, an infinity at those, and NaN elsewhere.
#[inline(always)]
fn or_special<L: Lanes>(result: Vector<L>, p: Vector<L>) -> Attempt<L> {
    let special = smaller_tail(p).eq(0.0).select(INFINITY, f64::NAN) | (p - 0.5).sign();
    Attempt::finished(smaller_tail(p).gt(0.0).select(result, special))
}

pub struct Ndtri<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Ndtri<f64> {
    const INTERLEAVE: usize = 4;

    type Prepared = (Vector<L>, Vector<L>);

    /// The grid point that numbers the row, which is near four times the tail, and the polynomial's
    /// variable h = point/2 − 2·tail.
    #[inline(always)]
    fn prepare([p]: [Vector<L>; 1]) -> Self::Prepared {
        let tail = smaller_tail(p).max(least_tail::<L>());
        let raised = tail.int_add(Vector::bits((2 << 52) + (33 << (ROW_SHIFT - 6))));
        let point = raised & Vector::bits(!0 << ROW_SHIFT);
        (point, point.mul_add(0.5, -(tail + tail)))
    }

    #[inline(always)]
    fn evaluate([p]: [Vector<L>; 1], (point, h): &Self::Prepared) -> Attempt<L> {
        let row = QUANTILE.row(point, ROW_SHIFT);
        let (c4, c5) = row.columns::<4>();
        let size = low_terms(row.four_columns::<0>(), c5.mul_add(*h, c4), *h);
        let centred = p - 0.5;
        Attempt::new(size | centred.sign(), centred.abs().lt(0.5 - least_tail::<L>()))
    }

    #[inline(always)]
    fn edge_path([p]: [Vector<L>; 1]) -> Attempt<L> {
        let (tail, inside) = (smaller_tail(p), (p - 0.5).abs().lt(0.5 - least_tail::<L>()));
        let mut result = p;
        if (tail.gt(0.0) & !inside).any() {
            let w = depth(tail, Vector::splat(4.0));
            result = quantile((p - 0.5).sign() | 1.0, w, outer_slope(w));
        }
        if inside.any() {
            result = inside.select(Self::main_path([p]).value(), result);
        }
        or_special(result, p)
    }
}

impl<L: Singles> Kernel<L> for Ndtri<f32> {
    const INTERLEAVE: usize = 4;

    type Prepared = Vector<L>;

    /// w
    #[inline(always)]
    fn prepare([p]: [Vector<L>; 1]) -> Self::Prepared {
        let tail = smaller_tail(p).max(least_tail::<L>());
        -Reduced::of(tail * tail.mul_add(-4.0, 4.0)).ln()
    }

    #[inline(always)]
    fn evaluate([p]: [Vector<L>; 1], &w: &Self::Prepared) -> Attempt<L> {
        Attempt::new(
            quantile(p + p - 1.0, w, central_slope(w)),
            smaller_tail(p).ge(least_tail::<L>()),
        )
    }

    #[inline(always)]
    fn edge_path([p]: [Vector<L>; 1]) -> Attempt<L> {
        let tail = smaller_tail(p);
        let w = depth(tail, tail.max(tiny::<L>()).mul_add(-4.0, 4.0));
        let inside = tail.ge(least_tail::<L>());
        let slope = inside.select(central_slope(w), outer_slope(w));
        or_special(quantile(p + p - 1.0, w, slope), p)
    }
}
