//! log x = e·log 2 + 2·atanh(s), where x = 2^e·m, m is in [√½, √2] and s = (m − 1)/(m + 1), in f64
//! lanes. The second term is at most as large as the result, so the polynomial's relative error
//! bounds the result's.

use crate::numeric::*;
use crate::tables::logarithm::LN_WIDE;
use core::f64::consts::{FRAC_1_SQRT_2, LN_2, SQRT_2};

#[derive(Clone, Copy)]
pub struct Reduced<W> {
    pub e: Vector<W>,
    pub s: Vector<W>,
}

/// The power of two 2^e that brings a positive `x` into [√½, √2], up to a rounding.
#[inline(always)]
pub fn nearest_power<L: Lanes>(x: Vector<L>) -> Vector<L> {
    (x * SQRT_2) & Vector::bits(L::Float::EXPONENT_MASK)
}

impl<W: Doubles> Reduced<W> {
    /// For a positive normal `x` times 2^`shift`, where `shift` is an `i32`. The exact steps run on
    /// f32 lanes, which are twice as many.
    #[inline(always)]
    fn of_shifted<L: Singles<Wide = W>>(x: Vector<L>, shift: Vector<L>) -> Self {
        let e = x.int_sub(FRAC_1_SQRT_2).shr_signed(23);
        let f = (x.int_sub(e << 23) - 1.0).widen();
        Self { e: e.int_add(shift).widen_int(), s: f / (f + 2.0) }
    }

    /// For a positive normal number.
    #[inline(always)]
    pub fn of<L: Singles<Wide = W>>(x: Vector<L>) -> Self {
        Self::of_shifted(x, Vector::bits(0))
    }

    /// For any positive finite number.
    #[inline(always)]
    pub fn of_any<L: Singles<Wide = W>>(x: Vector<L>) -> Self {
        let x = Normalized::of(x);
        Self::of_shifted(
            x.value,
            x.was_subnormal.keep(Vector::bits(-Normalized::<L>::SHIFT as u64)),
        )
    }

    /// For the logarithm of `x + addend`, where the addend is 0 or 1. The rounded sum only chooses
    /// e, so its error does not reach the result.
    #[inline(always)]
    pub fn of_wide(x: Vector<W>, addend: f64) -> Self {
        let power = nearest_power(if addend == 0.0 { x } else { x + addend });
        let (below, above) =
            if addend == 0.0 { (power, power) } else { (power - addend, power + addend) };
        Self { e: power.exponent(), s: (x - below) / (x + above) }
    }

    /// The logarithm to the base in which 2·atanh(s) is `s·series(s²)`, and log 2 is `log_2`.
    #[inline(always)]
    pub fn log<const N: usize>(self, series: &Polynomial<N>, log_2: f64) -> Vector<W> {
        self.s.mul_add(series.at(self.s * self.s), self.e * log_2)
    }

    /// ln x. `error` bounds what the error of x adds, relative to the result.
    #[inline(always)]
    pub fn ln<L: Singles<Wide = W>>(self, error: f64) -> WideEstimate<L> {
        WideEstimate::new(self.log(&LN_WIDE, LN_2), LN_WIDE.error + error)
    }
}
