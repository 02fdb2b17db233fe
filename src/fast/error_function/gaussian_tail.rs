//! `erfc` and the tail of the normal distribution on AVX-512, as one exponential.
//!
//! Each is exp(−a·x² + c + t), where c + t is a piecewise polynomial and c its constant. With k the
//! multiple of 1/16, or in `f32` 1/32, that is nearest to the exponent over ln 2, c − k·ln 2 is exact
//! but for the low part of ln 2. One FMA then cancels it against the unrounded a·x².

use super::columns::Columns;
use crate::fast_kernels::support::*;
use crate::tables::RowIndex;
use crate::tables::fast_erf::{ROW_GROWTH, ROW_GROWTH_ERROR, SHORT_LN_2};
use core::f64::consts::LOG2_E;

/// Asserts the bound, given the error of a table's t. An absolute error in the exponent is a relative
/// one in the result.
pub const fn assert_bound(table_error: f64) {
    // Just under a power of two, the table's entry is 1, which is exact.
    assert_ulps_between_powers(&[
        table_error,
        0.02, // the second chain of its high terms
        0.25, // the FMA with a·x², whose result is under 1/2
        0.25, // the sum of t and the low part of k·ln 2, likewise
        0.02, // the sum r of those two
        ROW_GROWTH_ERROR,
        0.07, // the roundings of the polynomial in r, and of its factor
        0.52, // the power of two from the table, whose binade the result shares
        0.5,  // the last rounding
    ]);
}

pub struct GaussianTail<Table> {
    /// The columns are a power of two, the centre, c, and the coefficients of t.
    pub table: Table,
    pub index: RowIndex,
    /// The a in a·x²: a power of two.
    pub curvature: f64,
}

impl<Table> GaussianTail<Table> {
    /// The magnitude itself, c and t, for one that is not tiny and lies within the table.
    #[inline(always)]
    pub fn reduce<L: Lanes>(&self, size: Vector<L>) -> [Vector<L>; 3]
    where
        Table: Columns<L>,
    {
        let row = self.index.of(size);
        let h = size - self.table.entries(1, row);
        [size, self.table.entries(2, row), h * self.table.polynomial(3, row, h)]
    }

    /// The result over 2^⌊k⌋, and k.
    #[inline(always)]
    fn unscaled<L: Lanes>(&self, [size, c, t]: [Vector<L>; 3]) -> (Vector<L>, Vector<L>)
    where
        Table: Columns<L>,
    {
        let shifter = L::Float::SHIFTER / by_width::<L>(16.0, 32.0);
        let factor = size * -self.curvature;
        let shifted = (factor.mul_add(size, c) + t).mul_add(LOG2_E, shifter);
        let k = shifted - shifter;
        let r = factor.mul_add(size, k.mul_add(-SHORT_LN_2.part::<L>(0), c))
            + k.mul_add(-SHORT_LN_2.part::<L>(1), t);
        let power = self.table.entries(0, shifted);
        ((power * r).mul_add(ROW_GROWTH.at(r), power), k)
    }

    /// The result, if it is normal. NaN gives NaN.
    #[inline(always)]
    pub fn normal<L: Lanes>(&self, reduced: [Vector<L>; 3]) -> Vector<L>
    where
        Table: Columns<L>,
    {
        let (value, k) = self.unscaled(reduced);
        value.scale(k)
    }

    /// The result at any magnitude that [`Self::reduce`] takes, with no arithmetic on subnormals.
    #[inline(always)]
    pub fn finite<L: Lanes>(&self, size: Vector<L>) -> Vector<L>
    where
        Table: Columns<L>,
    {
        let (value, k) = self.unscaled(self.reduce(size));
        times_power(value, Integer::nearest(k - 31.0 / 64.0).exponent_bits())
    }
}
