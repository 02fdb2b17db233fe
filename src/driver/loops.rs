//! The loops that are compiled for each backend. None of them makes a call.

use super::{Job, Memory, Piece, SHORTEST_PREFETCHED};
use crate::kernel::{Attempt, Kernel};
use crate::lanes::{Lanes, Vector};
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// The most blocks in each pass of a main loop that has two.
const PASS: usize = 16;

/// Room for the leads of one pass. It bounds the loop's use of the stack.
#[repr(C, align(64))]
struct Leads(MaybeUninit<[u8; 3072]>);

impl Leads {
    #[inline(always)]
    fn slots<Lead>(&mut self) -> &mut [MaybeUninit<Lead>] {
        const { assert!(size_of::<Lead>() <= size_of::<Self>() && align_of::<Lead>() <= 64) };
        let count = size_of::<Self>().checked_div(size_of::<Lead>()).unwrap_or(1).min(PASS);
        // SAFETY: that many leads fit and are aligned, and none is taken to be initialized.
        unsafe { core::slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), count) }
    }
}

/// Aligns the caller's stack frame to a cache line. The compiler spills wide registers to wherever
/// the stack happens to be, and a spill that crosses a page can halve a loop's speed.
#[inline(always)]
fn align_frame() {
    #[cfg(target_arch = "x86_64")]
    {
        #[repr(align(64))]
        struct Line(#[expect(dead_code)] MaybeUninit<u8>);
        let line = Line(MaybeUninit::uninit());
        // SAFETY: there is no instruction.
        unsafe {
            core::arch::asm!(
                "/* {} */",
                in(reg) &raw const line,
                options(readonly, nostack, preserves_flags),
            )
        };
    }
}

/// Computes whole blocks from `index` on, and returns the index of the first one not stored.
///
/// # Safety
/// The job must be valid, and `index` at most its length.
#[inline(always)]
pub unsafe fn main_loop<K, L, const IN: usize, const OUT: usize>(
    job: &Job<L::Float, IN, OUT>,
    mut index: usize,
) -> usize
where
    K: Kernel<L, IN, OUT>,
    L: Lanes,
{
    let job = *job;
    align_frame();
    let mut room = Leads(MaybeUninit::uninit());
    let leads = room.slots::<K::Lead>();
    let most = leads.len();
    // The first pass is short, so that data that stops the loop at once wastes little.
    let mut count = 1;
    while job.len - index >= L::LEN {
        let leads = &mut leads[..count.min((job.len - index) / L::LEN)];
        count = most;
        for (block, lead) in leads.iter_mut().enumerate() {
            // SAFETY: there is a whole block for each of the leads.
            lead.write(K::lead(unsafe { job.load(index + block * L::LEN, L::LEN) }));
        }
        for lead in leads {
            if L::LEN * size_of::<L::Float>() >= 64 && job.len >= SHORTEST_PREFETCHED {
                job.prefetch(index, L::LEN);
            }
            // SAFETY: as above, and the first pass wrote the lead.
            let attempt = unsafe { K::follow(job.load(index, L::LEN), lead.assume_init_ref()) };
            if !attempt.done.all() {
                return index;
            }
            // SAFETY: as above.
            unsafe { job.store(index, L::LEN, attempt.values) };
            index += L::LEN;
        }
    }
    index
}

/// Runs the edge path on each pending register of a piece, and overwrites its results.
///
/// # Safety
/// The piece must have been made for registers like `L`.
#[inline(always)]
pub unsafe fn edge_loop<K, L, const IN: usize, const OUT: usize>(
    piece: &mut Piece<L::Float, IN, OUT>,
) where
    K: Kernel<L, IN, OUT>,
    L: Lanes,
{
    // SAFETY: passed on to the caller.
    unsafe { stage_loop::<_, L, IN, OUT>(&EdgePath::<K>(PhantomData), piece) };
}

/// Runs the second stage on each pending register. Returns how many it could do wholly by itself.
///
/// # Safety
/// The piece must have been made for registers like `L`, and its outputs must be initialized.
#[inline(always)]
pub unsafe fn second_loop<K, L, const IN: usize, const OUT: usize>(
    piece: &mut Piece<L::Float, IN, OUT>,
) -> u32
where
    K: Kernel<L, IN, OUT>,
    L: Lanes,
{
    // SAFETY: passed on to the caller.
    unsafe { stage_loop::<_, L, IN, OUT>(&SecondStage::<K>(PhantomData), piece) }
}

/// As [`second_loop`], for the arguments in a memory. One copy serves every kernel.
///
/// # Safety
/// As for [`second_loop`].
#[inline(always)]
pub unsafe fn recall_loop<L: Lanes, const IN: usize, const OUT: usize>(
    piece: &mut Piece<L::Float, IN, OUT>,
    memory: &Memory<L::Float, IN, OUT>,
) -> u32 {
    // SAFETY: passed on to the caller.
    unsafe { stage_loop::<_, L, IN, OUT>(memory, piece) }
}

/// A trait rather than a closure, which would be compiled without the backend's features.
trait Stage<L: Lanes, const IN: usize, const OUT: usize> {
    /// Whether the lanes that the stage leaves undone keep what earlier stages stored.
    const MERGES: bool = true;

    fn attempt(&self, args: [Vector<L>; IN]) -> Attempt<L, OUT>;
}

struct EdgePath<K>(PhantomData<K>);

impl<K: Kernel<L, IN, OUT>, L: Lanes, const IN: usize, const OUT: usize> Stage<L, IN, OUT>
    for EdgePath<K>
{
    const MERGES: bool = false;

    #[inline(always)]
    fn attempt(&self, args: [Vector<L>; IN]) -> Attempt<L, OUT> {
        K::edge_path(args)
    }
}

struct SecondStage<K>(PhantomData<K>);

impl<K: Kernel<L, IN, OUT>, L: Lanes, const IN: usize, const OUT: usize> Stage<L, IN, OUT>
    for SecondStage<K>
{
    #[inline(always)]
    fn attempt(&self, args: [Vector<L>; IN]) -> Attempt<L, OUT> {
        K::second_stage(args)
    }
}

impl<L: Lanes, const IN: usize, const OUT: usize> Stage<L, IN, OUT> for Memory<L::Float, IN, OUT> {
    #[inline(always)]
    fn attempt(&self, args: [Vector<L>; IN]) -> Attempt<L, OUT> {
        self.recall_lanes(args)
    }
}

/// # Safety
/// The piece must have been made for registers like `L`. If the stage merges, its outputs must be
/// initialized.
#[inline(always)]
unsafe fn stage_loop<S: Stage<L, IN, OUT>, L: Lanes, const IN: usize, const OUT: usize>(
    stage: &S,
    piece: &mut Piece<L::Float, IN, OUT>,
) -> u32 {
    let job = piece.job;
    align_frame();
    let (mut todo, mut pending, mut whole) = (piece.pending, 0, 0);
    while todo != 0 {
        let (register, rest) = (todo.trailing_zeros() as usize, todo & (todo - 1));
        let index = register * L::LEN;
        let count = if L::MASKED { L::LEN.min(job.len - index) } else { L::LEN };
        // SAFETY: a pending register has `count` elements of the job, which is valid.
        let undone = unsafe {
            let mut attempt = stage.attempt(job.load(index, count));
            let undone =
                (attempt.done.bits() ^ ((1 << L::LEN) - 1)) as u16 & (u16::MAX >> (16 - count));
            if S::MERGES {
                attempt = attempt.or(Attempt::finished_all(job.results().load(index, count)));
            }
            job.store(index, count, attempt.values);
            undone
        };
        let left = if S::MERGES { undone & piece.undone[register] } else { undone };
        piece.undone[register] = left;
        pending |= if left == 0 { 0 } else { todo ^ rest };
        whole += u32::from(undone == 0);
        todo = rest;
    }
    piece.pending = pending;
    whole
}
