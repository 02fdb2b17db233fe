//! Runs a kernel over slices.
//!
//! Each kernel is compiled into two loops per backend. The main loop makes no call, and returns at
//! the first block that it cannot finish. The edge loop finishes anything, a register at a time.

mod job;
mod register;

pub use job::{Job, Repeated};
pub use register::finish;

use crate::kernel::Kernel;
use crate::lanes::Lanes;
use core::mem::MaybeUninit;

/// Blocks in each pass of a main loop that has two.
const PASS: usize = 16;
/// The most elements that the edge loop takes before the main loop is tried again.
const LONGEST_STRETCH: usize = 1024;
/// Main-loop runs shorter than this many blocks do not repay the switch between loops.
const SHORT_RUN: usize = 4;
/// A shorter slice is likely in the cache, where prefetching only evicts tables.
pub const SHORTEST_PREFETCHED: usize = 1 << 17;
/// A tail with fewer elements is faster one at a time than in a masked register.
const SHORTEST_MASKED_TAIL: usize = 3;

/// One kernel, compiled for one backend.
pub struct Loops<T, const IN: usize, const OUT: usize> {
    pub main: unsafe fn(&Job<T, IN, OUT>, usize) -> usize,
    pub edge: unsafe fn(&Job<T, IN, OUT>, usize, usize),
    /// Elements per step of the main loop.
    pub block: usize,
    /// Elements per step of the edge loop: a power of two that divides `block`.
    pub lanes: usize,
    /// Whether the edge loop can end on part of a register.
    pub masked: bool,
}

impl<T: Copy, const IN: usize, const OUT: usize> Loops<T, IN, OUT> {
    /// # Safety
    /// The job must be valid, and the CPU must have the features of the loops.
    #[inline(never)]
    pub unsafe fn run(&self, job: &Job<T, IN, OUT>, scalar: fn([T; IN]) -> [T; OUT]) {
        let tail = job.len & (self.lanes - 1);
        let end =
            if self.masked && tail >= SHORTEST_MASKED_TAIL { job.len } else { job.len - tail };
        let (mut index, mut stretch) = (0, self.block / 2);
        while index < end {
            // SAFETY: the caller vouches for the job and the CPU. Each range is inside the job,
            // and is whole registers unless the loop is masked.
            unsafe {
                let stop = if end - index >= self.block { (self.main)(job, index) } else { index };
                if stop == end {
                    break;
                }
                // Data that keeps stopping the main loop stays ever longer in the edge loop, so it
                // pays neither for both paths nor for mispredicted branches.
                let crowded = stop - index < SHORT_RUN * self.block;
                stretch = if crowded {
                    self.block.max(2 * stretch).min(LONGEST_STRETCH)
                } else {
                    self.block
                };
                index = end.min(stop + stretch);
                (self.edge)(job, stop, index);
            }
        }
        // SAFETY: the caller vouches for the job.
        unsafe { job.run_scalars(end, scalar) };
    }

    /// One element through the edge loop, in every lane of a register.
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
        // SAFETY: each operand is a `Repeated` of its own, which holds any register.
        unsafe { (self.edge)(&job, 0, self.lanes) };
        outputs.map(|output| output.0[0])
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
            core::arch::asm!("/* {} */", in(reg) &raw const line, options(readonly, nostack, preserves_flags))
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
    let mut leads = [const { MaybeUninit::<K::Lead>::uninit() }; PASS];
    // The first pass is short, so that data that stops the loop at once wastes little.
    let mut count = 1;
    while job.len - index >= L::LEN {
        let leads = &mut leads[..count.min((job.len - index) / L::LEN)];
        count = if size_of::<K::Lead>() == 0 { 1 } else { PASS };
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

/// Computes the elements from `index` up to `end`.
///
/// # Safety
/// The job must be valid and contain the range, which is whole registers unless `L::MASKED`.
#[inline(always)]
pub unsafe fn edge_loop<K, L, const IN: usize, const OUT: usize>(
    job: &Job<L::Float, IN, OUT>,
    mut index: usize,
    end: usize,
    accurate: fn([L::Float; IN]) -> [L::Float; OUT],
) where
    K: Kernel<L, IN, OUT>,
    L: Lanes,
{
    let job = *job;
    align_frame();
    while index < end {
        let count = L::LEN.min(end - index);
        // SAFETY: `count` elements are left, which is a whole register unless `L::MASKED`.
        unsafe {
            job.store(index, count, finish::<K, L, IN, OUT>(job.load(index, count), accurate))
        };
        index += L::LEN;
    }
}
