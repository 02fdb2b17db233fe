//! Gappa's syntax, and running it.

use crate::algebra::{Atom, Monomial, Polynomial};
use crate::interval::Interval;
use crate::model::{Meaning, Model};
use anyhow::{Context, Result, ensure};
use rug::Rational;
use std::path::Path;
use std::process::Command;

/// How Gappa says that a goal may be false, and that it is.
const REFUSALS: [&str; 2] =
    ["Error: some properties were not satisfied", "Error: no contradiction was found"];

pub fn rational(value: &Rational) -> String {
    if !value.denom().is_power_of_two() {
        return format!("({value})");
    }
    let zeros = value.numer().find_one(0).unwrap_or(0);
    let exponent = i64::from(zeros) + 1 - i64::from(value.denom().significant_bits());
    format!("{}b{exponent}", value.numer().clone() >> zeros)
}

pub fn number(value: f64) -> String {
    rational(&Rational::from_f64(value).expect("a bound is finite"))
}

/// That `subject` is in the interval.
pub fn membership(subject: &str, Interval { low, high, least, .. }: Interval) -> String {
    let range = |low: f64, high: f64| match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("in [{}, {}]", number(low), number(high)),
        (true, false) => format!(">= {}", number(low)),
        (false, _) => format!("<= {}", number(high)),
    };
    if low < 0.0 && high > 0.0 && least > 0.0 {
        return format!("|{subject}| {}", range(least, high.max(-low)));
    }
    format!("{subject} {}", range(low, high))
}

/// A balanced sum, whose depth is small.
pub fn sum(terms: &[String]) -> String {
    match terms {
        [] => "0".into(),
        [term] => term.clone(),
        _ => format!("({} + {})", sum(&terms[..terms.len() / 2]), sum(&terms[terms.len() / 2..])),
    }
}

/// A product of powers. Gappa knows that a square is not negative only where it is written as one.
pub fn product(powers: &[(String, i32)]) -> String {
    let side = |sign: i32| {
        let factors =
            powers.iter().filter(|power| power.1 * sign > 0).flat_map(|(base, exponent)| {
                let count = exponent.unsigned_abs() as usize;
                [vec![format!("({base}*{base})"); count / 2], vec![base.clone(); count % 2]]
                    .concat()
            });
        factors.reduce(|product, factor| format!("({product}*{factor})"))
    };
    let numerator = side(1).unwrap_or_else(|| "1".into());
    side(-1).map_or(numerator.clone(), |denominator| format!("({numerator}/{denominator})"))
}

impl Model {
    pub fn name(&self, atom: Atom) -> &str {
        &self.quantities[atom].name
    }

    pub fn monomial(&self, monomial: &Monomial) -> String {
        let factors =
            monomial.factors().iter().map(|&(atom, exponent)| (self.name(atom).into(), exponent));
        product(&factors.collect::<Vec<_>>())
    }

    pub fn polynomial(&self, polynomial: &Polynomial) -> String {
        let term = |(monomial, coefficient): (&Monomial, &Rational)| match monomial.factors() {
            [] => format!("({})", rational(coefficient)),
            _ if *coefficient == 1 => self.monomial(monomial),
            _ => format!("(({})*{})", rational(coefficient), self.monomial(monomial)),
        };
        sum(&polynomial.terms().map(term).collect::<Vec<_>>())
    }

    pub fn definition(&self, atom: Atom) -> Option<String> {
        let definition = match &self.quantities[atom].meaning {
            Meaning::Unknown => return None,
            Meaning::Rounded(exact, precision) => {
                format!("float<{precision},ne>({})", self.polynomial(exact))
            }
            Meaning::Error(of) => {
                format!("{} - {}", self.name(*of), self.polynomial(self.exact(*of)?))
            }
            Meaning::Defined(polynomial) => self.polynomial(polynomial),
            Meaning::Root(radicand) => format!("sqrt({})", self.polynomial(radicand)),
        };
        Some(format!("{} = {definition};\n", self.name(atom)))
    }
}

/// Writes the script and runs Gappa on it. The result is `None` if it is proved, and otherwise says
/// which goals are not. A hint that is not an identity is an error.
pub fn run(path: &Path, script: &str) -> Result<Option<String>> {
    std::fs::write(path, script).with_context(|| format!("writing {}", path.display()))?;
    let options = [
        "-Eprecision=160",
        "-Echange-threshold=0.0001",
        "-Eno-auto-dichotomy",
        "-Wno-null-denominator",
        "-Wno-unbound-variable",
    ];
    let output = Command::new("gappa").args(options).arg(path).output().context("running gappa")?;
    let messages = String::from_utf8_lossy(&output.stderr);
    let (warnings, goals) = messages
        .split_at(REFUSALS.iter().find_map(|it| messages.find(it)).unwrap_or(messages.len()));
    // Gappa also says which identities it knew already, with their conditions indented, and which
    // names stand for the same thing.
    let harmless = ["Warning: no need for the rewriting", " ", "Warning: renaming identifier"];
    let is_harmless = |line: &str| harmless.iter().any(|start| line.starts_with(start));
    ensure!(
        warnings.lines().all(is_harmless) && output.status.success() == goals.is_empty(),
        "Gappa does not accept {}: {:.2000}",
        path.display(),
        messages
    );
    Ok((!output.status.success()).then(|| format!("{}\n{goals:.2000}", path.display())))
}
