//! The elements that a formula works on at a time.
//!
//! A closure cannot be compiled once for each backend, so each operation is a short loop of its own
//! that chooses one. A function is one call of its slice kernel.

use super::origin::Origin;
use super::real::{Number, SealedReal};
use crate::Backend;
use crate::dispatch::Entry;
use crate::driver::Job;
use core::array::from_fn;
use core::fmt;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::sync::atomic::{Ordering, compiler_fence};

/// The bytes of a block's elements. Their number is a multiple of every main loop's step.
const BYTES: usize = 1536;
/// Operations go over whole groups of this many elements. A group fills the widest register.
pub const GROUP: usize = 16;

/// Marks a [`Block`] whose functions are correctly rounded.
#[derive(Clone, Copy, Debug)]
pub enum Rounded {}

/// Marks a [`Block`] whose functions are those of [`fast`](crate::fast).
#[derive(Clone, Copy, Debug)]
pub enum Fast {}

pub trait Tier: Copy {
    const IS_FAST: bool;
}

impl Tier for Rounded {
    const IS_FAST: bool = false;
}

impl Tier for Fast {
    const IS_FAST: bool = true;
}

/// Some consecutive elements of a slice, which a formula treats as one number.
///
/// It has the arithmetic operators, with a block or a plain number on either side, and every
/// function as a method. `Block::from(10.0)` has one value everywhere. It takes 1,600 bytes.
///
/// # Panics
/// A block belongs to the call of the closure that was given it. Combining it with a block of another
/// call, as a nested formula would, panics, and so does returning it from another call.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
#[must_use]
pub struct Block<T, K = Rounded> {
    /// As many [`groups`] as the origin has are initialized.
    elements: MaybeUninit<[u8; BYTES]>,
    origin: Origin,
    kind: PhantomData<(T, K)>,
}

#[inline(always)]
fn groups(origin: Origin) -> usize {
    origin.len().div_ceil(GROUP)
}

impl<T: Number, K> Block<T, K> {
    pub(super) const CAPACITY: usize = BYTES / size_of::<T>();

    #[inline(always)]
    fn start(&self) -> *const T {
        self.elements.as_ptr().cast()
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        usize::from(self.origin != Origin::CONSTANT)
    }

    /// Sets the origin of a new block, and returns where its elements go.
    #[inline(always)]
    fn begin(place: &mut MaybeUninit<Self>, origin: Origin) -> *mut T {
        // SAFETY: both fields are inside the place.
        unsafe {
            (&raw mut (*place.as_mut_ptr()).origin).write(origin);
            (&raw mut (*place.as_mut_ptr()).elements).cast()
        }
    }

    /// The blocks that hold the elements of each slice from `first` on.
    #[inline(always)]
    pub(super) fn load<const N: usize>(
        slices: [&[T]; N],
        first: usize,
        origin: Origin,
    ) -> [Self; N] {
        let len = origin.len();
        assert!((1..=Self::CAPACITY).contains(&len));
        let mut blocks = MaybeUninit::<[Self; N]>::uninit();
        for (which, slice) in slices.into_iter().enumerate() {
            let elements = &slice[first..][..len];
            // SAFETY: the array has this place, and a block has room for whole groups.
            unsafe {
                let place = &mut *blocks.as_mut_ptr().cast::<MaybeUninit<Self>>().add(which);
                let start = Self::begin(place, origin);
                start.copy_from_nonoverlapping(elements.as_ptr(), len);
                // A real element takes no slow path that the data would not.
                for index in len..len.next_multiple_of(GROUP) {
                    start.add(index).write(elements[len - 1]);
                }
            }
        }
        // SAFETY: each block has its origin, and its groups.
        unsafe { blocks.assume_init() }
    }

    /// The elements, as the result of the call with this origin. A constant is spread over them.
    #[inline]
    pub(super) fn as_result(&mut self, origin: Origin) -> &[T] {
        let len = origin.join(self.origin).len();
        assert!(len <= Self::CAPACITY);
        let start = self.elements.as_mut_ptr().cast::<T>();
        // SAFETY: the block has room for that many, and has them once a constant is spread.
        unsafe {
            if self.origin == Origin::CONSTANT {
                (GROUP..len).for_each(|index| start.add(index).write(*start));
            }
            core::slice::from_raw_parts(start, len)
        }
    }
}

impl<T: Number, K> From<T> for Block<T, K> {
    #[inline]
    fn from(value: T) -> Self {
        let mut block = MaybeUninit::uninit();
        // SAFETY: a constant is its origin and one group.
        unsafe {
            Self::begin(&mut block, Origin::CONSTANT).cast::<[T; GROUP]>().write([value; GROUP]);
            block.assume_init()
        }
    }
}

