//! The forms for one element: free functions, and methods.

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
        pub fn $name($first: $float $(, $arg: operand_type!($type, $float, i32))*) -> ($(type_for!($out, $float)),*) {
            let args = [$first $(, $crate::api::operand::Element::<$float>::to_lane($arg))*];
            let [$($out),*] = $crate::dispatch::$tier::$name::scalar(args);
            ($($out),*)
        }
    };
}

/// Calls `method_form!` with std's name for a function, where that differs from C's.
#[rustfmt::skip]
macro_rules! with_std_name {
    (log $($rest:tt)*) => { method_form!(ln $($rest)*); };
    (log1p $($rest:tt)*) => { method_form!(ln_1p $($rest)*); };
    (expm1 $($rest:tt)*) => { method_form!(exp_m1 $($rest)*); };
    (pow $($rest:tt)*) => { method_form!(powf $($rest)*); };
    (sincos $($rest:tt)*) => { method_form!(sin_cos $($rest)*); };
    (fma $($rest:tt)*) => { method_form!(mul_add $($rest)*); };
    ($name:ident $($rest:tt)*) => { method_form!($name $($rest)*); };
}

macro_rules! method_form {
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident: $args:tt -> $outputs:tt) => {
        with_std_name!($name $tier, $(#[$doc])* $name, $namef, $args -> $outputs);
    };
    ($method:ident $tier:ident, $(#[$doc:meta])* $name:ident, $namef:ident,
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($($out:ident),*)) => {
        $(#[$doc])*
        #[doc = concat!("Here `", stringify!($first), "` is the number itself.")]
        #[inline]
        #[must_use]
        #[allow(unused_parens)]
        pub fn $method(self $(, $arg: operand_type!($type, T, i32))*) -> ($(type_for!($out, T)),*) {
            let entry: $crate::dispatch::Entry<T, _, _> = entry!($tier, $name, $namef);
            let [$($out),*] = (entry.scalar)([self.0 $(, $crate::api::operand::Element::<T>::to_lane($arg))*]);
            ($($out),*)
        }
    };
}

/// An extension trait with one method, which leads to all the others. A trait method called `exp`
/// would lose silently to std's own.
macro_rules! methods {
    ($tier:ident, $(#[$doc:meta])* trait $Trait:ident { fn $access:ident }) => {
        $(#[$doc])*
        pub trait $Trait: $crate::Float {
            /// The number, with this tier's functions as its methods.
            #[inline]
            fn $access(self) -> Methods<Self> {
                Methods(self)
            }
        }

        impl<T: $crate::Float> $Trait for T {}

        #[doc = concat!("A number whose methods are this tier's functions, from [`", stringify!($Trait), "`].")]
        #[derive(Clone, Copy, Debug)]
        #[must_use]
        pub struct Methods<T>(T);

        impl<T: $crate::Float> Methods<T> {
            for_each_function!(method_form $tier);
        }
    };
}
