//! The types that the slice functions accept.

use crate::arrays::{Element, Input, Precision};
use crate::dispatch::KernelFloat;

/// `f32` or `f64`.
#[diagnostic::on_unimplemented(message = "`{Self}` is not `f32` or `f64`", label = "not a float")]
pub trait Float: Copy + Send + Sync + SliceFloat + SealedFloat {}

impl Float for f32 {}
impl Float for f64 {}

/// The elements of the slice forms: `f32` and `f64`, and with the `half` feature that crate's `f16`
/// and `bf16`.
#[diagnostic::on_unimplemented(
    message = "halfulp's slices hold `f32` or `f64`, not `{Self}`",
    label = "not a slice of floats",
    note = "write `1.0` for `1`; the `half` feature adds `half::f16` and `half::bf16`"
)]
pub trait SliceFloat: Copy + Send + Sync + Precision + SealedOperand<Self> {}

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

pub trait SealedFloat: super::array::Native + KernelFloat + Precision<ComputedIn = Self> {}

impl SealedFloat for f32 {}
impl SealedFloat for f64 {}

pub trait SealedOperand<E> {
    #[doc(hidden)]
    fn input<P: Precision>(&self) -> Input<'_, P>
    where
        E: Element;
}

macro_rules! value_operands {
    ($($Element:ty $(: $Float:ident)?),*) => {$(
        impl SealedOperand<$Element> for $Element {
            #[inline(always)]
            fn input<P: Precision>(&self) -> Input<'_, P> {
                Input::value(self)
            }
        }

        $(#[diagnostic::do_not_recommend] impl $Float for $Element {})?
    )*};
}

value_operands!(f64: SliceFloat, f32: SliceFloat, i32);
#[cfg(feature = "half")]
value_operands!(half::f16: SliceFloat, half::bf16: SliceFloat);

impl<E, S: AsRef<[E]> + ?Sized> SealedOperand<E> for &S {
    #[inline(always)]
    fn input<P: Precision>(&self) -> Input<'_, P>
    where
        E: Element,
    {
        Input::slice(S::as_ref(self))
    }
}

impl<E, S: AsRef<[E]> + ?Sized> SealedOperand<E> for &mut S {
    #[inline(always)]
    fn input<P: Precision>(&self) -> Input<'_, P>
    where
        E: Element,
    {
        Input::slice(S::as_ref(self))
    }
}
