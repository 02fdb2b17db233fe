//! b^x for an `f64` scalar with FMA. It has the table of `f64.rs`, but keeps r in one float. That
//! takes fewer steps, and the looser bound leaves one argument in 200 to the edge path.

use super::base::Base;
use super::f64 as exp_f64;
use crate::numeric::*;
use crate::tables::exponential::EXP_TAIL;

/// The error of [`exp`], relative to T. The unit is one rounding of a number under 2^-9.
const fn error<B: Base>() -> NeedsFma<Budget> {
    let items = [
        1.0, // r
        2.0, // the rounding test
        0.1, // the low part of r, the term in r², and its polynomial
    ];
    // The low part of ln b is left out of r.
    NeedsFma::new(Budget::alike(pow2(-63), &items).plus((B::LN[1] / B::LN[0]).abs() * 0.001354))
}

#[inline(always)]
pub fn exp<L: Doubles, B: Base>(x: Vector<L>, shifted: &Vector<L>, fma: Fma) -> Attempt<L> {
    let (k, (power, tau)) = (*shifted - f64::SHIFTER, exp_f64::power(shifted));
    let low = if B::STEP[1] == 0.0 { tau } else { k.mul_add(-B::STEP[1] * B::LN[0], tau) };
    let r = k.mul_add(-B::STEP[0], x).mul_add(B::LN[0], low);
    let r2 = r * r;
    round_corrected(power, [r2, EXP_TAIL.estrin(r, r2), r], const { error::<B>() }.given(fma))
}
