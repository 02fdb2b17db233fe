//! Huge angles, by the default tier's Payne–Hanek reductions.

use crate::fast_kernels::support::*;
use crate::rounded::trig::angle::huge_turns;
use crate::rounded::trig::f32_widened::HalfTurns;
use crate::tables::fast_trig::PI_PARTS;

/// The angle k·π/2 + r, where |r| ≤ π/4 and k matters modulo 4.
#[derive(Clone, Copy)]
pub struct Quadrant<L> {
    pub k: Integer<L>,
    pub r: Sum<L>,
}

/// The reduction of one width.
pub trait Huge<L: Lanes> {
    /// The quadrant of a finite x that is too large for three parts of π, and the lanes in which
    /// its r is accurate enough.
    fn reduce(x: Vector<L>) -> (Quadrant<L>, Mask<L>);
}

impl<L: Doubles> Huge<L> for f64 {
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
}

impl<L: Singles> Huge<L> for f32 {
    #[inline(always)]
    fn reduce(x: Vector<L>) -> (Quadrant<L>, Mask<L>) {
        let (_, half_k, rest) = HalfTurns::any(x.widen()).quadrant();
        let whole_turns = Integer::nearest_product(half_k, 0.5).value();
        let k = Integer::nearest_product(Vector::narrow(whole_turns.mul_add(-2.0, half_k)), 2.0);
        let r = rest * PI_PARTS.double[0];
        let hi = Vector::<L>::narrow(r);
        (Quadrant { k, r: Sum { hi, lo: Vector::narrow(r - hi.widen()) } }, Mask::full())
    }
}
