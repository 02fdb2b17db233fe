//! The public forms of every function. Each is a macro over the function list and a tier of
//! `dispatch`.

pub mod call;
pub mod operand;

/// The type of a listed operand, in a function on `$float`.
macro_rules! operand_type {
    (T, $float:ty) => {
        $float
    };
    (i32, $float:ty) => {
        i32
    };
}

/// The [`Entry`](crate::dispatch::Entry) of a function, for the generic type `T`.
macro_rules! entry {
    ($tier:ident, $name:ident, $namef:ident) => {
        T::entry($crate::dispatch::$tier::$name::ENTRY, $crate::dispatch::$tier::$namef::ENTRY)
    };
}

macro_rules! scalar_form {
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident: $args:tt -> $outputs:tt) => {
        scalar_form!($tier, $(#[$doc])* $name, f64, $args -> $outputs);
        scalar_form!($tier, $(#[$doc])* $namef, f32, $args -> $outputs);
    };
    ($tier:ident, $(#[$doc:meta])* $name:ident, $float:ty,
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($($out:ident),*)) => {
        $(#[$doc])*
        #[inline]
        #[must_use]
        #[allow(unused_parens)]
        pub fn $name($first: $float $(, $arg: operand_type!($type, $float))*) -> ($(type_for!($out, $float)),*) {
            let args = [$first $(, $crate::api::operand::Element::<$float>::to_lane($arg))*];
            let [$($out),*] = $crate::dispatch::$tier::$name::scalar(args);
            ($($out),*)
        }
    };
}

macro_rules! slice_form {
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($($out:ident),*)) => {
        $(#[$doc])*
        ///
        /// # Panics
        /// If the slices differ in length. Nothing has been written then.
        #[inline]
        #[track_caller]
        pub fn $name<T: $crate::Float>(
            $first: impl $crate::Operand<T>,
            $($arg: impl $crate::Operand<$type>,)*
            $($out: &mut [T]),*
        ) {
            use $crate::api::call::{Input, Output, call};
            let inputs = [Input::of(&$first) $(, Input::of(&$arg))*];
            call(entry!($tier, $name, $namef), inputs, [$(Output::of($out)),*]);
        }
    };
}

macro_rules! in_place_form {
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($overwritten:ident $(, $out:ident)*)) => {
        $(#[$doc])*
        ///
        #[doc = concat!("The ", $(first_if!($out),)* "result overwrites `", stringify!($first), "`.")]
        ///
        /// # Panics
        /// If there are slices of different lengths. Nothing has been written then.
        #[inline]
        #[track_caller]
        pub fn $name<T: $crate::Float>(
            $first: &mut [T]
            $(, $arg: impl $crate::Operand<$type>)*
            $(, $out: &mut [T])*
        ) {
            use $crate::api::call::{Input, Output, call};
            let inputs = [Input::FirstOutput $(, Input::of(&$arg))*];
            call(entry!($tier, $name, $namef), inputs, [Output::of($first) $(, Output::of($out))*]);
        }
    };
}

/// Words the documentation of a function that has a further output.
#[allow(unused_macros)]
macro_rules! first_if {
    ($further_output:ident) => {
        "first "
    };
}

pub mod scalar {
    for_each_function!(scalar_form exact);
}

/// Every function on slices of `f32` or `f64`: inputs first, output last.
///
/// An input is a slice, a `&Vec`, an `&array` or one value for all elements.
///
/// ```
/// let (a, c) = (vec![1.0_f32, 2.0, 3.0], [0.5; 3]);
/// let mut out = [0.0; 3];
/// halfulp::slice::fma(&a, 2.0, &c, &mut out);
/// assert_eq!(out, [2.5, 4.5, 6.5]);
/// ```
pub mod slice {
    for_each_function!(slice_form exact);
}

/// Every function on slices of `f32` or `f64`, overwriting the first operand.
///
/// ```
/// let mut xs = vec![8.0, 27.0];
/// halfulp::in_place::cbrt(&mut xs);
/// assert_eq!(xs, [2.0, 3.0]);
/// ```
pub mod in_place {
    for_each_function!(in_place_form exact);
}
