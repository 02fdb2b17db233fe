//! A piece is a part of a trace that is proved by itself, from its inputs. Wherever a path takes the
//! same steps, their samples are pooled, so a kernel with many branches proves each piece once.

use crate::algebra::Polynomial;
use crate::model::Sample;
use crate::proof::Proof;
use crate::trace::{Claim, Node, Operation, Steps};
use rug::Float;
use std::collections::HashSet;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Piece {
    pub name: &'static str,
    /// Its first nodes are the inputs, and its claim has the outputs.
    pub specify: fn(&mut Proof) -> Option<Polynomial>,
}

impl Operation {
    fn renumbered(self, new: impl Fn(Node) -> Node) -> Self {
        use Operation::*;
        match self {
            Argument(_) | Constant(_) => self,
            Table(address, key) => Table(address, new(key)),
            Add(a, b) => Add(new(a), new(b)),
            Sub(a, b) => Sub(new(a), new(b)),
            Mul(a, b) => Mul(new(a), new(b)),
            Div(a, b) => Div(new(a), new(b)),
            Fma(a, b, c) => Fma(new(a), new(b), new(c)),
            Sqrt(a) => Sqrt(new(a)),
            Neg(a) => Neg(new(a)),
            Widen(a) => Widen(new(a)),
            Select(mask, a, b) => Select(new(mask), new(a), new(b)),
            Xor(a, b) => Xor(new(a), new(b)),
            And(a, b) => And(new(a), new(b)),
            IntAdd(a, b) => IntAdd(new(a), new(b)),
            Equal(a, b) => Equal(new(a), new(b)),
            Other(name, operands, number) => Other(name, operands.map(new), number),
        }
    }
}

/// What a node's value comes from, with the later ones prevailing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Constants,
    Outside,
    Inputs,
}

impl Steps {
    /// A mask counts for nothing, since each case is on one side of it.
    fn sources(&self, inputs: &[Node]) -> Vec<Source> {
        let mut sources: Vec<Source> = Vec::new();
        for (node, &(operation, precision)) in self.operations.iter().enumerate() {
            let operands = operation.operands().into_iter().map(|it| sources[it]);
            sources.push(match operation {
                _ if inputs.contains(&node) => Source::Inputs,
                _ if precision == 0 => Source::Constants,
                Operation::Argument(_) => Source::Outside,
                _ => operands.max().unwrap_or(Source::Constants),
            });
        }
        sources
    }

    /// Lists a node after its operands, unless the piece does not look into it.
    fn list(&self, node: Node, is_opaque: &impl Fn(Node) -> bool, nodes: &mut Vec<Node>) {
        if nodes.contains(&node) {
            return;
        }
        if !is_opaque(node) {
            self.operation(node).operands().iter().for_each(|&it| self.list(it, is_opaque, nodes));
        }
        nodes.push(node);
    }

    /// The steps from the inputs to the outputs, and the node that each was.
    fn between(&self, inputs: &[Node], outputs: [Node; 3]) -> (Self, Vec<Node>) {
        let sources = self.sources(inputs);
        let is_opaque = |node| self.precision(node) == 0 || sources[node] == Source::Outside;
        let (mut used, mut old) = (inputs.to_vec(), inputs.to_vec());
        outputs.iter().for_each(|&node| self.list(node, &is_opaque, &mut used));
        // The others go where they are first used, so the rest of the trace does not change the order.
        used.retain(|&node| sources[node] == Source::Inputs);
        used.sort();
        used.iter().for_each(|&node| self.list(node, &is_opaque, &mut old));

        let new = |node| old.iter().position(|&it| it == node).expect("it was kept");
        let step = |(place, &node): (usize, &Node)| {
            let operation = match self.operation(node) {
                _ if place < inputs.len() => Operation::Argument(place),
                _ if is_opaque(node) => Operation::Other("outside", [0; 2], place as u32),
                operation => operation.renumbered(new),
            };
            (operation, self.precision(node))
        };
        let [hi, lo, bound] = outputs.map(new);
        let claims = vec![Claim::Estimate { hi, lo, bound, ends: None }];
        let operations = old.iter().enumerate().map(step).collect();
        (Self { operations, claims, ..Self::default() }, old)
    }
}

impl Proof {
    /// Has the piece proved, so that this case may rely on it. `exact` is what its outputs stand for.
    pub fn set_apart(
        &mut self,
        piece: Piece,
        (inputs, outputs): (&[Node], [Node; 3]),
        exact: impl Fn(&Sample) -> Float,
    ) {
        let (steps, old) = self.steps.between(inputs, outputs);
        let steps = Arc::new(steps);
        let of_piece = |it: &Sample| Sample {
            arguments: std::array::from_fn(|at| inputs.get(at).map_or(0.0, |&node| it.node(node))),
            exact: exact(it),
            steps: steps.clone(),
            bits: old.iter().map(|&node| it.bits[node]).collect(),
            values: vec![],
            sizes: vec![],
        };
        self.pieces.push((piece, self.model.samples.iter().map(of_piece).collect()));
    }
}

/// The pieces that are still to be proved.
#[derive(Default)]
pub struct Pools(Vec<(Piece, Vec<Sample>)>);

impl Pools {
    pub fn add(&mut self, (piece, samples): (Piece, Vec<Sample>)) {
        let is_same = |pool: &&mut (Piece, Vec<Sample>)| {
            pool.0.name == piece.name && pool.1[0].steps == samples[0].steps
        };
        match self.0.iter_mut().find(is_same) {
            Some(pool) => pool.1.extend(samples),
            None => self.0.push((piece, samples)),
        }
    }

    pub fn take(&mut self) -> Option<(Piece, Vec<Sample>)> {
        let ((piece, mut samples), mut seen) = (self.0.pop()?, HashSet::new());
        samples.retain(|it| seen.insert(it.bits.clone()));
        Some((piece, samples))
    }
}
