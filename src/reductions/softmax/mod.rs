//! Softmax and its relatives, along the rows of a matrix.
//!
//! [`arithmetic`] has the method and its errors. Rows of up to [`PIECE`] columns go through a
//! [`Batch`], and others through [`long`]. The width alone decides the order of a sum, so a row's bits
//! depend neither on the other rows nor on the threads.

mod along;
mod arithmetic;
mod batch;
mod long;
mod matrix;

pub use matrix::Matrix;

use super::{Schedule, Slices};
use crate::arrays::{
    Call, Input, Output, PIECE, Precision, Routine, narrowed, read_widened, write_narrowed,
};
use crate::dispatch::{Code, KernelFloat, rounded};
use crate::format::Format;
use batch::{Batch, rows_in_batch};

/// `f32` or `f64`.
pub trait Number: Precision<ComputedIn = Self> + KernelFloat + Format {}

impl<T: Precision<ComputedIn = T> + KernelFloat + Format> Number for T {}

/// The `exp` of one tier.
#[derive(Clone, Copy)]
pub struct Exp<T>(Routine<T, 1, 1>);

impl<T: Number> Exp<T> {
    #[inline(always)]
    pub fn new(code: &'static Code<1, 1>) -> Self {
        Self(Routine::of::<T>(code))
    }

    fn write(self, xs: &[T], out: &mut [T]) {
        Call::on_slices([Input::<T>::slice(xs)], [Output::of(out)]).run_in_default_mode(self.0);
    }

    fn overwrite(self, xs: &mut [T]) {
        overwrite(self.0, xs);
    }
}

#[inline]
fn log1p(xs: &mut [f64]) {
    overwrite(Routine::of::<f64>(rounded::log1p), xs);
}

#[inline(always)]
fn overwrite<T: Number>(routine: Routine<T, 1, 1>, xs: &mut [T]) {
    let (input, output) = Output::in_place(xs);
    Call::on_slices([input], [output]).run_in_default_mode(routine);
}

/// Room for the terms of a piece.
#[repr(align(64))]
struct Terms<T>([T; PIECE]);

impl<T: Number> Terms<T> {
    #[inline(always)]
    fn new() -> Self {
        Self([T::from_f64(0.0); PIECE])
    }
}

pub fn softmax<P: Precision, S: Schedule, const IN: usize>(
    exp: Exp<P::ComputedIn>,
    matrix: Matrix<'_, P, IN>,
) {
    for_each_batch::<P, S, IN>(
        exp,
        matrix,
        |batch, Matrix { input, output, rows, .. }| {
            write_narrowed(input.first().copied(), output, |xs, out| batch.softmax(rows, xs, out));
        },
        |row| long::softmax::<P, S, IN>(exp, Slices::new(row.input, [row.output])),
    );
}

pub fn log_softmax<P: Precision, S: Schedule, const IN: usize>(
    exp: Exp<P::ComputedIn>,
    matrix: Matrix<'_, P, IN>,
) {
    for_each_batch::<P, S, IN>(
        exp,
        matrix,
        |batch, Matrix { input, output, rows, .. }| {
            write_narrowed(input.first().copied(), output, |xs, out| {
                batch.log_softmax(rows, xs, out)
            });
        },
        |row| long::log_softmax::<P, S, IN>(exp, Slices::new(row.input, [row.output])),
    );
}

pub fn logsumexp<P: Precision, S: Schedule>(exp: Exp<P::ComputedIn>, matrix: Matrix<'_, P, 1>) {
    for_each_batch::<P, S, 1>(
        exp,
        matrix,
        |batch, Matrix { input: [xs], output, .. }| {
            read_widened(xs, |xs| write_narrowed(None, output, |_, out| batch.logsumexp(xs, out)));
        },
        |Matrix { input: [xs], output, .. }| {
            output[0] = narrowed(long::logsumexp::<P, S>(exp, xs));
        },
    );
}

pub fn logsumexp_of_row<P: Precision, S: Schedule>(exp: Exp<P::ComputedIn>, xs: &[P]) -> P {
    let Some(&any) = xs.first() else { return narrowed(Format::from_f64(f64::NEG_INFINITY)) };
    let mut result = [any];
    logsumexp::<P, S>(exp, Matrix::reduced(xs, xs.len(), &mut result));
    result[0]
}

#[inline(always)]
fn for_each_batch<P: Precision, S: Schedule, const IN: usize>(
    exp: Exp<P::ComputedIn>,
    matrix: Matrix<'_, P, IN>,
    short_rows: impl Fn(&mut Batch<P::ComputedIn>, Matrix<'_, P, IN>) + Sync,
    long_row: impl Fn(Matrix<'_, P, IN>) + Sync,
) {
    let in_batches = |mut part: Matrix<'_, P, IN>| {
        let mut batch = Batch::new(exp, part.columns);
        while part.rows > 0 {
            short_rows(&mut batch, part.take_rows(rows_in_batch(part.rows, part.columns)));
        }
    };
    let one_by_one = |mut part: Matrix<'_, P, IN>| {
        while part.rows > 0 {
            long_row(part.take_rows(1));
        }
    };
    let visit: &(dyn Fn(Matrix<'_, P, IN>) + Sync) =
        if matrix.columns <= PIECE { &in_batches } else { &one_by_one };
    crate::environment::in_default_mode(|| matrix.share::<S>(visit));
}
