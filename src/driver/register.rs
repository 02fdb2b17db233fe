//! The stages after the main path for one register, of any number of lanes.

use crate::format::Format;
use crate::kernel::{Kernel, OptionalStage};
use crate::lanes::{Lanes, Vector, assert_is_array};

/// Finishes every lane, whatever it holds.
#[inline(always)]
pub fn finish<K, L, const IN: usize, const OUT: usize>(
    args: [Vector<L>; IN],
    accurate: fn([L::Float; IN]) -> [L::Float; OUT],
) -> [Vector<L>; OUT]
where
    K: Kernel<L, IN, OUT>,
    L: Lanes,
{
    // The second stage goes first. It gives up cheaply on ordinary arguments, and where it succeeds
    // it saves the edge path.
    let attempt = if K::HAS_SECOND_STAGE {
        let second = K::second_stage(args).attempt();
        if second.done.all() {
            return second.values;
        }
        if L::LEN == 1 { K::edge_path(args) } else { second.or(K::edge_path(args)) }
    } else {
        K::edge_path(args)
    };
    if attempt.done.all() {
        return attempt.values;
    }
    let (args, mut values) = (args, attempt.values);
    const { assert_is_array::<L>() };
    // SAFETY: each register is an array of `LEN` floats.
    unsafe {
        let (from, to) = ((&raw const args).cast(), (&raw mut values).cast());
        finish_accurately(from, to, L::LEN, attempt.done.bits(), accurate);
    }
    values
}

/// # Safety
/// `args` must be `IN` rows of `lanes` elements, and `values` `OUT` rows.
#[cold]
#[inline(never)]
unsafe fn finish_accurately<T: Format, const IN: usize, const OUT: usize>(
    args: *const T,
    values: *mut T,
    lanes: usize,
    done: u64,
    accurate: fn([T; IN]) -> [T; OUT],
) {
    let args_at = |lane| -> [T; IN] {
        // SAFETY: each row and each lane that is asked for is in range.
        core::array::from_fn(|row| unsafe { *args.add(row * lanes + lane) })
    };
    for lane in (0..lanes).filter(|lane| done >> lane & 1 == 0) {
        // A hard value often fills a register. Every earlier lane is finished by now.
        let bits_at = |lane| args_at(lane).map(T::pattern);
        let results = match (0..lane).find(|&other| bits_at(other) == bits_at(lane)) {
            // SAFETY: as above.
            Some(other) => core::array::from_fn(|row| unsafe { *values.add(row * lanes + other) }),
            None => accurate(args_at(lane)),
        };
        for (row, result) in results.into_iter().enumerate() {
            // SAFETY: as above.
            unsafe { *values.add(row * lanes + lane) = result };
        }
    }
}
