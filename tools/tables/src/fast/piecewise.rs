//! Piecewise polynomials whose columns fit in two AVX-512 registers: 16 rows of `f64`, or 32 of
//! `f32`. Each table comes with a bound on its error, of which Sollya certifies the approximation.

use super::rows::{write, write_error};
use crate::certificate::{Certificate, horner};
use crate::interpolation::{chebyshev_nodes, interpolate};
use crate::module::{Module, Width, real};
use anyhow::{Context, Result, ensure};
use rug::Float;

/// A row's number is rounded, so each row reaches this far beyond its ends, relatively.
const MARGIN: f64 = 1.0 / 65536.0;

impl Width {
    /// The largest error of rounding a number of this size.
    fn half_ulp(self, x: f64) -> f64 {
        x.abs().log2().floor().exp2() * self.roundoff()
    }
}

/// A polynomial in h = x − centre, which serves h from `low` to `high`.
struct Row {
    centre: f64,
    low: f64,
    high: f64,
    coefficients: Vec<f64>,
    width: Width,
}

impl Row {
    /// A row that starts at its centre is for a function that is zero there, and has no constant.
    fn fit(
        f: impl Fn(Float) -> Float,
        centre: f64,
        (start, end): (f64, f64),
        degree: usize,
        width: Width,
    ) -> Self {
        let (low, high) = (start * (1.0 - MARGIN) - centre, end * (1.0 + MARGIN) - centre);
        let exact = if low == 0.0 {
            let slope = interpolate(|h| f(h.clone()) / h, &chebyshev_nodes(0.0, high, degree));
            [vec![real(0.0)], slope].concat()
        } else {
            let radius = high.max(-low);
            interpolate(|h| f(h + centre), &chebyshev_nodes(-radius, radius, degree + 1))
        };
        let coefficients = exact.iter().map(|c| width.round(c)).collect();
        Self { centre, low, high, coefficients, width }
    }

    /// Intervals that are short enough for a certificate's models.
    fn parts(&self) -> Vec<(f64, f64)> {
        let count = self.width.pick(8, 4);
        let point = |part| self.low + (self.high - self.low) * f64::from(part) / f64::from(count);
        (0..count).map(|part| (point(part), point(part + 1))).collect()
    }

    /// The coefficients from `first` on, in Sollya's syntax.
    fn in_sollya(&self, first: usize) -> String {
        horner(&self.coefficients[first..].iter().map(|&c| real(c)).collect::<Vec<_>>(), "x")
    }

    /// What the roundings of Horner's rule add up to on a part, before its last step. Each partial
    /// sum is nearly linear there, so its size is within 1% of that at an end.
    fn roundings(&self, (low, high): (f64, f64)) -> f64 {
        let size = |first: usize, h: f64| {
            self.coefficients[first..].iter().rfold(0.0, |sum, c| sum * h + c).abs()
        };
        let of_step = |first: usize| {
            let rounding = self.width.half_ulp(1.01 * size(first, low).max(size(first, high)));
            rounding * high.max(-low).powi(first as i32)
        };
        (1..self.coefficients.len() - 1).map(of_step).sum()
    }
}

/// An odd, increasing function, in rows whose centres are multiples of a step. `shapes` has the
/// step and the degree, for `f64` and `f32`.
pub fn evenly_spaced(
    module: &mut Module,
    name: &str,
    (label, f): (&str, fn(Float) -> Float),
    shapes: [(f64, usize); 2],
) -> Result<()> {
    let mut worst = 0.0_f64;
    for (width, (step, degree)) in [Width::Double, Width::Single].into_iter().zip(shapes) {
        let mut rows = Vec::new();
        for number in 0..width.rows() {
            let centre = f64::from(number) * step;
            let ends = ((centre - step / 2.0).max(0.0), centre + step / 2.0);
            let row = Row::fit(f, centre, ends, degree, width);
            let mut certificate = Certificate::default();
            for part in row.parts() {
                if number == 0 {
                    certificate.cover(&row.in_sollya(1), "1", |x| f(x.clone()) / x, part);
                } else {
                    certificate.cover(&row.in_sollya(0), "1", |h| f(h + centre), part);
                }
            }
            for (part, relative) in row.parts().into_iter().zip(certificate.errors()?) {
                let [least, most] = [part.0, part.1].map(|h| f(real(h) + centre).to_f64());
                let ulps = if number == 0 {
                    // The result may lie anywhere in its binade.
                    (relative + row.roundings(part) / most) / width.roundoff()
                } else {
                    (relative * most + row.roundings(part)) / (2.0 * width.half_ulp(least))
                };
                worst = worst.max(ulps);
            }
            rows.push(row.coefficients);
        }
        let doc = format!("Row j has `{label}` as a polynomial in h = x − j·step.");
        write(module, name, &doc, &rows, width);
    }
    let steps = shapes.map(|(step, _)| [step]);
    super::by_width(module, &format!("{name}_STEP"), "Their step.", [&steps[0], &steps[1]]);
    write_error(module, name, "Their error in ulp, with every rounding but the last.", worst);
    Ok(())
}

