//! The forms that take slices. `$runner` is the module whose `run` does the work.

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
            use $crate::api::call::{Call, Input, Output};
            let inputs = [Input::of(&$first) $(, Input::of(&$arg))*];
            let call = Call::new(inputs, [$(Output::of($out)),*]);
            $crate::api::$runner::run(entry!($tier, $name, $namef), call);
        }
    };
}

macro_rules! in_place_form {
    ([$tier:ident $runner:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($own:ident $(, $out:ident)*)) => {
        $(#[$doc])*
        ///
        #[doc = concat!(
            "The ", $(first_if!($out),)* "result overwrites `", stringify!($first), "`."
        )]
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
            use $crate::api::call;
            let (inputs, outputs) = ([$(call::Input::of(&$arg)),*], [$(call::Output::of($out)),*]);
            let call = call::Call::in_place($first, inputs, outputs);
            $crate::api::$runner::run(entry!($tier, $name, $namef), call);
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
