//! Other correctly rounded implementations, much faster than MPFR.

use halfulp_catalog::{Case, Function, Real, Results};

pub type Screen<T> = fn(Case<T>) -> Results<T>;

macro_rules! screens {
    ($name:expr, $T:ty: $($unary:ident)*; $($binary:ident)*; $($other:pat => $screen:expr,)*) => {
        match $name {
            $(stringify!($unary) => |[x, ..]| [core_math::$unary(x), 0.0],)*
            $(stringify!($binary) => |[x, y, _]| [core_math::$binary(x, y), 0.0],)*
            $($other => $screen,)*
            "fma" | "fmaf" => |[a, b, c]| [<$T>::mul_add(a, b, c), 0.0],
            "fms" | "fmsf" => |[a, b, c]| [<$T>::mul_add(a, b, -c), 0.0],
            "fnma" | "fnmaf" => |[a, b, c]| [<$T>::mul_add(-a, b, c), 0.0],
            "fnms" | "fnmsf" => |[a, b, c]| [<$T>::mul_add(-a, b, -c), 0.0],
            name => panic!("{name} has no screen in {}", file!()),
        }
    };
}

pub trait Screened: Real {
    fn screen(function: &Function<Self>) -> Screen<Self>;
}

impl Screened for f64 {
    fn screen(function: &Function<f64>) -> Screen<f64> {
        screens! {
            function.name, f64:
            cbrt rsqrt exp exp2 exp10 expm1 log log2 log10 log1p sin cos tan sinpi cospi tanpi
            asin acos atan sinh cosh tanh asinh acosh atanh erf erfc;
            pow hypot atan2;
            "sqrt" => |[x, ..]| [x.sqrt(), 0.0],
            "sincos" => |[x, ..]| core_math::sincos(x).into(),
            "powi" => |[x, n, _]| [core_math::pow(x, n.carried().into()), 0.0],
        }
    }
}

impl Screened for f32 {
    fn screen(function: &Function<f32>) -> Screen<f32> {
        screens! {
            function.name, f32: ;
            powf hypotf atan2f;
            // The exponents drawn are small, and so exact.
            "powif" => |[x, n, _]| [core_math::powf(x, n.carried() as f32), 0.0],
        }
    }
}
