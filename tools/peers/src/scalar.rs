//! The peers that take one element at a time.

use crate::library::GLIBC;
use crate::{Chunk, Loop, Peer, Real, Row, Signature};
use std::hint::black_box;

/// The two ways to time a scalar function.
pub struct ScalarLoops {
    /// The calls are independent.
    pub throughput: Loop,
    /// Each call's first operand waits for the last call's result.
    pub latency: Loop,
}

impl ScalarLoops {
    pub fn of<T: Real, const OUT: usize>(
        function: impl Fn(Row<T>) -> [T; OUT] + Copy + 'static,
    ) -> Self {
        let throughput: Loop = Box::new(move |arrays| {
            arrays.for_each_chunk(|chunk| for_each_row(chunk, function));
        });
        let latency: Loop = Box::new(move |arrays| {
            let (mut last, zero) = (T::from_f64(0.0), black_box(0));
            for_each_row(arrays.whole(), |row: Row<T>| {
                let results = function(Row { x: row.x.after(last, zero), ..row });
                last = results[0];
                results
            });
        });
        Self { throughput, latency }
    }
}

#[inline(always)]
fn for_each_row<T: Real, const OUT: usize>(
    Chunk { inputs: [x, y, z], integers, mut outputs }: Chunk<'_, T>,
    mut function: impl FnMut(Row<T>) -> [T; OUT],
) {
    for i in 0..x.len() {
        let results = function(Row { x: x[i], y: y[i], z: z[i], n: integers[i] });
        for (output, result) in outputs.iter_mut().zip(results) {
            output[i] = result;
        }
    }
}

/// Returns the loops of `$function`, if it is one of those listed for a crate.
macro_rules! from_crate {
    ($function:ident, $krate:ident, $($name:literal $double:ident $single:ident $args:tt)*) => {
        match ($function.name, $function.is_double) {
            $(($name, true) => Some(from_crate!(@one $krate::$double, f64, $args)),
              ($name, false) => Some(from_crate!(@one $krate::$single, f32, $args)),)*
            _ => None,
        }
    };
    (@one $path:path, $float:ty, (pair)) => {
        ScalarLoops::of(|row: Row<$float>| <[$float; 2]>::from($path(row.x)))
    };
    (@one $path:path, $float:ty, ($($arg:ident)*)) => {
        ScalarLoops::of(|row: Row<$float>| [$path($(row.$arg),*)])
    };
}

/// The functions that `libm` and `core-math` both have, under C's names, and any further ones.
macro_rules! with_c_names {
    ($function:ident, $krate:ident, $($more:tt)*) => {
        from_crate!($function, $krate,
            "cbrt" cbrt cbrtf (x) "hypot" hypot hypotf (x y) "pow" pow powf (x y)
            "exp" exp expf (x) "exp2" exp2 exp2f (x) "exp10" exp10 exp10f (x) "expm1" expm1 expm1f (x)
            "log" log logf (x) "log2" log2 log2f (x) "log10" log10 log10f (x) "log1p" log1p log1pf (x)
            "sin" sin sinf (x) "cos" cos cosf (x) "tan" tan tanf (x) "sincos" sincos sincosf (pair)
            "asin" asin asinf (x) "acos" acos acosf (x) "atan" atan atanf (x) "atan2" atan2 atan2f (x y)
            "sinh" sinh sinhf (x) "cosh" cosh coshf (x) "tanh" tanh tanhf (x)
            "asinh" asinh asinhf (x) "acosh" acosh acoshf (x) "atanh" atanh atanhf (x)
            "erf" erf erff (x) "erfc" erfc erfcf (x)
            $($more)*
        )
    };
}

macro_rules! from_std {
    ($name:expr, $float:ty) => {
        from_std!($name, $float,
            "cbrt" cbrt "sqrt" sqrt "exp" exp "exp2" exp2 "expm1" exp_m1
            "log" ln "log2" log2 "log10" log10 "log1p" ln_1p
            "sin" sin "cos" cos "tan" tan "asin" asin "acos" acos "atan" atan
            "sinh" sinh "cosh" cosh "tanh" tanh "asinh" asinh "acosh" acosh "atanh" atanh
        )
    };
    ($name:expr, $float:ty, $($c_name:literal $method:ident)*) => {
        match $name {
            $($c_name => Some(ScalarLoops::of(|row: Row<$float>| [row.x.$method()])),)*
            "pow" => Some(ScalarLoops::of(|row: Row<$float>| [row.x.powf(row.y)])),
            "hypot" => Some(ScalarLoops::of(|row: Row<$float>| [row.x.hypot(row.y)])),
            "atan2" => Some(ScalarLoops::of(|row: Row<$float>| [row.x.atan2(row.y)])),
            "sincos" => Some(ScalarLoops::of(|row: Row<$float>| row.x.sin_cos().into())),
            other => multiply_add(other, <$float>::mul_add),
        }
    };
}

