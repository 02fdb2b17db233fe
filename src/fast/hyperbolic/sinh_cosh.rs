//! The hyperbolic sine and cosine, on the exponential's reduction.

use crate::fast_kernels::exponential::reduction::{OFFSET, Scaled, reduce_natural};
use crate::fast_kernels::exponential::tabulated::{Steps, TABLE_ERROR};
use crate::fast_kernels::support::*;
use crate::tables::fast_exp::*;
use core::f64::consts::{LN_2, LOG2_E};

/// Up to this size of argument, e^−size/2 is a normal number.
const fn limit<L: Lanes>() -> f64 {
    (Scaled::<L>::NORMAL - 1.0) * LN_2
}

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

/// The same on AVX-512, where a table has points whose exponentials are both floats, to within
/// j·u/1024 in row j. The result is divided by `2^offset`, which must be 0 unless e^−size is lost in rounding.
#[inline(always)]
fn add_angles_by_rows<L: ReadsRows, const ODD: bool>(
    size: Vector<L>,
    offset: Vector<L>,
) -> Vector<L> {
    if const { !ODD && !L::Float::IS_DOUBLE } {
        return cosh_by_quotient(size, offset);
    }
    const ROWS: Rows<3> = Rows(&HALF_POWERS_F64, &HALF_POWERS_F32);
    // The worst case is sinh in the row next to that of zero. There `own` is exact, and twice the
    // result. Further out it errs by 1, but the three items together are then under 0.25.
    // In the nearer rows, all results just under a power of two are tried.
    const _: () = assert_ulps_between_powers(&[
        0.75, // `other`, times r
        0.52, // r
        0.52, // the sum of the small terms
        0.2,  // the table, and the higher terms
        SINH_ROW_ERROR + 2.0 * COSH_ROW_ERROR,
        0.5, // the last rounding
    ]);
    let steps = Steps::nearest_product(size, LOG2_E);
    let low = steps.n.mul_add(-LN_2_PARTS.part::<L>(1), ROWS.column(2, steps.shifted));
    let r = steps.n.mul_add(-LN_2_PARTS.part::<L>(0), size) + low;
    let bits = (steps.shifted - offset) << (L::Float::FRACTION_BITS - row_bits::<L>());
    let up = ROWS.column(0, steps.shifted).int_add(bits);
    let down = ROWS.column(1, steps.shifted).int_sub(bits);
    let (own, other) = if ODD { (up - down, up + down) } else { (up + down, up - down) };
    let (z, linear) = (square(r), other * r);
    let higher = linear.mul_add(SINH_ROW.at(z), own * COSH_ROW.at(z));
    own + if ODD { other.mul_add(r, z * higher) } else { z.mul_add(higher, linear) }
}

/// h + 1/4h, where h = e^size/2. A division of `f32` takes no longer than the second look-up would.
#[inline(always)]
fn cosh_by_quotient<L: ReadsRows>(size: Vector<L>, offset: Vector<L>) -> Vector<L> {
    // The error of h counts by tanh, and that of the quotient by less than the rest.
    // This is for `f32`, so all results are tried.
    const _: () =
        assert_ulps_between_powers(&[TABLE_ERROR, FINE_EXP_ROW_ERROR, 1.0 /* h */, 0.5]);
    let (steps, r) = Steps::reduce(size, LOG2_E, &LN_2_PARTS);
    let half = steps.minus(offset + 1.0).times_one_plus(r * FINE_EXP_ROW.at(r));
    half + 0.25 / half
}

/// sinh if `ODD`, and otherwise cosh.
pub struct SinhOrCosh<T, const ODD: bool>(PhantomData<T>);

pub type Sinh<T> = SinhOrCosh<T, true>;
pub type Cosh<T> = SinhOrCosh<T, false>;

impl<L: ReadsRows, const ODD: bool> Kernel<L> for SinhOrCosh<L::Float, ODD> {
    const TAKES_FOUR_ON_AVX512: bool = true;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let size = x.raised_size();
        require!(size.le(limit::<L>()));
        let result = Attempt::finished(if const { is_avx512::<L>() } {
            add_angles_by_rows::<L, ODD>(size, Vector::splat(0.0))
        } else {
            let (k, r) = reduce_natural(size);
            add_angles::<L, ODD>(k, r)
        });
        if ODD { result.standing_for(x, size) } else { result }
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = x.raised_size();
        let bounded = size.at_most((L::Float::BIAS + 3) as f64 * LN_2);
        let result = Attempt::finished(if const { is_avx512::<L>() } {
            let offset = size.gt(limit::<L>()).keep(OFFSET);
            add_angles_by_rows::<L, ODD>(bounded, offset) * offset.pow2()
        } else {
            // From 2^64 on, 2^−k is lost in rounding, so the formula takes 2^64 and the rest of 2^k
            // is applied last.
            let (k, r) = reduce_natural(bounded);
            let first = k.at_most(64.0);
            let rest = k.exponent_bits().int_sub(first.exponent_bits()).int_add(1.0);
            add_angles::<L, ODD>(first, r) * rest
        });
        if ODD { result.standing_for(x, size) } else { result }
    }
}
