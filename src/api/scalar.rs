//! The forms for one element: free functions, and methods.

/// Both scalar functions of a record.
macro_rules! scalar_form {
    (
        [$tier:ident] $(#[$summary:meta])* $name:ident, $namef:ident: $args:tt -> $results:tt,
        code $code:tt, fast: $fast:ident, page $page:tt
    ) => {
        scalar_form!($tier, $(#[$summary])* $name, f64, $args -> $results, $code, $page);
        scalar_form!($tier, $(#[$summary])* $namef, f32, $args -> $results, $code, $page);
    };
    (
        $tier:ident, $(#[$summary:meta])* $name:ident, $float:ty,
        ($($arg:ident: $type:ident),*) -> ($($out:ident: $out_type:ident),*), $code:tt,
        {
            method: $method:ident, aliases: [$($alias:tt),*],
            example: $arguments:tt -> $expected:tt, $(#[$special:meta])*
        }
    ) => {
        $(#[$summary])*
        ///
        /// # Special values
        $(#[$special])*
        ///
        /// # Accuracy
        #[doc = accuracy!($tier)]
        ///
        #[doc = scalar_example!($tier, $name, ($($out),*), $arguments -> $expected)]
        $(#[doc(alias = $alias)])*
        #[inline]
        #[must_use]
        #[allow(unused_parens)]
        pub fn $name(
            $($arg: operand_type!($type, $float, i32)),*
        ) -> ($(operand_type!($out_type, $float, i32)),*) {
            scalar_form!(@body $code, $tier, $name, $float, ($($arg),*) -> ($($out),*))
        }
    };
    (
        @body { kernel $($code:tt)* },
        $tier:ident, $name:ident, $float:ty, ($($arg:ident),*) -> ($($out:ident),*)
    ) => {{
        let args = [$($crate::api::operand::IntoLane::<$float>::into_lane($arg)),*];
        let [$($out),*] = $crate::dispatch::$tier::$name::scalar(args);
        ($($out),*)
    }};
    (
        @body { scalars: gamma_sign after $value:ident, $valuef:ident },
        $tier:ident, $name:ident, $float:ty, ($x:ident) -> $results:tt
    ) => {{
        let entry: $crate::dispatch::Entry<$float, 1, 1> = entry!($tier, $value, $valuef);
        (entry.scalar()([$x])[0], scalars::gamma::sign($x))
    }};
    (
        @body { scalars: $($path:ident)::+ },
        $tier:ident, $name:ident, $float:ty, ($($arg:ident),*) -> $results:tt
    ) => {
        scalars::$($path)::+::<$float>($($arg),*)
    };
}

macro_rules! method_form {
    ([$tier:ident] $(#[$doc:meta])* $method:ident = $name:ident, $namef:ident:
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($($out:ident),*)) => {
        $(#[$doc])*
        #[doc = concat!("Here `", stringify!($first), "` is the number itself.")]
        #[inline]
        #[must_use]
        #[allow(unused_parens)]
        pub fn $method(self $(, $arg: operand_type!($type, T, i32))*) -> ($(type_for!($out, T)),*) {
            let entry: $crate::dispatch::Entry<T, _, _> = entry!($tier, $name, $namef);
            let args = [self.0 $(, $crate::api::operand::IntoLane::<T>::into_lane($arg))*];
            let [$($out),*] = entry.scalar()(args);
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

        /// A number whose methods are this tier's functions, from
        #[doc = concat!("[`", stringify!($Trait), "`].")]
        #[derive(Clone, Copy, Debug)]
        #[must_use]
        pub struct Methods<T>(T);

        impl<T: $crate::Float> Methods<T> {
            for_each_record!(in_form method_form $tier);
        }
    };
}

#[cfg(test)]
mod tests {
    /// Stands in for `crate::rounded`.
    mod scalars {
        use crate::format::Format;

        pub fn times<T: Format>(n: i32, x: T) -> T {
            T::from_f64(n.into()) * x
        }

        pub fn size_and_sign<T: Format>(x: T) -> (T, i32) {
            if x.to_f64() < 0.0 { (-x, -1) } else { (x, 1) }
        }
    }

    for_each_record! { @each scalar_form [rounded]
        {
            /// An integer first.
            times, timesf: (n: i32, x: T) -> (out: T),
            code { scalars: times },
            fast: rounded,
            page { method: times, aliases: [], example: (2, 1.5) -> (3.0), }
        }
        #[cfg(test)]
        {
            /// An integer result.
            split, splitf: (x: T) -> (size: T, sign: i32),
            code { scalars: size_and_sign },
            fast: rounded,
            page { method: split, aliases: [], example: (-1.5) -> (1.5, -1), }
        }
        #[cfg(not(test))]
        {
            /// This would clash with the last record, were its condition ignored.
            split, splitf: (x: T) -> (out: T),
            code { scalars: missing },
            fast: rounded,
            page { method: split, aliases: [], example: (1.0) -> (1.0), }
        }
    }

    #[test]
    fn records_express_integers_in_any_place_and_features() {
        assert_eq!((times(2, 1.5), timesf(-2, 1.5)), (3.0_f64, -3.0_f32));
        assert_eq!((split(-1.5), splitf(1.5)), ((1.5_f64, -1), (1.5_f32, 1)));
    }
}
