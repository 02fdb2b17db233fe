//! Φ(−a)·e^(a²/2) = S(w)/(a√(2π)) for large a, where w = 1/a² and S = 1 − w + 3w² − 15w³ + ….
//!
//! The series diverges, but the error of each partial sum is less than the next term. Here a is at
//! least 38.625, so w is under 2^-10.54.

use crate::numeric::*;

/// (S − 1)/w. The next term is 15·13·…·1 times w^7.
const SERIES: Polynomial<7> = Polynomial {
    coefficients: [-1.0, 3.0, -15.0, 105.0, -945.0, 10395.0, -135135.0],
    error: 1.2 * pow2(-53),
};

/// The error of [`double_double`], relative to its tail.
pub const TAIL_ERROR: Budget = Budget::new(
    pow2(-53),
    &[
        (3.0, 3.0), // w: the reciprocal twice, and its square
        (1.1, 1.1), // the series
        (1.0, 1.0), // its product with w
        (4.0, 4.0), // the quotient's low part, left out of the tail
        (1.0, 1.0), // the product with the quotient
        (1.0, 1.0), // the tail, added to the low part
        (1.0, 1.0), // the rounding test, or normalizing the sum
    ],
)
.plus(SERIES.error);

/// The rest of that error, relative to the result. The unit is u².
pub const FLOOR: Budget = Budget::alike(
    pow2(-106),
    &[
        1.0,  // the constant
        38.0, // the quotient
        8.0,  // two more roundings of its low part
        0.1,  // the w of an argument beyond 2^60, which is scaled down
    ],
);

/// `S(variance/size²) − 1`, for a variance that is a power of two.
#[inline(always)]
fn excess<L: Doubles>(inverse: Vector<L>, variance: f64) -> Vector<L> {
    let w = inverse * inverse * variance;
    w * SERIES.at(w)
}

/// `S(variance/size²)·factor/size`
#[inline(always)]
pub fn double_double<L: Doubles>(size: Vector<L>, factor: [f64; 2], variance: f64) -> WithTail<L> {
    let quotient = Sum::constant(factor).over(Sum::exactly(size));
    let tail = quotient.hi * excess(1.0 / size, variance);
    WithTail { value: quotient.plus_small(tail), tail }
}

/// The same in one float, which is enough for an `f32`.
#[inline(always)]
pub fn wide<W: Doubles>(size: Vector<W>, factor: [f64; 2], variance: f64) -> Vector<W> {
    let inverse = 1.0 / size;
    inverse * excess(inverse, variance).mul_add(factor[0], factor[0])
}
