//! Piecewise polynomials of 32 rows, for double-float kernels.
//!
//! Each row has its own error bound: the certified error of the polynomial, and the roundings of
//! the library's `numeric::pieces`, which this file follows step by step.

use crate::certificate::{Certificate, horner};
use crate::interpolation::{chebyshev_nodes, interpolate};
use crate::module::{Module, real};
use anyhow::{Context, Result, ensure};
use rug::Float;

/// The unit roundoff of `f32`.
const U: f64 = 1.0 / (1 << 24) as f64;
/// The columns before the coefficient of h².
const LEADING: usize = 6;
/// The certificate's models need intervals that are shorter than a row.
const PARTS: u32 = 4;

pub fn single(x: f64) -> f64 {
    (x as f32).into()
}

/// How the library evaluates a row.
#[derive(Clone, Copy, PartialEq)]
pub enum Evaluation {
    /// The term in h² is kept in double-float.
    Coarse,
    /// The argument has a low part, and c0 is a multiple of 2^-22, so that an offset adds exactly.
    Fine,
}

/// An odd function on rows that start at 0.
pub struct Pieces {
    pub function: (&'static str, fn(Float) -> Float),
    /// Where each row ends, and the next starts.
    pub ends: [f64; 32],
    pub evaluation: Evaluation,
}

/// A row's ends, with a margin for the rounding of its index.
pub fn with_margin(ends: &[f64; 32], row: usize) -> (f64, f64) {
    let margin = 1.0 / 4096.0;
    let start = row.checked_sub(1).map_or(0.0, |before| ends[before]);
    let width = ends[row] - start;
    ((start - margin * width).max(0.0), ends[row] + margin * width)
}

/// The Chebyshev polynomial of an even degree on `[-radius, radius]`, scaled so that its term in
/// h² is h². It is the smallest change to a polynomial that rounds that term.
fn chebyshev_with_unit_square(degree: usize, radius: f64) -> Vec<f64> {
    let mut terms = vec![0.0; degree + 1];
    terms[0] = -2.0 * (radius / degree as f64).powi(2);
    for k in (0..degree).step_by(2) {
        let ratio = (k * k) as f64 - (degree * degree) as f64;
        terms[k + 2] = terms[k] * ratio / ((k + 1) * (k + 2)) as f64 / (radius * radius);
    }
    terms
}

impl Pieces {
    /// What the roundings add up to at `h`, where the function is `value`.
    fn roundings(&self, row: &[f64], h: f64, value: f64) -> f64 {
        let [_, _, _, c0_lo, c1, c1_lo] = row[..LEADING] else { unreachable!() };
        let (size, coarse) = (h.abs(), self.evaluation == Evaluation::Coarse);
        let first = if coarse { 3 } else { 2 };
        let terms = &row[LEADING + first - 2..];
        let (mut sum, mut total) = (terms[terms.len() - 1], 0.0);
        for (index, c) in terms.iter().enumerate().rev().skip(1) {
            sum = sum * h + c;
            total += sum.abs() * size.powi((first + index) as i32);
        }
        let tail = sum.abs() * size.powi(first as i32);
        let linear = size * (c1_lo.abs() + U * (c1.abs() + (row[LEADING] * h).abs()));
        let constant = c0_lo.abs() + 3.0 * U * value;
        // The tail is rounded in h², two sums, the low part and the test; or in one sum, the low
        // part twice and the test. The low parts go through at most as many steps.
        U * (total + if coarse { 5.0 } else { 4.0 } * tail + 5.0 * (linear + constant))
    }