impl<T: Number + fmt::Debug, K> fmt::Debug for Block<T, K> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: that many elements are initialized.
        unsafe { core::slice::from_raw_parts(self.start(), self.origin.len()) }.fmt(formatter)
    }
}

impl<T: Number, K: Tier> SealedReal for Block<T, K> {
    type Float = T;
    const IS_FAST: bool = K::IS_FAST;

    #[inline(always)]
    fn each_element(a: &Self, b: &Self, c: &Self, operation: impl Fn(T, T, T) -> T) -> Self {
        let mut result = MaybeUninit::uninit();
        fill(&mut result, a, b, c, operation);
        // SAFETY: `fill` makes a whole block.
        unsafe { result.assume_init() }
    }

    #[inline(always)]
    fn through_kernel<const IN: usize, const OUT: usize>(
        entry: Entry<T, IN, OUT>,
        args: [&Self; IN],
    ) -> [Self; OUT] {
        let mut results = MaybeUninit::uninit();
        run_kernel(&mut results, entry, args);
        // SAFETY: `run_kernel` makes whole blocks.
        unsafe { results.assume_init() }
    }
}

#[inline(never)]
fn run_kernel<T: Number, K, const IN: usize, const OUT: usize>(
    results: &mut MaybeUninit<[Block<T, K>; OUT]>,
    entry: Entry<T, IN, OUT>,
    args: [&Block<T, K>; IN],
) {
    let origin = args.iter().fold(Origin::CONSTANT, |origin, arg| origin.join(arg.origin));
    let places = results.as_mut_ptr().cast::<MaybeUninit<Block<T, K>>>();
    // SAFETY: each argument has these groups, or is a constant, which is laid out as a `Repeated`.
    // Each output is a place of its own in the array.
    unsafe {
        entry.slice()(&Job {
            len: groups(origin) * GROUP,
            outputs: from_fn(|which| Block::begin(&mut *places.add(which), origin)),
            inputs: args.map(Block::start),
            strides: args.map(Block::stride),
        });
    }
}

/// Makes the block of `operation` on each element of `a`, `b` and `c`.
///
/// The compiler copies a block for each use, unless it sees that the callee keeps no pointer to it.
/// So these functions are `#[inline]`, and take the blocks as plain arguments, not in a closure.
#[inline]
fn fill<T: Number, K>(
    result: &mut MaybeUninit<Block<T, K>>,
    a: &Block<T, K>,
    b: &Block<T, K>,
    c: &Block<T, K>,
    operation: impl Fn(T, T, T) -> T,
) {
    macro_rules! compiled_with {
        ($($features:meta)?) => {{
            #[inline]
            $(#[$features])?
            fn fill<T: Number, K>(
                result: &mut MaybeUninit<Block<T, K>>,
                a: &Block<T, K>,
                b: &Block<T, K>,
                c: &Block<T, K>,
                operation: impl Fn(T, T, T) -> T,
            ) {
                fill_groups(result, a, b, c, operation);
            }
            fill(result, a, b, c, operation)
        }};
    }

    match Backend::active() {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        // SAFETY: the CPU has the active backend.
        Backend::Avx512 => unsafe {
            compiled_with!(target_feature(enable = "avx512f,avx512dq,avx512vl"))
        },
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        // SAFETY: as above.
        Backend::Avx2 => unsafe { compiled_with!(target_feature(enable = "avx2,fma")) },
        _ => compiled_with!(),
    }
}

#[inline(always)]
fn fill_groups<T: Number, K>(
    result: &mut MaybeUninit<Block<T, K>>,
    a: &Block<T, K>,
    b: &Block<T, K>,
    c: &Block<T, K>,
    operation: impl Fn(T, T, T) -> T,
) {
    let origin = a.origin.join(b.origin).join(c.origin);
    let results = Block::begin(result, origin).cast::<[T; GROUP]>();
    for group in 0..groups(origin) {
        // Without this the compiler vectorizes across groups, with gathers. It is no instruction.
        compiler_fence(Ordering::Release);
        // SAFETY: each operand has this group, or is a constant and has the first.
        unsafe {
            let xs = &*a.start().cast::<[T; GROUP]>().add(group * a.stride());
            let ys = &*b.start().cast::<[T; GROUP]>().add(group * b.stride());
            let zs = &*c.start().cast::<[T; GROUP]>().add(group * c.stride());
            for lane in 0..GROUP {
                results
                    .add(group)
                    .cast::<T>()
                    .add(lane)
                    .write(operation(xs[lane], ys[lane], zs[lane]));
            }
        }
    }
}
