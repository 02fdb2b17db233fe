//! Minimax rational approximations, by moving interpolation nodes until the error is level.

use crate::certificate::{Certificate, horner};
use crate::interpolation::{chebyshev_nodes, interpolate};
use crate::module::{Module, literal, real};
use anyhow::Result;
use rug::Float;
use rug::ops::Pow;

const LEVELLING_STEPS: usize = 60;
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

fn evaluate(coefficients: &[Float], x: &Float) -> Float {
    coefficients.iter().rev().fold(real(0.0), |sum, c| sum * x + c)
}

/// Maehly's method: each step shrinks the gaps between nodes in which the error is large.
fn level(
    f: impl Fn(Float) -> Float,
    end: f64,
    (above, below): (usize, usize),
) -> (Vec<Float>, Vec<Float>) {
    let mut nodes = chebyshev_nodes(0.0, end, above + below - 1);
    nodes.reverse();
    for _ in 0..LEVELLING_STEPS {
        let (p, q) = interpolate(&f, &nodes, above);
        let ends = [&[real(end * 1e-12)], &nodes[..], &[real(end)]].concat();
        let gap = |(index, pair): (usize, &[Float])| {
            let outer =
                [(0, &pair[0]), (nodes.len(), &pair[1])].into_iter().find(|outer| outer.0 == index);
            let peak = outer.map_or((pair[0].clone() + &pair[1]) / 2, |outer| outer.1.clone());
            let error: Float = evaluate(&p, &peak) / evaluate(&q, &peak) / f(peak) - 1;
            (pair[1].clone() - &pair[0]) * error.abs().pow(-0.06)
        };
        let mut sum = real(0.0);
        let positions: Vec<Float> = ends
            .windows(2)
            .enumerate()
            .map(gap)
            .map(|gap| {
                sum += gap;
                sum.clone()
            })
            .collect();
        nodes =
            positions[..nodes.len()].iter().map(|position| position.clone() / &sum * end).collect();
    }
    interpolate(f, &nodes, above)
}

impl Module {
    pub fn rational(&mut self, constant: &str, request: Rational) -> Result<()> {
        let Rational { name, function, odd, high, terms } = request;
        let quotient = |x: Float| if odd { function(x.clone()) / x } else { function(x) };
        let (p, q) = if odd {
            level(|v| quotient(v.sqrt()), high * high, terms)
        } else {
            level(quotient, high, terms)
        };
        let [p, q] = [p, q].map(|exact| exact.iter().map(Float::to_f64).collect::<Vec<_>>());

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
