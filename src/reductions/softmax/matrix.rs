//! The operands of a call along rows, with their shapes checked.

use crate::reductions::{Schedule, Slices};

/// Rows that lie one after another. With no input, the output is overwritten.
pub struct Matrix<'a, P, const IN: usize> {
    pub(super) input: [&'a [P]; IN],
    pub(super) output: &'a mut [P],
    pub(super) rows: usize,
    pub(super) columns: usize,
    results_per_row: usize,
}

impl<'a, P, const IN: usize> Matrix<'a, P, IN> {
    /// One row, which may be empty, with a result for each element.
    #[inline]
    #[track_caller]
    pub fn row(input: [&'a [P]; IN], output: &'a mut [P]) -> Self {
        let columns = output.len().max(1);
        Self::new(input, columns, output)
    }

    /// With a result for each element.
    #[inline]
    #[track_caller]
    pub fn new(input: [&'a [P]; IN], columns: usize, output: &'a mut [P]) -> Self {
        let Slices { outputs: [output], len, .. } = Slices::new(input, [output]);
        Self { input, output, rows: count_rows(len, columns), columns, results_per_row: columns }
    }

    /// Returns the first rows, and keeps the rest.
    #[inline]
    pub(super) fn take_rows(&mut self, rows: usize) -> Self {
        let (elements, results) = (rows * self.columns, rows * self.results_per_row);
        let input = self.input.each_mut().map(|xs| xs.split_off(..elements).expect("it has them"));
        let output = self.output.split_off_mut(..results).expect("it has them");
        self.rows -= rows;
        Self { input, output, rows, ..*self }
    }

    /// Shares whole rows among the threads of a schedule.
    pub(super) fn share<S: Schedule>(mut self, visit: &(dyn Fn(Matrix<'_, P, IN>) + Sync))
    where
        P: Send + Sync,
    {
        if self.rows == 1 || self.rows * self.columns <= S::LONGEST_UNSHARED {
            return visit(self);
        }
        let first = self.take_rows(self.rows / 2);
        S::join(|| first.share::<S>(visit), || self.share::<S>(visit));
    }
}

impl<'a, P> Matrix<'a, P, 1> {
    /// With a result for each row.
    #[inline]
    #[track_caller]
    pub fn reduced(xs: &'a [P], columns: usize, output: &'a mut [P]) -> Self {
        let (rows, results) = (count_rows(xs.len(), columns), output.len());
        assert!(
            rows == results,
            "halfulp: the output must have one element for each row, \
             but there are {rows} rows and it has {results}"
        );
        Self { input: [xs], output, rows, columns, results_per_row: 1 }
    }
}

#[inline]
#[track_caller]
fn count_rows(len: usize, columns: usize) -> usize {
    assert!(columns > 0, "halfulp: a matrix must have at least one column, but it has {columns}");
    assert!(
        len.is_multiple_of(columns),
        "halfulp: a matrix must have whole rows, but it has {len} elements and {columns} columns"
    );
    len / columns
}
