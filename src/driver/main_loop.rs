//! The loop of the main path, which makes no call.
//!
//! It prepares several blocks in one pass, and evaluates them in a second. Each pass has a shorter
//! chain of dependent steps than the whole path, so the CPU overlaps more blocks.

use super::room::LEAST_ROOM;
use super::{Job, Room, SHORTEST_PREFETCHED};
use crate::kernel::Kernel;
use crate::lanes::Lanes;
use core::mem::MaybeUninit;

/// The most blocks that are prepared in one pass.
const PASS: usize = 16;

/// The room as places for the results of [`Kernel::prepare`] in one pass.
#[inline(always)]
fn slots<Prepared>(room: &mut Room) -> &mut [MaybeUninit<Prepared>] {
    const { assert!(size_of::<Prepared>() <= LEAST_ROOM && align_of::<Prepared>() <= 64) };
    let count = size_of_val(room).checked_div(size_of::<Prepared>()).unwrap_or(1).min(PASS);
    // SAFETY: that many slots fit and are aligned, and none is taken to be initialized.
    unsafe { core::slice::from_raw_parts_mut(room.as_mut_ptr().cast(), count) }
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
/// The job must be valid, and `index` at most its length. The room has [`LEAST_ROOM`] bytes or more.
#[inline(always)]
pub unsafe fn main_loop<K, L, const IN: usize, const OUT: usize>(
    job: &Job<L::Float, IN, OUT>,
    mut index: usize,
    room: &mut Room,
) -> usize
where
    K: Kernel<L, IN, OUT>,
    L: Lanes,
{
    let job = *job;
    align_frame();
    let slots = slots::<K::Prepared>(room);
    let most = slots.len();
    // The first pass is short, so that data that stops the loop at once wastes little.
    let mut count = 1;
    while job.len - index >= L::LEN {
        let slots = &mut slots[..count.min((job.len - index) / L::LEN).min(most)];
        count = most;
        // Most kernels prepare nothing, and the compiler would be slow to find that out.
        if const { K::PREPARES } {
            for (block, slot) in slots.iter_mut().enumerate() {
                // SAFETY: there is a whole block for each slot.
                slot.write(K::prepare(unsafe { job.load(index + block * L::LEN, L::LEN) }));
            }
        }
        for slot in slots {
            if const { size_of::<L>() >= 64 } && job.len >= SHORTEST_PREFETCHED {
                job.prefetch(index, L::LEN);
            }
            // SAFETY: as above, and a first pass has written the slot.
            let attempt = unsafe {
                let args = job.load(index, L::LEN);
                if const { K::PREPARES } {
                    K::evaluate(args, slot.assume_init_ref())
                } else {
                    K::evaluate(args, &K::prepare(args))
                }
            };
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
