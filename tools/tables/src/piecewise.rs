//! Tables on the grid of `GridPoint`: 64 points to each binade of 1 + x·stretch.

use crate::certificate::{Certificate, horner};
use crate::interpolation::{chebyshev_nodes, interpolate};
use crate::module::{Module, parts};
use anyhow::{Result, ensure};
use rug::Float;

/// Two columns each for the first two coefficients, and one each for eight more.
const WIDTH: usize = 12;

pub fn grid_point(row: usize, stretch: f64) -> f64 {
    (f64::from(1 << (row / 64)) * (1.0 + (row % 64) as f64 / 64.0) - 1.0) / stretch
}

/// The offsets that a row serves, with a margin for the rounding of the grid's index.
fn offsets(row: usize, stretch: f64) -> (f64, f64) {
    let gap = |row| grid_point(row + 1, stretch) - grid_point(row, stretch);
    (if row == 0 { 0.0 } else { -gap(row - 1) * 31.0625 / 64.0 }, gap(row) * 33.0625 / 64.0)
}

/// The most that the sizes of Q's terms add up to, over |Q|, at either end of a row.
fn conditioning(q: &[f64], (low, high): (f64, f64)) -> f64 {
    let at = |h: f64| {
        let terms = || q.iter().zip(0..).map(|(c, power)| c * h.powi(power));
        terms().map(f64::abs).sum::<f64>() / terms().sum::<f64>().abs()
    };
    at(low).max(at(high))
}

impl Module {
    /// A `Piecewise` for a function, given by name and for MPFR, on `[0, high]`.
    pub fn piecewise(
        &mut self,
        name: &str,
        (function, f): (&str, fn(Float) -> Float),
        stretch: f64,
        high: f64,
    ) -> Result<()> {
        let (mut rows, mut certificate) = (Vec::new(), Certificate::default());
        for row in
            (0..).take_while(|&row| grid_point(row, stretch) + offsets(row, stretch).0 <= high)
        {
            let (centre, (low, high)) = (grid_point(row, stretch), offsets(row, stretch));
            let c: Vec<Float> = if row == 0 && f(Float::new(53)).is_zero() {
                // An odd function's first row is odd too, which keeps it accurate down to 0.
                let nodes = chebyshev_nodes(0.0, high * high, WIDTH / 2 - 1);
                let (odd, _) = interpolate(|v| f(v.clone().sqrt()) / v.sqrt(), &nodes, nodes.len());
                odd.into_iter().flat_map(|c| [Float::new(53), c]).collect()
            } else {
                interpolate(|h| f(h + centre), &chebyshev_nodes(low, high, WIDTH - 2), WIDTH - 2).0
            };
            let q: Vec<f64> = c[2..].iter().map(Float::to_f64).collect();
            ensure!(conditioning(&q, (low, high)) <= 1.5, "row {row} of {name} is ill-conditioned");
            let columns = [&parts::<2>(c[0].clone())[..], &parts::<2>(c[1].clone()), &q].concat();
            rows.push(<[f64; WIDTH]>::try_from(columns).expect("the row has WIDTH columns"));

            if c[0].is_zero() {
                certificate.cover(&horner(&c[1..], "x"), "1", |x| f(x.clone()) / x, (low, high));
            } else {
                certificate.cover(&horner(&c, "x"), "1", |h| f(h + centre), (low, high));
            }
        }
        let error = certificate.error()?;

        let count = rows.len();
        self.item(
            &format!(
                "`{function}` on `[0, {high}]`. The relative error is under 2^{:.2}.",
                error.log2() + 0.005
            ),
            &format!(
                "pub const {name}: super::Piecewise<{count}> =\n    \
                 super::Piecewise {{ stretch: {stretch:e}, rows: &{name}_ROWS, error: {error:e} }};"
            ),
        );
        self.table(&format!("{name}_ROWS"), &format!("The rows of [`{name}`]."), &rows);
        Ok(())
    }
}
