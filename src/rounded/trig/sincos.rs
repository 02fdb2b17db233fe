//! The sine and the cosine together, from one reduction.

use super::angle::{GUARD, Shifted};
use super::f32_scalar::Point;
use super::f32_widened::{self, HalfTurns};
use super::f64::Bound;
use super::radians::{Circular, Cosine, Sine, any, moderate, odd_edge};
use super::{f64_avx512, or_nan};
use crate::accurate;
use crate::numeric::*;

pub struct Sincos<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L, 1, 2> for Sincos<f64> {
    type Prepared = Shifted<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        Shifted::radians(x)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], prepared: &Self::Prepared) -> Attempt<L, 2> {
        require!(GUARD.admits(x));
        let point = moderate(prepared);
        Sine::of_point(point, Bound::Largest)
            .standing_for(x, prepared.x)
            .and(Cosine::of_point(point, Bound::Largest))
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L, 2> {
        let size = x.raised_size();
        let point = f64_avx512::Point::radians(size);
        point.sin(fma).standing_for(x, size).and(point.cos(fma))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L, 2> {
        let point = any(x);
        odd_edge(Sine::of_point(point, Bound::Own), x)
            .and(or_nan(Cosine::of_point(point, Bound::Own), x))
    }

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L, 2> {
        let Some(small) = Small::squared(x) else { return Attempt::undone() };
        small.sine(x).and(small.cosine(false))
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 2] {
        accurate::sincos(x)
    }
}

impl<L: Singles> Kernel<L, 1, 2> for Sincos<f32> {
    /// One reduction to a quadrant serves both. k is in the low bits of the f32 lanes.
    type Prepared = (Vector<L::Wide>, Vector<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let (_, half_k, r) = HalfTurns::moderate(x.abs().widen()).quadrant();
        (r, Vector::narrow(half_k) + f32::SHIFTER / 2.0)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], &(r, k): &Self::Prepared) -> Attempt<L, 2> {
        if let Style::FusedScalar(_) = L::STYLE {
            let point = Point::of_radians(HalfTurns::moderate(x.abs().widen()));
            let sine = point.sin().round_normal().flip_sign(x.sign());
            // The compiler would pack the two rounding tests into one register, which is slower
            // than doing them in turn.
            if !(sine.done & x.abs().lt(f32_widened::MODERATE)).all() {
                return sine.and(sine).within(!Mask::full());
            }
            let cosine = point.cos().round_normal();
            return Attempt { values: [sine.value(), cosine.value()], done: cosine.done };
        }
        let [sin_r, cos_r] = f32_widened::sincospi::<L>(r);
        let both = sin_r.round_normal().and(cos_r.round_normal());
        let [sin_r, cos_r] = both.values;

        let swap = (sin_r ^ cos_r) & (k << 31).shr_signed(31);
        let sin = sin_r ^ swap ^ ((k << 30) ^ x).sign();
        let cos = cos_r ^ swap ^ ((k << 30) ^ (k << 31)).sign();
        Attempt { values: [sin, cos], done: both.done & x.abs().lt(pow2(22)) }
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L, 2> {
        let angle = HalfTurns::of_size(x);
        or_nan(angle.sin().round().flip_sign(x.sign()), x).and(or_nan(angle.cos().round(), x))
    }

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L, 2> {
        let Some(small) = Small::squared(x) else { return Attempt::undone() };
        small.sine(x).and(small.cosine(false))
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 2] {
        accurate::sincos(x.into())
    }
}
