//! `j0`, `j1`, `y0` and `y1`, with a file for each of the kernel's methods.
//!
//! The polynomials' errors are the table generator's. Its bounds for the series are on the terms that
//! are left out, so the specifications take the exact coefficients of the others.

mod hankel;
mod large;
mod near_zero;
mod phase;
mod rows;
mod small;

use super::{pow2, series, size};
use crate::algebra::Polynomial;
use crate::proof::Proof;
use halfulp::internals::tables::bessel::RANGE;
use halfulp_check::probe::Stage;

const SMALL: f64 = RANGE[0];
const LARGE: f64 = RANGE[1];

#[derive(Clone, Copy)]
pub struct Bessel {
    is_second_kind: bool,
    order: usize,
}

pub const J0: Bessel = Bessel { is_second_kind: false, order: 0 };
pub const J1: Bessel = Bessel { is_second_kind: false, order: 1 };
pub const Y0: Bessel = Bessel { is_second_kind: true, order: 0 };
pub const Y1: Bessel = Bessel { is_second_kind: true, order: 1 };

impl Bessel {
    pub fn rows(self) -> Vec<[f64; 2]> {
        // The key of a number nearer to the end may round up to the next row.
        let of_rows = self.intervals().flat_map(|[start, end]| [start, end - 1e-13]);
        let others = small::sizes_to_try().chain(large::sizes_to_try(self));
        of_rows.chain(others).map(|x| [x, 0.0]).collect()
    }

    pub fn truth(self, proof: &mut Proof) -> Option<Polynomial> {
        if proof.path.stage == Stage::Second {
            return self.taylor_series(proof);
        }
        let is_edge = proof.path.stage == Stage::Edge;
        if is_edge && proof.case("large", |it| size(it) >= LARGE) {
            return large::truth(proof, self);
        }
        if is_edge && self.is_second_kind && proof.case("small", |it| size(it) < SMALL) {
            return small::truth(proof, self.order);
        }
        Some(rows::truth(proof, self))
    }

    /// The second stage of J. Its terms alternate and fall, so the rest is under the next one.
    fn taylor_series(self, proof: &mut Proof) -> Option<Polynomial> {
        let terms: (&[_], _) = match self.order {
            0 => (&[1, 0, -4, 0, 64, 0, -2304, 0], 1.0 / 147_000.0),
            _ => (&[0, 2, 0, -16, 0, 384, 0, -18432, 0], 1.0 / 1_470_000.0),
        };
        let (sum, t) =
            series::taylor(proof, (|it| it.argument(0), [-29, -14]), terms, |it| it.exact.clone())?;
        if self.order == 1 {
            // The kernel leaves undone the lanes in which this product is not exact.
            let h = t.pow(2) * -pow2(-3);
            let node = proof.node_of(&h);
            proof.nodes.insert(node, h);
        }
        proof.magnitude(t.pow(4 + self.order as u32));
        Some(sum)
    }
}
