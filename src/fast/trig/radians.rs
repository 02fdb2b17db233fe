//! Sine, cosine and tangent.
//!
//! The sine and the cosine are each ± the sine of the distance r to their nearest zero, so one odd
//! polynomial on [−π/2, π/2] serves both. The tangent is a rational function on [−π/4, π/4], turned
//! upside down in every other quadrant.

use super::huge_angle::{Huge, Quadrant};
use crate::accurate;
use crate::fast_kernels::support::*;
use crate::tables::fast_trig::{PI_PARTS, SIN, TAN_DENOMINATOR, TAN_NUMERATOR};
use core::f64::consts::{FRAC_1_PI, FRAC_2_PI, FRAC_PI_2};

/// Below this, three parts of π are enough, and the nearest multiple is found closely enough.
const fn limit<L: Lanes>() -> f64 {
    by_width::<L>(pow2(30), pow2(15))
}

/// `x − k·unit·π`, by Cody–Waite reduction with π in three parts. k is the nearest such multiple.
#[inline(always)]
fn remainder<L: Lanes>(x: Vector<L>, k: Vector<L>, unit: f64) -> Vector<L> {
    let first = cancelling_mul_add(k, -unit * PI_PARTS.part::<L>(0), x);
    if L::FUSED {
        return k.mul_add(
            -unit * PI_PARTS.part::<L>(2),
            k.mul_add(-unit * PI_PARTS.part::<L>(1), first),
        );
    }
    let rest = long_remainder(x, k, unit);
    rest.hi + rest.lo
}

/// The same in two floats.
#[inline(always)]
fn long_remainder<L: Lanes>(x: Vector<L>, k: Vector<L>, unit: f64) -> Sum<L> {
    let first = cancelling_mul_add(k, -unit * PI_PARTS.part::<L>(0), x);
    let part = -unit * PI_PARTS.part::<L>(1);
    let second = Sum::product(k, part);
    // `first` is a multiple of the product's ulp, so `first − hi` is exact.
    let hi = first + second.hi;
    let lo =
        if L::FUSED { k.mul_add(part, first - hi) } else { ((first - hi) + second.hi) + second.lo };
    Sum::new(hi, lo).plus_small_product(k, -unit * PI_PARTS.part::<L>(2))
}

/// A magnitude, with NaN for infinity.
#[inline(always)]
pub fn finite_size<L: Lanes>(size: Vector<L>) -> Vector<L> {
    size | size.eq(INFINITY).keep(f64::NAN)
}

/// Undoes a rounding past ±1.
#[inline(always)]
pub fn within_one<L: Lanes>(x: Vector<L>) -> Vector<L> {
    x.at_most(1.0).at_least(-1.0)
}

/// sin r, for |r| up to π/2.
#[inline(always)]
fn sine<L: Lanes>(r: Vector<L>) -> Vector<L> {
    let z = square(r);
    within_one(r.mul_add(z * SIN.at(z), r))
}

/// `sine/cosine`, or the inverse where `parity` is −0.
#[inline(always)]
pub fn quotient<L: Lanes>(sine: Vector<L>, cosine: Vector<L>, parity: Vector<L>) -> Vector<L> {
    let odd = is_minus(parity);
    if L::LEN == 1 {
        // For a scalar, the compiler would do the swap below in a whole register, and then also
        // divide whatever is in its other lanes.
        return odd.select(cosine, sine) / odd.select(sine, cosine);
    }
    let swap = odd.keep(sine ^ cosine);
    (sine ^ swap) / (cosine ^ swap)
}

/// tan r, or −cot r where `parity` is −0, for |r| up to π/4.
#[inline(always)]
fn tangent<L: Lanes>(r: Sum<L>, parity: Vector<L>) -> Vector<L> {
    let z = square(r.hi);
    // The derivative with respect to r gives `lo` a weight of up to 1.5. With FMA, the error bound
    // has room to leave that weight out.
    let lo = if L::FUSED { r.lo } else { r.lo * (z * 0.75 + 1.0) };
    let sine = r.hi + (r.hi * z).mul_add(TAN_NUMERATOR.at(z), lo);
    quotient(sine, z.mul_add(TAN_DENOMINATOR.at(z), 1.0), parity) ^ parity
}

/// An r whose sine is sin x.
#[inline(always)]
fn sine_angle<L: Lanes>(x: Vector<L>) -> Vector<L> {
    let k = Integer::nearest_product(x, FRAC_1_PI);
    remainder(x, k.value(), 1.0) ^ k.parity()
}

/// An r whose sine is cos x.
#[inline(always)]
fn cosine_angle<L: Lanes>(x: Vector<L>) -> Vector<L> {
    let k = Integer::nearest(x.mul_add(FRAC_1_PI, 0.5));
    remainder(x, k.value() - 0.5, 1.0) ^ k.parity()
}

