//! Tables for the gamma functions.

use crate::certificate::{Certificate, horner};
use crate::interpolation::{chebyshev_nodes, interpolate};
use crate::module::{Module, PRECISION, parts, pi, real, split_at};
use crate::multiword::{LIMBS, Series, fixed, limbs, series_rows};
use crate::piecewise::Grid;
use anyhow::{Result, ensure};
use rug::Float;
use rug::ops::Pow;

/// Absolute errors of the table are in units of y plus this.
const WEIGHT: f64 = 4.0;
/// The terms of a row that an `f32` result takes.
const ROUGH_TERMS: usize = 6;
/// Enough for the widest ball, from an argument of 260 on.
const STIRLING_TERMS: u32 = 48;

fn ln_gamma(x: Float) -> Float {
    x.ln_abs_gamma().0
}

/// A polynomial in h whose first three coefficients are double-doubles, and the others floats.
struct Expansion {
    parts: Vec<[f64; 2]>,
    ends: [f64; 2],
}

impl Expansion {
    fn new(coefficients: impl IntoIterator<Item = Float>, (low, high): (f64, f64)) -> Self {
        let round =
            |(power, c): (usize, Float)| if power < 3 { parts(c) } else { [c.to_f64(), 0.0] };
        Self { parts: coefficients.into_iter().enumerate().map(round).collect(), ends: [low, high] }
    }

    /// Of ln|Γ(centre + h)|, with the exact constant term, so that it is accurate beside a zero.
    fn through_centre(
        centre: f64,
        terms: usize,
        (low, high): (f64, f64),
        certificate: &mut Certificate,
    ) -> Self {
        let first = ln_gamma(real(centre));
        let slope = |h: Float| (ln_gamma(h.clone() + centre) - &first) / h;
        let rest = interpolate(slope, &chebyshev_nodes(low, high, terms - 1));
        let expansion = Self::new([first.clone()].into_iter().chain(rest), (low, high));
        certificate.cover(&expansion.text(1), "1", slope, (low, high));
        expansion
    }

    /// For Sollya, from the term `first` on.
    fn text(&self, first: usize) -> String {
        let sums: Vec<_> = self.parts[first..].iter().map(|&[hi, lo]| real(hi) + lo).collect();
        horner(&sums, "x")
    }

    fn terms(&self, h: f64) -> impl Iterator<Item = f64> {
        self.parts.iter().zip(0..).map(move |(c, power)| c[0] * h.powi(power))
    }

    /// The size of the terms from `first` on.
    fn size(&self, first: usize, h: f64) -> f64 {
        self.terms(h).skip(first).sum::<f64>().abs()
    }

    /// The most that `measure` is at either end.
    fn at_ends(&self, measure: impl Fn(f64) -> f64) -> f64 {
        measure(self.ends[0]).max(measure(self.ends[1]))
    }

    /// Whether the cubic term's later ones add up to at most `share` of it.
    fn is_cubic_within(&self, share: f64) -> bool {
        self.at_ends(|h| {
            self.terms(h).skip(4).map(f64::abs).sum::<f64>() / (self.parts[3][0] * h.powi(3)).abs()
        }) <= share
    }

    /// Whether `Sum::mul_add` can add the next step of Horner's rule to the coefficient `power`:
    /// that takes a product in no higher a binade than the coefficient and the sum.
    fn adds_exactly(&self, power: usize) -> bool {
        let (c, binade) = (self.parts[power][0], |x: f64| x.abs().log2().floor());
        c == 0.0
            || self.ends.into_iter().filter(|&h| h != 0.0).all(|h| {
                let product =
                    self.terms(h).take(3).skip(power + 1).sum::<f64>() / h.powi(power as i32);
                binade(1.001 * product) <= binade(c).min(binade(0.999 * (c + product)))
            })
    }
}

