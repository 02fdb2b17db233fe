//! Takes a formula over its columns. The public functions and the macros both come here.
//!
//! Each function takes the formula three times: for chunks, and for the tiles of two instruction sets.

use super::block::{Block, Formula, Tier};
use super::real::Number;
use super::registers::{First, Registers, Second, are_active};
use super::tile::Tiled;
use super::{chunk, sieve};
use crate::arrays::columns::{BUFFER_BYTES, Chooses, Flag, Inputs, Outputs};
use crate::driver::Job;
use crate::environment::in_default_mode;
use crate::format::Format;
use crate::reductions::{Reduction, Runs, Schedule, Total};
use core::array::from_fn;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::Range;
use core::ptr::null_mut;

/// The schedule, the tier, and whether the formulas for tiles may run.
pub struct Way<S, K, const TILES: bool>(pub PhantomData<(S, K)>);

type Tile1<T, K> = Block<T, Tiled<K, First>>;
type Tile2<T, K> = Block<T, Tiled<K, Second>>;

/// Writes the formula of a job's elements, in the best blocks that the backend has.
///
/// # Safety
/// The job must be valid, with strides of 1 and no output that is an input. Its first `OLD` outputs must
/// be initialized.
#[inline(always)]
unsafe fn evaluate<
    S,
    K: Tier,
    T: Format,
    const TILES: bool,
    const OLD: usize,
    const IN: usize,
    const OUT: usize,
>(
    _: &Way<S, K, TILES>,
    on_chunks: &impl Formula<Block<T, K>, OLD, IN, OUT>,
    on_first: &impl Formula<Tile1<T, K>, OLD, IN, OUT>,
    on_second: &impl Formula<Tile2<T, K>, OLD, IN, OUT>,
    job: &Job<T, IN, OUT>,
) {
    /// Unoptimized, inlined kernels would be slow and take megabytes of stack.
    const fn exist<R: Registers>() -> bool {
        !R::BACKENDS.is_empty() && !cfg!(unoptimized)
    }

    // SAFETY: passed on to the caller. The CPU has the active backend's registers.
    unsafe {
        let on_chunks = |job: &Job<T, IN, OUT>| chunk::evaluate(on_chunks, job);
        if const { TILES && exist::<First>() } && are_active::<First>() {
            sieve::evaluate(on_first, &on_chunks, job);
        } else if const { TILES && exist::<Second>() } && are_active::<Second>() {
            sieve::evaluate(on_second, &on_chunks, job);
        } else {
            on_chunks(job);
        }
    }
}

/// Room for the elements of one column that is not a slice of `T`, or for the values to reduce.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Buffer(MaybeUninit<[u8; BUFFER_BYTES]>);

#[inline(always)]
fn places<T, const N: usize>(buffers: &mut MaybeUninit<[Buffer; N]>) -> [*mut T; N] {
    let first = buffers.as_mut_ptr().cast::<Buffer>();
    from_fn(|which| first.wrapping_add(which).cast())
}

#[inline(always)]
fn pieces<T>(range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let step = BUFFER_BYTES / size_of::<T>();
    range.clone().step_by(step).map(move |start| start..range.end.min(start + step))
}

/// Lets another thread call a closure.
struct Shared<F>(F);

// SAFETY: it holds columns, of which each thread takes its own range, and a formula that is `Sync` if
// the schedule has threads.
unsafe impl<F> Sync for Shared<F> {}

impl<F> Shared<F> {
    #[inline(always)]
    fn get(&self) -> &F {
        &self.0
    }
}

/// Writes the outputs. The formula is given what the first `OLD` of them held, and the inputs.
///
/// # Safety
/// If the schedule has threads, the formulas must be safe to share.
#[inline]
#[track_caller]
unsafe fn write<
    S: Schedule,
    K: Tier,
    T: Format,
    I: Inputs<T, IN>,
    O: Outputs<T, OUT>,
    const TILES: bool,
    const OLD: usize,
    const IN: usize,
    const OUT: usize,
