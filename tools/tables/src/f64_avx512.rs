//! Tables of 16 rows for the `f64` sieves.
//!
//! A row's point is moved by a small τ to where two of its numbers are both very nearly floats, as
//! in Gal's accurate tables. That spares the columns for their low parts.

use crate::module::{Module, parts, pi, real, split_at};
use crate::sollya::Fit;
use anyhow::{Context, Result, ensure};
use rug::Float;

/// A little over ln2/32.
const EXP_REDUCED: (&str, &str) = ("-0.02167", "0.02167");
/// A little over π/64.
const TRIG_REDUCED: (&str, &str) = ("0", "0.0491");
const LOG_REDUCED: (&str, &str) = ("-0.0407", "0.0407");

impl Module {
    pub fn avx512_table<const WIDTH: usize>(
        &mut self,
        name: &str,
        doc: &str,
        row: impl Fn(u32) -> Result<[f64; WIDTH]>,
    ) -> Result<()> {
        let rows = (0..16).map(row).collect::<Result<Vec<_>>>()?;
        let column = |column: usize| {
            let entries: Vec<_> = rows.iter().map(|row| format!("{:e}", row[column])).collect();
            format!("    [{}],\n", entries.join(", "))
        };
        let lines: String = (0..WIDTH).map(column).collect();
        self.item(
            doc,
            &format!(
                "pub const {name}: super::Avx512Table<{WIDTH}> = super::Avx512Table([\n{lines}]);"
            ),
        );
        Ok(())
    }
}

/// A float near `start`, and one within a relative `2^-bits` of its `partner`.
fn float_pair(start: &Float, bits: i32, partner: impl Fn(Float) -> Float) -> Result<[f64; 2]> {
    // Where the partner's slope is rational, neighbouring floats would all miss alike.
    const STRIDE: i64 = 4097;
    let candidate = |steps: i64| {
        let first = f64::from_bits(start.to_f64().to_bits().wrapping_add_signed(steps * STRIDE));
        let [second, rest] = parts(partner(Float::with_val(128, first)));
        (rest.abs() < second * 2_f64.powi(-bits)).then_some([first, second])
    };
    (0..1 << 18).flat_map(|steps| [steps, -steps]).find_map(candidate).context("no pair of floats")
}

/// τ, checked for what the error budgets assume.
fn shift(tau: Float) -> Result<f64> {
    let tau = tau.to_f64() + 0.0;
    ensure!(tau.abs() < 2_f64.powi(-22), "a point has moved by {tau}");
    Ok(tau)
}

fn power(j: u32) -> Float {
    real(f64::from(j) / 16.0).exp2()
}

fn exponentials(module: &mut Module) -> Result<()> {
    let bases = [
        ("EXP", "1", real(1.0)),
        ("EXP2", "log(2)", real(2.0).ln()),
        ("EXP10", "log(10)", real(10.0).ln()),
    ];
    for (name, ln_text, ln) in bases {
        module.avx512_table(&format!("{name}_ROWS"), &format!("The rows of [`{name}`]."), |j| {
            let [first, slope] = float_pair(&power(j), 64, |first| first * &ln)?;
            Ok([first, shift((power(j) / first).ln() / &ln)?, slope])
        })?;
        let end = format!("{:.7}", 0.021665 / ln.to_f64());
        let (function, start) = (format!("expm1(x*{ln_text})/{ln_text}"), format!("-{end}"));
        module.fit(
            &format!("{name}_TAIL"),
            Fit::new(&function, (&start, &end), 6).after("x", 2, 1),
        )?;
        let [high, low] = parts(real(2.0).ln() / &ln);
        module.item(
            "The constants of one base.",
            &format!(
                "pub const {name}: super::Avx512ExpBase =\n    \
                 super::Avx512ExpBase {{ step: [{high:e}, {low:e}], rows: &{name}_ROWS, tail: {name}_TAIL }};"
            ),
        );
    }
    module.fit(
        "EXP_CUBIC_TAIL",
        Fit::new("expm1(x)", EXP_REDUCED, 6).after("x + x^2/2", 3, 1).relative(),
    )?;

    module.avx512_table(
        "HALF_POWERS",
        "Row j has U and τ such that 2^(j/16)/2 = U·e^τ, and a float within a relative 2^-68 of 1/2U.
         In row 0 that is 1/4U.",
        |j| {
            let half = power(j) / 2;
            let [up, down] = float_pair(&half, 68, |up| up.recip() / if j == 0 { 4 } else { 2 })?;
            Ok([up, shift((half / up).ln())?, down])
        },
    )?;
    let size = ("0", EXP_REDUCED.1);
    module.fit("COSH_TAIL", Fit::new("cosh(x)", size, 3).after("1", 2, 2))?;
    module.fit("SINH_TAIL", Fit::new("sinh(x)", size, 3).after("x", 3, 2).relative())
}

