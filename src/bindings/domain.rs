//! Tests whether arguments are in a function's [`Domain`], in integers, so that no flag is raised.

use super::Float;
use crate::format::{Format, pow2};
use crate::function::{Domain, Shape};

/// A domain in one width.
#[derive(Clone, Copy)]
pub struct Limits {
    pub least: f64,
    pub most: f64,
    zero: bool,
    shape: Shape,
}

/// The sign, the exponent and the first bits of the fraction.
#[inline(always)]
fn top<T: Format>(x: T) -> u32 {
    (x.pattern() >> (8 * size_of::<T>() - 32)) as u32
}

impl Limits {
    pub(super) const fn of<T: Format>(domain: &Domain) -> Option<Self> {
        let width = if T::IS_DOUBLE { 0 } else { 1 };
        let (least, most) = (domain.least[width], domain.most[width]);
        if most == 0.0 {
            None
        } else {
            Some(Self { least, most, zero: domain.zero, shape: domain.shape })
        }
    }

    /// The domain of the correctly rounded scalar function.
    pub(super) const fn of_rounded_scalar<T: Format>(domain: &Domain) -> Option<Self> {
        match Self::of::<T>(domain) {
            Some(limits) if !T::IS_DOUBLE => {
                Some(Self { least: domain.widened[0], most: domain.widened[1], ..limits })
            }
            limits => limits,
        }
    }

    /// The bits of `least` and `most`, if the domain is just the sizes between them.
    #[inline(always)]
    pub(super) fn as_sizes<T: Format>(&self) -> Option<[u64; 2]> {
        let bits = |limit| u64::from(top(T::from_f64(limit))) << (8 * size_of::<T>() - 32);
        (self.shape == Shape::Symmetric && !self.zero).then(|| [bits(self.least), bits(self.most)])
    }

    /// Calls `pass` with this domain, in a copy of its own for each shape that `IN` arguments can
    /// have, so that no loop in it has to branch on the shape.
    #[inline(always)]
    pub(super) fn for_its_shape<const IN: usize>(&self, pass: impl Fn(Self) -> bool) -> bool {
        use Shape::*;

        match (IN, self.shape) {
            (_, Symmetric) => pass(Self { shape: Symmetric, ..*self }),
            (1, Positive) => pass(Self { shape: Positive, ..*self }),
            (1, AboveMinusOne) => pass(Self { shape: AboveMinusOne, ..*self }),
            (1, OffTheHalves) => pass(Self { shape: OffTheHalves, ..*self }),
            (2, Power) => pass(Self { shape: Power, ..*self }),
            (2, IntegerPower) => pass(Self { shape: IntegerPower, ..*self }),
            _ => false,
        }
    }

    /// Whether the arguments are inside. Unless `WHOLE`, this tests only the part that is quickest
    /// to test, which has no zeros. It raises no flag in any mode, and has no branch on an argument.
    #[inline(always)]
    pub fn contains<T: Float, const IN: usize, const WHOLE: bool>(&self, args: [T; IN]) -> bool {
        let [least, most] = [self.least, self.most].map(|limit| top(T::from_f64(limit)));
        let is_positive = |x: T| top(x).wrapping_sub(least) < most - least;
        let has_size = |x: T| {
            if !WHOLE {
                return (top(x) << 1).wrapping_sub(least << 1) < (most - least) << 1;
            }
            // One less than zero is above all else. The compiler would turn a plain test for zero
            // into a comparison of floats, which raises flags and depends on the mode.
            let (size, step) = (x.pattern() & !T::SIGN_BIT, u32::from(self.zero));
            let is_large_enough = if T::IS_DOUBLE {
                size.wrapping_sub(step.into()) >= (u64::from(least) << 32) - u64::from(step)
            } else {
                (size as u32).wrapping_sub(step) >= least - step
            };
            is_large_enough & (top(x) << 1 < most << 1)
        };
        let (x, last) = (args[0], args[IN - 1]);
        match self.shape {
            // A fold over the arguments would not be inlined.
            Shape::Symmetric => has_size(x) & has_size(args[IN / 2]) & has_size(last),
            Shape::Positive => is_positive(x),
            Shape::AboveMinusOne => has_size(x) & (top(x) < top(T::from_f64(-1.0))),
            Shape::OffTheHalves => has_size(x) & (x.pattern() & T::FRACTION_MASK >> 15 != 0),
            Shape::Power if !WHOLE => {
                // The usual powers lie in a box, which is quicker to test.
                let (x_end, y_end) = if T::IS_DOUBLE { (pow2(27), 30.0) } else { (pow2(10), 11.5) };
                let [x_least, x_most, y_most] =
                    [1.0 / x_end, x_end, y_end].map(|end| top(T::from_f64(end)));
                (top(x).wrapping_sub(x_least) < x_most - x_least)
                    & ((top(last) << 1).wrapping_sub(least << 1) < (y_most - least) << 1)
            }
            Shape::Power => is_positive(x) & has_size(last) & power_is_moderate(x, last),
            Shape::IntegerPower if T::IS_DOUBLE => has_size(x) & power_is_moderate(x, last),
            Shape::IntegerPower => {
                let size = (last.pattern() as i32).unsigned_abs().min(1 << 20) as i32;
                has_size(x) & power_is_moderate(x, exactly(size))
            }
        }
    }
}

/// An integer under 2^24 as a float, which raises no flag.
#[inline(always)]
fn exactly<T: Format>(n: i32) -> T {
    if T::IS_DOUBLE { T::from_f64(n.into()) } else { T::from_pattern((n as f32).to_bits().into()) }
}

/// Whether |y·log₂|x|| is surely under 825, or under 120 for `f32`.
///
/// A number's bits, less those of 1, are its base-2 logarithm to within 0.087 below. That gives
/// a bound on log₂|x| in 64ths, and then adding bits multiplies to within a factor of 1.13.
#[inline(always)]
fn power_is_moderate<T: Format>(x: T, y: T) -> bool {
    let size = |x: T| top(x) & !(1 << 31);
    let fraction_bits = T::FRACTION_BITS - (8 * size_of::<T>() as u32 - 32);
    let one = top(T::from_f64(1.0));
    let logarithm = (size(x).abs_diff(one) >> (fraction_bits - 6)) + 7;
    let limit = top(T::from_f64(64.0 * if T::IS_DOUBLE { 730.0 } else { 106.0 }));
    top(exactly::<T>(logarithm as i32)) + size(y) < one + limit
}