/// An r whose sine is that of the given angle plus `quarters` quarter turns.
#[inline(always)]
fn angle_in_quadrant<L: Lanes>(Quadrant { k, r }: Quadrant<L>, quarters: f64) -> Vector<L> {
    let k = k.plus(quarters);
    let complement =
        (FRAC_PI_2 - r.hi.abs()) + (0.5 * PI_PARTS.part::<L>(1) - (r.lo ^ r.hi.sign()));
    is_minus(k.parity()).select(complement, r.hi) ^ k.parity_of_half()
}

/// The tangent's quadrant, for x below `limit`.
#[inline(always)]
fn quadrant<L: Lanes>(x: Vector<L>) -> Quadrant<L> {
    let k = Integer::nearest_product(x, FRAC_2_PI);
    Quadrant { k, r: long_remainder(x, k.value(), 0.5) }
}

/// A magnitude, with its quadrant in the lanes that are huge, if there are any.
#[derive(Clone, Copy)]
struct Angle<L: Lanes> {
    /// Raised if it is tiny, and NaN for infinity.
    size: Vector<L>,
    huge: Option<(Mask<L>, Quadrant<L>)>,
    done: Mask<L>,
}

impl<L: Lanes> Angle<L> {
    #[inline(always)]
    fn moderate(x: Vector<L>) -> Self {
        Self { size: x.raised_size(), huge: None, done: Mask::full() }
    }

    #[inline(always)]
    fn any<Width: Huge<L>>(x: Vector<L>) -> Self {
        let size = finite_size(x.raised_size());
        let huge = size.ge(limit::<L>());
        if !huge.any() {
            return Self { size, ..Self::moderate(x) };
        }
        let (quadrant, is_accurate) = Width::reduce(size.max(limit::<L>()));
        Self { size, huge: Some((huge, quadrant)), done: is_accurate | !huge }
    }

    /// The sine of `moderate`, or in huge lanes of the angle plus `quarters` quarter turns.
    #[inline(always)]
    fn sine_of(self, moderate: Vector<L>, quarters: f64) -> Attempt<L> {
        let r = match self.huge {
            Some((huge, quadrant)) => huge.select(angle_in_quadrant(quadrant, quarters), moderate),
            None => moderate,
        };
        Attempt::new(sine(r), self.done)
    }

    #[inline(always)]
    fn sin(self, x: Vector<L>) -> Attempt<L> {
        self.sine_of(sine_angle(self.size), 0.0).standing_for(x, x.raised_size())
    }

    #[inline(always)]
    fn cos(self, _: Vector<L>) -> Attempt<L> {
        self.sine_of(cosine_angle(self.size), 1.0)
    }

    #[inline(always)]
    fn sincos(self, x: Vector<L>) -> Attempt<L, 2> {
        self.sin(x).and(self.cos(x))
    }

    #[inline(always)]
    fn tan(self, x: Vector<L>) -> Attempt<L> {
        let Quadrant { k, mut r } = quadrant(self.size);
        let mut parity = k.parity();
        if let Some((huge, far)) = self.huge {
            (r, parity) = (Sum::select(huge, far.r, r), huge.select(far.k.parity(), parity));
        }
        Attempt::new(tangent(r, parity), self.done).standing_for(x, x.raised_size())
    }
}

pub struct Sin<T>(PhantomData<T>);

impl<L: Lanes<Float: Huge<L>>> Kernel<L> for Sin<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(x.raised_size().lt(limit::<L>()));
        Angle::moderate(x).sin(x)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        Angle::any::<L::Float>(x).sin(x)
    }

    fn accurate_path([x]: [L::Float; 1]) -> [L::Float; 1] {
        [accurate::sin(x.to_f64())]
    }
}

pub struct Cos<T>(PhantomData<T>);

impl<L: Lanes<Float: Huge<L>>> Kernel<L> for Cos<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(x.raised_size().lt(limit::<L>()));
        Angle::moderate(x).cos(x)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        Angle::any::<L::Float>(x).cos(x)
    }

    fn accurate_path([x]: [L::Float; 1]) -> [L::Float; 1] {
        [accurate::cos(x.to_f64())]
    }
}

pub struct Tan<T>(PhantomData<T>);

impl<L: Lanes<Float: Huge<L>>> Kernel<L> for Tan<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(x.raised_size().lt(limit::<L>()));
        Angle::moderate(x).tan(x)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        Angle::any::<L::Float>(x).tan(x)
    }

    fn accurate_path([x]: [L::Float; 1]) -> [L::Float; 1] {
        [accurate::tan(x.to_f64())]
    }
}

pub struct Sincos<T>(PhantomData<T>);

impl<L: Lanes<Float: Huge<L>>> Kernel<L, 1, 2> for Sincos<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L, 2> {
        require!(x.raised_size().lt(limit::<L>()));
        Angle::moderate(x).sincos(x)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L, 2> {
        Angle::any::<L::Float>(x).sincos(x)
    }

    fn accurate_path([x]: [L::Float; 1]) -> [L::Float; 2] {
        accurate::sincos(x.to_f64())
    }
}
