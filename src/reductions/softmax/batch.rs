//! Several whole rows at a time, whose terms go through one call of the `exp` kernel.
//!
//! Short rows are transposed in tiles of [`GROUP`] rows, so that each lane works on a row of its own.
//! That does the same arithmetic in the same order as the loops [`along`] a row.

use super::along::{self, GROUP, SHORTEST_GROUPED, Totals};
use super::arithmetic::{Reciprocal, Total, larger, needs_shift, scale, shift};
use super::{Exp, Number, Terms, log1p};
use crate::arrays::PIECE;
use crate::dispatch::vectorized;
use core::hint::black_box;

const MOST_TILES: usize = 4;
const MOST_ROWS: usize = MOST_TILES * GROUP;

/// How many of the remaining rows the next batch takes. They have at most [`PIECE`] columns.
/// A batch that is not tiled has at most [`GROUP`] rows.
#[inline]
pub fn rows_in_batch(rows: usize, columns: usize) -> usize {
    let fit = (PIECE / columns).min(MOST_ROWS).min(rows);
    if is_tiled(fit, columns) { fit / GROUP * GROUP } else { fit }
}

#[inline(always)]
fn is_tiled(rows: usize, columns: usize) -> bool {
    columns < SHORTEST_GROUPED && rows >= GROUP
}

/// The room for a batch.
pub struct Batch<T> {
    exp: Exp<T>,
    columns: usize,
    terms: Terms<T>,
    largest: [T; MOST_ROWS],
    /// Each row's R, and then its E.
    excess: [f64; MOST_ROWS],
}

impl<T: Number> Batch<T> {
    #[inline(always)]
    pub fn new(exp: Exp<T>, columns: usize) -> Self {
        let largest = [T::from_f64(0.0); _];
        Self { exp, columns, terms: Terms::new(), largest, excess: [0.0; _] }
    }

    pub fn softmax(&mut self, rows: usize, input: Option<&[T]>, out: &mut [T]) {
        self.find_terms(rows, input.unwrap_or(out));
        let (columns, largest, terms) =
            (self.columns, &self.largest, &mut self.terms.0[..out.len()]);
        if is_tiled(rows, columns) {
            vectorized(
                #[inline(always)]
                |_| {
                    for (tile, largest) in tiles(terms, columns).zip(largest.as_chunks().0) {
                        normalize_tile(tile, largest);
                    }
                },
            );
            return from_tiles(terms, columns, out);
        }
        vectorized(
            #[inline(always)]
            move |_| {
                let mut totals = Totals::<GROUP>::ZERO;
                for row in 0..rows {
                    let terms = &terms[row * columns..][..columns];
                    totals.set(row, along::total(terms, scale(largest[row]), None));
                }
                let (mut hi, mut lo) = ([0.0; GROUP], [0.0; GROUP]);
                for row in 0..rows {
                    Reciprocal { hi: hi[row], lo: lo[row] } =
                        Reciprocal::of(totals.get(row), largest[row]);
                }
                for row in 0..rows {
                    let terms = &terms[row * columns..][..columns];
                    let out = &mut out[row * columns..][..columns];
                    let reciprocal = Reciprocal { hi: hi[row], lo: lo[row] };
                    along::map(Some(terms), out, |term| reciprocal.times(term));
                }
            },
        );
    }

    pub fn log_softmax(&mut self, rows: usize, input: Option<&[T]>, out: &mut [T]) {
        self.find_excess(rows, input.unwrap_or(out));
        let Self { columns, ref largest, ref excess, .. } = *self;
        vectorized(
            #[inline(always)]
            move |_| {
                for row in 0..rows {
                    let (largest, excess) = (largest[row], T::from_f64(excess[row]));
                    let input = input.map(|xs| &xs[row * columns..][..columns]);
                    let out = &mut out[row * columns..][..columns];
                    along::map(input, out, |x| (x - largest) - excess);
                }
            },
        );
    }

    pub fn logsumexp(&mut self, xs: &[T], out: &mut [T]) {
        self.find_excess(out.len(), xs);
        for ((out, largest), excess) in out.iter_mut().zip(&self.largest).zip(&self.excess) {
            *out = T::from_f64(largest.to_f64() + excess);
        }
    }

    /// Sets `largest` and `terms`.
    fn find_terms(&mut self, rows: usize, xs: &[T]) {
        let (columns, largest) = (self.columns, &mut self.largest);
        let terms = &mut self.terms.0[..xs.len()];
        if is_tiled(rows, columns) {
            to_tiles(xs, columns, terms);
            vectorized(
                #[inline(always)]
                |_| {
                    for (tile, largest) in tiles(terms, columns).zip(largest.as_chunks_mut().0) {
                        shift_tile(tile, largest);
                    }
                },
            );
        } else {
            let is_shifted = vectorized(
                #[inline(always)]
                |_| {
                    let mut is_shifted = false;
                    for row in 0..rows {
                        largest[row] = along::largest(&xs[row * columns..][..columns]);
                        is_shifted |= needs_shift(largest[row]);
                    }
                    if is_shifted {
                        for row in 0..rows {
                            let xs = &xs[row * columns..][..columns];
                            let terms = &mut terms[row * columns..][..columns];
                            let shift = shift(largest[row]);
                            along::map(Some(xs), terms, |x| x - shift);
                        }
                    }
                    is_shifted
                },
            );
            if !is_shifted {
                return self.exp.write(xs, terms);
            }
        }
        self.exp.overwrite(terms);
    }

