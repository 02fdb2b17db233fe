//! The sine, cosine and tangent of an angle in degrees. The reduction is exact.
//!
//! Zeros and poles have the signs of those in half turns. The other exact results, ±1/2 and ±1, are
//! far from any rounding boundary, so they need no care.

use super::angle::{Angle, GUARD};
use super::f64::{Bound, OnCircle};
use super::half_turns::REJECT_TINY;
use super::{f32_widened, or_nan};
use crate::accurate;
use crate::numeric::*;
use crate::tables::degrees::DEGREE;

/// The step of the table of the circle, in degrees. It has six bits.
const STEP: f64 = 180.0 / 512.0;

/// Which function a kernel computes.
const SINE: u8 = 0;
const COSINE: u8 = 1;
const TANGENT: u8 = 2;

pub struct OfDegrees<T, const FUNCTION: u8>(PhantomData<T>);

pub type Sind<T> = OfDegrees<T, SINE>;
pub type Cosd<T> = OfDegrees<T, COSINE>;
pub type Tand<T> = OfDegrees<T, TANGENT>;

/// A finite magnitude less a whole number of turns, exactly, and under 2^28 in size.
#[inline(always)]
fn moderate<L: Doubles>(size: Vector<L>) -> Vector<L> {
    if !(size.ge(pow2(27)) & size.lt(f64::INFINITY)).any() {
        return size;
    }
    // 2^12 is 1 modulo 45, so dividing a multiple of 8·2^12 by it leaves its residue modulo 360 the
    // same. The exponent is lowered by as many twelves as bring the size between 2^55 and 2^68,
    // unless it starts lower.
    let size = size.min(f64::MAX);
    let dozens = size.max(pow2(56)).exponent_field(-61).mul_add(1.0 / 12.0, f64::SHIFTER);
    let size = size.int_sub((dozens << 55).int_add(dozens << 54));
    // The turns are a multiple of 2^20 with 40 bits at most, so their product with 360 is exact.
    let shifter = f64::SHIFTER * pow2(20);
    (size.mul_add(1.0 / 360.0, shifter) - shifter).mul_add(-360.0, size)
}

/// For an angle up to 2^30. `x − k·STEP` is exact, and r is accurate to 3u² of itself.
#[inline(always)]
fn point<L: Doubles>(x: Vector<L>, shifted: &Vector<L>, error_scale: f64) -> OnCircle<L> {
    let r = Sum::constant(DEGREE).times_float((*shifted - f64::SHIFTER).mul_add(-STEP, x));
    OnCircle::new(
        Angle { r, error_scale: Vector::splat(error_scale), scale_covers_result: false },
        shifted,
    )
}

fn accurately<T: Format>(function: u8, x: f64) -> T {
    match function {
        SINE => accurate::sind(x),
        COSINE => accurate::cosd(x),
        _ => accurate::tand(x),
    }
}

impl<L: Doubles, const FUNCTION: u8> Kernel<L> for OfDegrees<f64, FUNCTION> {
    type Prepared = (Vector<L>, Vector<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let x = x.perturbed();
        (x, GUARD.shifted(x, 1.0 / STEP, f64::SHIFTER))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (perturbed, shifted): &Self::Prepared) -> Attempt<L> {
        require!(GUARD.admits(x));
        match FUNCTION {
            SINE => point(*perturbed, shifted, REJECT_TINY).sin(Bound::Largest).round(),
            COSINE => point(*perturbed, shifted, -0.0).cos(Bound::Largest).round(),
            _ => point(*perturbed, shifted, REJECT_TINY).tan().0.round(),
        }
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let angle = moderate(x.abs().flush_tiny());
        let point = point(angle, &angle.mul_add(1.0 / STEP, f64::SHIFTER), -0.0);
        let odd = match FUNCTION {
            SINE => point.sin(Bound::Own).round(),
            COSINE => return or_nan(point.cos(Bound::Own).round(), x),
            _ => {
                let (tan, [numerator, denominator]) = point.tan();
                // One of the two is +0 here, and the other ±1.
                let (zero, pole) = (numerator.eq(0.0), denominator.eq(0.0));
                let exact = (numerator ^ denominator).sign() | pole.keep(f64::INFINITY);
                tan.round().except(zero | pole, exact)
            }
        };
        or_nan(odd.linear_if_tiny(x.abs(), DEGREE).flip_sign(x.sign()), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurately(FUNCTION, x)]
    }
}

/// The `f32` result for an angle up to 2^30. Converting the remainder to half turns takes two
/// roundings, which a [`WideEstimate`] allows for.
#[inline(always)]
fn wide<L: Singles, const FUNCTION: u8>(angle: Vector<L::Wide>) -> WideEstimate<L> {
    let period = if FUNCTION == TANGENT { 90.0 } else { 180.0 };
    let shifted = angle.mul_add(1.0 / period, f64::SHIFTER);
    let (rest, sign) = ((shifted - f64::SHIFTER).mul_add(-period, angle), shifted << 63);
    match FUNCTION {
        // Adding 0 turns −0 into +0, and so does negating both terms of a difference.
        SINE => f32_widened::sinpi((rest ^ sign).mul_add(1.0 / 180.0, 0.0), 0.0),
        COSINE => f32_widened::sinpi(((90.0 ^ sign) - (rest.abs() ^ sign)) * (1.0 / 180.0), 0.0),
        _ => {
            // A remainder of zero gets the sign that its result needs: +0 in the first two
            // quadrants, and −0 in the others.
            let sign = rest.eq(0.0).select((shifted << 62).sign(), sign);
            f32_widened::tanpi_unsigned(shifted, (rest ^ sign) * (1.0 / 180.0))
        }
    }
}

impl<L: Singles, const FUNCTION: u8> Kernel<L> for OfDegrees<f32, FUNCTION> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        if FUNCTION == COSINE {
            require!(x.abs().lt(GUARD.limit));
            return wide::<L, FUNCTION>(x.abs().widen()).round_normal();
        }
        // A smaller angle may have a subnormal result.
        require!(x.abs().is_between(pow2(-120), GUARD.limit));
        wide::<L, FUNCTION>(x.abs().widen()).round_normal().flip_sign(x.sign())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let result = wide::<L, FUNCTION>(moderate(x.abs().widen())).round();
        or_nan(if FUNCTION == COSINE { result } else { result.flip_sign(x.sign()) }, x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurately(FUNCTION, x.into())]
    }
}
