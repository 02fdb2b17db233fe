//! log2 x = e + log2 c + log2(1 + r) for an `f32` scalar with FMA, computed in `f64`. For one lane,
//! a table look-up costs less than the division of [`f32_widened`](super::f32_widened).
//!
//! x = 2^e·m, c is the multiple of 2^-8 nearest to m, and r = m/c − 1 is under 2^-9.

use super::f64::Key;
use crate::numeric::*;
use crate::tables::logarithm::{LN_STEP, RECIPROCALS};
use core::f64::consts::LN_2;

/// The relative error of [`Reduced::log`], beyond that of its polynomial. Unless c = 1, the table
/// errs by 2^-54 on a result of at least 2^-9.5.
pub const TABLE_ERROR: NeedsFma<f64> = NeedsFma::new(1.5 * pow2(-45));

/// ln x. `error` bounds what the error of x adds, relative to the result.
#[inline(always)]
pub fn ln<L: Singles>(x: Vector<L::Wide>, error: f64, fma: Fma) -> WideEstimate<L> {
    let error = LN_STEP.error + TABLE_ERROR.given(fma) + error;
    WideEstimate::new(Reduced::of(x).log(&LN_STEP, LN_2), error)
}

#[derive(Clone, Copy)]
pub struct Reduced<W> {
    /// e + log2 c
    offset: Vector<W>,
    r: Vector<W>,
}

impl<W: Doubles> Reduced<W> {
    /// For a positive number from 2^-1021 on.
    #[inline(always)]
    pub fn of(x: Vector<W>) -> Self {
        let [e, m, reciprocal, log] = Key::of(x).split(&RECIPROCALS);
        Self { offset: e + log, r: m.mul_add(reciprocal, -1.0) }
    }

    /// The logarithm to the base in which log(1 + r) is `r·series(r)`, and log 2 is `log_2`.
    #[inline(always)]
    pub fn log<const N: usize>(self, series: &Polynomial<N>, log_2: f64) -> Vector<W> {
        self.r.mul_add(series.estrin(self.r, self.r * self.r), self.offset * log_2)
    }
}
