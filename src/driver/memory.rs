//! The last arguments that the accurate path settled in one call. Real data repeats its values.

use crate::format::Format;
use crate::kernel::Attempt;
use crate::lanes::{Lanes, Vector};

/// Comparing a register with this many entries still costs less than one lane of the accurate path.
const ENTRIES: usize = 16;

/// Arguments, and their results.
pub type Known<T, const IN: usize, const OUT: usize> = ([T; IN], [T; OUT]);

pub struct Memory<T, const IN: usize, const OUT: usize> {
    entries: [Known<T, IN, OUT>; ENTRIES],
    /// How many were ever added. The oldest make room for the newest.
    added: usize,
}

impl<T: Format, const IN: usize, const OUT: usize> Memory<T, IN, OUT> {
    pub(super) fn new() -> Self {
        let zero = T::from_pattern(0);
        Self { entries: [([zero; IN], [zero; OUT]); ENTRIES], added: 0 }
    }

    #[inline(always)]
    pub(super) fn entries(&self) -> &[Known<T, IN, OUT>] {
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
        self.entries[self.added % ENTRIES] = (args, results);
        self.added += 1;
        results
    }
}

/// Finishes the lanes whose arguments have the bits of an entry's.
#[inline(always)]
pub(super) fn recall<L: Lanes, const IN: usize, const OUT: usize>(
    entries: &[Known<L::Float, IN, OUT>],
    args: [Vector<L>; IN],
) -> Attempt<L, OUT> {
    let mut found = Attempt::undone();
    for (known, results) in entries {
        let mut entry = Attempt::finished_all(found.values);
        for which in 0..IN {
            entry = entry.within(args[which].same_bits(Vector(L::splat(known[which]))));
        }
        for (value, &result) in entry.values.iter_mut().zip(results) {
            *value = Vector(L::splat(result));
        }
        found = entry.or(found);
    }
    found
}

#[inline(always)]
pub(super) fn are_same<T: Format, const IN: usize>(a: &[T; IN], b: &[T; IN]) -> bool {
    (0..IN).all(|which| a[which].pattern() == b[which].pattern())
}
