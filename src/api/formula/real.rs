//! What a block and one number have in common.

use super::block::{Block, Fast, Kind, Operation, Rounded};
use super::mask::Mask;
use super::operators::{AssignOperators, Decoy, Operators};
use super::registers::{First, Second};
use super::tile::Tiled;
use crate::api::operand::Float;
use crate::api::register::{Kernels, OnDoubles, OnSingles};
use crate::arrays::columns::{Narrows, No, Record, Yes};
use crate::dispatch::Entry;
use crate::format::Format;
use crate::lanes::{Lanes, Scalar, Unfused, Vector};
use core::f64::consts::PI;
use core::ops::Neg;

/// `f32` or `f64`, as the elements of a formula.
#[diagnostic::on_unimplemented(
    message = "a formula works on `f32` or `f64`, not `{Self}`",
    label = "not a slice of floats"
)]
pub trait Number:
    Float
    + Format
    + Record<ColumnValue = Self, IsInterleaved = No, HasWidth = Yes>
    + Narrows<Self>
    + Operators<Decoy, Decoy>
    + LeftOf<Rounded>
    + LeftOf<Fast>
    + LeftOf<Tiled<Rounded, First>>
    + LeftOf<Tiled<Rounded, Second>>
    + LeftOf<Tiled<Fast, First>>
    + LeftOf<Tiled<Fast, Second>>
{
}

impl Number for f32 {}
impl Number for f64 {}

/// A number that can stand on the left of its blocks of one kind.
pub trait LeftOf<K: Kind>: Sized + Operators<Block<Self, K>, Block<Self, K>> {}

impl<T: Operators<Block<T, K>, Block<T, K>>, K: Kind> LeftOf<K> for T {}

pub trait SealedReal: Copy + From<Self::Float> {
    #[doc(hidden)]
    type Float: Number;
    #[doc(hidden)]
    const IS_FAST: bool;

    #[doc(hidden)]
    fn apply<O: Operation>(a: &Self, b: &Self, c: &Self) -> Self;

    #[doc(hidden)]
    fn through_entry<const IN: usize, const OUT: usize>(
        entry: Entry<Self::Float, IN, OUT>,
        args: [&Self; IN],
    ) -> [Self; OUT];

    #[doc(hidden)]
    #[inline(always)]
    fn through_kernel<
        D: OnDoubles<IN, OUT>,
        S: OnSingles<IN, OUT>,
        const IN: usize,
        const OUT: usize,
    >(
        entry: Entry<Self::Float, IN, OUT>,
        _: Kernels<D, S, IN, OUT>,
        args: [&Self; IN],
    ) -> [Self; OUT] {
        Self::through_entry(entry, args)
    }
}

impl Real<f64> for f64 {}
impl Real<f32> for f32 {}

impl<T: Number> SealedReal for T {
    type Float = T;
    const IS_FAST: bool = false;

    #[inline(always)]
    fn apply<O: Operation>(a: &T, b: &T, c: &T) -> T {
        O::of([a, b, c].map(|&x| Vector(Scalar::<T, Unfused>::splat(x)))).0.0
    }

    #[inline(always)]
    fn through_entry<const IN: usize, const OUT: usize>(
        entry: Entry<T, IN, OUT>,
        args: [&T; IN],
    ) -> [T; OUT] {
        entry.scalar()(args.map(|arg| *arg))
    }
}

/// The method of a record.
macro_rules! function_method {
    (
        [$($public:ident)?] $(#[$summary:meta])* $name:ident, $namef:ident:
        ($($arg:ident: $type:ident),*) -> ($($out:ident: $out_type:ident),*),
        code { $code:ident $($more:tt)* }, fast: $fast:ident, facts $facts:tt, page { method: $method:ident, $($page:tt)* }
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
            ] [$code $name $namef] ($($arg),*) -> ($($out),*), $($arg: $type),*
        }
    };
    (@method $head:tt $function:tt $args:tt -> $outs:tt, $n:ident: i32, $x:ident: T) => {
        function_method! { @method $head $function $args -> $outs, $x: T, $n: i32 }
    };
    (
        @method [$($head:tt)*] $function:tt ($($each:ident),*) -> ($($out:ident),*),
        $first:ident: T $(, $arg:ident: $type:ident)*
    ) => {
        $($head)*(self $(, $arg: operand_type!($type, impl Into<Self>, i32))*) -> ($(type_for!($out, Self)),*) {
            let $first = &self;
            $(let $arg: &Self = &by_kind!($type, $arg.into(), Self::from(T::integer_lane($arg)));)*
            let [$($out),*] = if const { Self::IS_FAST } {
                function_method!(@call fast $function [$($each),*])
            } else {
                function_method!(@call rounded $function [$($each),*])
            };
            ($($out),*)
        }
    };
    (@call $tier:ident [kernel $name:ident $namef:ident] $args:expr) => {
        Self::through_kernel(T::entry(crate::dispatch::$tier::$name), kernels!($tier, $name, $namef), $args)
    };
    (@call $tier:ident [scalars $name:ident $namef:ident] $args:expr) => {
        Self::through_entry(T::entry(crate::dispatch::$tier::$name), $args)
    };
}

