//! Ordinary numbers, spread as programs spread them.

use super::{Collection, InputKind::Ordinary};
use crate::{Kind, Real, everyday};

pub fn add_to<T: Real>(all: &mut Collection<T>) {
    let arguments = all.arguments;
    for (name, low, high) in [("near-0", -0.01, 0.01), ("near-1", 0.99, 1.01), ("0-to-1", 0.0, 1.0)]
    {
        all.add_values(Ordinary, name, &|random| T::of(random.uniform(low, high)));
    }
    for exponent in [2.0, 0.5, -1.0] {
        all.add_pairs(Ordinary, &format!("x:={exponent}"), |random| {
            (arguments.everyday(random)[0], T::of(exponent))
        });
    }

    // The outputs of each function on round numbers, which its inverse maps almost back to them.
    let tier = crate::rounded();
    for inner in T::functions(&tier).iter().filter(|inner| inner.arguments == [Kind::Float]) {
        let inner_arguments =
            super::Arguments { kinds: inner.arguments, everyday: everyday(inner.base) };
        all.add(Ordinary, &format!("from-{}", inner.base), |random| {
            arguments.with(random, |_, random| {
                Some((inner.scalar)(inner_arguments.on_grid(100.0, random))[0])
            })
        });
    }
}
