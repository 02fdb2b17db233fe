//! ln|B(a, b)| = ±F(|a|) ± (F(|b|) − F(|s|)) + ln|d(s)/(d(a)·d(b))| in `f64`, where s = a + b. Each term
//! is a piece, so a case here only adds them up.

use super::quotients::{prove_product, prove_quotient};
use super::values::log_of_divisor;
use super::{expansions, factorial, logarithms};
use crate::algebra::Polynomial;
use crate::interval::{between, sizes};
use crate::model::{Sample, real};
use crate::piece::Piece;
use crate::proof::Proof;
use crate::specifications::bounded::Term;
use crate::specifications::sine_step::Divisor;
use crate::specifications::{pow2, scaled_like, series, sum_of};
use crate::trace::{Node, Operation};
use halfulp::internals::Format;
use halfulp_check::probe::Stage;

/// The share of a divisor's bound that the error of its logarithm takes.
const DIVISOR_SHARE: f64 = 0.991;

/// The error of a divisor's logarithm is nearly the divisor's relative error.
fn of_divisor(proof: &mut Proof) -> Option<Polynomial> {
    let [hi, lo, _] = proof.claim.nodes()[..] else { unreachable!("it is an estimate") };
    let (known, _) = Divisor::prove(proof)?.cut(proof);
    let excess = (known.exact - proof.value(hi) - proof.value(lo)) / known.hi;
    let exact = |it: &Sample| &it.exact - sum_of(it, [hi, lo]).ln();
    let error = proof.with_error(("rest", pow2(-50)), excess.clone(), excess, exact);
    proof.state(error, &[known.scale * DIVISOR_SHARE])
}

/// What ln|d(x)| has beyond the logarithm of the parts, where x is the sum of the inputs.
fn divisor_error(
    proof: &mut Proof,
    ([hi, lo], bound): ([Node; 2], Node),
    inputs: impl Fn(&Proof) -> Vec<Node>,
) -> Polynomial {
    if proof.case("an exact divisor", |it| it.steps.constant(bound) == Some(0.0)) {
        return 0.0.into();
    }
    let inputs = inputs(proof);
    let x = |it: &Sample| inputs.iter().fold(real(0.0), |sum, &node| sum + it.node(node));
    let exact = |it: &Sample| log_of_divisor(x(it), true);
    proof.set_apart(
        Piece { name: "a divisor", specify: of_divisor },
        (&inputs, [hi, lo, bound]),
        exact,
    );
    let bound = proof.cut("bound", bound, between(pow2(-99), pow2(-60)));
    let error = |it: &Sample| exact(it) - sum_of(it, [hi, lo]).ln();
    proof.with_error(("error", DIVISOR_SHARE), 0.0.into(), bound, error)
}

/// ln|d(s)/(d(a)·d(b))|, times the power of two that the kernel puts in.
fn log_of_divisors(proof: &mut Proof, term: Term) -> Polynomial {
    let [above, below] = prove_quotient(proof, logarithms::argument(proof, term));
    let ([a, b], s) = (prove_product(proof, below), proof.operands_of(above[0]));
    let quotient = |it: &Sample| sum_of(it, s) / sum_of(it, a) / sum_of(it, b);
    let [log, _] = logarithms::of_sum(proof, (term, true), quotient);

    let [of_factors, of_sum] = proof.operands_of(proof.operands(proof.user_of(term.bound))[1]);
    let turn = |proof: &Proof| {
        let is_shift = |&node: &Node| match proof.steps.operation(node) {
            Operation::Add(_, it) => proof.steps.constant(it) == Some(f64::SHIFTER / 512.0),
            _ => false,
        };
        let hi = proof.operands(proof.used().rfind(is_shift).expect("the angle is reduced"))[0];
        vec![hi, proof.steps.remainders(hi).expect("the angle has two parts")]
    };
    let mut log = log + divisor_error(proof, (s, of_sum), turn);
    for factor in [a, b].into_iter().zip(proof.operands(of_factors)) {
        let size = |proof: &Proof| vec![proof.operands(proof.operands(factor.0[0])[2])[2]];
        log = log - divisor_error(proof, factor, size);
    }
    log
}

