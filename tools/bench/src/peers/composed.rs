//! Functions written plainly from halfulp's other slice functions, as a user without them would.

use super::Signature;
use crate::arrays::{Arrays, Chunk, Loop};
use halfulp_catalog::{Function, Input, Real, rounded};

pub fn loop_of(function: Signature) -> Option<Loop> {
    let name = function.entry.name;
    if function.is_double { composition::<f64>(name) } else { composition::<f32>(name) }
}

fn composition<T: Real>(name: &str) -> Option<Loop> {
    let (tier, one) = (rounded(), T::of(1.0));
    let named = |name| tier.get::<T>(name);
    Some(match name {
        "expit" => {
            let exp = named("exp")?;
            boxed(move |x: &[T], _, out| {
                out.iter_mut().zip(x).for_each(|(out, &x)| *out = -x);
                in_place(&exp, out);
                out.iter_mut().for_each(|out| *out = one / (one + *out));
            })
        }
        "logit" => {
            let log = named("log")?;
            boxed(move |p: &[T], _, out| {
                out.iter_mut().zip(p).for_each(|(out, &p)| *out = p / (one - p));
                in_place(&log, out);
            })
        }
        "softplus" => chained(named("exp")?, named("log1p")?),
        "log_ndtr" => chained(named("ndtr")?, named("log")?),
        "logaddexp" => {
            let (exp, log1p) = (named("exp")?, named("log1p")?);
            let larger = |x: T, y: T| if x > y { x } else { y };
            boxed(move |x: &[T], y, out| {
                let pairs = || x.iter().copied().zip(y.iter().copied());
                out.iter_mut().zip(pairs()).for_each(|(out, (x, y))| *out = -larger(x - y, y - x));
                in_place(&exp, out);
                in_place(&log1p, out);
                out.iter_mut().zip(pairs()).for_each(|(out, (x, y))| *out = larger(x, y) + *out);
            })
        }
        _ => return None,
    })
}

fn chained<T: Real>(first: Function<T>, second: Function<T>) -> Loop {
    boxed(move |x: &[T], _, out| {
        (first.slice)(&[Input::Floats(x)], &mut [out]);
        in_place(&second, out);
    })
}

fn in_place<T: Real>(function: &Function<T>, values: &mut [T]) {
    (function.in_place)(&[], &mut [values]);
}

/// A loop over the first two inputs and the output.
fn boxed<T: Real>(steps: impl Fn(&[T], &[T], &mut [T]) + 'static) -> Loop {
    Box::new(move |arrays: &mut Arrays| {
        let Chunk { inputs: [x, y, _], outputs: [out, _], .. } = arrays.whole::<T>();
        steps(x, y, out);
    })
}
