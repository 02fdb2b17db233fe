//! The loop over a formula's tiles, and what finishes the lanes that they leave undone.
//!
//! The loop does not branch on its results. It only saves each tile's undone lanes as a *mark*. Those
//! elements are then packed into batches, for which the formula runs again on chunks.

use super::block::{Block, Formula, Tier};
use super::registers::Registers;
use super::tile::{Tile, Tiled, join};
use crate::driver::{Job, SHORTEST_PREFETCHED};
use crate::format::Format;
use crate::lanes::{Lanes, Mask, Vector};
use core::array::from_fn;
use core::mem::MaybeUninit;

/// The most marks of one run of the loop.
const MOST_MARKS: usize = 64;
/// The most tiles that go to chunks at once, before the loop is tried again.
const LONGEST_DETOUR: usize = 128;
/// How many undone elements are computed again together.
const BATCH: usize = 64;

/// The formula on chunks. It takes a job of any length, with strides of 1.
pub type OnChunks<'a, T, const IN: usize, const OUT: usize> = &'a dyn Fn(&Job<T, IN, OUT>);

/// Writes the formula of a job's elements. It is given what the first `OLD` outputs held, and the inputs.
///
/// # Safety
/// The job must be valid, with strides of 1 and no output that is an input. Those first outputs must be
/// initialized, and the CPU must have the registers.
#[inline(always)]
pub unsafe fn evaluate<
    T: Format,
    K: Tier,
    R: Registers,
    const OLD: usize,
    const IN: usize,
    const OUT: usize,
>(
    formula: &impl Formula<Block<T, Tiled<K, R>>, OLD, IN, OUT>,
    on_chunks: OnChunks<T, IN, OUT>,
    job: &Job<T, IN, OUT>,
) {
    let prefetches = job.len >= SHORTEST_PREFETCHED;
    // SAFETY: passed on to the caller, and `sift` gives it only parts of the job.
    unsafe {
        let on_tiles = |part: &Job<T, IN, OUT>, marks: &mut [MaybeUninit<u64>]| {
            R::enabled(
                formula,
                part,
                marks.as_mut_ptr().cast(),
                prefetches,
                #[inline(always)]
                |formula, job, marks, prefetches| {
                    whole_tiles(formula, job, marks, prefetches);
                },
            );
        };
        let tile = size_of::<R::Row>() / size_of::<T>();
        if const { R::INLINES_KERNELS } {
            return sift(
                &on_tiles,
                on_chunks,
                job,
                tile,
                size_of::<R::Marks>() / size_of::<u64>(),
                OLD,
            );
        }
        let whole = job.len - job.len % tile;
        on_tiles(&job.part(0..whole), &mut []);
        if whole < job.len {
            on_chunks(&job.part(whole..job.len));
        }
    }
}

/// The one loop into which the formula is inlined. Nothing in it may be a closure of its own, which
/// would be compiled without the backend's features.
///
/// # Safety
/// As for [`evaluate`], with whole tiles. If they inline kernels, there must be a mark for each.
#[inline(always)]
unsafe fn whole_tiles<
    T: Format,
    K: Tier,
    R: Registers,
    const OLD: usize,
    const IN: usize,
    const OUT: usize,
>(
    formula: &impl Formula<Block<T, Tiled<K, R>>, OLD, IN, OUT>,
    job: &Job<T, IN, OUT>,
    mut marks: *mut R::Marks,
    prefetches: bool,
) {
    let (job, step) = (Job { strides: [1; IN], ..*job }, size_of::<R::Row>() / size_of::<T>());
    let (old, mut index) = (job.results().inputs, 0);
    while index < job.len {
        if prefetches {
            job.prefetch(index, step);
        }
        // SAFETY: every operand has this tile.
        unsafe {
            let results = formula(load(&old, index), load(&job.inputs, index));
            let mut undone = R::Marks::default();
            for result in &results {
                undone = join(undone, Some(&result.0));
            }
            marks.write(undone);
            marks = marks.add(1);
            for (result, output) in results.iter().zip(job.outputs) {
                let (row, to) = (&raw const result.0.row, output.add(index));
                match const { (R::INLINES_KERNELS && OLD > 0, T::IS_DOUBLE) } {
                    (false, _) => copy_row::<T, R>(row.cast(), to),
                    (true, true) => {
                        store_done::<R::Doubles>(to.cast(), row.cast(), undone.as_ref())
                    }
                    (true, false) => {
                        store_done::<R::Singles>(to.cast(), row.cast(), undone.as_ref())
                    }
                }
            }
        }
        index += step;
    }
}

/// # Safety
/// The first `N` columns must have a tile there.
#[inline(always)]
unsafe fn load<T: Format, K: Tier, R: Registers, const N: usize>(
    columns: &[*const T],
    index: usize,
) -> [Block<T, Tiled<K, R>>; N] {
    let mut blocks = MaybeUninit::<[_; N]>::uninit();
    // SAFETY: passed on to the caller. A block is a tile, and every one is written.
    unsafe {
        for (which, column) in columns[..N].iter().enumerate() {
            let tile = blocks.as_mut_ptr().cast::<Tile<R>>().add(which);
            copy_row::<T, R>(column.add(index), (&raw mut (*tile).row).cast());
            (&raw mut (*tile).undone).write(R::Marks::default());
        }
        blocks.assume_init()
    }
}

