//! Rational approximations with a certified relative error.

use crate::certificate::{Certificate, horner};

use crate::module::{Module, Width, literal, real};
use crate::weighted_fit::WeightedFit;
use anyhow::Result;
use rug::Float;

const CERTIFIED_PIECES: u32 = 160;

/// A request for `P(x)/Q(x)`, or for an odd function `x·P(x²)/Q(x²)`, on `[0, high]`.
pub struct Rational {
    pub name: &'static str,
    pub function: fn(Float) -> Float,
    pub odd: bool,
    pub high: f64,
    /// In the numerator and in the denominator.
    pub terms: (usize, usize),
}

impl Module {
    pub fn rational(&mut self, constant: &str, request: Rational) -> Result<()> {
        let Rational { name, function, odd, high, terms } = request;
        let quotient = |x: Float| if odd { function(x.clone()) / x } else { function(x) };
        let relative = |t: &Float| {
            let value = quotient(if odd { t.clone().sqrt() } else { t.clone() });
            (value.clone(), value.recip())
        };
        let end = if odd { high * high } else { high };
        let ratio =
            WeightedFit { function: &relative, constant: None, end, terms: (terms.0, terms.1 - 1) };
        let solution = ratio.solve(Width::Double);
        let (p, q) = (solution.p, [vec![1.0], solution.q].concat());

        let mut certificate = Certificate::default();
        let half = high / f64::from(2 * CERTIFIED_PIECES);
        for piece in 0..CERTIFIED_PIECES {
            let centre = (f64::from(2 * piece + 1) * half * 1048576.0).round() / 1048576.0;
            let variable = format!("({centre:.20} + x)^{}", if odd { 2 } else { 1 });
            let [p, q] = [&p, &q]
                .map(|c| horner(&c.iter().copied().map(real).collect::<Vec<_>>(), &variable));
            certificate.cover(&p, &q, |h| quotient(h + centre), (-1.001 * half, 1.001 * half));
        }
        let error = certificate.error()?;

        let form = if odd { "x*P(x^2)/Q(x^2)" } else { "P(x)/Q(x)" };
        let field =
            |coefficients: &[f64], error| literal(coefficients, error).replace('\n', "\n    ");
        self.item(
            &format!("`{name}` is about `{form}` on `[0, {high}]`.\nThe relative error is under 2^{:.2}.", error.log2() + 0.005),
            &format!(
                "pub const {constant}: super::Rational<{}, {}> = super::Rational {{\n    \
                 numerator: {},\n    denominator: {},\n}};",
                terms.0,
                terms.1,
                field(&p, error),
                field(&q, 0.0),
            ),
        );
        Ok(())
    }
}
