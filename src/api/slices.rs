//! The forms that take slices. `$runner` is the module whose `call` does the work.

macro_rules! slice_form {
    ([$tier:ident $runner:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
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
            use $crate::api::call::{Input, Output};
            let inputs = [Input::of(&$first) $(, Input::of(&$arg))*];
            $crate::api::$runner::call(entry!($tier, $name, $namef), inputs, [$(Output::of($out)),*]);
        }
    };
}

macro_rules! in_place_form {
    ([$tier:ident $runner:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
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
            use $crate::api::call::{Input, Output};
            let inputs = [Input::FirstOutput $(, Input::of(&$arg))*];
            let outputs = [Output::of($first) $(, Output::of($out))*];
            $crate::api::$runner::call(entry!($tier, $name, $namef), inputs, outputs);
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

macro_rules! uninit_form {
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($($out:ident),*)) => {
        $(#[$doc])*
        ///
        /// # Panics
        /// If the slices differ in length. Nothing has been written then.
        #[inline]
        #[track_caller]
        #[allow(unused_parens, clippy::needless_lifetimes)]
        pub fn $name<'out, T: $crate::Float>(
            $first: impl $crate::Operand<T>,
            $($arg: impl $crate::Operand<$type>,)*
            $($out: &'out mut [core::mem::MaybeUninit<T>]),*
        ) -> ($(type_for!($out, &'out mut [T])),*) {
            use $crate::api::call::{Input, initialize};
            let inputs = [Input::of(&$first) $(, Input::of(&$arg))*];
            let [$($out),*] = initialize(entry!($tier, $name, $namef), inputs, [$($out),*]);
            ($($out),*)
        }
    };
}

#[cfg(feature = "std")]
macro_rules! vec_form {
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($($out:ident),*)) => {
        $(#[$doc])*
        ///
        /// # Panics
        /// If there are slices of different lengths.
        #[inline]
        #[must_use]
        #[track_caller]
        #[allow(unused_parens)]
        pub fn $name<T: $crate::Float>(
            $first: impl $crate::Operand<T>
            $(, $arg: impl $crate::Operand<$type>)*
        ) -> ($(type_for!($out, std::vec::Vec<T>)),*) {
            use $crate::api::call::{Input, collect};
            let inputs = [Input::of(&$first) $(, Input::of(&$arg))*];
            let [$($out),*] = collect(entry!($tier, $name, $namef), inputs);
            ($($out),*)
        }
    };
}
