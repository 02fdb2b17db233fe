//! From traced operations to quantities. The exact sums and products are lemmas.

use crate::algebra::Polynomial;
use crate::interval::{ANYTHING, between, sizes, within};
use crate::model::{Meaning, size_of_rational};
use crate::proof::Proof;
use crate::trace::Operation::*;
use crate::trace::{Node, Steps};

/// What makes `a − hi` exact, where `hi` is a rounded sum of `a` and `other`.
pub struct Precondition {
    a: Polynomial,
    hi: Polynomial,
    other: Polynomial,
    /// Whether `other` is a product that an FMA adds, or a float.
    is_product: bool,
    precision: u32,
}

/// Exact operations that were recognised by their steps.
enum Exact {
    /// The node is the error of `hi`, a sum or a product of two floats (Knuth; Dekker).
    Remainder { hi: Node },
    /// The same for a sum whose first term is a multiple of the other's last place (Dekker).
    OrderedRemainder { hi: Node, a: Node },
    /// The node is `a − hi`, where `hi` is an FMA that adds to `a`.
    Difference { hi: Node, a: Node },
    /// The node is a sum of `a` and a product that cancels it (Sterbenz).
    Cancellation { product: Node, a: Node },
}

impl Steps {
    /// The two halves of Dekker's product, where rounding the bits gives the first.
    fn halves(&self, whole: Node) -> Option<[Node; 2]> {
        let precision = self.precision(whole);
        let (half_unit, all) =
            (1_u64 << ((precision - 1) / 2), u64::MAX >> if precision == 24 { 32 } else { 0 });
        let constant =
            |bits| self.operations.iter().position(|it| *it == (Constant(bits), precision));
        let raised = self.find(IntAdd(whole, constant(half_unit)?))?;
        let high = self.find(And(raised, constant(!(2 * half_unit - 1) & all)?))?;
        Some([high, self.find(Sub(whole, high))?])
    }

    /// The node that holds the error of `hi` with no precondition.
    pub fn remainders(&self, hi: Node) -> Option<Node> {
        let find = |operation| self.find(operation);
        match self.operation(hi) {
            Mul(a, b) => find(Neg(hi)).and_then(|negated| find(Fma(a, b, negated))).or_else(|| {
                let ([a1, a2], [b1, b2]) = (self.halves(a)?, self.halves(b)?);
                let first = find(Sub(find(Mul(a1, b1))?, hi))?;
                let products = [(a1, b2), (a2, b1), (a2, b2)];
                products.into_iter().try_fold(first, |sum, (a, b)| find(Add(sum, find(Mul(a, b))?)))
            }),
            Add(a, b) => {
                let b_part = find(Sub(hi, a))?;
                find(Add(find(Sub(a, find(Sub(hi, b_part))?))?, find(Sub(b, b_part))?))
            }
            _ => None,
        }
    }

    fn exactness(&self, node: Node) -> Option<Exact> {
        if let Add(difference, b) = self.operation(node)
            && let Sub(a, hi) = self.operation(difference)
            && self.operation(hi) == Add(a, b)
        {
            return Some(Exact::OrderedRemainder { hi, a });
        }
        if let Add(b, difference) = self.operation(node)
            && let Sub(a, hi) = self.operation(difference)
            && self.operation(hi) == Add(b, a)
        {
            return Some(Exact::OrderedRemainder { hi, a });
        }
        if let Sub(a, hi) = self.operation(node)
            && matches!(self.operation(hi), Fma(_, _, addend) if addend == a)
        {
            return Some(Exact::Difference { hi, a });
        }
        if let Add(product, a) = self.operation(node)
            && matches!(self.operation(product), Mul(..))
            && self.remainders(product).is_some_and(|low| self.find(Add(node, low)).is_some())
        {
            return Some(Exact::Cancellation { product, a });
        }
        (0..node).find(|&hi| self.remainders(hi) == Some(node)).map(|hi| Exact::Remainder { hi })
    }
}

impl Proof {
    /// What a node holds.
    pub fn value(&mut self, node: Node) -> Polynomial {
        if let Some(value) = self.nodes.get(&node) {
            return value.clone();
        }
        let value = self.translate(node);
        self.nodes.insert(node, value.clone());
        value
    }

    /// The node itself, or what it selects in this case.
    pub fn selected(&mut self, node: Node) -> Node {
        match self.steps.operation(node) {
            Select(mask, a, b) if !self.nodes.contains_key(&node) => {
                let chosen = if self.branch(|sample| sample.bits[mask] == 1) { a } else { b };
                self.selected(chosen)
            }
            _ => node,
        }
    }

    fn translate(&mut self, node: Node) -> Polynomial {
        if let Some(number) = self.steps.constant(node) {
            return number.into();
        }
        if let Some(operand) = self.steps.magnitude_of(node) {
            return self.signed(operand, operand);
        }
        let is_sign = |it: Node| self.model.samples.iter().all(|sample| sample.node(it) == 0.0);
        match self.steps.operation(node) {
            Neg(a) => -self.value(a),
            Widen(a) => self.value(a),
            Select(..) => {
                let selected = self.selected(node);
                self.value(selected)
            }
            Xor(a, sign) if is_sign(sign) => self.signed(a, sign),
            Add(..) | Sub(..) | Mul(..) | Div(..) | Fma(..) | Sqrt(_) => self.arithmetic(node),
            operation => {
                self.problems.push(format!("node {node}, {operation:?}, needs a cut"));
                self.cut(&format!("n{node}"), node, ANYTHING)
            }
        }
    }

    fn signed(&mut self, node: Node, sign: Node) -> Polynomial {
        let is_negative = self.branch(|sample| sample.node(sign).is_sign_negative());
        if is_negative { -self.value(node) } else { self.value(node) }
    }

