//! Piecewise polynomials for `f32` on AVX-512, in double-float arithmetic with tables of 32 rows in
//! registers. A row has its centre, its error bound, and the coefficients of a polynomial in
//! h = x − centre.
//!
//! The table generator follows these steps to give each row its error bound, and checks that
//! x − centre and the differences in `Sum::mul_add` are exact.

use super::{Estimate, Format, Sum};
use crate::lanes::{Fma, Lanes, Singles, Vector};
use crate::tables::{RegisterTable, RowIndex};

impl RowIndex {
    /// Has the number of the row in its low bits.
    #[inline(always)]
    pub fn of<L: Lanes>(self, x: Vector<L>) -> Vector<L> {
        x.mul_add(self.scale, self.start) >> (L::Float::FRACTION_BITS - self.bits)
    }
}

impl RegisterTable<32, 11> {
    /// The function at an x from 2^-70 on, or 0.
    #[inline(always)]
    pub fn at<L: Singles>(&self, index: RowIndex, x: Vector<L>, _: Fma) -> Estimate<L> {
        let [centre, error, c0, c0_lo, c1, c1_lo, c2, c3, c4, c5, c6] = self.row(index.of(x));
        let h = x - centre;
        let cubic = c6.mul_add(h, c5).mul_add(h, c4).mul_add(h, c3);
        // What is added to the square is too small to count, and keeps it from underflowing.
        let rest = h.mul_add(h, super::pow2(-60)).mul_add(cubic, c1_lo);
        let slope = Sum::mul_add(h, c2, c1).plus_small(rest);
        let value = Sum::mul_add(h, slope.hi, c0).plus_small(c0_lo).plus_small_product(h, slope.lo);
        Estimate { value, scale: value.hi * error, error: 1.0 }
    }
}

impl RegisterTable<32, 9> {
    /// `count·offset` plus the function at x + x_lo, where `number` is that of the row for x, and
    /// `twice_low` is 2·x_lo.
    ///
    /// The offset's first part is a multiple of 2^-22, and `floor` bounds the error that the offset
    /// adds. x_lo is under `u·x`, and may have a relative error of 2^-14.
    #[inline(always)]
    pub fn offset_at<L: Singles>(
        &self,
        (number, x, twice_low): (Vector<L>, Vector<L>, Vector<L>),
        (count, offset): (Vector<L>, [f64; 2]),
        floor: Vector<L>,
        _: Fma,
    ) -> Estimate<L> {
        let [centre, error, c0, c0_lo, c1, c1_lo, c2, c3, c4] = self.row(number);
        let h = x - centre;
        let rest = c4.mul_add(h, c3).mul_add(h, c2).mul_add(h, c1_lo);
        let value = Sum::mul_add(h, c1, count.mul_add(offset[0], c0))
            .plus_small(count.mul_add(offset[1], c0_lo))
            .plus_small_product(h, rest)
            .plus_small_product(twice_low, c1.mul_add(0.5, rest));
        Estimate { value, scale: x.mul_add(error, floor), error: 1.0 }
    }
}
