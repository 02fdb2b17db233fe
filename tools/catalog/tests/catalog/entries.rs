//! The entries fit the list of functions.

use halfulp_catalog::{Aim, Distribution, ENTRIES, Kind, entry, rounded};

#[test]
fn the_entries_are_those_of_the_listed_functions() {
    let listed: Vec<_> = rounded().doubles.iter().map(|function| function.base).collect();
    assert_eq!(ENTRIES.iter().map(|entry| entry.name).collect::<Vec<_>>(), listed);
}

#[test]
fn each_entry_fits_its_signature() {
    for function in rounded().doubles {
        let (facts, name) = (function.entry(), function.name);
        let kind = |distribution: &Distribution| match distribution {
            Distribution::Integers(..) => Kind::Integer,
            _ => Kind::Float,
        };
        let kinds: Vec<_> = facts.everyday.iter().map(kind).collect();
        assert_eq!(kinds, function.arguments, "{name} needs a range for each argument");
        assert_eq!(facts.aim == Aim::OneArgument, kinds.len() == 1, "the aim of {name}");
        assert!([0, function.outputs].contains(&facts.symmetry.len()), "the parity of {name}");
        assert_eq!(entry(facts.peer).everyday.len(), kinds.len(), "the peer of {name}");
        #[cfg(feature = "mpfr")]
        assert_eq!(facts.formulas.len(), function.outputs, "the formulas of {name}");
    }
}

#[test]
#[should_panic(expected = "tgamma2 has no entry")]
fn a_missing_entry_is_named() {
    entry("tgamma2");
}