/// Copies register by register. A plain copy of a row in memory would be a call of `memcpy`.
///
/// # Safety
/// Both places must have a row.
#[inline(always)]
unsafe fn copy_row<T: Format, R: Registers>(from: *const T, to: *mut T) {
    let step = size_of::<R::Doubles>();
    for index in 0..size_of::<R::Row>() / step {
        // SAFETY: these registers are inside the rows, and hold `T`.
        unsafe {
            let (from, to) = (from.byte_add(index * step), to.byte_add(index * step));
            if const { T::IS_DOUBLE } {
                R::Doubles::store(to.cast(), R::Doubles::load(from.cast(), 1));
            } else {
                R::Singles::store(to.cast(), R::Singles::load(from.cast(), 1));
            }
        }
    }
}

/// In place, an undone element keeps its argument.
///
/// # Safety
/// There must be registers `L` for each mark, which are readable and writable.
#[inline(always)]
unsafe fn store_done<L: Lanes>(to: *mut L::Float, values: *const Vector<L>, marks: &[u64]) {
    for (index, &undone) in marks.iter().enumerate() {
        // SAFETY: passed on to the caller.
        unsafe {
            let (to, undone) = (to.add(index * L::LEN), Mask::<L>(L::mask_of_bits(undone)));
            L::store(to, undone.select(Vector(L::load(to, 1)), *values.add(index)).0);
        }
    }
}

type OnTiles<'a, T, const IN: usize, const OUT: usize> =
    &'a dyn Fn(&Job<T, IN, OUT>, &mut [MaybeUninit<u64>]);

/// # Safety
/// As for [`evaluate`]. `on_tiles` must write `marks_each` marks for each `tile` elements.
#[inline(never)]
unsafe fn sift<T: Format, const IN: usize, const OUT: usize>(
    on_tiles: OnTiles<T, IN, OUT>,
    on_chunks: OnChunks<T, IN, OUT>,
    job: &Job<T, IN, OUT>,
    tile: usize,
    marks_each: usize,
    old: usize,
) {
    let mut marks = [MaybeUninit::uninit(); MOST_MARKS];
    let (step, longest_span) = (tile / marks_each, MOST_MARKS / marks_each);
    let (mut batch, mut waiting) = ([MaybeUninit::<usize>::uninit(); BATCH], 0);
    let flush = |batch: &[MaybeUninit<usize>]| {
        // SAFETY: the batch has the indices of undone elements, which still have their arguments.
        unsafe { finish_batch(on_chunks, job, batch.assume_init_ref(), old) }
    };
    // The first runs are short, in case the data suits no sieve.
    let (mut index, mut span, mut detour) = (0, 6, 2);
    while job.len - index >= tile {
        let (marks, mut left) = (&mut marks[..span.min((job.len - index) / tile) * marks_each], 0);
        on_tiles(&job.part(index..index + marks.len() * step), marks);
        for mark in &*marks {
            // SAFETY: the loop has written it.
            let mut undone = unsafe { mark.assume_init() };
            // A mark mostly has one undone lane or none, and a branch on which would be mispredicted.
            // So an index is always written, and counted only if there was one.
            loop {
                let found = usize::from(undone != 0);
                batch[waiting % BATCH].write(index + undone.trailing_zeros() as usize);
                (waiting, left) = (waiting + found, left + found);
                if waiting == BATCH {
                    flush(&batch);
                    waiting = 0;
                }
                undone &= undone.wrapping_sub(1);
                if undone == 0 {
                    break;
                }
            }
            index += step;
        }
        // If over an eighth of the lanes are undone, packing them costs more than the tiles save.
        if 8 * left > marks.len() * step && index < job.len {
            (span, detour) = (2, LONGEST_DETOUR.min(4 * detour));
            let end = job.len.min(index + detour * tile);
            on_chunks(&job.part(index..end));
            index = end;
        } else {
            (span, detour) = (longest_span.min(4 * span), 2);
        }
    }
    // The elements after the last whole tile join the batch, if there is one and it has room.
    if waiting > 0 && waiting + (job.len - index) <= BATCH {
        for tail in index..job.len {
            batch[waiting].write(tail);
            waiting += 1;
        }
    } else if index < job.len {
        on_chunks(&job.part(index..job.len));
    }
    if waiting > 0 {
        flush(&batch[..waiting]);
    }
}

/// # Safety
/// The batch must have at most [`BATCH`] indices of a valid job, whose first `old` outputs are
/// initialized there.
#[inline(never)]
unsafe fn finish_batch<T: Format, const IN: usize, const OUT: usize>(
    on_chunks: OnChunks<T, IN, OUT>,
    job: &Job<T, IN, OUT>,
    batch: &[usize],
    old: usize,
) {
    let room = [MaybeUninit::<T>::uninit(); BATCH];
    let (mut inputs, mut outputs) = ([room; IN], [room; OUT]);
    let pack = |room: &mut [MaybeUninit<T>; BATCH], column: *const T, count: usize| {
        for (place, &index) in room.iter_mut().zip(&batch[..count]) {
            // SAFETY: the column has this element.
            place.write(unsafe { *column.add(index) });
        }
        room.as_mut_ptr().cast::<T>()
    };
    let len = batch.len();
    let packed = Job {
        len,
        inputs: from_fn(|which| pack(&mut inputs[which], job.inputs[which], len).cast_const()),
        outputs: from_fn(|which| {
            pack(&mut outputs[which], job.outputs[which], if which < old { len } else { 0 })
        }),
        strides: [1; IN],
    };
    on_chunks(&packed);
    for (output, results) in job.outputs.iter().zip(packed.outputs) {
        for (place, &index) in batch.iter().enumerate() {
            // SAFETY: the formula has written this result, and the output has this element.
            unsafe { output.add(index).write(*results.add(place)) };
        }
    }
}
