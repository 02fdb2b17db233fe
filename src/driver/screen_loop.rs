//! The loops that apply a [screen](super::screen). None of them makes a call.

use super::Job;
use super::memory::{Known, recall};
use super::screen::FREQUENT;
use super::sieve::{LONGEST_SPAN, WORD};
use super::stage_loops::Stage;
use crate::kernel::{Attempt, Kernel, OptionalStage};
use crate::lanes::{Lanes, Mask, Vector};
use core::marker::PhantomData;

/// Runs one pass over a job, given the frequent arguments and their results.
///
/// The job must be valid, and the CPU must have the loop's features. Each pointer of the pass must
/// be valid for all of the job's elements, which are whole registers except in [`Pass::Mark`].
pub type ScreenLoop<T, const IN: usize, const OUT: usize> =
    unsafe fn(&Job<T, IN, OUT>, &[Known<T, IN, OUT>], Pass<T, IN, OUT>) -> bool;

pub enum Pass<T, const IN: usize, const OUT: usize> {
    /// Copies the arguments there, with an element that is not screened in place of each that is.
    /// If there is no such element, the loop writes nothing and returns false.
    Hide([*mut T; IN]),
    /// Stores the screen's results, and these for the other elements.
    Merge([*mut T; OUT]),
    /// After a sieve, finishes the screened elements that are undone, and adds them to these marks.
    /// The job is at most one span, and a partial register is left out.
    Mark(*mut u64),
}

struct Frequent<T, const IN: usize, const OUT: usize, const COUNT: usize>(
    [Known<T, IN, OUT>; COUNT],
);

impl<L: Lanes, const IN: usize, const OUT: usize, const COUNT: usize> Stage<L, IN, OUT>
    for Frequent<L::Float, IN, OUT, COUNT>
{
    #[inline(always)]
    fn attempt(&self, args: [Vector<L>; IN]) -> Attempt<L, OUT> {
        recall(&self.0, args)
    }
}

struct SpecialValues<K>(PhantomData<K>);

impl<K: Kernel<L, IN, OUT>, L: Lanes, const IN: usize, const OUT: usize> Stage<L, IN, OUT>
    for SpecialValues<K>
{
    #[inline(always)]
    fn attempt(&self, args: [Vector<L>; IN]) -> Attempt<L, OUT> {
        K::special_values(args).attempt()
    }
}

/// # Safety
/// As for a [`ScreenLoop`].
#[inline(always)]
pub unsafe fn frequent_screen_loop<L: Lanes, const IN: usize, const OUT: usize>(
    job: &Job<L::Float, IN, OUT>,
    known: &[Known<L::Float, IN, OUT>],
    pass: Pass<L::Float, IN, OUT>,
) -> bool {
    // SAFETY: passed on to the caller.
    unsafe {
        match *known {
            [only] => run::<_, L, IN, OUT>(&Frequent([only]), job, pass),
            [first, second @ last] | [first, second, last] => run::<_, L, IN, OUT>(
                &Frequent::<_, IN, OUT, FREQUENT>([first, second, last]),
                job,
                pass,
            ),
            // A screen of frequent arguments knows at least one, and at most three.
            _ => core::hint::unreachable_unchecked(),
        }
    }
}

/// # Safety
/// As for a [`ScreenLoop`].
#[inline(always)]
pub unsafe fn special_screen_loop<K, L, const IN: usize, const OUT: usize>(
    job: &Job<L::Float, IN, OUT>,
    pass: Pass<L::Float, IN, OUT>,
) -> bool
where
    K: Kernel<L, IN, OUT>,
    L: Lanes,
{
    // SAFETY: passed on to the caller.
    unsafe { run::<_, L, IN, OUT>(&SpecialValues::<K>(PhantomData), job, pass) }
}

