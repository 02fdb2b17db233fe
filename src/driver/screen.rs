//! Keeps zeros, masks and NaN from slowing a slice down.
//!
//! Once the main path has left such arguments undone, a *screen* answers them in a few operations.
//! It knows the results of up to three frequent arguments. Where a special value meets other
//! arguments that vary, it is the kernel's [`Kernel::special_values`] instead. Data without such
//! arguments never has a screen, and pays nothing for it.

use super::memory::{Known, are_same};
use super::room::{LEAST_ROOM, Line, lines};
use super::screen_loop::{Pass, ScreenLoop};
use super::{Job, Loops, Repeated, SHORTEST_PREFETCHED};
use crate::format::Format;
#[cfg(doc)]
use crate::kernel::Kernel;
use core::array::from_fn;
use core::mem::MaybeUninit;

/// The most arguments that a screen knows.
pub(super) const FREQUENT: usize = 3;
/// After this many elements a screen is dropped, in case the data has changed.
const LIFETIME: usize = 1 << 14;

/// The bytes for the copies of some blocks' arguments, and then for their results.
const COPIES: usize = 1280;

/// How many elements of each operand fit in [`COPIES`].
const fn capacity<T>(inputs: usize, outputs: usize) -> usize {
    COPIES / size_of::<T>() / if inputs > outputs { inputs } else { outputs }
}

#[inline(always)]
fn columns<T, const COUNT: usize>(start: *mut Line, capacity: usize) -> [*mut T; COUNT] {
    from_fn(|which| start.cast::<T>().wrapping_add(which * capacity))
}

pub(super) struct Screen<T, const IN: usize, const OUT: usize> {
    /// The loop that applies the screen, if there is one.
    apply: Option<ScreenLoop<T, IN, OUT>>,
    /// The first `count` are initialized.
    known: [MaybeUninit<Known<T, IN, OUT>>; FREQUENT],
    count: usize,
    /// The index at which the screen was last extended.
    since: usize,
    /// How often the main loop has stopped since then.
    stops: usize,
    /// The last frequent arguments that the main loop turned out to serve by itself.
    served: Option<[T; IN]>,
}

/// Whether the value is a zero, an infinity or a NaN.
#[inline(always)]
fn is_special<T: Format>(value: T) -> bool {
    (value.pattern() & !T::SIGN_BIT).wrapping_sub(1) >= T::EXPONENT_MASK - 1
}

impl<T: Format, const IN: usize, const OUT: usize> Screen<T, IN, OUT> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let known = [MaybeUninit::uninit(); FREQUENT];
        Self { apply: None, known, count: 0, since: 0, stops: 0, served: None }
    }

    #[inline(always)]
    fn known(&self) -> &[Known<T, IN, OUT>] {
        // SAFETY: that many are initialized, and they fit.
        unsafe { self.known.get_unchecked(..self.count).assume_init_ref() }
    }

    /// Whether there is a screen for the elements from `index` on.
    #[inline(always)]
    pub(super) fn is_up(&mut self, index: usize) -> bool {
        if self.apply.is_some() && index > self.since + LIFETIME {
            (self.apply, self.count, self.stops) = (None, 0, 0);
        }
        self.apply.is_some()
    }

    /// # Safety
    /// As for a [`ScreenLoop`]. The screen must be up.
    #[inline(always)]
    pub(super) unsafe fn run(&self, job: &Job<T, IN, OUT>, pass: Pass<T, IN, OUT>) -> bool {
        // SAFETY: passed on to the caller.
        unsafe { self.apply.unwrap_unchecked()(job, self.known(), pass) }
    }
}

impl<T: Format, const IN: usize, const OUT: usize> Loops<T, IN, OUT> {
    /// Extends the screen to the element at `index`, and returns whether it has changed.
    ///
    /// # Safety
    /// The job must be valid, and have that element's arguments.
    #[inline(never)]
    unsafe fn extend(
        &self,
        screen: &mut Screen<T, IN, OUT>,
        job: &Job<T, IN, OUT>,
        index: usize,
        scalar: fn([T; IN]) -> [T; OUT],
    ) -> bool {
        // SAFETY: passed on to the caller.
        let args = unsafe { job.args(index) };
        // Arguments that are all special, as in `hypot(0, 0)`, are likely to come together again.
        let specials = args.into_iter().filter(|&arg| is_special(arg)).count();
        let varies = job.strides == [1; IN] && (1..IN).contains(&specials);
        let is_kernels = screen.apply.is_some() && screen.count == 0;
        match self.stages.special_screen {
            _ if is_kernels => return false,
            Some(special) if varies => (screen.apply, screen.count) = (Some(special), 0),
            _ if screen.count == FREQUENT => return false,
            _ if screen.known().iter().any(|(known, _)| are_same(known, &args)) => return false,
            _ => {
                screen.known[screen.count].write((args, scalar(args)));
                screen.apply = Some(self.stages.frequent_screen);
                screen.count += 1;
            }
        }
        (screen.since, screen.stops) = (index, 0);
        true
    }

