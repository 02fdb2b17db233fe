//! How a specification steers the rewriting. A poor hint can only make a proof fail.

use crate::algebra::Polynomial;
use crate::interval::within;
use crate::model::Meaning;
use crate::proof::Proof;
use crate::trace::Node;

impl Proof {
    /// Says that `value` is close to `target`, which is to stand in for it wherever it occurs.
    pub fn close_to(&mut self, value: &Polynomial, target: &Polynomial) {
        let Some(atom) = value.only_atom().filter(|&atom| Some(atom) != target.only_atom()) else {
            return;
        };
        let Some(exact) = self.model.exact(atom).cloned() else { return };
        let target = target * (Polynomial::atom(atom) / value);
        let gap = self.model.gap(atom, &exact, &target);
        let quantity = &mut self.model.quantities[atom];
        (quantity.form, quantity.leading) = (Some(&target + gap), Some(target));
        self.bounds.forget();
    }

    /// [`Self::close_to`], for the node that is nearest to `target`.
    pub fn approximated(&mut self, target: &Polynomial) -> Polynomial {
        let value = self.value(self.node_of(target));
        self.close_to(&value, target);
        value
    }

    /// Writes a node as its exact result plus its rounding error, so that later terms cancel at once.
    pub fn spell_out(&mut self, node: Node) {
        let exact = self.unrounded(node);
        let rounded = self.model.round(node, &exact, self.steps.precision(node));
        let error = self.model.error(rounded.only_atom().expect("it is rounded"));
        self.nodes.insert(node, exact + error);
    }

    /// The same value, in terms that are no larger than it is.
    pub fn cancelled(&mut self, value: Polynomial) -> Polynomial {
        let rewritten = self.model.without_cancellation(&value);
        self.identities.push([value, rewritten.clone()]);
        rewritten
    }

    /// A new name for a value, which is from here on known only by its ratio to `unit`. That is
    /// expected to be about `size` at most.
    pub fn summarized(
        &mut self,
        name: &str,
        value: Polynomial,
        (unit, size): (&Polynomial, f64),
    ) -> Polynomial {
        if value.is_zero() {
            return value;
        }
        let (unit, factor) = unit.only_term().expect("a unit has one term");
        let form = self.model.down_to(&value, unit, size * factor.to_f64().abs(), 0.0);
        let atom = self.model.restated(name, &value, form);
        let summary = Polynomial::atom(atom);
        self.relate(&(&summary / unit.clone()), size * factor.to_f64().abs() / 1024.0);
        self.freeze(&summary);
        summary
    }

    /// From here on, the value is known only by what has been assumed and shown of it.
    pub fn freeze(&mut self, value: &Polynomial) {
        let Some(atom) = value.only_atom() else { return };
        let quantity = &mut self.model.quantities[atom];
        (quantity.form, quantity.leading, quantity.is_frozen) = (None, None, true);
        self.rounds_closely(value);
    }

    /// Rounding to nearest errs by at most u of its result, too.
    pub fn rounds_closely(&mut self, value: &Polynomial) {
        let Some(atom) = value.only_atom() else { return };
        if let Meaning::Rounded(_, precision) = self.model.quantities[atom].meaning {
            let ratio = self.model.error(atom) / Polynomial::atom(atom);
            self.assume(ratio, within(0.5_f64.powi(precision as i32)));
        }
    }

    /// From here on, `value^power` is written as `replacement`, which must be the same thing.
    pub fn replace(&mut self, value: &Polynomial, power: i32, replacement: Polynomial) {
        let atom = value.only_atom().expect("only an atom is replaced");
        let unit = (Polynomial::atom(atom) / value).pow(power.unsigned_abs());
        self.model.rules.push((atom, power, replacement * unit));
    }

    /// Names something that a term of the test's scale, or of an exact sum, is about as large as.
    pub fn magnitude(&mut self, value: impl Into<Polynomial>) {
        self.magnitudes.extend(value.into().only_term().map(|term| term.0.clone()));
    }

    /// Names each magnitude so far times `factor`, for a result that the kernel multiplies by that.
    pub fn multiply_magnitudes(&mut self, factor: &Polynomial) {
        for magnitude in self.magnitudes.clone() {
            self.magnitude(factor * magnitude);
        }
    }
}