fn log_factorial(module: &mut Module) -> Result<()> {
    let (grid, mut certificate) = (Grid::GROWING_COARSE, Certificate::default());
    let expansion = |row: usize| {
        let (centre, (low, high)) = (1.0 + grid.point(row), grid.offsets(row));
        if centre == 1.0 || centre == 2.0 {
            return Expansion::through_centre(centre, 9, (low, high), &mut certificate);
        }
        let f = |h: Float| ln_gamma(h + centre);
        let expansion = Expansion::new(interpolate(f, &chebyshev_nodes(low, high, 9)), (low, high));
        certificate.cover(&expansion.text(0), "1", f, (low, high));
        expansion
    };
    let expansions: Vec<_> = (0..512).map(expansion).collect();

    let (mut rows, mut bounds) = (Vec::new(), [[0_f64; 2]; 3]);
    for (row, (p, error)) in expansions.iter().zip(certificate.errors()?).enumerate() {
        ensure!(p.adds_exactly(0) && p.adds_exactly(1), "row {row} cancels too much");
        ensure!(p.is_cubic_within(0.01), "row {row} is ill-conditioned");
        let weight = grid.point(row) + p.ends[0] + WEIGHT;
        // The least value of the function lies inside a row.
        let largest = p.at_ends(|h| p.size(0, h)).max(p.size(0, 0.0));
        let share = |first| {
            [
                p.at_ends(|h| p.size(first, h)) / weight,
                p.at_ends(|h| p.size(first, h) / p.size(0, h)),
            ]
        };
        let (error, unused) = ([error * largest / weight, error], share(ROUGH_TERMS));
        let found = [error, share(3), [error[0] + unused[0], error[1] + unused[1]]];
        for (bound, found) in bounds.as_flattened_mut().iter_mut().zip(found.as_flattened()) {
            *bound = bound.max(1.01 * found);
        }
        let (hi, lo) = (|power: usize| p.parts[power][0], |power: usize| p.parts[power][1]);
        rows.push([
            hi(0),
            hi(1),
            hi(2),
            hi(3),
            hi(4),
            hi(5),
            hi(6),
            hi(7),
            hi(8),
            lo(2),
            lo(0),
            lo(1),
        ]);
    }

    module.table(
        "LOG_FACTORIAL",
        "ln Γ(1 + y) for y from 0 to 254, around the points of a widening grid of 6 bits.
         A row has c0 to c8, and then the low parts of c2, c0 and c1.",
        &rows,
    );
    module.item(
        "Each of the next three is first in units of y plus this, and then relative.",
        &format!("pub const WEIGHT: f64 = {WEIGHT:?};"),
    );
    let about = [
        ("LOG_FACTORIAL_ERROR", "The error of a row, certified by Sollya."),
        ("LOG_FACTORIAL_TAIL", "The size of a row's terms from the cubic one on."),
        ("LOG_FACTORIAL_ROUGH_ERROR", "The error of a row's first six terms."),
    ];
    for ((name, doc), bound) in about.into_iter().zip(bounds) {
        let short = |x: f64| Float::with_val_round(8, x, rug::float::Round::Up).0.to_f64();
        module.constants(name, doc, &bound.map(short));
    }
    Ok(())
}

/// The float nearest to the zero of ln|Γ| between a pole and a point where it is negative.
fn zero_between(mut above: f64, mut below: f64) -> f64 {
    let f = |x: f64| ln_gamma(Float::with_val(128, x));
    while ![above, below].contains(&above.midpoint(below)) {
        let middle = above.midpoint(below);
        *(if f(middle) > 0 { &mut above } else { &mut below }) = middle;
    }
    if f(above) < -f(below) { above } else { below }
}

fn negative_zeros(module: &mut Module) -> Result<()> {
    let (mut rows, mut certificate) = (vec![[0.0; 16]; 4], Certificate::default());
    for halves in 4_u32..32 {
        let pole = -f64::from(halves.div_ceil(2));
        let centre = zero_between(pole, -f64::from(halves / 2) - 0.5);
        let reach = f64::from(((centre - pole).abs() / 45.0) as f32);
        let p = Expansion::through_centre(centre, 11, (-reach, reach), &mut certificate);
        ensure!(
            p.adds_exactly(1) && p.is_cubic_within(0.08),
            "the row at {centre} is ill-conditioned"
        );
        let pairs = p.parts[..3].as_flattened().iter().copied();
        let row = [centre, reach].into_iter().chain(pairs).chain(p.parts[3..].iter().map(|c| c[0]));
        rows.push(row.collect::<Vec<_>>().as_slice().try_into()?);
    }
    module.table(
        "NEGATIVE_ZEROS",
        "ln|Γ(x)| around its zeros from −16 to −2. Row ⌊−2x⌋ has the float nearest the zero,
         the reach from there, c0 to c2 in two parts each, and c3 to c10.",
        &rows,
    );
    module.item(
        "Their error, relative to the terms after c0. Certified by Sollya.",
        &format!("pub const NEGATIVE_ZEROS_ERROR: f64 = {:e};", certificate.error()?),
    );
    Ok(())
}