    /// The result of a node's operation, before it is rounded.
    pub fn unrounded(&mut self, node: Node) -> Polynomial {
        match self.steps.operation(node) {
            Add(a, b) => self.value(a) + self.value(b),
            Sub(a, b) => self.value(a) - self.value(b),
            Mul(a, b) => self.value(a) * self.value(b),
            Fma(a, b, c) => self.value(a) * self.value(b) + self.value(c),
            Div(a, b) => {
                let divisor = self.value(b);
                self.value(a) / self.model.define(&format!("n{b}"), &divisor)
            }
            Sqrt(a) => {
                let radicand = self.value(a);
                let (meaning, name) = (Meaning::Root(radicand.clone()), format!("root{node}"));
                let root =
                    self.model.add(&name, meaning, node as f64, |it| it.of(&radicand).sqrt());
                let root = Polynomial::atom(root);
                // Gappa's check of identities does not know that a root's square is the radicand.
                let zero = self.model.define(&format!("zero{node}"), &(root.pow(2) - &radicand));
                self.freeze(&zero);
                self.assume(&zero / &radicand, within(1e-100));
                self.assume(root.pow(2) / &radicand, between(1.0, 1.0));
                self.replace(&root, 2, radicand + zero);
                root
            }
            _ => self.value(node),
        }
    }

    /// The exact result less the rounded one.
    fn remainder(&mut self, hi: Node) -> Polynomial {
        let (exact, rounded) = (self.unrounded(hi), self.value(hi));
        match rounded.only_atom() {
            _ if exact == rounded => Polynomial::default(),
            Some(atom) if self.model.exact(atom) == Some(&exact) => -self.model.error(atom),
            _ => exact - rounded,
        }
    }

    fn arithmetic(&mut self, node: Node) -> Polynomial {
        let precision = self.steps.precision(node);
        let require = |this: &mut Self, a, hi| {
            let is_product = match this.steps.operation(hi) {
                Fma(_, factor, _) => !this.value(factor).is_power_of_two(),
                _ => false,
            };
            let (a, sum, hi) = (this.value(a), this.unrounded(hi), this.value(hi));
            this.preconditions.push(Precondition { other: sum - &a, a, hi, is_product, precision });
        };
        match self.steps.exactness(node) {
            Some(Exact::Remainder { hi }) => return self.remainder(hi),
            Some(Exact::OrderedRemainder { hi, a }) => {
                require(self, a, hi);
                return self.remainder(hi);
            }
            Some(Exact::Difference { hi, a }) => {
                require(self, a, hi);
                return self.unrounded(node);
            }
            Some(Exact::Cancellation { product, a }) => {
                let (product, a) = (self.unrounded(product), self.value(a));
                let a = self.model.define("addend", &a);
                if !product.is_zero() {
                    // That leaves room for the product's rounding.
                    self.require(&product / &a, between(-1.9999, -0.50001));
                }
                return self.unrounded(node);
            }
            None => {}
        }
        let exact = self.unrounded(node);
        let operands: Vec<_> =
            self.steps.operation(node).operands().into_iter().map(|it| self.value(it)).collect();
        if operands.iter().all(Polynomial::is_constant) {
            return self.model.samples[0].node(node).into();
        }
        // A float times a power of two is a float.
        let is_scaled =
            |operand: &Polynomial| match operand.terms().next().zip(exact.terms().next()) {
                Some(((_, old), (_, new))) => {
                    let factor = Polynomial::from(new.clone() / old);
                    factor.is_power_of_two() && operand * factor == exact
                }
                None => false,
            };
        if exact.is_zero() || operands.iter().any(is_scaled) {
            return exact;
        }
        if self.spells_out {
            self.spell_out(node);
            return self.nodes[&node].clone();
        }
        // Rounding commutes with powers of two, and the estimates of intervals would overflow.
        let exponent = exact.only_term().map_or(0.0, |term| size_of_rational(term.1));
        let unit = if exponent > 500.0 { f64::from(exponent.floor()).exp2() } else { 1.0 };
        self.model.round(node, &(exact / unit), precision) * unit
    }

    /// Makes goals of the preconditions so far.
    pub fn establish_preconditions(&mut self) {
        for precondition in std::mem::take(&mut self.preconditions) {
            self.establish(precondition);
        }
    }

    fn establish(&mut self, Precondition { a, hi, other, is_product, precision }: Precondition) {
        if a.is_zero() || a == hi {
            return;
        }
        let a = self.model.define("addend", &a);
        // A power of two is a multiple of the last place of far larger numbers.
        let is_power =
            a.is_power_of_two() || a.only_atom().is_some_and(|it| self.powers_of_two.contains(&it));
        let most = if is_power { 2_f64.powi(precision as i32 - 1) } else { 1.0 };
        self.compare(a.only_term().expect("it was just defined").0);
        let ratio = other / &a;
        if !is_product {
            return self.show(ratio, within(most));
        }
        // Sterbenz's lemma.
        if self.bounds.sum(&self.model, &ratio, 1e-6).interval.low >= -0.5 {
            return self.show(ratio, between(-0.5, most));
        }
        // Otherwise both are multiples of the last place of one binade, and their difference is in
        // that binade or below it.
        let least = self.bounds.sum(&self.model, &hi, 1e-6).interval.least;
        let start = least.log2().floor().exp2();
        for term in [&a, &hi] {
            self.show(term, sizes(start, 8.0 * start));
        }
        let error = hi.only_atom().map_or_else(Polynomial::default, |atom| self.model.error(atom));
        self.show(ratio * a + error, within(2.0 * start));
    }
}
