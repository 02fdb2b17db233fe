//! Runs a kernel's *sieve*: a main path for AVX-512, whose loop does not branch on its results.
//!
//! The loop stores the lanes that are done under a mask, and saves the masks as *marks*. The other
//! elements are packed into batches for the later stages, so each costs one lane there and not a
//! whole block.

use super::main_loop::align_frame;
use super::piece::set_bits;
use super::room::{Line, lines};
use super::screen::Screen;
use super::stages::History;
use super::{Job, LONGEST_DETOUR, Loops, Pass, Room, SHORTEST_MASKED_TAIL, SHORTEST_PREFETCHED};
use crate::format::Format;
use crate::kernel::{Attempt, Kernel};
use crate::lanes::Lanes;
use core::array::from_fn;
use core::mem::MaybeUninit;

/// The elements that one `u64` of marks covers.
pub(super) const WORD: usize = 64;
/// The most elements in one run of the loop.
pub(super) const LONGEST_SPAN: usize = 16 * WORD;
/// How many undone elements go through the later stages together.
const BATCH: usize = 32;

/// Runs the sieve on the elements from `start` on, and returns the job's length. It writes their
/// marks into the room, in whole words with zeros past the last element.
///
/// # Safety
/// The job must be valid, and longer than `start`. The room must hold the marks.
#[inline(always)]
pub unsafe fn sieve_loop<K, L, const IN: usize, const OUT: usize>(
    job: &Job<L::Float, IN, OUT>,
    start: usize,
    room: &mut Room,
) -> usize
where
    K: Kernel<L, IN, OUT>,
    L: Lanes,
{
    assert!(8 * size_of::<L::Mask>() == L::LEN && WORD.is_multiple_of(L::LEN));
    align_frame();
    let (end, words) = (job.len, room.as_mut_ptr().cast::<u64>());
    let tail = end - (end - start) % L::LEN;
    let (mut part, mut index, mut stop, mut mark) = (*job, start, tail, words.cast::<L::Mask>());
    // A partial block at the end is copied into a whole one, for which the loop runs once more. So
    // the loop needs no branch for it.
    let (mut args, mut results) =
        (MaybeUninit::<[L; IN]>::uninit(), MaybeUninit::<[L; OUT]>::uninit());
    let (args, results) = (args.as_mut_ptr().cast::<L>(), results.as_mut_ptr().cast::<L>());
    let mut in_tail = false;
    // SAFETY: only the job's elements before `end` are read or written. The room has a bit for each
    // lane of each block, and a mask is one bit for each of its lanes, in order. Only the results
    // that were marked are read.
    unsafe {
        words.add((end - start - 1) / WORD).write(0);
        loop {
            while index < stop {
                if part.len >= SHORTEST_PREFETCHED {
                    part.prefetch(index, L::LEN);
                }
                let Attempt { values, done } = K::main_path(part.load(index, L::LEN));
                // Undone lanes are not stored, so a call in place still has their arguments.
                for (output, value) in part.outputs.iter().zip(&values) {
                    L::store_where(output.add(index), value.0, done.0, mark);
                }
                (index, mark) = (index + L::LEN, mark.add(1));
            }
            if in_tail || tail == end {
                break;
            }
            let lanes = L::mask_of_bits((1 << (end - tail)) - 1);
            for which in 0..IN {
                args.add(which).write(L::load_where(
                    job.input(which, tail),
                    job.strides[which],
                    lanes,
                ));
                part.inputs[which] = args.add(which).cast();
            }
            for which in 0..OUT {
                part.outputs[which] = results.add(which).cast();
            }
            (part.len, part.strides, index, stop, in_tail) = (L::LEN, [1; IN], 0, L::LEN, true);
        }
        if in_tail {
            let mark = mark.sub(1);
            let done = L::mask_and(mark.read_volatile(), L::mask_of_bits((1 << (end - tail)) - 1));
            for which in 0..OUT {
                let values = L::load_where(results.add(which).cast(), 1, done);
                L::store_where(job.outputs[which].add(tail), values, done, mark);
            }
        }
    }
    end
}

/// Room for one operand of a batch.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Packed<T: Copy>([MaybeUninit<T>; BATCH]);

