//! The trigonometric functions and their inverses.

use super::{ONE, by_width, certified, fit_quotient, rows, series, split};
use crate::certificate::{Certificate, horner};
use crate::module::{Module, Width, parts, pi, real};
use crate::weighted_fit::WeightedFit;
use anyhow::{Context, Result, ensure};
use rug::Float;

pub fn generate(module: &mut Module) -> Result<()> {
    split(module, "PI_PARTS", "π.", pi(), 3, [53, 24]);
    // The second term is 0.45u at π/2, where it keeps roundings from taking the result past 1.
    let sine = |function, terms| series(function, "1.575", ("x", 3), terms);
    let double = sine("sin(x) - 0.45*2^-53*(2*x/pi)^9", 8);
    certified(module, "SIN", [double, sine("sin(x) - 0.45*2^-24*(2*x/pi)^9", 4)])?;
    half_turns(module)?;
    arch(module)?;

    let sinpi = |terms| WeightedFit {
        function: &|z| over_root(z, Float::sin_pi),
        constant: Some(|width| real(width.round(&pi()))),
        end: 0.25,
        terms,
    };
    fit_quotient(
        module,
        "SINPI",
        "`sin(πx)` is about `πx + x³·P(x²)` up to 1/2, with π rounded.",
        sinpi((8, 0)),
        sinpi((4, 0)),
    );

    let asin = |terms| WeightedFit {
        function: &|z| over_root(z, Float::asin),
        constant: ONE,
        end: 0.25,
        terms,
    };
    fit_quotient(
        module,
        "ASIN",
        "`asin(x)` is about `x + x³·P(x²)` up to 1/2.",
        asin((12, 0)),
        asin((5, 0)),
    );
    let atan = |end, terms| series("atan(x)", end, ("x", 3), terms);
    certified(module, "ATAN", [atan("0.155", 6), atan("0.2501", 3)])?;
    let doc = "A tangent c and its angle, for the ratios whose 4x + 2 has this row's leading bits.";
    let double = tangents(Width::Double, 0.155)?;
    module.table("TANGENTS_F64", doc, &double);
    module.avx512_table("TANGENTS_F64_AVX512", "The same, by columns.", |row| {
        Ok(double[row as usize])
    })?;
    module.register_table("TANGENTS_F32", doc, &tangents(Width::Single, 0.2501)?);

    let tan = |terms| WeightedFit {
        function: &|z| over_root(z, Float::tan),
        constant: ONE,
        end: 0.622,
        terms,
    };
    let doc = "`tan(x)/x` is about `(1 + z·P(z))/(1 + z·Q(z))` for `z = x²` up to 0.622.";
    fit_quotient(module, "TAN", doc, tan((3, 4)), tan((1, 2)));

    let function = |z: &Float| over_root(z, Float::tan_pi);
    let tanpi =
        |terms| WeightedFit { function: &function, constant: Some(|_| pi()), end: 0.0625, terms };
    let doc = "`tan(πx)/x` is about `(π + z·P(z))/(1 + z·Q(z))` for `z = x²` up to 1/16.";
    fit_quotient(module, "TANPI", doc, tanpi((3, 4)), tanpi((1, 2)));
    Ok(())
}

/// Factors that take an `f32` angle to half turns, less whole turns.
fn half_turns(module: &mut Module) -> Result<()> {
    let doc = "Row j has 1/π modulo 2^(23 − 8j) in two parts, for exponents from 8j + 1 to 8j + 8.";
    module.avx512_table("HALF_TURNS_AVX512", doc, |row| {
        let shift = 8 * row as i32 - 23;
        Ok(parts::<2>((pi().recip() << shift).fract() >> shift))
    })
}

