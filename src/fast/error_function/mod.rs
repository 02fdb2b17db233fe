//! The error function and its complement.

mod columns;
mod erf;
mod erfc;
pub mod gaussian_tail;

pub use erf::Erf;
pub use erfc::Erfc;

use crate::fast_kernels::support::*;
use crate::tables::Piecewise;

/// A piecewise polynomial of the default tier at an offset h from a grid point, as its constant
/// term and the rest.
#[inline(always)]
fn constant_and_rest<L: Doubles, const ROWS: usize>(
    table: Piecewise<ROWS>,
    point: &Vector<L>,
    h: Vector<L>,
) -> (Vector<L>, Vector<L>) {
    let row = table.rows.row(point, 52 - table.grid.bits);
    let [c4, c5, c7, c1_lo] = row.four_columns::<4>();
    let (c0_lo, c6) = (c7 << 28, c1_lo << 28);
    let higher = c7.mul_add(h, c6).mul_add(h, c5).mul_add(h, c4);
    let [c0, c1, c2, c3] = row.four_columns::<0>();
    (c0, higher.mul_add(h, c3).mul_add(h, c2).mul_add(h, c1).mul_add(h, c0_lo))
}
