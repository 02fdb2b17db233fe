//! Operators and named operations over any [`Lanes`]. A constant operand is written as an `f64`.

use super::{Lanes, Singles};
use crate::format::Format;
use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

/// Floats, or their bits: `&`, `|`, `^`, `<<`, `>>` and the `int_` methods work on the bits.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Vector<L>(pub L);

/// One truth value for each lane.
#[derive(Clone, Copy)]
pub struct Mask<L: Lanes>(pub L::Mask);

/// An operand: a vector, or a constant for every lane.
pub trait Splat<L>: Copy {
    fn lanes(self) -> L;
}

impl<L: Lanes> Splat<L> for Vector<L> {
    #[inline(always)]
    fn lanes(self) -> L {
        self.0
    }
}

impl<L: Lanes> Splat<L> for f64 {
    #[inline(always)]
    fn lanes(self) -> L {
        L::splat(L::Float::from_f64(self))
    }
}

macro_rules! operators {
    ($($Trait:ident::$method:ident = $operation:ident,)*) => {$(
        impl<L: Lanes, R: Splat<L>> $Trait<R> for Vector<L> {
            type Output = Self;
            #[cfg_attr(not(unoptimized), inline(always))]
            fn $method(self, other: R) -> Self {
                Self(L::$operation(self.0, other.lanes()))
            }
        }

        impl<L: Lanes> $Trait<Vector<L>> for f64 {
            type Output = Vector<L>;
            #[cfg_attr(not(unoptimized), inline(always))]
            fn $method(self, other: Vector<L>) -> Vector<L> {
                Vector(L::$operation(self.lanes(), other.0))
            }
        }
    )*};
}

operators! {
    Add::add = add,
    Sub::sub = sub,
    Mul::mul = mul,
    Div::div = div,
    BitAnd::bitand = and,
    BitOr::bitor = or,
    BitXor::bitxor = xor,
}

macro_rules! forward {
    ($($Trait:ident::$method:ident($($arg:ident: $type:ty)?) for $Type:ident
        = $operation:ident($($pass:expr)?),)*) => {$(
        impl<L: Lanes> $Trait$(<$type>)? for $Type<L> {
            type Output = Self;
            #[cfg_attr(not(unoptimized), inline(always))]
            fn $method(self $(, $arg: $type)?) -> Self {
                Self(L::$operation(self.0 $(, $pass)?))
            }
        }
    )*};
}

forward! {
    Neg::neg() for Vector = neg(),
    Shl::shl(count: u32) for Vector = shl(count),
    Shr::shr(count: u32) for Vector = shr(count),
    Not::not() for Mask = mask_not(),
    BitAnd::bitand(other: Self) for Mask = mask_and(other.0),
    BitOr::bitor(other: Self) for Mask = mask_or(other.0),
}

