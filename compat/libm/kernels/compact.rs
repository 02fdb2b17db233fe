//! The accurate path of `f32` functions where space is short: halfulp's 256-bit stage alone.
//!
//! halfulp tries the `f64` function and a 128-bit stage before it, which are faster but have large
//! tables, and a 512-bit stage after it, which no `f32` is known to need. As there, an undecided
//! ball would give NaN: no number is returned that is not certain.

use crate::accurate::{self, exact_power, signed_power, tiny_angle};

type Angle = accurate::Angle<4>;
type Ball = accurate::ball::Ball<4>;

fn rounded(ball: Ball) -> f32 {
    ball.round().unwrap_or(f32::NAN)
}

fn ball(x: f32) -> Ball {
    Ball::of(x.into())
}

macro_rules! without_ties {
    ($($name:ident = $formula:ident,)*) => {$(
        pub fn $name([x]: [f32; 1]) -> [f32; 1] {
            [rounded(ball(x).$formula())]
        }
    )*};
}

without_ties! {
    acos = acos, acosh = acosh, asin = asin, asinh = asinh, atan = atan, atanh = atanh, cosh = cosh,
    erf = erf, erfc = erfc, exp = exp, expm1 = exp_m1, log = ln, log10 = log10, log1p = ln_1p,
    log2 = log2, sinh = sinh, tanh = tanh,
}

pub fn sin([x]: [f32; 1]) -> [f32; 1] {
    [rounded(Angle::radians(x.into()).sin())]
}

pub fn cos([x]: [f32; 1]) -> [f32; 1] {
    [rounded(Angle::radians(x.into()).cos())]
}

pub fn tan([x]: [f32; 1]) -> [f32; 1] {
    [rounded(Angle::radians(x.into()).tan())]
}

pub fn sincos(x: [f32; 1]) -> [f32; 2] {
    [sin(x)[0], cos(x)[0]]
}

pub fn exp2([x]: [f32; 1]) -> [f32; 1] {
    [exact_power(2.0, x.into()).unwrap_or_else(|| rounded(ball(x).exp2()))]
}

pub fn exp10([x]: [f32; 1]) -> [f32; 1] {
    [exact_power(10.0, x.into()).unwrap_or_else(|| rounded(ball(x).exp10()))]
}

pub fn pow([x, y]: [f32; 2]) -> [f32; 1] {
    let size = exact_power(x.into(), y.into()).unwrap_or_else(|| rounded(ball(x).pow(ball(y))));
    [signed_power(size, x.into(), y.into())]
}

pub fn atan2([y, x]: [f32; 2]) -> [f32; 1] {
    [tiny_angle(y.into(), x.into()).unwrap_or_else(|| rounded(ball(y).atan2(ball(x))))]
}

/// This one compares integers, and needs no ball.
pub fn cbrt([x]: [f32; 1]) -> [f32; 1] {
    [accurate::cbrt(x.into())]
}
