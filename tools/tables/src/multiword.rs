//! Constants, tables and series for the accurate path, as integers.

use crate::module::{Module, PRECISION, pi, real};
use anyhow::{Result, ensure};
use rug::integer::Order;
use rug::ops::Pow;
use rug::{Float, Integer, float::Constant};

pub const LIMBS: i32 = 8;
/// Enough for the largest exponent and the widest ball.
const TWO_OVER_PI_LIMBS: i32 = 27;
/// A series stops at its first term that is under this many last places.
const NEGLIGIBLE: u32 = 32;
/// More terms than any series keeps.
const TERMS: u32 = 48;

/// The first `count` limbs of a fraction, the least significant first.
pub fn limbs(fraction: Float, count: i32) -> String {
    let integer = (fraction << (64 * count)).floor().to_integer().expect("the fraction is finite");
    let lines: String = integer
        .to_digits::<u64>(Order::Lsf)
        .iter()
        .map(|limb| format!("    {limb:#018x},\n"))
        .collect();
    format!("[\n{lines}]")
}

fn constants(module: &mut Module) {
    module.item(
        "An exponent, and a fraction in [1/2, 1), rounded down, its least significant limb first.",
        &format!("pub type Constant = (i32, [u64; {LIMBS}]);"),
    );
    for (name, doc, value) in [
        ("PI", "π", pi()),
        ("INVERSE_SQRT_PI", "1/√π", pi().recip_sqrt()),
        ("LN_2", "ln 2", real(2.0).ln()),
        ("LOG2_E", "1/ln 2", real(2.0).ln().recip()),
        ("LOG2_10", "log2 10", real(10.0).log2()),
        ("LOG10_2", "log10 2", real(2.0).log10()),
    ] {
        let exponent = value.get_exp().expect("the constant is finite and not zero");
        let limbs = limbs(value >> exponent, LIMBS);
        module.item(doc, &format!("pub const {name}: Constant = ({exponent}, {limbs});"));
    }
    let two_over_pi = 2 / Float::with_val(2048, Constant::Pi);
    module.item(
        "2/π, rounded down, its least significant limb first.",
        &format!(
            "pub const TWO_OVER_PI: [u64; {TWO_OVER_PI_LIMBS}] = {};",
            limbs(two_over_pi, TWO_OVER_PI_LIMBS)
        ),
    );
}

/// The integer nearest to `x·2^bits`.
pub fn fixed(x: Float, bits: i32) -> Integer {
    (x << bits).to_integer().expect("the number is finite")
}

/// An array of integers with the given number of bits, several to a line.
fn array(values: &[Integer], bits: usize) -> String {
    let line = |values: &[Integer]| {
        let values: Vec<_> = values.iter().map(|x| format!("{x:#00$x},", 2 + bits / 4)).collect();
        format!("    {}\n", values.join(" "))
    };
    format!("[\n{}]", values.chunks(256 / bits).map(line).collect::<String>())
}

/// A table of `count` integers. An entry of `2^bits` is lowered by 1, so that it fits.
fn rows(
    module: &mut Module,
    (name, doc): (&str, &str),
    (count, bits): (u32, usize),
    entry: impl Fn(u32) -> Integer,
) -> Vec<Integer> {
    let full = Integer::from(1) << bits;
    let fit = |x: Integer| if x == full { x - 1 } else { x };
    let values: Vec<_> = (0..count).map(entry).map(fit).collect();
    module.item(doc, &format!("pub static {name}: [u{bits}; {count}] = {};", array(&values, bits)));
    values
}

fn tables(module: &mut Module) {
    let over = |j: u32, divisor: u32| real(j.into()) / divisor;
    let about = ("EXP2_ROWS", "2^(j/256), to the nearest 2^-127.");
    rows(module, about, (256, 128), |j| fixed(over(j, 256).exp2(), 127));

    let about = ("RECIPROCALS", "1/(1 + j/256), to within 2^-32.");
    let reciprocals = rows(module, about, (257, 32), |j| fixed(over(256, 256 + j), 32));
    let about = ("LOG2_ROWS", "−log2 of each of `RECIPROCALS`, to the nearest 2^-127.");
    rows(module, about, (257, 128), |j| {
        fixed(32 - Float::with_val(PRECISION, &reciprocals[j as usize]).log2(), 127)
    });

    let about = ("SINE_ROWS", "sin(π·j/512), to within 2^-128.");
    rows(module, about, (257, 128), |j| fixed(over(j, 512).sin_pi(), 128));
    let about = ("ARCTANGENT_ROWS", "atan(j/32), to the nearest 2^-128.");
    rows(module, about, (33, 128), |j| fixed(over(j, 32).atan(), 128));
}

