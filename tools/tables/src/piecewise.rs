//! Tables on the grid of `GridPoint`: 128 points to each binade of 1 + x·stretch.

use crate::certificate::{Certificate, horner};
use crate::interpolation::{chebyshev_nodes, interpolate};
use crate::module::{Module, parts, real};
use anyhow::{Result, ensure};
use rug::Float;

const TERMS: usize = 8;

/// A float near `outer` whose low 36 bits are the top of a float near `inner`; and that float.
fn pack(outer: f64, inner: f64) -> Result<(f64, f64)> {
    let low = (inner.to_bits() + (1 << 27)) >> 28;
    let packed =
        f64::from_bits(((outer.to_bits() + (1 << 35)).wrapping_sub(low) & (!0 << 36)) | low);
    ensure!(packed.is_normal(), "{outer} cannot carry another number");
    Ok((packed, f64::from_bits(low << 28)))
}

pub fn grid_point(row: usize, stretch: f64) -> f64 {
    (f64::from(1 << (row / 128)) * (1.0 + (row % 128) as f64 / 128.0) - 1.0) / stretch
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
            let mut c: Vec<Float> = if row == 0 && f(Float::new(53)).is_zero() {
                // An odd function's first row is odd too, which keeps it accurate down to 0.
                let nodes = chebyshev_nodes(0.0, high * high, TERMS / 2);
                let (odd, _) = interpolate(|v| f(v.clone().sqrt()) / v.sqrt(), &nodes, nodes.len());
                odd.into_iter().flat_map(|c| [Float::new(53), c]).collect()
            } else {
                interpolate(|h| f(h + centre), &chebyshev_nodes(low, high, TERMS), TERMS).0
            };
            let q: Vec<f64> = c[2..].iter().map(Float::to_f64).collect();
            ensure!(conditioning(&q, (low, high)) <= 1.5, "row {row} of {name} is ill-conditioned");
            let ([c0, c0_lo], [c1, c1_lo]) = (parts(c[0].clone()), parts(c[1].clone()));
            let ((c7, c0_lo), (c1_lo, c6)) = (pack(q[5], c0_lo)?, pack(c1_lo, q[4])?);
            rows.push([c0, c1, q[0], q[1], q[2], q[3], c7, c1_lo]);
            (c[0], c[1], c[6], c[7]) = (real(c0) + c0_lo, real(c1) + c1_lo, real(c6), real(c7));

            if c[0].is_zero() {
                certificate.cover(&horner(&c[1..], "x"), "1", |x| f(x.clone()) / x, (low, high));
            } else {
                certificate.cover(&horner(&c, "x"), "1", |h| f(h + centre), (low, high));
            }
        }
        let error = certificate.error()?;

        // A power of two saves a comparison in each look-up.
        let count = rows.len().next_power_of_two();
        rows.resize(count, [0.0; TERMS]);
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
