//! What a block and one number have in common.

use super::block::{Block, Fast, Rounded, Tier};
use super::mask::Mask;
use super::operators::{AssignOperators, Decoy, Operators};
use crate::api::operand::Float;
use crate::dispatch::Entry;
use crate::exact;
use crate::format::Format;
use core::ops::Neg;

/// `f32` or `f64`, as the elements of a formula.
#[diagnostic::on_unimplemented(
    message = "a formula works on `f32` or `f64`, not `{Self}`",
    label = "not a slice of floats"
)]
pub trait Number:
    Float
    + Format
    + Operators<Block<Self, Rounded>, Block<Self, Rounded>>
    + Operators<Block<Self, Fast>, Block<Self, Fast>>
    + Operators<Decoy<Block<Self, Rounded>>, Block<Self, Rounded>>
    + Operators<Decoy<Block<Self, Fast>>, Block<Self, Fast>>
{
}

impl Number for f32 {}
impl Number for f64 {}

pub trait SealedReal: Copy + From<Self::Float> {
    #[doc(hidden)]
    type Float: Number;
    #[doc(hidden)]
    const IS_FAST: bool;

    #[doc(hidden)]
    fn each_element(
        a: &Self,
        b: &Self,
        c: &Self,
        operation: impl Fn(Self::Float, Self::Float, Self::Float) -> Self::Float,
    ) -> Self;

    #[doc(hidden)]
    fn through_kernel<const IN: usize, const OUT: usize>(
        entry: Entry<Self::Float, IN, OUT>,
        args: [&Self; IN],
    ) -> [Self; OUT];
}

macro_rules! one_number {
    ($($float:ty),*) => {$(
        impl Real<$float> for $float {}

        impl SealedReal for $float {
            type Float = $float;
            const IS_FAST: bool = false;

            #[inline(always)]
            fn each_element(
                a: &Self,
                b: &Self,
                c: &Self,
                operation: impl Fn(Self, Self, Self) -> Self,
            ) -> Self {
                operation(*a, *b, *c)
            }

            #[inline(always)]
            fn through_kernel<const IN: usize, const OUT: usize>(
                entry: Entry<Self, IN, OUT>,
                args: [&Self; IN],
            ) -> [Self; OUT] {
                entry.scalar()(args.map(|arg| *arg))
            }
        }
    )*};
}

one_number!(f32, f64);

/// The method of a record.
macro_rules! function_method {
    (
        [$($public:ident)?] $(#[$summary:meta])* $name:ident, $namef:ident:
        ($($arg:ident: $type:ident),*) -> ($($out:ident: $out_type:ident),*),
        code $code:tt, fast: $fast:ident, facts $facts:tt, page { method: $method:ident, $($page:tt)* }
    ) => {
        function_method! {
            @method [
                $(#[$summary])*
                ///
                #[doc = concat!(
                    "This is [`", stringify!($name), "`](crate::", stringify!($name), "()), ",
                    "with `self` as its first float."
                )]
                #[inline(always)]
                #[allow(unused_parens)]
                $($public)? fn $method
            ] $name($($arg),*) -> ($($out),*), $($arg: $type),*
        }
    };
    (@method $head:tt $name:ident $args:tt -> $outs:tt, $n:ident: i32, $x:ident: T) => {
        function_method! { @method $head $name $args -> $outs, $x: T, $n: i32 }
    };
    (
        @method [$($head:tt)*] $name:ident($($each:ident),*) -> ($($out:ident),*),
        $first:ident: T $(, $arg:ident: $type:ident)*
    ) => {
        $($head)*(self $(, $arg: operand_type!($type, impl Into<Self>, i32))*) -> ($(type_for!($out, Self)),*) {
            use crate::dispatch::{fast, rounded};
            let $first = &self;
            $(let $arg: &Self = &by_kind!($type, $arg.into(), Self::from(T::integer_lane($arg)));)*
            let code = const { if Self::IS_FAST { fast::$name } else { rounded::$name } };
            let [$($out),*] = Self::through_kernel(T::entry(code), [$($each),*]);
            ($($out),*)
        }
    };
}

