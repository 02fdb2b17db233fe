//! The types that the slice functions accept.

use super::call::{Call, Input};
use super::half::Particulars;
use crate::dispatch::Entry;

/// `f32` or `f64`.
#[diagnostic::on_unimplemented(message = "`{Self}` is not `f32` or `f64`", label = "not a float")]
pub trait Float: Copy + Send + Sync + SliceFloat + SealedFloat + IntoLane<Self> {}

impl Float for f32 {}
impl Float for f64 {}

/// The elements of the slice forms: `f32` and `f64`, and with the `half` feature that crate's `f16`
/// and `bf16`.
#[diagnostic::on_unimplemented(
    message = "halfulp's slices hold `f32` or `f64`, not `{Self}`",
    label = "not a slice of floats",
    note = "write `1.0` for `1`; the `half` feature adds `half::f16` and `half::bf16`"
)]
pub trait SliceFloat:
    Copy + Send + Sync + SealedSliceFloat + Element<Self> + SealedOperand<Self>
{
}

/// An input of a slice function: one value for all elements, or a reference to anything that is
/// `AsRef<[E]>`, such as a slice, a `Vec` or an array.
#[diagnostic::on_unimplemented(
    message = "expected a borrowed slice or one number, found `{Self}`",
    label = "not an input of this function",
    note = "borrow a `Vec` or an array, as in `&xs`",
    note = "inputs have the output's type of float, and an integer exponent is an `i32`"
)]
pub trait Operand<E>: SealedOperand<E> {}

#[diagnostic::do_not_recommend]
impl<E, O: SealedOperand<E>> Operand<E> for O {}

pub trait SealedSliceFloat: Sized + 'static {
    /// What computes one function on slices of this type.
    #[doc(hidden)]
    type SliceCode<const IN: usize, const OUT: usize>: Copy + Send + Sync;

    #[doc(hidden)]
    fn slice_code<const IN: usize, const OUT: usize>(
        double: Entry<f64, IN, OUT>,
        single: Entry<f32, IN, OUT>,
        particulars: Particulars<IN>,
    ) -> Self::SliceCode<IN, OUT>;

    /// Writes every element of every output, with the bits of the default floating-point mode.
    #[doc(hidden)]
    fn run_slices<const IN: usize, const OUT: usize>(
        call: Call<'_, Self, IN, OUT>,
        code: Self::SliceCode<IN, OUT>,
    );

    /// The sign of Γ.
    #[cfg(feature = "special")]
    #[doc(hidden)]
    fn gamma_sign(self) -> i32;
}

pub trait SealedFloat: super::array::Native + Sized + 'static {
    #[doc(hidden)]
    fn entry<const IN: usize, const OUT: usize>(
        double: Entry<f64, IN, OUT>,
        single: Entry<f32, IN, OUT>,
    ) -> Entry<Self, IN, OUT>;

    /// An integer operand as its kernel takes it. An `f32` cannot hold every `i32`, so it carries
    /// the bits.
    #[doc(hidden)]
    fn integer_lane(n: i32) -> Self;
}

impl SealedFloat for f64 {
    #[inline(always)]
    fn entry<const IN: usize, const OUT: usize>(
        double: Entry<f64, IN, OUT>,
        _: Entry<f32, IN, OUT>,
    ) -> Entry<f64, IN, OUT> {
        double
    }

    #[inline(always)]
    fn integer_lane(n: i32) -> f64 {
        n.into()
    }
}

impl SealedFloat for f32 {
    #[inline(always)]
    fn entry<const IN: usize, const OUT: usize>(
        _: Entry<f64, IN, OUT>,
        single: Entry<f32, IN, OUT>,
    ) -> Entry<f32, IN, OUT> {
        single
    }

    #[inline(always)]
    fn integer_lane(n: i32) -> f32 {
        f32::from_bits(n.cast_unsigned())
    }
}

/// An argument of a kernel on `T`: either `T` or `i32`.
pub trait IntoLane<T> {
    #[doc(hidden)]
    fn into_lane(self) -> T;
}

impl<T: SealedFloat> IntoLane<T> for i32 {
    #[inline(always)]
    fn into_lane(self) -> T {
        T::integer_lane(self)
    }
}

macro_rules! kernel_float {
    ($($float:ty),*) => {$(
        impl IntoLane<$float> for $float {
            #[inline(always)]
            fn into_lane(self) -> $float {
                self
            }
        }

        impl SealedSliceFloat for $float {
            type SliceCode<const IN: usize, const OUT: usize> = Entry<$float, IN, OUT>;

            #[inline(always)]
            fn slice_code<const IN: usize, const OUT: usize>(
                double: Entry<f64, IN, OUT>,
                single: Entry<f32, IN, OUT>,
                _: Particulars<IN>,
            ) -> Entry<$float, IN, OUT> {
                Self::entry(double, single)
            }

            #[inline(always)]
            fn run_slices<const IN: usize, const OUT: usize>(
                call: Call<'_, $float, IN, OUT>,
                entry: Entry<$float, IN, OUT>,
            ) {
                call.run_in_any_mode(entry);
            }

            #[cfg(feature = "special")]
            #[inline(always)]
            fn gamma_sign(self) -> i32 {
                crate::rounded::gamma::sign(self)
            }
        }
    )*};
}

kernel_float!(f32, f64);

/// The type of an operand's elements, in a function on `T`: either `T` or `i32`. Each is a number
/// of at most 8 bytes, in which any bits are valid.
pub trait Element<T>: Copy {
    #[doc(hidden)]
    fn value_input<'a>(self) -> Input<'a, T>;
    #[doc(hidden)]
    fn slice_input(elements: &[Self]) -> Input<'_, T>;
}

impl<T> Element<T> for i32 {
    #[inline(always)]
    fn value_input<'a>(self) -> Input<'a, T> {
        Input::Integer(self)
    }

    #[inline(always)]
    fn slice_input(elements: &[i32]) -> Input<'_, T> {
        Input::Integers(elements)
    }
}

pub trait SealedOperand<E> {
    #[doc(hidden)]
    fn input<'a, T>(&'a self) -> Input<'a, T>
    where
        E: Element<T> + 'a;
}

macro_rules! value_operand {
    ($value:ty) => {
        impl SealedOperand<$value> for $value {
            #[inline(always)]
            fn input<'a, T>(&'a self) -> Input<'a, T>
            where
                $value: Element<T> + 'a,
            {
                Element::<T>::value_input(*self)
            }
        }
    };
}

value_operand!(i32);

macro_rules! slice_float {
    ($($float:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl SliceFloat for $float {}

        impl Element<$float> for $float {
            #[inline(always)]
            fn value_input<'a>(self) -> Input<'a, $float> {
                Input::Value(self)
            }

            #[inline(always)]
            fn slice_input(elements: &[$float]) -> Input<'_, $float> {
                Input::Slice(elements)
            }
        }

        value_operand!($float);
    )*};
}

slice_float!(f32, f64);
#[cfg(feature = "half")]
slice_float!(half::f16, half::bf16);

macro_rules! borrowed_operand {
    ($($reference:ty),*) => {$(
        impl<E, S: AsRef<[E]> + ?Sized> SealedOperand<E> for $reference {
            #[inline(always)]
            fn input<'a, T>(&'a self) -> Input<'a, T>
            where
                E: Element<T> + 'a,
            {
                E::slice_input(S::as_ref(self))
            }
        }
    )*};
}

borrowed_operand!(&S, &mut S);