    /// Given two elements that a sieve left undone, this extends the screen if the first is special
    /// or the second repeats it. It returns whether the screen has changed.
    ///
    /// # Safety
    /// The job must be valid, and have the arguments of both.
    #[inline(always)]
    pub(super) unsafe fn learn_from_sieve(
        &self,
        screen: &mut Screen<T, IN, OUT>,
        job: &Job<T, IN, OUT>,
        [first, second]: [usize; 2],
        scalar: fn([T; IN]) -> [T; OUT],
    ) -> bool {
        // SAFETY: passed on to the caller.
        unsafe {
            let args = job.args(first);
            (args.into_iter().any(is_special) || are_same(&args, &job.args(second)))
                && self.extend(screen, job, first, scalar)
        }
    }

    /// Given where the main loop stopped, this extends the screen if a special or repeated element
    /// of that block is the cause. It returns whether the screen has changed.
    ///
    /// # Safety
    /// As for [`Self::run`]. The job must have the arguments of a whole block from `stop` on.
    #[inline(always)]
    pub(super) unsafe fn learn_from_stop(
        &self,
        screen: &mut Screen<T, IN, OUT>,
        job: &Job<T, IN, OUT>,
        stop: usize,
        scalar: fn([T; IN]) -> [T; OUT],
    ) -> bool {
        // Hard arguments stop the loop too, so the search gets rarer while it finds nothing.
        screen.stops += 1;
        // SAFETY: passed on to the caller.
        unsafe {
            screen.stops.is_power_of_two()
                && self
                    .cause_of_stop(screen, job, stop)
                    .is_some_and(|index| self.extend(screen, job, index, scalar))
        }
    }

    /// # Safety
    /// As for [`Self::learn_from_stop`].
    #[inline(never)]
    unsafe fn cause_of_stop(
        &self,
        screen: &mut Screen<T, IN, OUT>,
        job: &Job<T, IN, OUT>,
        stop: usize,
    ) -> Option<usize> {
        // SAFETY: only elements of the block are read.
        let args = |index| unsafe { job.args(index) };
        let is_new = |&index: &usize| {
            let mut seen = screen.known().iter().map(|entry| &entry.0).chain(&screen.served);
            !seen.any(|seen| are_same(seen, &args(index)))
        };
        // The first argument is searched first, since the bits of an integer may look special.
        let block = stop..stop + self.block;
        let special = (0..IN).filter(|&which| job.strides[which] == 1).find_map(|which| {
            block.clone().filter(|&index| is_special(args(index)[which])).find(is_new)
        });
        let repeats = |&index: &usize| are_same(&args(index), &args(index - 1));
        let suspect = special.or_else(|| (stop + 1..block.end).filter(repeats).find(is_new))?;

        // The main loop does not say which lane stopped it, so it gets a block of the suspect alone.
        const { assert!(256 * OUT <= COPIES / 2) };
        let inputs = args(suspect).map(|arg| Repeated([arg; _]));
        let (mut results, mut room) =
            ([Line::UNUSED; lines(COPIES / 2)], [Line::UNUSED; lines(LEAST_ROOM)]);
        let trial = Job {
            len: self.block,
            outputs: columns(results.as_mut_ptr(), self.block),
            inputs: inputs.each_ref().map(|input| input.0.as_ptr()),
            strides: [0; IN],
        };
        // SAFETY: a block is at most 256 bytes of each output, and the caller vouches for the CPU.
        if unsafe { (self.main)(&trial, 0, &mut room) } == trial.len {
            screen.served = Some(args(suspect));
            return None;
        }
        Some(suspect)
    }

    /// The main loop, on copies of the arguments in which an ordinary element stands in for the
    /// screened ones. It returns the index of the first element not stored, also if the screen was dropped.
    ///
    /// # Safety
    /// As for [`Self::run`]. The screen must be up, and the main loop must not be a sieve's.
    #[inline(never)]
    pub(super) unsafe fn behind_screen(
        &self,
        screen: &mut Screen<T, IN, OUT>,
        job: &Job<T, IN, OUT>,
        mut index: usize,
    ) -> usize {
        let capacity = capacity::<T>(IN, OUT);
        let (mut buffer, mut room) =
            ([Line::UNUSED; lines(COPIES)], [Line::UNUSED; lines(LEAST_ROOM)]);
        let buffer = buffer.as_mut_ptr();
        let (copies, results) = (columns::<T, IN>(buffer, capacity), columns(buffer, capacity));
        let mut copied = Job {
            len: capacity - capacity % self.block,
            outputs: results,
            inputs: from_fn(|which| match job.strides[which] {
                0 => job.inputs[which],
                _ => copies[which].cast_const(),
            }),
            strides: job.strides,
        };
        // SAFETY: each part is whole registers of the job, and fits in the buffer. The copied job is
        // valid once the copies are written, and its outputs are inputs or overlap none.
        unsafe {
            while job.len - index >= self.block && screen.is_up(index) {
                let left = job.len - index;
                if left < copied.len {
                    copied.len = left - left % self.block;
                }
                if job.len >= SHORTEST_PREFETCHED {
                    job.prefetch(index, copied.len);
                }
                let mut part = job.part(index..index + copied.len);
                if screen.run(&part, Pass::Hide(copies)) {
                    part.len = (self.main)(&copied, 0, &mut room);
                } else {
                    results.iter().for_each(|column: &*mut T| column.write_bytes(0, part.len));
                }
                screen.run(&part, Pass::Merge(results));
                index += part.len;
                if part.len < copied.len {
                    break;
                }
            }
        }
        index
    }
}
