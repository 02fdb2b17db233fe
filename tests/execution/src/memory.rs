//! Slices of every length and alignment give the scalar results, and touch nothing around them.

use crate::arena::Arena;
use crate::difference;
use crate::harness::Check;
use bytemuck::Pod;
use halfulp_catalog::{Case, Form, Function, Input, Kind, Range, Real, Results, tiers};
use std::sync::LazyLock;

/// Past four unrolled blocks of the widest kernel.
const LONGEST: usize = 4 * 64 + 17;
/// The elements of `f32` in the widest register.
const ALIGNMENTS: usize = 16;
/// Elements left before the guard page. QEMU 7 reads 16 bytes for some x86 operands of 8, such as
/// that of CVTDQ2PD, and would fault on correct code. Native runs cover those backends with no gap.
static GAP: LazyLock<usize> =
    LazyLock::new(|| if std::env::var_os("HALFULP_EMULATOR_OVERREADS").is_some() { 4 } else { 0 });

pub fn checks() -> Vec<Check> {
    let mut checks = Check::on_each_backend("every_length", every_function_at_every_length);
    checks.extend(Check::on_each_backend("every_alignment", every_loop_at_every_alignment));
    checks
}

#[derive(Clone, Copy, Debug)]
enum Place {
    /// Right after a guard page.
    Start,
    /// Right before one.
    End,
    /// At this alignment for the first output, and at others for the other slices.
    Inside(usize),
}

impl Place {
    fn range(self, slice: usize, len: usize, room: usize) -> std::ops::Range<usize> {
        let start = match self {
            Self::Start => 0,
            Self::End => room - len - *GAP,
            Self::Inside(alignment) => ALIGNMENTS + alignment * (2 * slice + 1) % ALIGNMENTS,
        };
        start..start + len
    }
}

/// Two arenas for outputs, and three for inputs.
struct Memory([Arena; 5]);

impl Memory {
    fn run<T: Real + Pod>(
        &mut self,
        function: &Function<T>,
        form: Form,
        place: Place,
        cases: &[Case<T>],
    ) -> Vec<Results<T>> {
        let (outputs, inputs) = self.0.split_at_mut(2);
        let inputs =
            (inputs.iter_mut().zip(function.arguments).enumerate()).map(|(i, (arena, kind))| {
                let column = cases.iter().map(|case| case[i]);
                match kind {
                    Kind::Float => Input::Floats(filled(arena, place, 2 + i, column)),
                    Kind::Integer => {
                        Input::Integers(filled(arena, place, 2 + i, column.map(T::carried)))
                    }
                }
            });
        let inputs: Vec<_> = inputs.collect();

        let marker = T::of(-123.456);
        let (mut slices, mut margins) = (Vec::new(), Vec::new());
        for (which, arena) in outputs.iter_mut().enumerate().take(function.outputs) {
            let elements = arena.elements::<T>();
            let range = place.range(which, cases.len(), elements.len());
            let (before, rest) = elements.split_at_mut(range.start);
            let (slice, after) = rest.split_at_mut(range.len());
            slice.fill(marker);
            slices.push(slice);
            margins.extend(before.rchunks_mut(ALIGNMENTS).next());
            margins.extend(after.chunks_mut(ALIGNMENTS).next());
        }
        margins.iter_mut().for_each(|margin| margin.fill(marker));

        if form == Form::InPlace {
            slices[0].iter_mut().zip(cases).for_each(|(element, case)| *element = case[0]);
            (function.in_place)(&inputs[1..], &mut slices);
        } else {
            (function.slice)(&inputs, &mut slices);
        }
        let intact = margins.iter().all(|margin| margin.iter().all(|&element| element == marker));
        assert!(intact, "{} wrote outside {} elements at {place:?}", function.name, cases.len());
        let at = |which: usize, i: usize| slices.get(which).map_or(T::default(), |slice| slice[i]);
        (0..cases.len()).map(|i| [at(0, i), at(1, i)]).collect()
    }
}

fn filled<E: Pod>(
    arena: &mut Arena,
    place: Place,
    which: usize,
    column: impl ExactSizeIterator<Item = E>,
) -> &[E] {
    let elements = arena.elements();
    let range = place.range(which, column.len(), elements.len());
    elements[range.clone()].iter_mut().zip(column).for_each(|(element, value)| *element = value);
    &elements[range]
}

/// Runs each length at the places, and in the forms, that `plan` gives for it.
fn check<T: Real + Pod>(function: &Function<T>, plan: fn(usize) -> Vec<(Place, Form)>) {
    let mut memory = Memory([(); 5].map(|()| Arena::new()));
    let cases = Range::Everyday.sample(function, LONGEST, 1);
    let expected = function.run(Form::Scalar, &cases);
    for len in 0..=LONGEST {
        for (place, form) in plan(len) {
            let results = memory.run(function, form, place, &cases[..len]);
            let difference = difference(function, &cases[..len], &results, &expected);
            assert_eq!(difference, None, "{form:?} at {place:?}");
        }
    }
}

/// Every length once. The cycles are coprime to the length of a register, so each kind of tail
/// meets each kind of place, and each form.
fn in_turn(len: usize) -> Vec<(Place, Form)> {
    let place = [Place::End, Place::Start, Place::Inside(len / 5 % ALIGNMENTS)][len % 3];
    vec![(place, if len % 7 < 4 { Form::Slice } else { Form::InPlace })]
}

fn everywhere(len: usize) -> Vec<(Place, Form)> {
    let form = |turn: usize| [Form::Slice, Form::InPlace][(len / ALIGNMENTS + turn) % 2];
    let inside = (0..ALIGNMENTS).map(|alignment| (Place::Inside(alignment), form(alignment)));
    let guarded = [Place::Start, Place::End].map(|place| [(place, form(0)), (place, form(1))]);
    inside.chain(guarded.into_iter().flatten()).collect()
}

fn every_function_at_every_length() {
    for tier in tiers() {
        tier.for_each(|function| check(function, in_turn), |function| check(function, in_turn));
    }
}

/// These have loops of their own in assembly, or are the first of their signature in the driver.
fn every_loop_at_every_alignment() {
    let rounded = halfulp_catalog::rounded();
    for base in ["cbrt", "fma", "powi", "sincos"] {
        rounded.get::<f64>(base).inspect(|function| check(function, everywhere));
        rounded.get::<f32>(base).inspect(|function| check(function, everywhere));
    }
}
