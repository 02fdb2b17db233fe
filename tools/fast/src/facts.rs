//! What the contract of the fast tier says about each function.

use halfulp_catalog::Real;

/// The largest error allowed, in last places.
pub const BOUND: f64 = 3.0;

/// The functions that are the default tier's own.
pub const SHARED: &[&str] = &["fma", "fms", "fnma", "fnms", "sqrt"];

/// The functions that never pass ±1.
pub const WITHIN_ONE: &[&str] = &["sin", "cos", "sincos", "sinpi", "cospi", "tanh", "erf"];

/// What negating the first argument does to each output.
#[derive(Clone, Copy)]
pub struct Symmetry {
    odd: [bool; 2],
}

impl Symmetry {
    /// # Panics
    /// If the function has no entry here.
    pub fn of(base: &str) -> Option<Self> {
        match base {
            "cbrt" | "sin" | "sincos" | "tan" | "sinpi" | "tanpi" | "asin" | "atan" | "atan2"
            | "sinh" | "tanh" | "asinh" | "atanh" | "erf" => Some(Self { odd: [true, false] }),
            "cos" | "cospi" | "cosh" | "hypot" => Some(Self { odd: [false, false] }),
            "exp" | "exp2" | "exp10" | "expm1" | "log" | "log2" | "log10" | "log1p" | "pow"
            | "powi" | "acos" | "acosh" | "erfc" | "rsqrt" => None,
            _ if SHARED.contains(&base) => None,
            _ => panic!("{base} has no symmetry in {}", file!()),
        }
    }

    /// The output for the negated argument.
    #[inline]
    pub fn mirror<T: Real>(self, output: usize, value: T) -> T {
        if self.odd[output] { -value } else { value }
    }
}