/// Defines methods from an expression on registers.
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
            operation!(Self, $x $(, $arg)* => $body)
        }
    };
    (@one [$($public:ident)?] $(#[$doc:meta])* $method:ident($x:ident $(, $arg:ident)*) -> Mask = $body:expr) => {
        $(#[$doc])*
        #[inline(always)]
        #[allow(clippy::wrong_self_convention)]
        $($public)? fn $method(self $(, $arg: impl Into<Self>)*) -> Mask<Self> {
            $(let $arg: Self = $arg.into();)*
            let $x = self;
            Mask(operation!(Self, $x $(, $arg)* => $body.keep(1.0)))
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
            abs(x) = x.abs();
            /// The magnitude, with the sign of `sign`.
            copysign(x, sign) = x.abs() | sign.sign();
            /// 1 with the sign of `self`. A NaN gives NaN.
            signum(x) = x.is_nan().select(x, x.sign() | 1.0);
            /// `1/self`.
            recip(x) = 1.0 / x;
            /// The greater of the two, or the one that is not NaN, as [`fmax`](crate::fmax) gives.
            max(x, other) = x.is_nan().select(other, other.max(x));
            /// The lesser of the two, or the one that is not NaN, as [`fmin`](crate::fmin) gives.
            min(x, other) = other.is_nan().select(x, x.min(other));
            /// `low` if `self` is under it, or else `high` if `self` is over that. A NaN stays.
            clamp(x, low, high) = x.lt(low).select(low, high.min(x));
            /// The greatest integer that is not over `self`.
            floor(x) = floor(x);
            /// The least integer that is not under `self`.
            ceil(x) = -floor(-x);
            /// The integer part.
            trunc(x) = trunc(x);
            /// `self − self.trunc()`.
            fract(x) = x - trunc(x);
            /// The nearest integer, with ties away from zero.
            round(x) = round(x);
            /// The nearest integer, with ties to even.
            round_ties_even(x) = nearest(x.abs()) | x.sign();
            /// The product with the float nearest to π/180.
            to_radians(x) = x * (PI / 180.0);
            /// The product with the float nearest to 180/π.
            to_degrees(x) = x * (180.0 / PI);
            /// Where `self < other`.
            lt(x, other) -> Mask = x.lt(other);
            /// Where `self <= other`.
            le(x, other) -> Mask = x.le(other);
            /// Where `self > other`.
            gt(x, other) -> Mask = x.gt(other);
            /// Where `self >= other`.
            ge(x, other) -> Mask = x.ge(other);
            /// Where `self == other`.
            eq(x, other) -> Mask = x.eq(other);
            /// Where `self != other`, as it is beside a NaN.
            ne(x, other) -> Mask = !x.eq(other);
            /// Where `self` is NaN.
            is_nan(x) -> Mask = x.is_nan();
            /// Where `self` is neither infinite nor NaN.
            is_finite(x) -> Mask = x.abs().lt(f64::INFINITY);
            /// Where `self` is ±∞.
            is_infinite(x) -> Mask = x.abs().eq(f64::INFINITY);
        }

        for_each_record!(function_method $($public)?);
    };
}

/// The integer nearest a number that is not negative, with ties to even. From `INTEGRAL` on, every
/// float is one.
#[inline(always)]
fn nearest<L: Lanes>(size: Vector<L>) -> Vector<L> {
    size.lt(L::Float::INTEGRAL).select((size + L::Float::INTEGRAL) - L::Float::INTEGRAL, size)
}

#[inline(always)]
fn floor<L: Lanes>(x: Vector<L>) -> Vector<L> {
    let nearest = nearest(x.abs()) | x.sign();
    nearest - nearest.gt(x).keep(1.0)
}

#[inline(always)]
fn trunc<L: Lanes>(x: Vector<L>) -> Vector<L> {
    floor(x.abs()) | x.sign()
}

#[inline(always)]
fn round<L: Lanes>(x: Vector<L>) -> Vector<L> {
    let whole = floor(x.abs());
    (whole + (x.abs() - whole).ge(0.5).keep(1.0)) | x.sign()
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
/// formula::in_place!(&mut xs, [], |x, []| gelu(x));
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
    + SealedReal<Float: Operators<Self, Self> + Operators<Decoy, Decoy>>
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
impl<T: Number + LeftOf<K>, K: Kind> Real<T> for Block<T, K> {}

#[allow(clippy::should_implement_trait, reason = "a comparison of blocks is not one `bool`")]
impl<T: Number, K: Kind> Block<T, K> {
    all_methods!(pub);
}
