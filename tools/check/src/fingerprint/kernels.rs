//! The traces of the kernels that some sweep runs. No other is compiled for tracing.

use super::hash;
use super::trace::{Traced, trace};
use halfulp::internals::{Format, Kernel, OptionalStage, Style, fast, rounded};

include!("../../../../src/list.rs");

/// The hash of the main path or sieve, the edge path and the second stage.
fn stages<K, T: Format, const STYLE: usize, const IN: usize, const OUT: usize>() -> u64
where
    K: Kernel<Traced<T, STYLE>, IN, OUT>,
{
    let second = if const { K::HAS_SECOND_STAGE } {
        trace(|args| K::second_stage(args).attempt())
    } else {
        0
    };
    hash([trace(K::main_path), trace(K::edge_path), second])
}

/// The trace of the kernel of this name, such as `expf`.
pub fn kernel(name: &str, style: Style) -> u64 {
    let place = Style::ALL.iter().position(|&listed| listed == style);
    macro_rules! return_if_named {
        // Only the scalar calls of these `f64` functions take part in a sweep.
        ([] $(#[$doc:meta])* $name:ident, $namef:ident: ($x:ident) -> $results:tt) => {
            return_if_named!($name, f64, [0, 1]);
            return_if_named!($namef, f32, [0, 1, 2, 3]);
        };
        ([] $(#[$doc:meta])* $name:ident, $namef:ident: ($x:ident, $y:ident: T) -> $results:tt) => {
            return_if_named!($name, f64, [0, 1, 2, 3]);
            return_if_named!($namef, f32, [0, 1, 2, 3]);
        };
        ([] $($other_signature:tt)*) => {};
        ($name:ident, $float:ty, [$($style:literal),*]) => {$(
            if name == stringify!($name) && place == Some($style) {
                use rounded::$name::{IN, K, OUT};
                return stages::<K, $float, $style, IN, OUT>();
            }
        )*};
    }
    for_each_function!(return_if_named);
    panic!("no sweep runs {name} in the style {}", crate::styles::name(style))
}

/// The trace of the fast `f32` kernel of the function of two floats that has this `f64` name, if it has
/// one of its own. That decides most results of 16 bits.
pub fn estimate(name: &str, style: Style) -> Option<u64> {
    let place = Style::ALL.iter().position(|&listed| listed == style);
    macro_rules! return_if_named {
        ([] $(#[$doc:meta])* $name:ident, $namef:ident: ($x:ident, $y:ident: T) -> $results:tt) => {
            if name == stringify!($name) && !fast::$name.is_correctly_rounded {
                use fast::$namef::{IN, K, OUT};
                return place.map(|place| match place {
                    0 => stages::<K, f32, 0, IN, OUT>(),
                    1 => stages::<K, f32, 1, IN, OUT>(),
                    2 => stages::<K, f32, 2, IN, OUT>(),
                    _ => stages::<K, f32, 3, IN, OUT>(),
                });
            }
        };
        ([] $($other_signature:tt)*) => {};
    }
    for_each_function!(return_if_named);
    None
}
