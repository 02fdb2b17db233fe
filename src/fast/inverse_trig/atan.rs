//! The arctangent: atan x = atan c + atan t, where c is a tangent from a table and
//! t = (x − c)/(1 + c·x) is small.

use crate::fast_kernels::support::*;
use crate::tables::fast_trig::{ATAN, ATAN_ERROR, TANGENTS_F32, TANGENTS_F64, TANGENTS_F64_AVX512};

/// The most that |t| is, relative to the result, outside the first row.
const SHARE: f64 = 0.39;

/// The error in ulp of `atan c + atan t` outside the first row, where the numerator and the
/// denominator of t have so many roundings in all.
pub const fn error(roundings: f64) -> f64 {
    // The further items of t are the division, 1 + t²·P(t²), and its product with t without FMA.
    let of_t = roundings + 1.0 + ATAN_ERROR + 0.55 + 1.0;
    // The table's angle is within u/64, and the sum is rounded.
    SHARE * of_t + 0.03 + 0.5
}

// The numerator is exact except in the last row, where t is far smaller. In the first row, t is x.
const _: () = assert_ulps(&[error(2.0)]);

/// The table of one width.
pub trait Tangents<L: Lanes> {
    /// c and its angle, for a ratio up to 7.
    fn near(ratio: Vector<L>) -> (Vector<L>, Vector<L>);
}

impl<L: Doubles> Tangents<L> for f64 {
    #[inline(always)]
    fn near(ratio: Vector<L>) -> (Vector<L>, Vector<L>) {
        let index = ratio.mul_add(4.0, 2.0);
        if const { is_avx512::<L>() } {
            let row = index >> 50;
            return (TANGENTS_F64_AVX512.column(0, row), TANGENTS_F64_AVX512.column(1, row));
        }
        TANGENTS_F64.row(&index, 50).columns::<0>()
    }
}

impl<L: Singles> Tangents<L> for f32 {
    #[inline(always)]
    fn near(ratio: Vector<L>) -> (Vector<L>, Vector<L>) {
        let [tangent, angle] = TANGENTS_F32.row(ratio.mul_add(4.0, 2.0) >> 22);
        (tangent, angle)
    }
}

/// `angle + atan t`
#[inline(always)]
pub fn plus_atan<L: Lanes>(angle: Vector<L>, t: Vector<L>) -> Vector<L> {
    let z = square(t);
    t.mul_add(z.mul_add(ATAN.at(z), 1.0), angle)
}

pub struct Atan<T>(PhantomData<T>);

impl<L: Lanes<Float: Tangents<L>>> Kernel<L> for Atan<L::Float> {
    /// The magnitude, the table's angle, and t.
    type Prepared = [Vector<L>; 3];

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.raised_size();
        let (c, angle) = L::Float::near(size.min(7.0));
        // This limit is the last row's c, so from there on t is 0.
        let finite = size.at_most(1.0 / tiny::<L>());
        [size, angle, (finite - c) / c.mul_add(finite, 1.0)]
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], &[size, angle, t]: &Self::Prepared) -> Attempt<L> {
        Attempt::finished(plus_atan(angle, t)).standing_for(x, size)
    }
}
