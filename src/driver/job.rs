//! One call on slices, reduced to pointers so that one kernel serves every form and operand.

use crate::lanes::{Lanes, Vector};

/// A single value, repeated to fill the widest register.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Repeated<T>(pub [T; 16]);

/// A job is *valid* when
/// - each input with stride 1 is readable for `len` elements;
/// - each input with stride 0 points to a [`Repeated`];
/// - each output is writable for `len` elements, and either is an input or overlaps none;
/// - no two outputs overlap.
///
/// The hand-written kernels rely on this layout.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Job<T, const IN: usize, const OUT: usize> {
    pub len: usize,
    pub outputs: [*mut T; OUT],
    pub inputs: [*const T; IN],
    pub strides: [usize; IN],
}

// Much of this is inlined for every kernel, where a plain loop compiles far faster than an iterator.
impl<T: Copy, const IN: usize, const OUT: usize> Job<T, IN, OUT> {
    /// Where input `which` has element `index`.
    #[inline(always)]
    pub(super) fn input(&self, which: usize, index: usize) -> *const T {
        self.inputs[which].wrapping_add(index * self.strides[which])
    }

    /// The job on the elements in `range`. It is valid if this one is and contains them.
    #[inline(always)]
    pub fn part(&self, range: core::ops::Range<usize>) -> Self {
        Self {
            len: range.len(),
            outputs: self.outputs.map(|output| output.wrapping_add(range.start)),
            inputs: core::array::from_fn(|which| self.input(which, range.start)),
            strides: self.strides,
        }
    }

    /// The job that reads this one's outputs.
    #[inline(always)]
    pub fn results(&self) -> Job<T, OUT, 0> {
        let (mut inputs, mut which) = ([core::ptr::null(); OUT], 0);
        while which < OUT {
            inputs[which] = self.outputs[which];
            which += 1;
        }
        Job { len: self.len, outputs: [], inputs, strides: [1; OUT] }
    }

    /// Asks the cache for the `count` elements that come a little after `index`. The kernels are
    /// long enough that the CPU does not look so far ahead by itself. This is only a hint: it reads
    /// nothing and cannot fault.
    #[inline(always)]
    pub fn prefetch(&self, index: usize, count: usize) {
        const AHEAD: usize = 3072;
        let mut offset = 0;
        while offset < count * size_of::<T>() {
            for which in 0..IN {
                prefetch(self.input(which, index).wrapping_byte_add(AHEAD + offset));
            }
            for which in 0..OUT {
                prefetch(self.outputs[which].wrapping_add(index).wrapping_byte_add(AHEAD + offset));
            }
            offset += 64;
        }
    }

    /// Computes the elements from `start` on, one at a time.
    ///
    /// # Safety
    /// The job must be valid.
    #[inline(always)]
    pub unsafe fn run_scalars(&self, start: usize, scalar: impl Fn([T; IN]) -> [T; OUT]) {
        for index in start..self.len {
            // SAFETY: passed on to the caller.
            unsafe { self.run_scalar(index, &scalar) };
        }
    }

    /// The arguments of one element.
    ///
    /// # Safety
    /// The job must be valid, and have that element.
    #[inline(always)]
    pub unsafe fn args(&self, index: usize) -> [T; IN] {
        // SAFETY: the index is below the length of a valid job.
        unsafe {
            let (mut args, mut which) = ([*self.input(0, index); IN], 1);
            while which < IN {
                args[which] = *self.input(which, index);
                which += 1;
            }
            args
        }
    }

    /// Computes one element.
    ///
    /// # Safety
    /// The job must be valid, and have that element.
    #[inline(always)]
    pub unsafe fn run_scalar(&self, index: usize, scalar: impl FnOnce([T; IN]) -> [T; OUT]) {
        // SAFETY: passed on to the caller.
        unsafe {
            let (results, mut which) = (scalar(self.args(index)), 0);
            while which < OUT {
                self.outputs[which].add(index).write(results[which]);
                which += 1;
            }
        }
    }

    /// Loads `count` elements of each input.
    ///
    /// # Safety
    /// The job must be valid and have those elements. `count` is `L::LEN`, or less if `L::MASKED`.
    #[inline(always)]
    pub unsafe fn load<L: Lanes<Float = T>>(&self, index: usize, count: usize) -> [Vector<L>; IN] {
        // SAFETY: passed on to the caller.
        unsafe {
            let mut args = [self.load_one(0, index, count); IN];
            let mut which = 1;
            while which < IN {
                args[which] = self.load_one(which, index, count);
                which += 1;
            }
            args
        }
    }

    #[inline(always)]
    unsafe fn load_one<L: Lanes<Float = T>>(
        &self,
        which: usize,
        index: usize,
        count: usize,
    ) -> Vector<L> {
        let from = self.input(which, index);
        // SAFETY: as for `load`; a `Repeated` is as long as any register.
        Vector(unsafe {
            if L::MASKED && count < L::LEN {
                L::load_first(from, count)
            } else {
                L::load(from, self.strides[which])
            }
        })
    }

    /// Stores `count` elements of each output.
    ///
    /// # Safety
    /// As for [`Self::load`].
    #[inline(always)]
    pub unsafe fn store<L: Lanes<Float = T>>(
        &self,
        index: usize,
        count: usize,
        values: [Vector<L>; OUT],
    ) {
        let mut which = 0;
        while which < OUT {
            // SAFETY: passed on to the caller.
            unsafe {
                let to = self.outputs[which].add(index);
                if L::MASKED && count < L::LEN {
                    L::store_first(to, values[which].0, count);
                } else {
                    L::store(to, values[which].0);
                }
            }
            which += 1;
        }
    }
}

#[inline(always)]
fn prefetch<T>(_address: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: this target has SSE, and a prefetch may name any address.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}
