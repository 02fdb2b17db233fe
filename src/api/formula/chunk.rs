//! The blocks of a formula that is compiled only once.
//!
//! Each operation is a short loop of its own that chooses the backend, and each function is one call
//! of its slice kernel. A chunk is long, so that those calls repay themselves.

use super::block::{Block, Formula, Kind, Operand, Operation, Tier};
use super::origin::Origin;
use super::registers::{Baseline, First, Registers, Second, WIDEST, are_active};
use crate::Backend;
use crate::dispatch::Entry;
use crate::driver::Job;
use crate::format::Format;
use crate::lanes::{Lanes, Vector};
use core::array::from_fn;
use core::mem::MaybeUninit;
use core::sync::atomic::{Ordering, compiler_fence};

/// A multiple of every main loop's step, and of [`WIDEST`].
const BYTES: usize = 1536;
/// A kernel gets whole groups of this many elements, which fill the widest register.
const GROUP: usize = 16;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Chunk {
    /// The origin's elements are initialized, and so is the rest of their last [`WIDEST`] bytes.
    bytes: MaybeUninit<[u8; BYTES]>,
    origin: Origin,
}

#[inline(always)]
fn filled_bytes<T>(origin: Origin) -> usize {
    (origin.len() * size_of::<T>()).next_multiple_of(WIDEST)
}

impl Chunk {
    #[inline(always)]
    fn start<T>(&self) -> *const T {
        self.bytes.as_ptr().cast()
    }

    /// A constant holds only its first registers, which stand for all.
    #[inline(always)]
    fn stride(&self) -> usize {
        usize::from(self.origin != Origin::CONSTANT)
    }

    /// Sets the origin of a new chunk, and returns where its elements go.
    ///
    /// # Safety
    /// The place must be writable.
    #[inline(always)]
    unsafe fn begin<T>(place: *mut Self, origin: Origin) -> *mut T {
        // SAFETY: both fields are inside the place.
        unsafe {
            (&raw mut (*place).origin).write(origin);
            (&raw mut (*place).bytes).cast()
        }
    }

    /// The same for a caller that writes only whole [`GROUP`]s.
    ///
    /// # Safety
    /// As for [`Self::begin`].
    #[inline(always)]
    unsafe fn begin_padded<T>(place: *mut Self, origin: Origin) -> *mut T {
        // SAFETY: those are the last bytes that are filled.
        unsafe {
            let start = Self::begin::<T>(place, origin);
            if filled_bytes::<T>(origin) > origin.len() * size_of::<T>() {
                start
                    .byte_add(filled_bytes::<T>(origin) - WIDEST)
                    .cast::<[u8; WIDEST]>()
                    .write([0; _]);
            }
            start
        }
    }

    /// The blocks that hold the origin's elements of each column, from `first` on.
    ///
    /// # Safety
    /// The first `N` columns must have those elements.
    #[inline(always)]
    unsafe fn load<T: Format, K: Tier, const N: usize>(
        columns: &[*const T],
        first: usize,
        origin: Origin,
    ) -> [Block<T, K>; N] {
        let mut blocks = MaybeUninit::<[Block<T, K>; N]>::uninit();
        // SAFETY: a block is a chunk, and the caller vouches for the columns.
        unsafe {
            if N > 0 {
                Self::load_into(blocks.as_mut_ptr().cast(), &columns[..N], first, origin);
            }
            blocks.assume_init()
        }
    }

    /// # Safety
    /// As for [`Self::load`], with a place for each column.
    #[inline(never)]
    unsafe fn load_into<T: Format>(
        places: *mut Self,
        columns: &[*const T],
        first: usize,
        origin: Origin,
    ) {
        let len = origin.len();
        for (which, column) in columns.iter().enumerate() {
            // SAFETY: passed on to the caller. A chunk has room for whole groups.
            unsafe {
                let start = Self::begin_padded::<T>(places.add(which), origin);
                start.copy_from_nonoverlapping(column.add(first), len);
                // A real element takes no slow path that the data would not.
                for index in len..len.next_multiple_of(GROUP) {
                    start.add(index).write(*start.add(len - 1));
                }
            }
        }
    }

