//! Which elements a block stands for. An operation pairs the elements of its blocks by position, which
//! means something only if they stand for the same ones.

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A serial number for one call of a formula's closure, and in the low bits the length of its blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Origin(u64);

const LEN_BITS: u32 = 9;
/// Threads that shared one counter would queue for its cache line.
const COUNTER_BITS: u32 = 6;

#[repr(align(64))]
struct Counter(AtomicUsize);

impl Origin {
    /// That of a block with one value everywhere, which goes with any other.
    pub const CONSTANT: Self = Self(u64::MAX);

    /// Reserves `count` serial numbers. The result makes the origin for one of them and a length.
    #[inline]
    pub fn reserve(count: usize) -> impl Fn(usize, usize) -> Self {
        static COUNTERS: [Counter; 1 << COUNTER_BITS] = [const { Counter(AtomicUsize::new(0)) }; _];

        // Each thread has a stack of its own, so a hash of the address spreads them out.
        let page = ((&raw const count).addr() >> 16) as u32;
        let which = page.wrapping_mul(0x9e37_79b9) >> (32 - COUNTER_BITS);
        let Counter(counter) = &COUNTERS[which as usize];
        #[cfg(target_has_atomic = "ptr")]
        let first = counter.fetch_add(count, Relaxed);
        #[cfg(not(target_has_atomic = "ptr"))]
        let first = counter.load(Relaxed);
        #[cfg(not(target_has_atomic = "ptr"))]
        counter.store(first.wrapping_add(count), Relaxed);
        move |index, len| {
            debug_assert!(len < (1 << LEN_BITS) - 1);
            let serial = (first.wrapping_add(index) as u64) << COUNTER_BITS | u64::from(which);
            Self(serial << LEN_BITS | len as u64)
        }
    }

    /// How many elements the block holds. A constant holds one.
    #[inline(always)]
    pub fn len(self) -> usize {
        if self == Self::CONSTANT { 1 } else { self.0 as usize & ((1 << LEN_BITS) - 1) }
    }

    /// The origin of a result of two blocks.
    ///
    /// # Panics
    /// If they stand for different elements.
    #[inline(always)]
    pub fn join(self, other: Self) -> Self {
        if self != other && self.0.max(other.0) != Self::CONSTANT.0 {
            mixed();
        }
        Self(self.0.min(other.0))
    }
}

#[cold]
#[inline(never)]
fn mixed() -> ! {
    panic!(
        "halfulp: a formula used a block captured or kept from another call, but a block stands for \
         many elements, and only in the closure that was given it. Pass all the slices to one call, \
         or write an inner sum as a loop over plain numbers: \
         `|[x]| ws.iter().fold(Block::from(0.0), |sum, &w| sum + x * w)`"
    );
}
