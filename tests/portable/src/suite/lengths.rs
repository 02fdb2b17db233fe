//! Slices of unequal length panic, naming both lengths, before anything is written.

use halfulp_catalog::{Columns, Form, Function, Range, Real, tiers};
use std::panic::{AssertUnwindSafe, catch_unwind};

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
            let outcome =
                catch_unwind(AssertUnwindSafe(|| call(&inputs[first_input..], &mut slices)));

            let context = format!("{} {form:?}, slice {which}", function.name);
            let message = *outcome.expect_err(&context).downcast::<String>().expect(&context);
            let names = |len: usize| message.split(' ').any(|word| word == len.to_string());
            assert!(names(usual) && names(odd), "{context}: {message}");
            assert_eq!(outputs, before, "{context}");
        }
    }
}

#[test]
fn unequal_lengths_panic_with_nothing_written() {
    tiers().iter().for_each(|tier| tier.for_each(check, check));
}