>(
    way: Way<S, K, TILES>,
    (inputs, outputs): (I, O),
    c: impl Formula<Block<T, K>, OLD, IN, OUT>,
    f: impl Formula<Tile1<T, K>, OLD, IN, OUT>,
    g: impl Formula<Tile2<T, K>, OLD, IN, OUT>,
) {
    const { assert!(IN + OUT > 0, "a formula needs at least one slice") };
    let len = outputs.common_len(inputs.common_len(None)).expect("there is a column");
    // SAFETY: the columns have these elements, and each place is a column or a buffer with room for
    // the piece. The borrows keep the outputs apart from all else.
    let visit = Shared(|range: Range<usize>| unsafe {
        let compute = |piece: Range<usize>, input_room, outputs| {
            let (len, inputs) = (piece.len(), inputs.load(piece, input_room));
            evaluate(&way, &c, &f, &g, &Job { len, outputs, inputs, strides: [1; IN] });
        };
        if const { I::IS_DIRECT && O::IS_DIRECT } {
            return compute(
                range.clone(),
                [null_mut(); IN],
                outputs.places(range.start, [null_mut(); OUT]),
            );
        }
        let (mut input_room, mut output_room) = (MaybeUninit::uninit(), MaybeUninit::uninit());
        let (input_room, output_room) = (places(&mut input_room), places(&mut output_room));
        for piece in pieces::<T>(range) {
            let to = outputs.places(piece.start, output_room);
            if OLD > 0 {
                outputs.load(piece.clone(), to);
            }
            compute(piece.clone(), input_room, to);
            outputs.store(piece, to);
        }
    });
    in_default_mode(|| S::for_each(0..len, &|range| visit.get()(range)));
}

/// As [`write`], for results that are reduced.
#[inline]
#[track_caller]
unsafe fn fold<
    S: Schedule,
    K: Tier,
    T: Format,
    I: Inputs<T, IN>,
    const TILES: bool,
    const IN: usize,
    const OUT: usize,
>(
    way: Way<S, K, TILES>,
    (inputs, reductions): (I, [Reduction; OUT]),
    c: impl Formula<Block<T, K>, 0, IN, OUT>,
    f: impl Formula<Tile1<T, K>, 0, IN, OUT>,
    g: impl Formula<Tile2<T, K>, 0, IN, OUT>,
) -> [T; OUT] {
    const { assert!(IN > 0, "a formula needs at least one slice") };
    let len = inputs.common_len(None).expect("there is a column");
    let visit = Shared(|run: Range<usize>| {
        let (mut input_room, mut value_room) = (MaybeUninit::uninit(), MaybeUninit::uninit());
        let (input_room, outputs) = (places(&mut input_room), places(&mut value_room));
        let mut totals = reductions.map(Total::new);
        for piece in pieces::<T>(run) {
            // SAFETY: the columns have these elements, and each buffer has room for the piece, which
            // the formula fills.
            unsafe {
                let (len, inputs) = (piece.len(), inputs.load(piece, input_room));
                evaluate(&way, &c, &f, &g, &Job { len, outputs, inputs, strides: [1; IN] });
                for (total, values) in totals.iter_mut().zip(outputs) {
                    total.add(core::slice::from_raw_parts(values, len));
                }
            }
        }
        totals.map(Total::finish)
    });
    in_default_mode(|| {
        let merge =
            |a: [_; OUT], b: [_; OUT]| from_fn(|which| Reduction::merge(a[which], b[which]));
        S::fold(0..len, &|run| visit.get()(run), merge).map(|(_, total)| T::from_f64(total))
    })
}

/// Whether a column of the inputs `I` or of the outputs `O` sets the width.
type Widths<T, I, O, const IN: usize, const OUT: usize> =
    <<I as Inputs<T, IN>>::HasWidth as Flag>::Or<<O as Inputs<T, OUT>>::HasWidth>;

#[inline]
#[track_caller]
pub fn map<S, K, T, I, O, C, F, G, const TILES: bool, const N: usize>(
    way: Way<S, K, TILES>,
    operands: (I, O),
    c: C,
    f: F,
    g: G,
) where
    S: Runs<(C, F, G)>,
    K: Tier,
    T: Number,
    I: Inputs<T, N>,
    O: Outputs<T, 1>,
    Widths<T, I, O, N, 1>: Chooses<T>,
    C: Fn([Block<T, K>; N]) -> Block<T, K>,
    F: Fn([Tile1<T, K>; N]) -> Tile1<T, K>,
    G: Fn([Tile2<T, K>; N]) -> Tile2<T, K>,
{
    // SAFETY: the schedule can run the closures.
    unsafe { write(way, operands, |[], x| [c(x)], |[], x| [f(x)], |[], x| [g(x)]) }
}

#[inline]
#[track_caller]
pub fn map_many<S, K, T, I, O, C, F, G, const TILES: bool, const N: usize, const M: usize>(
    way: Way<S, K, TILES>,
    operands: (I, O),
    c: C,
    f: F,
    g: G,
) where
    S: Runs<(C, F, G)>,
    K: Tier,
    T: Number,
    I: Inputs<T, N>,
    O: Outputs<T, M>,
    Widths<T, I, O, N, M>: Chooses<T>,
    C: Fn([Block<T, K>; N]) -> [Block<T, K>; M],
    F: Fn([Tile1<T, K>; N]) -> [Tile1<T, K>; M],
    G: Fn([Tile2<T, K>; N]) -> [Tile2<T, K>; M],
{
    // SAFETY: the schedule can run the closures.
    unsafe { write(way, operands, |[], x| c(x), |[], x| f(x), |[], x| g(x)) }
}

