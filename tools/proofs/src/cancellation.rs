//! Rewrites a polynomial until its large terms have cancelled, so that intervals bound it well.
//!
//! The samples say which terms are large. That only guides the rewriting: Gappa checks the identity.

use crate::algebra::{Atom, Monomial, Polynomial};
use crate::model::{Model, size_of_rational, size_of_real};
use rustc_hash::FxHashMap;

/// Past this many terms, the large ones are not going to cancel.
const MOST_TERMS: usize = 1500;

impl Model {
    /// The same polynomial, or one whose terms are not much larger than their sum.
    pub fn without_cancellation(&self, polynomial: &Polynomial) -> Polynomial {
        if polynomial.only_term().is_some() {
            return polynomial.clone();
        }
        let samples = self.samples.iter().step_by(self.samples.len().div_ceil(100));
        let sizes = samples.map(|sample| (sample, size_of_real(&sample.of(polynomial))));
        let sizes: Vec<_> = sizes.filter(|(_, size)| size.is_finite()).collect();
        if sizes.is_empty() {
            let largest =
                polynomial.terms().map(|term| self.largest(term.0) + size_of_rational(term.1));
            let largest = largest.fold(f32::NEG_INFINITY, f32::max);
            return self.within(polynomial, f64::from(largest - 40.0).exp2());
        }
        // Cancellation by structure shows in many samples, and that by accident in few.
        for quantile in [0.9, 0.5] {
            let excess = |monomial: &Monomial| {
                let mut ratios: Vec<_> =
                    sizes.iter().map(|(it, sum)| it.size(monomial) - sum).collect();
                ratios.sort_by(f32::total_cmp);
                let place = (ratios.len() as f64 * quantile) as usize;
                ratios.get(place).map_or(f32::NEG_INFINITY, |ratio| ratio - 6.0)
            };
            let rewritten = self.cancel(polynomial, excess);
            if rewritten.terms().all(|term| excess(term.0) + size_of_rational(term.1) <= 0.0) {
                return rewritten;
            }
        }
        polynomial.clone()
    }

    /// Expands the terms that can be much larger than `size`.
    pub fn within(&self, polynomial: &Polynomial, size: f64) -> Polynomial {
        self.cancel(polynomial, |monomial| self.largest(monomial) - size.log2() as f32 - 1.0)
    }

    /// Expands the terms that are large beside `budget·scale`: an error that comes within
    /// `error_margin` bits of it, and any other term that is not negligible.
    pub fn down_to(
        &self,
        polynomial: &Polynomial,
        scale: &Monomial,
        budget: f64,
        error_margin: f32,
    ) -> Polynomial {
        self.cancel(polynomial, |monomial| {
            let is_error =
                |&(atom, exponent): &(Atom, i32)| exponent > 0 && self.quantities[atom].is_error;
            let margin = if monomial.factors().iter().any(is_error) { error_margin } else { 11.0 };
            match self.largest(&monomial.times(scale, -1)) {
                // What is zero in every sample may still have terms to cancel.
                f32::NEG_INFINITY if monomial.as_atom().is_some() => f32::INFINITY,
                size => size - budget.log2() as f32 + margin,
            }
        })
    }

    /// A term is large if its `excess` and its coefficient's logarithm add up to more than zero.
    fn cancel(&self, polynomial: &Polynomial, excess: impl Fn(&Monomial) -> f32) -> Polynomial {
        let (mut polynomial, mut excesses) = (polynomial.clone(), FxHashMap::default());
        while polynomial.terms().count() < MOST_TERMS {
            let large = polynomial.terms().filter(|&(monomial, coefficient)| {
                let excess = *excesses.entry(monomial.clone()).or_insert_with(|| excess(monomial));
                excess + size_of_rational(coefficient) > 0.0
            });
            let steps: Vec<_> =
                large.filter_map(|term| Some((self.next_step(term.0)?, term))).collect();
            let Some(rank) = steps.iter().map(|(step, _)| step.rank).reduce(f64::max) else {
                break;
            };
            let mut change = Polynomial::default();
            for (step, (monomial, coefficient)) in steps.into_iter().filter(|it| it.0.rank == rank)
            {
                let rest =
                    Polynomial::term(monomial.with(step.atom, -step.power), coefficient.clone());
                change = change + rest * step.replacement;
                change.add_term(monomial.clone(), -coefficient.clone());
            }
            polynomial = polynomial + change;
        }
        polynomial
    }

    fn next_step(&self, monomial: &Monomial) -> Option<Step> {
        let rule = self.rules.iter().rfind(|(atom, power, _)| monomial.exponent(*atom) >= *power);
        if let Some((atom, power, replacement)) = rule.cloned() {
            return Some(Step { rank: f64::INFINITY, atom, power, replacement });
        }
        let can_expand = |&&(atom, exponent): &&(Atom, i32)| {
            let quantity = &self.quantities[atom];
            quantity.form.is_some() && (exponent > 0 || quantity.leading.is_some())
        };
        let rank = |atom: Atom| self.quantities[atom].rank;
        let factors = monomial.factors().iter().filter(can_expand);
        let &(atom, exponent) = factors.max_by(|a, b| rank(a.0).total_cmp(&rank(b.0)))?;
        let quantity = &self.quantities[atom];
        let whole = quantity.form.as_ref()? + self.error(atom);
        let replacement = match &quantity.leading {
            // 1/n = 1/m − (n − m)/(m·n)
            Some(leading) if exponent < 0 => {
                ((leading - whole) / Polynomial::atom(atom) + 1.0) / leading
            }
            _ => whole,
        };
        Some(Step { rank: rank(atom), atom, power: exponent.signum(), replacement })
    }
}

/// Replaces a power of an atom.
struct Step {
    rank: f64,
    atom: Atom,
    power: i32,
    replacement: Polynomial,
}
