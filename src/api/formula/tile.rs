//! The blocks of a formula that is compiled once for each backend.
//!
//! A tile is a row of registers, and its arithmetic is inlined into one loop. Each operation is a
//! function with the backend's features. If a helper of the formula is not inlined, it then costs a call
//! for each operation, and not one for each instruction.
//!
//! On AVX-512 the kernels' main paths are inlined too. They never branch to a later stage. A tile only
//! notes the lanes that one left undone, and each operation hands those on to its result, so the whole
//! formula is a sieve: see [`sieve`](super::sieve).

use super::block::{Kind, Operand, Operation, Tier};
use super::registers::{Registers, is_large};
use crate::api::register::{OnDoubles, OnSingles};
use crate::dispatch::Entry;
use crate::driver::Job;
use crate::format::Format;
use crate::lanes::{Lanes, Vector};
use core::array::from_fn;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// The kind of a tier's tiles in the registers `R`. A block of this kind shows that the CPU has them.
#[derive(Clone, Copy)]
pub struct Tiled<K, R>(PhantomData<(K, R)>);

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Tile<R: Registers> {
    pub(super) row: R::Row,
    /// The lanes whose values mean nothing.
    pub(super) undone: R::Marks,
}

/// Adds the lanes that are undone in `tile`.
#[inline(always)]
pub fn join<R: Registers>(mut undone: R::Marks, tile: Option<&Tile<R>>) -> R::Marks {
    if let Some(tile) = tile {
        for (mark, more) in undone.as_mut().iter_mut().zip(tile.undone.as_ref()) {
            *mark |= more;
        }
    }
    undone
}

impl<K: Tier, R: Registers> Kind for Tiled<K, R> {
    type Tier = K;
    type Elements = Tile<R>;

    #[inline(always)]
    fn apply<T: Format, O: Operation>(
        a: impl Operand<Self::Elements>,
        b: impl Operand<Self::Elements>,
        c: impl Operand<Self::Elements>,
    ) -> Self::Elements {
        let mut result = MaybeUninit::uninit();
        // SAFETY: only a formula that runs on these registers has such blocks. The result is written.
        unsafe {
            R::enabled(
                &mut result,
                a,
                b,
                c,
                #[inline(always)]
                |result, a, b, c| {
                    if const { T::IS_DOUBLE } {
                        fill::<R::Doubles, O, _>(result, a, b, c)
                    } else {
                        fill::<R::Singles, O, _>(result, a, b, c)
                    }
                },
            );
            result.assume_init()
        }
    }

    #[inline(always)]
    fn through_entry<T: Format, const IN: usize, const OUT: usize>(
        entry: Entry<T, IN, OUT>,
        args: [&Self::Elements; IN],
    ) -> [Self::Elements; OUT] {
        let mut results = MaybeUninit::uninit();
        run_kernel(&mut results, entry.slice(), args[0], args[IN / 2], args[IN - 1]);
        // SAFETY: that makes whole tiles.
        unsafe { results.assume_init() }
    }

    #[inline(always)]
    fn through_kernel<
        T: Format,
        D: OnDoubles<IN, OUT>,
        S: OnSingles<IN, OUT>,
        const IN: usize,
        const OUT: usize,
    >(
        entry: Entry<T, IN, OUT>,
        _: PhantomData<(D, S)>,
        args: [&Self::Elements; IN],
    ) -> [Self::Elements; OUT] {
        if const { !R::INLINES_KERNELS || is_large::<T, D, S, IN, OUT>() } {
            return Self::through_entry(entry, args);
        }
        const { assert!(OUT <= 2) };
        let mut results = MaybeUninit::<[Tile<R>; OUT]>::uninit();
        // SAFETY: as for `apply`. Both fields of the first and the last result are written.
        unsafe {
            R::enabled(
                &mut results,
                args[0],
                args[IN / 2],
                args[IN - 1],
                #[inline(always)]
                |results, a, b, c| {
                    let (first, last) = (results.as_mut_ptr().cast::<Tile<R>>(), OUT - 1);
                    let mut rows = [&raw mut (*first).row; OUT];
                    rows[last] = &raw mut (*first.add(last)).row;
                    let undone = R::main_path::<T, D, S, IN, OUT>([&a.row, &b.row, &c.row], rows);
                    let undone = join(join(join(undone, Some(a)), Some(b)), Some(c));
                    (&raw mut (*first).undone).write(undone);
                    (&raw mut (*first.add(last)).undone).write(undone);
                },
            );
            results.assume_init()
        }
    }

