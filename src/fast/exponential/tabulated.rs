//! Exponentials by a table, as in Tang's method: b^x = S·b^r, where x = n·log_b 2 + r and S = 2^n.
//!
//! n is a multiple of 2^−[`row_bits`], and the table has the powers of two between 1 and 2. So b^r
//! is near 1, and the roundings of r and of its polynomial hardly reach the result. It needs FMA.

use crate::fast_kernels::support::*;
use crate::rounded::exponential::f64 as in_memory;
use crate::tables::exponential::POWERS_OF_8;
use crate::tables::fast_exp::*;
use core::f64::consts::LOG2_E;

const POWERS: Rows<2> = Rows(&POWERS_F64, &POWERS_F32);

/// In u, the error of `S·(1 + r·slope)`, apart from the polynomial's and the last rounding. S is
/// rounded once. So are r, the slope and their product, in a term under 0.044.
pub const TABLE_ERROR: f64 = 1.0 + 3.0 * 0.044;

/// Whether the exponentials take this method. In `f32`, 8 rows would save no operation.
pub const fn is_tabulated<L: Lanes>() -> bool {
    is_avx512::<L>() || L::FUSED && L::Float::IS_DOUBLE
}

/// A polynomial in r: for AVX-512, and for the table in memory.
pub struct RowPolynomial<const DOUBLE: usize, const SINGLE: usize>(
    pub ByWidth<DOUBLE, SINGLE>,
    pub Polynomial<4>,
);

impl<const DOUBLE: usize, const SINGLE: usize> RowPolynomial<DOUBLE, SINGLE> {
    #[inline(always)]
    pub fn at<L: Lanes>(&self, r: Vector<L>) -> Vector<L> {
        if const { is_avx512::<L>() } { self.0.at(r) } else { polynomial(&self.1.coefficients, r) }
    }

    /// The larger error in u, given that of the first.
    pub const fn error(&self, first: f64) -> f64 {
        first.max(self.1.error / f64::ROUNDOFF)
    }
}

/// The number n.
#[derive(Clone, Copy)]
pub struct Steps<L> {
    /// This has n in its low bits, in units of a row.
    pub shifted: Vector<L>,
    pub n: Vector<L>,
}

impl<L: ReadsRows> Steps<L> {
    const SHIFTER: f64 = L::Float::SHIFTER / (1 << row_bits::<L>()) as f64;

    #[inline(always)]
    fn of_shifted(shifted: Vector<L>) -> Self {
        Self { shifted, n: shifted - Self::SHIFTER }
    }

    #[inline(always)]
    pub fn nearest(x: Vector<L>) -> Self {
        Self::of_shifted(x + Self::SHIFTER)
    }

    #[inline(always)]
    pub fn nearest_product(x: Vector<L>, factor: impl Splat<L>) -> Self {
        Self::of_shifted(x.mul_add(factor, Self::SHIFTER))
    }

    /// n and r, by Cody–Waite reduction, given `log_b 2` in two parts and its inverse.
    #[inline(always)]
    pub fn reduce(x: Vector<L>, inverse: f64, step: &ByWidth<2, 2>) -> (Self, Vector<L>) {
        let steps = Self::nearest_product(x, inverse);
        (steps, steps.n.mul_add(-step.part::<L>(1), steps.n.mul_add(-step.part::<L>(0), x)))
    }

    /// n less an integer, which can bring S into range.
    #[inline(always)]
    pub fn minus(self, integer: Vector<L>) -> Self {
        // AVX-512 takes only the row from `shifted`.
        let shifted =
            if const { is_avx512::<L>() } { self.shifted } else { self.shifted - integer };
        Self { shifted, n: self.n - integer }
    }

    /// In the other lanes, something for which S is not subnormal.
    #[inline(always)]
    pub fn only_in(self, lanes: Mask<L>) -> Self {
        let shifted =
            if const { is_avx512::<L>() } { self.shifted } else { lanes.keep(self.shifted) };
        Self { shifted, n: lanes.keep(self.n) }
    }

    /// S, which must be a normal number.
    #[inline(always)]
    pub fn power(self) -> Vector<L> {
        if const { is_avx512::<L>() } {
            POWERS.column(0, self.shifted).scale(self.n)
        } else if const { L::Float::IS_DOUBLE } {
            let index = L::Float::to_doubles(self.shifted);
            if const { L::LEN > 1 } {
                // This keeps the register in memory as a whole, from where its lanes are read. The
                // compiler would otherwise extract each one, and then put them together again.
                core::hint::black_box(&index);
            }
            L::Float::from_doubles(in_memory::power(&index).0)
        } else {
            let exponent = (self.shifted >> row_bits::<L>()) << L::Float::FRACTION_BITS;
            L::Float::look_up(&POWERS_OF_8.0[0], self.shifted).int_add(exponent)
        }
    }

    /// `S·(1 + excess)`, where S is a normal number.
    #[inline(always)]
    pub fn times_one_plus(self, excess: Vector<L>) -> Vector<L> {
        let power = self.power();
        power.mul_add(excess, power)
    }
}

/// On AVX-512, e^x as `power·(1 + excess)`, in which the excess makes up for the rounding of the table.
#[derive(Clone, Copy)]
pub struct Factors<L> {
    pub power: Vector<L>,
    pub excess: Vector<L>,
}

/// The relative error of the excess, in u, apart from the roundings of r and of itself.
pub const EXCESS_ERROR: f64 = EXPM1_ROW_ERROR + 0.03;

impl<L: ReadsRows> Factors<L> {
    /// The factors of `e^x/2^offset`, which must be a normal number.
    #[inline(always)]
    pub fn of(x: Vector<L>, offset: impl Splat<L>) -> Self {
        let steps = Steps::nearest_product(x, LOG2_E);
        let power = steps.minus(Vector::splat(offset)).power();
        let low = steps.n.mul_add(-LN_2_PARTS.part::<L>(1), POWERS.column(1, steps.shifted));
        let r = steps.n.mul_add(-LN_2_PARTS.part::<L>(0), x) + low;
        Self { power, excess: r.mul_add(r * EXPM1_ROW.at(r), r) }
    }

    /// Before its last rounding, this errs by under 0.06 u.
    #[cfg(feature = "stats")]
    #[inline(always)]
    pub fn product(self) -> Vector<L> {
        self.power.mul_add(self.excess, self.power)
    }
}
