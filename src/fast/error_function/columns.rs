//! Piecewise polynomials for AVX-512, where two registers hold a column of 16 `f64` or 32 `f32`.

use crate::fast_kernels::support::*;
use crate::tables::{Avx512Table, RegisterTable};

pub trait Columns<L: Lanes> {
    const WIDTH: usize;

    /// One column of the rows numbered by the low bits of `row`.
    fn entries(&self, column: usize, row: Vector<L>) -> Vector<L>;

    /// The polynomial whose coefficients are the columns from `first` on.
    #[inline(always)]
    fn polynomial(&self, first: usize, row: Vector<L>, h: Vector<L>) -> Vector<L> {
        let mut column = Self::WIDTH - 1;
        let mut sum = self.entries(column, row);
        // The high terms of a long polynomial go in two chains in h², which halves their latency.
        if const { Self::WIDTH > 8 } {
            let square = square(h);
            column -= 1;
            let mut other = self.entries(column, row);
            while column >= first + 4 {
                sum = sum.mul_add(square, self.entries(column - 1, row));
                other = other.mul_add(square, self.entries(column - 2, row));
                column -= 2;
            }
            sum = sum.mul_add(h, other);
        }
        while column > first {
            column -= 1;
            sum = sum.mul_add(h, self.entries(column, row));
        }
        sum
    }
}

impl<L: Doubles, const WIDTH: usize> Columns<L> for Avx512Table<WIDTH> {
    const WIDTH: usize = WIDTH;

    #[inline(always)]
    fn entries(&self, column: usize, row: Vector<L>) -> Vector<L> {
        self.column(column, row)
    }
}

impl<L: Singles, const WIDTH: usize> Columns<L> for RegisterTable<32, WIDTH> {
    const WIDTH: usize = WIDTH;

    #[inline(always)]
    fn entries(&self, column: usize, row: Vector<L>) -> Vector<L> {
        Vector(L::look_up(&self.0[column], row.0))
    }
}
