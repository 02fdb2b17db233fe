//! The precise logarithm, as a step of a longer kernel.

use super::logarithm::{division, ln};
use super::{pow2, series};
use crate::interval::{between, within};
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::statement::{DoubleDouble, U};
use crate::step::{Estimate, Known};
use crate::trace::Node;
use halfulp::internals::tables::logarithm::LOG_CUBIC_TAIL;
use halfulp_check::probe::Stage;
use rug::Float;

/// The bound, in units of the kernel's scale: the size of the result, plus a multiple of |r|³.
const ERROR: f64 = 1.1 / (1_u128 << 77) as f64;

/// The relative error in units of u², where |r|³ is at most `cube` times the result.
pub fn relative_error(proof: &Proof, cube: f64) -> f64 {
    let roundings = if proof.path.is_fused() { 5.0 } else { 6.0 };
    ((roundings * U / 2.99 + LOG_CUBIC_TAIL.error) * cube + ERROR) / (U * U)
}

/// ln x, for a float x. The first part is `hi`, and the nodes from `start` on go into it.
pub fn of_float(
    proof: &mut Proof,
    [start, hi, scale]: [Node; 3],
    x: impl Fn(&Sample) -> Float + Copy + 'static,
) -> Option<Estimate> {
    let estimate =
        Estimate::new((proof.fast_sum(hi), 1.001 * U), (scale, ERROR), move |it| x(it).ln());
    estimate.prove(proof, "the logarithm", |proof, _| {
        proof.start = start;
        let [ln, r] = ln(proof, x, true);
        proof.magnitude(r.pow(3));
        Some(ln)
    })
}

/// ln(1 + t). An edge path takes a series for a small t, and does not normalize that. The error is
/// to be at most `share` of the usual bound.
pub fn of_one_plus(
    proof: &mut Proof,
    (nodes, scale): ([Node; 2], Node),
    share: f64,
    t: impl Fn(&Sample) -> Float + Copy + 'static,
) -> Option<Estimate> {
    let (is_edge, exact) = (proof.path.stage == Stage::Edge, move |it: &Sample| t(it).ln_1p());
    let low = if is_edge { 1.001 * pow2(-29) } else { 1.001 * U };
    let estimate = Estimate::new((nodes, low), (scale, share * ERROR), exact);
    estimate.prove(proof, "the logarithm", |proof, _| {
        if is_edge && proof.case("small", |it| t(it).abs() < pow2(-28)) {
            let (sum, t) = series::taylor(proof, (t, [-110, -28]), (&[0, 1, -2, 3], 0.26), exact)?;
            let first_term = proof.selected(nodes[0]);
            proof.exactly(first_term, t);
            return Some(sum);
        }
        // The sum is exact, but for a perturbation, or a 1 that is left out beside a huge argument.
        let [lo, hi] = division(proof);
        let sum = proof.cut("hi", hi, between(U, f64::MAX));
        let q = DoubleDouble { nodes: [hi, lo], low: 1.0, error: 0.0 }.excess(proof, &sum, exact);
        let [mut ln, r] = ln(proof, |it| real(it.node(hi)), true);
        let is_near = ln.only_atom().is_none();
        if is_near && !is_edge && proof.case("a sum of 1", |it| it.node(hi) == 1.0) {
            let node = *proof.nodes.iter().find(|it| *it.1 == r).expect("r was cut").0;
            ln = proof.exactly(node, 0.0);
            proof.magnitude(&q);
        } else {
            if is_near {
                // r is then a multiple of the last place that q is under half of.
                proof.assume(&q / &r, within(0.501));
            }
            proof.magnitude(r.pow(3));
        }
        Some(proof.with_error(("slack", 0.52 * U * U), ln + q, 1.0, exact))
    })
}

/// Makes variables of a logarithm and of its scale, which is at least as large.
pub fn cut(proof: &mut Proof, estimate: &Estimate) -> Known {
    let known = estimate.cut(proof, "L", within(746.0), within(747.0));
    proof.assume(&known.hi / &known.scale, within(1.0));
    known
}