/// The terms of a power series at the end of its reach, in last places of its sum.
pub struct Series {
    reach: i32,
    exponent: i32,
    terms: Vec<Integer>,
    /// How many of the terms need more than 64 bits.
    head: usize,
}

impl Series {
    /// The sum keeps `128 − spare` bits.
    ///
    /// The ratio of consecutive terms is checked for the first `TERMS`. For every series here, it
    /// then goes on falling, or rises to a limit that is under 1/30.
    pub fn new(reach: i32, spare: i32, coefficient: impl Fn(u32) -> Float) -> Result<Self> {
        Self::of_first(TERMS, reach, spare, coefficient)
    }

    /// Looks at `count` terms only. That suits a series that diverges later on, if its remainder is
    /// under its first term left out.
    pub fn of_first(
        count: u32,
        reach: i32,
        spare: i32,
        coefficient: impl Fn(u32) -> Float,
    ) -> Result<Self> {
        let exact: Vec<_> = (0..count).map(|k| coefficient(k) << (reach * k as i32)).collect();
        ensure!(
            exact.windows(2).all(|pair| pair[1] > 0 && pair[1].clone() * 4 < pair[0]),
            "the terms of a series must be positive, and fall by a factor of 4"
        );
        // Each sum keeps room for the errors of its evaluation.
        let total = exact.iter().fold(real(0.0), |sum, term| sum + term) * 1.001_f64;
        let exponent = total.get_exp().expect("the sum is positive") + spare;
        let terms = exact.into_iter().map(|term| fixed(term, 128 - exponent));
        let terms: Vec<_> = terms.take_while(|term| *term >= NEGLIGIBLE).collect();
        ensure!(terms.len() < count as usize, "a series needs too many terms");
        let sum_from = |first: usize| terms[first..].iter().sum::<Integer>() + NEGLIGIBLE;
        let head = (2..terms.len()).find(|&first| sum_from(first).significant_bits() <= 64);
        Ok(Self { reach, exponent, head: head.unwrap_or(terms.len()), terms })
    }

    pub fn write(&self, module: &mut Module, name: &str, doc: &str) {
        let (head, count) = (self.head, self.terms.len());
        let (tail, literal) = (count - head, self.literal(head, count));
        module.item(doc, &format!("pub const {name}: Series<{head}, {tail}> = {literal};"));
    }

    /// An expression with `count` terms, the first `head` of them in 128 bits.
    fn literal(&self, head: usize, count: usize) -> String {
        let mut terms = self.terms.clone();
        terms.resize(count, Integer::ZERO);
        let (head, tail) = (array(&terms[..head], 128), array(&terms[head..], 64));
        let Self { reach, exponent, .. } = self;
        format!("Series {{ reach: {reach}, exponent: {exponent}, head: {head}, tail: {tail} }}")
    }
}

pub fn factorial(n: u32) -> Float {
    Float::with_val(PRECISION, Float::factorial(n))
}

