//! The square root of a double-double whose first part is R². It is R·(1 + λ/2 − …), for the
//! double-double's excess λ.

use super::pow2;
use crate::algebra::Polynomial;
use crate::interval::between;
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::statement::DoubleDouble;
use crate::trace::{Node, Operation};
use rug::Float;

/// The node that takes a square root, or the hardware's estimate of its inverse.
pub fn find(proof: &Proof) -> Node {
    let is_root = |&node: &Node| {
        matches!(
            proof.steps.operation(node),
            Operation::Sqrt(_) | Operation::Other("rough_inverse_root", ..)
        )
    };
    proof.used().find(is_root).expect("a root is taken")
}

/// R, and the root of the `exact` number that the radicand stands for. The nodes in `refined` are
/// within 4u of R or of its inverse, and are from here on known only by that.
pub fn of_parts(
    proof: &mut Proof,
    radicand: DoubleDouble,
    exact: impl Fn(&Sample) -> Float,
    refined: &[Node],
) -> [Polynomial; 2] {
    let (node, [hi, _]) = (find(proof), radicand.nodes);
    let root = proof.unknown("R", between(pow2(-500), pow2(512)), |it| real(it.node(hi)).sqrt());
    proof.nodes.insert(hi, root.pow(2));
    let excess = radicand.excess(proof, &root.pow(2), &exact);
    let inverse = Polynomial::from(1.0) / &root;
    let first = match proof.steps.operation(node) {
        Operation::Sqrt(_) => proof.model.round(node, &root, 53),
        _ => proof.with_error(("guess_error", pow2(-14)), inverse.clone(), &inverse, |it| {
            real(it.node(node))
        }),
    };
    proof.nodes.insert(node, first);
    for &node in refined {
        let is_root =
            proof.model.samples.iter().all(|it| (it.node(node) / it.near(&root) - 1.0).abs() < 0.5);
        let target = if is_root { &root } else { &inverse };
        let gap = proof.value(node) - target;
        let gap = proof.summarized("gap", gap, (target, proof.roundoff(node)));
        proof.nodes.insert(node, target + gap);
    }
    proof.magnitude(&root);
    let near = &root * (&excess * 0.5 + 1.0);
    let weight = &root * excess.pow(2);
    [root, proof.with_error(("rest", 0.126), near, weight, |it| exact(it).sqrt())]
}