    /// Writes the elements, as a result of the call with this origin.
    ///
    /// # Safety
    /// There must be room for the origin's elements.
    #[inline(always)]
    unsafe fn store<T: Format>(&self, to: *mut T, origin: Origin) {
        let len = origin.join(self.origin).len();
        // SAFETY: the chunk has those elements, or is a constant.
        unsafe {
            if self.origin == Origin::CONSTANT {
                (0..len).for_each(|index| to.add(index).write(*self.start()));
            } else {
                to.copy_from_nonoverlapping(self.start(), len);
            }
        }
    }
}

/// A tier by itself is the kind of its chunks.
impl<K: Tier> Kind for K {
    type Tier = K;
    type Elements = Chunk;

    #[inline(always)]
    fn apply<T: Format, O: Operation>(
        a: impl Operand<Chunk>,
        b: impl Operand<Chunk>,
        c: impl Operand<Chunk>,
    ) -> Chunk {
        let mut result = MaybeUninit::uninit();
        dispatch::<T, O>(&mut result, a, b, c);
        // SAFETY: that makes a whole chunk.
        unsafe { result.assume_init() }
    }

    #[inline(always)]
    fn through_entry<T: Format, const IN: usize, const OUT: usize>(
        entry: Entry<T, IN, OUT>,
        args: [&Chunk; IN],
    ) -> [Chunk; OUT] {
        let mut results = MaybeUninit::uninit();
        run_kernel(&mut results, entry.slice(), args[0], args[IN / 2], args[IN - 1]);
        // SAFETY: that makes whole chunks.
        unsafe { results.assume_init() }
    }

    fn debug<T: Format + core::fmt::Debug>(chunk: &Chunk, list: &mut core::fmt::DebugList) {
        // SAFETY: that many elements are initialized.
        list.entries(unsafe {
            core::slice::from_raw_parts(chunk.start::<T>(), chunk.origin.len())
        });
    }
}

/// Writes the formula of a job's elements. Its frame is large, so the caller must not share it.
///
/// # Safety
/// The job must be valid, with strides of 1. Its first `OLD` outputs must be initialized.
#[inline(never)]
pub unsafe fn evaluate<T: Format, K: Tier, const OLD: usize, const IN: usize, const OUT: usize>(
    formula: &impl Formula<Block<T, K>, OLD, IN, OUT>,
    job: &Job<T, IN, OUT>,
) {
    let (step, old) = (BYTES / size_of::<T>(), job.results().inputs);
    let origin_of = Origin::reserve(job.len.div_ceil(step));
    for (index, first) in (0..job.len).step_by(step).enumerate() {
        let origin = origin_of(index, step.min(job.len - first));
        // SAFETY: every operand has these elements.
        unsafe {
            let results =
                formula(Chunk::load(&old, first, origin), Chunk::load(&job.inputs, first, origin));
            for (output, result) in job.outputs.iter().zip(&results) {
                result.0.store(output.add(first), origin);
            }
        }
    }
}

#[inline(never)]
fn run_kernel<T: Format, const IN: usize, const OUT: usize>(
    results: &mut MaybeUninit<[Chunk; OUT]>,
    slice: unsafe fn(&Job<T, IN, OUT>),
    a: &Chunk,
    b: &Chunk,
    c: &Chunk,
) {
    let args: [_; IN] = from_fn(|which| [a, b, c][which]);
    let origin = a.origin.join(b.origin).join(c.origin);
    let len = match origin {
        Origin::CONSTANT => WIDEST / size_of::<T>(),
        _ => origin.len().next_multiple_of(GROUP),
    };
    // SAFETY: each argument has these groups, or is a constant, which starts with a `Repeated`. Each
    // output is a place of its own in the array, and the job completes it.
    unsafe {
        let outputs = from_fn(|which| {
            Chunk::begin_padded(results.as_mut_ptr().cast::<Chunk>().add(which), origin)
        });
        slice(&Job {
            len,
            outputs,
            inputs: args.map(Chunk::start),
            strides: args.map(Chunk::stride),
        });
    }
}

