//! Piecewise polynomials of degree 11, which keep their relative accuracy beside the zeros.
//!
//! A row starts as Taylor's series. From the top down, each coefficient is replaced by what the row
//! can store, or by 0, and the change is taken out as a multiple of h times a Chebyshev polynomial.
//! The sizes of those multiples add up to a bound on the error over |h|.

use super::{LARGE, SMALL, rounded_up, size};
use crate::module::{Module, parts, real};
use anyhow::{Result, ensure};
use rug::Float;

const TAYLOR_TERMS: usize = 40;
/// Over |h|. The derivatives of J are at most 1. Y is under 2^8 within min(x/2, 4) of a centre x,
/// and |h| is under a twelfth of that, so Cauchy's estimate gives this.
const TAYLOR_ERROR: f64 = 1e-33;
const WIDTH: usize = 16;

#[derive(Clone, Copy)]
struct Function {
    second_kind: bool,
    order: i32,
}

impl Function {
    fn of_order(self, order: i32, x: f64) -> Float {
        let x = Float::with_val(320, x);
        real(0.0) + if self.second_kind { x.yn(order) } else { x.jn(order) }
    }

    /// The value and the derivative, at a positive x.
    fn at(self, x: f64) -> [Float; 2] {
        let value = self.of_order(self.order, x);
        [value.clone(), self.of_order(self.order - 1, x) - value * self.order / x]
    }

    /// From the differential equation, x²·f'' + x·f' + (x² − order²)·f = 0.
    fn taylor(self, centre: f64) -> Vec<Float> {
        let (a, order) = (real(centre), self.order);
        let mut c = match (centre, order) {
            (0.0, 0) => vec![real(1.0), real(0.0)],
            (0.0, _) => vec![real(0.0), real(0.5)],
            _ => self.at(centre).to_vec(),
        };
        for k in 0..TAYLOR_TERMS as i32 - 2 {
            let at = |k: i32| usize::try_from(k).map_or(real(0.0), |k| c[k].clone());
            c.push(if centre == 0.0 {
                -at(k) / ((k + 2).pow(2) - order)
            } else {
                let square = a.clone().square();
                let sum = at(k + 1) * &a * ((k + 1) * (2 * k + 1))
                    + at(k) * (square.clone() + (k * k - order))
                    + at(k - 1) * &a * 2_i32
                    + at(k - 2);
                -sum / square / ((k + 1) * (k + 2))
            });
        }
        c
    }

    /// The floats nearest to the zeros, by Newton's method from McMahon's first term.
    fn zeros(self) -> Vec<f64> {
        let quarters = 2 * self.order - if self.second_kind { 3 } else { 1 };
        let first = i32::from(self.second_kind || self.order == 0);
        let step = |x: f64, _| {
            let [value, slope] = self.at(x);
            (x - value / slope).to_f64()
        };
        let zero = |k: i32| match f64::from(4 * k + quarters) * std::f64::consts::FRAC_PI_4 {
            _ if k == 0 => 0.0,
            guess => (0..8).fold(guess, step),
        };
        (first..23).map(zero).collect()
    }

    /// Each row's interval, in the order of the kernels' keys.
    fn intervals(self) -> Vec<(f64, f64)> {
        let even = |first: u32| (first..256).map(|k| f64::from(k) / 4.0);
        let mut starts: Vec<f64> = if self.second_kind {
            let geometric = (SMALL.to_bits()..8_f64.to_bits()).step_by(1 << 47);
            geometric.map(f64::from_bits).chain(even(32)).collect()
        } else {
            even(0).collect()
        };
        starts.push(LARGE);
        let mut intervals: Vec<_> = starts.windows(2).map(|ends| (ends[0], ends[1])).collect();
        if self.second_kind {
            // A key's second term brings the lowest bit of the exponent of 64 with it.
            intervals.rotate_right(((SMALL.to_bits() >> 47) as usize + 256) % 512);
        }
        intervals
    }
}

/// The monic Chebyshev polynomials of an interval. That of degree k is at most 2·(width/4)^k there.
fn chebyshev((low, high): (f64, f64)) -> Vec<Vec<Float>> {
    let (middle, quarter) = ((real(low) + high) / 2_i32, (real(high) - low) / 4_i32);
    let mut all = vec![vec![real(1.0)], vec![-middle.clone(), real(1.0)]];
    for k in 2..TAYLOR_TERMS {
        let weight = quarter.clone().square() * if k == 2 { 2_i32 } else { 1 };
        let mut next = [&[real(0.0)], &all[k - 1][..]].concat();
        next.iter_mut().zip(&all[k - 1]).for_each(|(next, c)| *next -= c * middle.clone());
        next.iter_mut().zip(&all[k - 2]).for_each(|(next, c)| *next -= c * weight.clone());
        all.push(next);
    }
    all
}

