//! The quantities of a proof: what each is, and its value for each sample.

use crate::algebra::{Atom, Monomial, Polynomial};
use crate::trace::{Node, Steps};
use rug::{Float, Rational};
use std::sync::Arc;

/// Enough for the cube of the smallest reduced argument to stand out from 1.
pub const PRECISION: u32 = 768;

pub fn real(value: f64) -> Float {
    Float::with_val(PRECISION, value)
}

#[derive(Clone, PartialEq)]
pub enum Meaning {
    /// Only its hypotheses are known.
    Unknown,
    /// The nearest number of this precision.
    Rounded(Polynomial, u32),
    /// A rounded atom, less what was rounded.
    Error(Atom),
    Defined(Polynomial),
    Root(Polynomial),
}

pub struct Quantity {
    pub name: String,
    pub meaning: Meaning,
    /// What is defined or rounded, written so that little of it cancels. Without one, the quantity
    /// is never expanded.
    pub form: Option<Polynomial>,
    /// The term of the form that it is close to, if one stands out.
    pub leading: Option<Polynomial>,
    /// A higher rank is expanded first.
    pub rank: f64,
    /// Whether it is an error, which is not expected to cancel.
    pub is_error: bool,
    pub is_frozen: bool,
}

/// One call of the kernel.
#[derive(Clone)]
pub struct Sample {
    pub arguments: [f64; 3],
    /// The function's exact value.
    pub exact: Float,
    pub steps: Arc<Steps>,
    pub bits: Vec<u64>,
    /// Of each atom, and the base-2 logarithms of their sizes.
    pub values: Vec<Float>,
    pub sizes: Vec<f32>,
}

impl Sample {
    pub fn argument(&self, place: usize) -> Float {
        real(self.arguments[place])
    }

    pub fn node(&self, node: Node) -> f64 {
        self.steps.number(node, self.bits[node])
    }

    pub fn of(&self, polynomial: &Polynomial) -> Float {
        let term = |(monomial, coefficient): (&Monomial, &Rational)| {
            let mut product = Float::with_val(PRECISION, coefficient);
            for &(atom, exponent) in monomial.factors() {
                (0..exponent).for_each(|_| product *= &self.values[atom]);
                (exponent..0).for_each(|_| product /= &self.values[atom]);
            }
            product
        };
        let terms: Vec<_> = polynomial.terms().map(term).collect();
        Float::with_val(PRECISION, Float::sum(terms.iter()))
    }

    /// The nearest `f64` to a value.
    pub fn near(&self, polynomial: &Polynomial) -> f64 {
        self.of(polynomial).to_f64()
    }

    /// The base-2 logarithm of a monomial's size.
    pub fn size(&self, monomial: &Monomial) -> f32 {
        monomial.factors().iter().map(|&(atom, exponent)| self.sizes[atom] * exponent as f32).sum()
    }
}

pub fn size_of_real(value: &Float) -> f32 {
    let (significand, exponent) = value.to_f32_exp();
    significand.abs().log2() + exponent as f32
}

pub fn size_of_rational(value: &Rational) -> f32 {
    size_of_real(&Float::with_val(24, value))
}

#[derive(Default)]
pub struct Model {
    pub quantities: Vec<Quantity>,
    pub samples: Vec<Sample>,
    /// Each says that this power of an atom is to be written as the polynomial.
    pub rules: Vec<(Atom, i32, Polynomial)>,
}

impl Model {
    pub fn add(
        &mut self,
        name: &str,
        meaning: Meaning,
        rank: f64,
        value: impl Fn(&Sample) -> Float,
    ) -> Atom {
        for sample in &mut self.samples {
            let value = value(sample);
            // Most values are floats, and multiply far sooner as such.
            let value = if value == value.to_f64() { Float::with_val(53, value) } else { value };
            sample.sizes.push(size_of_real(&value));
            sample.values.push(value);
        }
        let atom = self.quantities.len();
        let is_taken = self.quantities.iter().any(|it| it.name == name);
        let name = if is_taken { format!("{name}_{atom}") } else { name.into() };
        let is_error = matches!(meaning, Meaning::Error(_));
        self.quantities.push(Quantity {
            name,
            meaning,
            form: None,
            leading: None,
            rank,
            is_error,
            is_frozen: false,
        });
        atom
    }

    fn existing(&self, meaning: &Meaning) -> Option<Atom> {
        self.quantities.iter().position(|it| it.meaning == *meaning)
    }

    /// A rank just above that of every atom in the polynomial.
    pub fn rank_above(&self, polynomial: &Polynomial) -> f64 {
        polynomial.atoms().map(|atom| self.quantities[atom].rank).fold(0.0, f64::max) + 1e-3
    }

    fn with_form(&mut self, atom: Atom, form: Polynomial) -> Polynomial {
        let quantity = &mut self.quantities[atom];
        quantity.leading = form.only_term().map(|_| form.clone());
        quantity.form = Some(form);
        Polynomial::atom(atom)
    }

