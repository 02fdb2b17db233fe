//! The powers that are one IEEE operation, for slices and formulas with a single exponent.

use crate::numeric::*;

/// x^y, if that is one operation.
#[inline(always)]
pub fn one_operation<L: Lanes>(x: Vector<L>, y: f64) -> Option<Attempt<L>> {
    match y {
        2.0 => Some(Square::evaluate([x], &())),
        -1.0 => Some(Reciprocal::evaluate([x], &())),
        0.5 => Some(HalfPower::evaluate([x], &())),
        _ => None,
    }
}

/// x^2
pub struct Square<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Square<L::Float> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        Attempt::finished(x * x)
    }
}

/// x^−1
pub struct Reciprocal<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Reciprocal<L::Float> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        Attempt::finished(1.0 / x)
    }
}

/// x^(1/2), which unlike the square root is +0 for −0 and +inf for −inf.
pub struct HalfPower<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for HalfPower<L::Float> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        Attempt::finished(x.eq(f64::NEG_INFINITY).select(f64::INFINITY, (x + 0.0).sqrt()))
    }
}
