//! Results against those that MPFR gave.

use super::{difference, on_each_backend};
use crate::stored;
use halfulp_catalog::{Form, Function, Real, rounded};

fn check<T: Real>(function: &Function<T>) {
    let (cases, expected) = stored::vectors(function);
    assert!(cases.len() >= 100, "{} has only {} vectors", function.name, cases.len());
    on_each_backend(|| {
        for form in Form::ALL {
            let results = function.run(form, &cases);
            assert_eq!(difference(function, &cases, &results, &expected), None, "{form:?}");
        }
    });
}

#[test]
fn every_backend_and_form_gives_the_stored_results() {
    rounded().for_each(check, check);
}
