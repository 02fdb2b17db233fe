//! Slices of unequal length panic, naming both lengths, before anything is written.

use crate::condition::Condition;
use crate::harness::{Check, panic_message};
use halfulp_catalog::{Columns, Form, Function, Range, Real, tiers};

pub fn checks() -> Vec<Check> {
    const NAME: &str = "unequal_lengths_panic_with_nothing_written";
    if !cfg!(panic = "unwind") {
        return vec![Check::skipped(NAME, "this target cannot catch a panic")];
    }
    vec![Check::new(NAME, Condition::ALWAYS, || {
        tiers().iter().for_each(|tier| tier.for_each(check, check));
        Ok(())
    })]
}

fn check<T: Real>(function: &Function<T>) {
    let arguments = function.arguments.len();
    for (form, usual, odd) in [(Form::Slice, 37, 41), (Form::Slice, 37, 0), (Form::InPlace, 41, 37)]
    {
        let first_input = usize::from(form == Form::InPlace);
        let slices = first_input..arguments + function.outputs;
        if slices.len() == 1 {
            continue;
        }
        let [usual_columns, odd_columns] = [usual, odd]
            .map(|len| Columns::of(function.arguments, &Range::Everyday.sample(function, len, 1)));
        for which in slices {
            let mut inputs = usual_columns.inputs();
            let mut outputs = vec![vec![T::of(0.75); usual]; function.outputs];
            match which.checked_sub(arguments) {
                None => inputs[which] = odd_columns.inputs()[which],
                Some(output) => outputs[output].resize(odd, T::of(0.75)),
            }
            let before = outputs.clone();
            let call = if form == Form::InPlace { function.in_place } else { function.slice };
            let mut slices: Vec<_> = outputs.iter_mut().map(Vec::as_mut_slice).collect();
            let message = panic_message(|| call(&inputs[first_input..], &mut slices));

            let context = format!("{} {form:?}, slice {which}", function.name);
            let message = message.expect(&context);
            let names = |len: usize| message.split(' ').any(|word| word == len.to_string());
            assert!(names(usual) && names(odd), "{context}: {message}");
            assert_eq!(outputs, before, "{context}");
        }
    }
}
