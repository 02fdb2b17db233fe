//! The forms of `lgamma_r`: those of `lgamma`, and a pass of its own for the signs.

use super::call::{Input, check_lengths};
use super::operand::SliceFloat;
use crate::environment::isolated;
use core::mem::MaybeUninit;

/// A place for a sign, initialized or not.
pub trait Slot: Send {
    fn set(&mut self, sign: i32);
}

impl Slot for i32 {
    #[inline(always)]
    fn set(&mut self, sign: i32) {
        *self = sign;
    }
}

impl Slot for MaybeUninit<i32> {
    #[inline(always)]
    fn set(&mut self, sign: i32) {
        self.write(sign);
    }
}

/// Sets a slot for each element, in any floating-point mode.
#[inline]
pub fn of_elements<T: SliceFloat>(xs: &[T], signs: &mut [impl Slot]) {
    isolated(|| signs.iter_mut().zip(xs).for_each(|(slot, &x)| slot.set(x.gamma_sign())));
}

/// Sets every slot, unless the lengths of `x`, the signs and the `len` values differ.
#[inline]
#[track_caller]
pub fn fill<T: SliceFloat, S: Slot>(
    x: Input<'_, T>,
    len: usize,
    signs: &mut [S],
    of_elements: fn(&[T], &mut [S]),
) {
    check_lengths(x.required_len().unwrap_or(len), len);
    check_lengths(len, signs.len());
    match x {
        Input::Slice(xs) => of_elements(xs, signs),
        Input::Value(x) => {
            let mut only = [0];
            self::of_elements(&[x], &mut only);
            signs.iter_mut().for_each(|slot| slot.set(only[0]));
        }
        Input::Integers(_) | Input::Integer(_) => unreachable!("the operand is of floats"),
    }
}

/// Shares a long pass among the threads of rayon's current pool.
#[cfg(feature = "rayon")]
pub fn in_parallel<T: SliceFloat>(xs: &[T], signs: &mut [i32]) {
    use super::parallel::SHORTEST_SHARED;
    use rayon::prelude::*;

    if xs.len() < SHORTEST_SHARED {
        return of_elements(xs, signs);
    }
    let pieces = xs.par_chunks(SHORTEST_SHARED / 4).zip(signs.par_chunks_mut(SHORTEST_SHARED / 4));
    pieces.for_each(|(xs, signs)| of_elements(xs, signs));
}

#[cfg(feature = "ndarray")]
pub fn of_array<T: SliceFloat, D: ndarray::Dimension>(
    xs: &ndarray::ArrayRef<T, D>,
) -> ndarray::Array<i32, D> {
    isolated(|| xs.map(|x| x.gamma_sign()))
}

/// The pass for the signs that suits a runner of slices.
macro_rules! sign_pass {
    (call) => {
        $crate::api::gamma_sign::of_elements
    };
    (parallel) => {
        $crate::api::gamma_sign::in_parallel
    };
}

/// The function `$name` in one form, from that form of `$value`. A register has no such function.
macro_rules! with_gamma_sign {
    (slice_form $runner:ident, [$(#[$doc:meta])*] $name:ident, $value:ident) => {
        $(#[$doc])*
        ///
        /// # Panics
        /// If the slices differ in length. Nothing has been written then.
        #[inline]
        #[track_caller]
        pub fn $name<T: $crate::SliceFloat>(x: impl $crate::Operand<T>, out: &mut [T], sign: &mut [i32]) {
            let input = $crate::api::call::Input::of(&x);
            $crate::api::gamma_sign::fill(input, out.len(), sign, sign_pass!($runner));
            $value(x, out);
        }
    };
    (in_place_form $runner:ident, [$(#[$doc:meta])*] $name:ident, $value:ident) => {
        $(#[$doc])*
        ///
        /// The first result overwrites `x`.
        ///
        /// # Panics
        /// If the slices differ in length. Nothing has been written then.
        #[inline]
        #[track_caller]
        pub fn $name<T: $crate::SliceFloat>(x: &mut [T], sign: &mut [i32]) {
            let input = $crate::api::call::Input::Slice(&*x);
            $crate::api::gamma_sign::fill(input, x.len(), sign, sign_pass!($runner));
            $value(x);
        }
    };
    (uninit_form, [$(#[$doc:meta])*] $name:ident, $value:ident) => {
        $(#[$doc])*
        ///
        /// # Panics
        /// If the slices differ in length. Nothing has been written then.
        #[inline]
        #[track_caller]
        pub fn $name<'out, T: $crate::SliceFloat>(
            x: impl $crate::Operand<T>,
            out: &'out mut [core::mem::MaybeUninit<T>],
            sign: &'out mut [core::mem::MaybeUninit<i32>],
        ) -> (&'out mut [T], &'out mut [i32]) {
            let input = $crate::api::call::Input::of(&x);
            $crate::api::gamma_sign::fill(input, out.len(), sign, $crate::api::gamma_sign::of_elements);
            // SAFETY: `fill` has set every sign.
            ($value(x, out), unsafe { sign.assume_init_mut() })
        }
    };
    (vec_form, [$(#[$doc:meta])*] $name:ident, $value:ident) => {
        $(#[$doc])*
        #[inline]
        #[must_use]
        pub fn $name<T: $crate::SliceFloat>(
            x: impl $crate::Operand<T>,
        ) -> (std::vec::Vec<T>, std::vec::Vec<i32>) {
            let input = $crate::api::call::Input::of(&x);
            let mut sign = std::vec![0; input.required_len().unwrap_or(1)];
            $crate::api::gamma_sign::fill(input, sign.len(), &mut sign, $crate::api::gamma_sign::of_elements);
            ($value(x), sign)
        }
    };
    (array_form, [$(#[$doc:meta])*] $name:ident, $value:ident) => {
        $(#[$doc])*
        #[inline]
        #[must_use]
        pub fn $name<T: $crate::Float, const N: usize>(x: [T; N]) -> ([T; N], [i32; N]) {
            ($value(x), x.map(T::gamma_sign))
        }
    };
    (method_form, [$(#[$doc:meta])*] $name:ident, $value:ident) => {
        $(#[$doc])*
        #[inline]
        #[must_use]
        pub fn $name(self) -> (T, i32) {
            (self.$value(), self.0.gamma_sign())
        }
    };
    (ndarray_form, [$(#[$doc:meta])*] $name:ident, $value:ident) => {
        $(#[$doc])*
        #[must_use]
        pub fn $name<T: $crate::SliceFloat, D: ::ndarray::Dimension>(
            x: &::ndarray::ArrayRef<T, D>,
        ) -> (::ndarray::Array<T, D>, ::ndarray::Array<i32, D>) {
            ($value(x), $crate::api::gamma_sign::of_array(x))
        }
    };
    (ndarray_in_place_form, [$(#[$doc:meta])*] $name:ident, $value:ident) => {
        $(#[$doc])*
        ///
        /// The first result overwrites `x`, and the signs are returned.
        pub fn $name<T: $crate::SliceFloat, D: ::ndarray::Dimension>(
            x: &mut ::ndarray::ArrayRef<T, D>,
        ) -> ::ndarray::Array<i32, D> {
            let sign = $crate::api::gamma_sign::of_array(x);
            $value(x);
            sign
        }
    };
    ($other_form:ident $($rest:tt)*) => {};
}
