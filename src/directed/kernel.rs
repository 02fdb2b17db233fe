//! The kernel of a function's bounds, made from that of its nearest result.

use super::Sides;
use super::exactness::integer_lanes;
use crate::kernel::OptionalStage;
use crate::lanes::{Scalar, Truncating, Unfused};
use crate::numeric::*;

/// Rounds the function of the kernel `K` and the [`Sides`] `S` down and up.
pub struct Bounds<K, S>(PhantomData<(K, S)>);

/// A kernel of bounds that finishes some lanes from their nearest results.
pub trait FromNearest<const IN: usize> {
    fn beside<L: Lanes>(args: [Vector<L>; IN], nearest: Vector<L>) -> Attempt<L, 2>;

    #[inline]
    fn beside_one<T: Format>(args: [T; IN], [nearest]: [T; 1]) -> Option<[T; 2]> {
        let lane = |value| Vector(Scalar::<T, Unfused>::splat(value));
        let attempt = Self::beside(args.map(lane), lane(nearest));
        attempt.done.all().then(|| attempt.values.map(|bound| bound.0.0))
    }
}

impl<K, S: Sides<IN>, const IN: usize> FromNearest<IN> for Bounds<K, S> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn beside<L: Lanes>(mut args: [Vector<L>; IN], nearest: Vector<L>) -> Attempt<L, 2> {
        if S::HAS_INTEGER && !L::Float::IS_DOUBLE {
            args[IN - 1] = integer_value(args[IN - 1]);
        }
        let side = S::side(args, nearest);
        if S::HAS_EXACT_LIMITS { side.or_exact(!are_finite::<S, L, IN>(args)) } else { side }
            .bounds(nearest)
    }
}

/// The `i32` in the bits of an `f32` lane, rounded to a float.
#[inline(always)]
fn integer_value<L: Lanes>(n: Vector<L>) -> Vector<L> {
    let high = (((n ^ -0.0) >> 16) | f32::INTEGRAL) - (f32::INTEGRAL + 32768.0);
    high.mul_add(65536.0, ((n & Vector::bits(0xffff)) | f32::INTEGRAL) - f32::INTEGRAL)
}

#[inline(always)]
fn are_finite<S: Sides<IN>, L: Lanes, const IN: usize>(args: [Vector<L>; IN]) -> Mask<L> {
    let is_finite = args[0].abs().lt(f64::INFINITY);
    if IN == 1 || S::HAS_INTEGER {
        is_finite
    } else {
        is_finite & args[IN - 1].abs().lt(f64::INFINITY)
    }
}

#[inline(always)]
fn truncating<L: Lanes, const IN: usize>(args: [Vector<L>; IN]) -> [Vector<Truncating<L>>; IN] {
    let mut lanes = [Vector(Truncating(args[0].0)); IN];
    lanes[IN - 1] = Vector(Truncating(args[IN - 1].0));
    const { assert!(IN <= 2) };
    lanes
}

/// The arguments for the main path, with ordinary ones in place of those that are [evident](Sides::evident).
#[cfg_attr(not(unoptimized), inline(always))]
fn screened<S: Sides<IN>, L: Lanes, const IN: usize>(mut args: [Vector<L>; IN]) -> [Vector<L>; IN] {
    if let Some(evident) = S::evident(args) {
        let last = if S::HAS_INTEGER { integer_lanes(-3) } else { Vector::splat(-3.0) };
        args[IN - 1] = evident.done.select(last, args[IN - 1]);
        args[0] = evident.done.select(0.7, args[0]);
    }
    args
}

/// A main path's results, with the evident ones put back. Its mask may be shuffled, so that stays.
#[cfg_attr(not(unoptimized), inline(always))]
fn with_evident<S: Sides<IN>, L: Lanes, const IN: usize>(
    args: [Vector<L>; IN],
    truncated: Attempt<Truncating<L>>,
) -> Attempt<L, 2> {
    let bounds = enclosed::<S, L, IN>(screened::<S, L, IN>(args), truncated, S::SATURATES);
    match S::evident(args) {
        Some(evident) => Attempt { values: evident.or(bounds).values, done: bounds.done },
        None => bounds,
    }
}

