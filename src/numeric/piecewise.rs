//! Piecewise polynomials, around grid points that are evenly spaced within each binade of
//! v = 1 + x·scale. A point's row is then numbered by the leading bits of v.

use super::{Attempt, Budget, Estimate, Sum, WithTail, pow2};
use crate::lanes::{Doubles, Vector};
use crate::tables::{Grid, Piecewise, Table};

/// The grid point that serves an argument, held as its 2v.
#[derive(Clone, Copy)]
pub struct GridPoint<L>(pub Vector<L>);

impl Grid {
    /// The point for an `x ≥ 0`. The offset from it is between −31/64 and 33/64 of the spacing.
    /// Rounding a little low keeps x above half the first point after 0, which [`Self::centre`]
    /// needs.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn near<L: Doubles>(self, x: Vector<L>) -> GridPoint<L> {
        let (shift, sixty_fourths) = (52 - self.bits, if self.scale > 0.0 { 31 } else { 33 });
        let doubled = x.mul_add(2.0 * self.scale, 2.0);
        GridPoint(
            doubled.int_add(Vector::bits(sixty_fourths << (shift - 6))) & Vector::bits(!0 << shift),
        )
    }

    /// The point's x. It is 0 or between half and twice the argument, so their difference is exact
    /// by Sterbenz's lemma.
    #[inline(always)]
    pub fn centre<L: Doubles>(self, point: &GridPoint<L>) -> Vector<L> {
        point.0.mul_add(0.5 / self.scale, -1.0 / self.scale)
    }

    /// The point's row of a table.
    #[cfg(feature = "special")]
    #[inline(always)]
    pub fn row<L: Doubles, const ROWS: usize, const WIDTH: usize>(
        self,
        point: &GridPoint<L>,
        table: &'static Table<ROWS, WIDTH>,
    ) -> crate::lanes::Row<L, WIDTH> {
        table.row(&point.0, 52 - self.bits)
    }

    /// The point's row of a table of double-doubles.
    #[inline(always)]
    pub fn look_up<L: Doubles, const ROWS: usize>(
        self,
        point: &GridPoint<L>,
        table: &'static Table<ROWS, 2>,
    ) -> Sum<L> {
        Sum::from_columns(table.row(&point.0, 52 - self.bits).columns::<0>())
    }
}

/// The error of [`Piecewise::at`] and its rounding test, relative to the tail h²·Q(h). The
/// generator checks that the sizes of Q's terms add up to at most 1.5·|Q|.
pub const PIECEWISE_TAIL_ERROR: Budget = Budget::new(
    pow2(-53),
    &[
        (1.5, 1.5), // Q's coefficients
        (3.0, 3.5), // its evaluation
        (1.0, 1.0), // h²
        (1.0, 2.0), // the tail, added to the low part
        (1.0, 1.0), // the rounding test
    ],
);

impl<const ROWS: usize> Piecewise<ROWS> {
    /// The rest of the error, relative to the result: the polynomial's, and the low parts'
    /// roundings.
    pub const fn floor(self) -> Budget {
        Budget::new(self.error + pow2(-98), &[(1.0, 1.0)])
    }

    /// All of the error, relative to the result. It assumes the largest tail, which is looser than
    /// each lane's own, but takes no steps at run time.
    pub const fn whole_error(self) -> Budget {
        self.floor().plus_budget(PIECEWISE_TAIL_ERROR, self.largest_tail)
    }

    /// At `x + x_lo`, from the point near x. A low part, at most `u·x`, adds 3 roundings of the
    /// tail.
    #[inline(always)]
    pub fn at<L: Doubles>(
        self,
        point: &GridPoint<L>,
        x: Vector<L>,
        x_lo: Option<Vector<L>>,
    ) -> WithTail<L> {
        self.at_offset(point, x - self.grid.centre(point), x_lo)
    }

    /// [`Self::at`], given the exact offset of x from the point.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn at_offset<L: Doubles>(
        self,
        point: &GridPoint<L>,
        exact: Vector<L>,
        x_lo: Option<Vector<L>>,
    ) -> WithTail<L> {
        let row = self.rows.row(&point.0, 52 - self.grid.bits);
        let [c4, c5, c7, c1_lo] = row.four_columns::<4>();
        let (c0_lo, c6) = (c7 << 28, c1_lo << 28);
        let [c0, c1, c2, c3] = row.four_columns::<0>();
        let (h, low) = match x_lo {
            Some(lo) => (exact + lo, c1.mul_add(lo, c0_lo)),
            None => (exact, c0_lo),
        };
        let head = Sum::mul_add(c1, exact, c0).plus_small(c1_lo.mul_add(h, low));

        let h2 = h * h;
        let q = c7.mul_add(h, c6).mul_add(h2, c5.mul_add(h, c4));
        let q = q.mul_add(h2, c3.mul_add(h, c2));
        WithTail { value: head.plus_small_product(h2, q), tail: h2 * q }
    }

    /// Rounds the function at a positive `x`, from the point near it, with the bound of
    /// [`Self::whole_error`].
    #[inline(always)]
    pub fn rounded_at<L: Doubles>(self, point: &GridPoint<L>, x: Vector<L>) -> Attempt<L> {
        self.at(point, x, None).value.within(self.whole_error()).round()
    }

    /// At `x ≥ 0`, from the first six columns: enough for an f32 result.
    #[inline(always)]
    pub fn roughly_at<L: Doubles>(self, x: Vector<L>) -> Vector<L> {
        let point = self.grid.near(x);
        self.roughly_at_offset(&point, x - self.grid.centre(&point))
    }

    /// [`Self::roughly_at`], given the offset of x from a point.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn roughly_at_offset<L: Doubles>(self, point: &GridPoint<L>, h: Vector<L>) -> Vector<L> {
        let row = self.rows.row(&point.0, 52 - self.grid.bits);
        let h2 = h * h;
        let tail = line(row.columns::<4>(), h).mul_add(h2, line(row.columns::<2>(), h));
        tail.mul_add(h2, line(row.columns::<0>(), h))
    }

    /// At a positive `x`, with a bound from each lane's own tail.
    #[inline(always)]
    pub fn precisely_at<L: Doubles>(self, x: Vector<L>) -> Estimate<L> {
        let WithTail { value, tail } = self.at(&self.grid.near(x), x, None);
        value.within_both((PIECEWISE_TAIL_ERROR, tail.abs()), (self.floor(), value.hi))
    }
}

#[inline(always)]
fn line<L: Doubles>((constant, slope): (Vector<L>, Vector<L>), h: Vector<L>) -> Vector<L> {
    slope.mul_add(h, constant)
}
