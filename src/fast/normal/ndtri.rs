//! Φ⁻¹(p), from the smaller of p and 1 − p.

use super::{either, low_terms};
use crate::fast_kernels::logarithm::reduction::Reduced;
use crate::fast_kernels::support::*;
use crate::numeric::GridPoint;
use crate::rounded::normal as rounded;
use crate::tables::Grid;
use crate::tables::fast_normal::{QUANTILE, QUANTILE_SLOPE_DENOMINATOR, QUANTILE_SLOPE_NUMERATOR};
use core::f64::consts::FRAC_PI_2;

const GRID: Grid = Grid { stretch: -1.0, bits: 7 };

#[inline(always)]
fn smaller_tail<L: Lanes>(p: Vector<L>) -> Vector<L> {
    p.min(1.0 - p)
}

/// Whether the table or the rational function reaches p.
#[inline(always)]
fn is_inside<L: Lanes>(p: Vector<L>) -> Mask<L> {
    smaller_tail(p).ge(by_width::<L>(pow2(-14), pow2(-25)))
}

pub struct Ndtri<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Ndtri<f64> {
    type Lead = GridPoint<L>;

    #[inline(always)]
    fn lead([p]: [Vector<L>; 1]) -> Self::Lead {
        GRID.near((p + p - 1.0).abs())
    }

    #[inline(always)]
    fn follow([p]: [Vector<L>; 1], point: &Self::Lead) -> Attempt<L> {
        require!(is_inside(p));
        let (row, tail) = (QUANTILE.row(&point.0, 52 - GRID.bits), smaller_tail(p));
        let (h, (c4, c5)) = (point.0.mul_add(0.5, -(tail + tail)), row.columns::<4>());
        let size = low_terms([row.columns::<0>(), row.columns::<2>()], c5.mul_add(h, c4), h);
        Attempt::finished(size | (p - 0.5).sign())
    }

    #[inline(always)]
    fn edge_path([p]: [Vector<L>; 1]) -> Attempt<L> {
        either::<Self, rounded::Ndtri<f64>, L>(p, is_inside(p), 0.5)
    }
}

impl<L: Singles> Kernel<L> for Ndtri<f32> {
    type Lead = Vector<L>;

    /// ln(4p·(1 − p))
    #[inline(always)]
    fn lead([p]: [Vector<L>; 1]) -> Self::Lead {
        let tail = smaller_tail(p).max(pow2(-25));
        Reduced::of(tail * tail.mul_add(-4.0, 4.0)).ln()
    }

    /// The result's square is (2p − 1)²·(π/2 + 2w − w·J(w)), and the root halves every error in that.
    #[inline(always)]
    fn follow([p]: [Vector<L>; 1], log: &Self::Lead) -> Attempt<L> {
        require!(is_inside(p));
        let (w, centred) = (-*log, p.mul_add(2.0, -1.0));
        let slope = 2.0 - QUANTILE_SLOPE_NUMERATOR.at(w) / QUANTILE_SLOPE_DENOMINATOR.at(w);
        let square = centred * centred * w.mul_add(slope, FRAC_PI_2);
        Attempt::finished(square.sqrt() | centred.sign())
    }

    #[inline(always)]
    fn edge_path([p]: [Vector<L>; 1]) -> Attempt<L> {
        either::<Self, rounded::Ndtri<f32>, L>(p, is_inside(p), 0.5)
    }
}