macro_rules! binary_methods {
    ($($(#[$doc:meta])* $method:ident -> $Result:ident,)*) => {$(
        $(#[$doc])*
        #[cfg_attr(not(unoptimized), inline(always))]
        pub fn $method(self, other: impl Splat<L>) -> $Result<L> {
            $Result(L::$method(self.0, other.lanes()))
        }
    )*};
}

impl<L: Lanes> Vector<L> {
    binary_methods! {
        /// The smaller operand; `other` if either is NaN.
        min -> Vector,
        /// The larger operand; `other` if either is NaN.
        max -> Vector,
        /// See [`Lanes::mask_in_place`].
        mask_in_place -> Vector,
        int_add -> Vector,
        int_sub -> Vector,
        lt -> Mask,
        le -> Mask,
        eq -> Mask,
        same_bits -> Mask,
    }

    #[inline(always)]
    pub fn splat(value: impl Splat<L>) -> Self {
        Self(value.lanes())
    }

    /// The value of every lane, if they are all equal.
    #[inline(always)]
    pub fn uniform(self) -> Option<f64> {
        const { super::assert_is_array::<L>() };
        // SAFETY: the register starts with a float.
        let first: L::Float = unsafe { core::mem::transmute_copy(&self) };
        if self.eq(Self(L::splat(first))).all() { Some(first.to_f64()) } else { None }
    }

    /// Every lane with the low bits of `pattern`.
    #[inline(always)]
    pub fn bits(pattern: u64) -> Self {
        Self(L::splat(L::Float::from_pattern(pattern)))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn gt(self, other: impl Splat<L>) -> Mask<L> {
        Mask(L::lt(other.lanes(), self.0))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn ge(self, other: impl Splat<L>) -> Mask<L> {
        Mask(L::le(other.lanes(), self.0))
    }

    #[inline(always)]
    pub fn is_nan(self) -> Mask<L> {
        !self.eq(self)
    }

    /// `self·b + c`, rounded once if the backend fuses and twice if not.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn mul_add(self, b: impl Splat<L>, c: impl Splat<L>) -> Self {
        Self(L::mul_add(self.0, b.lanes(), c.lanes()))
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(L::sqrt(self.0))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn abs(self) -> Self {
        self & Self::bits(L::Float::SIGN_BIT - 1)
    }

    /// See [`Lanes::are_within`].
    #[inline(always)]
    pub fn are_within(self, limit: f64) -> bool {
        L::are_within(self.0, limit)
    }

    /// See [`Lanes::rough_inverse_root`].
    #[inline(always)]
    pub fn rough_inverse_root(self) -> Self {
        Self(L::rough_inverse_root(self.0))
    }

    /// See [`Lanes::in_order`].
    #[inline(always)]
    pub fn in_order(self) -> Self {
        Self(L::in_order(self.0))
    }

    /// +0 or −0, to be applied with `^` or `|`.
    #[inline(always)]
    pub fn sign(self) -> Self {
        self & -0.0
    }

    /// `if_set` where the sign bit is set, and `otherwise` elsewhere.
    #[inline(always)]
    pub fn select_by_sign(self, if_set: Self, otherwise: Self) -> Self {
        Self(L::select_by_sign(self.0, if_set.0, otherwise.0))
    }

    /// At most `high`. NaN stays NaN.
    #[inline(always)]
    pub fn at_most(self, high: f64) -> Self {
        Self::splat(high).min(self)
    }

    /// At least `low`. NaN stays NaN.
    #[inline(always)]
    pub fn at_least(self, low: f64) -> Self {
        Self::splat(low).max(self)
    }

    /// `2^self`, for an integer exponent of a normal number.
    #[inline(always)]
    pub fn pow2(self) -> Self {
        (self + (L::Float::SHIFTER + L::Float::BIAS as f64)) << L::Float::FRACTION_BITS
    }

    /// See [`Lanes::exponent`].
    #[inline(always)]
    pub fn exponent(self) -> Self {
        Self(L::exponent(self.0))
    }

    /// See [`Lanes::significand`].
    #[inline(always)]
    pub fn significand(self) -> Self {
        Self(L::significand(self.0))
    }

    /// See [`Lanes::exponent_field`].
    #[inline(always)]
    pub fn exponent_field(self, offset: i32) -> Self {
        Self(L::exponent_field(self.0, offset))
    }

    /// See [`Lanes::has_bit`].
    #[inline(always)]
    pub fn has_bit(self, bit: u32) -> Mask<L> {
        Mask(L::has_bit(self.0, bit))
    }

    /// See [`Lanes::scale`].
    #[inline(always)]
    pub fn scale(self, exponent: Self) -> Self {
        Self(L::scale(self.0, exponent.0))
    }

    /// See [`Lanes::significand_or_nan`].
    #[inline(always)]
    pub fn significand_or_nan(self) -> Self {
        Self(L::significand_or_nan(self.0))
    }

    /// See [`Lanes::is_in`].
    #[inline(always)]
    pub fn is_in<const CLASSES: i32>(self) -> Mask<L> {
        Mask(L::is_in::<CLASSES>(self.0))
    }
}

impl<L: Singles> Vector<L> {
    #[inline(always)]
    pub fn widen(self) -> Vector<L::Wide> {
        Vector(L::widen(self.0))
    }

    /// Converts each lane's bits, read as an `i32`.
    #[inline(always)]
    pub fn widen_int(self) -> Vector<L::Wide> {
        Vector(L::widen_int(self.0))
    }

    #[inline(always)]
    pub fn narrow(wide: Vector<L::Wide>) -> Self {
        Self(L::narrow(wide.0))
    }

    #[inline(always)]
    pub fn shr_signed(self, count: u32) -> Self {
        Self(L::shr_signed(self.0, count))
    }

    /// See [`Singles::small_int_value`].
    #[inline(always)]
    pub fn small_int_value(self) -> Self {
        Self(L::small_int_value(self.0))
    }

    /// Compares the lanes' bits as `i32`.
    #[inline(always)]
    pub fn int_lt(self, other: Self) -> Mask<L> {
        Mask(L::int_lt(self.0, other.0))
    }
}

impl<L: Lanes> Mask<L> {
    #[inline(always)]
    pub fn full() -> Self {
        Self(L::mask_full())
    }

    #[inline(always)]
    pub fn all(self) -> bool {
        L::mask_all(self.0)
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.bits() != 0
    }

    /// Bit `i` is lane `i`.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        L::mask_bits(self.0)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn select(self, if_set: impl Splat<L>, otherwise: impl Splat<L>) -> Vector<L> {
        Vector(L::select(self.0, if_set.lanes(), otherwise.lanes()))
    }

    /// `value` where the mask is set, and +0 elsewhere.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn keep(self, value: impl Splat<L>) -> Vector<L> {
        Vector(L::keep(self.0, value.lanes()))
    }
}
