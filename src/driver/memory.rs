//! The last arguments that the accurate path settled in one call. Real data repeats its values.

use crate::format::Format;
use crate::kernel::Attempt;
use crate::lanes::{Lanes, Mask, Vector};

/// Comparing a register with this many entries still costs less than one lane of the accurate path.
const ENTRIES: usize = 16;

pub struct Memory<T, const IN: usize, const OUT: usize> {
    entries: [([T; IN], [T; OUT]); ENTRIES],
    /// How many were ever added. The oldest make room for the newest.
    added: usize,
}

impl<T: Format, const IN: usize, const OUT: usize> Memory<T, IN, OUT> {
    pub(super) fn new() -> Self {
        let zero = T::from_pattern(0);
        Self { entries: [([zero; IN], [zero; OUT]); ENTRIES], added: 0 }
    }

    #[inline(always)]
    fn entries(&self) -> &[([T; IN], [T; OUT])] {
        &self.entries[..self.added.min(ENTRIES)]
    }

    /// The remembered results, or those of `accurate`, which are then remembered.
    #[inline(always)]
    pub(super) fn recall_or(
        &mut self,
        args: [T; IN],
        accurate: fn([T; IN]) -> [T; OUT],
    ) -> [T; OUT] {
        if let Some((_, results)) = self.entries().iter().find(|(known, _)| are_same(known, &args))
        {
            return *results;
        }
        let results = accurate(args);
        // A zero is not remembered: `recall_lanes` compares the first argument as a number, and
        // would take −0 for +0.
        if args[0] != T::from_pattern(0) {
            self.entries[self.added % ENTRIES] = (args, results);
            self.added += 1;
        }
        results
    }

    /// Finishes the lanes whose arguments are remembered.
    #[inline(always)]
    pub(super) fn recall_lanes<L: Lanes<Float = T>>(
        &self,
        args: [Vector<L>; IN],
    ) -> Attempt<L, OUT> {
        let mut found = Attempt::undone();
        for (known, results) in self.entries() {
            let mut same = args[0].eq(Vector(L::splat(known[0])));
            for which in 1..IN {
                same = same & has_same_bits(args[which], Vector(L::splat(known[which])));
            }
            // No two entries have the same arguments, so at most one adds its bits to a lane.
            for (value, &result) in found.values.iter_mut().zip(results) {
                *value = *value | same.keep(Vector(L::splat(result)));
            }
            found.done = found.done | same;
        }
        found
    }
}

#[inline(always)]
pub(super) fn are_same<T: Format, const IN: usize>(a: &[T; IN], b: &[T; IN]) -> bool {
    (0..IN).all(|which| a[which].pattern() == b[which].pattern())
}

/// Compares bits, because an argument after the first may be a zero, or the bits of an integer.
#[inline(always)]
fn has_same_bits<L: Lanes>(a: Vector<L>, b: Vector<L>) -> Mask<L> {
    let difference = a ^ b;
    // If only the signs differ, `difference` is −0, which equals 0. The shifted copy prevents that.
    (difference | (difference >> 1)).eq(0.0)
}
