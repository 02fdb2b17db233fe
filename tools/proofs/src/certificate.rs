//! What Sollya certified of a polynomial, as the table generator wrote it beside the coefficients.

use crate::algebra::Polynomial;
use crate::interval::{Interval, between};
use crate::model::Sample;
use crate::proof::Proof;
use rug::Float;

#[derive(Clone, Copy)]
pub struct Certificate {
    pub name: &'static str,
    pub coefficients: &'static [f64],
    pub error: f64,
    /// The generated module's text.
    pub source: &'static str,
}

macro_rules! certificate {
    ($module:ident::$name:ident $(.$part:ident)?) => {
        $crate::certificate::Certificate {
            name: stringify!($name),
            coefficients: &halfulp::internals::tables::$module::$name$(.$part)?.coefficients,
            error: halfulp::internals::tables::$module::$name$(.$part)?.error,
            source: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/../../src/tables/",
                stringify!($module),
                ".rs"
            )),
        }
    };
}

impl Certificate {
    /// The text between the last `start` before the constant, and the next `end`.
    fn part(&self, start: &str, end: &str) -> &str {
        let before = self.source.split(&format!("pub const {}:", self.name)).next();
        let part = before.and_then(|text| text.rsplit_once(start)?.1.split(end).next());
        part.expect("the generator describes every polynomial")
    }

    fn is_in_squares(&self) -> bool {
        self.part("is about `", "`").contains("P(x^2)")
    }

    pub fn interval(&self) -> Interval {
        let number = |text: &str| {
            text.split('/')
                .map(|it| it.parse::<f64>().expect("it is a number"))
                .reduce(|a, b| a / b)
        };
        let ends: Vec<_> = self.part("on `[", "]").split(", ").filter_map(number).collect();
        between(if self.is_in_squares() { -ends[1] } else { ends[0] }, ends[1])
    }

    /// The power of x that multiplies P.
    fn factor(&self, x: &Polynomial) -> Polynomial {
        let last_term = self.part("is about `", "P(").rsplit(' ').next().unwrap_or_default();
        x.pow(match last_term.trim_end_matches('*') {
            "" => 0,
            "x" => 1,
            power => power.trim_start_matches("x^").parse().expect("it is a power of x"),
        })
    }

    /// The part of the approximation that has P in it.
    pub fn at(&self, x: &Polynomial) -> Polynomial {
        x.pow(if self.is_in_squares() { 2 } else { 1 }).series(self.coefficients) * self.factor(x)
    }
}

impl Proof {
    /// `function(x)`, as `head`, the certified polynomial and its error. That x is in the certified
    /// interval becomes a goal.
    pub fn certified(
        &mut self,
        certificate: Certificate,
        (x, head): (&Polynomial, impl Into<Polynomial>),
        function: impl Fn(Float) -> Float,
    ) -> Polynomial {
        self.show(x, certificate.interval());
        let (near, error) = (head.into() + certificate.at(x), certificate.error.next_up());
        let weight = match certificate.part("with ", ".") {
            "absolute error" => 1.0.into(),
            "absolute error in `P`" => certificate.factor(x),
            _ => return self.relatively(certificate, near, |sample| function(sample.of(x))),
        };
        let name = format!("error_of_{}", certificate.name);
        self.with_error((&name, error), near, weight, |sample| function(sample.of(x)))
    }

    /// The exact value, as an approximation whose certified error is relative.
    pub fn relatively(
        &mut self,
        certificate: Certificate,
        near: Polynomial,
        exact: impl Fn(&Sample) -> Float,
    ) -> Polynomial {
        // The error is relative to the function, which is at most this much larger.
        let most = certificate.error.next_up() * (1.0 + 2.0 * certificate.error).next_up();
        self.with_error(
            (&format!("error_of_{}", certificate.name), most),
            near.clone(),
            near,
            exact,
        )
    }
}