impl<T: Format, const IN: usize, const OUT: usize> Loops<T, IN, OUT> {
    /// # Safety
    /// As for [`Self::run`]. The main loop must be a sieve's.
    #[inline(never)]
    pub(super) unsafe fn sift(&self, job: &Job<T, IN, OUT>, scalar: fn([T; IN]) -> [T; OUT]) {
        let (mut history, mut marks) = (History::new(), [Line::UNUSED; lines(LONGEST_SPAN / 8)]);
        let (mut batch, mut waiting) = ([MaybeUninit::<usize>::uninit(); BATCH], 0);
        let (mut index, mut longest, mut detour, mut screen) = (0, 2 * WORD, WORD, Screen::new());
        // SAFETY: the caller vouches for the job and the CPU, whose stages are masked. The loop has
        // written each word that is read. The batch has room for one more index, and the first
        // `waiting` are those of undone elements.
        unsafe {
            while index < job.len {
                let span = index..job.len.min(index + longest);
                (self.main)(&Job { len: span.end, ..*job }, index, &mut marks);
                let (words, count) = (marks.as_mut_ptr().cast::<u64>(), span.len().div_ceil(WORD));
                *words.add(count - 1) |= !(u64::MAX >> (count * WORD - span.len()));
                if screen.is_up(index) {
                    screen.run(&job.part(span.clone()), Pass::Mark(words));
                }
                // Most words are all done, and a branch on each would be mispredicted.
                let is_pending = |word| u64::from(words.add(word).read() != u64::MAX);
                let mut pending = (0..count).rfold(0, |later, word| 2 * later + is_pending(word));
                let mut left = 0;
                while pending != 0 {
                    let word = pending.trailing_zeros() as usize;
                    let (start, undone) = (index + word * WORD, !words.add(word).read());
                    let mut elements = set_bits(undone).map(|lane| start + lane);
                    if let (Some(first), Some(second)) = (elements.next(), elements.next())
                        && self.learn_from_sieve(&mut screen, job, [first, second], scalar)
                    {
                        screen.run(&job.part(start..span.end), Pass::Mark(words.add(word)));
                        continue;
                    }
                    for lane in set_bits(undone) {
                        batch.get_unchecked_mut(waiting).write(start + lane);
                        (waiting, left) = (waiting + 1, left + 1);
                        if waiting == BATCH {
                            self.finish_batch(job, batch.assume_init_ref(), &mut history);
                            waiting = 0;
                        }
                    }
                    pending &= pending - 1;
                }
                index = span.end;
                // If over a quarter of the lanes are undone, packing them costs more than the sieve
                // saves, so a detour follows.
                if 4 * left > longest && index < job.len {
                    (detour, longest) = (LONGEST_DETOUR.min(4 * detour), WORD);
                    self.stages.run(job, index..job.len.min(index + detour), &mut history);
                    index += detour;
                } else {
                    // After a detour, such data is likely to come again.
                    let growth = if detour == WORD { 16 } else { 2 };
                    (detour, longest) = (WORD, LONGEST_SPAN.min(growth * longest));
                }
            }
            let batch = batch.get_unchecked(..waiting).assume_init_ref();
            if waiting >= SHORTEST_MASKED_TAIL {
                self.finish_batch(job, batch, &mut history);
            } else {
                batch.iter().for_each(|&index| job.run_scalar(index, scalar));
            }
        }
    }

    /// # Safety
    /// As for [`Self::sift`]. The batch must have at most [`BATCH`] indices of the job.
    #[inline(never)]
    unsafe fn finish_batch(
        &self,
        job: &Job<T, IN, OUT>,
        batch: &[usize],
        history: &mut History<T, IN, OUT>,
    ) {
        let room = Packed([MaybeUninit::<T>::uninit(); BATCH]);
        let (mut inputs, mut outputs) = ([room; IN], [room; OUT]);
        let inputs: [*mut T; IN] = inputs.each_mut().map(|input| input.0.as_mut_ptr().cast());
        let packed = Job {
            len: batch.len(),
            outputs: outputs.each_mut().map(|output| output.0.as_mut_ptr().cast::<T>()),
            inputs: from_fn(|which| inputs[which].cast_const()),
            strides: [1; IN],
        };
        // SAFETY: the packed job is valid once its inputs are written, and the stages write all of
        // its outputs.
        unsafe {
            for (place, &index) in batch.iter().enumerate() {
                for (input, arg) in inputs.iter().zip(job.args(index)) {
                    input.add(place).write(arg);
                }
            }
            self.stages.run(&packed, 0..packed.len, history);
            for (place, &index) in batch.iter().enumerate() {
                for (output, results) in job.outputs.iter().zip(packed.outputs) {
                    output.add(index).write(results.add(place).read());
                }
            }
        }
    }
}
