//! A row is c0 + c1·h + c2·h² + c3·h³ + h⁴·Q(h), whose first four coefficients have two parts. One
//! proof serves a whole table, since it knows the terms only by their ratios.

use super::{Bessel, LARGE, SMALL};
use crate::algebra::Polynomial;
use crate::interval::within;
use crate::proof::Proof;
use crate::specifications::long_row::columns;
use crate::statement::U;
use crate::trace::Node;
use halfulp::internals::tables::bessel::{J0_ROWS, J1_ROWS, ROW_ERRORS, Y0_ROWS, Y1_ROWS};

/// The generator checks that the sizes of the terms add up to at most 12 times the function. A low
/// part's term is at most 1.01u of that sum.
const SPREAD: f64 = 12.2;

impl Bessel {
    /// Where each row starts and ends.
    pub(super) fn intervals(self) -> impl Iterator<Item = [f64; 2]> {
        let from = move |start: f64| {
            let is_geometric = self.is_second_kind && start < 8.0;
            let end = if is_geometric {
                f64::from_bits(start.to_bits() + (1 << 47))
            } else {
                start + 0.25
            };
            (start < LARGE).then_some([start, end.min(LARGE)])
        };
        let first = from(if self.is_second_kind { SMALL } else { 0.0 });
        std::iter::successors(first, move |&[_, end]| from(end))
    }

    fn row_at(self, x: f64) -> &'static [f64; 16] {
        if !self.is_second_kind {
            return &[&J0_ROWS, &J1_ROWS][self.order].0[(4.0 * x) as usize];
        }
        let key = x.min(8.0).to_bits().wrapping_add((x.max(8.0) + 56.0).to_bits() << 3);
        &[&Y0_ROWS, &Y1_ROWS][self.order].0[(key >> 47) as usize % 512]
    }

    /// The most that the terms of Q with these powers are of |c4| + |c5·h|, in any row. For all of
    /// them together, and for each but the first, that is at the largest h.
    fn share_of_tail(self, powers: std::ops::Range<usize>) -> f64 {
        let of_row = |[start, end]: [f64; 2]| {
            let row = self.row_at(start);
            let reach = (row[0] - start).max(end - row[0]);
            let coefficients = [&row[5..12], &[f64::from_bits(row[11].to_bits() << 28)]].concat();
            let size = |power: usize| coefficients[power].abs() * reach.powi(power as i32);
            powers.clone().map(size).sum::<f64>() / (size(0) + size(1))
        };
        // The margin is for a key that rounds up, and for the kernel's roundings of the divisor.
        self.intervals().map(of_row).fold(0.0, f64::max) * (1.0 + 1e-9)
    }
}

pub fn truth(proof: &mut Proof, function: Bessel) -> Polynomial {
    let (columns, claim) = (columns(proof), proof.claim.nodes());
    let (highs, lows) = (&columns[1..5], &columns[12..]);
    let of_tail = [&columns[5..12], &[proof.user_of(columns[11])]].concat();
    let [_, _, first_term] = proof.mul_add(proof.operands(claim[2])[0]);
    let [tail, h, _] = proof.mul_add(proof.user_of(lows[3]));

    let h = proof.cut("h", h, within(0.32));
    let tail_size = proof.cut("tail_size", proof.operands(first_term)[1], within(1e30));
    let mut term =
        |name, node, power: usize| proof.cut(name, node, within(1e30)) * h.pow(power as u32);
    let mut terms = |name, nodes: &[Node]| -> Vec<_> {
        nodes.iter().enumerate().map(|(power, &node)| term(name, node, power)).collect()
    };
    let [of_tail, highs, lows] = [terms("q", &of_tail), terms("c", highs), terms("c_lo", lows)];
    let sum = |terms: &[Polynomial]| terms.iter().fold(Polynomial::default(), |sum, it| sum + it);

    let q = proof.define("Q", sum(&of_tail));
    proof.assume(&q / &tail_size, within(function.share_of_tail(0..8)));
    for (power, term) in of_tail.iter().enumerate() {
        let share = if power == 0 { 1.0 + 1e-9 } else { function.share_of_tail(power..power + 1) };
        proof.assume(term / &tail_size, within(share));
    }
    let tail = proof.value(tail);
    proof.close_to(&tail, &q);
    proof.freeze(&q);

    let polynomial = sum(&highs) + sum(&lows) + q * h.pow(4);
    let whole = proof.define("P", polynomial.clone());
    let tail_size = tail_size * h.pow(4);
    for term in highs.iter().chain([&tail_size]) {
        proof.assume(term / &whole, within(SPREAD));
    }
    lows.iter().for_each(|term| proof.assume(term / &whole, within(SPREAD * U)));

    let [hi, _] = [claim[0], claim[1]].map(|node| proof.value(node));
    // The generator aligns the high parts so that they add exactly.
    proof.preconditions.clear();
    proof.close_to(&hi, &whole);
    proof.compare_with(&hi, &whole);
    proof.magnitude(tail_size);
    proof.magnitude(&whole);
    let error = ROW_ERRORS[2 * usize::from(function.is_second_kind) + function.order];
    // The generator's error is relative to the function, which is a little larger than P at most.
    proof.with_error(("table_error", error * (1.0 + 1e-9)), polynomial, whole, |it| {
        let is_flipped = !function.is_second_kind && function.order == 1 && it.arguments[0] < 0.0;
        if is_flipped { -it.exact.clone() } else { it.exact.clone() }
    })
}