/// # Safety
/// As for a [`ScreenLoop`].
#[inline(always)]
unsafe fn run<S: Stage<L, IN, OUT>, L: Lanes, const IN: usize, const OUT: usize>(
    screen: &S,
    job: &Job<L::Float, IN, OUT>,
    pass: Pass<L::Float, IN, OUT>,
) -> bool {
    let job = *job;
    // SAFETY: passed on to the caller. Only registers with masks have sieves.
    unsafe {
        match pass {
            Pass::Hide(outputs) => {
                let Job { len, inputs, strides, .. } = job;
                return hide::<S, L, IN, OUT>(screen, Job { len, outputs, inputs, strides });
            }
            Pass::Merge(outputs) => merge::<S, L, IN, OUT>(screen, job, Job { outputs, ..job }),
            Pass::Mark(marks) if L::MASKED => mark::<S, L, IN, OUT>(screen, job, marks),
            Pass::Mark(_) => {}
        }
    }
    true
}

#[inline(always)]
unsafe fn hide<S: Stage<L, IN, OUT>, L: Lanes, const IN: usize, const OUT: usize>(
    screen: &S,
    copy: Job<L::Float, IN, IN>,
) -> bool {
    let (mut index, mut stand_in) = (0, [Vector::<L>::splat(0.0); IN]);
    // SAFETY: the job is whole registers.
    unsafe {
        let ordinary = loop {
            if index == copy.len {
                return false;
            }
            let screened = screen.attempt(copy.load(index, L::LEN)).done;
            if !screened.all() {
                break copy.args(index + screened.bits().trailing_ones() as usize);
            }
            index += L::LEN;
        };
        for which in 0..IN {
            stand_in[which] = Vector(L::splat(ordinary[which]));
        }
        index = 0;
        while index < copy.len {
            let args = copy.load(index, L::LEN);
            let hidden = Attempt { values: stand_in, done: screen.attempt(args).done };
            copy.store(index, L::LEN, hidden.or(Attempt::finished_all(args)).values);
            index += L::LEN;
        }
    }
    true
}

#[inline(always)]
unsafe fn merge<S: Stage<L, IN, OUT>, L: Lanes, const IN: usize, const OUT: usize>(
    screen: &S,
    job: Job<L::Float, IN, OUT>,
    others: Job<L::Float, IN, OUT>,
) {
    let (others, mut index) = (others.results(), 0);
    while index < job.len {
        // SAFETY: both jobs are whole registers.
        unsafe {
            let others = Attempt::finished_all(others.load(index, L::LEN));
            job.store(index, L::LEN, screen.attempt(job.load(index, L::LEN)).or(others).values);
        }
        index += L::LEN;
    }
}

#[inline(always)]
unsafe fn mark<S: Stage<L, IN, OUT>, L: Lanes, const IN: usize, const OUT: usize>(
    screen: &S,
    job: Job<L::Float, IN, OUT>,
    marks: *mut u64,
) {
    // The screen's marks are stored by themselves, and joined with the sieve's at the end. The compiler
    // would take any logic on the two by way of the integer registers.
    let mut screened = [0_u64; LONGEST_SPAN / WORD];
    let (done, found) = (marks.cast::<L::Mask>(), screened.as_mut_ptr().cast::<L::Mask>());
    // SAFETY: the job has each register, whose mark is one bit for each lane, and is at most one
    // span. The lanes that are done hold results.
    unsafe {
        for register in 0..job.len / L::LEN {
            let (index, done) = (register * L::LEN, Mask::<L>(done.add(register).read()));
            let attempt = screen.attempt(job.load(index, L::LEN));
            for which in 0..OUT {
                // In place, a result may look like a screened argument, so it is stored again.
                let to = job.outputs[which].add(index);
                let value =
                    done.select(Vector(L::load_where(to, 1, done.0)), attempt.values[which]);
                L::store_where(to, value.0, attempt.done.0, found.add(register));
            }
        }
        for word in 0..job.len.div_ceil(WORD) {
            *marks.add(word) |= *screened.get_unchecked(word);
        }
    }
}
