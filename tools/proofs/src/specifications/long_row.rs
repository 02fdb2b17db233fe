//! A row of high degree is c0 + h·(c1 + c2·h + h²·Q(h)), whose first three coefficients have two
//! parts. One proof serves a whole table, since it knows the terms only by their ratios.

use crate::algebra::Polynomial;
use crate::interval::within;
use crate::model::Sample;
use crate::proof::Proof;
use crate::statement::U;
use crate::trace::{Node, Operation};
use halfulp::internals::tables::Expansions;
use rug::Float;

/// For each row, the largest size of h and the coefficients of Q.
pub type Tails = Vec<(f64, &'static [f64])>;

/// Of a table on the grid of 1 + x with so many bits. Q's coefficients are in the columns from 3 to
/// `last`.
pub fn on_grid<const WIDTH: usize>(rows: &'static [[f64; WIDTH]], bits: i32, last: usize) -> Tails {
    let reach = |row: i32| 33.0 / 64.0 * 2_f64.powi((row >> bits) - bits) * (1.0 + 1e-9);
    (0..).zip(rows).map(|(number, row)| (reach(number), &row[3..=last])).collect()
}

pub struct Row {
    pub h: Polynomial,
    pub polynomial: Polynomial,
    /// The terms before the tail, the tail itself, and the terms of that.
    head: Vec<Polynomial>,
    pub tail: Polynomial,
    tail_terms: Vec<Polynomial>,
}

/// The factors and the addend of a product and sum in two parts, and those of its low part's addend.
fn horner_step(proof: &Proof, [hi, lo]: [Node; 2]) -> [[Node; 3]; 2] {
    let high = match proof.steps.operation(hi) {
        Operation::Add(c, product) => [proof.operands(product)[0], proof.operands(product)[1], c],
        _ => proof.mul_add(hi),
    };
    [high, proof.mul_add(proof.operands(lo)[1])]
}

/// The nodes of a row's columns, in order.
pub fn columns(proof: &Proof) -> Vec<Node> {
    let mut columns = Vec::from_iter(proof.loads().into_iter().map(|load| load.0));
    columns.sort_by_key(|&node| match proof.steps.operation(node) {
        Operation::Table(address, _) => address,
        _ => unreachable!("it is loaded"),
    });
    columns
}

/// The first part of a coefficient, and the sum of both.
pub fn coefficient(proof: &mut Proof, [hi, lo]: [Node; 2]) -> [Polynomial; 2] {
    let (hi, lo) = (proof.cut("c", hi, within(1e30)), proof.cut("c_lo", lo, within(1e15)));
    proof.assume(&lo / &hi, within(2.0 * U));
    [hi.clone(), hi + lo]
}

impl Row {
    /// h·(c1 + c2·h + h²·Q), given the two parts of its second factor.
    pub fn without_constant(proof: &mut Proof, slope: [Node; 2], tails: &Tails) -> Self {
        let [[c2, h, c1], [inner, _, c1_lo]] = horner_step(proof, slope);
        let [q, _, c2_lo] = proof.mul_add(inner);
        let [is_in_q, is_in_h] = [q, h].map(|node| proof.steps.ancestors(&[node]));
        let mut columns = columns(proof);
        columns.retain(|&node| is_in_q[node] && !is_in_h[node]);

        let most = |of: &dyn Fn(f64, &[f64]) -> f64| {
            let rows = tails.iter().filter(|row| row.1[0] != 0.0);
            within(rows.map(|&(reach, c)| of(reach, c)).fold(0.0, f64::max) * (1.0 + 1e-9))
        };
        let size = |reach: f64, c: &[f64], power: usize| c[power].abs() * reach.powi(power as i32);
        let least = |reach, c: &[f64]| {
            c[0].abs() - (1..c.len()).map(|power| size(reach, c, power)).sum::<f64>()
        };
        let h = proof.cut("h", h, most(&|reach, _| reach));
        let cut = |(power, &node): (usize, _)| {
            proof.cut("c", node, most(&|_, c| c[power].abs())) * h.pow(power as u32)
        };
        let terms: Vec<_> = columns.iter().enumerate().map(cut).collect();
        let whole = proof.define("Q", terms.iter().fold(Polynomial::default(), |sum, it| sum + it));
        for (power, term) in terms.iter().enumerate() {
            proof.assume(term / &whole, most(&|reach, c| size(reach, c, power) / least(reach, c)));
        }
        let q = proof.value(q);
        proof.close_to(&q, &whole);
        proof.freeze(&whole);

        let [[c1, first], [c2, second]] =
            [[c1, c1_lo], [c2, c2_lo]].map(|it| coefficient(proof, it));
        // The generator checks that the leading terms add exactly.
        proof.value(slope[1]);
        proof.preconditions.clear();
        let tail = h.pow(3) * whole;
        proof.magnitude(&tail);
        Self {
            polynomial: first * &h + second * h.pow(2) + &tail,
            head: vec![c1 * &h, c2 * h.pow(2)],
            tail_terms: terms.iter().map(|term| term * h.pow(3)).collect(),
            tail,
            h,
        }
    }

    /// The whole row, given its two parts before they are normalized.
    pub fn of(proof: &mut Proof, nodes: [Node; 2], tails: &Tails) -> Self {
        let [[slope, _, c0], [slope_lo, _, c0_lo]] = horner_step(proof, nodes);
        let mut row = Self::without_constant(proof, [slope, slope_lo], tails);
        let [c0, constant] = coefficient(proof, [c0, c0_lo]);
        proof.value(nodes[1]);
        proof.preconditions.clear();
        row.polynomial = row.polynomial + constant;
        row.head.push(c0);
        row
    }

    /// Assumes that the tail is at most `share` of `unit`, and each other term at most 8 times it.
    pub fn relate_to(&self, proof: &mut Proof, unit: &Polynomial, share: f64) {
        proof.assume(&self.tail / unit, within(share));
        self.head.iter().for_each(|term| proof.assume(term / unit, within(8.0)));
        proof.magnitude(unit);
    }
}

/// The tabulated `function`, given the first part of the normalized row.
pub fn expansion(
    proof: &mut Proof,
    (table, hi): (Expansions, Node),
    function: impl Fn(&Sample) -> Float,
) -> Polynomial {
    let nodes = proof.operands_of(hi);
    let row = Row::of(proof, nodes, &on_grid(&table.rows.0, 4, 12));
    let head = proof.value(nodes[0]);
    // The generator checks that each of the first two terms is over four times the later ones.
    row.relate_to(proof, &head, 0.1);
    // The certificate is of the polynomial before Q's coefficients were rounded.
    let mut errors: Vec<_> = row.tail_terms.iter().map(|term| term * U).collect();
    errors.extend([head, row.tail].map(|part| part * (1.001 * table.error)));
    proof.with_errors(row.polynomial, &errors, function)
}
