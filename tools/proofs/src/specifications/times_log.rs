//! `xlogy` and `xlog1py`: a logarithm, times x.

use super::singles::{Logarithm, Reduction};
use super::{allow_subnormal, logarithm, logarithm_step, pow2, scaled_like, series, unshifted};
use crate::algebra::Polynomial;
use crate::interval::{between, sizes};
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::statement::DoubleDouble;
use crate::trace::{Claim, Node, Operation};
use halfulp::internals::Format;
use halfulp_check::probe::Stage;
use rug::Float;

pub fn rows<const PLUS_ONE: bool>() -> Vec<[f64; 2]> {
    let one = if PLUS_ONE { 0.0 } else { 1.0 };
    let small = (9..110).flat_map(|it| [-0.99, 0.71].map(|side| [one + side * pow2(-it), 0.0]));
    let rows = if PLUS_ONE { logarithm::rows_less_one() } else { logarithm::rows() };
    let factors = [0.7, -1.3, 3.0, 1e-312].into_iter().cycle();
    rows.into_iter().chain(small).zip(factors).map(|([y, _], x)| [x, y]).collect()
}

/// The logarithm's argument, less 1.
fn excess<const PLUS_ONE: bool>(sample: &Sample) -> Float {
    sample.argument(1) - u8::from(!PLUS_ONE)
}

/// The second stage: P·(1 − t/2 + t²/3 − …), where P is the product of two significands.
fn short_product<T: Format, const PLUS_ONE: bool>(proof: &mut Proof) -> Option<Polynomial> {
    // Of a smaller t, only the sign counts. The bound then has a second term.
    let least = T::ROUNDOFF * T::ROUNDOFF / 16.0;
    proof.only(|it| excess::<PLUS_ONE>(it).abs() >= least)?;
    let [product, low, small, bound] = proof.claim.nodes()[..] else {
        unreachable!("it is a series")
    };
    proof.claim = Claim::Series { terms: [product, low, small], bound: proof.operands(bound)[0] };

    let [first, second] = proof.operands_of(product);
    let p = proof.cut("a", first, between(pow2(32), pow2(33)))
        * proof.cut("b", second, between(1.0, 2.0));
    let [_, square] = proof.operands_of(low);
    let t = proof.operands(proof.operands(square)[1])[0];
    let t = proof.cut("t", t, sizes(least, pow2(if T::IS_DOUBLE { -20 } else { -9 })));
    let last_terms = proof.operands(proof.operands(small)[1]);
    for node in last_terms {
        let value = proof.value(node);
        proof.rounds_closely(&value);
    }
    proof.magnitude(&p * t.pow(2));
    let near = &p * series::of_inverses(&t, &[1, -2, 3, -4, 5]);
    Some(proof.with_error(("rest", 0.17), near, &p * t.pow(5), scaled_like(&p)))
}

fn edge<const PLUS_ONE: bool>(proof: &mut Proof) -> Option<Polynomial> {
    proof.only(|it| it.arguments[1].is_finite() && it.arguments[0].is_finite())?;
    let product = unshifted(proof);
    let [factor, normalized] = proof.operands_of(product);
    // Both parts have their sign taken off, and the scale too.
    let nodes = proof.operands_of::<2>(normalized).map(|it| proof.operands(it)[0]);
    let scale = proof.operands(proof.operands(proof.last_product_with(factor))[0])[0];
    let log = if PLUS_ONE {
        let raised = |it: &Sample| {
            let y = it.argument(1);
            let shift = -108 - y.get_exp().expect("it is not zero");
            y << shift.max(0)
        };
        logarithm_step::of_one_plus(proof, (nodes, scale), 1.0, raised)?
    } else {
        logarithm_step::of_float(proof, [0, nodes[0], scale], |it| it.argument(1))?
    };
    let log = logarithm_step::cut(proof, &log);
    let x = proof.cut("x", factor, between(1.0, 2.0));
    let (product, size) = (proof.value(product), &x * log.hi);
    allow_subnormal(proof, &product);
    // A power of two is taken out of a tiny y, as if the logarithm were linear there.
    Some(proof.with_error(("slack", pow2(-108)), x * log.exact, &size, scaled_like(&size)))
}

pub fn double<const PLUS_ONE: bool>(proof: &mut Proof) -> Option<Polynomial> {
    match proof.path.stage {
        Stage::Second => return short_product::<f64, PLUS_ONE>(proof),
        Stage::Edge => return edge::<PLUS_ONE>(proof),
        Stage::Main => {}
    }
    let ln = if PLUS_ONE {
        // The sum is exact, but for a perturbation.
        let [lo, hi] = logarithm::division(proof);
        let parts = DoubleDouble { nodes: [hi, lo], low: 1.0, error: 0.01 };
        logarithm::corrected(proof, parts, |it| real(it.node(hi)), |it| it.argument(1).ln_1p())
    } else {
        let [ln, r] = logarithm::ln(proof, |it| it.argument(1), false);
        proof.magnitude(r.pow(2));
        ln
    };
    let x = proof.cut("x", proof.operands(proof.claim.nodes()[0])[0], sizes(pow2(-500), pow2(500)));
    proof.multiply_magnitudes(&x);
    Some(x * ln)
}

pub fn single<const PLUS_ONE: bool>(proof: &mut Proof) -> Option<Polynomial> {
    if proof.path.stage == Stage::Second {
        return short_product::<f32, PLUS_ONE>(proof);
    }
    let logarithm = Logarithm {
        certificate: certificate!(logarithm::LN_WIDE),
        of_two: real(2.0).ln(),
        reduction: Reduction::NearestPower { addend: f64::from(u8::from(PLUS_ONE)), place: 1 },
    };
    let [x, _] = proof.operands_of(proof.claim.nodes()[0]);
    let x = proof.cut("x", x, sizes(pow2(-149), pow2(128)));
    let [exact, near] = logarithm.at(proof);
    let rounded = proof.approximated(&near);
    if PLUS_ONE {
        // This gives a zero its sign, and changes nothing else.
        let log = proof.node_of(&near);
        let is_sign = |&it: &Node| {
            it > log && matches!(proof.steps.operation(it), Operation::Other("or", ..))
        };
        let signed = proof.used().find(is_sign).expect("the sign is put on");
        proof.exactly(signed, rounded);
    }
    proof.freeze(&near);
    proof.magnitude(&x * near);
    Some(x * exact)
}