    /// Sets `largest` and `excess`.
    fn find_excess(&mut self, rows: usize, xs: &[T]) {
        self.find_terms(rows, xs);
        let (columns, largest, rests) = (self.columns, &self.largest, &mut self.excess);
        let (terms, mut peaks) = (&mut self.terms.0[..xs.len()], *largest);
        peaks[..rows].iter_mut().for_each(|largest| *largest = *largest - shift(*largest));
        self.exp.overwrite(&mut peaks[..rows]);
        vectorized(
            #[inline(always)]
            |_| {
                if is_tiled(rows, columns) {
                    for (index, tile) in tiles(terms, columns).enumerate() {
                        let (largest, peaks) =
                            (&largest.as_chunks().0[index], &peaks.as_chunks().0[index]);
                        let totals = add_tile(tile, largest, Some(peaks));
                        let rests = &mut rests.as_chunks_mut::<GROUP>().0[index];
                        for lane in 0..GROUP {
                            rests[lane] = totals.get(lane).rest(largest[lane], peaks[lane]);
                        }
                    }
                } else {
                    for row in 0..rows {
                        let (terms, largest) = (&terms[row * columns..][..columns], largest[row]);
                        let total = along::total(terms, scale(largest), Some(peaks[row]));
                        rests[row] = total.rest(largest, peaks[row]);
                    }
                }
            },
        );
        log1p(&mut rests[..rows]);
    }
}

/// The columns of [`GROUP`] rows. For the `black_box` in each loop over them, see [`along`].
type Tile<T> = [[T; GROUP]];

#[inline(always)]
fn tiles<T>(terms: &mut [T], columns: usize) -> impl Iterator<Item = &mut Tile<T>> {
    terms.as_chunks_mut().0.chunks_mut(columns)
}

/// This and its inverse stay outside `vectorized`, where they would use slow gathers and scatters.
#[inline(never)]
fn to_tiles<T: Copy>(xs: &[T], columns: usize, terms: &mut [T]) {
    for (tile, rows) in tiles(terms, columns).zip(xs.chunks(GROUP * columns)) {
        let columns = tile.len();
        for lane in (0..GROUP).step_by(4) {
            let (a, rest) = rows[lane * columns..].split_at(columns);
            let (b, rest) = rest.split_at(columns);
            let (c, rest) = rest.split_at(columns);
            let d = &rest[..columns];
            for column in 0..columns {
                tile[column][lane..lane + 4]
                    .copy_from_slice(&[a[column], b[column], c[column], d[column]]);
                black_box(());
            }
        }
    }
}

#[inline(never)]
fn from_tiles<T: Copy>(terms: &mut [T], columns: usize, out: &mut [T]) {
    for (tile, rows) in tiles(terms, columns).zip(out.chunks_mut(GROUP * columns)) {
        let columns = tile.len();
        for lane in (0..GROUP).step_by(4) {
            let (a, rest) = rows[lane * columns..].split_at_mut(columns);
            let (b, rest) = rest.split_at_mut(columns);
            let (c, rest) = rest.split_at_mut(columns);
            let d = &mut rest[..columns];
            for column in 0..columns {
                let four = &tile[column][lane..lane + 4];
                (a[column], b[column], c[column], d[column]) = (four[0], four[1], four[2], four[3]);
                black_box(());
            }
        }
    }
}

/// Finds the largest element of each row, and subtracts the row's shift.
#[inline(always)]
fn shift_tile<T: Number>(tile: &mut Tile<T>, largest: &mut [T; GROUP]) {
    let mut lanes = [T::from_f64(f64::NEG_INFINITY); GROUP];
    for column in &*tile {
        for lane in 0..GROUP {
            lanes[lane] = larger(column[lane], lanes[lane]);
        }
        black_box(());
    }
    *largest = lanes;
    for lane in &mut lanes {
        *lane = shift(*lane);
    }
    for column in tile {
        for lane in 0..GROUP {
            column[lane] = column[lane] - lanes[lane];
        }
        black_box(());
    }
}

#[inline(always)]
fn add_tile<T: Number>(
    tile: &Tile<T>,
    largest: &[T; GROUP],
    left_out: Option<&[T; GROUP]>,
) -> Totals<GROUP> {
    let (mut totals, mut scales) = (Totals::ZERO, [0.0; GROUP]);
    for lane in 0..GROUP {
        scales[lane] = scale(largest[lane]);
    }
    for column in tile {
        for lane in 0..GROUP {
            let term = Total::of(column[lane], scales[lane], left_out.map(|peaks| peaks[lane]));
            totals.set(lane, totals.get(lane).plus::<T>(term));
        }
        black_box(());
    }
    totals
}

#[inline(always)]
fn normalize_tile<T: Number>(tile: &mut Tile<T>, largest: &[T; GROUP]) {
    let (totals, mut hi, mut lo) = (add_tile(tile, largest, None), [0.0; GROUP], [0.0; GROUP]);
    for lane in 0..GROUP {
        Reciprocal { hi: hi[lane], lo: lo[lane] } = Reciprocal::of(totals.get(lane), largest[lane]);
    }
    for column in tile {
        for lane in 0..GROUP {
            column[lane] = Reciprocal { hi: hi[lane], lo: lo[lane] }.times(column[lane]);
        }
        black_box(());
    }
}
