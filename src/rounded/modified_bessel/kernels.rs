//! The kernels of `i0e`, which is even, and of `i1e`, which is odd.

use super::asymptote;
use crate::accurate;
use crate::numeric::*;
use crate::rounded::expansions::{END, Place};
use crate::rounded::extremes::{halved, linear_limit};
use crate::tables::Expansions;
use crate::tables::expansions::{I0E, I1E_OVER_X};

pub struct Scaled<T, const ORDER: usize>(PhantomData<T>);

pub type I0e<T> = Scaled<T, 0>;
pub type I1e<T> = Scaled<T, 1>;

impl<T, const ORDER: usize> Scaled<T, ORDER> {
    const TABLE: Expansions = if ORDER == 0 { I0E } else { I1E_OVER_X };

    /// The lanes that the table serves. A result of order 1 must not be subnormal.
    #[inline(always)]
    fn is_ordinary<L: Lanes>(x: Vector<L>) -> Mask<L> {
        if ORDER == 0 { x.abs().le(END) } else { x.abs().le(END) & x.abs().ge(tiny::<L>()) }
    }

    #[inline(always)]
    fn signed<L: Lanes>(result: Attempt<L>, x: Vector<L>) -> Attempt<L> {
        if ORDER == 0 { result } else { result.flip_sign(x.sign()) }
    }

    /// Adds the sign, and the results for infinities, NaN and the x that only halve.
    #[inline(always)]
    fn completed<L: Lanes>(result: Attempt<L>, x: Vector<L>) -> Attempt<L> {
        let result = Self::signed(result.except(x.abs().eq(f64::INFINITY), 0.0), x);
        let halves = if ORDER == 0 { !Mask::full() } else { x.abs().lt(linear_limit::<L>()) };
        result.except(halves, halved(x, !Mask::full())).except(x.is_nan(), x)
    }

    /// For order 0, 1 − t + t²·(3/4 − 5t/12 + 35t²/192), whose last term errs by four roundings. For
    /// order 1, a quarter of t − t²/2 + t³·(5/32 − 7t/192 + 7t²/1024), where t = 2|x|.
    #[inline(always)]
    fn near_zero<L: Lanes>(x: Vector<L>) -> Attempt<L> {
        let size = x.abs();
        let Some(small) = Small::of(if ORDER == 0 { size } else { size + size }) else {
            return Attempt::undone();
        };
        let t = small.t;
        if ORDER == 0 {
            let rest = (t * t) * t.mul_add(t.mul_add(35.0 / 192.0, -5.0 / 12.0), 0.75);
            return round_series(Sum::ordered(1.0, -t), None, rest).within(small.served);
        }
        let sum = small.linear(t, -0.5, [5.0 / 32.0, -7.0 / 192.0, 7.0 / 1024.0]);
        Attempt::new((sum.value() * 0.25) | x.sign(), sum.done & t.gt(0.0))
    }

    #[inline(always)]
    fn by_table<L: Doubles>(place: &Place<L>) -> Attempt<L> {
        let row = place.estimate(Self::TABLE);
        if ORDER == 0 {
            return row.round();
        }
        Estimate { value: row.value.times_float(place.x), scale: row.scale * place.x, ..row }
            .round()
    }

    #[inline(always)]
    fn wide_by_table<W: Doubles>(place: &Place<W>) -> Vector<W> {
        let row = place.roughly(Self::TABLE);
        if ORDER == 0 { row } else { row * place.x }
    }
}

impl<L: Doubles, const ORDER: usize> Kernel<L> for Scaled<f64, ORDER> {
    const INTERLEAVE: usize = 1;

    type Prepared = Place<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        Place::of(x.raised_size().min(END))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], place: &Self::Prepared) -> Attempt<L> {
        require!(Self::is_ordinary(x));
        Self::signed(Self::by_table(place), x)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (size, mut result) = (x.abs(), Attempt::undone());
        let near = size.le(END) & (if ORDER == 0 { Mask::full() } else { size.ge(tiny::<L>()) });
        if near.any() {
            result = Self::by_table(&Self::prepare([x])).within(near);
        }
        let far = size.gt(END) & size.lt(f64::INFINITY);
        if far.any() {
            let asymptote = asymptote::rounded::<L, ORDER>(far.select(size, END));
            result = Attempt::new(
                far.select(asymptote.value(), result.value()),
                result.done | far & asymptote.done,
            );
        }
        Self::completed(result, x)
    }

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        Self::near_zero(x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::scaled_modified_bessel(ORDER as u32, x)]
    }
}

impl<L: Singles, const ORDER: usize> Kernel<L> for Scaled<f32, ORDER> {
    const INTERLEAVE: usize = 1;

    type Prepared = Place<L::Wide>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        Place::of(x.abs().min(END).widen())
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], place: &Self::Prepared) -> Attempt<L> {
        require!(Self::is_ordinary(x));
        let estimate = WideEstimate::new(Self::wide_by_table(place), Self::TABLE.rough_error);
        Self::signed(estimate.round_normal(), x)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let mut value = Self::wide_by_table(&Self::prepare([x]));
        if x.abs().gt(END).any() {
            let size = x.abs().max(END).widen();
            value = size.gt(END).select(asymptote::wide::<_, ORDER>(size), value);
        }
        let error = Self::TABLE.rough_error + asymptote::WIDE_ERROR;
        Self::completed(WideEstimate::new(value, error).round(), x)
    }

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        Self::near_zero(x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::scaled_modified_bessel(ORDER as u32, x.into())]
    }
}
