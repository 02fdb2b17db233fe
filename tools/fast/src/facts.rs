//! What the contract of the fast tier says about each function.

/// The largest error allowed, in last places.
pub const BOUND: f64 = 3.0;

/// The functions that are the default tier's own.
pub const SHARED: &[&str] = &["fma", "fms", "fnma", "fnms", "sqrt"];

/// The functions that never pass ±1.
pub const WITHIN_ONE: &[&str] = &["sin", "cos", "sincos", "sinpi", "cospi", "tanh", "erf"];

/// For a function that is odd or even in its first argument, whether each output is odd.
///
/// # Panics
/// If the function has no entry here.
pub fn symmetry(base: &str) -> Option<[bool; 2]> {
    match base {
        "cbrt" | "sin" | "sincos" | "tan" | "sinpi" | "tanpi" | "asin" | "atan" | "atan2"
        | "sinh" | "tanh" | "asinh" | "atanh" | "erf" => Some([true, false]),
        "cos" | "cospi" | "cosh" | "hypot" => Some([false, false]),
        "exp" | "exp2" | "exp10" | "expm1" | "log" | "log2" | "log10" | "log1p" | "pow"
        | "powi" | "acos" | "acosh" | "erfc" | "rsqrt" => None,
        _ if SHARED.contains(&base) => None,
        _ => panic!("{base} has no symmetry in {}", file!()),
    }
}
