//! A smooth positive function on [0, 62], from a table of few rows and high degree.
//!
//! A row is `c0 + c1·h + c2·h² + h³·Q(h)`, where h is the offset from a grid point. The last term is
//! the tail. The generator checks that the first three terms add exactly, and that Q's later terms
//! are under a tenth of its first.

use super::gamma::log_factorial::{SLOPE_ERROR, line, slope};
use crate::numeric::*;
use crate::tables::Expansions;

/// Where the tables end, and the asymptotic series start.
pub const END: f64 = 62.0;

const GRID: Grid = Grid { scale: 1.0, bits: 4 };

/// The error of [`Place::estimate`], relative to the tail.
const TAIL_ERROR: Budget = Budget::new(
    pow2(-53),
    &[
        (1.3, 1.3), // Q's coefficients
        (1.4, 1.6), // its evaluation
        (1.0, 2.0), // the slope's low part times h, added to that of c0
        (1.0, 1.0), // the sum with the leading terms' low part
    ],
)
.plus_budget(SLOPE_ERROR, 1.0);

/// An argument, and the grid point that serves it.
#[derive(Clone, Copy)]
pub struct Place<L> {
    pub x: Vector<L>,
    point: GridPoint<L>,
}

impl<L: Doubles> Place<L> {
    /// For an x that is zero, or from 2^-149 to [`END`].
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn of(x: Vector<L>) -> Self {
        Self { x, point: GRID.near(x) }
    }

    /// The result is normalized. Its bound leaves 2^-96 of it for errors of order u², such as those
    /// of a later product, quotient and rounding test.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn estimate(&self, table: Expansions) -> Estimate<L> {
        let (row, h) = (GRID.row(&self.point, table.rows), self.x - GRID.centre(&self.point));
        let h2 = h * h;
        let [c12, c0_lo, c1_lo, c2_lo] = row.four_columns::<12>();
        let [c8, c9, c10, c11] = row.four_columns::<8>();
        let q = c12.mul_add(h2, line((c10, c11), h)).mul_add(h2, line((c8, c9), h));
        let [c4, c5, c6, c7] = row.four_columns::<4>();
        let q = q.mul_add(h2, line((c6, c7), h)).mul_add(h2, line((c4, c5), h));
        let [c0, c1, c2, c3] = row.four_columns::<0>();
        let q = q.mul_add(h, c3);
        let slope = slope(Sum::new(c1, c1_lo), Sum::new(c2, c2_lo), q, h);
        let value = Sum::mul_add(slope.hi, h, c0).plus_small(slope.lo.mul_add(h, c0_lo));
        let floor = Budget::alike(table.error + pow2(-96), &[1.0]);
        value.normalized().within_both((TAIL_ERROR, (h2 * h * q).abs()), (floor, value.hi))
    }

    /// From the first ten columns: enough for an `f32` result.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn roughly(&self, table: Expansions) -> Vector<L> {
        let (row, h) = (GRID.row(&self.point, table.rows), self.x - GRID.centre(&self.point));
        let (h2, [c4, c5, c6, c7]) = (h * h, row.four_columns::<4>());
        let sum = line(row.columns::<8>(), h).mul_add(h2, line((c6, c7), h));
        let sum = sum.mul_add(h2, line((c4, c5), h));
        let [c0, c1, c2, c3] = row.four_columns::<0>();
        sum.mul_add(h2, line((c2, c3), h)).mul_add(h2, line((c0, c1), h))
    }
}
