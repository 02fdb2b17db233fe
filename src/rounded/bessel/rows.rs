//! A polynomial of degree 11 in h = x − centre, for each short interval.
//!
//! The intervals are 1/4 wide, but below 8 those of Y are 1/32 of a binade. An interval with a zero
//! in it or beside it is centred on the float nearest that zero, so that the error stays relative.
//!
//! The generator checks that h is exact, that the sizes of the terms add up to at most 12 times the
//! result, and that those from h⁶ on are under 1/8 of those of h⁴ and h⁵.

use crate::numeric::*;
use crate::tables::bessel::{J0_ROWS, J1_ROWS, ROW_ERRORS, Y0_ROWS, Y1_ROWS};

/// The error relative to h⁴·(|c4| + |c5·h|), for the tail c4·h⁴ + c5·h⁵ + …
const TAIL_ERROR: Budget = Budget::new(
    pow2(-53),
    &[
        (1.13, 1.13), // its last sum
        (1.4, 2.7),   // its earlier steps
        (1.13, 2.25), // its product with h, added to the low part of c3
    ],
);

/// The row for a size, in the bits that [`row`] reads.
#[derive(Clone, Copy)]
pub struct Key<L>(Vector<L>);

impl<L: Doubles> Key<L> {
    /// For J, x + 64 is from 64 to 128, where the bits from 44 up count quarters.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn of<const Y: bool>(x: Vector<L>) -> Self {
        Self(if Y { x.min(8.0).int_add((x.max(8.0) + 56.0) << 3) } else { x + 64.0 })
    }
}

/// The parts of a row. Those that a kernel leaves unused are not loaded.
struct Row<L> {
    h: Vector<L>,
    /// c0 to c3, in double-double. Except in c0, each high part is a multiple of the ulp of what
    /// Horner's rule adds to it, so Fast2Sum is exact.
    head: [Sum<L>; 4],
    /// c4 + c5·h + …
    tail: Vector<L>,
    tail_size: Vector<L>,
}

#[cfg_attr(not(unoptimized), inline(always))]
fn row<L: Doubles, const Y: bool, const N: usize>(x: Vector<L>, key: &Key<L>) -> Row<L> {
    let row = if Y {
        const { [&Y0_ROWS, &Y1_ROWS][N] }.row(&key.0, 47)
    } else {
        const { [&J0_ROWS, &J1_ROWS][N] }.row(&key.0, 44)
    };
    let (centre, c0) = row.columns::<0>();
    let h = x - centre;
    let (c9, c10) = row.columns::<10>();
    let tail = (c10 << 28).mul_add(h, c10).mul_add(h, c9);
    let (c7, c8) = row.columns::<8>();
    let tail = tail.mul_add(h, c8).mul_add(h, c7);
    let ((c5, c6), (c3, c4)) = (row.columns::<6>(), row.columns::<4>());
    let tail = tail.mul_add(h, c6).mul_add(h, c5).mul_add(h, c4);
    let ((c1, c2), (l0, l1), (l2, l3)) =
        (row.columns::<2>(), row.columns::<12>(), row.columns::<14>());
    let head = [Sum::new(c0, l0), Sum::new(c1, l1), Sum::new(c2, l2), Sum::new(c3, l3)];
    Row { h, head, tail, tail_size: c4.abs() + (c5 * h).abs() }
}

/// `c + sum·h`, for a `c` that is a multiple of the product's ulp.
#[cfg_attr(not(unoptimized), inline(always))]
fn step<L: Doubles>(c: Sum<L>, sum: Sum<L>, h: Vector<L>) -> Sum<L> {
    let product = Sum::product(sum.hi, h);
    Sum::ordered(c.hi, product.hi).plus_small(sum.lo.mul_add(h, c.lo) + product.lo)
}

/// For an x that is not tiny.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn estimate<L: Doubles, const Y: bool, const N: usize>(
    x: Vector<L>,
    key: &Key<L>,
) -> Estimate<L> {
    let Row { h, head: [c0, c1, c2, c3], tail, tail_size } = row::<L, Y, N>(x, key);
    let sum = Sum::ordered(c3.hi, tail.mul_add(h, c3.lo));
    let sum = step(c1, step(c2, sum, h), h);
    let product = Sum::product(sum.hi, h);
    let value = Sum::of(c0.hi, product.hi).plus_small(sum.lo.mul_add(h, c0.lo) + product.lo);

    // The roundings of the low parts come to under 80u² of the sizes of the terms.
    let floor = const { Budget::alike(1.0, &[ROW_ERRORS[2 * Y as usize + N], pow2(-96)]) };
    let h2 = h * h;
    value.within_both((TAIL_ERROR, h2 * h2 * tail_size), (floor, value.hi.abs()))
}

/// For an `f32` result. The roundings, and the low parts that are left out, come to under 16u of
/// the sum of the terms' sizes.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn wide<L: Singles, const Y: bool, const N: usize>(
    x: Vector<L::Wide>,
    key: &Key<L::Wide>,
) -> WideEstimate<L> {
    let Row { h, head: [c0, c1, c2, c3], tail, .. } = row::<L::Wide, Y, N>(x, key);
    let value = tail.mul_add(h, c3.hi).mul_add(h, c2.hi).mul_add(h, c1.hi).mul_add(h, c0.hi);
    WideEstimate::new(value, pow2(-46))
}
