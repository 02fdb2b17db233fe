//! Minimax polynomials, found and certified by Sollya.

use anyhow::{Context, Result, bail, ensure};
use std::fmt;
use std::io::Write;
use std::process::{Command, Stdio};

/// A request for `fixed + Σ c[i]·x^(first + i·step)` close to `function`. Expressions are in
/// Sollya's syntax.
#[derive(Clone, Copy)]
pub struct Fit<'a> {
    pub function: &'a str,
    pub interval: (&'a str, &'a str),
    pub terms: usize,
    pub fixed: &'a str,
    pub first: usize,
    pub step: usize,
    pub relative: bool,
    /// Whether the error is that of `P` alone, which is the whole error over `x^first`.
    pub tail: bool,
    /// Whether the coefficients must be `f32`.
    pub single: bool,
}

impl<'a> Fit<'a> {
    /// Plain powers from `x^0`, `f64` coefficients and absolute error.
    pub fn new(function: &'a str, interval: (&'a str, &'a str), terms: usize) -> Self {
        Self {
            function,
            interval,
            terms,
            fixed: "0",
            first: 0,
            step: 1,
            relative: false,
            tail: false,
            single: false,
        }
    }

    pub fn relative(self) -> Self {
        Self { relative: true, ..self }
    }

    /// Powers from `x^first` in steps of `step`, added to `fixed`.
    pub fn after(self, fixed: &'a str, first: usize, step: usize) -> Self {
        Self { fixed, first, step, ..self }
    }

    pub fn tail(self) -> Self {
        Self { tail: true, ..self }
    }

    pub fn single(self) -> Self {
        Self { single: true, ..self }
    }

    fn mode(&self) -> &'a str {
        if self.relative { "relative" } else { "absolute" }
    }

    /// The coefficients, and an upper bound on the error.
    pub fn solve(&self) -> Result<(Vec<f64>, f64)> {
        let Self { function, interval: (low, high), fixed, .. } = self;
        let powers: Vec<_> =
            (0..self.terms).map(|i| (self.first + i * self.step).to_string()).collect();
        let (powers, mode) = (powers.join(","), self.mode());
        let format = if self.single { "SG" } else { "D" };
        // The search keeps off an end at 0, where even or odd powers are degenerate.
        let search_low = if *low == "0" { "2^-30" } else { low };
        let domain = format!("[{low}; {high}]");
        let first = self.first;
        // `supnorm` cannot divide by x^first, so a Taylor model of f does: its remainder is an
        // interval times x^41, and its coefficients are good to far more than 200 bits.
        let bound = if self.tail {
            let shifted = |p: &str, q: &str| {
                format!(
                    "{q} = 0; for i from {first} to 40 do {q} = {q} + coeff({p}, i)*x^(i - {first});"
                )
            };
            let model = format!(
                "model = taylorform(f, 41, 0, {domain}, relative); {} {}",
                shifted("model[0]", "g"),
                shifted("p", "q")
            );
            let remainder = format!(
                "(sup(abs(model[2])) + abs(coeff(model[0], 41)))*sup(abs({domain}))^(41 - {first})"
            );
            format!(
                "{model} bound = sup(supnorm(q, g, {domain}, absolute, 2^-10)) + {remainder} + 2^-200;"
            )
        } else {
            format!("bound = sup(supnorm(p, f, {domain}, {mode}, 2^-10));")
        };
        let search = if self.tail && *fixed == "0" && *low == "0" {
            // This `P` may come near zero, where a relative search would spend its accuracy.
            let lowered: Vec<_> = (0..self.terms).map(|i| (i * self.step).to_string()).collect();
            format!(
                "horner(x^{first}*fpminimax(f/x^{first}, [|{}|], [|{format}...|], [{search_low}; {high}], absolute))",
                lowered.join(",")
            )
        } else if self.tail {
            format!(
                "fpminimax(f - ({fixed}), [|{powers}|], [|{format}...|], [{search_low}; {high}], relative)"
            )
        } else {
            format!(
                "fpminimax(f, [|{powers}|], [|{format}...|], [{search_low}; {high}], {mode}, floating, {fixed})"
            )
        };
        let mut numbers = run(&format!(
            "f = {function};
             p = {search};
             for i in [|{powers}|] do printdouble(coeff(p, i));
             {bound}
             printdouble(round(bound, 8, RU));"
        ))
        .with_context(|| format!("fitting {function}"))?;
        ensure!(numbers.len() == self.terms + 1, "Sollya could not fit or certify {function}");
        let error = numbers.pop().context("Sollya printed nothing")?;
        Ok((numbers, error))
    }
}

impl fmt::Display for Fit<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { function, interval: (low, high), fixed, first, step, .. } = self;
        let power = |power: &usize| if *power == 1 { "x".into() } else { format!("x^{power}") };
        let fixed = if *fixed == "0" { String::new() } else { format!("{fixed} + ") };
        let factor = if *first == 0 { String::new() } else { format!("{}*", power(first)) };
        let scope = if self.tail { " in `P`" } else { "" };
        let (argument, mode) = (power(step), self.mode());
        write!(
            formatter,
            "`{function}` is about `{fixed}{factor}P({argument})`\non `[{low}, {high}]`, with {mode} error{scope}."
        )
    }
}

/// Runs a script, and returns the finite numbers that it prints with `printdouble`.
pub fn run(script: &str) -> Result<Vec<f64>> {
    let mut child = Command::new("sollya")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot start `sollya` (on Debian: apt-get install sollya)")?;
    let script = format!("prec = 300!; verbosity = 0!;\n{script}\nquit;\n");
    child.stdin.take().context("Sollya has no input")?.write_all(script.as_bytes())?;
    let output = String::from_utf8(child.wait_with_output()?.stdout)?;
    let number = |line: &str| match line
        .strip_prefix("0x")
        .map(|hex| u64::from_str_radix(hex, 16).map(f64::from_bits))
    {
        Some(Ok(number)) if number.is_finite() => Ok(number),
        _ => bail!("Sollya printed `{line}` where a finite number was expected"),
    };
    output.lines().map(number).collect()
}