/// Defines methods from an expression on one element.
macro_rules! exact_methods {
    ($public:tt $($(#[$doc:meta])* $method:ident($($arg:ident),*) $(-> $Mask:ident)? = $body:expr;)*) => {$(
        exact_methods!(@one $public $(#[$doc])* $method($($arg),*) $(-> $Mask)? = $body);
    )*};
    (@one [$($public:ident)?] $(#[$doc:meta])* $method:ident($x:ident $(, $arg:ident)*) = $body:expr) => {
        $(#[$doc])*
        #[inline(always)]
        $($public)? fn $method(self $(, $arg: impl Into<Self>)*) -> Self {
            $(let $arg: Self = $arg.into();)*
            let $x = self;
            each_element!(Self, $x $(, $arg)* => $body)
        }
    };
    (@one [$($public:ident)?] $(#[$doc:meta])* $method:ident($x:ident $(, $arg:ident)*) -> Mask = $body:expr) => {
        $(#[$doc])*
        #[inline(always)]
        #[allow(clippy::wrong_self_convention)]
        $($public)? fn $method(self $(, $arg: impl Into<Self>)*) -> Mask<Self> {
            $(let $arg: Self = $arg.into();)*
            let $x = self;
            Mask(each_element!(Self, $x $(, $arg)* => super::mask::truth($body)))
        }
    };
}

/// Every method. A block has them as its own too, so that a formula needs no import.
macro_rules! all_methods {
    ($($public:ident)?) => {
        /// The constant, rounded to the width of the elements. It lets one helper serve both.
        #[inline(always)]
        $($public)? fn constant(value: f64) -> Self {
            Self::from(T::from_f64(value))
        }

        exact_methods! {
            [$($public)?]
            /// The magnitude.
            abs(x) = x.magnitude();
            /// The magnitude, with the sign of `sign`.
            copysign(x, sign) = x.with_sign_of(sign);
            /// 1 with the sign of `self`. A NaN gives NaN.
            signum(x) = if is_nan(x) { x } else { T::from_f64(1.0).with_sign_of(x) };
            /// `1/self`.
            recip(x) = T::from_f64(1.0) / x;
            /// The greater of the two, or the one that is not NaN, as [`fmax`](crate::fmax) gives.
            max(x, other) = exact::fmax(x, other);
            /// The lesser of the two, or the one that is not NaN, as [`fmin`](crate::fmin) gives.
            min(x, other) = exact::fmin(x, other);
            /// `low` if `self` is under it, or else `high` if `self` is over that. A NaN stays.
            clamp(x, low, high) = if x < low { low } else if x > high { high } else { x };
            /// The greatest integer that is not over `self`.
            floor(x) = exact::floor(x);
            /// The least integer that is not under `self`.
            ceil(x) = exact::ceil(x);
            /// The integer part.
            trunc(x) = exact::trunc(x);
            /// `self − self.trunc()`.
            fract(x) = x - exact::trunc(x);
            /// The nearest integer, with ties away from zero.
            round(x) = exact::round(x);
            /// The nearest integer, with ties to even.
            round_ties_even(x) = exact::roundeven(x);
            /// The product with the float nearest to π/180.
            to_radians(x) = x * T::from_f64(core::f64::consts::PI / 180.0);
            /// The product with the float nearest to 180/π.
            to_degrees(x) = x * T::from_f64(180.0 / core::f64::consts::PI);
            /// Where `self < other`.
            lt(x, other) -> Mask = x < other;
            /// Where `self <= other`.
            le(x, other) -> Mask = x <= other;
            /// Where `self > other`.
            gt(x, other) -> Mask = x > other;
            /// Where `self >= other`.
            ge(x, other) -> Mask = x >= other;
            /// Where `self == other`.
            eq(x, other) -> Mask = x == other;
            /// Where `self != other`, as it is beside a NaN.
            ne(x, other) -> Mask = x != other;
            /// Where `self` is NaN.
            is_nan(x) -> Mask = is_nan(x);
            /// Where `self` is neither infinite nor NaN.
            is_finite(x) -> Mask = x.magnitude() < T::from_f64(f64::INFINITY);
            /// Where `self` is ±∞.
            is_infinite(x) -> Mask = x.magnitude() == T::from_f64(f64::INFINITY);
        }

        for_each_record!(function_method $($public)?);
    };
}

#[inline(always)]
fn is_nan<T: Format>(x: T) -> bool {
    x.partial_cmp(&x).is_none()
}

/// A [`Block`] of `T`, or one `T`. A helper that is generic over this gives the same bits for both.
///
/// Plain numbers stand on either side of its operators. `R: Real` is for `f64`, and `R: Real<f32>`
/// for `f32`. A helper for both takes `<T: Number, R: Real<T>>`, and writes `R::constant(0.5)`.
///
/// ```
/// use halfulp::formula::{self, Real};
///
/// fn gelu<R: Real<f32>>(x: R) -> R {
///     0.5 * x * (-x * std::f32::consts::FRAC_1_SQRT_2).erfc()
/// }
///
/// let mut xs = [-1.0, 0.0, 2.5];
/// formula::in_place(&mut xs, [], |x, []| gelu(x));
/// assert_eq!(xs, [gelu(-1.0), 0.0, gelu(2.5)]);
/// ```
///
/// Outside generic code, `x.exp()` on a plain float is still std's. Write `Real::exp(x)` there.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `{T}` or a block of it",
    label = "not a `Real<{T}>`",
    note = "`R: Real` is for `f64`, and `R: Real<f32>` is for `f32`"
)]
pub trait Real<T: Number = f64>:
    SealedReal<Float = T>
    + SealedReal<Float: Operators<Self, Self> + Operators<Decoy<Self>, Self>>
    + From<T>
    + Neg<Output = Self>
    + Operators<Self, Self>
    + Operators<T, Self>
    + AssignOperators<Self>
    + AssignOperators<T>
{
    all_methods!();
}

#[diagnostic::do_not_recommend]
impl<T, K: Tier> Real<T> for Block<T, K> where
    T: Number + Operators<Self, Self> + Operators<Decoy<Self>, Self>
{
}

#[allow(clippy::should_implement_trait, reason = "a comparison of blocks is not one `bool`")]
impl<T: Number, K: Tier> Block<T, K> {
    all_methods!(pub);
}
