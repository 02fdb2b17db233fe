//! Inputs aimed at the places where a math function goes wrong.

mod bessel;
mod beta;
mod few_bits;
mod gamma;
mod hard;
mod landmarks;
mod log_sums;
mod mixtures;
mod normal;
mod one_argument;
mod roots_and_growth;
mod several_arguments;
mod weighted_logs;

pub use hard::{HARD_CASES_VARIABLE, OWN_HARD_CASES, hard_cases, hard_cases_in, own_hard_cases};
pub use mixtures::{Mixtures, hard_mixtures};

use crate::resized;
use halfulp_catalog::{Aim, Case, Family, Function, Kind, Random, Range, Real};
use halfulp_catalog::{combinations, special_values};
use several_arguments::*;

/// Cases of one kind. They are run together, so that those of the main path stay on it.
pub struct Group<T> {
    pub name: &'static str,
    pub cases: Vec<Case<T>>,
}

/// Every group for a function, with `count` cases in each that is drawn at random.
pub fn aimed<T: Real>(function: &Function<T>, count: usize, seed: u64) -> Vec<Group<T>> {
    let mut groups = Groups { list: Vec::new(), random: Random::new(seed), count };
    groups.add("special values", combinations(function, &special_values()));
    groups.add("reported elsewhere", reported(function));
    for range in Range::ALL {
        let mut cases = range.sample(function, count, seed);
        // A range of one value needs only enough cases to fill the widest unrolled block.
        if cases.iter().all(|case| case[0].same(cases[0][0])) {
            cases.truncate(200);
        }
        groups.add(range.name(), cases);
    }
    match function.entry().aim {
        Aim::OneArgument => one_argument::add(function, &mut groups),
        Aim::Powers if function.arguments[1] == Kind::Integer => {
            add_powers(&mut groups, |y| T::carrying(y as i32));
        }
        Aim::Powers => add_powers(&mut groups, T::of),
        Aim::Roots => roots_and_growth::add_roots(&mut groups),
        Aim::Growth => roots_and_growth::add_growth(&mut groups),
        Aim::Hypotenuses => add_hypotenuses(&mut groups),
        Aim::Quotients => add_quotients(&mut groups),
        Aim::LogSums => log_sums::add(&mut groups),
        Aim::WeightedLogs => weighted_logs::add(&mut groups),
        Aim::Betas => beta::add(&mut groups),
        Aim::Products => add_products(&mut groups),
    }
    if function.arguments == [Kind::Float; 2] {
        add_one_special_value(&mut groups);
    }
    few_bits::add(function, &mut groups);
    groups.list
}

/// The [`aimed`] groups, and the [`hard_cases`] if there are any.
pub fn aimed_and_hard<T: Real>(
    function: &Function<T>,
    count: usize,
    seed: u64,
) -> anyhow::Result<Vec<Group<T>>> {
    let mut groups = aimed(function, count, seed);
    groups.extend(hard_cases(function)?.map(|cases| Group { name: "hard cases", cases }));
    Ok(groups)
}

/// Moves each float by any distance up to a binade, with each order of magnitude as likely.
pub fn neighbour<T: Real>(
    function: &Function<T>,
    mut case: Case<T>,
    random: &mut Random,
) -> Case<T> {
    for (argument, &kind) in case.iter_mut().zip(function.arguments) {
        if kind == Kind::Float {
            let bits = random.between(T::PRECISION as i32 / 3, T::PRECISION as i32);
            *argument = argument.stepped(random.bits().cast_signed() >> (64 - bits));
        }
    }
    case
}

/// Arguments on which other math libraries went wrong, from their public bug reports.
fn reported<T: Real>(function: &Function<T>) -> Vec<Case<T>> {
    let cases: &[[u64; 3]] = match (function.arguments.len(), T::BITS) {
        (3, 32) => &[[0x9700_0800, 0x1cff_f001, 0x0001_0002]],
        (3, 64) => &[[0xc04f_8000_0000_0000, 0x430f_8000_0000_0008, 0x436f_21e7_7044_3b80]],
        (1, 64) if function.entry().family == Family::Bessel => {
            &[[0x4042_7566_00df_7e8c, 0, 0], [0x430c_6bf5_2633_fff8, 0, 0]]
        }
        (1, 64) => &[[0xbfe9_22b2_0472_4564, 0, 0]],
        (2, 64) if function.base == "rootn" => &[[3125_f64.to_bits(), 5_f64.to_bits(), 0]],
        _ => &[],
    };
    cases.iter().map(|case| case.map(T::with_bits)).collect()
}

struct Groups<T> {
    list: Vec<Group<T>>,
    random: Random,
    count: usize,
}

impl<T: Real> Groups<T> {
    fn add(&mut self, name: &'static str, cases: Vec<Case<T>>) {
        if !cases.is_empty() {
            self.list.push(Group { name, cases });
        }
    }

    /// Adds a group of `count` cases.
    fn draw<const N: usize>(&mut self, name: &'static str, draw: impl Fn(&mut Random) -> [T; N]) {
        let cases = (0..self.count).map(|_| resized(draw(&mut self.random))).collect();
        self.add(name, cases);
    }
}

/// An integer of exactly `bits` bits.
fn integer(random: &mut Random, bits: i32) -> u64 {
    (random.bits() | 1 << 63) >> (64 - bits)
}

/// A positive integer of at most `most_bits` bits, with each length equally likely.
fn short_integer(random: &mut Random, most_bits: i32) -> u64 {
    let bits = random.between(1, most_bits);
    integer(random, bits)
}

/// `value`, a close neighbour, or a number at any distance up to a sixteenth of a binade.
fn near<T: Real>(random: &mut Random, value: T) -> T {
    let steps = if random.one_in(2) {
        random.between(0, 2).into()
    } else {
        short_integer(random, T::PRECISION as i32 - 5) as i64
    };
    value.stepped(if random.one_in(2) { steps } else { -steps })
}

/// A number in [1, 2) with up to 12 bits: where one row of a table ends, or its centre.
fn table_boundary(random: &mut Random) -> f64 {
    let boundary = short_integer(random, 12);
    boundary as f64 / (1 << boundary.ilog2()) as f64
}

/// `value·2^exponent`, for an exponent of any size.
fn scaled<T: Real>(value: f64, exponent: i32) -> T {
    T::of((rug::Float::with_val(53, value) << exponent).to_f64())
}
