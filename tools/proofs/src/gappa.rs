//! Gappa's syntax, and running it.

use crate::algebra::{Atom, Monomial, Polynomial};
use crate::interval::Interval;
use crate::model::{Meaning, Model};
use anyhow::{Context, Result, anyhow, ensure};
use rug::Rational;
use std::path::PathBuf;
use std::process::Command;

/// How Gappa says that a goal may be false, and that it is.
const REFUSALS: [&str; 2] =
    ["Error: some properties were not satisfied", "Error: no contradiction was found"];
/// Gappa also says which identities it knew already, with their conditions indented, and which names
/// stand for the same thing.
const HARMLESS: [&str; 3] =
    ["Warning: no need for the rewriting", " ", "Warning: renaming identifier"];
const OPTIONS: [&str; 5] = [
    "-Eprecision=160",
    "-Echange-threshold=0.0001",
    "-Eno-auto-dichotomy",
    "-Wno-null-denominator",
    "-Wno-unbound-variable",
];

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
pub fn membership(subject: &str, interval: Interval) -> String {
    let Interval { low, high, least } = interval;
    let range = |low: f64, high: f64| match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("in [{}, {}]", number(low), number(high)),
        (true, false) => format!(">= {}", number(low)),
        (false, _) => format!("<= {}", number(high)),
    };
    if interval.has_gap() {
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

/// Where the scripts of one case are written and run.
pub struct Folder(PathBuf);

impl Folder {
    pub fn new(path: PathBuf) -> Result<Self> {
        std::fs::create_dir_all(&path).with_context(|| format!("making {}", path.display()))?;
        Ok(Self(path))
    }

    /// `None` if the script is proved, and otherwise the goals that are not.
    pub fn refusal(&self, name: &str, script: &str) -> Result<Option<String>> {
        Ok(self.run(name, script)?.err())
    }

    /// Gappa's answers to goals of the form `x in ?`, as hypotheses.
    pub fn ask(&self, name: &str, script: &str) -> Result<Vec<String>> {
        let results = self.run(name, script)?.map_err(|it| anyhow!("Gappa did not bound {it}"))?;
        // Each exact end may be followed by its decimal value, in braces.
        let answer = |line: &str| line.trim().split(['{', '}']).step_by(2).collect();
        Ok(results.lines().skip(1).map(answer).collect())
    }

    /// Gappa's results, or its refusal. A hint that is not an identity is an error.
    fn run(&self, name: &str, script: &str) -> Result<Result<String, String>> {
        let path = self.0.join(format!("{name}.gappa"));
        std::fs::write(&path, script).with_context(|| format!("writing {}", path.display()))?;
        let output =
            Command::new("gappa").args(OPTIONS).arg(&path).output().context("running gappa")?;
        let messages = String::from_utf8_lossy(&output.stderr);
        let start = |mark: &str| messages.find(mark).unwrap_or(messages.len());
        let (before, goals) = messages.split_at(start(REFUSALS[0]).min(start(REFUSALS[1])));
        let (warnings, results) = before.split_at(start("Results:\n").min(before.len()));
        let is_harmless = |line: &str| HARMLESS.iter().any(|start| line.starts_with(start));
        let is_result = |line: &str| line.starts_with("  ") && line.ends_with(']');
        ensure!(
            warnings.lines().all(is_harmless)
                && results.lines().skip(1).all(is_result)
                && output.status.success() == goals.is_empty(),
            "Gappa does not accept {}: {messages:.2000}",
            path.display()
        );
        Ok(match goals {
            "" => Ok(results.into()),
            _ => Err(format!("{}\n{goals:.2000}", path.display())),
        })
    }
}
