//! Tables that each lane indexes by itself.

use super::{Doubles, Singles, Vector};
use crate::tables::{Avx512Table, RegisterTable, Table};

impl<const ROWS: usize, const WIDTH: usize> RegisterTable<ROWS, WIDTH> {
    /// The rows numbered by the low bits of `index`.
    #[inline(always)]
    pub fn row<L: Singles>(&self, index: Vector<L>) -> [Vector<L>; WIDTH] {
        let (mut row, mut column) = ([index; WIDTH], 0);
        while column < WIDTH {
            row[column] = Vector(L::look_up(&self.0[column], index.0));
            column += 1;
        }
        row
    }
}

impl<const WIDTH: usize> Avx512Table<WIDTH> {
    /// One column of the rows numbered by the low bits of `index`.
    #[inline(always)]
    pub fn column<L: Doubles>(&self, column: usize, index: Vector<L>) -> Vector<L> {
        Vector(L::look_up_16(&self.0[column], index.0))
    }
}

/// How a lane's bits choose a row.
#[derive(Clone, Copy)]
pub struct Rows {
    count: usize,
    width: usize,
    shift: u32,
}

impl Rows {
    /// 16 elements as 8 rows of two, which bits 1 to 3 choose among.
    pub(super) const EIGHT_TWOS: Self = Self { count: 8, width: 2, shift: 1 };

    /// Any bits give a row inside the table, so lanes that hold garbage are harmless.
    #[inline(always)]
    pub fn offset(self, bits: u64) -> usize {
        let row = (bits >> self.shift) as usize & (self.count.next_power_of_two() - 1);
        self.width * if row < self.count { row } else { self.count - 1 }
    }

    /// The offset for one lane, read from memory: that keeps the vector ports free, where the
    /// compiler would extract each lane with an instruction of its own.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    #[inline(always)]
    pub fn offset_at(self, bits: &u64) -> usize {
        // SAFETY: a reference is valid for reads.
        self.offset(unsafe { core::ptr::read_volatile(bits) })
    }
}

/// One row of a table for each lane.
#[derive(Clone, Copy)]
pub struct Row<L: Doubles, const WIDTH: usize> {
    base: *const f64,
    offsets: L::Offsets,
}

impl<const ROWS: usize, const WIDTH: usize> Table<ROWS, WIDTH> {
    /// The rows numbered by the bits of `index` from `shift` upwards, as many as the table needs.
    /// This is fastest for an index that has been in memory for a while, as one from
    /// `Kernel::prepare` has.
    #[inline(always)]
    pub fn row<L: Doubles>(&'static self, index: &Vector<L>, shift: u32) -> Row<L, WIDTH> {
        let rows = Rows { count: ROWS, width: WIDTH, shift };
        Row { base: self.0.as_ptr().cast(), offsets: L::offsets(&index.0, rows) }
    }
}

impl<const ROWS: usize> Table<ROWS, 2> {
    /// Rows `k` and `k + APART`, for the k in the low bits of `index`, modulo `ROWS − APART`.
    #[inline(always)]
    pub fn rows_apart<const APART: usize, L: Doubles>(
        &'static self,
        index: &Vector<L>,
    ) -> [(Vector<L>, Vector<L>); 2] {
        let offsets =
            L::offsets(&index.0, Rows { count: const { ROWS - APART }, width: 2, shift: 0 });
        // Both rows are inside the table, as a `Row` requires.
        let row = Row::<L, 2> { base: self.0.as_ptr().cast(), offsets };
        [row.columns::<0>(), Row { base: row.base.wrapping_add(2 * APART), ..row }.columns::<0>()]
    }
}

impl<L: Doubles, const WIDTH: usize> Row<L, WIDTH> {
    /// Columns `FIRST` and `FIRST + 1`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn columns<const FIRST: usize>(self) -> (Vector<L>, Vector<L>) {
        const { assert!(FIRST + 2 <= WIDTH) };
        // SAFETY: the table is static, `Rows::offset` gives the start of one of its rows, and
        // both columns lie within a row.
        let (a, b) = unsafe { L::load_twos(self.base.add(FIRST), self.offsets) };
        (Vector(a), Vector(b))
    }

    /// The four columns from `FIRST` on.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn four_columns<const FIRST: usize>(self) -> [Vector<L>; 4] {
        const { assert!(FIRST + 4 <= WIDTH) };
        // SAFETY: as for two columns.
        let [a, b, c, d] = unsafe { L::load_fours(self.base.add(FIRST), self.offsets) };
        [Vector(a), Vector(b), Vector(c), Vector(d)]
    }
}