fn logarithms(module: &mut Module) -> Result<()> {
    module.avx512_table(
        "INVERSES",
        "Row n mod 16 is for the m in [1, 2) with 15m nearest n. It has a c for which m·c − 1 is a
         small float, and −ln c as a multiple of 2^-42 and a rest in [0, 2^-42).",
        |row| {
            let n = f64::from(15 + (row + 1) % 16);
            let ends = [n - 0.500001, n + 0.500001].map(|end| (end / 15.0).clamp(1.0, 2.0));
            let reach = |c: f64| ends.map(|m| (m * c - 1.0).abs()).into_iter().fold(0.0, f64::max);
            // The product is a multiple of 2^-58, or for an even numerator of 2^-57.
            let exact = (32..=64)
                .filter(|&numerator| {
                    numerator % 2 == 0 || reach(f64::from(numerator) / 64.0) < 1.0 / 32.0
                })
                .map(|numerator| f64::from(numerator) / 64.0);
            let c = match n {
                15.0 => 1.0,
                30.0 => 0.5,
                _ => exact.min_by(|a, b| reach(*a).total_cmp(&reach(*b))).context("no inverse")?,
            };
            ensure!(reach(c) <= LOG_REDUCED.1.parse::<f64>()?, "row {row} leaves {}", reach(c));
            let [high, low] = split_at(real(c).recip().ln(), 42);
            Ok([c, high, low])
        },
    )?;
    module.fit("LOG_TAIL", Fit::new("log1p(x)", LOG_REDUCED, 9).after("x", 2, 1).tail())?;
    module
        .fit("LOG_CUBIC_TAIL", Fit::new("log1p(x)", LOG_REDUCED, 9).after("x - x^2/2", 3, 1).tail())
}

fn circle(module: &mut Module) -> Result<()> {
    let angle = |j: u32| pi() * j / 32_u32;
    module.avx512_table(
        "SINES",
        "Row j has S and τ such that j·π/32 = asin S + τ, and a float within a relative 2^-66 of the
         cosine of asin S.",
        |j| {
            let [sine, cosine] = float_pair(&angle(j).sin(), 66, |sine| (1_u32 - sine.square()).sqrt())?;
            Ok([sine, shift(angle(j) - real(sine).asin())?, cosine])
        },
    )?;
    module.avx512_table(
        "TANGENTS",
        "Row j has T and τ such that j·π/32 = atan T + τ.",
        |j| {
            let tangent = angle(j).tan().to_f64();
            Ok([tangent, shift(angle(j) - real(tangent).atan())?])
        },
    )?;
    module.fit("COS_TAIL", Fit::new("cos(x)", TRIG_REDUCED, 4).after("1", 2, 2).tail())?;
    module.fit("SIN_TAIL", Fit::new("sin(x)", TRIG_REDUCED, 4).after("x", 3, 2).tail())?;
    module.fit("TAN_TAIL", Fit::new("tan(x)", TRIG_REDUCED, 5).after("x", 3, 2).tail())
}

pub fn generate(module: &mut Module) -> Result<()> {
    exponentials(module)?;
    logarithms(module)?;
    circle(module)
}
