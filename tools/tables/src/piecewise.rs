//! Piecewise polynomials on the library's grids.

use crate::certificate::{Certificate, horner};
use crate::interpolation::{chebyshev_nodes, interpolate};
use crate::module::{Module, parts, real};
use anyhow::{Result, ensure};
use rug::Float;

type Function = fn(Float) -> Float;

const TERMS: usize = 8;

/// A float near `outer` whose low 36 bits are the top of a float near `inner`; and that float.
fn pack(outer: f64, inner: f64) -> Result<(f64, f64)> {
    let low = (inner.to_bits() + (1 << 27)) >> 28;
    let packed =
        f64::from_bits(((outer.to_bits() + (1 << 35)).wrapping_sub(low) & (!0 << 36)) | low);
    ensure!(packed.is_normal(), "{outer} cannot carry another number");
    Ok((packed, f64::from_bits(low << 28)))
}

/// A `Grid` of the library. Points are numbered from x = 0.
#[derive(Clone, Copy)]
pub struct Grid {
    scale: i32,
    bits: u32,
}

impl Grid {
    pub const GROWING: Self = Self { scale: 1, bits: 7 };
    pub const GROWING_COARSE: Self = Self { scale: 1, bits: 6 };
    pub const GROWING_SPARSE: Self = Self { scale: 1, bits: 4 };
    pub const CLOSING: Self = Self { scale: -1, bits: 6 };
    pub const FINE_CLOSING: Self = Self { scale: -1, bits: 7 };

    /// Counts up through the floats u, from u = 1. A table's rows are this modulo their count.
    pub fn index(self, point: usize) -> i64 {
        point as i64 * i64::from(self.scale)
    }

    pub fn point(self, point: usize) -> f64 {
        let u = f64::from_bits(
            1_f64.to_bits().wrapping_add_signed(self.index(point) << (52 - self.bits)),
        );
        (u - 1.0).abs()
    }

    /// The offsets that a point serves, with a margin for the rounding of the grid's index.
    pub fn offsets(self, point: usize) -> (f64, f64) {
        let gap = |point| self.point(point + 1) - self.point(point);
        (
            if point == 0 { 0.0 } else { -gap(point - 1) * 31.0625 / 64.0 },
            gap(point) * 33.0625 / 64.0,
        )
    }
}

/// The size of the terms from `first` on over that of the result, at either end of a row, where it
/// is largest.
fn share(c: &[Float], first: usize, (low, high): (f64, f64)) -> f64 {
    let at = |h: f64| {
        let terms = || c.iter().zip(0..).map(|(c, power)| c.to_f64() * h.powi(power));
        (terms().skip(first).sum::<f64>() / terms().sum::<f64>()).abs()
    };
    at(low).max(at(high))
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
        grid: Grid,
        high: f64,
    ) -> Result<()> {
        self.piecewise_stack(name, (function, &[f]), grid, high)
    }

    /// A `Piecewise` with the rows of several functions, one table after another.
    pub fn piecewise_stack(
        &mut self,
        name: &str,
        (function, stack): (&str, &[Function]),
        grid: Grid,
        high: f64,
    ) -> Result<()> {
        let (mut rows, mut certificate) = (Vec::new(), Certificate::default());
        let (mut tail, mut unused) = (0_f64, 0_f64);
        let points = (0..).take_while(|&row| grid.point(row) + grid.offsets(row).0 <= high).count();
        for (f, row) in stack.iter().flat_map(|f| (0..points).map(move |row| (f, row))) {
            let (centre, (low, high)) = (grid.point(row), grid.offsets(row));
            let mut c: Vec<Float> = if row == 0 && f(Float::new(53)).is_zero() {
                // An odd function's first row is odd too, which keeps it accurate down to 0.
                let nodes = chebyshev_nodes(0.0, high * high, TERMS / 2);
                let odd = interpolate(|v| f(v.clone().sqrt()) / v.sqrt(), &nodes);
                odd.into_iter().flat_map(|c| [Float::new(53), c]).collect()
            } else {
                interpolate(|h| f(h + centre), &chebyshev_nodes(low, high, TERMS))
            };
            let q: Vec<f64> = c[2..].iter().map(Float::to_f64).collect();
            ensure!(conditioning(&q, (low, high)) <= 1.5, "row {row} of {name} is ill-conditioned");
            tail = tail.max(share(&c, 2, (low, high)));
            unused = unused.max(share(&c, 6, (low, high)));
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
        let each = points.next_power_of_two();
        let count = each * stack.len();
        let mut table = vec![[0.0; TERMS]; count];
        for (part, rows) in table.chunks_mut(each).zip(rows.chunks(points)) {
            for (point, row) in rows.iter().enumerate() {
                part[grid.index(point).rem_euclid(each as i64) as usize] = *row;
            }
        }
        let Grid { scale, bits } = grid;
        self.item(
            &format!(
                "`{function}` on `[0, {high}]`. The relative error is under 2^{:.2}.",
                error.log2() + 0.005
            ),
            &format!(
                "pub const {name}: super::Piecewise<{count}> = super::Piecewise {{\n    \
                 grid: super::Grid {{ scale: {scale}.0, bits: {bits} }},\n    rows: &{name}_ROWS,\n    \
                 error: {error:e},\n    largest_tail: {:.2e},\n    rough_error: {:.2e},\n}};", 1.01 * tail, 1.01 * (unused + error)
            ),
        );
        self.table(&format!("{name}_ROWS"), &format!("The rows of [`{name}`]."), &table);
        Ok(())
    }
}
