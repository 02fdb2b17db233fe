//! Functions tabulated on a grid: with u = 1 + x·stretch, 128 points to each binade of u.

use super::{Sum, WithTail};
use crate::lanes::{Doubles, Table, Vector};

/// The bits of a float below those that number a row.
const ROW_SHIFT: u32 = 45;

/// The grid point that serves an argument.
#[derive(Clone, Copy)]
pub struct GridPoint<L> {
    /// 2u, rounded to 8 bits.
    doubled: Vector<L>,
    /// The point. It is 0 or between half and twice the argument, so their difference is exact.
    pub centre: Vector<L>,
}

impl<L: Doubles> GridPoint<L> {
    /// For `x ≥ 0` and a `stretch` that is a power of two. The offset from the point is between
    /// −31/64 and 33/64 of the spacing: rounding a little low keeps x above half the first point.
    #[inline(always)]
    pub fn near(x: Vector<L>, stretch: f64) -> Self {
        let doubled = x.mul_add(2.0 * stretch, 2.0).int_add(Vector::bits(31 << (ROW_SHIFT - 6)));
        let doubled = doubled & Vector::bits(!0 << ROW_SHIFT);
        Self { doubled, centre: doubled.mul_add(0.5 / stretch, -1.0 / stretch) }
    }

    /// The point's row of a table of pairs.
    #[inline(always)]
    pub fn look_up<const ROWS: usize>(self, table: &'static Table<ROWS, 2>) -> Sum<L> {
        Sum::pair(table.row(self.doubled, ROW_SHIFT).columns::<0>())
    }
}

/// A polynomial `c0 + c1·h + h²·Q(h)` of degree 7 around each grid point.
///
/// A row is one cache line: c0 to c5, then two columns that each hold two short numbers. One is the
/// column as it stands, and the other is its low 36 bits. They are c7 and the low part of c0, then
/// the low part of c1 and c6.
pub struct Piecewise<const ROWS: usize> {
    pub stretch: f64,
    pub rows: &'static Table<ROWS, 8>,
    /// Relative, with c2 to c5 not yet rounded. Certified by Sollya.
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
        let row = self.rows.row(point.doubled, ROW_SHIFT);
        let exact = x - point.centre;
        let (c7, c1_lo) = row.columns::<6>();
        let (c0_lo, c6) = (c7 << 28, c1_lo << 28);
        let (c0, c1) = row.columns::<0>();
        let (h, low) = match x_lo {
            Some(lo) => (exact + lo, c1.mul_add(lo, c0_lo)),
            None => (exact, c0_lo),
        };
        let (head, low) = (Sum::mul_add(c1, exact, c0), c1_lo.mul_add(h, low));

        let h2 = h * h;
        let q = c7.mul_add(h, c6).mul_add(h2, line(row.columns::<4>(), h));
        let tail = h2 * q.mul_add(h2, line(row.columns::<2>(), h));
        WithTail { value: head.plus_small(low + tail), tail }
    }
}

#[inline(always)]
fn line<L: Doubles>((constant, slope): (Vector<L>, Vector<L>), h: Vector<L>) -> Vector<L> {
    slope.mul_add(h, constant)
}
