//! Φ(−a) = e^(−a²/2)·G(a) for a = |x|, where G is smooth and near 1/(a√(2π)) for large a; and
//! Φ(a) = 1 − Φ(−a), which is the larger of the two, so the same relative bound serves.

use super::gaussian::{self, TAIL_ERROR};
use crate::accurate;
use crate::numeric::*;
use crate::tables::normal::{SCALED_TAIL, SCALED_TAIL_WIDE};

const FLOOR: Budget = gaussian::floor(SCALED_TAIL.floor());

/// Φ(x), from e = e^(−a²/2) and g = G(a). `budget·scale·e` bounds the error of Φ(−a).
#[inline(always)]
fn estimate<L: Doubles>(
    x: Vector<L>,
    [e, g]: [Sum<L>; 2],
    scale: Vector<L>,
    budget: Budget,
) -> Estimate<L> {
    let signed = -gaussian::product(e, g).flip_sign(x.sign());
    let result = Sum::ordered((x.sign() | 0.5) + 0.5, signed.hi).plus_small(signed.lo);
    // The sum with 1 leaves a low part of up to 2^-54, which is rounded twice more.
    result.within_times(budget, scale.mul_add(e.hi, result.hi * (pow2(-102) / budget.of::<L>())))
}

/// The size, and the first steps of its exponential and of its row.
type Prepared<L> = (Vector<L>, Vector<L>, GridPoint<L>);

/// Φ(x), up to a size of [`gaussian::ORDINARY`].
#[inline(always)]
pub fn ordinary<L: Doubles>(x: Vector<L>, (size, shifted, point): &Prepared<L>) -> Estimate<L> {
    let e = gaussian::factors(*size, shifted).product();
    let g = SCALED_TAIL.at(point, *size, None).value;
    let budget = const { FLOOR.plus_budget(TAIL_ERROR, SCALED_TAIL.largest_tail) };
    estimate(x, [e, g], g.hi, budget)
}

/// Φ(x) for any x, and the exponent that was taken out of it.
#[inline(always)]
pub fn scaled<L: Doubles>(x: Vector<L>) -> (Estimate<L>, Vector<L>) {
    let size = x.max(-gaussian::VANISHING).min(gaussian::SMALL).abs().flush_tiny();
    let (e, k_bits) = gaussian::scaled(size);
    let WithTail { value: g, tail } = SCALED_TAIL.at(&SCALED_TAIL.grid.near(size), size, None);
    let scale = g.within_both((TAIL_ERROR, tail.abs()), (FLOOR, g.hi)).scale;
    (estimate(x, [e, g], scale, TAIL_ERROR), k_bits)
}

pub struct Ndtr<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Ndtr<f64> {
    type Prepared = Prepared<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.raised_size();
        (size, gaussian::shifted(size), SCALED_TAIL.grid.near(size))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], prepared: &Self::Prepared) -> Attempt<L> {
        require!(prepared.0.lt(gaussian::ORDINARY));
        ordinary(x, prepared).round()
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (estimate, k_bits) = scaled(x);
        estimate.round_scaled(k_bits).except(x.is_nan(), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::ndtr(x)]
    }
}

/// Φ(x), given G(a) and its relative error.
#[inline(always)]
fn wide_estimate<L: Singles>(
    x: Vector<L>,
    [size, g]: [Vector<L::Wide>; 2],
    error: f64,
) -> WideEstimate<L> {
    let half = (x.sign() | 0.5).widen();
    let value = (-gaussian::wide(size)).mul_add(g ^ half.sign(), half + 0.5);
    WideEstimate::new(value, gaussian::WIDE_ERROR + error)
}

/// Φ(x), from −[`gaussian::SINGLE_ORDINARY`] on.
#[inline(always)]
pub fn wide_ordinary<L: Singles>(x: Vector<L>, prepared: &[Vector<L::Wide>; 2]) -> WideEstimate<L> {
    wide_estimate(x, *prepared, SCALED_TAIL_WIDE.numerator.error)
}

#[inline(always)]
pub fn wide_any<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    let size = x.abs().min(gaussian::SINGLE_VANISHING).widen();
    let g = SCALED_TAIL.roughly_at(size);
    wide_estimate(x, [size, g], SCALED_TAIL.rough_error)
}

impl<L: Singles> Kernel<L> for Ndtr<f32> {
    type Prepared = [Vector<L::Wide>; 2];

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.abs().min(gaussian::SINGLE_ORDINARY).widen();
        let Rational { numerator, denominator } = SCALED_TAIL_WIDE;
        // If both were evaluated by one rule, the compiler would pack a scalar's two polynomials
        // into one register, and compute on whatever is in its other lanes.
        [size, numerator.at(size) / denominator.at_by_style(size)]
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], prepared: &Self::Prepared) -> Attempt<L> {
        wide_ordinary(x, prepared).round_normal().within(x.gt(-gaussian::SINGLE_ORDINARY))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        wide_any(x).round().except(x.is_nan(), x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::ndtr(x.into())]
    }
}
