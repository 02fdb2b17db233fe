//! `pow` and `powi` on slices with one exponent for which the power is a plain operation.

use super::shortcut::Shortcut;
use crate::Backend;
use crate::driver::Job;
use crate::rounded::power::one_operation::{HalfPower, Reciprocal, Square};

/// `INTEGER` is for `powi`.
pub struct SingleExponent<const INTEGER: bool>;

macro_rules! single_exponent {
    ($float:ty, $integer_value:expr, $($exponent:literal => $module:ident: $Kernel:ident),*) => {
        $(entry_points!($module, super::$Kernel<$float>, $float, NoShortcut, (x) -> (out));)*

        impl<const INTEGER: bool> Shortcut<$float, 2, 1> for SingleExponent<INTEGER> {
            #[inline(always)]
            unsafe fn slice(_backend: Backend, job: &Job<$float, 2, 1>) -> bool {
                let Job { len, outputs, inputs: [x, y], strides: [stride, 0] } = *job else {
                    return false;
                };
                // SAFETY: an input with stride 0 points to a value.
                let y = unsafe { *y };
                let run = match if INTEGER { $integer_value(y) } else { y } {
                    $($exponent => $module::ENTRY.slice,)*
                    _ => return false,
                };
                // SAFETY: a valid job stays valid without one of its inputs.
                unsafe { run(&Job { len, outputs, inputs: [x], strides: [stride] }) };
                true
            }
        }
    };
}

single_exponent!(f64, |n| n,
    2.0 => square: Square, -1.0 => reciprocal: Reciprocal, 0.5 => half_power: HalfPower);
single_exponent!(f32, |n: f32| n.to_bits().cast_signed() as f32,
    2.0 => squaref: Square, -1.0 => reciprocalf: Reciprocal, 0.5 => half_powerf: HalfPower);
