//! The two series that both widths of `betaln` take: Stirling's at two places, and the one around (1, 1).

use super::logarithms;
use super::quotients::OF_FLOATS;
use super::values::stirling_difference;
use crate::algebra::Polynomial;
use crate::interval::{between, sizes, within};
use crate::model::{PRECISION, Sample, real};
use crate::piece::Piece;
use crate::proof::{Proof, constant};
use crate::specifications::bounded::{Term, scale_of};
use crate::specifications::{pow2, series};
use crate::statement::U;
use crate::trace::{Node, Operation};
use halfulp::internals::tables::expansions::LOG_FACTORIAL_SERIES;
use rug::Float;
use std::sync::LazyLock;

/// The error of the difference: relative to it, and absolute.
const DIFFERENCE_ERRORS: [f64; 2] = [7.7 * U, 1.0 / (1_u128 << 73) as f64];

/// The inputs are b and c, and then b + c and c/b as the kernel has them.
fn of_difference(proof: &mut Proof) -> Option<Polynomial> {
    let [b, s] =
        [0, 2].map(|node| Polynomial::from(1.0) / proof.cut("z", node, between(127.0, pow2(302))));
    let t = proof.cut("t", 3, sizes(pow2(-540), 1.0));
    let ratio = |it: &Sample| it.argument(1) / it.arguments[0];
    let exact_t = proof.with_error(("error_of_t", 1.001 * OF_FLOATS[0] * U), t.clone(), &t, ratio);
    let inverse = |it: &Sample| (it.argument(0) + it.arguments[1]).recip();
    let exact_s = proof.with_error(("error_of_s", U), s.clone(), &s, inverse);
    let later = |inverse| series::of_inverses(inverse, &[0, 0, 0, -360, 0, 1260, 0, -1680]);
    let near = exact_t * &exact_s / 12.0 + later(&b) - later(&exact_s);
    // Both rests are positive, and under their first terms.
    let rest = ("rest", 127_f64.powi(-9) / 1187.0);
    let truth = proof.with_error(rest, near, 1.0, |it| it.exact.clone());

    let value = proof.value(proof.claim.nodes()[0]);
    // The later terms cancel as the first ones do.
    proof.assume(t * s / &value, between(11.99, 12.01));
    proof.rounds_closely(&value);
    proof.state(&value - truth, &[value * DIFFERENCE_ERRORS[0], DIFFERENCE_ERRORS[1].into()])
}

/// S(b) − S(b + c), and a variable for the node that holds it.
pub fn difference(proof: &mut Proof, node: Node, [c, b]: [Node; 2]) -> [Polynomial; 2] {
    let [t, inverse] = proof.operands_of(proof.mul_add(node)[0]);
    let piece = Piece { name: "the difference of Stirling's series", specify: of_difference };
    let exact = |it: &Sample| stirling_difference(it.node(b), it.node(c));
    proof.set_apart(piece, (&[b, c, proof.operands(inverse)[1], t], [node; 3]), exact);
    let value = proof.cut("series", node, within(1.0 / 3000.0));
    let errors = [&value * DIFFERENCE_ERRORS[0], DIFFERENCE_ERRORS[1].into()];
    [proof.with_errors(value.clone(), &errors, exact), value]
}

/// The most that |α| + |β| is.
const REACH: f64 = 1.0 / 64.0;

/// (−1)^k·ζ(k)/k from k = 2 on, for a sum to 2^-200.
static COEFFICIENTS: LazyLock<Vec<Float>> = LazyLock::new(|| {
    let size = |k: u32| Float::with_val(PRECISION, Float::zeta_u(k)) / k;
    (2..37).map(|k| if k % 2 == 0 { size(k) } else { -size(k) }).collect()
});

