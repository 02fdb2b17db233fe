//! The inner loops of a function: one for each float type.

use crate::call::{Loop, Operands};
use crate::numpy::InnerLoop;
use halfulp_foreign::{Exceptions, Float, Function, Input, Output};
use std::array::from_fn;

/// A loop, and the C function through which NumPy calls it.
pub struct Signature {
    pub code: &'static Loop,
    pub entry: InnerLoop,
}

/// Each loop has a C function of its own, since a replaced loop keeps NumPy's data pointer.
macro_rules! signature {
    ($code:expr) => {{
        static CODE: $crate::call::Loop = $code;

        unsafe extern "C" fn entry(
            starts: *mut *mut std::ffi::c_char,
            len: *mut isize,
            steps: *mut isize,
            _: *mut std::ffi::c_void,
        ) {
            // SAFETY: NumPy calls a loop with operands of the types that it was registered for.
            unsafe { CODE.run(starts, len, steps) }
        }
        $crate::loops::Signature { code: &CODE, entry }
    }};
}

/// The first expression for a listed operand that is a float, and the second for an `i32`.
macro_rules! by_kind {
    (T, $float:expr, $integer:expr) => {
        $float
    };
    (i32, $float:expr, $integer:expr) => {
        $integer
    };
}

/// # Safety
/// The operands must be as [`Function::arrays`] needs them.
pub unsafe fn strided<T: Float, const IN: usize, const OUT: usize>(
    function: &Function<T, IN, OUT>,
    operands: &Operands,
    len: usize,
) -> Exceptions {
    let (inputs, outputs) = operands.split_at(IN);
    let inputs =
        from_fn(|which| Input { start: inputs[which].start.cast(), stride: inputs[which].stride });
    let outputs = from_fn(|which| Output {
        start: outputs[which].start.cast(),
        stride: outputs[which].stride,
    });
    // SAFETY: passed on to the caller.
    unsafe { function.arrays(&inputs, &outputs, len) }
}

/// The signatures of one function, from the narrowest.
macro_rules! signatures_of {
    ($inputs:tt -> $outputs:tt, [$half:expr, $single:expr, $double:expr], $is_strided:literal) => {{
        vec![
            signatures_of!($inputs -> $outputs, Half, $half, false),
            signatures_of!($inputs -> $outputs, Single, $single, $is_strided),
            signatures_of!($inputs -> $outputs, Double, $double, $is_strided),
        ]
    }};
    (
        ($($input:ident)*) -> ($($output:ident)*),
        $Float:ident, $compute:expr, $is_strided:literal
    ) => {{
        use $crate::call::{Loop, Type};

        signature!(Loop {
            types: &[
                $(by_kind!($input, Type::$Float, Type::Int32),)*
                $(by_kind!($output, Type::$Float, Type::Int32)),*
            ],
            inputs: [$(stringify!($input)),*].len(),
            is_strided: $is_strided,
            compute: $compute,
        })
    }};
}

/// The signatures of a function that has a kernel.
macro_rules! kernel_signatures {
    (
        $tier:ident, $name:ident, $namef:ident,
        ($($arg:ident: $type:ident),*) -> ($($out:ident: $out_type:ident),*)
    ) => {{
        use halfulp_foreign::{Exceptions, $tier as functions};
        use std::slice::{from_raw_parts, from_raw_parts_mut};
        use $crate::call::Operands;

        const INPUTS: usize = [$(stringify!($arg)),*].len();
        const IS_FLOAT: &[bool] = &[$(by_kind!($type, true, false),)* $(by_kind!($out_type, true, false)),*];

        unsafe fn double(operands: &Operands, len: usize) -> Exceptions {
            // SAFETY: a strided loop gets such operands.
            unsafe { $crate::loops::strided(functions::$name::FUNCTION, operands, len) }
        }

        unsafe fn single(operands: &Operands, len: usize) -> Exceptions {
            // SAFETY: as above.
            unsafe { $crate::loops::strided(functions::$namef::FUNCTION, operands, len) }
        }

        unsafe fn half(operands: &Operands, len: usize) -> Exceptions {
            type T = half::f16;
            let [$($arg,)* $($out,)* ..] = operands.map(|operand| operand.start);
            // SAFETY: a loop that is not strided gets one piece, of operands that are apart.
            unsafe {
                slices::$name::<T>(
                    $(from_raw_parts($arg.cast::<$type>(), len),)*
                    $(from_raw_parts_mut($out.cast::<T>(), len)),*
                );
                $crate::float16::exceptions(operands, len, (INPUTS, IS_FLOAT), single)
            }
        }

        signatures_of!(($($type)*) -> ($($out_type)*), [half, single, double], true)
    }};
}