/// A float a little under `start`, at which the decreasing f is within u/32 of a multiple of `grid`,
/// and that multiple.
fn centre_on_grid(
    f: impl Fn(Float) -> Float,
    start: f64,
    grid: f64,
    width: Width,
) -> Result<(f64, f64)> {
    let (mut centre, mut value) = (start, f(real(start)));
    let slope = (f(real(start) + 1e-9) - &value).to_f64() / 1e-9;
    for _ in 0..1000 {
        let target = ((value.to_f64() / grid).round() + 1.0) * grid;
        for _ in 0..2 {
            centre = width.round(&((target - value) / slope + centre));
            value = f(real(centre));
        }
        if (value.clone() - target).abs() <= width.roundoff() / 32.0 {
            return Ok((centre, target));
        }
    }
    anyhow::bail!("no centre near {start}")
}

/// The logarithm f of what a Gaussian tail has beside its Gaussian, in rows that widen with x.
/// `shapes` has the end and the degree for each width. The tail is `at_zero` at 0.
pub fn gaussian_tail(
    module: &mut Module,
    name: &str,
    (label, f): (&str, fn(Float) -> Float),
    at_zero: f64,
    shapes: &[(Width, f64, usize)],
) -> Result<()> {
    let (mut worst, mut indices) = (0.0_f64, Vec::new());
    for &(width, end, degree) in shapes {
        // The rows fill the four binades from 2 to 32. The first, which starts at its centre, is
        // half as wide as the next.
        let per_binade = width.rows() / 4;
        let first = 2.0 + 1.0 / f64::from(per_binade);
        let scale = f64::from(((31.99 - first) / end) as f32);
        let start = |number: u32| {
            let fraction = f64::from(number % per_binade) / f64::from(per_binade);
            (((1.0 + fraction) * f64::from(2 << (number / per_binade)) - first) / scale).max(0.0)
        };
        let mut rows = Vec::new();
        for number in 0..width.rows() {
            let ends = (start(number), start(number + 1));
            let (centre, constant) = if number == 0 {
                (0.0, 0.0)
            } else {
                let middle = width.round(&real(0.499 * (ends.0 + ends.1)));
                centre_on_grid(f, middle, 2_f64.powi(width.pick(-42, -17)), width)
                    .with_context(|| format!("{name}[{number}]"))?
            };
            let mut row = Row::fit(f, centre, ends, degree, width);
            ensure!(number == 0 || -2.0 * row.low <= centre && row.high <= centre, "h is inexact");

            // The error that counts is absolute, so the certificate is for a constant term of 1.
            row.coefficients[0] = 1.0;
            let rest = |h: Float| f(h + centre) - constant;
            let mut certificate = Certificate::default();
            for part in row.parts() {
                certificate.cover(&row.in_sollya(0), "1", |h| rest(h) + 1, part);
            }
            for (part, relative) in row.parts().into_iter().zip(certificate.errors()?) {
                let size = rest(real(part.0)).abs().max(&rest(real(part.1)).abs()).to_f64();
                ensure!(size < 0.45, "the terms in h are too large");
                let error = relative * (1.0 + size) + row.roundings(part) + width.half_ulp(size);
                worst = worst.max(error / width.roundoff());
            }
            let power = (real(number.into()) / width.rows()).exp2() * at_zero;
            rows.push(
                [&[width.round(&power), row.centre, constant], &row.coefficients[1..]].concat(),
            );
        }
        let doc = format!(
            "The first column is {at_zero}·2^(j/{}). The others have a centre, and `{label}`
             as a polynomial in h = x − centre, up to {end}. Its constant is a multiple of 2^{},
             and its other terms add up to less than 0.45.",
            width.rows(),
            width.pick(-42, -17),
        );
        write(module, name, &doc, &rows, width);
        let bits = per_binade.ilog2();
        indices.push(format!(
            "super::RowIndex {{ scale: {scale:e}, start: {first:e}, bits: {bits} }}"
        ));
    }
    module.item(
        "How their rows are numbered, in each width.",
        &format!(
            "pub const {name}_INDEX: [super::RowIndex; {}] = [\n    {},\n];",
            shapes.len(),
            indices.join(",\n    ")
        ),
    );
    write_error(
        module,
        name,
        "The absolute error of their terms in h, with all roundings, in u.",
        worst,
    );
    Ok(())
}
