//! Slices with many zeros, masks and NaN, which the driver screens, give what scalar calls do.

use crate::condition::{BACKENDS, Condition};
use crate::difference;
use crate::harness::{Check, Outcome};
use halfulp::Backend;
use halfulp::internals::with_backend;
use halfulp_catalog::{Columns, Form, Function, Input, Kind, Random, Range, Real, tiers};

const INF: f64 = f64::INFINITY;

/// The values that are sprinkled in, and one in how many arguments they replace. In place, `log`
/// turns 1 into 0 and 0 into −∞, so its results look like screened arguments.
const MIXTURES: [(&[f64], u32); 5] = [
    (&[0.0], 12),
    (&[f64::NAN], 1),
    (&[-1e30], 2),
    (&[0.0, -INF, 1.0], 3),
    (&[0.0, -0.0, INF, -INF, f64::NAN, 1.0, -1.0, -3.0], 2),
];

pub fn checks() -> Vec<Check> {
    let on = |backend| {
        let name = format!("{backend}::screened_slices_agree_with_scalars");
        Check::new(name, Condition::to_run(backend), move || {
            with_backend(backend, || {
                tiers().iter().flat_map(|tier| tier.map(check, check)).collect()
            })
        })
    };
    BACKENDS.into_iter().filter(|&backend| backend != Backend::Portable).map(on).collect()
}

fn check<T: Real>(function: &Function<T>) -> Outcome {
    // The longer slices outlive a screen.
    let len = if matches!(function.base, "log" | "pow") { 17_003 } else { 421 };
    let mut random = Random::new(1);
    for (values, one_in) in MIXTURES {
        let mut cases = Range::Everyday.sample(function, len, 1);
        for case in &mut cases {
            for (argument, kind) in case.iter_mut().zip(function.arguments) {
                if *kind == Kind::Float && random.one_in(one_in) {
                    *argument = T::of(random.pick(values));
                }
            }
        }
        let columns = Columns::of(function.arguments, &cases);
        let mut inputs = columns.inputs();
        // In the second round, the last of several operands is one value.
        for round in 0..inputs.len().min(2) {
            if round == 1 {
                let last = inputs.len() - 1;
                let value = Range::Everyday.sample(function, 1, 2)[0][last];
                cases.iter_mut().for_each(|case| case[last] = value);
                inputs[last] = Input::Value(value);
            }
            let expected = function.run(Form::Scalar, &cases);
            for form in [Form::Slice, Form::InPlace] {
                let results = function.run_inputs(form, &inputs, len);
                if let Some(text) = difference(function, &cases, &results, &expected) {
                    return Err(format!("{form:?} with {values:?}: {text}"));
                }
            }
        }
    }
    Ok(())
}
