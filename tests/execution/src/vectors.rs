//! Results against those that MPFR gave.

use crate::harness::Check;
use crate::{difference, stored};
use halfulp_catalog::{Form, Function, Real, rounded};

pub fn check<T: Real>(function: &Function<T>) {
    let (cases, expected) = stored::vectors(function);
    assert!(cases.len() >= 100, "{} has only {} vectors", function.name, cases.len());
    for form in Form::ALL {
        let results = function.run(form, &cases);
        assert_eq!(difference(function, &cases, &results, &expected), None, "{form:?}");
    }
}

pub fn checks() -> Vec<Check> {
    Check::on_each_backend("vectors_give_the_stored_results", || rounded().for_each(check, check))
}