    fn row<const WIDTH: usize>(&self, number: usize) -> Result<[f64; WIDTH]> {
        let (f, degree) = (self.function.1, WIDTH - LEADING + 1);
        let (start, end) = with_margin(&self.ends, number);
        // A centre a little under the middle keeps x and its result over half of those at it.
        let centre = if number == 0 { 0.0 } else { single(start + 0.49 * (end - start)) };
        let (low, high) = (start - centre, end - centre);
        let mut c: Vec<f64> = if number == 0 {
            let nodes = chebyshev_nodes(0.0, high * high, degree.div_ceil(2));
            let odd = interpolate(|v| f(v.clone().sqrt()) / v.sqrt(), &nodes);
            odd.iter().flat_map(|c| [0.0, c.to_f64()]).chain([0.0]).take(degree + 1).collect()
        } else {
            let exact = interpolate(|h| f(h + centre), &chebyshev_nodes(low, high, degree + 1));
            exact.iter().map(Float::to_f64).collect()
        };
        let change = single(c[2]) - c[2];
        for (c, term) in c.iter_mut().zip(chebyshev_with_unit_square(degree & !1, high)) {
            *c += change * term;
        }

        let grid = 4.0 * U;
        let c0 = match self.evaluation {
            Evaluation::Coarse => single(c[0]),
            Evaluation::Fine => (c[0] / grid).round() * grid,
        };
        let mut row = [0.0; WIDTH];
        row[..LEADING].copy_from_slice(&[centre, 0.0, c0, c[0] - c0, c[1], c[1] - single(c[1])]);
        row[LEADING..].copy_from_slice(&c[2..]);
        row = row.map(single);

        let value = |h: f64| f(real(h) + centre).to_f64();
        ensure!(number == 0 || start >= centre / 2.0 && end <= 2.0 * centre, "h is inexact");
        ensure!(c0 + row[4] * low >= 0.501 * c0 && value(low) >= 0.501 * c0, "the head cancels");
        ensure!(number == 0 || value(high) <= 1.99 * c0, "the head grows too much");
        ensure!((c[2] * high).abs() <= 0.49 * c[1], "the slope changes too much");

        let pairs = [real(row[2]) + row[3], real(row[4]) + row[5]];
        let kept: Vec<_> =
            pairs.into_iter().chain(row[LEADING..].iter().map(|&c| real(c))).collect();
        let mut certificate = Certificate::default();
        let point = |part: u32, parts: u32| low + (high - low) * f64::from(part) / f64::from(parts);
        for part in 0..PARTS {
            let interval = (point(part, PARTS), point(part + 1, PARTS));
            if number == 0 {
                certificate.cover(&horner(&kept[1..], "x"), "1", |x| f(x.clone()) / x, interval);
            } else {
                certificate.cover(&horner(&kept, "x"), "1", |h| f(h + centre), interval);
            }
        }
        let approximation = certificate.error()?;

        // The low part of a fine argument is under u·x and good to 2^-14, and the slope is under 1.2.
        let of_argument =
            if self.evaluation == Evaluation::Fine { 1.25 * U / 16384.0 } else { 0.0 };
        let error_at = |h: f64| {
            let error = approximation * value(h) + self.roundings(&row, h, value(h));
            error / value(h).min(centre + h) + of_argument
        };
        // The terms are smooth and grow towards the ends. The margin covers products of errors too.
        let points = (u32::from(number == 0)..=32).map(|part| point(part, 32));
        row[1] = 1.03 * points.map(error_at).fold(0.0, f64::max);
        Ok(row)
    }
}

impl Module {
    /// A `RegisterTable` of polynomials of degree `WIDTH − 5`.
    pub fn piecewise_avx512<const WIDTH: usize>(
        &mut self,
        name: &str,
        pieces: Pieces,
    ) -> Result<()> {
        let row = |number| pieces.row::<WIDTH>(number).with_context(|| format!("{name}[{number}]"));
        let rows = (0..32).map(row).collect::<Result<Vec<_>>>()?;
        let worst = rows.iter().map(|row| row[1]).fold(0.0, f64::max);
        let doc = format!(
            "`{}` in pieces. A row has its centre, its error, c0 and c1 in two parts each, and the other
             coefficients. The error is relative to the lesser of x and the result, and under 2^{:.2}.",
            pieces.function.0,
            worst.log2() + 0.005
        );
        self.register_table(name, &doc, &rows);
        Ok(())
    }
}
