//! A function's *domain*: arguments for which no exception is due, and on which the main paths of both
//! tiers raise no flag but inexact. They neither read nor make a subnormal there, so flushing changes
//! nothing, and a C scalar need not read the floating-point mode.
//!
//! A function with no domain is just as right, but slower. A register's range check overflows beyond
//! its `Guard`, so each limit lies inside that. `tests/execution` checks each domain.

/// A limit for `f64`, and one for `f32`. Only the top 32 bits of either count.
pub type ByWidth = [f64; 2];

#[derive(Clone, Copy, Debug)]
pub struct Domain {
    pub shape: Shape,
    /// The sizes of each argument go from `least` up to, but not including, `most`.
    pub least: ByWidth,
    pub most: ByWidth,
    /// Whether an argument may also be zero.
    pub zero: bool,
    /// `least` and `most` for the correctly rounded `f32` scalar, which computes in `f64`.
    pub widened: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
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

/// The eighth power of either is still a normal number.
pub const SMALL: ByWidth = two_to(-60, -14);
pub const LARGE: ByWidth = two_to(60, 14);
/// So is the square of either end, with some room to spare.
pub const SQUARABLE: [ByWidth; 2] = [two_to(-300, -40), two_to(300, 40)];
pub const WIDEST: [ByWidth; 2] = [two_to(-900, -101), two_to(900, 101)];

pub const fn two_to(double: i64, single: i64) -> ByWidth {
    [f64::from_bits(((double + 1023) as u64) << 52), f64::from_bits(((single + 1023) as u64) << 52)]
}

pub const fn within(shape: Shape, [least, most]: [ByWidth; 2]) -> Domain {
    // The widest domain then has every normal number, and `SMALL` is that of `f64`.
    let widened = if least[1] == WIDEST[0][1] {
        [f32::MIN_POSITIVE as f64, f32::INFINITY as f64]
    } else if least[1] == SMALL[1] {
        [SMALL[0], most[1]]
    } else {
        [least[1], most[1]]
    };
    Domain { shape, least, most, zero: false, widened }
}

impl Domain {
    /// A width whose `most` is zero has no domain.
    pub const NONE: Self = within(Shape::Symmetric, [[0.0; 2]; 2]);

    /// Sets [`Self::widened`] to these powers of two.
    pub const fn widened_to(self, least: i64, most: i64) -> Self {
        Self { widened: two_to(least, most), ..self }
    }

    pub const fn or_zero(self) -> Self {
        Self { zero: true, ..self }
    }
}
