//! The right 16-bit results. The `f64` function decides them, and MPFR does beside a midpoint.

use super::{Half, Operand};
use crate::Oracle;
use anyhow::{Result, bail};
use halfulp_catalog::{Case, Function, Input, Real};

/// How far a result of the `f64` function is trusted: 4 ulp or more.
const DOUBT: f64 = 4.0 * f64::EPSILON;

/// The nearest `H`, ties to even. It shares no step with the conversions that it checks.
#[inline]
pub fn nearest<H: Half>(value: f64) -> f64 {
    let limit = f64::power_of_two(H::MAX_EXPONENT + 1);
    let binade = f64::from_bits(value.to_bits() & f64::INFINITY_BITS);
    let least = f64::power_of_two(1 - H::MAX_EXPONENT);
    let binade = if binade < least { least } else { binade };
    let binade = if binade > limit { limit } else { binade };
    // The sum has the last place of an `H`.
    let shifter = binade * f64::power_of_two(52 - H::FRACTION_BITS);
    let size = (value.abs() + shifter) - shifter;
    (if size >= limit { f64::INFINITY } else { size }).copysign(value)
}

/// Checks the results of one function, and keeps its buffers between calls.
pub struct Verifier {
    function: Function<f64>,
    /// The value of each pattern of bits.
    values: Vec<f64>,
    columns: [Vec<f64>; 3],
    wide: [Vec<f64>; 2],
    /// How many results MPFR has decided.
    pub referred: u64,
}

impl Verifier {
    pub fn new<H: Half>(function: Function<f64>) -> Self {
        let values = H::all().into_iter().map(H::wide).collect();
        Self {
            function,
            values,
            columns: Default::default(),
            wide: Default::default(),
            referred: 0,
        }
    }

    /// Fails with the first result that is not correctly rounded.
    pub fn check<H: Half>(&mut self, operands: &[Operand<H>], results: &[Vec<H>; 2]) -> Result<()> {
        let Self { function, values, columns, wide, referred } = self;
        let values: &[f64; 1 << 16] = values[..].try_into()?;
        let value = |float: &H| values[usize::from(float.bits())];
        let inputs =
            Vec::from_iter(operands.iter().zip(columns).map(|(operand, column)| match *operand {
                Operand::Integers(integers) => Input::Integers(integers),
                Operand::Floats(floats) => {
                    column.clear();
                    column.extend(floats.iter().map(value));
                    Input::Floats(column)
                }
            }));
        wide.iter_mut().for_each(|wide| wide.resize(results[0].len(), 0.0));
        let outputs = &mut wide.each_mut().map(|wide| &mut wide[..])[..function.outputs];
        (function.slice)(&inputs, outputs);

        let ends = |wide: f64| [1.0 - DOUBT, 1.0 + DOUBT].map(|scale| nearest::<H>(wide * scale));
        let is_confirmed = |wide: f64, result: f64| {
            let [inner, outer] = ends(wide);
            (inner == outer)
                & (inner == result)
                & (wide.is_sign_negative() == result.is_sign_negative())
                | wide.is_nan() & result.is_nan()
        };
        for (output, (wide, results)) in outputs.iter().zip(results).enumerate() {
            for (index, (&wide, result)) in wide.iter().zip(results).enumerate() {
                // Scaling a subnormal is slow, and any such number rounds to zero.
                let wide = if wide.abs() < 1e-300 { 0.0_f64.copysign(wide) } else { wide };
                if is_confirmed(wide, value(result)) {
                    continue;
                }
                *referred += 1;
                let case = case_at(&inputs, index);
                let expected = nearest::<H>(rounded_to_odd(function, case, output));
                if !value(result).same(expected) {
                    let (call, format) = (function.show(case), H::NAME);
                    bail!("in {format}, {call} is {expected:e}, not {:e}", value(result));
                }
            }
        }
        Ok(())
    }
}

fn case_at(inputs: &[Input<f64>], index: usize) -> Case<f64> {
    std::array::from_fn(|place| match inputs.get(place) {
        Some(Input::Floats(floats)) => floats[index],
        Some(Input::Integers(integers)) => f64::carrying(integers[index]),
        _ => 0.0,
    })
}

/// The exact value, rounded to odd.
fn rounded_to_odd(function: &Function<f64>, case: Case<f64>, output: usize) -> f64 {
    let exact = Oracle::of(function).value(case, output, 64);
    let truncated = exact.to_f64_round(rug::float::Round::Zero);
    f64::from_bits(truncated.to_bits() | u64::from(exact.is_finite() && exact != truncated))
}
