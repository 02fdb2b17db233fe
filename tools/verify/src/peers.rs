//! The same functions in the `libm` crate and in `std`, where those have them.

use halfulp_catalog::{Case, Real, Results};
use libm::Libm;

pub type Scalar<T> = fn(Case<T>) -> Results<T>;

pub trait Peers: Real {
    fn in_libm(base: &str) -> Option<Scalar<Self>>;
    fn in_std(base: &str) -> Option<Scalar<Self>>;
}

/// Looks `$base` up among the functions of one argument, those of two, and the others.
macro_rules! find {
    ($base:ident in $Owner:ty: $($unary:ident = $of_one:ident)*; $($binary:ident = $of_two:ident)*;
        $($other:pat => $scalar:expr,)*) => {
        Some(match $base {
            $(stringify!($unary) => |[x, ..]| [<$Owner>::$of_one(x), 0.0],)*
            $(stringify!($binary) => |[x, y, _]| [<$Owner>::$of_two(x, y), 0.0],)*
            $($other => $scalar,)*
            _ => return None,
        })
    };
}

macro_rules! peers {
    ($($T:ty),*) => {$(
        impl Peers for $T {
            fn in_libm(base: &str) -> Option<Scalar<$T>> {
                find! {
                    base in Libm<$T>:
                    cbrt = cbrt  sqrt = sqrt  exp = exp  exp2 = exp2  exp10 = exp10  expm1 = expm1
                    log = log  log2 = log2  log10 = log10  log1p = log1p  erf = erf  erfc = erfc
                    sin = sin  cos = cos  tan = tan  asin = asin  acos = acos  atan = atan
                    sinh = sinh  cosh = cosh  tanh = tanh  asinh = asinh  acosh = acosh  atanh = atanh;
                    pow = pow  hypot = hypot  atan2 = atan2;
                    "sincos" => |[x, ..]| Libm::<$T>::sincos(x).into(),
                    "fma" => |[a, b, c]| [Libm::<$T>::fma(a, b, c), 0.0],
                }
            }

            fn in_std(base: &str) -> Option<Scalar<$T>> {
                find! {
                    base in $T:
                    cbrt = cbrt  sqrt = sqrt  exp = exp  exp2 = exp2  expm1 = exp_m1
                    log = ln  log2 = log2  log10 = log10  log1p = ln_1p
                    sin = sin  cos = cos  tan = tan  asin = asin  acos = acos  atan = atan
                    sinh = sinh  cosh = cosh  tanh = tanh  asinh = asinh  acosh = acosh  atanh = atanh;
                    pow = powf  hypot = hypot  atan2 = atan2;
                    "sincos" => |[x, ..]| x.sin_cos().into(),
                    "fma" => |[a, b, c]| [a.mul_add(b, c), 0.0],
                    "powi" => |[x, n, _]| [x.powi(n.carried()), 0.0],
                }
            }
        }
    )*};
}

peers!(f32, f64);