/// A positive number as a constant of the accurate path.
fn constant(value: Float) -> String {
    let exponent = value.get_exp().expect("the constant is finite and not zero");
    format!("({exponent}, {})", limbs(value >> exponent, LIMBS))
}

fn stirling(module: &mut Module) -> Result<()> {
    let offset = (pi() * 2_u32).ln() / 2_u32;
    module.constants(
        "STIRLING_OFFSET",
        "ln √(2π), its first part a multiple of 2^-40",
        &split_at(offset.clone(), 40),
    );
    module.item(
        "ln √(2π)",
        &format!(
            "pub const MULTIWORD_STIRLING_OFFSET: super::multiword::Constant = {};",
            constant(offset)
        ),
    );
    let size = |k: u32| {
        let factorial = (1..=2 * k - 2).fold(real(2.0), |product, factor| product * factor);
        factorial * real((2 * k).into()).zeta() / (pi() * 2_u32).pow(2 * k)
    };
    module.item(
        "|B(2k)|/(2k·(2k − 1)) from k = 1 on, for the Bernoulli numbers B.",
        &format!(
            "pub static STIRLING_SERIES: [super::multiword::Constant; {STIRLING_TERMS}] = [{}];",
            (1..=STIRLING_TERMS).map(|k| constant(size(k)) + ", ").collect::<String>().trim_end()
        ),
    );
    module.item("", "use super::multiword::Series;");
    // At the end of the reach, where z is 16, the first 25 terms fall by a factor of 4. The product
    // with 1/z is added to a sum over 2^4, which leaves bits to spare.
    Series::of_first(25, -8, 8, |k| size(k + 1))?.write(
        module,
        "STIRLING_TAIL",
        "z·(ln Γ(z) − (z − 1/2)·ln z + z − ln √(2π)), for x = −1/z².",
    );
    Ok(())
}

/// Σ (a + n)^−s over all n from 0, by the Euler–Maclaurin formula. It errs by under 2^-200 of itself.
fn hurwitz_zeta(s: u32, a: f64) -> Float {
    let power = |x: f64| real(x).pow(s).recip();
    let (z, first_terms) = (a + 100.0, (0..100).map(|n| power(a + f64::from(n))));
    let mut sum = first_terms.fold(power(z) * (real(z) / (s - 1) + 0.5), |sum, term| sum + term);
    let mut weight = power(z) * z * -2_i32 / (s - 1);
    for k in 1..=30 {
        weight *= -real(((s + 2 * k - 3) * (s + 2 * k - 2)).into()) / (pi() * 2_u32 * z).square();
        sum += Float::with_val(PRECISION, Float::zeta_u(2 * k)) * &weight;
    }
    sum
}

/// Taylor's series of ln Γ about 2 + j/8, for the accurate path's first attempt.
fn taylor_rows(module: &mut Module) -> Result<()> {
    let centres = (16..24).map(|eighths| f64::from(eighths) / 8.0);
    let head = |a: f64| {
        let [value, slope] = [ln_gamma(real(a)), real(a).digamma()].map(|part| fixed(part, 128));
        format!("    [{value:#x}, {slope:#x}],\n")
    };
    let heads: String = centres.clone().map(head).collect();
    module.item(
        "ln Γ and its slope at 2 + j/8, to the nearest 2^-128.",
        &format!("pub static LOG_HEADS: [[u128; 2]; 8] = [\n{heads}];"),
    );
    let tail = |a: f64| Series::new(-4, 2, |k| hurwitz_zeta(k + 2, a) / (k + 2));
    let doc = "The rest of ln Γ(2 + j/8 + h) over h², for x = −h.";
    series_rows(module, ("LOG_TAILS", doc), &centres.map(tail).collect::<Result<Vec<_>>>()?);
    Ok(())
}

pub fn generate(module: &mut Module) -> Result<()> {
    module.constants(
        "SHIFT",
        "320·ln 2, its first part a multiple of 2^-40",
        &split_at(real(2.0).ln() * 320, 40),
    );
    stirling(module)?;
    taylor_rows(module)?;
    negative_zeros(module)?;
    log_factorial(module)
}
