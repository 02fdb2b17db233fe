//! The types that the slice functions accept.

use super::call::Input;
use crate::dispatch::Entry;

/// `f32` or `f64`.
pub trait Float: Copy + Send + Sync + SealedFloat + Element<Self> + SealedOperand<Self> {}

impl Float for f32 {}
impl Float for f64 {}

/// An input of a slice function: one value for all elements, or a reference to anything that is
/// `AsRef<[E]>`, such as a slice, a `Vec` or an array.
pub trait Operand<E>: SealedOperand<E> {}

impl<E, O: SealedOperand<E>> Operand<E> for O {}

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

    /// The sign of Γ.
    #[cfg(feature = "special")]
    #[doc(hidden)]
    fn gamma_sign(self) -> i32;

    /// The same for each element, in any floating-point mode.
    #[cfg(feature = "special")]
    #[doc(hidden)]
    fn gamma_signs(xs: &[Self], signs: &mut [impl super::gamma_sign::Slot]);
}

macro_rules! gamma_signs {
    () => {
        #[cfg(feature = "special")]
        #[inline(always)]
        fn gamma_sign(self) -> i32 {
            crate::rounded::gamma::sign(self)
        }

        #[cfg(feature = "special")]
        #[inline]
        fn gamma_signs(xs: &[Self], signs: &mut [impl super::gamma_sign::Slot]) {
            super::gamma_sign::of_elements(xs, signs);
        }
    };
}

impl SealedFloat for f64 {
    gamma_signs!();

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
    gamma_signs!();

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

/// The type of an operand's elements, in a function on `T`: either `T` or `i32`.
pub trait Element<T>: Copy {
    #[doc(hidden)]
    fn to_lane(self) -> T;
    #[doc(hidden)]
    fn slice_input(elements: &[Self]) -> Input<'_, T>;
}

impl<T: SealedFloat> Element<T> for i32 {
    #[inline(always)]
    fn to_lane(self) -> T {
        T::integer_lane(self)
    }

    #[inline(always)]
    fn slice_input(elements: &[i32]) -> Input<'_, T> {
        Input::Integers(elements)
    }
}

macro_rules! float_element {
    ($($float:ty),*) => {$(
        impl Element<$float> for $float {
            #[inline(always)]
            fn to_lane(self) -> $float {
                self
            }

            #[inline(always)]
            fn slice_input(elements: &[$float]) -> Input<'_, $float> {
                Input::Slice(elements)
            }
        }
    )*};
}

float_element!(f32, f64);

pub trait SealedOperand<E> {
    #[doc(hidden)]
    fn input<'a, T>(&'a self) -> Input<'a, T>
    where
        E: Element<T> + 'a;
}

macro_rules! value_operand {
    ($($value:ty),*) => {$(
        impl SealedOperand<$value> for $value {
            #[inline(always)]
            fn input<'a, T>(&'a self) -> Input<'a, T>
            where
                $value: Element<T> + 'a,
            {
                Input::Value(Element::<T>::to_lane(*self))
            }
        }
    )*};
}

value_operand!(f32, f64, i32);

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
