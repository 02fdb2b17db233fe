//! Arguments brought into a range where no step underflows or overflows.

use super::{Attempt, Budget, Normalized, Sum};
use crate::format::{Format, pow2};
use crate::lanes::{Doubles, Vector};

/// A magnitude's bits, as they would be if the exponent field went on below 1.
#[inline(always)]
fn unbounded_bits<L: Doubles>(x: Vector<L>) -> Vector<L> {
    let Normalized { value, was_subnormal } = Normalized::of(x);
    value.int_sub(was_subnormal.keep(Vector::bits((Normalized::<L>::SHIFT as u64) << 52)))
}

/// A magnitude as a significand in [1, 2), and an exponent in the place of its field.
#[inline(always)]
fn decompose<L: Doubles>(x: Vector<L>) -> (Vector<L>, Vector<L>) {
    let bits = unbounded_bits(x);
    let exponent = (bits & Vector::bits(!f64::FRACTION_MASK)).int_sub(1.0);
    (bits.int_sub(exponent), exponent)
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
        let linear = product.within(LINEAR_ERROR).round_scaled(exponent);
        Self::new(tiny.select(linear.value(), self.value()), self.done & (linear.done | !tiny))
    }
}

/// Two magnitudes, scaled alike so that the larger is in [1, 2).
#[derive(Clone, Copy)]
pub struct ScaledPair<L> {
    /// Raised if need be to the least size asked for. A zero gives any bits.
    pub small: Vector<L>,
    pub large: Vector<L>,
    /// The exponent that would undo the raising of `small`, in the place of an exponent field.
    pub shortfall: Vector<L>,
}

impl<L: Doubles> ScaledPair<L> {
    /// An infinity counts as 2^1024. `small` comes out as at least `least`, a power of two.
    #[inline(always)]
    pub fn new(small: Vector<L>, large: Vector<L>, least: f64) -> Self {
        let (large, exponent) = decompose(large);
        let small = unbounded_bits(small).int_sub(exponent);
        // A field that has gone below 0 reads as a negative number.
        let power = small & Vector::bits(!f64::FRACTION_MASK);
        let shortfall = power.int_sub(power.max(least));
        Self { small: small.int_sub(shortfall), large, shortfall }
    }
}