/// sin πx as a polynomial in w = x·(1 − x).
fn arch(module: &mut Module) -> Result<()> {
    let quotient = |w: Float| (real(0.25) - &w).sqrt().cos_pi() / w;
    let function = |w: &Float| (quotient(w.clone()), quotient(w.clone()).recip());
    let (mut lists, mut worst) = (Vec::new(), 0.0_f64);
    for (width, terms) in [(Width::Double, 7), (Width::Single, 4)] {
        let constant: fn(Width) -> Float = |width| real(width.round(&pi()));
        let fit = WeightedFit {
            function: &function,
            constant: Some(constant),
            end: 0.25,
            terms: (terms, 0),
        };
        let list = [vec![width.round(&pi())], fit.solve(width).p].concat();
        let at_top = list.iter().rfold(0.0, |sum, &c| width.round(&(real(sum) / 4 + c)));
        ensure!(at_top == 4.0 && list.iter().all(|&c| c > 0.0), "the top of the arch is not 1");
        let polynomial = horner(&list.iter().map(|&c| real(c)).collect::<Vec<_>>(), "x");
        let mut certificate = Certificate::default();
        for part in [0.0, 0.0625, 0.125, 0.1875] {
            certificate.cover(&polynomial, "1", quotient, (part, part + 0.0625));
        }
        worst = worst.max(certificate.error()? / width.roundoff());
        lists.push(list);
    }
    let doc =
        "`sin(πx)` is about `w·Q(w)`, where `w = x·(1 − x)`, for x from 0 to 1. No coefficient
        is negative, and Horner's rule with FMA gives exactly 4 at 1/4.";
    by_width(module, "ARCH", doc, [&lists[0], &lists[1]]);
    rows::write_error(module, "ARCH", "Its relative error, in u.", worst);
    Ok(())
}

/// Rows that fill the four binades of 4x + 2 from 2 to 32, and also serve an x that is up to 1/9
/// under their start. The tangent t of the angle between x and c is at most `reach`, and except in
/// the first row at most 0.39 of the angle of x.
fn tangents(width: Width, reach: f64) -> Result<Vec<[f64; 2]>> {
    let per_binade = width.pick(4, 2);
    let start = |row: u32| {
        let fraction = f64::from(row % per_binade) / f64::from(per_binade);
        ((1.0 + fraction) * f64::from(2 << (row / per_binade)) - 2.0) / 4.0
    };
    let mut rows = vec![[0.0; 2]];
    for row in 1..4 * per_binade - 1 {
        // Only `atan2` needs the wider rows, and its ratios are at most 1.
        let low = start(row) / if start(row) <= 1.0 { 1.125 } else { 1.0001 };
        let (first, last) = (low.atan(), start(row + 1).atan());
        let middle = real(2.0 * first * last / (first + last)).tan().to_f32();
        // Of the floats from there on, this is the first whose angle is all but a float.
        let candidate = |steps: u32| {
            let c = f64::from(f32::from_bits(middle.to_bits() + steps));
            let (exact, angle) = (real(c).atan(), width.round(&real(c).atan()));
            ((exact / angle - 1_u32).abs() < width.roundoff() / 64.0).then_some([c, angle])
        };
        let [c, angle] = (0..4096).find_map(candidate).context("no tangent")?;
        for end in [first, last] {
            let t = (end - angle).tan().abs();
            ensure!(t <= reach && t <= 0.39 * end, "row {row} is too wide");
        }
        ensure!(c <= 2.0 * low && start(row + 1) <= 2.0 * c, "x − c is inexact");
        rows.push([c, angle]);
    }
    ensure!(1.0001 / start(4 * per_binade - 1) <= reach, "the last row is too wide");
    rows.push([2_f64.powi(width.pick(110, 30)), width.round(&(pi() / 2))]);
    Ok(rows)
}

/// `odd(x)/x` at `x = √z`, with the gain of a relative error.
fn over_root(z: &Float, odd: fn(Float) -> Float) -> (Float, Float) {
    let x = z.clone().sqrt();
    let value = odd(x.clone()) / x;
    (value.clone(), value.recip())
}
