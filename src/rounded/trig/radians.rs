//! `sin`, `cos` and `tan`. The odd ones mostly work on |x|, which keeps the sign of a zero.

use super::angle::{Angle, GUARD, Shifted};
use super::f32_scalar::Point;
use super::f32_widened::{self, HalfTurns, REDUCTION_ERROR};
use super::f64::{Bound, OnCircle};
use super::{f64_avx512, or_nan};
use crate::accurate;
use crate::numeric::*;

#[inline(always)]
pub fn moderate<L: Doubles>(prepared: &Shifted<L>) -> OnCircle<L> {
    OnCircle::new(Angle::moderate(prepared.x, prepared.shifted), &prepared.shifted)
}

#[inline(always)]
pub fn any<L: Doubles>(x: Vector<L>) -> OnCircle<L> {
    let (angle, shifted) = Angle::any(x.abs().flush_tiny());
    OnCircle::new(angle, &shifted)
}

/// An odd function at x, from its result at |x|. That is x when x is tiny.
#[inline(always)]
pub fn odd_edge<L: Doubles>(result: Attempt<L>, x: Vector<L>) -> Attempt<L> {
    or_nan(result.flip_sign(x.sign()), x).except(x.abs().lt(pow2(-27)), x)
}

/// The steps that tell the sine, the cosine and the tangent apart.
pub trait Circular {
    const ODD: bool;
    /// The interleave in `f64` and in `f32`.
    const INTERLEAVE: (usize, usize);

    /// The `f64` result at a point.
    fn of_point<L: Doubles>(point: OnCircle<L>, bound: Bound) -> Attempt<L>;
    /// The sieve, for a magnitude that is not tiny.
    fn sieve<L: Doubles>(size: Vector<L>, fma: Fma) -> Attempt<L>;
    /// The r from which [`Self::of_remainder`] gives the `f32` result.
    fn remainder<W: Doubles>(angle: HalfTurns<W>) -> Vector<W>;
    fn of_remainder<L: Singles>(r: Vector<L::Wide>) -> Attempt<L>;
    /// The `f32` result for a fused scalar.
    fn by_table<L: Singles>(point: Point<L::Wide>) -> WideEstimate<L>;
    /// The `f32` result for an edge path.
    fn by_series<L: Singles>(angle: HalfTurns<L::Wide>) -> WideEstimate<L>;
    fn accurate<T: Format>(x: f64) -> T;
}

pub struct Sine;

impl Circular for Sine {
    const ODD: bool = true;
    const INTERLEAVE: (usize, usize) = (2, 3);

    #[inline(always)]
    fn of_point<L: Doubles>(point: OnCircle<L>, bound: Bound) -> Attempt<L> {
        point.sin(bound).round()
    }

    #[inline(always)]
    fn sieve<L: Doubles>(size: Vector<L>, fma: Fma) -> Attempt<L> {
        f64_avx512::Point::radians(size).sin(fma)
    }

    #[inline(always)]
    fn remainder<W: Doubles>(angle: HalfTurns<W>) -> Vector<W> {
        angle.for_sin()
    }

    #[inline(always)]
    fn of_remainder<L: Singles>(r: Vector<L::Wide>) -> Attempt<L> {
        f32_widened::sinpi(r, REDUCTION_ERROR).round_normal()
    }

    #[inline(always)]
    fn by_table<L: Singles>(point: Point<L::Wide>) -> WideEstimate<L> {
        point.sin()
    }

    #[inline(always)]
    fn by_series<L: Singles>(angle: HalfTurns<L::Wide>) -> WideEstimate<L> {
        angle.sin()
    }

    fn accurate<T: Format>(x: f64) -> T {
        accurate::sin(x)
    }
}

pub struct Cosine;

impl Circular for Cosine {
    const ODD: bool = false;
    const INTERLEAVE: (usize, usize) = (2, 3);

    #[inline(always)]
    fn of_point<L: Doubles>(point: OnCircle<L>, bound: Bound) -> Attempt<L> {
        point.cos(bound).round()
    }

    #[inline(always)]
    fn sieve<L: Doubles>(size: Vector<L>, fma: Fma) -> Attempt<L> {
        f64_avx512::Point::radians(size).cos(fma)
    }

    #[inline(always)]
    fn remainder<W: Doubles>(angle: HalfTurns<W>) -> Vector<W> {
        angle.for_cos()
    }

    #[inline(always)]
    fn of_remainder<L: Singles>(r: Vector<L::Wide>) -> Attempt<L> {
        Sine::of_remainder(r)
    }

    #[inline(always)]
    fn by_table<L: Singles>(point: Point<L::Wide>) -> WideEstimate<L> {
        point.cos()
    }

