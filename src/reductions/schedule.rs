//! Cuts slices into runs, and merges the runs' results in an order that only the length decides.

use crate::arrays::check_lengths;
use core::array::from_fn;
use core::ops::Range;

/// The elements of a run: a whole number of blocks of either width. The order of a sum depends on
/// this, so it must never change.
pub const RUN: usize = 1536;

/// Slices of one length.
pub struct Slices<'a, T, const IN: usize, const OUT: usize> {
    pub inputs: [&'a [T]; IN],
    pub outputs: [&'a mut [T]; OUT],
    pub len: usize,
}

impl<'a, T, const IN: usize, const OUT: usize> Slices<'a, T, IN, OUT> {
    #[inline]
    #[track_caller]
    pub fn new(inputs: [&'a [T]; IN], outputs: [&'a mut [T]; OUT]) -> Self {
        const { assert!(IN + OUT > 0, "a formula needs at least one slice") };
        let len = if IN > 0 { inputs[0].len() } else { outputs[0].len() };
        for input in inputs {
            check_lengths(len, input.len());
        }
        for output in &outputs {
            check_lengths(len, output.len());
        }
        Self { inputs, outputs, len }
    }

    #[inline]
    pub fn reborrow(&mut self) -> Slices<'_, T, IN, OUT> {
        let outputs = self.outputs.each_mut().map(|output| &mut **output);
        Slices { inputs: self.inputs, outputs, len: self.len }
    }
}

/// Elements that can be cut into runs.
pub trait Splits: Sized {
    fn count(&self) -> usize;
    fn split_at(self, len: usize) -> (Self, Self);

    /// Cuts several runs in two, after the greatest power of two of them that leaves some.
    #[inline]
    fn split(self) -> (Self, Self) {
        let len = self.count().div_ceil(RUN).next_power_of_two() / 2 * RUN;
        self.split_at(len)
    }
}

impl<T, const IN: usize, const OUT: usize> Splits for Slices<'_, T, IN, OUT> {
    #[inline]
    fn count(&self) -> usize {
        self.len
    }

    #[inline]
    fn split_at(mut self, len: usize) -> (Self, Self) {
        let inputs = from_fn(|which| self.inputs[which].split_off(..len).expect("it is longer"));
        let outputs =
            from_fn(|which| self.outputs[which].split_off_mut(..len).expect("it is longer"));
        (Self { inputs, outputs, len }, Self { len: self.len - len, ..self })
    }
}

impl Splits for Range<usize> {
    #[inline]
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn split_at(self, len: usize) -> (Self, Self) {
        (self.start..self.start + len, self.start + len..self.end)
    }
}

/// Where the runs are computed. The caller must be in the default floating-point mode.
pub trait Schedule {
    /// The most elements that are not worth cutting in two for [`Self::join`].
    const LONGEST_UNSHARED: usize = usize::MAX;

    /// Runs both, perhaps at the same time.
    fn join<R: Send>(
        first: impl FnOnce() -> R + Send,
        second: impl FnOnce() -> R + Send,
    ) -> (R, R) {
        (first(), second())
    }

    /// Merges what `visit` makes of each run. An empty slice is one run. `visit` is `dyn` so that its
    /// large frame is not inlined into the recursion.
    fn fold<P: Splits + Send, R: Send>(
        all: P,
        visit: &(dyn Fn(P) -> R + Sync),
        merge: fn(R, R) -> R,
    ) -> R;

    /// Calls `visit` on parts of any length that make up the whole.
    #[inline(always)]
    fn for_each<P: Splits + Send>(all: P, visit: &(impl Fn(P) + Sync)) {
        Self::fold(all, visit, |(), ()| ());
    }
}

/// A schedule that can run the closure `F`.
///
/// # Safety
/// Unless `F` is `Sync`, the schedule must stay on the calling thread.
pub unsafe trait Runs<F>: Schedule {}

/// The calling thread.
pub enum ThisThread {}

// SAFETY: it stays on the calling thread.
unsafe impl<F> Runs<F> for ThisThread {}

impl Schedule for ThisThread {
    fn fold<P: Splits + Send, R: Send>(
        all: P,
        visit: &(dyn Fn(P) -> R + Sync),
        merge: fn(R, R) -> R,
    ) -> R {
        if all.count() <= RUN {
            return visit(all);
        }
        let (first, rest) = all.split();
        merge(Self::fold(first, visit, merge), Self::fold(rest, visit, merge))
    }

    #[inline(always)]
    fn for_each<P: Splits + Send>(all: P, visit: &(impl Fn(P) + Sync)) {
        visit(all);
    }
}

#[cfg(feature = "rayon")]
/// The threads of rayon's current pool.
pub enum Threads {}

// SAFETY: the closure is `Sync`.
#[cfg(feature = "rayon")]
unsafe impl<F: Sync> Runs<F> for Threads {}

#[cfg(feature = "rayon")]
impl Schedule for Threads {
    /// A short formula finishes this many elements before another thread wakes.
    const LONGEST_UNSHARED: usize = 16 * RUN;

    fn join<R: Send>(
        first: impl FnOnce() -> R + Send,
        second: impl FnOnce() -> R + Send,
    ) -> (R, R) {
        // A thread of the pool has a mode of its own.
        use crate::environment::in_default_mode;
        rayon::join(|| in_default_mode(first), || in_default_mode(second))
    }

    fn fold<P: Splits + Send, R: Send>(
        all: P,
        visit: &(dyn Fn(P) -> R + Sync),
        merge: fn(R, R) -> R,
    ) -> R {
        if all.count() <= Self::LONGEST_UNSHARED {
            return ThisThread::fold(all, visit, merge);
        }
        let (first, rest) = all.split();
        let fold = |part| Self::fold(part, visit, merge);
        let (first, rest) = Self::join(|| fold(first), || fold(rest));
        merge(first, rest)
    }
}
