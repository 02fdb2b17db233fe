//! The arguments for which no exception is due, and on which a main path raises only inexact.
//!
//! Since it neither reads nor makes a subnormal there, flushing changes nothing. A function with no
//! domain here is just as right, but slower. `tests/execution` checks each domain.

use crate::Float;
use halfulp::internals::Format;

#[derive(Clone, Copy)]
pub struct Domain {
    /// The sizes of each argument go from `least` up to, but not including, `most`. Only the top 32
    /// bits of either count.
    pub least: f64,
    pub most: f64,
    /// Whether an argument may also be zero.
    zero: bool,
    shape: Shape,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Symmetric,
    Positive,
    AboveMinusOne,
    /// The argument has low bits, so it is no multiple of a half.
    OffTheHalves,
    /// The base is positive, and the power is far from overflow and underflow.
    Power,
    /// The same for a base of either sign and an `i32`.
    IntegerPower,
}

const fn two_to(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// The sign, the exponent and the first bits of the fraction.
#[inline(always)]
fn top<T: Format>(x: T) -> u32 {
    (x.pattern() >> (8 * size_of::<T>() - 32)) as u32
}

impl Domain {
    pub(crate) const fn of<T: Format>(name: &[u8]) -> Option<Self> {
        use Shape::*;

        const fn by_width<T: Format>(double: f64, single: f64) -> f64 {
            if T::IS_DOUBLE { double } else { single }
        }
        // The eighth power of either is still a normal number.
        let small = by_width::<T>(two_to(-60), two_to(-14));
        let large = 1.0 / small;
        // So is the square of either, with some room to spare.
        let tiny = by_width::<T>(two_to(-300), two_to(-40));
        let (least_wide, most_wide) =
            (by_width::<T>(two_to(-900), two_to(-101)), by_width::<T>(two_to(900), two_to(101)));

        // A register's range check overflows beyond its `Guard`, so each limit lies inside that.
        let (least, most, zero, shape) = match name {
            b"fma" | b"fms" | b"fnma" | b"fnms" => (tiny, 1.0 / tiny, true, Symmetric),
            b"cbrt" => (least_wide, most_wide, false, Symmetric),
            b"sqrt" | b"rsqrt" | b"log" | b"log2" | b"log10" => {
                (least_wide, most_wide, false, Positive)
            }
            b"exp" => (small, by_width::<T>(570.0, 80.0), true, Symmetric),
            b"exp2" => (small, by_width::<T>(820.0, 120.0), true, Symmetric),
            b"exp10" => (small, by_width::<T>(245.0, 35.0), true, Symmetric),
            b"expm1" => (small, 35.0, true, Symmetric),
            b"exp2m1" => (small, 50.0, true, Symmetric),
            b"exp10m1" => (small, 15.0, true, Symmetric),
            b"sinh" | b"cosh" => (small, by_width::<T>(290.0, 40.0), true, Symmetric),
            b"tanh" | b"erf" | b"atan" | b"atanpi" | b"asinh" => {
                (small, by_width::<T>(two_to(24), large), true, Symmetric)
            }
            b"erfc" => (small, by_width::<T>(23.5, 9.0), true, Symmetric),
            b"tgamma" => (small, by_width::<T>(140.0, 35.0), false, Positive),
            b"lgamma" => (small, 254.0, false, Positive),
            b"ndtr" => (small, by_width::<T>(33.0, 12.5), true, Symmetric),
            // No symmetric domain holds the everyday range of `log_ndtrf`, or of `erfcx`.
            b"log_ndtr" if T::IS_DOUBLE => (small, 33.0, true, Symmetric),
            b"erfinv" => (small, 1.0 - two_to(-15), false, Symmetric),
            b"erfcinv" => (two_to(-15), 2.0 - two_to(-15), false, Positive),
            b"ndtri" => (two_to(-16), 1.0 - two_to(-16), false, Positive),
            b"log1p" | b"log2p1" | b"log10p1" => (small, large, true, AboveMinusOne),
            b"sin" | b"cos" | b"sincos" | b"tan" | b"sinpi" | b"cospi" => {
                (small, two_to(20), true, Symmetric)
            }
            b"j0" | b"j1" => (small, 63.0, false, Symmetric),
            b"y0" | b"y1" => (two_to(-6), 63.0, false, Positive),
            b"tanpi" => (small, two_to(14), false, OffTheHalves),
            b"asin" | b"acos" | b"asinpi" | b"acospi" | b"atanh" => (small, 1.0, true, Symmetric),
            b"acosh" => (1.0 + two_to(-20), large, false, Positive),
            b"atan2" | b"atan2pi" => (
                by_width::<T>(two_to(-30), two_to(-10)),
                by_width::<T>(two_to(30), two_to(10)),
                false,
                Symmetric,
            ),
            b"hypot" => (
                by_width::<T>(tiny, two_to(-20)),
                by_width::<T>(1.0 / tiny, two_to(20)),
                false,
                Symmetric,
            ),
            b"sind" | b"cosd" => (small, two_to(20), true, Symmetric),
            b"tand" => (small, two_to(14), false, OffTheHalves),
            b"expit" => (small, by_width::<T>(490.0, 80.0), true, Symmetric),
            b"logit" => (small, 1.0, false, Positive),
            b"softplus" => (small, by_width::<T>(190.0, 39.0), true, Symmetric),
            b"logaddexp" => (small, large, false, Symmetric),
            b"pow" | b"powr" => (small, large, false, Power),
            b"powi" | b"pown" => (small, large, false, IntegerPower),
            _ => return None,
        };
        Some(Self { least, most, zero, shape })
    }

    /// Calls `pass` with this domain, in a copy of its own for each shape that `IN` arguments can
    /// have, so that no loop in it has to branch on the shape.
    #[inline(always)]
    pub(crate) fn for_its_shape<const IN: usize>(&self, pass: impl Fn(Self) -> bool) -> bool {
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
            Shape::Symmetric => args.into_iter().fold(true, |all, arg| all & has_size(arg)),
            Shape::Positive => is_positive(x),
            Shape::AboveMinusOne => has_size(x) & (top(x) < top(T::from_f64(-1.0))),
            Shape::OffTheHalves => has_size(x) & (x.pattern() & T::FRACTION_MASK >> 15 != 0),
            Shape::Power if !WHOLE => {
                // The usual powers lie in a box, which is quicker to test.
                let (x_end, y_end) =
                    if T::IS_DOUBLE { (two_to(27), 30.0) } else { (two_to(10), 11.5) };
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
