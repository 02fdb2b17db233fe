//! Weighted rational approximations, which Sollya does not offer, and the polynomials on which its
//! search stalls.
//!
//! Each round solves the linear least-squares problem in `numerator − function·denominator`,
//! divided by the previous denominator (Sanathanan and Koerner), and then shifts weight to the
//! points with the largest errors (Lawson), which leads towards the minimax solution.

use crate::module::{Width, real};
use rug::Float;

const POINTS: usize = 240;
const ROUNDS: usize = 40;
/// Rounds that let the denominator settle before any weight is shifted.
const EVEN_ROUNDS: usize = 6;

/// A request for `(constant + t·P(t)) / (1 + t·Q(t))` close to a function on `[0, end]`. With no
/// constant, the numerator is `P(t)`.
pub struct WeightedFit<'a> {
    /// The function's value, and what an error in it is multiplied by in the final result.
    pub function: &'a dyn Fn(&Float) -> (Float, Float),
    pub constant: Option<fn(Width) -> Float>,
    pub end: f64,
    /// How many coefficients P and Q have.
    pub terms: (usize, usize),
}

pub struct Solution {
    pub p: Vec<f64>,
    pub q: Vec<f64>,
    /// The largest weighted error at the points.
    pub error: f64,
}

struct Point {
    t: Float,
    value: Float,
    gain: Float,
    weight: f64,
    denominator: Float,
}

impl WeightedFit<'_> {
    pub fn solve(&self, width: Width) -> Solution {
        let constant = self.constant.map_or(real(0.0), |constant| constant(width));
        let first = u32::from(self.constant.is_some());
        let mut points: Vec<Point> = (0..POINTS)
            .map(|index| {
                let t =
                    (real(index as f64 + 0.5) / (2 * POINTS) as u32).sin_pi().square() * self.end;
                let (value, gain) = (self.function)(&t);
                Point { t, value, gain, weight: 1.0, denominator: real(1.0) }
            })
            .collect();
        // The unknowns as (power, whether in Q), with the low powers, which matter most, first.
        let mut unknowns: Vec<(u32, bool)> = (first..first + self.terms.0 as u32)
            .map(|power| (power, false))
            .chain((1..=self.terms.1 as u32).map(|power| (power, true)))
            .collect();
        unknowns.sort_unstable();

        let mut solution = Solution { p: Vec::new(), q: Vec::new(), error: f64::INFINITY };
        for round in 0..ROUNDS {
            let equations = triangular_equations(&points, &unknowns, &constant);
            let exact = substitute(&equations, Float::clone);
            let rounded = substitute(&equations, |x| real(width.round(x)));
            let errors = |values: &[Float], point: &Point| {
                let (mut numerator, mut denominator) = (constant.clone(), real(1.0));
                for (&(power, in_q), value) in unknowns.iter().zip(values) {
                    *if in_q { &mut denominator } else { &mut numerator } +=
                        power_of(&point.t, power) * value;
                }
                (
                    ((numerator / &denominator - &point.value) * &point.gain).to_f64().abs(),
                    denominator,
                )
            };

            let error = points.iter().map(|point| errors(&rounded, point).0).fold(0.0, f64::max);
            if error < solution.error {
                let part = |wanted: bool| {
                    let values = unknowns.iter().zip(&rounded);
                    values
                        .filter(|(unknown, _)| unknown.1 == wanted)
                        .map(|(_, x)| x.to_f64())
                        .collect()
                };
                solution = Solution { p: part(false), q: part(true), error };
            }
            for point in &mut points {
                let (own_error, denominator) = errors(&exact, point);
                point.denominator = denominator;
                if round >= EVEN_ROUNDS {
                    point.weight *= own_error / error;
                }
            }
        }
        solution
    }
}

fn power_of(t: &Float, power: u32) -> Float {
    rug::ops::Pow::pow(t.clone(), power)
}

/// The normal equations, eliminated so that row `i` has only the unknowns up to `i`. Each row ends
/// with its right-hand side.
fn triangular_equations(
    points: &[Point],
    unknowns: &[(u32, bool)],
    constant: &Float,
) -> Vec<Vec<Float>> {
    let count = unknowns.len();
    let mut rows = vec![vec![real(0.0); count + 1]; count];
    for point in points {
        let weight = (point.gain.clone() / &point.denominator).square() * point.weight;
        let term = |&(power, in_q): &(u32, bool)| {
            let power = power_of(&point.t, power);
            if in_q { -power * &point.value } else { power }
        };
        let terms: Vec<Float> =
            unknowns.iter().map(term).chain([point.value.clone() - constant]).collect();
        for (row, term) in rows.iter_mut().zip(&terms) {
            let weighted = weight.clone() * term;
            row.iter_mut().zip(&terms).for_each(|(sum, other)| *sum += &weighted * other);
        }
    }
    for last in (1..count).rev() {
        let pivot = rows[last].clone();
        for row in &mut rows[..last] {
            let factor = row[last].clone() / &pivot[last];
            row.iter_mut().zip(&pivot).for_each(|(entry, other)| *entry -= &factor * other);
        }
    }
    rows
}

/// Solves for each unknown in turn, so that the later ones make up for the rounding of the earlier.
fn substitute(rows: &[Vec<Float>], round: impl Fn(&Float) -> Float) -> Vec<Float> {
    let mut values: Vec<Float> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let mut rest = row[rows.len()].clone();
        row.iter().zip(&values).for_each(|(entry, value)| rest -= entry * value);
        values.push(round(&(rest / &row[index])));
    }
    values
}
