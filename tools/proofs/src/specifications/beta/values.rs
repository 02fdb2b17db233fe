//! The samples of `betaln`, and the exact values of its terms.

use crate::model::{PRECISION, real};
use crate::specifications::gamma::{GRID, TABLE_END};
use crate::specifications::piecewise::boundaries;
use crate::specifications::{logarithm, pow2, sine_step};
use rug::Float;
use rug::float::Constant;
use std::cell::RefCell;
use std::collections::HashMap;

pub fn rows() -> Vec<[f64; 2]> {
    let of_table = boundaries(GRID, TABLE_END).map(|y| [y, 1e-9]);
    // The main path takes the logarithm of 1/x + 1/y.
    let of_logarithm = logarithm::rows().into_iter().step_by(3).map(|[m, _]| [2.0 / m; 2]);
    let beside_one = (1..50).map(|step| 1.0 + 0.03 * f64::from(step)).flat_map(|x| {
        [0.0, 1e-15, -1e-14, 1e-12, -1e-7, -9e-4, 1.9e-3].map(|r| [x, 1.0 / (1.0 + r - 1.0 / x)])
    });
    let of_sine = sine_step::rows(0.0).map(|x| [-x, 1e-9]);
    let large = (0..60)
        .map(|step| TABLE_END + 1.5_f64.powi(step) - 0.9)
        .flat_map(|b| [1.0, 0.37, 1e-3, 1e-12, -0.499, -0.501, -0.999].map(|t| [b, t * b]));
    let far = [127.1, 200.0].map(|b| [b, b]).into_iter().chain([[254.1, 1e-40], [254.1, -126.9]]);
    let near_one = [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().flat_map(|share: f64| {
        let offsets = [share, 1.0 - share.abs()];
        [0.0156, -0.0156, pow2(-20), pow2(-50)].map(|reach| offsets.map(|it| 1.0 + it * reach))
    });
    // Each branch is taken with each pair of signs.
    let sizes =
        [1.4 * pow2(-110), 1.5 * pow2(-110), 1e-40, 0.3, 100.3, 200.4, 300.3, 420.4, 7.1e5, 1e6];
    let signed =
        move || sizes.into_iter().flat_map(|x| [1.0, -1.0].map(|sign| sign * x * (1.0 + 7e-7)));
    let branches = signed().flat_map(move |x| signed().map(move |y| [x, y]));
    let others = branches.chain(beside_one).chain(of_sine).chain(large).chain(far).chain(near_one);
    of_table.chain(of_logarithm).chain(others).collect()
}

thread_local! {
    static FACTORIALS: RefCell<HashMap<[u64; 2], Float>> = RefCell::default();
}

/// F(y) = ln Γ(1 + y) for the sum y of two floats, to within 2^-190.
pub fn factorial(parts: [f64; 2]) -> Float {
    let find = || {
        let y = real(parts[0]) + parts[1];
        if y < pow2(-100) {
            // MPFR is slow there.
            return -y * Float::with_val(200, Constant::Euler);
        }
        let bits = 210 + y.get_exp().unwrap_or(0).max(0).unsigned_abs();
        Float::with_val(PRECISION, Float::with_val(bits, (y + 1_u8).ln_gamma_ref()))
    };
    let key = parts.map(f64::to_bits);
    FACTORIALS.with_borrow_mut(|known| known.entry(key).or_insert_with(find).clone())
}

/// S(b) − S(b + c), where S is what F has beyond the first terms of Stirling's formula.
pub fn stirling_difference(b: f64, c: f64) -> Float {
    let rest = |parts: [f64; 2]| {
        let z = real(parts[0]) + parts[1];
        factorial(parts) - (z.clone() + 0.5) * z.clone().ln() + z
    };
    rest([b, 0.0]) - rest([b, c])
}

/// ln|d(x)|, where d is x or sin πx/π.
pub fn log_of_divisor(x: Float, is_reflected: bool) -> Float {
    if is_reflected { x.sin_pi() / sine_step::pi() } else { x }.abs().ln()
}
