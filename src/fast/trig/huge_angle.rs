//! Huge angles, by the default tier's Payne–Hanek reductions.

use crate::fast_kernels::support::*;
use crate::rounded::trig::angle::huge_turns;
use crate::rounded::trig::f32_widened::HalfTurns;
use crate::tables::fast_trig::{HALF_TURNS_AVX512, PI_PARTS};
use core::f64::consts::{FRAC_PI_2, PI};

/// The angle k·π/2 + r, where |r| ≤ π/4 and k matters modulo 4.
#[derive(Clone, Copy)]
pub struct Quadrant<L> {
    k: Integer<L>,
    r: Sum<L>,
}

/// The reduction of one width.
pub trait Huge<L: Lanes> {
    type Reduced: Copy;

    /// A finite x that is too large for three parts of π, less whole turns, and the lanes in which
    /// that is accurate enough.
    fn reduce(x: Vector<L>) -> (Self::Reduced, Mask<L>);
    /// An r up to π/2 in size, whose sine is the sine of the angle, or else its cosine.
    fn sine_angle(angle: Self::Reduced, for_cosine: bool) -> Vector<L>;
    /// r in a quadrant, and −0 where that is odd.
    fn tangent_angle(angle: Self::Reduced) -> (Sum<L>, Vector<L>);
}

impl<L: Doubles> Huge<L> for f64 {
    type Reduced = Quadrant<L>;

    #[inline(always)]
    fn reduce(x: Vector<L>) -> (Quadrant<L>, Mask<L>) {
        let turns = huge_turns(x);
        let k = Integer::nearest_product(turns.hi, 4.0);
        let rest = Sum::of(k.value().mul_add(-0.25, turns.hi), turns.lo);
        let r = rest.times(Sum::new(2.0 * PI_PARTS.double[0], 2.0 * PI_PARTS.double[1]));
        // The turns err by 2^-100, which is too much for a remainder under 2^-42: one angle in
        // 2^39.
        (Quadrant { k, r: r.normalized() }, rest.hi.abs().gt(pow2(-42)))
    }

    #[inline(always)]
    fn sine_angle(Quadrant { k, r }: Quadrant<L>, for_cosine: bool) -> Vector<L> {
        let k = if for_cosine { k.plus(1.0) } else { k };
        let complement =
            (FRAC_PI_2 - r.hi.abs()) + (0.5 * PI_PARTS.double[1] - (r.lo ^ r.hi.sign()));
        k.parity().select_by_sign(complement, r.hi) ^ k.parity_of_half()
    }

    #[inline(always)]
    fn tangent_angle(Quadrant { k, r }: Quadrant<L>) -> (Sum<L>, Vector<L>) {
        (r, k.parity())
    }
}

impl<L: Singles> Huge<L> for f32 {
    type Reduced = HalfTurns<L::Wide>;

    #[inline(always)]
    fn reduce(x: Vector<L>) -> (Self::Reduced, Mask<L>) {
        let x = x.widen();
        if const { is_avx512::<L>() } {
            // With eight binades to a row, the product is under 2^32 and errs by 2^-73. That is
            // 2^-41 of the least distance from an `f32` to a multiple of π/2.
            let row = x >> 55;
            let factor =
                Sum::new(HALF_TURNS_AVX512.column(0, row), HALF_TURNS_AVX512.column(1, row));
            return (HalfTurns::with_factor(x, factor), Mask::full());
        }
        (HalfTurns::any(x), Mask::full())
    }

    #[inline(always)]
    fn sine_angle(angle: Self::Reduced, for_cosine: bool) -> Vector<L> {
        Vector::narrow(if for_cosine { angle.for_cos() } else { angle.for_sin() } * PI)
    }

    #[inline(always)]
    fn tangent_angle(angle: Self::Reduced) -> (Sum<L>, Vector<L>) {
        let (shifted, _, rest) = angle.quadrant();
        let r = rest * PI;
        let hi = Vector::<L>::narrow(r);
        (Sum { hi, lo: Vector::narrow(r - hi.widen()) }, Vector::narrow(parity(shifted)))
    }
}
