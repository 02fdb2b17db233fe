//! How much stack a call takes. Run with `--nocapture` to see the most.

use crate::harness::Check;
use crate::{midpoints, stored};
use halfulp::Backend;
use halfulp_catalog::{Columns, Function, Range, Real, bounds, bounds_sample, tiers};
use std::hint::black_box;

const KB: usize = 1024;
const OPTIMIZED: bool = !cfg!(debug_assertions);
// Unoptimized, the manual promises 64 KB and 128 KB. Such frames vary with the compiler and with
// Cargo's settings, so a quarter of each promise must stay unused.
pub const SCALAR_LIMIT: usize = if OPTIMIZED { 3 * KB } else { 48 * KB };
pub const SLICE_LIMIT: usize = if OPTIMIZED { 8 * KB } else { 96 * KB };

const PAINT: u64 = 0x5aa5_c33c_0ff0_9669;
const PAINTED_WORDS: usize = 4 * SLICE_LIMIT / 8;

/// Fills the stack below the caller, and returns the lowest address.
#[inline(never)]
fn paint() -> usize {
    let mut area = [PAINT; PAINTED_WORDS];
    black_box(&mut area).as_ptr().expose_provenance()
}

/// The bytes of stack that `work` takes, down to the lowest one that it writes.
#[inline(never)]
pub fn depth(work: &mut dyn FnMut()) -> usize {
    let bottom = paint();
    black_box(work)();
    let mut address = bottom;
    // SAFETY: this is the thread's own stack, and this function's frame ends the paint.
    while unsafe { std::ptr::with_exposed_provenance::<u64>(address).read_volatile() } == PAINT {
        address += 8;
    }
    (bottom + 8 * PAINTED_WORDS).saturating_sub(address)
}

pub(crate) fn checks() -> Vec<Check> {
    Check::on_each_backend("stack::calls_stay_within_their_limits", || {
        let known = depth(&mut || _ = black_box(&mut [1_u8; 2 * KB]));
        assert!((2 * KB - 64..5 * KB).contains(&known), "an array of 2 KB took {known} bytes");

        let all: Vec<_> = tiers().iter().flat_map(|tier| tier.map(depths, depths)).collect();
        let scalars = all.iter().map(|pair| pair[0]);
        let (betas, others): (Vec<_>, Vec<_>) = scalars.partition(|it| it.1.starts_with("betaln"));
        let [beta, scalar] = [betas, others].map(|depths| depths.into_iter().max().unwrap());
        let slice = all.iter().map(|pair| pair[1]).max().unwrap();
        println!("on {}, scalars take {scalar:?} bytes and slices {slice:?}", Backend::active());
        assert!(scalar.0 <= SCALAR_LIMIT && slice.0 <= SLICE_LIMIT, "{scalar:?}, {slice:?}");

        println!("betaln takes {} bytes", beta.0);
        assert!(beta.0 <= SCALAR_LIMIT + KB, "{beta:?}");

        let all = bounds().map(bounds_depths, bounds_depths);
        let [scalar, slice] = [0, 1].map(|form| all.iter().map(|pair| pair[form]).max().unwrap());
        println!("bounds take {scalar:?} bytes as scalars and {slice:?} as slices");
        let (more, slice_limit) = if OPTIMIZED { (KB, 12 * KB) } else { (8 * KB, 128 * KB) };
        assert!(scalar.0 <= SCALAR_LIMIT + more && slice.0 <= slice_limit, "{scalar:?}, {slice:?}");

        let doubles = bessel_depths([halfulp::jn, halfulp::yn]);
        let singles = bessel_depths([halfulp::jnf, halfulp::ynf]);
        let [low, high] = [0, 1].map(|orders| doubles[orders].max(singles[orders]));
        println!("jn and yn take {low} bytes, and {high} beyond order 10,000");
        assert!(low <= SCALAR_LIMIT && high <= SCALAR_LIMIT + KB / 2, "{low}, {high}");
    })
}

/// The same as [`depths`], for the bounds of a function.
fn bounds_depths<T: Real>(function: &Function<T>) -> [(usize, &'static str); 2] {
    let cases = bounds_sample(function);
    let scalar =
        depth(&mut || cases.iter().for_each(|&case| _ = black_box((function.scalar)(case))));
    let columns = Columns::of(function.arguments, &cases);
    let (inputs, [mut down, mut up]) =
        (columns.inputs(), [(); 2].map(|()| columns.floats[0].clone()));
    let slice = depth(&mut || (function.slice)(&inputs, &mut [&mut down, &mut up]));
    [(scalar, function.name), (slice, function.name)]
}

/// The most that `jn` and `yn` take up to order 10,000, and beyond it.
fn bessel_depths<T: Real>(functions: [fn(i32, T) -> T; 2]) -> [usize; 2] {
    let on_midpoints = |n| midpoints::of_bessel(n).into_iter().map(move |(x, _)| (n as i32, x));
    let mut low: Vec<(i32, T)> = (1..=10).flat_map(on_midpoints).collect();
    // Tiny and huge arguments need 256 bits, and so do the floats nearest to zeros.
    low.extend([1e-40, 1e-10, 1.0, 30.0, 1e30, 1e300].map(|x| (2, T::of(x))));
    let zeros = [5.135622301840683, 3.3842417671495935, 96.5845614477832, 95.01344413175126];
    low.extend(zeros.map(|x| (2, T::of(x))));
    low.push((100, T::of(108.83616589840977)));
    let high = [19_900.0, 20_100.0, 1e6].map(|x| (20_000, T::of(x)));
    [&low[..], &high].map(|cases| {
        let run = |function: fn(i32, T) -> T| {
            depth(&mut || cases.iter().for_each(|&(n, x)| _ = black_box(function(n, x))))
        };
        run(functions[0]).max(run(functions[1]))
    })
}

/// The most that the scalar function takes, and the most that a slice does.
fn depths<T: Real>(function: &Function<T>) -> [(usize, &'static str); 2] {
    // The stored cases include special values and the hardest to round.
    let mut cases = Range::Everyday.sample(function, 128, 1);
    cases.extend(stored::vectors(function).0);
    cases.extend(midpoints::cases(function).0);
    let scalar =
        depth(&mut || cases.iter().for_each(|&case| _ = black_box((function.scalar)(case))));

    let columns = Columns::of(function.arguments, &cases);
    let inputs = columns.inputs();
    let (mut first, mut second) = (columns.floats[0].clone(), columns.floats[0].clone());
    let outputs = &mut [&mut first[..], &mut second][..function.outputs];
    let in_place = depth(&mut || (function.in_place)(&inputs[1..], outputs));
    let mut slice = 0;
    let mut measure = || slice = depth(&mut || (function.slice)(&inputs, outputs));
    // Another mode adds a frame.
    crate::modes::Mode::WORST.run(&mut measure);
    [(scalar, function.name), (slice.max(in_place), function.name)]
}