/// Makes the chunk of an operation, in the active backend's registers.
///
/// The compiler copies a chunk for each use and each result, unless it sees one call that keeps no
/// pointer. So this is `#[inline]`, which shows its body, yet recursive, which keeps it a call.
#[inline]
fn dispatch<T: Format, O: Operation>(
    result: &mut MaybeUninit<Chunk>,
    a: impl Operand<Chunk>,
    b: impl Operand<Chunk>,
    c: impl Operand<Chunk>,
) {
    if !Backend::is_chosen() {
        Backend::active();
        dispatch::<T, O>(result, a, b, c);
        // Otherwise the recursion would become a loop. This is no instruction.
        return compiler_fence(Ordering::Release);
    }
    // SAFETY: the CPU has the active backend's registers, and always the baseline.
    unsafe {
        if const { !First::BACKENDS.is_empty() } && are_active::<First>() {
            fill_in::<First, T, O>(result, a, b, c)
        } else if const { !Second::BACKENDS.is_empty() } && are_active::<Second>() {
            fill_in::<Second, T, O>(result, a, b, c)
        } else {
            fill_in::<Baseline, T, O>(result, a, b, c)
        }
    }
}

/// # Safety
/// The CPU must have the registers.
#[inline(always)]
unsafe fn fill_in<R: Registers, T: Format, O: Operation>(
    result: &mut MaybeUninit<Chunk>,
    a: impl Operand<Chunk>,
    b: impl Operand<Chunk>,
    c: impl Operand<Chunk>,
) {
    // SAFETY: passed on to the caller.
    unsafe {
        R::enabled(
            result,
            a,
            b,
            c,
            #[inline(always)]
            |result, a, b, c| {
                if const { T::IS_DOUBLE } {
                    fill::<R::Doubles, O>(result, a, b, c)
                } else {
                    fill::<R::Singles, O>(result, a, b, c)
                }
            },
        )
    }
}

#[inline(always)]
fn fill<L: Lanes, O: Operation>(
    result: &mut MaybeUninit<Chunk>,
    a: impl Operand<Chunk>,
    b: impl Operand<Chunk>,
    c: impl Operand<Chunk>,
) {
    #[inline(always)]
    fn origin_of(operand: impl Operand<Chunk>) -> Origin {
        operand.elements().map_or(Origin::CONSTANT, |chunk| chunk.origin)
    }

    /// # Safety
    /// Unless it is constant, the operand must have the registers at that offset in bytes.
    #[inline(always)]
    unsafe fn registers<L: Lanes>(operand: impl Operand<Chunk>, offset: usize) -> Vector<L> {
        match operand.elements() {
            // SAFETY: passed on to the caller. A constant has the first.
            Some(chunk) => Vector(unsafe {
                L::load(chunk.start::<L::Float>().byte_add(offset * chunk.stride()), 1)
            }),
            None => operand.splat(),
        }
    }

    let origin = origin_of(a).join(origin_of(b)).join(origin_of(c));
    // SAFETY: the operands fill as many bytes as the result, which are whole registers.
    unsafe {
        let (to, mut offset) = (Chunk::begin::<L::Float>(result.as_mut_ptr(), origin), 0);
        while offset < filled_bytes::<L::Float>(origin) {
            let operands = [registers::<L>(a, offset), registers(b, offset), registers(c, offset)];
            L::store(to.byte_add(offset), O::of(operands).0);
            offset += size_of::<L>();
        }
    }
}