/// F(b) − F(s) = S(b) − S(s) − (b + 1/2)·ln(1 + c/b) − c·(ln s − 1), where s = b + c.
fn far_difference(proof: &mut Proof, [ratio, log, series]: [Term; 3]) -> Polynomial {
    let [[c, _], [b, _]] = prove_quotient(proof, logarithms::ratio(proof, ratio));
    let of_ratio = logarithms::one_plus_ratio(proof, ratio, [c, b]);
    let [of_s, bound] = logarithms::of_sum(proof, (log, true), |it| sum_of(it, [b, c]));
    let [series, _] = expansions::difference(proof, series.raw[0], [c, b]);

    // ln s is over 4, so taking 1 from it is exact.
    proof.assume(bound, between(pow2(-75), 1.0));
    let takes_log =
        |&it: &Node| matches!(proof.steps.operation(it), Operation::Sub(a, _) if a == log.parts[0]);
    let less_one = proof.used().find(takes_log).expect("1 is taken off");
    let exact = proof.unrounded(less_one);
    proof.nodes.insert(less_one, exact);

    let c = proof.cut("c", c, sizes(pow2(-230), pow2(121)));
    proof.cut("b", b, between(127.0, pow2(301)));
    let factor = proof.operands(proof.used().find(|&it| {
        matches!(proof.steps.operation(it), Operation::Mul(a, _) if a == ratio.parts[0])
    }).expect("the logarithm is multiplied"))[1];
    let [hi, lo] = proof.fast_sum(factor).map(|node| proof.value(node));
    proof.establish_preconditions();
    proof.freeze(&hi);
    series - (hi + lo) * of_ratio - c * (of_s - 1.0)
}

/// The term, with the sign that the kernel gives it at this node.
pub fn signed(proof: &mut Proof, node: Node, term: Polynomial) -> Polynomial {
    let sign = proof.operands(node)[1];
    if proof.branch(|it| it.node(sign).is_sign_negative()) { -term } else { term }
}

fn edge_path(proof: &mut Proof) -> Option<Polynomial> {
    if let Some(terms) = expansions::terms_near_one(proof) {
        return expansions::near_one(proof, terms);
    }
    let terms = Term::all(proof);
    let [ref others @ .., own, log] = terms[..] else { unreachable!("there are two last terms") };
    let difference = if proof.case("far", |_| others.len() == 3) {
        far_difference(proof, [others[0], others[1], others[2]])
    } else {
        &factorial::cut(proof, others[0])[0] - &factorial::cut(proof, others[1])[0]
    };
    let [own, bound] = factorial::cut(proof, own);
    let [first, second] = proof.operands_of(proof.operands(proof.claim.nodes()[0])[0]);
    let near = signed(proof, first, own) + signed(proof, second, difference);
    let near = near + log_of_divisors(proof, log);
    // A term may be negligible in every sample of a case, which would not show that it cancels.
    proof.spells_out = true;
    // Extreme exponents are brought in, and F of a tiny number is left out.
    Some(proof.with_error(("slack", pow2(-20)), near.clone(), bound, scaled_like(&near)))
}

fn main_path(proof: &mut Proof) -> Polynomial {
    let terms: [Term; 4] = Term::all(proof).try_into().ok().expect("there are four terms");
    let [a, b, s] = [0, 1, 2].map(|at| factorial::cut(proof, terms[at]));
    prove_quotient(proof, logarithms::argument(proof, terms[3]));
    let quotient = |it: &Sample| it.argument(0).recip() + it.argument(1).recip();
    let [log, bound] = logarithms::of_sum(proof, (terms[3], false), quotient);
    let near = &a[0] + &b[0] - &s[0] + log;
    proof.with_error(("slack", pow2(-60)), near, bound, |it| it.exact.clone())
}

/// Where one argument is 1, the result is −ln|x| of the other.
fn second_stage(proof: &mut Proof) -> Option<Polynomial> {
    let t = |it: &Sample| it.argument(usize::from(it.arguments[0] == 1.0)).abs() - 1_u8;
    series::log1p_of(proof, t)
}

pub fn betaln(proof: &mut Proof) -> Option<Polynomial> {
    match proof.path.stage {
        Stage::Main => Some(main_path(proof)),
        Stage::Edge => edge_path(proof),
        Stage::Second => second_stage(proof),
    }
}
