//! Debye's polynomials (DLMF 10.41.9), for large orders.

use crate::module::{Module, parts, real};

const POLYNOMIALS: usize = 15;

pub fn generate(module: &mut Module) {
    let (mut rows, mut last) = (Vec::new(), vec![real(1.0)]);
    for k in 0..POLYNOMIALS {
        rows.extend(last.iter().map(|c| parts::<2>(c.clone())));
        let mut next = vec![real(0.0); k + 2];
        for (j, c) in last.into_iter().enumerate() {
            let power = k + 2 * j;
            next[j] += c.clone() * (2 * power + 1).pow(2) / (8 * (power + 1));
            next[j + 1] += c * ((2 * power + 1) * (2 * power + 5)) / (8 * (power + 3));
        }
        last = next;
    }
    module.table(
        "DEBYE",
        "The k + 1 coefficients of each V_k in turn, in two parts, where U_k(ip) = (ip)^k·V_k(p²).",
        &rows,
    );
}