/// Two parts of `c`, the first a multiple of the last place of anything up to `partner`.
fn aligned(c: &Float, partner: f64) -> [f64; 2] {
    let place = real(1.01 * partner).get_exp().expect("the partner is not zero") - 53;
    let high = ((c.clone() >> place).round() << place).to_f64();
    [high, (c.clone() - high).to_f64()]
}

/// Replaces `c` by the coefficients of a row, and returns its columns and its error over |h|.
fn economize(c: &mut [Float], (low, high): (f64, f64)) -> ([f64; WIDTH], f64) {
    let (polynomials, reach) = (chebyshev((low, high)), high.max(-low));
    let (mut row, mut error, mut short) = ([0.0; WIDTH], TAYLOR_ERROR, 0);
    for k in (1..TAYLOR_TERMS).rev() {
        let bits = c[k].to_f64().to_bits();
        let stored = match k {
            12.. => real(0.0),
            11 => {
                short = (bits + (1 << 27)) >> 28;
                real(f64::from_bits(short << 28))
            }
            10 => {
                row[11] = f64::from_bits((bits + (1 << 35)).wrapping_sub(short) & !0 << 36 | short);
                real(row[11])
            }
            4..=9 => {
                row[1 + k] = f64::from_bits(bits);
                real(row[1 + k])
            }
            _ => {
                [row[1 + k], row[12 + k]] = aligned(&c[k], reach * size(&c[k + 1..], reach));
                real(row[1 + k]) + row[12 + k]
            }
        };
        let change = c[k].clone() - stored;
        error += change.to_f64().abs() * 2.0 * ((high - low) / 4.0).powi(k as i32 - 1);
        c[1..].iter_mut().zip(&polynomials[k - 1]).for_each(|(c, t)| *c -= t * change.clone());
    }
    [row[1], row[12]] = parts(c[0].clone());
    (row, error)
}

/// A row, and its relative error.
fn row(function: Function, zeros: &[f64], (start, end): (f64, f64)) -> Result<([f64; WIDTH], f64)> {
    let margin = (end - start) / 4.0;
    let zero = zeros.iter().copied().find(|zero| (start - margin..end + margin).contains(zero));
    let centre = zero.unwrap_or(if start == 0.0 { 0.0 } else { start.midpoint(end) });
    ensure!(centre == 0.0 || centre < 1.9 * start && end < 1.9 * centre, "h is not exact");
    // The sum that makes a key may round up.
    let (low, high) = (start - centre - 1e-14, end - centre);
    let (mut c, reach) = (function.taylor(centre), high.max(-low));
    let at = |h: f64| c.iter().rev().fold(0.0, |sum, c| sum * h + c.to_f64());

    // The most that |h/f| and |c0/f| can be.
    let (gain, first_share) = if zero.is_some() {
        // Half a last place bounds c0/c1, and any h but 0 is a whole one.
        let slope = c[1].to_f64().abs();
        ensure!(c[0].to_f64().abs() <= 0.501 * slope * (centre.next_up() - centre), "not a zero");
        (1.0 / (0.499 * slope - reach * size(&c[2..], reach)), 2.0)
    } else {
        // Between zeros, |f| has no minimum.
        ensure!(at(low) * at(high) > 0.0, "the row from {start} has a zero");
        let least = at(low).abs().min(at(high).abs());
        (reach / least, at(0.0).abs() / least)
    };
    let (mut row, error) = economize(&mut c, (low, high));
    row[0] = centre;

    let spread = first_share + gain * (size(&c[1..2], reach) + 2.0 * reach * size(&c[2..], reach));
    ensure!(gain > 0.0 && spread <= 12.0, "the terms of the row from {start} cancel: {spread}");
    let rest = reach * reach * size(&c[6..], reach) / size(&c[4..6], reach);
    ensure!(rest <= 0.125, "the tail of the row from {start} falls slowly: {rest}");
    Ok((row, error * gain))
}

pub fn generate(module: &mut Module) -> Result<()> {
    let mut errors = Vec::new();
    for (name, second_kind, order) in
        [("J0", false, 0), ("J1", false, 1), ("Y0", true, 0), ("Y1", true, 1)]
    {
        let function = Function { second_kind, order };
        let zeros = function.zeros();
        let rows = function.intervals().into_iter().map(|interval| row(function, &zeros, interval));
        let (rows, row_errors): (Vec<_>, Vec<_>) = rows.collect::<Result<_>>()?;
        errors.push(rounded_up(row_errors.into_iter().fold(0.0, f64::max)));
        module.table(
            &format!("{name}_ROWS"),
            "A centre, c0 to c10, and the low parts of c0 to c3. The low 36 bits of c10 are c11.",
            &rows,
        );
    }
    module.constants("ROW_ERRORS", "Of J0, J1, Y0 and Y1, relative.", &errors);
    Ok(())
}
