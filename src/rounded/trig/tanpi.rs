//! tan πx, which is odd.

use super::angle::{GUARD, Shifted};
use super::f32_scalar::Point;
use super::half_turns::{MODERATE, REJECT_TINY, any, modulo_two, nearest_integer, point};
use super::{f32_widened, f64_avx512, or_nan};
use crate::accurate;
use crate::numeric::*;
use crate::tables::trig::PI;

pub struct Tanpi<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Tanpi<f64> {
    const INTERLEAVE: usize = 3;

    type Prepared = Shifted<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        Shifted::half_turns(x)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], prepared: &Self::Prepared) -> Attempt<L> {
        require!(GUARD.admits(x));
        point(prepared.x, &prepared.shifted, REJECT_TINY).tan().0.round()
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        f64_avx512::tanpi(x, fma)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (tan, [numerator, denominator]) = any(x).tan();
        // One of the two is +0 here, and the other ±1.
        let (zero, pole) = (numerator.eq(0.0), denominator.eq(0.0));
        let exact = (numerator ^ denominator).sign() | pole.keep(f64::INFINITY);
        let tan = tan.round().except(zero | pole, exact).linear_if_tiny(x.abs(), PI);
        or_nan(tan.flip_sign(x.sign()), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::tanpi(x)]
    }
}

/// For x = k/2 + r, the tangent is tan πr or −1/tan πr. A zero r is +0 for k = 0 and 1
/// modulo 4, and −0 for 2 and 3.
#[inline(always)]
fn wide<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    let shifted = x + f32::SHIFTER / 2.0;
    let r = x - (shifted - f32::SHIFTER / 2.0);
    let r = r ^ r.eq(0.0).select((shifted << 30).sign(), shifted << 31);
    f32_widened::tanpi_unsigned(shifted.widen_int() + f64::SHIFTER, r.widen())
}

impl<L: Singles> Kernel<L> for Tanpi<f32> {
    type Prepared = Vector<L::Wide>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        nearest_integer(x).1.widen()
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], r: &Self::Prepared) -> Attempt<L> {
        let tangent = match L::STYLE {
            Style::FusedScalar(_) => Point::of_half_turns(x.widen()).tan().round_normal(),
            _ => f32_widened::tanpi(*r, 0.0).round_normal(),
        };
        // The signs of zeros and poles are left to the edge path.
        let ordinary = tangent.value().abs().is_between(2.0 * f32::MIN_NORMAL, f64::INFINITY);
        tangent.within(ordinary & x.abs().lt(MODERATE))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        or_nan(wide(modulo_two(x.abs())).round().flip_sign(x.sign()), x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::tanpi(x.into())]
    }
}
