//! What a formula's values can be reduced to.

use super::Sums;
use crate::dispatch::vectorized;
use crate::exact::{fmaximum_num, fminimum_num};
use crate::format::Format;

/// One number from all the values of a formula. Its bits depend on neither the backend nor the number
/// of threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reduction {
    /// The sum, or +0 if there are no values.
    ///
    /// They are added in `f64`, in an order that only their number decides, and the total is rounded
    /// to their type.
    ///
    /// 1. The values are cut into runs of 1,536.
    /// 2. In a run, value `i` is added to sum `i % 16`, each of which starts at +0. The upper half of
    ///    these sums is then added to the lower, until one is left.
    /// 3. The runs' sums are added in neighbouring pairs, and so on until one is left.
    ///
    /// For `n` values, the error before the last rounding is at most `(100 + log2(n))·2^-53` times the
    /// sum of their magnitudes.
    Sum,
    /// The largest value that is not NaN, or −∞ if there is none. +0 is larger than −0.
    Max,
    /// The least value that is not NaN, or +∞ if there is none. −0 is less than +0.
    Min,
}

/// A reduction, and its result for some of the values.
pub type Partial = (Reduction, f64);

impl Reduction {
    #[inline]
    pub(crate) fn merge((reduction, a): Partial, (_, b): Partial) -> Partial {
        let merged = match reduction {
            Self::Sum => a + b,
            Self::Max => fmaximum_num(a, b),
            Self::Min => fminimum_num(a, b),
        };
        (reduction, merged)
    }
}

/// The state of a reduction within one run.
pub struct Total {
    reduction: Reduction,
    sums: Sums,
    /// The [`ordered`] bits of the largest value, or of minus the least.
    largest: i64,
}

/// Turns a float's bits into an integer that is ordered as the float is, and back. The compiler
/// vectorizes a maximum of integers.
#[inline(always)]
const fn ordered(bits: i64) -> i64 {
    bits ^ (bits >> 63 & i64::MAX)
}

const NONE: i64 = ordered(f64::NEG_INFINITY.to_bits().cast_signed());

impl Total {
    #[inline]
    pub fn new(reduction: Reduction) -> Self {
        Self { reduction, sums: Sums::default(), largest: NONE }
    }

    #[inline]
    pub fn add<T: Format>(&mut self, values: &[T]) {
        let sign = match self.reduction {
            Reduction::Sum => return self.sums.add(values),
            Reduction::Max => 0,
            Reduction::Min => i64::MIN,
        };
        let largest = self.largest;
        self.largest = vectorized(
            #[inline(always)]
            move |_| {
                let mut largest = largest;
                for value in values {
                    let key = ordered(value.to_f64().to_bits().cast_signed() ^ sign);
                    largest = largest.max(if value.to_f64().is_nan() { NONE } else { key });
                }
                largest
            },
        );
    }

    #[inline]
    pub fn finish(self) -> Partial {
        let largest = f64::from_bits(ordered(self.largest).cast_unsigned());
        let total = match self.reduction {
            Reduction::Sum => self.sums.total(),
            Reduction::Max => largest,
            Reduction::Min => -largest,
        };
        (self.reduction, total)
    }
}