/// A truncated result and the next float outward, in order.
#[cfg_attr(not(unoptimized), inline(always))]
fn enclosed<S: Sides<IN>, L: Lanes, const IN: usize>(
    args: [Vector<L>; IN],
    truncated: Attempt<Truncating<L>>,
    saturates: bool,
) -> Attempt<L, 2> {
    let (mut inner, mut done) = (Vector(truncated.value().0.0), Mask(truncated.done.0.0));
    if saturates {
        // A scaling that overflows gives an infinity, and a kernel may clamp an infinite argument.
        inner = inner.min(L::Float::MAX).max(-L::Float::MAX);
        done = done & are_finite::<S, L, IN>(args);
    }
    let is_negative = inner >> (8 * size_of::<L::Float>() as u32 - 1);
    let values = [inner.int_add(is_negative), inner.int_add(Vector::bits(1)).int_sub(is_negative)];
    Attempt { values, done }
}

impl<K, S, L: Lanes, const IN: usize> Kernel<L, IN, 2> for Bounds<K, S>
where
    K: Kernel<Truncating<L>, IN> + Kernel<L, IN>,
    S: Sides<IN>,
{
    // The longer tests fill what more registers would.
    const INTERLEAVE: usize = if <K as Kernel<L, IN>>::INTERLEAVE == 1 { 1 } else { 2 };
    const PREPARES: bool = <K as Kernel<L, IN>>::PREPARES;
    const HAS_SIEVE: bool = <K as Kernel<L, IN>>::HAS_SIEVE;
    const HAS_SPECIAL_VALUES: bool = <K as Kernel<L, IN>>::HAS_SPECIAL_VALUES;
    const HAS_SECOND_STAGE: bool = <K as Kernel<L, IN>>::HAS_SECOND_STAGE && S::NEEDS_SECOND_STAGE;

    type Prepared = <K as Kernel<Truncating<L>, IN>>::Prepared;

    #[inline(always)]
    fn prepare(args: [Vector<L>; IN]) -> Self::Prepared {
        K::prepare(truncating(screened::<S, L, IN>(args)))
    }

    #[inline(always)]
    fn evaluate(args: [Vector<L>; IN], prepared: &Self::Prepared) -> Attempt<L, 2> {
        with_evident::<S, L, IN>(
            args,
            K::evaluate(truncating(screened::<S, L, IN>(args)), prepared),
        )
    }

    #[inline(always)]
    fn sieve(args: [Vector<L>; IN], fma: Fma) -> Attempt<L, 2> {
        with_evident::<S, L, IN>(
            args,
            K::sieve(truncating(screened::<S, L, IN>(args)), fma).attempt(),
        )
    }

    #[inline(always)]
    fn edge_path(args: [Vector<L>; IN]) -> Attempt<L, 2> {
        enclosed::<S, L, IN>(args, K::edge_path(truncating(args)), true)
    }

    #[inline(always)]
    fn special_values(args: [Vector<L>; IN]) -> Attempt<L, 2> {
        let nearest = K::special_values(args).attempt();
        Self::beside(args, nearest.value()).within(nearest.done)
    }

    #[inline(always)]
    fn second_stage(args: [Vector<L>; IN]) -> Attempt<L, 2> {
        enclosed::<S, L, IN>(args, K::second_stage(truncating(args)).attempt(), false)
    }

    /// Only `f64` lanes come here, since their bounds give those of `f32`: see [`narrowed`].
    fn accurate_path(args: [L::Float; IN]) -> [L::Float; 2] {
        S::ACCURATE(args.map(Format::to_f64)).bounds().map(L::Float::from_f64)
    }
}

/// The `f32` bounds, from the `f64` ones. Rounding twice in one direction is rounding once.
pub fn narrowed([down, up]: [f64; 2]) -> Option<[f32; 2]> {
    let (low, high) = (down as f32, up as f32);
    Some([
        if f64::from(low) > down { low.next_down() } else { low },
        if f64::from(high) < up { high.next_up() } else { high },
    ])
}
