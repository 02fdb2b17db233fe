//! The complementary error function, as one formula for the whole range.

use crate::fast_kernels::exponential::reduction::{Scaled, reduce_sum};
use crate::fast_kernels::support::*;
use crate::tables::fast_erf::{ERFC_DENOMINATOR, ERFC_NUMERATOR};
use crate::tables::fast_exp::EXPM1;

/// The coefficients of Q − P, where J = P/(1 + x·Q). They give g = (1 + x·(Q − P))/(1 + x·Q)
/// without cancellation.
const DIFFERENCE: [f64; 10] = {
    let (mut terms, mut index) = (ERFC_DENOMINATOR.double, 0);
    while index < terms.len() {
        terms[index] -= ERFC_NUMERATOR.double[index];
        index += 1;
    }
    terms
};

/// erfc x = e^(−x²)/(2x + g), where g = 1 − x·J(x) and J is rational, for x ≥ 0.
#[inline(always)]
fn positive_erfc<L: Lanes>(x: Vector<L>) -> Scaled<L> {
    let denominator = x.mul_add(ERFC_DENOMINATOR.at(x), 1.0);
    let g = if L::Float::IS_DOUBLE && !L::FUSED {
        // Without FMA, the roundings of x·J would count too much where it is near 1.
        let cancels = x.gt(0.5);
        let numerator = x.mul_add(polynomial(&DIFFERENCE, x), 1.0);
        let ratio = cancels.select(numerator, ERFC_NUMERATOR.at(x)) / denominator;
        cancels.select(ratio, (-x).mul_add(ratio, 1.0))
    } else {
        (-x).mul_add(ERFC_NUMERATOR.at(x) / denominator, 1.0)
    };
    let inverse = 1.0 / (x + x + g);
    // The relative error that the sum and the division have left in the inverse.
    let shortfall = (-inverse).mul_add(g, cancelling_mul_add(-inverse, x + x, 1.0));

    let exponent = Sum::product(-x, x);
    let (k, r) = reduce_sum(exponent, exponent.hi);
    // e^r·(1 + shortfall) − 1.
    let growth = r + r.mul_add(r.mul_add(EXPM1.at(r), shortfall), shortfall);
    Scaled { value: inverse.mul_add(growth, inverse), k }
}

/// erfc x, given erfc |x|.
#[inline(always)]
fn reflect<L: Lanes>(positive: Vector<L>, x: Vector<L>) -> Vector<L> {
    x.lt(0.0).select(2.0 - positive, positive)
}

pub struct Erfc<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Erfc<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let size = x.raised_size();
        require!(size.le(by_width::<L>(26.5, 9.1)));
        Attempt::finished(reflect(positive_erfc(size).normal(), x))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let positive = positive_erfc(x.raised_size().min(by_width::<L>(27.3, 10.1))).finite();
        Attempt::finished(x.is_nan().select(x, reflect(positive, x)))
    }
}
