//! Compares a function with MPFR, on every backend, in every form, and path by path.

use crate::Oracle;
use crate::budget::is_estimated;
use crate::inputs::Group;
use crate::probe::{Path, Probe};
use crate::styles;
use halfulp::Backend;
use halfulp::internals::{Style, with_backend};
use halfulp_catalog::{Form, Function, Kind, Real, Results, agree};
use std::collections::BTreeMap;
use std::fmt;

/// How many wrong cases of a group are shown.
const SHOWN: usize = 2;

/// What a comparison found.
#[derive(Default)]
pub struct Findings {
    pub cases: usize,
    /// The cases with a wrong result anywhere.
    pub wrong: usize,
    /// The cases that were given to the accurate path directly.
    pub accurate: usize,
    /// The results that a second stage gave, in all styles together.
    pub second_stage: usize,
    examples: Vec<String>,
}

impl fmt::Display for Findings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} wrong of {} inputs", self.wrong, self.cases)?;
        if self.second_stage > 0 {
            write!(formatter, ", with {} results of second stages", self.second_stage)?;
        }
        self.examples.iter().try_for_each(|example| write!(formatter, "\n  {example}"))
    }
}

pub fn compare<T: Real>(function: &Function<T>, groups: &[Group<T>]) -> Findings {
    let mut findings = Findings::default();
    for group in groups {
        compare_group(function, group, &mut findings);
    }
    findings
}

fn compare_group<T: Real>(function: &Function<T>, group: &Group<T>, findings: &mut Findings) {
    let (cases, probe) = (&group.cases, Probe::of(function));
    let expected = Oracle::of(function).all_rounded(cases);

    // For each wrong case, its first wrong results and everywhere that it is wrong.
    let mut wrong = BTreeMap::<usize, (Results<T>, Vec<String>)>::new();
    let mut compare = |place: &str, index: usize, results: Results<T>| {
        if !agree(results, expected[index]) {
            wrong.entry(index).or_insert((results, Vec::new())).1.push(place.to_owned());
        }
    };

    for &backend in Backend::available() {
        for form in Form::ALL {
            let place = format!("{backend} {form:?}");
            let results = with_backend(backend, || function.run(form, cases));
            results.into_iter().enumerate().for_each(|(index, got)| compare(&place, index, got));
        }
    }
    // Which path a call takes depends on the other lanes, so each must be right wherever it is done.
    for path in Path::ALL {
        let place = path.to_string();
        for (index, &case) in cases.iter().enumerate() {
            probe.attempt(path, case).into_iter().for_each(|got| compare(&place, index, got));
        }
    }
    for style in Style::ALL {
        let place = format!("second stage {}", styles::name(style));
        for (index, &case) in cases.iter().enumerate() {
            if let Some((results, _)) = probe.second_stage(style, case) {
                compare(&place, index, results);
                findings.second_stage += 1;
            }
        }
    }
    for (index, &case) in cases.iter().enumerate() {
        // The accurate path is only for finite arguments.
        let finite = case
            .iter()
            .zip(function.arguments)
            .all(|(x, kind)| *kind == Kind::Integer || x.wide().is_finite());
        if finite && is_estimated(&probe, case) {
            compare("accurate path", index, probe.accurate(case));
            findings.accurate += 1;
        }
    }

    findings.cases += cases.len();
    findings.wrong += wrong.len();
    for (&index, (results, places)) in wrong.iter().take(SHOWN) {
        let everywhere = places.len() >= 3 * Backend::available().len();
        findings.examples.push(format!(
            "{} ({} wrong): {} on {}",
            group.name,
            wrong.len(),
            function.mismatch(cases[index], *results, expected[index]),
            if everywhere { "every backend".to_owned() } else { places.join(", ") },
        ));
    }
}