fn series(module: &mut Module) -> Result<()> {
    module.item(
        "`2^exponent·Σ c[k]·(x/2^reach)^k`, for `|x| ≤ 2^reach`. The coefficients are fractions of
        2^128, rounded to the nearest: first those of `head`, then those of `tail`. The exact ones
        fall by a factor of 4 or more. The sum of all fits in 128 bits, and that of the tail in 64.",
        "pub struct Series<const HEAD: usize, const TAIL: usize> {
    pub reach: i32,
    pub exponent: i32,
    pub head: [u128; HEAD],
    pub tail: [u64; TAIL],
}",
    );
    module.item(
        "A bound on the terms that a `Series` leaves out, in last places.",
        &format!("pub const TRUNCATION: f64 = {:?};", 1.5 * f64::from(NEGLIGIBLE)),
    );

    let mut add = |name: &str, doc: &str, series: Series| series.write(module, name, doc);
    let ln_2 = || real(2.0).ln();
    let exp2_m1 = |k| ln_2().pow(k + 1) / factorial(k + 1);
    add("EXP2_M1", "(2^x − 1)/x", Series::new(-9, 0, exp2_m1)?);
    let log2_1p = |k| ln_2().recip() / (k + 1);
    add("LOG2_1P", "log2(1 + r)/r, for x = −r.", Series::new(-9, 0, log2_1p)?);

    let sinh = |k| factorial(2 * k + 1).recip();
    add("SINH", "sinh(r)/r for x = r², and sin(r)/r for x = −r².", Series::new(-12, 0, sinh)?);
    let cosh = |k| factorial(2 * k).recip();
    add("COSH", "cosh r for x = r², and cos r for x = −r².", Series::new(-12, 0, cosh)?);
    let sinpi = |k| pi().pow(2 * k + 1) / factorial(2 * k + 1);
    add("SINPI", "sin(πr)/r, for x = −r².", Series::new(-20, 0, sinpi)?);
    let versine = |k| pi().pow(2 * k + 2) / factorial(2 * k + 2);
    add("VERSINE_PI", "(1 − cos πr)/r², for x = −r².", Series::new(-20, 10, versine)?);
    let tan = |k| {
        let n = 2 * k + 2;
        2 * (real(2.0).pow(n) - 1) * Float::with_val(PRECISION, Float::zeta_u(n)) / pi().pow(n)
    };
    add("TAN", "tan(r)/r for x = r², and tanh(r)/r for x = −r².", Series::new(-12, 0, tan)?);
    let asin = |k| (factorial(2 * k) / factorial(k).square() / (2 * k + 1)) >> (2 * k);
    add("ASIN", "asin(r)/r for x = r², and asinh(r)/r for x = −r².", Series::new(-12, 0, asin)?);
    let atanh = |k| real(1.0) / (2 * k + 1);
    add("ATANH", "atanh(r)/r for x = r², and atan(r)/r for x = −r².", Series::new(-12, 0, atanh)?);
    let erf = |k| 2 / pi().sqrt() / factorial(k) / (2 * k + 1);
    add("ERF", "erf(r)/r, for x = −r².", Series::new(-12, 0, erf)?);
    Ok(())
}

/// The series of `F(a − x)`, where `F(x) = e^(x²)·erfc x`. Its coefficients follow from
/// `F′ = 2x·F − 2/√π`. That recurrence cancels under 400 of the bits that it is given.
fn scaled_erfc(row: i32) -> Result<Series> {
    let reach = row / 8 - 3;
    let a = (real((8 + row % 8).into()) << (reach + 1)) - 2_u32;
    let value = a.clone().square().exp() * a.clone().erfc();
    let mut c = vec![value.clone(), 2 * (pi().recip_sqrt() - value * &a)];
    for n in 1..TERMS as usize {
        c.push(2 * (c[n - 1].clone() - c[n].clone() * &a) / (n as u32 + 1));
    }
    Series::new(reach, 0, |k| c[k as usize].clone())
}

/// An array of series, each padded to the length of the longest.
pub fn series_rows(module: &mut Module, (name, doc): (&str, &str), rows: &[Series]) {
    let head = rows.iter().map(|row| row.head).fold(0, usize::max);
    let count = rows.iter().map(|row| row.terms.len()).fold(0, usize::max);
    let lines: String = rows.iter().map(|row| row.literal(head, count) + ",\n").collect();
    let (tail, len) = (count - head, rows.len());
    module.item(doc, &format!("pub static {name}: [Series<{head}, {tail}>; {len}] = [\n{lines}];"));
}

fn error_function(module: &mut Module) -> Result<()> {
    let rows = (0..32).map(scaled_erfc).collect::<Result<Vec<_>>>()?;
    let doc = "e^(r²)·erfc r for x = a − r, where a + 2 = (8 + i)·2^(j − 2) in row 8j + i.";
    series_rows(module, ("SCALED_ERFC", doc), &rows);
    Ok(())
}

pub fn generate(module: &mut Module) -> Result<()> {
    constants(module);
    tables(module);
    series(module)?;
    error_function(module)
}
