//! What every family uses.

mod budget;
mod estimate;
mod exact;
mod guard;
mod piecewise;
mod polynomial;
mod rotation;
mod scaling;
mod subnormal;

pub use crate::format::{Format, pow2};
pub use crate::kernel::{Attempt, Kernel};
pub use crate::lanes::{Doubles, Lanes, Mask, RegisterTable, Singles, Splat, Table, Vector};
pub use budget::Budget;
pub use estimate::{Estimate, WideEstimate, round_corrected};
pub use exact::{Sum, cancelling_mul_add, short_mul_add};
pub use guard::Guard;
pub use piecewise::{Grid, GridPoint, PIECEWISE_TAIL_ERROR, Piecewise};
pub use polynomial::{Polynomial, Rational};
pub use rotation::{ROTATION_ROUNDINGS, Rotation, WithTail};
pub use scaling::ScaledPair;
pub use subnormal::Normalized;

/// A value that a type stands for, so that budgets which depend on it are added up at compile time.
pub trait Constant<T> {
    const VALUE: T;
}

/// The items of a kernel whose main path is in one piece, but for `follow`.
macro_rules! no_lead {
    ($L:ident, $inputs:expr) => {
        type Lead = ();

        #[inline(always)]
        fn lead(_: [Vector<$L>; $inputs]) {}
    };
}

/// Defines a kernel with one output from its three paths, written without the trait's arrays.
/// The accurate path gets its arguments as `f64`, whatever the width.
///
/// ```text
/// kernel! {
///     pub struct Double<L: Doubles>, interleave 4;
///     lead(x) -> Reduced<L> { .. }       // optional
///     main_path(x; reduced) { .. }       // without a lead, main_path(x)
///     edge_path(x) { .. }
///     accurate_path(x) { .. }
/// }
/// ```
macro_rules! kernel {
    (
        $(#[$doc:meta])*
        pub struct $Name:ident<$L:ident: $Bound:ident>, interleave $interleave:literal;
        main_path($($arg:ident),*) $($rest:tt)*
    ) => {
        kernel! {
            $(#[$doc])*
            pub struct $Name<$L: $Bound>, interleave $interleave;
            lead($($arg),*) -> () { $(let _ = $arg;)* }
            main_path($($arg),*; ()) $($rest)*
        }
    };
    (
        $(#[$doc:meta])*
        pub struct $Name:ident<$L:ident: $Bound:ident>, interleave $interleave:literal;
        lead($($lead_arg:pat),*) -> $Lead:ty $lead:block
        main_path($($main_arg:tt),*; $led:pat) $main:block
        edge_path($($edge_arg:ident),*) $edge:block
        accurate_path($($accurate_arg:ident),*) $accurate:block
    ) => {
        $(#[$doc])*
        pub struct $Name;

        const _: () = {
            const IN: usize = [$(stringify!($main_arg)),*].len();

            impl<$L: $Bound> Kernel<$L, IN> for $Name {
                const INTERLEAVE: usize = $interleave;

                type Lead = $Lead;

                #[inline(always)]
                fn lead([$($lead_arg),*]: [Vector<$L>; IN]) -> $Lead $lead

                #[inline(always)]
                fn follow([$($main_arg),*]: [Vector<$L>; IN], $led: &$Lead) -> Attempt<$L> $main

                #[inline(always)]
                fn edge_path([$($edge_arg),*]: [Vector<$L>; IN]) -> Attempt<$L> $edge

                #[inline(always)]
                fn accurate_path([$($accurate_arg),*]: [$L::Float; IN]) -> [$L::Float; 1] {
                    $(let $accurate_arg = $accurate_arg.to_f64();)*
                    [$accurate]
                }
            }
        };
    };
}

/// Defines kernels, for both widths, that the hardware rounds correctly for every argument.
macro_rules! single_operation {
    ($($(#[$doc:meta])* pub struct $Name:ident = |$x:ident| $value:expr;)*) => {$(
        $(#[$doc])*
        pub struct $Name;

        impl<L: Lanes> Kernel<L> for $Name {
            no_lead!(L, 1);

            #[inline(always)]
            fn follow([$x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
                Attempt::finished($value)
            }

            #[inline(always)]
            fn edge_path(args: [Vector<L>; 1]) -> Attempt<L> {
                Self::main_path(args)
            }

            #[inline(always)]
            fn accurate_path([x]: [L::Float; 1]) -> [L::Float; 1] {
                use $crate::lanes::{Scalar, Unfused};
                [Self::main_path([Vector(Scalar::<L::Float, Unfused>::splat(x))]).value().0.0]
            }
        }
    )*};
}
