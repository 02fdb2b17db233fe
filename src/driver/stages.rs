//! Takes part of a job through the stages that follow the main path.

use super::memory::are_same;
use super::piece::PIECE_BYTES;
use super::{Job, Memory, Piece, Repeated, ScreenLoop};
use crate::format::Format;
use core::mem::MaybeUninit;
use core::ops::Range;

/// A loop that finishes some lanes of a piece. It returns in how many registers it could do every
/// lane.
type SecondLoop<T, const IN: usize, const OUT: usize> = unsafe fn(&mut Piece<T, IN, OUT>) -> u32;

/// The later stages of one kernel, compiled for one backend.
pub struct Stages<T, const IN: usize, const OUT: usize> {
    pub edge: unsafe fn(&mut Piece<T, IN, OUT>),
    pub second: Option<SecondLoop<T, IN, OUT>>,
    pub recall: unsafe fn(&mut Piece<T, IN, OUT>, &Memory<T, IN, OUT>) -> u32,
    pub frequent_screen: ScreenLoop<T, IN, OUT>,
    pub special_screen: Option<ScreenLoop<T, IN, OUT>>,
    pub accurate: fn([T; IN]) -> [T; OUT],
    /// The elements of one register: a power of two.
    pub lanes: usize,
    /// Whether the loops can end on part of a register.
    pub masked: bool,
}

/// The stages that serve only some arguments.
#[derive(Clone, Copy, PartialEq)]
enum Partial {
    Second,
    Recall,
}

/// What the earlier pieces of a call have shown.
pub struct History<T, const IN: usize, const OUT: usize> {
    memory: Option<Memory<T, IN, OUT>>,
    /// A stage that lately finished most registers by itself. It runs before the edge path, which
    /// those registers then skip.
    favourite: Option<Partial>,
    /// The order of the stages after the edge path. Once the second stage fails to finish most
    /// registers, the memory goes before it: recalling a frequent argument costs less.
    order: [Partial; 2],
}

impl<T, const IN: usize, const OUT: usize> History<T, IN, OUT> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { memory: None, favourite: None, order: [Partial::Second, Partial::Recall] }
    }
}

/// Room for one operand of a piece.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Copied(MaybeUninit<[u8; PIECE_BYTES]>);

impl<T: Format, const IN: usize, const OUT: usize> Stages<T, IN, OUT> {
    /// Computes the elements in `range`.
    ///
    /// # Safety
    /// The job must be valid and contain the range, which is whole registers unless the stages are
    /// masked. The CPU must have the features of the loops.
    #[inline(never)]
    pub unsafe fn run(
        &self,
        job: &Job<T, IN, OUT>,
        range: Range<usize>,
        history: &mut History<T, IN, OUT>,
    ) {
        let mut copies = [Copied(MaybeUninit::uninit()); OUT];
        let mut start = range.start;
        while start < range.end {
            let end = range.end.min(start + PIECE_BYTES / size_of::<T>());
            let mut part = job.part(start..end);
            for (output, copy) in part.outputs.into_iter().zip(&mut copies) {
                let copy = copy.0.as_mut_ptr().cast::<T>();
                for input in part.inputs.iter_mut().filter(|input| **input == output) {
                    // SAFETY: an output that is an input is readable, and a piece fits in the copy.
                    unsafe { copy.copy_from_nonoverlapping(output, part.len) };
                    *input = copy;
                }
            }
            // SAFETY: the part is valid, and its outputs are no longer inputs.
            unsafe { self.finish(&mut Piece::new(part, self.lanes), history) };
            start = end;
        }
    }

    /// # Safety
    /// The piece must be new, and made for these stages. The CPU must have their features.
    #[inline(always)]
    unsafe fn finish(&self, piece: &mut Piece<T, IN, OUT>, history: &mut History<T, IN, OUT>) {
        // SAFETY: the outputs are zeroed or written by the edge loop before a stage merges into
        // them, and the edge loop has seen every register that is still pending after it.
        unsafe {
            if let Some(favourite) = history.favourite {
                piece.job.outputs.iter().for_each(|output| output.write_bytes(0, piece.job.len));
                if !self.does_most(favourite, piece, history) {
                    history.favourite = None;
                }
                if piece.pending == 0 {
                    return;
                }
            }
            (self.edge)(piece);
            for stage in history.order {
                if stage == Partial::Recall {
                    self.remember_frequent(piece, history);
                }
                if piece.pending == 0 {
                    return;
                }
                if self.does_most(stage, piece, history) {
                    history.favourite.get_or_insert(stage);
                } else if stage == Partial::Second {
                    history.order = [Partial::Recall, Partial::Second];
                }
            }
            for index in piece.undone_elements(self.lanes) {
                let memory = history.memory.get_or_insert_with(Memory::new);
                piece.job.run_scalar(index, |args| memory.recall_or(args, self.accurate));
            }
        }
    }

    /// If at least three of the next four undone elements repeat the first, this settles it and
    /// remembers it, so that the recall loop finishes the repeats.
    ///
    /// # Safety
    /// The edge loop must have seen the piece.
    #[inline(always)]
    unsafe fn remember_frequent(
        &self,
        piece: &Piece<T, IN, OUT>,
        history: &mut History<T, IN, OUT>,
    ) {
        // SAFETY: a stage leaves undone only lanes that are elements of the job.
        let mut undone =
            piece.undone_elements(self.lanes).map(|index| unsafe { piece.job.args(index) });
        let Some(first) = undone.next() else { return };
        if undone.take(4).filter(|next| are_same(next, &first)).count() >= 3 {
            history.memory.get_or_insert_with(Memory::new).recall_or(first, self.accurate);
        }
    }

    /// Runs a stage, and returns whether it could do most of the pending registers by itself.
    ///
    /// # Safety
    /// As for [`Self::finish`], but the piece's outputs must be initialized.
    #[inline(always)]
    unsafe fn does_most(
        &self,
        stage: Partial,
        piece: &mut Piece<T, IN, OUT>,
        history: &History<T, IN, OUT>,
    ) -> bool {
        let pending = piece.pending;
        // SAFETY: passed on to the caller.
        let whole = unsafe {
            match (stage, self.second, &history.memory) {
                (Partial::Second, Some(second), _) => second(piece),
                (Partial::Recall, _, Some(memory)) => (self.recall)(piece, memory),
                _ => return false,
            }
        };
        4 * whole >= 3 * pending.count_ones()
    }

    /// Finishes one element, by running the stages with it in every lane of a register.
    ///
    /// # Safety
    /// The CPU must have the features of the loops.
    #[inline(never)]
    pub unsafe fn finish_one(&self, args: [T; IN]) -> [T; OUT] {
        let inputs = args.map(|arg| Repeated([arg; _]));
        let mut outputs = [inputs[0]; OUT];
        let job = Job {
            len: self.lanes,
            outputs: outputs.each_mut().map(|output| output.0.as_mut_ptr()),
            inputs: inputs.each_ref().map(|input| input.0.as_ptr()),
            strides: [0; IN],
        };
        let mut piece = Piece::new(job, self.lanes);
        // SAFETY: each operand is an initialized `Repeated` of its own, which holds any register.
        unsafe {
            if let Some(second) = self.second {
                second(&mut piece);
            }
            (self.edge)(&mut piece);
        }
        if piece.pending == 0 { outputs.map(|output| output.0[0]) } else { (self.accurate)(args) }
    }
}
