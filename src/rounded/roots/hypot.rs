//! sqrt(x² + y²), from exact squares.

use crate::accurate;
use crate::numeric::*;

/// Relative to the result. The unit is u².
const fn error<T: Format>() -> Budget {
    Budget::new(
        T::ROUNDOFF * T::ROUNDOFF,
        &[
            (1.5, 1.5),   // the sum's low part: roundings of up to u and 2u, halved by the root
            (1.0, 1.0),   // underflow in the squares, or a smaller leg that was left out
            (16.0, 16.0), // the square root
            (4.0, 4.0),   // for a subnormal result, the sum with the offset
            (4.0, 4.0),   // the rounding test
        ],
    )
}

#[inline(always)]
fn root<L: Lanes>(small: Vector<L>, large: Vector<L>) -> Sum<L> {
    let (small, large) = (Sum::product(small, small), Sum::product(large, large));
    Sum::ordered(large.hi, small.hi).plus_small(large.lo + small.lo).sqrt()
}

/// The magnitudes in order. A NaN ends up in one or the other.
#[inline(always)]
fn legs<L: Lanes>(x: Vector<L>, y: Vector<L>) -> (Vector<L>, Vector<L>) {
    (x.abs().min(y.abs()), y.abs().max(x.abs()))
}

/// A magnitude with `shift` taken from its exponent field. A subnormal is the difference of two
/// numbers with the lowest normal exponent, which are shifted instead.
#[inline(always)]
fn shifted<L: Lanes>(leg: Vector<L>, shift: Vector<L>) -> Vector<L> {
    let (subnormal, min_normal) =
        (leg.lt(L::Float::MIN_NORMAL), Vector::splat(L::Float::MIN_NORMAL));
    (leg | subnormal.keep(min_normal)).int_sub(shift) - subnormal.keep(min_normal.int_sub(shift))
}

/// The main path, in pairs of either width.
#[inline(always)]
fn ordinary<L: Lanes>(x: Vector<L>, y: Vector<L>) -> Attempt<L> {
    // Above 2^-482 or 2^-49, underflow is in the budget. Below 2^510 or 2^62, nothing overflows.
    let (small, large) = legs(x, y);
    let least = pow2(-(L::Float::BIAS - L::Float::FRACTION_BITS as i32 - 6) / 2);
    let domain = large.gt(least) & large.lt(pow2(L::Float::BIAS / 2 - 1));
    root(small, large).within(const { error::<L::Float>() }).round().within(domain)
}

/// The edge path.
#[inline(always)]
fn any<L: Lanes>(x: Vector<L>, y: Vector<L>) -> Attempt<L> {
    // The larger leg goes into [1, 2), or if it is subnormal, the smallest normal goes to 1.
    let (small, large) = legs(x, y);
    let shift =
        (large.max(L::Float::MIN_NORMAL) & Vector::bits(L::Float::EXPONENT_MASK)).int_sub(1.0);
    let counts = large
        .int_sub(small)
        .lt(Vector::bits((L::Float::FRACTION_BITS as u64 + 6) << L::Float::FRACTION_BITS));
    let root = root(counts.keep(shifted(small, shift)), shifted(large, shift));

    // Adding 1 to a root under 1 puts its last place where a subnormal has it.
    let subnormal = (root.hi + root.lo).lt(1.0);
    let offset = Sum::ordered(subnormal.keep(1.0), root.hi).plus_small(root.lo);
    let rounded = offset.within(const { error::<L::Float>() }).round();
    // An exponent that overflows gives the bits of a NaN, which `min` replaces.
    let result = rounded
        .value()
        .int_add(shift.int_sub(subnormal.keep(L::Float::MIN_NORMAL)))
        .min(f64::INFINITY);

    // An infinity wins even over a NaN.
    let infinite = small.eq(f64::INFINITY) | large.eq(f64::INFINITY);
    // Zeros and NaNs fail the comparison.
    let ordinary = large.gt(small.at_most(0.0)) & !infinite;
    Attempt::new(result, rounded.done)
        .or_else(ordinary, infinite.select(f64::INFINITY, small | large))
}

pub struct Hypot<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L, 2> for Hypot<f64> {
    const INTERLEAVE: usize = 2;

    type Lead = ();

    #[inline(always)]
    fn lead(_: [Vector<L>; 2]) {}

    #[inline(always)]
    fn follow([x, y]: [Vector<L>; 2], (): &()) -> Attempt<L> {
        ordinary(x, y)
    }

    #[inline(always)]
    fn edge_path([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        any(x, y)
    }

    fn accurate_path([x, y]: [f64; 2]) -> [f64; 1] {
        [accurate::hypot(x, y)]
    }
}

impl<L: Singles> Kernel<L, 2> for Hypot<f32> {
    const INTERLEAVE: usize = 2;

    type Lead = ();

    #[inline(always)]
    fn lead(_: [Vector<L>; 2]) {}

    #[inline(always)]
    fn follow([x, y]: [Vector<L>; 2], (): &()) -> Attempt<L> {
        let Style::FusedScalar(_) = L::STYLE else { return ordinary(x, y) };
        // The squares are exact in f64.
        let (x, y) = (x.widen(), y.widen());
        let root = WideEstimate::<L>::new(x.mul_add(x, y * y).sqrt(), 0.0).round_normal();
        root.within(root.value().is_between(2.0 * f32::MIN_NORMAL, f64::INFINITY))
    }

    #[inline(always)]
    fn edge_path([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        any(x, y)
    }

    fn accurate_path([x, y]: [f32; 2]) -> [f32; 1] {
        [accurate::hypot(x.into(), y.into())]
    }
}
