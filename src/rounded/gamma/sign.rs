//! `lgamma_r`: each path of `lgamma`, and the sign of Γ(x) as a second result of ±1.

use super::Lgamma;
use crate::lanes::{Scalar, Unfused};
use crate::numeric::*;

pub struct LgammaR<T>(PhantomData<T>);

/// −1 where Γ is negative and for −0, and otherwise 1. Below zero it follows the parity of x's integer
/// part.
#[inline(always)]
pub fn sign<L: Lanes>(x: Vector<L>) -> Vector<L> {
    // For a scalar, a branch is cheaper than the steps below.
    if L::LEN == 1 && x.gt(0.0).all() {
        return Vector::splat(1.0);
    }
    let even = 2.0 * L::Float::INTEGRAL;
    let size = x.abs().lt(even).select(x.abs(), even);
    let modulo_two = size - ((size + even) - even);
    let is_first_half = modulo_two.gt(0.0) & modulo_two.lt(1.0) | x.eq(0.0);
    is_first_half.keep(x.sign()) | Vector::splat(1.0)
}

#[inline(always)]
fn with_sign<L: Lanes>(x: Vector<L>, attempt: Attempt<L>) -> Attempt<L, 2> {
    Attempt { values: [attempt.value(), sign(x)], done: attempt.done }
}

impl<T: Format, L: Lanes<Float = T>> Kernel<L, 1, 2> for LgammaR<T>
where
    Lgamma<T>: Kernel<L>,
{
    const INTERLEAVE: usize = <Lgamma<T> as Kernel<L>>::INTERLEAVE;
    const IS_LARGE: bool = <Lgamma<T> as Kernel<L>>::IS_LARGE;
    type Prepared = <Lgamma<T> as Kernel<L>>::Prepared;

    #[inline(always)]
    fn prepare(args: [Vector<L>; 1]) -> Self::Prepared {
        Lgamma::<T>::prepare(args)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], prepared: &Self::Prepared) -> Attempt<L, 2> {
        with_sign(x, Lgamma::<T>::evaluate([x], prepared))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L, 2> {
        with_sign(x, Lgamma::<T>::edge_path([x]))
    }

    fn accurate_path([x]: [T; 1]) -> [T; 2] {
        let [value] = <Lgamma<T> as Kernel<L>>::accurate_path([x]);
        [value, sign(Vector(Scalar::<T, Unfused>::splat(x))).0.0]
    }
}
