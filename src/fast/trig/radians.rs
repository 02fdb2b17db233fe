//! Sine, cosine and tangent.
//!
//! The sine and the cosine are each ± the sine of the distance r to their nearest zero, so one odd
//! polynomial on [−π/2, π/2] serves both. The tangent is a rational function on [−π/4, π/4], turned
//! upside down in every other quadrant.

use super::huge_angle::Huge;
use crate::accurate;
use crate::fast_kernels::support::*;
use crate::tables::fast_trig::{PI_PARTS, SIN, SIN_ERROR, TAN_DENOMINATOR, TAN_NUMERATOR};
use core::f64::consts::{FRAC_1_PI, FRAC_2_PI};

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

/// Undoes a rounding past ±1, which only unfused arithmetic can make.
#[inline(always)]
pub fn within_one<L: Lanes>(x: Vector<L>) -> Vector<L> {
    if L::FUSED { x } else { x.at_most(1.0).at_least(-1.0) }
}

/// With FMA, what the roundings before the last add up to at r = π/2, in u. They are those of z (0.41),
/// r·z (0.30), P (0.49) and its earlier steps (0.09). At a smaller r they count for less.
const SINE_ROUNDINGS: f64 = 1.29;
/// The polynomial is fitted to lie this far below the sine at π/2, in u.
const SINE_BIAS: f64 = 0.45;

// A sum up to 1 + u rounds to 1 at most.
const _: () = assert!(SINE_ROUNDINGS + SIN_ERROR - SINE_BIAS <= 1.0);
// The two roundings of r count most where r is just above a power of two, and its sine just below.
// In `f64`, the second one is under 2^-79. So it counts only for a tiny r, where the other items
// vanish. In `f32`, all results are tried.
const _: () = assert_ulps_between_powers(&[2.0, SIN_ERROR, 0.15, 0.5]);
// Towards π/2 they fade, with the cosine, as the others grow.
// The only power of two there is 1, which no result passes.
const _: () = assert_ulps_between_powers(&[0.4, SINE_ROUNDINGS, SIN_ERROR, SINE_BIAS, 0.5]);

/// sin r, for |r| up to π/2.
#[inline(always)]
fn sine<L: Lanes>(r: Vector<L>) -> Vector<L> {
    let z = square(r);
    within_one((r * z).mul_add(SIN.at(z), r))
}