    pub fn define(&mut self, name: &str, polynomial: &Polynomial) -> Polynomial {
        if polynomial.is_constant() || polynomial.only_atom().is_some() {
            return polynomial.clone();
        }
        let meaning = Meaning::Defined(polynomial.clone());
        if let Some(atom) = self.existing(&meaning) {
            return Polynomial::atom(atom);
        }
        let atom = self.add(name, meaning, self.rank_above(polynomial), |it| it.of(polynomial));
        self.with_form(atom, polynomial.clone())
    }

    /// A new atom for a value, which is expanded as `form` and before every earlier atom.
    pub fn restated(&mut self, name: &str, value: &Polynomial, form: Polynomial) -> Atom {
        let rank = self.quantities.iter().map(|it| it.rank).fold(0.0, f64::max) + 1e-3;
        let atom = self.add(name, Meaning::Defined(value.clone()), rank, |it| it.of(value));
        self.quantities[atom].form = Some(form);
        atom
    }

    /// What an atom's `exact` value has beyond `target`, which is to be expanded only after that.
    pub fn gap(&mut self, atom: Atom, exact: &Polynomial, target: &Polynomial) -> Polynomial {
        let (rank, gap) = (self.quantities[atom].rank, exact - target);
        if let Some(leading) = target.only_atom() {
            let unit = target / Polynomial::atom(leading);
            if matches!(&self.quantities[leading].meaning, Meaning::Defined(it) if it * unit == *exact)
            {
                return Polynomial::default();
            }
            self.quantities[leading].rank = self.quantities[leading].rank.min(rank - 2e-5);
        }
        let largest = self.samples.iter().map(|it| it.near(&gap).abs()).fold(0.0, f64::max);
        let form = self.without_cancellation(&self.within(&gap, 64.0 * largest));
        if form == gap {
            return gap;
        }
        let name = format!("gap_{}", self.name(atom));
        let new = self.add(&name, Meaning::Defined(gap.clone()), rank - 1e-5, |it| it.of(&gap));
        (self.quantities[new].form, self.quantities[new].is_error) = (Some(form), true);
        Polynomial::atom(new)
    }

    /// The rounded atom. The next one is its error.
    pub fn round(&mut self, node: Node, exact: &Polynomial, precision: u32) -> Polynomial {
        let meaning = Meaning::Rounded(exact.clone(), precision);
        if let Some(atom) = self.existing(&meaning) {
            return Polynomial::atom(atom);
        }
        let rank = self.rank_above(exact).max(node as f64);
        // Quotients and roots are not exact at any precision, so their last bits are dropped.
        let round = |it: &Sample| {
            let sizes = exact.terms().map(|term| it.size(term.0) + size_of_rational(term.1));
            let shifter = real(1.0) << (sizes.fold(-9999.0, f32::max) as i32 + 128);
            Float::with_val(
                PRECISION,
                Float::with_val(precision, it.of(exact) + &shifter - shifter),
            )
        };
        let atom = self.add(&format!("n{node}"), meaning, rank, round);
        let error = Polynomial::atom(atom) - exact;
        self.add(&format!("d{node}"), Meaning::Error(atom), rank, |it| it.of(&error));
        self.with_form(atom, self.without_cancellation(exact))
    }

    /// What an atom rounds or is defined as.
    pub fn exact(&self, atom: Atom) -> Option<&Polynomial> {
        match &self.quantities[atom].meaning {
            Meaning::Rounded(exact, _) | Meaning::Defined(exact) => Some(exact),
            _ => None,
        }
    }

    /// The defined atoms in an atom's definition, if that divides by one of them.
    pub fn terms_of_quotient(&self, atom: Atom) -> Vec<Atom> {
        let is_defined = |atom: Atom| matches!(self.quantities[atom].meaning, Meaning::Defined(_));
        let Meaning::Defined(definition) = &self.quantities[atom].meaning else { return vec![] };
        let divides = |&(atom, exponent): &(Atom, i32)| exponent < 0 && is_defined(atom);
        match definition.only_term() {
            Some((monomial, _)) if monomial.factors().iter().any(divides) => {
                definition.atoms().filter(|&atom| is_defined(atom)).collect()
            }
            _ => vec![],
        }
    }

    /// The atom's rounding error, or zero.
    pub fn error(&self, atom: Atom) -> Polynomial {
        match self.quantities[atom].meaning {
            Meaning::Rounded(..) => Polynomial::atom(atom + 1),
            _ => Polynomial::default(),
        }
    }

    /// The base-2 logarithm of the monomial's largest size among the samples.
    pub fn largest(&self, monomial: &Monomial) -> f32 {
        let sizes = self.samples.iter().map(|sample| sample.size(monomial));
        sizes.filter(|size| size.is_finite()).fold(f32::NEG_INFINITY, f32::max)
    }
}
