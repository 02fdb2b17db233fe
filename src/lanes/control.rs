//! The constant operands of some lane operations, encoded as AVX-512 takes them.

/// The grid of multiples of `2^-bits`, to which numbers round to nearest, ties to even.
pub const fn nearest(bits: i32) -> i32 {
    const NO_INEXACT_FLAG: i32 = 8;
    bits << 4 | NO_INEXACT_FLAG
}

/// The grid of multiples of `2^-bits`, to which numbers round down.
pub const fn down(bits: i32) -> i32 {
    nearest(bits) | 1
}

// The classes of `Lanes::is_in`.
pub const NAN: i32 = 0x81;
pub const ZERO: i32 = 0x06;
pub const INFINITE: i32 = 0x18;
pub const SUBNORMAL: i32 = 0x20;
/// Finite and below zero.
pub const NEGATIVE: i32 = 0x40;

// The choices of `Lanes::by_size`.
pub const SMALLER: i32 = 0b1010;
pub const LARGER: i32 = 0b1011;
/// The smaller size, with the sign of the first operand.
pub const CLAMPED: i32 = 0b0010;