/// The sum of each coefficient times q(k), where q(k + 1) = σ·q(k) + α^(k − 1) + β^(k − 1).
fn exact_sum([alpha, beta]: [f64; 2]) -> Float {
    let (mut q, mut powers, mut sum) = (real(2.0), [real(alpha), real(beta)], real(0.0));
    for coefficient in COEFFICIENTS.iter() {
        sum += &q * coefficient;
        q = q * (real(alpha) + beta) + &powers[0] + &powers[1];
        powers[0] *= alpha;
        powers[1] *= beta;
    }
    sum
}

/// Its first terms, as [`exact_sum`] has them.
fn first_terms([alpha, beta, sigma]: &[Polynomial; 3]) -> Polynomial {
    let (mut q, mut sum) = (sigma * 3.0, constant(COEFFICIENTS[0].clone()) * 2.0);
    for (power, coefficient) in (2..).zip(&COEFFICIENTS[1..=LOG_FACTORIAL_SERIES.len()]) {
        sum = sum + &q * constant(coefficient.clone());
        q = q * sigma + alpha.pow(power) + beta.pow(power);
    }
    sum
}

/// The last two terms of the kernel, if it takes the series around (1, 1).
pub fn terms_near_one(proof: &mut Proof) -> Option<[Term; 2]> {
    let terms = Term::all(proof).last_chunk().copied();
    let terms = terms.filter(|it: &[Term; 2]| proof.steps.constant(it[0].raw[0]).is_some());
    proof.case("near (1, 1)", |_| terms.is_some());
    terms
}

/// ln B(1 + α, 1 + β) = −ln(1 + σ) − αβ·[`exact_sum`], where σ = α + β.
pub fn near_one(proof: &mut Proof, [series, log]: [Term; 2]) -> Option<Polynomial> {
    let tails = std::iter::successors(Some(proof.operands(series.raw[1])[1]), |&it| {
        Some(proof.steps.mul_add(it)?[2])
    });
    let first = tails.take(LOG_FACTORIAL_SERIES.len()).last().expect("the series has terms");
    let q = proof.mul_add(first)[0];
    let sigma = proof.mul_add(q)[1];
    let offsets: [Node; 2] = proof.operands_of(sigma);
    let exact = |it: &Sample| exact_sum(offsets.map(|node| it.node(node)));
    let [alpha, beta] = offsets.map(|node| proof.cut("offset", node, within(REACH)));
    let reach = proof.cut("m", scale_of(proof, series.own_bound), between(U, REACH));
    let budget = proof.steps.constant(proof.operands(series.own_bound)[1]).expect("it is constant");
    let (hi, errors) =
        (proof.value(series.raw[0]), [&reach * (0.99 * budget), (2.0 * U * U).into()]);
    let most_low = within(1.3 * REACH);

    if proof.aside("the sum over k") {
        // α and β are short, so σ and 3σ are exact.
        let variables = [alpha, beta, proof.cut("sigma", sigma, within(REACH))];
        proof.exactly(q, &variables[2] * 3.0);
        variables.iter().for_each(|it| proof.assume(it / &reach, within(1.0)));
        // |q(k)|/k is at most m^(k − 2).
        let rest = ("rest", 1.001 * REACH.powi(9) / (1.0 - REACH));
        let truth = proof.with_error(rest, first_terms(&variables), reach, exact);
        let lo = proof.value(series.raw[1]);
        proof.require(lo.clone(), most_low);
        return proof.state(hi + lo - truth, &errors);
    }
    let lo = proof.cut("tail", series.raw[1], most_low);
    let (sum, product) = (proof.with_errors(hi + lo, &errors, exact), alpha * beta);
    if proof.steps.precision(0) == f32::MANTISSA_DIGITS {
        // In `f32`, σ is zero or at least 2^-24, and αβ is exact.
        proof.rule_out("small");
        let node = proof.steps.find(Operation::Mul(offsets[0], offsets[1]));
        proof.exactly(node.expect("α and β are multiplied"), &product);
    }
    proof.magnitude(&product);
    proof.magnitude(&product * reach);
    let near = -(sum * &product + logarithms::one_plus(proof, log, sigma));
    Some(proof.with_error(("slack", pow2(-120)), near, product, |it| it.exact.clone()))
}