    fn debug<T: Format + core::fmt::Debug>(tile: &Self::Elements, list: &mut core::fmt::DebugList) {
        // SAFETY: a row is that many floats.
        let lanes = unsafe {
            core::slice::from_raw_parts(
                (&raw const tile.row).cast::<T>(),
                size_of::<R::Row>() / size_of::<T>(),
            )
        };
        for (lane, value) in lanes.iter().enumerate() {
            let step = size_of::<R::Doubles>() / size_of::<T>();
            let is_undone = tile
                .undone
                .as_ref()
                .get(lane / step)
                .is_some_and(|mark| mark >> (lane % step) & 1 == 1);
            if is_undone {
                list.entry(&format_args!("later"))
            } else {
                list.entry(value)
            };
        }
    }
}

#[inline(always)]
fn fill<L: Lanes, O: Operation, R: Registers>(
    result: &mut MaybeUninit<Tile<R>>,
    a: impl Operand<Tile<R>>,
    b: impl Operand<Tile<R>>,
    c: impl Operand<Tile<R>>,
) {
    /// # Safety
    /// The row must have those registers.
    #[inline(always)]
    unsafe fn registers<L: Lanes, R: Registers>(
        operand: impl Operand<Tile<R>>,
        index: usize,
    ) -> Vector<L> {
        match operand.elements() {
            // SAFETY: passed on to the caller.
            Some(tile) => unsafe { (&raw const tile.row).cast::<Vector<L>>().add(index).read() },
            None => operand.splat(),
        }
    }

    let result = result.as_mut_ptr();
    // SAFETY: a row is a whole number of these registers, and both fields are inside the result.
    unsafe {
        (&raw mut (*result).undone)
            .write(join(join(join(Default::default(), a.elements()), b.elements()), c.elements()));
        for index in 0..size_of::<R::Row>() / size_of::<L>() {
            let value = O::of::<L>([registers(a, index), registers(b, index), registers(c, index)]);
            (&raw mut (*result).row).cast::<Vector<L>>().add(index).write(value);
        }
    }
}

#[inline(never)]
fn run_kernel<T: Format, R: Registers, const IN: usize, const OUT: usize>(
    results: &mut MaybeUninit<[Tile<R>; OUT]>,
    slice: unsafe fn(&Job<T, IN, OUT>),
    a: &Tile<R>,
    b: &Tile<R>,
    c: &Tile<R>,
) {
    let (len, results) =
        (size_of::<R::Row>() / size_of::<T>(), results.as_mut_ptr().cast::<Tile<R>>());
    let inputs = from_fn(|which| (&raw const [a, b, c][which].row).cast::<T>());
    // SAFETY: each operand is a row of that many floats, and each output a place of its own. A row that
    // is all one value serves as a `Repeated`.
    unsafe {
        let outputs = from_fn(|which| {
            (&raw mut (*results.add(which)).undone).write(join(join(a.undone, Some(b)), Some(c)));
            (&raw mut (*results.add(which)).row).cast()
        });
        // A power has a short way for one exponent.
        let last = core::slice::from_raw_parts(inputs[IN - 1], len);
        let differs = |lanes: &[T]| {
            lanes.iter().fold(0, |bits, lane| bits | lane.pattern() ^ last[0].pattern()) != 0
        };
        let mut strides = [1; IN];
        strides[IN - 1] = usize::from(IN != 2 || differs(&last[..2]) || differs(last));
        slice(&Job { len, outputs, inputs, strides });
    }
}
