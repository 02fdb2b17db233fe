//! One row that is too long for a batch. Each pass takes it a piece at a time, on any threads.

use super::arithmetic::{Reciprocal, Total, larger, needs_shift, scale, shift};
use super::{Exp, Number, Terms, along, log1p};
use crate::arrays::{PIECE, Precision, is_half, read_widened, write_narrowed};
use crate::dispatch::vectorized;
use crate::format::Format;
use crate::reductions::{RUN, Schedule, Slices};

pub fn softmax<P: Precision, S: Schedule, const IN: usize>(
    exp: Exp<P::ComputedIn>,
    mut row: Slices<'_, P, IN, 1>,
) {
    let largest = largest::<P, S>(source(&row));
    let find_terms = |input: Option<&[_]>, terms: &mut [_]| find_terms(exp, largest, input, terms);
    // An output of 16 bits cannot hold the terms, so they are computed twice.
    let total = if const { is_half::<P>() } {
        total::<P, S>(exp, source(&row), largest, None)
    } else {
        let keep_terms = |input: Option<&[_]>, terms: &mut [_]| {
            find_terms(input, terms);
            let totals = terms.chunks(PIECE).map(|terms| add(terms, largest, None));
            totals.fold(Total::default(), Total::plus::<P::ComputedIn>)
        };
        write::<P, S, _, IN>(row.reborrow(), keep_terms, Total::plus::<P::ComputedIn>)
    };
    let reciprocal = Reciprocal::of(total, largest);
    let normalize = |input: Option<&[_]>, terms: &mut [_]| {
        if const { is_half::<P>() } {
            find_terms(input, terms);
        }
        map(None, terms, move |term| reciprocal.times(term));
    };
    write::<P, S, _, IN>(row, normalize, |(), ()| ());
}

pub fn log_softmax<P: Precision, S: Schedule, const IN: usize>(
    exp: Exp<P::ComputedIn>,
    row: Slices<'_, P, IN, 1>,
) {
    let (largest, excess) = largest_and_excess::<P, S>(exp, source(&row));
    let excess = P::ComputedIn::from_f64(excess);
    let subtract =
        |input: Option<&[_]>, out: &mut [_]| map(input, out, move |x| (x - largest) - excess);
    write::<P, S, _, IN>(row, subtract, |(), ()| ());
}

pub fn logsumexp<P: Precision, S: Schedule>(exp: Exp<P::ComputedIn>, xs: &[P]) -> P::ComputedIn {
    let (largest, excess) = largest_and_excess::<P, S>(exp, xs);
    Format::from_f64(largest.to_f64() + excess)
}

fn largest_and_excess<P: Precision, S: Schedule>(
    exp: Exp<P::ComputedIn>,
    xs: &[P],
) -> (P::ComputedIn, f64) {
    let largest = largest::<P, S>(xs);
    let mut peak = [largest - shift(largest)];
    exp.overwrite(&mut peak);
    let mut excess = [total::<P, S>(exp, xs, largest, Some(peak[0])).rest(largest, peak[0])];
    log1p(&mut excess);
    (largest, excess[0])
}

fn largest<P: Precision, S: Schedule>(xs: &[P]) -> P::ComputedIn {
    let in_piece = |xs: &[_]| {
        vectorized(
            #[inline(always)]
            move |_| along::largest(xs),
        )
    };
    read::<P, S, _>(xs, longest_piece::<P>(), in_piece, larger)
}

fn total<P: Precision, S: Schedule>(
    exp: Exp<P::ComputedIn>,
    xs: &[P],
    largest: P::ComputedIn,
    left_out: Option<P::ComputedIn>,
) -> Total {
    let in_piece = |xs: &[_]| {
        let mut terms = Terms::new();
        let terms = &mut terms.0[..xs.len()];
        find_terms(exp, largest, Some(xs), terms);
        add(terms, largest, left_out)
    };
    read::<P, S, _>(xs, PIECE, in_piece, Total::plus::<P::ComputedIn>)
}

fn find_terms<T: Number>(exp: Exp<T>, largest: T, input: Option<&[T]>, terms: &mut [T]) {
    if needs_shift(largest) {
        let shift = shift(largest);
        map(input, terms, move |x| x - shift);
        exp.overwrite(terms);
    } else if let Some(xs) = input {
        exp.write(xs, terms);
    } else {
        exp.overwrite(terms);
    }
}

fn add<T: Number>(terms: &[T], largest: T, left_out: Option<T>) -> Total {
    vectorized(
        #[inline(always)]
        move |_| match left_out {
            Some(peak) => along::total(terms, scale(largest), Some(peak)),
            None => along::total(terms, scale(largest), None),
        },
    )
}

#[inline(always)]
fn map<T: Number>(input: Option<&[T]>, out: &mut [T], operation: impl Fn(T) -> T) {
    vectorized(
        #[inline(always)]
        move |_| along::map(input, out, operation),
    );
}

#[inline(always)]
fn source<'a, P, const IN: usize>(row: &'a Slices<'_, P, IN, 1>) -> &'a [P] {
    row.inputs.first().copied().unwrap_or(&*row.outputs[0])
}

/// Only 16-bit floats pass through a buffer.
const fn longest_piece<P: Precision>() -> usize {
    if is_half::<P>() { PIECE } else { RUN }
}

/// Merges what `visit` makes of each piece.
fn read<P: Precision, S: Schedule, R: Send>(
    xs: &[P],
    piece: usize,
    visit: impl Fn(&[P::ComputedIn]) -> R + Sync,
    merge: fn(R, R) -> R,
) -> R {
    let in_run = |run: Slices<'_, P, 1, 0>| {
        let results = run.inputs[0].chunks(piece).map(|xs| read_widened(xs, &visit));
        results.reduce(merge).expect("a long row has no empty run")
    };
    S::fold(Slices::new([xs], []), &in_run, merge)
}

/// As [`read`], for a `visit` that writes.
fn write<P: Precision, S: Schedule, R: Send, const IN: usize>(
    row: Slices<'_, P, IN, 1>,
    visit: impl Fn(Option<&[P::ComputedIn]>, &mut [P::ComputedIn]) -> R + Sync,
    merge: fn(R, R) -> R,
) -> R {
    let in_run = |Slices { inputs, outputs: [out], .. }: Slices<'_, P, IN, 1>| {
        let mut inputs = inputs.first().map(|xs| xs.chunks(longest_piece::<P>()));
        let results = out
            .chunks_mut(longest_piece::<P>())
            .map(|out| write_narrowed(inputs.as_mut().and_then(Iterator::next), out, &visit));
        results.reduce(merge).expect("a long row has no empty run")
    };
    S::fold(row, &in_run, merge)
}