pub fn loops(peer: Peer, function: Signature) -> Option<ScalarLoops> {
    match peer {
        Peer::Std if function.is_double => from_std!(function.name, f64),
        Peer::Std => from_std!(function.name, f32),
        Peer::Glibc if function.is_double => glibc::<f64>(function, ""),
        Peer::Glibc => glibc::<f32>(function, "f"),
        Peer::Libm => with_c_names!(function, libm, "fma" fma fmaf (x y z) "sqrt" sqrt sqrtf (x)),
        #[cfg(feature = "core-math")]
        Peer::CoreMath => with_c_names!(function, core_math,
            "sinpi" sinpi sinpif (x) "cospi" cospi cospif (x) "tanpi" tanpi tanpif (x)
            "rsqrt" rsqrt rsqrtf (x)
        ),
        Peer::Pxfm => from_crate!(function, pxfm,
            "cbrt" f_cbrt f_cbrtf (x) "rsqrt" f_rsqrt f_rsqrtf (x) "hypot" f_hypot f_hypotf (x y)
            "exp" f_exp f_expf (x) "exp2" f_exp2 f_exp2f (x) "exp10" f_exp10 f_exp10f (x)
            "expm1" f_expm1 f_expm1f (x) "pow" f_pow f_powf (x y) "log" f_log f_logf (x)
            "log2" f_log2 f_log2f (x) "log10" f_log10 f_log10f (x) "log1p" f_log1p f_log1pf (x)
            "sin" f_sin f_sinf (x) "cos" f_cos f_cosf (x) "tan" f_tan f_tanf (x)
            "sincos" f_sincos f_sincosf (pair) "sinpi" f_sinpi f_sinpif (x)
            "cospi" f_cospi f_cospif (x) "tanpi" f_tanpi f_tanpif (x) "asin" f_asin f_asinf (x)
            "acos" f_acos f_acosf (x) "atan" f_atan f_atanf (x) "atan2" f_atan2 f_atan2f (x y)
            "sinh" f_sinh f_sinhf (x) "cosh" f_cosh f_coshf (x) "tanh" f_tanh f_tanhf (x)
            "asinh" f_asinh f_asinhf (x) "acosh" f_acosh f_acoshf (x) "atanh" f_atanh f_atanhf (x)
            "erf" f_erf f_erff (x) "erfc" f_erfc f_erfcf (x)
        ),
        _ => None,
    }
}

fn multiply_add<T: Real>(
    name: &str,
    fma: impl Fn(T, T, T) -> T + Copy + 'static,
) -> Option<ScalarLoops> {
    Some(match name {
        "fma" => ScalarLoops::of(move |row: Row<T>| [fma(row.x, row.y, row.z)]),
        "fms" => ScalarLoops::of(move |row: Row<T>| [fma(row.x, row.y, -row.z)]),
        "fnma" => ScalarLoops::of(move |row: Row<T>| [fma(-row.x, row.y, row.z)]),
        "fnms" => ScalarLoops::of(move |row: Row<T>| [fma(-row.x, row.y, -row.z)]),
        _ => return None,
    })
}

fn glibc<T: Real>(function: Signature, suffix: &str) -> Option<ScalarLoops> {
    let symbol = format!("{}{suffix}", function.name);
    // SAFETY: these are the signatures that C gives the functions.
    unsafe {
        Some(match function.inputs {
            1 if function.name == "sincos" => {
                let sincos: extern "C" fn(T, &mut T, &mut T) = GLIBC.symbol(&symbol)?;
                ScalarLoops::of(move |row: Row<T>| {
                    let [mut sin, mut cos] = [row.x; 2];
                    sincos(row.x, &mut sin, &mut cos);
                    [sin, cos]
                })
            }
            1 => {
                let call: extern "C" fn(T) -> T = GLIBC.symbol(&symbol)?;
                ScalarLoops::of(move |row: Row<T>| [call(row.x)])
            }
            2 => {
                let call: extern "C" fn(T, T) -> T = GLIBC.symbol(&symbol)?;
                ScalarLoops::of(move |row: Row<T>| [call(row.x, row.y)])
            }
            _ => {
                let call: extern "C" fn(T, T, T) -> T = GLIBC.symbol(&symbol)?;
                ScalarLoops::of(move |row: Row<T>| [call(row.x, row.y, row.z)])
            }
        })
    }
}
