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
        pub fn $name<T: $crate::SliceFloat>(
            $first: impl $crate::Operand<T>,
            $($arg: impl $crate::Operand<$type>,)*
            $($out: &mut [T]),*
        ) {
            use $crate::api::call::{Call, Input, Output};
            let inputs = [Input::of(&$first) $(, Input::of(&$arg))*];
            let call = Call::new(inputs, [$(Output::of($out)),*]);
            $crate::api::$runner::run(code!($tier, $name, $namef), call);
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
        pub fn $name<T: $crate::SliceFloat>(
            $first: &mut [T]
            $(, $arg: impl $crate::Operand<$type>)*
            $(, $out: &mut [T])*
        ) {
            use $crate::api::call;
            let (inputs, outputs) = ([$(call::Input::of(&$arg)),*], [$(call::Output::of($out)),*]);
            let call = call::Call::in_place(0, $first, inputs, outputs);
            $crate::api::$runner::run(code!($tier, $name, $namef), call);
        }
    };
}

/// The form in place over a later operand, with the operands before it and those after it.
macro_rules! later_in_place_form {
    ([$tier:ident $runner:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        [$($before:ident),*] $own:ident [$($after:ident),*]) => {
        $(#[$doc])*
        ///
        #[doc = concat!("The result overwrites `", stringify!($own), "`.")]
        ///
        /// # Panics
        /// If there are slices of different lengths. Nothing has been written then.
        #[inline]
        #[track_caller]
        pub fn $name<T: $crate::SliceFloat>(
            $($before: impl $crate::Operand<T>,)*
            $own: &mut [T]
            $(, $after: impl $crate::Operand<T>)*
        ) {
            use $crate::api::call::{Call, Input};
            let place = [$(stringify!($before)),*].len();
            let inputs = [$(Input::of(&$before)),* $(, Input::of(&$after))*];
            let call = Call::in_place(place, $own, inputs, []);
            $crate::api::$runner::run(code!($tier, $name, $namef), call);
        }
    };
}

/// Calls `$form!` for a function whose second operand is a float, with that one marked.
macro_rules! over_second {
    ([$tier:ident $form:ident $($runner:ident)?] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident, $second:ident: T $(, $third:ident: T)?) -> ($out:ident)) => {
        $form! { [$tier $($runner)?] $(#[$doc])* $name, $namef: [$first] $second [$($third)?] }
    };
    ($($other:tt)*) => {};
}

/// The same for the third operand.
macro_rules! over_third {
    ([$tier:ident $form:ident $($runner:ident)?] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident, $second:ident: T, $third:ident: T) -> ($out:ident)) => {
        $form! { [$tier $($runner)?] $(#[$doc])* $name, $namef: [$first, $second] $third [] }
    };
    ($($other:tt)*) => {};
}

/// The modules in place over the later operands.
macro_rules! over_later_operands {
    ($form:ident $tier:ident $($runner:ident)?) => {
        /// The functions of several floats, overwriting the second.
        pub mod second {
            for_each_record!(in_form over_second $tier $form $($runner)?);
        }

        /// The functions of three floats, overwriting the third.
        pub mod third {
            for_each_record!(in_form over_third $tier $form $($runner)?);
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
        pub fn $name<'out, T: $crate::SliceFloat>(
            $first: impl $crate::Operand<T>,
            $($arg: impl $crate::Operand<$type>,)*
            $($out: &'out mut [core::mem::MaybeUninit<T>]),*
        ) -> ($(type_for!($out, &'out mut [T])),*) {
            use $crate::api::call::{Input, initialize};
            let inputs = [Input::of(&$first) $(, Input::of(&$arg))*];
            let [$($out),*] = initialize(code!($tier, $name, $namef), inputs, [$($out),*]);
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
        pub fn $name<T: $crate::SliceFloat>(
            $first: impl $crate::Operand<T>
            $(, $arg: impl $crate::Operand<$type>)*
        ) -> ($(type_for!($out, std::vec::Vec<T>)),*) {
            use $crate::api::call::{Input, collect};
            let inputs = [Input::of(&$first) $(, Input::of(&$arg))*];
            let [$($out),*] = collect(code!($tier, $name, $namef), inputs);
            ($($out),*)
        }
    };
}
