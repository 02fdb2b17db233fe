//! cos πx, which is even.

use super::angle::{GUARD, Shifted};
use super::f32_scalar::Point;
use super::f64::Bound;
use super::half_turns::{MODERATE, any, modulo_two, nearest_integer, point};
use super::{f32_widened, f64_avx512, or_nan};
use crate::accurate;
use crate::numeric::*;

pub struct Cospi<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Cospi<f64> {
    type Prepared = Shifted<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        Shifted::half_turns(x)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], prepared: &Self::Prepared) -> Attempt<L> {
        require!(GUARD.admits(x));
        point(prepared.x, &prepared.shifted, -0.0).cos(Bound::Largest).round()
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        f64_avx512::Point::half_turns(x).cos(fma)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        or_nan(any(x).cos(Bound::Own).round(), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::cospi(x)]
    }
}

/// cos πr = sin π(1/2 − |r|). Negating both terms, not the difference, leaves a zero +0.
#[inline(always)]
fn remainder<L: Singles>(x: Vector<L>) -> Vector<L::Wide> {
    let (sign, r) = nearest_integer(x);
    let r = (r.abs() ^ sign).widen();
    (r.sign() | 0.5) - r
}

impl<L: Singles> Kernel<L> for Cospi<f32> {
    const INTERLEAVE: usize = 3;

    type Prepared = Vector<L::Wide>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        remainder(x)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], r: &Self::Prepared) -> Attempt<L> {
        let cosine = match L::STYLE {
            Style::FusedScalar(_) => Point::of_half_turns(x.widen()).cos(),
            _ => f32_widened::sinpi(*r, 0.0),
        };
        cosine.round_normal().within(x.abs().lt(MODERATE))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        or_nan(f32_widened::sinpi(remainder(modulo_two(x.abs())), 0.0).round(), x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::cospi(x.into())]
    }
}
