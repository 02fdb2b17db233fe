//! erfcx |x| = 2·G(|x|·√2), with the G of `ndtr`, and erfcx(−|x|) = 2·e^(x²) − erfcx |x|. That
//! difference is at least half its first term, and no less than its second.

use super::asymptote;
use crate::accurate;
use crate::numeric::*;
use crate::rounded::exponential::f32_widened as exp_widened;
use crate::rounded::exponential::f64::{self as exp, Factors};
use crate::tables::normal::{INVERSE_SQRT_PI, SCALED_TAIL, SQRT_2};
use core::f64::consts::LOG2_E;

/// Where the table ends, and the asymptote takes over.
const FAR: f64 = 176.0;
/// Here the result has overflowed, and half of it has not.
const LEAST: f64 = -26.634765625;
const SINGLE_LEAST: f64 = -9.5;

/// The error relative to G's tail. The argument's low part adds three roundings, and the difference
/// two.
const TAIL_ERROR: Budget = PIECEWISE_TAIL_ERROR.plus(5.0 * pow2(-53));
/// The error relative to the result. The exponential's low part, under 2^-20, takes two more
/// roundings. The product with √2, and the low parts that it and the difference leave, add under
/// 32u².
const FLOOR: Budget =
    SCALED_TAIL.floor().plus_budget(exp::ERROR.plus(2.2 * pow2(-73)), 2.0).plus(pow2(-101));

/// From [`LEAST`] to [`FAR`].
#[inline(always)]
fn by_table<L: Doubles>(x: Vector<L>) -> Attempt<L> {
    let (size, negative) = (x.raised_size(), x.lt(0.0));
    let a = Sum::constant(SQRT_2).times_float(size);
    let WithTail { value: g, tail } =
        SCALED_TAIL.at(&SCALED_TAIL.grid.near(a.hi), a.hi, Some(a.lo));
    let depth = negative.keep(size);
    let e = Factors::of_sum(Sum::product(depth, depth)).product();
    let g = g.flip_sign(negative.keep(-0.0));
    let half = Sum::ordered(negative.keep(e.hi), g.hi).plus_small(negative.keep(e.lo) + g.lo);
    let half = half.within_both((TAIL_ERROR, tail.abs()), (FLOOR, half.hi)).round();
    Attempt::new(half.value() + half.value(), half.done)
}

pub struct Erfcx<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Erfcx<f64> {
    const INTERLEAVE: usize = 1;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(x.gt(LEAST) & x.lt(FAR));
        by_table(x)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (near, far) = (by_table(x.max(LEAST).min(FAR)).except(x.is_nan(), x), x.gt(FAR));
        if !far.any() {
            return near;
        }
        // Beyond 2^60 the result is inversely proportional to x, so a power of two is taken out.
        let size = x.max(FAR);
        let power = size & f64::INFINITY;
        let k_bits = power.min(pow2(60)).int_sub(power);
        let WithTail { value, tail } =
            asymptote::double_double(size.int_add(k_bits), INVERSE_SQRT_PI, 0.5);
        let estimate =
            value.within_both((asymptote::TAIL_ERROR, -tail), (asymptote::FLOOR, value.hi));
        let result = estimate.round_scaled(k_bits).except(x.eq(f64::INFINITY), 0.0);
        near.within(!far).or(result.within(far))
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::erfcx(x)]
    }
}

const WIDE_ERROR: f64 = 2.0 * exp_widened::ERROR + SCALED_TAIL.rough_error;

/// From [`SINGLE_LEAST`] to [`FAR`]. The square of an `f32` is exact.
#[inline(always)]
fn wide_by_table<W: Doubles>(x: Vector<W>) -> Vector<W> {
    let (g, negative) = (SCALED_TAIL.roughly_at(x.abs() * SQRT_2[0]), x.lt(0.0));
    let e = exp_widened::Reduced::new(negative.keep(x * x), LOG2_E).exp2();
    let half = negative.select(e - g, g);
    half + half
}

impl<L: Singles> Kernel<L> for Erfcx<f32> {
    const INTERLEAVE: usize = 1;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(x.gt(SINGLE_LEAST) & x.lt(FAR));
        WideEstimate::new(wide_by_table(x.widen()), WIDE_ERROR).round_normal()
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let mut value = wide_by_table(x.max(SINGLE_LEAST).min(FAR).widen());
        if x.gt(FAR).any() {
            let size = x.max(FAR).widen();
            value = size.gt(FAR).select(asymptote::wide(size, INVERSE_SQRT_PI, 0.5), value);
        }
        WideEstimate::new(value, WIDE_ERROR).round().except(x.is_nan(), x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::erfcx(x.into())]
    }
}
