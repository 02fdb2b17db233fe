//! Functions tabulated on a grid: with u = 1 + x·stretch, 64 points to each binade of u.

use super::{Sum, WithTail};
use crate::lanes::{Doubles, Table, Vector};

/// The grid point that serves an argument.
#[derive(Clone, Copy)]
pub struct GridPoint<L> {
    /// 2u, rounded to 7 bits. Its bits from 46 up number the row.
    doubled: Vector<L>,
    /// The point. It is 0 or above half the argument, so their difference is exact.
    pub centre: Vector<L>,
}

impl<L: Doubles> GridPoint<L> {
    /// For `x ≥ 0` and a `stretch` that is a power of two. The offset from the point is between
    /// −31/64 and 33/64 of the spacing: rounding a little low keeps it under half the first point.
    #[inline(always)]
    pub fn near(x: Vector<L>, stretch: f64) -> Self {
        let doubled =
            x.mul_add(2.0 * stretch, 2.0).int_add(Vector::bits(31 << 40)) & Vector::bits(!0 << 46);
        Self { doubled, centre: doubled.mul_add(0.5 / stretch, -1.0 / stretch) }
    }

    /// The point's row of a table of pairs.
    #[inline(always)]
    pub fn look_up<const ROWS: usize>(self, table: &'static Table<ROWS, 2>) -> Sum<L> {
        Sum::pair(table.row(self.doubled, 46).columns::<0>())
    }
}

/// A polynomial `c0 + c1·h + h²·Q(h)` around each grid point. A row has `c0` and `c1` in two parts
/// each, then the 8 coefficients of Q.
pub struct Piecewise<const ROWS: usize> {
    pub stretch: f64,
    pub rows: &'static Table<ROWS, 12>,
    /// Relative, before Q's coefficients were rounded. Certified by Sollya.
    pub error: f64,
}

/// How many times `u·|tail|` the roundings of [`Piecewise::at`] and the test come to. The generator
/// checks that the sizes of Q's terms add up to at most 1.5·|Q|.
pub const PIECEWISE_ROUNDINGS: &[(f64, f64)] = &[
    (1.5, 1.5), // Q's coefficients
    (3.0, 3.5), // its evaluation
    (2.0, 2.0), // h² and the tail
    (1.0, 1.0), // the sum with the low part
    (1.0, 1.0), // the rounding test
];

/// What every other rounding in [`Piecewise::at`] comes to, relative to the result.
pub const PIECEWISE_FLOOR: f64 = crate::format::pow2(-98);

impl<const ROWS: usize> Piecewise<ROWS> {
    /// At `x + x_lo`. A low part, at most `u·x`, adds 3 roundings of the tail.
    #[inline(always)]
    pub fn at<L: Doubles>(&self, x: Vector<L>, x_lo: Option<Vector<L>>) -> WithTail<L> {
        let point = GridPoint::near(x, self.stretch);
        let row = self.rows.row(point.doubled, 46);
        let exact = x - point.centre;
        let h = match x_lo {
            Some(lo) => exact + lo,
            None => exact,
        };
        let h2 = h * h;
        let q = line(row.columns::<10>(), h).mul_add(h2, line(row.columns::<8>(), h));
        let q = q.mul_add(h2, line(row.columns::<6>(), h));
        let tail = h2 * q.mul_add(h2, line(row.columns::<4>(), h));

        let (c0, c1) = (Sum::pair(row.columns::<0>()), Sum::pair(row.columns::<2>()));
        let low = match x_lo {
            Some(lo) => c1.hi.mul_add(lo, c0.lo),
            None => c0.lo,
        };
        WithTail {
            value: Sum::mul_add(c1.hi, exact, c0.hi).plus_small(c1.lo.mul_add(h, low) + tail),
            tail,
        }
    }
}

#[inline(always)]
fn line<L: Doubles>((constant, slope): (Vector<L>, Vector<L>), h: Vector<L>) -> Vector<L> {
    slope.mul_add(h, constant)
}
