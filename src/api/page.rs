//! The documentation of a function in each of its forms, from its record.

/// The module of a tier, as a dependent names it.
macro_rules! tier_path {
    (rounded) => {
        "halfulp"
    };
    (fast) => {
        "halfulp::fast"
    };
}

macro_rules! accuracy {
    (rounded) => {
        "The result is correctly rounded: the float nearest the exact value, ties to even, for \
         every argument. Its bits are the same on every CPU and in every form."
    };
    (fast) => {
        "The result is within 3 ulp of the exact value, for every argument. Its bits may differ \
         between CPUs and between releases."
    };
}

/// The line of an example that checks `$result`.
macro_rules! check {
    (rounded, $result:expr, $expected:literal) => {
        concat!("assert_eq!(", $result, ", ", stringify!($expected), ");\n")
    };
    (fast, $result:expr, $expected:literal) => {
        concat!(
            "assert!((",
            $result,
            " as f64 / ",
            stringify!($expected),
            "_f64 - 1.0).abs() < 5e-7);\n"
        )
    };
}

/// The arguments of an example, each between two pieces of text.
macro_rules! arguments {
    ($before:literal, $after:literal, ($first:literal $(, $other:literal)*)) => {
        concat!($before, stringify!($first), $after $(, ", ", stringify!($other))*)
    };
}

/// The example of a scalar function.
macro_rules! scalar_example {
    ($tier:ident, $name:ident, ($out:ident $(, $more:ident)*),
        $arguments:tt -> ($($expected:literal),*)) => {
        concat!(
            "# Example\n```\nlet ", results!($out $(, $more)*), " = ",
            tier_path!($tier), "::", stringify!($name), "(", arguments!("", "", $arguments), ");\n",
            checks!($tier, "", ($out $(, $more)*), ($($expected),*)), "```"
        )
    };
}

/// The example of a function of `slice`.
macro_rules! slice_example {
    ($tier:ident, $name:ident, ($($out:ident),*), $arguments:tt -> $expected:tt) => {
        concat!(
            "# Example\n```\n", $("let mut ", stringify!($out), " = [0.0_f64; 100];\n",)*
            tier_path!($tier), "::slice::", stringify!($name), "(",
            arguments!("&[", "; 100]", $arguments), $(", &mut ", stringify!($out),)* ");\n",
            checks!($tier, "[99]", ($($out),*), $expected), "```"
        )
    };
}

/// The pattern that takes a scalar function's results.
macro_rules! results {
    ($only:ident) => {
        stringify!($only)
    };
    ($($out:ident),*) => {
        stringify!(($($out),*))
    };
}

macro_rules! checks {
    ($tier:ident, $index:literal, ($($out:ident),*), ($($expected:literal),*)) => {
        concat!($(check!($tier, concat!(stringify!($out), $index), $expected)),*)
    };
}

/// Calls the macro `$form!` for a function that has every form. The attributes that it passes are
/// the function's page.
macro_rules! in_form {
    (
        [$form:ident $tier:ident $($runner:ident)*] $(#[$summary:meta])* $name:ident, $namef:ident:
        ($first:ident: T $($args:tt)*) -> ($($out:ident: T),*),
        code { kernel $($code:tt)* }, fast: $fast:ident,
        page {
            method: $method:ident, aliases: [$($alias:tt),*],
            example: $arguments:tt -> $expected:tt, $(#[$special:meta])*
        }
    ) => {
        in_form! { @example $form $tier $($runner)*, $name, ($($out),*), $arguments -> $expected;
            [$tier $($runner)*] [
                $(#[$summary])*
                ///
                /// # Special values
                $(#[$special])*
                ///
                /// # Accuracy
                #[doc = accuracy!($tier)]
                ///
            ] [$(#[doc(alias = $alias)])*] $method
            $name, $namef: ($first $($args)*) -> ($($out),*)
        }
    };
    (
        [$form:ident $tier:ident $($runner:ident)?] $(#[$summary:meta])* $name:ident, $namef:ident:
        $args:tt -> $results:tt, code { scalars: gamma_sign after $value:ident, $valuef:ident },
        fast: $fast:ident,
        page {
            method: $method:ident, aliases: $aliases:tt,
            example: $arguments:tt -> $expected:tt, $(#[$special:meta])*
        }
    ) => {
        with_gamma_sign! { $form $($runner)?, [
            $(#[$summary])*
            ///
            /// # Special values
            $(#[$special])*
            ///
            /// # Accuracy
            #[doc = accuracy!($tier)]
        ] $name, $value }
    };
    (
        $extra:tt $(#[$summary:meta])* $name:ident, $namef:ident: $args:tt -> $results:tt,
        code { scalars $($code:tt)* } $($rest:tt)*
    ) => {};
    // A method has std's name already, which may not be its alias too.
    (@example method_form $tier:ident, $name:ident, $outs:tt, $arguments:tt -> $expected:tt;
        $extra:tt [$($page:tt)*] $aliases:tt $method:ident $($function:tt)*) => {
        method_form! { $extra $($page)* $method = $($function)* }
    };
    (@example slice_form $tier:ident call, $name:ident, $outs:tt, $arguments:tt -> $expected:tt;
        $extra:tt [$($page:tt)*] [$($aliases:tt)*] $method:ident $($function:tt)*) => {
        slice_form! {
            $extra $($page)* #[doc = slice_example!($tier, $name, $outs, $arguments -> $expected)]
            $($aliases)* $($function)*
        }
    };
    (@example $form:ident $($tier:ident)+, $name:ident, $outs:tt, $arguments:tt -> $expected:tt;
        $extra:tt [$($page:tt)*] [$($aliases:tt)*] $method:ident $($function:tt)*) => {
        $form! { $extra $($page)* $($aliases)* $($function)* }
    };
}