    #[inline(always)]
    fn by_series<L: Singles>(angle: HalfTurns<L::Wide>) -> WideEstimate<L> {
        angle.cos()
    }

    fn accurate<T: Format>(x: f64) -> T {
        accurate::cos(x)
    }
}

pub struct Tangent;

impl Circular for Tangent {
    const ODD: bool = true;
    const INTERLEAVE: (usize, usize) = (3, 2);

    #[inline(always)]
    fn of_point<L: Doubles>(point: OnCircle<L>, bound: Bound) -> Attempt<L> {
        match bound {
            Bound::Largest => point.tan().0.round(),
            Bound::Own => point.tan_of_any().round(),
        }
    }

    #[inline(always)]
    fn sieve<L: Doubles>(size: Vector<L>, fma: Fma) -> Attempt<L> {
        f64_avx512::tan(size, fma)
    }

    #[inline(always)]
    fn remainder<W: Doubles>(angle: HalfTurns<W>) -> Vector<W> {
        angle.for_tan()
    }

    #[inline(always)]
    fn of_remainder<L: Singles>(r: Vector<L::Wide>) -> Attempt<L> {
        // A result under 2^12 means that r is at least 2^-13.7 from a pole. There r errs by 2^-54
        // and r² by 2^-56, which gives this relative error.
        let tangent = f32_widened::tanpi(r, 0.53 * pow2(-39)).round_normal();
        tangent.within(tangent.value().abs().lt(pow2(12)))
    }

    #[inline(always)]
    fn by_table<L: Singles>(point: Point<L::Wide>) -> WideEstimate<L> {
        point.tan()
    }

    #[inline(always)]
    fn by_series<L: Singles>(angle: HalfTurns<L::Wide>) -> WideEstimate<L> {
        angle.tan()
    }

    fn accurate<T: Format>(x: f64) -> T {
        accurate::tan(x)
    }
}

pub struct OfRadians<T, F>(PhantomData<(T, F)>);

pub type Sin<T> = OfRadians<T, Sine>;
pub type Cos<T> = OfRadians<T, Cosine>;
pub type Tan<T> = OfRadians<T, Tangent>;

impl<L: Doubles, F: Circular> Kernel<L> for OfRadians<f64, F> {
    const INTERLEAVE: usize = F::INTERLEAVE.0;

    type Prepared = Shifted<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        Shifted::radians(x)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], prepared: &Self::Prepared) -> Attempt<L> {
        require!(GUARD.admits(x));
        let result = F::of_point(moderate(prepared), Bound::Largest);
        if F::ODD { result.standing_for(x, prepared.x) } else { result }
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        let size = x.raised_size();
        let result = F::sieve(size, fma);
        if F::ODD { result.standing_for(x, size) } else { result }
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let result = F::of_point(any(x), Bound::Own);
        if F::ODD { odd_edge(result, x) } else { or_nan(result, x) }
    }

    const HAS_SECOND_STAGE: bool = !F::ODD;

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        let Some(small) = Small::squared(x) else { return Attempt::undone() };
        small.cosine(false)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [F::accurate(x)]
    }
}

/// The argument for an `f32` main path: |x| in the styles whose steps would lose the sign of a
/// zero, and otherwise x, which saves restoring the sign.
#[inline(always)]
fn signed_if_free<L: Singles>(x: Vector<L>, odd: bool) -> Vector<L> {
    match L::STYLE {
        Style::Unfused | Style::FusedScalar(_) if odd => x.abs(),
        _ => x,
    }
}

impl<L: Singles, F: Circular> Kernel<L> for OfRadians<f32, F> {
    const INTERLEAVE: usize = F::INTERLEAVE.1;

    type Prepared = Vector<L::Wide>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        F::remainder(HalfTurns::moderate(signed_if_free(x, F::ODD).widen()))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], r: &Self::Prepared) -> Attempt<L> {
        // `round_normal` is right for a subnormal result too, which is x to within the error bound.
        let argument = signed_if_free(x, F::ODD);
        let result = match L::STYLE {
            Style::FusedScalar(_) => {
                F::by_table(Point::of_radians(HalfTurns::moderate(argument.widen()))).round_normal()
            }
            _ => F::of_remainder(*r),
        };
        result.flip_sign(x ^ argument).within(x.abs().lt(f32_widened::MODERATE))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let result = F::by_series(HalfTurns::of_size(x)).round();
        or_nan(if F::ODD { result.flip_sign(x.sign()) } else { result }, x)
    }

    const HAS_SECOND_STAGE: bool = !F::ODD;

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        let Some(small) = Small::squared(x) else { return Attempt::undone() };
        small.cosine(false)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [F::accurate(x.into())]
    }
}
