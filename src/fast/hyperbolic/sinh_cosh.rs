//! The hyperbolic sine and cosine, on the exponential's reduction.

use crate::fast_kernels::exponential::reduction::{Scaled, reduce_natural};
use crate::fast_kernels::support::*;
use crate::tables::fast_exp::{COSH, SINH};
use core::f64::consts::LN_2;

/// sinh or cosh of k·ln 2 + r, by the addition theorem: sinh(k·ln 2) and cosh(k·ln 2) are
/// 2^(k−1) ∓ 2^(−k−1).
#[inline(always)]
fn add_angles<L: Lanes, const ODD: bool>(k: Integer<L>, r: Vector<L>) -> Vector<L> {
    let half = Vector::splat(0.5);
    let (up, down) = (half.int_add(k.exponent_bits()), half.int_sub(k.exponent_bits()));
    let (own, other) = if ODD { (up - down, up + down) } else { (up + down, up - down) };
    let z = square(r);
    let sinh = r.mul_add(z * SINH.at(z), r);
    own + other.mul_add(sinh, own * (z * COSH.at(z)))
}

/// sinh if `ODD`, and otherwise cosh.
pub struct SinhOrCosh<T, const ODD: bool>(PhantomData<T>);

pub type Sinh<T> = SinhOrCosh<T, true>;
pub type Cosh<T> = SinhOrCosh<T, false>;

impl<L: Lanes, const ODD: bool> Kernel<L> for SinhOrCosh<L::Float, ODD> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let size = x.raised_size();
        require!(size.le(Scaled::<L>::NORMAL * LN_2));
        let (k, r) = reduce_natural(size);
        let result = Attempt::finished(add_angles::<L, ODD>(k, r));
        if ODD { result.standing_for(x, size) } else { result }
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = x.raised_size();
        // From 2^64 on, 2^−k is lost in rounding, so the formula takes 2^64 and the rest of 2^k is
        // applied last.
        let (k, r) = reduce_natural(size.at_most((L::Float::BIAS + 3) as f64 * LN_2));
        let first = k.at_most(64.0);
        let rest = k.exponent_bits().int_sub(first.exponent_bits()).int_add(1.0);
        let result = Attempt::finished(add_angles::<L, ODD>(first, r) * rest);
        if ODD { result.standing_for(x, size) } else { result }
    }
}
