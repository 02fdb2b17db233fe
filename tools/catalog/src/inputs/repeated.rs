//! Values that neither the main nor the edge path can round, repeated as constant columns and defaults are.

use super::undecided::{Undecided, undecided};
use super::{Collection, InputKind::Repeated};
use crate::{Case, Columns, Input, Kind, Random, Real};

/// How many hard values make "a few".
const FEW: usize = 4;
/// The search starts from this many cases, and steps each to its neighbours.
const STARTS: usize = 1024;

pub fn add_to<T: Real>(all: &mut Collection<T>) {
    let (arguments, is_hard) = (all.arguments, undecided(&all.function));
    for (name, parts) in [("hundredth", 100.0), ("thousandth", 1000.0), ("256th", 256.0)] {
        let mut random = Random::new(1);
        let mut typed = (0..1 << 14).map(|_| arguments.on_grid(parts, &mut random));
        if let Some(case) = typed.find(|&case| is_hard(case)) {
            all.add(Repeated, &format!("hard-{name}"), |_| case);
        }
    }

    let mut hard = search(all, is_hard);
    if hard.is_empty() {
        // Where chance gives no hard value, one of few bits may be.
        let mut earlier = all.families.iter().flat_map(|family| family.cases.iter().take(FEW));
        hard.extend(earlier.find(|&&case| is_hard(case)));
    }
    let Some(&first) = hard.first() else { return };
    all.add(Repeated, "hard-one", |_| first);
    all.add(Repeated, "hard-few", |random| random.pick(&hard));
    let runs = (0..all.len).map(|index| hard[index * hard.len() / all.len]).collect();
    all.push(Repeated, "hard-runs", runs);
    for percent in [1, 10] {
        all.add(Repeated, &format!("{percent}%-hard"), |random| {
            if random.one_in(100 / percent) { first } else { arguments.everyday(random) }
        });
    }
}

/// Up to [`FEW`] modest cases that are hard. They are too rare to find in some functions.
fn search<T: Real>(all: &Collection<T>, is_hard: Undecided<T>) -> Vec<Case<T>> {
    let (arguments, mut random) = (all.arguments, Random::new(1));
    let modest = |place, random: &mut Random| Some(T::of(arguments.modest(place, random)));
    let starts: Vec<_> = (0..STARTS).map(|_| arguments.with(&mut random, modest)).collect();
    let place = arguments.first_float();
    let stepped = |index: usize, steps: i64| {
        let mut case = starts[index];
        case[place] = case[place].stepped(steps);
        case
    };

    if T::BITS == 64 {
        let cases = (0..1024).flat_map(|steps| (0..STARTS).map(move |index| (index, steps)));
        let cases = cases.map(|(index, steps)| stepped(index, steps));
        return cases.filter(|&case| is_hard(case)).take(FEW).collect();
    }

    // Hard `f32`s can be as rare as one in four million, so the `f64` slice form screens them.
    let double = crate::rounded().get::<f64>(all.function.base).expect("both widths exist");
    let widen = |case: &Case<T>| {
        std::array::from_fn(|place| match arguments.kinds.get(place) {
            Some(Kind::Integer) => f64::carrying(case[place].carried()),
            _ => case[place].wide(),
        })
    };
    let mut columns = Columns::of(arguments.kinds, &starts.iter().map(widen).collect::<Vec<_>>());
    let [mut first, mut second] = [[0.0; STARTS]; 2];
    let screened = (0..8192).flat_map(|steps| {
        for (wide, start) in columns.floats[0].iter_mut().zip(&starts) {
            *wide = start[place].stepped(steps).wide();
        }
        let inputs: Vec<Input<f64>> = columns.inputs();
        (double.slice)(&inputs, &mut [&mut first[..], &mut second[..]][..double.outputs]);
        let near = (0..STARTS).filter(|&index| is_near_f32_midpoint(first[index]));
        near.map(|index| stepped(index, steps)).collect::<Vec<_>>()
    });
    screened.filter(|&case| is_hard(case)).take(FEW).collect()
}

/// Whether the value is within 2^-13 ulp of halfway between two `f32`s.
fn is_near_f32_midpoint(value: f64) -> bool {
    const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
    let dropped = value.to_bits() % (1 << DROPPED_BITS);
    dropped.abs_diff(1 << (DROPPED_BITS - 1)) < 1 << (DROPPED_BITS - 13)
}