#[inline]
#[track_caller]
pub fn in_place<S, K, T, I, O, C, F, G, const TILES: bool, const N: usize>(
    way: Way<S, K, TILES>,
    (xs, others): (O, I),
    c: C,
    f: F,
    g: G,
) where
    S: Runs<(C, F, G)>,
    K: Tier,
    T: Number,
    I: Inputs<T, N>,
    O: Outputs<T, 1>,
    Widths<T, I, O, N, 1>: Chooses<T>,
    C: Fn(Block<T, K>, [Block<T, K>; N]) -> Block<T, K>,
    F: Fn(Tile1<T, K>, [Tile1<T, K>; N]) -> Tile1<T, K>,
    G: Fn(Tile2<T, K>, [Tile2<T, K>; N]) -> Tile2<T, K>,
{
    // SAFETY: the schedule can run the closures.
    unsafe {
        write(
            way,
            (others, xs),
            |[x], others| [c(x, others)],
            |[x], others| [f(x, others)],
            |[x], others| [g(x, others)],
        )
    }
}

#[inline]
#[track_caller]
pub fn in_place_many<S, K, T, I, O, C, F, G, const TILES: bool, const N: usize, const M: usize>(
    way: Way<S, K, TILES>,
    (slices, others): (O, I),
    c: C,
    f: F,
    g: G,
) where
    S: Runs<(C, F, G)>,
    K: Tier,
    T: Number,
    I: Inputs<T, N>,
    O: Outputs<T, M>,
    Widths<T, I, O, N, M>: Chooses<T>,
    C: Fn([Block<T, K>; M], [Block<T, K>; N]) -> [Block<T, K>; M],
    F: Fn([Tile1<T, K>; M], [Tile1<T, K>; N]) -> [Tile1<T, K>; M],
    G: Fn([Tile2<T, K>; M], [Tile2<T, K>; N]) -> [Tile2<T, K>; M],
{
    // SAFETY: the schedule can run the closures.
    unsafe { write(way, (others, slices), c, f, g) }
}

#[inline]
#[track_caller]
pub fn reduce<S, K, T, I, C, F, G, const TILES: bool, const N: usize, const M: usize>(
    way: Way<S, K, TILES>,
    operands: (I, [Reduction; M]),
    c: C,
    f: F,
    g: G,
) -> [T; M]
where
    S: Runs<(C, F, G)>,
    K: Tier,
    T: Number,
    I: Inputs<T, N>,
    C: Fn([Block<T, K>; N]) -> [Block<T, K>; M],
    F: Fn([Tile1<T, K>; N]) -> [Tile1<T, K>; M],
    G: Fn([Tile2<T, K>; N]) -> [Tile2<T, K>; M],
{
    // SAFETY: the schedule can run the closures.
    unsafe { fold(way, operands, |[], x| c(x), |[], x| f(x), |[], x| g(x)) }
}

#[inline]
#[track_caller]
pub fn sum_many<S, K, T, I, C, F, G, const TILES: bool, const N: usize, const M: usize>(
    way: Way<S, K, TILES>,
    (inputs,): (I,),
    c: C,
    f: F,
    g: G,
) -> [T; M]
where
    S: Runs<(C, F, G)>,
    K: Tier,
    T: Number,
    I: Inputs<T, N>,
    C: Fn([Block<T, K>; N]) -> [Block<T, K>; M],
    F: Fn([Tile1<T, K>; N]) -> [Tile1<T, K>; M],
    G: Fn([Tile2<T, K>; N]) -> [Tile2<T, K>; M],
{
    reduce(way, (inputs, [Reduction::Sum; M]), c, f, g)
}

#[inline]
#[track_caller]
pub fn reduce_one<S, K, T, I, C, F, G, const TILES: bool, const N: usize>(
    way: Way<S, K, TILES>,
    (reduction, inputs): (Reduction, I),
    c: C,
    f: F,
    g: G,
) -> T
where
    S: Runs<(C, F, G)>,
    K: Tier,
    T: Number,
    I: Inputs<T, N>,
    C: Fn([Block<T, K>; N]) -> Block<T, K>,
    F: Fn([Tile1<T, K>; N]) -> Tile1<T, K>,
    G: Fn([Tile2<T, K>; N]) -> Tile2<T, K>,
{
    // SAFETY: the schedule can run the closures.
    unsafe { fold(way, (inputs, [reduction]), |[], x| [c(x)], |[], x| [f(x)], |[], x| [g(x)])[0] }
}
