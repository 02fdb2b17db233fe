//! Tables, for code that serves both widths.

use super::support::*;
use crate::tables::{Avx512Table, RegisterTable};

/// A table that AVX-512 keeps in two registers for each column: 16 rows of `f64`, or 32 of `f32`.
pub struct Rows<const WIDTH: usize>(
    pub &'static Avx512Table<WIDTH>,
    pub &'static RegisterTable<32, WIDTH>,
);

impl<const WIDTH: usize> Rows<WIDTH> {
    /// One column of the rows numbered by the low bits of `index`.
    #[inline(always)]
    pub fn column<L: ReadsRows>(&self, column: usize, index: Vector<L>) -> Vector<L> {
        if const { L::Float::IS_DOUBLE } {
            L::Float::from_doubles(self.0.column(column, L::Float::to_doubles(index)))
        } else {
            L::Float::look_up(&self.1.0[column], index)
        }
    }
}

/// The number of bits in a row's index. Without AVX-512, a register holds 8 rows of `f32`, and the
/// tables of `f64` are in memory.
pub const fn row_bits<L: Lanes>() -> u32 {
    match (is_avx512::<L>(), L::Float::IS_DOUBLE) {
        (true, true) => 4,
        (true, false) => 5,
        (false, true) => 8,
        (false, false) => 3,
    }
}

/// Lanes of either width, for code that reads tables. Every register is one.
pub trait ReadsRows: Lanes<Float: Width<Self>> {}

impl<L: Lanes<Float: Width<L>>> ReadsRows for L {}

/// Lends the operations of one width to the branch for that width.
pub trait Width<L> {
    type Doubles: Doubles;

    fn to_doubles(x: Vector<L>) -> Vector<Self::Doubles>;
    fn from_doubles(x: Vector<Self::Doubles>) -> Vector<L>;
    /// See [`Singles::look_up`].
    fn look_up<const ROWS: usize>(column: &[f32; ROWS], index: Vector<L>) -> Vector<L>;
}

impl<L: Doubles> Width<L> for f64 {
    type Doubles = L;

    #[inline(always)]
    fn to_doubles(x: Vector<L>) -> Vector<L> {
        x
    }

    #[inline(always)]
    fn from_doubles(x: Vector<L>) -> Vector<L> {
        x
    }

    fn look_up<const ROWS: usize>(_: &[f32; ROWS], _: Vector<L>) -> Vector<L> {
        unreachable!("this table is for f32")
    }
}

impl<L: Singles> Width<L> for f32 {
    type Doubles = L::Wide;

    #[inline(always)]
    fn to_doubles(x: Vector<L>) -> Vector<L::Wide> {
        x.widen()
    }

    #[inline(always)]
    fn from_doubles(x: Vector<L::Wide>) -> Vector<L> {
        Vector::narrow(x)
    }

    #[inline(always)]
    fn look_up<const ROWS: usize>(column: &[f32; ROWS], index: Vector<L>) -> Vector<L> {
        Vector(L::look_up(column, index.0))
    }
}
