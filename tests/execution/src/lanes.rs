//! A result depends on its arguments alone: not on the other lanes, or on the kind of operand.

use crate::harness::Check;
use crate::{difference, stored};
use halfulp_catalog::{Case, Columns, Form, Function, Input, Random, Range, Real, tiers};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

pub fn checks() -> Vec<Check> {
    let mut checks = Check::on_each_backend("no_lane_affects_another", || {
        tiers().iter().for_each(|tier| tier.for_each(check_lanes, check_lanes));
    });
    checks.extend(Check::on_each_backend("one_value_acts_as_a_slice_of_it", || {
        tiers().iter().for_each(|tier| tier.for_each(check_values, check_values));
    }));
    checks
}

/// Everyday cases, among which about one in `rarity` is special, extreme or hard to round.
fn mixture<T: Real>(
    function: &Function<T>,
    odd: &[Case<T>],
    (len, rarity, seed): (usize, u32, u64),
) -> Vec<Case<T>> {
    let (mut cases, mut random) = (Range::Everyday.sample(function, len, seed), Random::new(!seed));
    for case in &mut cases {
        if random.one_in(rarity) {
            *case = random.pick(odd);
        }
    }
    cases
}

/// Some are long enough for the driver to switch loops, and to convert integers in several chunks.
fn mixtures() -> impl Strategy<Value = (usize, u32, u64)> {
    let len = prop_oneof![4 => 1_usize..100, 1 => 500_usize..1200];
    (len, prop_oneof![1_u32..4, 4_u32..200], any::<u64>())
}

fn holds<S: Strategy>(seed: &str, strategy: S, difference: impl Fn(S::Value) -> Option<String>) {
    let seed: [u8; 16] = std::array::from_fn(|place| seed.as_bytes()[place % seed.len()]);
    let config = Config { cases: 12, failure_persistence: None, ..Config::default() };
    let random = TestRng::from_seed(RngAlgorithm::XorShift, &seed);
    let outcome = TestRunner::new_with_rng(config, random).run(&strategy, |value| {
        difference(value).map_or(Ok(()), |text| Err(TestCaseError::fail(text)))
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

fn check_lanes<T: Real>(function: &Function<T>) {
    let (odd, _) = stored::vectors(function);
    holds(function.name, mixtures(), |recipe| {
        let cases = mixture(function, &odd, recipe);
        let [alone, together @ ..] = Form::ALL.map(|form| function.run(form, &cases));
        together.iter().find_map(|results| difference(function, &cases, results, &alone))
    });
}

fn check_values<T: Real>(function: &Function<T>) {
    let (odd, _) = stored::vectors(function);
    // Bit `i` of the second part says whether operand `i` is one value.
    let strategy = (mixtures(), 1_usize..1 << function.arguments.len());
    holds(function.name, strategy, |(recipe, values)| {
        let mut cases = mixture(function, &odd, recipe);
        let (first, columns) = (cases[0], Columns::of(function.arguments, &cases));
        let mut inputs = columns.inputs();
        for place in (0..inputs.len()).filter(|place| values >> place & 1 == 1) {
            inputs[place] = Input::Value(first[place]);
            cases.iter_mut().for_each(|case| case[place] = first[place]);
        }
        let expected = function.run(Form::Scalar, &cases);
        [Form::Slice, Form::InPlace].into_iter().find_map(|form| {
            difference(
                function,
                &cases,
                &function.run_inputs(form, &inputs, cases.len()),
                &expected,
            )
        })
    });
}