/// `sine/cosine`, or the inverse where `parity` is −0.
#[inline(always)]
pub fn quotient<L: Lanes>(sine: Vector<L>, cosine: Vector<L>, parity: Vector<L>) -> Vector<L> {
    let odd = match L::STYLE {
        Style::Avx512(_) => parity.has_bit(L::Float::SIGN_BIT.ilog2()),
        _ => is_minus(parity),
    };
    // Without FMA, a register has no selection of one instruction. For a scalar, the compiler would do
    // the swap below in a whole register, and then also divide whatever is in its other lanes.
    if L::FUSED || L::LEN == 1 {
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

/// An r whose sine is cos x, for x ≥ 0.
#[inline(always)]
fn cosine_angle<L: Lanes>(x: Vector<L>) -> Vector<L> {
    // Up to here the cosine is within u/128 of 1, and here the roundings of `sine` give exactly that.
    let x = x.at_least(by_width::<L>(pow2(-31), pow2(-15)));
    // The nearest zero is (k + 1/2)·π. Under 2^52 or 2^23 the sum would keep halves, where k is 0.
    let start = L::Float::INTEGRAL - 0.5;
    let shifted = x.mul_add(FRAC_1_PI, start).max(L::Float::INTEGRAL);
    remainder(-x, start - shifted, 1.0) ^ parity(shifted)
}

/// r in the quadrant of x, and −0 where that is odd.
#[inline(always)]
fn tangent_angle<L: Lanes>(x: Vector<L>) -> (Sum<L>, Vector<L>) {
    let k = Integer::nearest_product(x, FRAC_2_PI);
    (long_remainder(x, k.value(), 0.5), k.parity())
}

/// The lanes that a main path serves. NaN gives NaN there.
#[inline(always)]
fn is_moderate<L: Lanes>(size: Vector<L>) -> Mask<L> {
    !size.ge(limit::<L>())
}

type Reduced<L> = <<L as Lanes>::Float as Huge<L>>::Reduced;

/// Any magnitude, for an edge path.
#[derive(Clone, Copy)]
struct Angle<L: Lanes<Float: Huge<L>>> {
    /// Raised if it is tiny, and NaN for infinity.
    size: Vector<L>,
    /// The lanes that are huge and their reduction, if there are any.
    huge: Option<(Mask<L>, Reduced<L>)>,
    done: Mask<L>,
}

impl<L: Lanes<Float: Huge<L>>> Angle<L> {
    #[inline(always)]
    fn new(x: Vector<L>) -> Self {
        let size = finite_size(x.raised_size());
        let huge = size.ge(limit::<L>());
        if !huge.any() {
            return Self { size, huge: None, done: Mask::full() };
        }
        let (reduced, is_accurate) = L::Float::reduce(size.max(limit::<L>()));
        Self { size, huge: Some((huge, reduced)), done: is_accurate | !huge }
    }

    /// The sine of `moderate`, or in huge lanes the sine or the cosine of their angle.
    #[inline(always)]
    fn sine_of(self, moderate: Vector<L>, is_cosine: bool) -> Attempt<L> {
        let r = match self.huge {
            Some((huge, reduced)) => {
                huge.select(L::Float::sine_angle(reduced, is_cosine), moderate)
            }
            None => moderate,
        };
        Attempt::new(sine(r), self.done)
    }

    #[inline(always)]
    fn sin(self, x: Vector<L>) -> Attempt<L> {
        self.sine_of(sine_angle(self.size), false).standing_for(x, x.raised_size())
    }

    #[inline(always)]
    fn cos(self) -> Attempt<L> {
        self.sine_of(cosine_angle(self.size), true)
    }

    #[inline(always)]
    fn tan(self, x: Vector<L>) -> Attempt<L> {
        let (mut r, mut parity) = tangent_angle(self.size);
        if let Some((huge, reduced)) = self.huge {
            let far = L::Float::tangent_angle(reduced);
            (r, parity) = (Sum::select(huge, far.0, r), huge.select(far.1, parity));
        }
        Attempt::new(tangent(r, parity), self.done).standing_for(x, x.raised_size())
    }
}

pub struct Sin<T>(PhantomData<T>);

impl<L: Lanes<Float: Huge<L>>> Kernel<L> for Sin<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = [Vector<L>; 2];

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.raised_size();
        [size, sine_angle(size)]
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], &[size, r]: &Self::Prepared) -> Attempt<L> {
        require!(is_moderate(size));
        Attempt::finished(sine(r)).standing_for(x, size)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        Angle::new(x).sin(x)
    }

    fn accurate_path([x]: [L::Float; 1]) -> [L::Float; 1] {
        [accurate::sin(x.to_f64())]
    }
}

pub struct Cos<T>(PhantomData<T>);

impl<L: Lanes<Float: Huge<L>>> Kernel<L> for Cos<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = [Vector<L>; 2];

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.abs();
        [size, cosine_angle(size)]
    }

    #[inline(always)]
    fn evaluate(_: [Vector<L>; 1], &[size, r]: &Self::Prepared) -> Attempt<L> {
        require!(is_moderate(size));
        Attempt::finished(sine(r))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        Angle::new(x).cos()
    }

    fn accurate_path([x]: [L::Float; 1]) -> [L::Float; 1] {
        [accurate::cos(x.to_f64())]
    }
}

pub struct Tan<T>(PhantomData<T>);

impl<L: Lanes<Float: Huge<L>>> Kernel<L> for Tan<L::Float> {
    type Prepared = (Vector<L>, (Sum<L>, Vector<L>));

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.raised_size();
        (size, tangent_angle(size))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], &(size, (r, parity)): &Self::Prepared) -> Attempt<L> {
        require!(is_moderate(size));
        Attempt::finished(tangent(r, parity)).standing_for(x, size)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        Angle::new(x).tan(x)
    }

    fn accurate_path([x]: [L::Float; 1]) -> [L::Float; 1] {
        [accurate::tan(x.to_f64())]
    }
}

pub struct Sincos<T>(PhantomData<T>);

impl<L: Lanes<Float: Huge<L>>> Kernel<L, 1, 2> for Sincos<L::Float> {
    type Prepared = [Vector<L>; 3];

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.raised_size();
        [size, sine_angle(size), cosine_angle(size)]
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], &[size, r, co_r]: &Self::Prepared) -> Attempt<L, 2> {
        require!(is_moderate(size));
        Attempt::finished(sine(r)).standing_for(x, size).and(Attempt::finished(sine(co_r)))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L, 2> {
        let angle = Angle::new(x);
        angle.sin(x).and(angle.cos())
    }

    fn accurate_path([x]: [L::Float; 1]) -> [L::Float; 2] {
        accurate::sincos(x.to_f64())
    }
}
