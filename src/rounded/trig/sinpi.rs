//! sin πx, which is odd.

use super::angle::{GUARD, Lead};
use super::double::Bound;
use super::half_turns::{MODERATE, REJECT_TINY, any, modulo_two, nearest_integer, point};
use super::single_table::Point;
use super::{or_nan, sieve, single_series};
use crate::accurate;
use crate::numeric::*;
use crate::tables::trig::PI;

pub struct Sinpi<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Sinpi<f64> {
    const INTERLEAVE: usize = 2;

    type Lead = Lead<L>;

    #[inline(always)]
    fn lead([x]: [Vector<L>; 1]) -> Self::Lead {
        Lead::half_turns(x)
    }

    #[inline(always)]
    fn follow([x]: [Vector<L>; 1], lead: &Self::Lead) -> Attempt<L> {
        require!(GUARD.admits(x));
        point(lead.x, &lead.shifted, REJECT_TINY).sin(Bound::Largest).round()
    }

    const HAS_SIEVE: bool = true;

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        sieve::Point::half_turns(x).sin(fma)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        or_nan(any(x).sin(Bound::Own).round().linear_if_tiny(x.abs(), PI).flip_sign(x.sign()), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::sinpi(x)]
    }
}

/// The r for which sin πr is the result. Adding 0 turns −0 into +0.
#[inline(always)]
fn remainder<L: Singles>(x: Vector<L>) -> Vector<L::Wide> {
    let (sign, r) = nearest_integer(x);
    ((r ^ sign) + 0.0).widen()
}

impl<L: Singles> Kernel<L> for Sinpi<f32> {
    const INTERLEAVE: usize = 3;

    type Lead = Vector<L::Wide>;

    #[inline(always)]
    fn lead([x]: [Vector<L>; 1]) -> Self::Lead {
        remainder(x.abs())
    }

    #[inline(always)]
    fn follow([x]: [Vector<L>; 1], r: &Self::Lead) -> Attempt<L> {
        let result = match L::STYLE {
            Style::FusedScalar(_) => Point::of_half_turns(x.abs().widen()).sin(),
            _ => single_series::sinpi(*r, 0.0),
        };
        // Only a subnormal x has a subnormal result.
        result
            .round_normal()
            .flip_sign(x.sign())
            .within(x.abs().is_between(f32::MIN_NORMAL, MODERATE))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        or_nan(
            single_series::sinpi(remainder(modulo_two(x.abs())), 0.0).round().flip_sign(x.sign()),
            x,
        )
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::sinpi(x.into())]
    }
}
