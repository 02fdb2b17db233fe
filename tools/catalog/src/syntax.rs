//! The macro in which `entries.rs` is written.

/// Defines `ENTRIES` and `visit_peer`. What follows `peers` and `mpfr` is compiled only with the
/// feature that it needs.
macro_rules! entries {
    ($(
        $name:ident in $family:ident { $($field:ident: $value:expr,)* }
        mpfr $formulas:tt
        peers {
            $(std: $std:expr,)?
            $(libm: $libm:expr, $libmf:expr,)?
            $(core_math: $core_math:expr, $core_mathf:expr,)?
            $(pxfm: $pxfm:expr, $pxfmf:expr,)?
            $(metallic: $metallic:expr, $metallicf:expr,)?
        }
    )*) => {
        /// In the order of the list of functions.
        pub static ENTRIES: &[Entry] = &[$(
            Entry {
                $($field: $value,)*
                #[cfg(feature = "mpfr")]
                formulas: formulas!($formulas),
                ..Entry::usual(&[stringify!($name)], Family::$family)
            },
        )*];

        pub(crate) fn visit_peer<V: Visitor>(
            peer: Crate,
            base: &str,
            is_double: bool,
            visitor: V,
        ) -> Option<V::Output> {
            Some(match (base, peer) {
                $(
                    $((stringify!($name), Crate::Std) => visit_either!(
                        visitor, is_double, { type T = f64; $std }, { type T = f32; $std }
                    ),)?
                    $(#[cfg(feature = "libm")]
                    (stringify!($name), Crate::Libm) => {
                        use libm::*;
                        visit_either!(visitor, is_double, $libm, $libmf)
                    })?
                    $(#[cfg(feature = "core-math")]
                    (stringify!($name), Crate::CoreMath) => {
                        use core_math::*;
                        visit_either!(visitor, is_double, $core_math, $core_mathf)
                    })?
                    $(#[cfg(feature = "pxfm")]
                    (stringify!($name), Crate::Pxfm) => {
                        use pxfm::*;
                        visit_either!(visitor, is_double, $pxfm, $pxfmf)
                    })?
                    $(#[cfg(feature = "metallic")]
                    (stringify!($name), Crate::Metallic) => {
                        use metallic::*;
                        visit_either!(visitor, is_double, $metallic, $metallicf)
                    })?
                )*
                _ => return None,
            })
        }
    };
}

macro_rules! visit_either {
    ($visitor:ident, $is_double:ident, $double:expr, $single:expr) => {
        if $is_double {
            $visitor.visit(Native::<f64, _>::on_cases($double))
        } else {
            $visitor.visit(Native::<f32, _>::on_cases($single))
        }
    };
}

/// Methods of `rug::Float` that take no further argument, or whole formulas.
#[cfg(feature = "mpfr")]
macro_rules! formulas {
    ([$($method:ident),*]) => {
        &[$(|x, _, round| x.$method(round)),*]
    };
    ([$($formula:expr),*]) => {
        &[$($formula),*]
    };
}
