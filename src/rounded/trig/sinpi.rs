//! sin πx, which is odd.

use super::angle::{GUARD, Shifted};
use super::f32_scalar::Point;
use super::f64::Bound;
use super::half_turns::{MODERATE, REJECT_TINY, any, modulo_two, nearest_integer, point};
use super::{f32_widened, f64_avx512, or_nan};
use crate::accurate;
use crate::numeric::*;
use crate::tables::trig::PI;

pub struct Sinpi<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Sinpi<f64> {
    type Prepared = Shifted<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        Shifted::half_turns(x)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], prepared: &Self::Prepared) -> Attempt<L> {
        require!(GUARD.admits(x));
        point(prepared.x, &prepared.shifted, REJECT_TINY).sin(Bound::Largest).round()
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        f64_avx512::Point::half_turns(x).sin(fma)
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
pub fn remainder<L: Singles>(x: Vector<L>) -> Vector<L::Wide> {
    let (sign, r) = nearest_integer(x);
    ((r ^ sign) + 0.0).widen()
}

impl<L: Singles> Kernel<L> for Sinpi<f32> {
    const INTERLEAVE: usize = 3;

    type Prepared = Vector<L::Wide>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        remainder(x.abs())
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], r: &Self::Prepared) -> Attempt<L> {
        let result = match L::STYLE {
            Style::FusedScalar(_) => Point::of_half_turns(x.abs().widen()).sin(),
            _ => f32_widened::sinpi(*r, 0.0),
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
            f32_widened::sinpi(remainder(modulo_two(x.abs())), 0.0).round().flip_sign(x.sign()),
            x,
        )
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::sinpi(x.into())]
    }
}
