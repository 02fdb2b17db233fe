//! The loop of the main path, which makes no call.

use super::{Job, SHORTEST_PREFETCHED};
use crate::kernel::Kernel;
use crate::lanes::Lanes;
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
pub(super) fn align_frame() {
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
