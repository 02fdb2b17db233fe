//! Arguments brought into a range where no step underflows or overflows.

use super::{Attempt, Budget, Normalized, Sum};
use crate::format::{Format, pow2};
use crate::lanes::{Doubles, Lanes, Vector};

/// A magnitude as `significand·2^exponent`, with the significand in [1, 2). Zero and infinity get
/// exponents beyond those of any other number.
#[inline(always)]
fn decompose<L: Lanes>(x: Vector<L>) -> (Vector<L>, Vector<L>) {
    if L::SPLITS_SUBNORMALS {
let (zero, infinity) = (-L::Float::BIAS - Normalized::<L>::SHIFT, L::Float::BIAS + 1);
return (x.significand(), x.exponent().max(zero as f64).min(infinity as f64));
}
let x = Normalized::of(x); (x.value.significand(), x.value.exponent_field(0.0) + x.exponent())
}

/// Below this, only the first term of any function's series counts, far inside every bound.
const TINY: f64 = pow2(-110);

impl<L: Doubles> Vector<L> {
    /// Zero in place of NaN and of tiny numbers, whose squares underflow, which is slow.
    #[inline(always)]
    pub fn flush_tiny(self) -> Self {
        self.abs().ge(TINY).keep(self)
    }
}

/// Of a product with a constant in two parts. The unit is u²: the constant, two roundings of the
/// low part, the test, and the next term of the series.
const LINEAR_ERROR: Budget =
    Budget::new(pow2(-106), &[(1.0, 1.0), (2.0, 3.0), (2.0, 2.0), (0.1, 0.1)]);

impl<L: Doubles> Attempt<L> {
    /// With `slope·size` for the sizes that [`Vector::flush_tiny`] turns into zero.
    #[inline(always)]
    pub fn linear_if_tiny(self, size: Vector<L>, slope: [f64; 2]) -> Self {
        let tiny = size.gt(0.0) & size.lt(TINY);
        if !tiny.any() {
            return self;
        }
        let (significand, exponent) = decompose(size);
        let product = Sum::constant(slope).times_float(significand);
        let linear = product.within(LINEAR_ERROR).round_scaled(exponent.max(-1100.0).exponent_bits());
        Self::new(tiny.select(linear.value(), self.value()), self.done & (linear.done | !tiny))
    }
}

/// Two magnitudes, scaled alike so that the larger is in [1, 2).
#[derive(Clone, Copy)]
pub struct ScaledPair<L> {
    /// Raised if need be to the least size asked for. A zero is raised too.
    pub small: Vector<L>,
    pub large: Vector<L>,

    /// The power of two, at most 0, that would undo the raising of `small`.
    pub shortfall: Vector<L>,
}

impl<L: Lanes> ScaledPair<L> {
    /// An infinity counts as 2^(BIAS + 1). `small` comes out as at least `2^least`.
    #[inline(always)]
    pub fn new(small: Vector<L>, large: Vector<L>, least: f64) -> Self {
        let ((small, small_exponent), (large, exponent)) = (decompose(small), decompose(large));
        let gap = small_exponent - exponent;
        let kept = gap.max(least);
        Self {
            small: small * kept.pow2(),
            large,
            shortfall: (gap - kept).max(-L::Float::BIAS as f64),
        }
    }
}
