//! The speeds that the project aims for, each beside its measured figure.

use crate::bench::{Bench, Question, Shape, Who};
use crate::input::{EXP, HALF_TURNS, Input, LOG, RADIANS};
use crate::subject::{Subject, Tier};
use crate::table::{Table, figure};
use crate::view::{Selection, geometric_mean};
use halfulp::Backend;
use halfulp_catalog::Range;
use halfulp_peers::Peer;

const CR: &[Peer] = Peer::CORRECTLY_ROUNDED;
const SCALAR_CR: &[Peer] = Peer::CORRECTLY_ROUNDED_SCALAR;
const MULTIPLY_ADD: &[&str] = &["fma", "fms", "fnma", "fnms"];
const INVERSE_TRIGONOMETRIC: &[&str] = &["asin", "acos", "atan", "atan2"];
const HYPERBOLIC: &[&str] = &["sinh", "cosh", "tanh", "asinh", "acosh", "atanh"];
const ERROR_AND_ROOTS: &[&str] = &["erf", "erfc", "hypot", "rsqrt", "sqrt"];
/// How many of the cases that miss a target are named.
const NAMED: usize = 4;

#[derive(Clone, Copy)]
pub enum Bound {
    MeanAtLeast(f64),
    EachAtLeast(f64),
    EachAtMost(f64),
}
use Bound::*;

/// Ratios, each with the name of its case.
pub type Figures = Vec<(String, f64)>;

/// One table of targets, for some of the functions.
pub struct Sheet<'a> {
    bench: &'a Bench,
    subjects: Vec<&'a Subject>,
    pub table: Table,
}

impl<'a> Sheet<'a> {
    pub fn new(title: &str, bench: &'a Bench, subjects: impl Iterator<Item = &'a Subject>) -> Self {
        let header = ["target", "required", "measured", "verdict", "worst"].map(String::from);
        Self {
            bench,
            subjects: subjects.collect(),
            table: Table::new(format!("Targets for {title}"), header),
        }
    }

    pub fn each(
        &self,
        only: impl Fn(&Subject) -> bool,
        ratio: impl Fn(&Subject) -> Option<f64>,
    ) -> Option<Figures> {
        let subjects: Vec<_> = self.subjects.iter().filter(|subject| only(subject)).collect();
        let figures =
            subjects.iter().filter_map(|subject| Some((subject.name.into(), ratio(subject)?)));
        (!subjects.is_empty()).then(|| figures.collect())
    }

    /// `figures` is `None` if no selected function has the target, and empty if a peer is missing.
    pub fn judge(&mut self, target: &str, bound: Bound, figures: Option<Figures>) {
        let Some(mut figures) = figures else { return };
        let (words, limit, sign) = match bound {
            MeanAtLeast(limit) => ("mean ≥", limit, 1.0),
            EachAtLeast(limit) => ("each ≥", limit, 1.0),
            EachAtMost(limit) => ("each ≤", limit, -1.0),
        };
        let meets = |value: f64| sign * value >= sign * limit;
        figures.sort_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1)));
        let misses = figures.iter().filter(|(_, value)| !meets(*value)).count();
        let (measured, missed) = match bound {
            MeanAtLeast(_) => (geometric_mean(figures.iter().map(|case| case.1)), "missed".into()),
            _ => (
                figures.first().map(|case| case.1),
                format!("missed in {misses} of {}", figures.len()),
            ),
        };
        let verdict = match measured {
            None => "not measured".into(),
            Some(value) if meets(value) => "met".into(),
            Some(_) => missed,
        };
        let named = if measured.is_some_and(meets) { 1 } else { misses.min(NAMED) };
        let worst: Vec<_> = figures[..named]
            .iter()
            .map(|(case, value)| format!("{case} {}", figure(*value)))
            .collect();
        let measured = measured.map(figure).unwrap_or_default();
        self.table.push([
            target.into(),
            format!("{words} {limit}"),
            measured,
            verdict,
            worst.join(", "),
        ]);
    }

    fn speed(&mut self, target: &str, ours: Question, peers: &[Peer], bounds: &[Bound]) {
        self.speed_of(|_| true, target, ours, peers, bounds);
    }

    fn speed_of(
        &mut self,
        only: impl Fn(&Subject) -> bool,
        target: &str,
        ours: Question,
        peers: &[Peer],
        bounds: &[Bound],
    ) {
        let figures = self.each(only, |subject| self.bench.speedup(subject, ours, peers));
        bounds.iter().for_each(|&bound| self.judge(target, bound, figures.clone()));
    }

    /// The ratios that exist for each labelled variant of a question, on each function.
    fn across<V: Copy>(
        &self,
        variants: &[(String, V)],
        ratio: impl Fn(&Subject, V) -> Option<f64>,
    ) -> Option<Figures> {
        let cases = self
            .subjects
            .iter()
            .flat_map(|subject| variants.iter().map(move |variant| (subject, variant)));
        let figures: Figures = cases
            .filter_map(|(subject, (label, variant))| {
                Some((format!("{} {label}", subject.name), ratio(subject, *variant)?))
            })
            .collect();
        (!figures.is_empty()).then_some(figures)
    }

    fn cliffs(&mut self, everyday: Question, limit: f64, limit_for_huge_angles: f64) {
        let inputs = labelled(&Input::all()[1..]);
        for (target, huge, limit) in [
            ("time of other inputs over everyday", false, limit),
            ("time of huge angles over everyday", true, limit_for_huge_angles),
        ] {
            let figures = self.across(&inputs, |subject, input| {
                let is_huge =
                    RADIANS.contains(&subject.base) && input == Input::Range(Range::AllNormal);
                (is_huge == huge).then(|| self.bench.cost(subject, everyday.on(input), everyday))?
            });
            self.judge(target, EachAtMost(limit), figures);
        }
    }
}

fn labelled(inputs: &[Input]) -> Vec<(String, Input)> {
    inputs.iter().map(|&input| (input.name(), input)).collect()
}

pub fn tables(selection: &Selection, bench: &Bench) -> Vec<Table> {
    let slices = selection.slices().of(Who::Slice(Tier::Exact));
    let all = |title| Sheet::new(title, bench, selection.subjects.iter());
    let some = |title, bases: &[&[&str]]| {
        let bases = bases.concat();
        Sheet::new(
            title,
            bench,
            selection.subjects.iter().filter(|subject| bases.contains(&subject.base)),
        )
    };
    let sheets = [
        whole_tier(all("the default tier"), slices),
        cbrt(some("cbrt", &[&["cbrt"]]), slices),
        multiply_add(some("fma and its signed forms", &[MULTIPLY_ADD]), slices),
        family(some("exp, log and pow", &[EXP, LOG, &["pow", "powi"]]), slices),
        family(
            some("the trigonometric functions", &[RADIANS, HALF_TURNS, INVERSE_TRIGONOMETRIC]),
            slices,
        ),
        family(
            some("the hyperbolic, error and root functions", &[HYPERBOLIC, ERROR_AND_ROOTS]),
            slices,
        ),
        fast_tier(all("the fast tier"), slices.of(Who::Slice(Tier::Fast))),
    ];
    sheets.into_iter().filter(|sheet| !sheet.subjects.is_empty()).map(|sheet| sheet.table).collect()
}

fn whole_tier(mut sheet: Sheet, slices: Question) -> Sheet {
    let (bench, scalars) = (sheet.bench, slices.of(Who::Scalar(Tier::Exact)));
    sheet.speed_of(
        |s| s.is_double,
        "f64 slices over MKL HA",
        slices,
        &[Peer::MklHa],
        &[MeanAtLeast(1.0)],
    );
    sheet.speed_of(
        |s| !s.is_double,
        "f32 slices over MKL HA",
        slices,
        &[Peer::MklHa],
        &[MeanAtLeast(0.8)],
    );
    sheet.speed(
        "slices over SLEEF u10",
        slices,
        &[Peer::SleefU10],
        &[MeanAtLeast(2.0), EachAtLeast(0.9)],
    );
    sheet.speed("slices over the best CR peer", slices, CR, &[MeanAtLeast(3.5), EachAtLeast(2.0)]);
    for (name, shape) in [("throughput", Shape::Throughput), ("latency", Shape::Latency)] {
        let scalars = scalars.shaped(shape);
        sheet.speed(
            &format!("scalar {name} over the best CR peer"),
            scalars,
            SCALAR_CR,
            &[MeanAtLeast(1.2)],
        );
        sheet.speed(
            &format!("scalar {name} over glibc"),
            scalars,
            &[Peer::Glibc],
            &[MeanAtLeast(1.5)],
        );
    }

    let lengths: Vec<_> = (1..=16).map(|len| (format!("of {len}"), Shape::Short(len))).collect();
    let short = sheet.across(&lengths, |subject, shape| {
        bench.cost(subject, slices.shaped(shape), scalars.shaped(shape))
    });
    sheet.judge("time of 1 to 16 elements over a scalar loop", EachAtMost(1.5), short);

    let large = slices.shaped(Shape::LARGE);
    let large = sheet.each(
        |_| true,
        |subject| {
            let floor =
                bench.time(subject, slices)?.max(bench.time(subject, large.of(Who::Plain))?);
            Some(bench.time(subject, large)? / floor)
        },
    );
    sheet.judge("time of 10^7 elements over cache or copy", EachAtMost(1.3), large);
    sheet
}

fn cbrt(mut sheet: Sheet, slices: Question) -> Sheet {
    let (bench, scalars) = (sheet.bench, slices.of(Who::Scalar(Tier::Exact)));
    let double = |subject: &Subject| subject.is_double;
    sheet.speed_of(double, "scalar over libm", scalars, &[Peer::Libm], &[EachAtLeast(2.0)]);
    sheet.speed_of(double, "scalar over pxfm", scalars, &[Peer::Pxfm], &[EachAtLeast(1.0)]);

    use Range::*;
    let specials =
        labelled(&[PlusZero, MinusZero, PlusInfinity, MinusInfinity, Nan].map(Input::Range));
    let specials = sheet.across(&specials, |subject, input| {
        double(subject).then(|| bench.speedup(subject, scalars.on(input), &[Peer::Libm]))?
    });
    sheet.judge("scalar over libm, on special values", EachAtLeast(1.0), specials);
    let subnormal = sheet
        .each(double, |subject| bench.cost(subject, scalars.on(Input::Range(Subnormal)), scalars));
    sheet.judge("scalar time of subnormals over everyday", EachAtMost(1.5), subnormal);

    sheet.speed_of(double, "f64 slices over libm", slices, &[Peer::Libm], &[EachAtLeast(6.0)]);
    sheet.speed_of(
        |s| !s.is_double,
        "f32 slices over libm",
        slices,
        &[Peer::Libm],
        &[EachAtLeast(4.0)],
    );
    sheet.cliffs(slices, 2.0, 2.0);
    sheet
}

fn multiply_add(mut sheet: Sheet, slices: Question) -> Sheet {
    let scalars = slices.of(Who::Scalar(Tier::Exact));
    sheet.speed("slices over mul_add", slices, &[Peer::Std], &[EachAtLeast(4.0)]);
    sheet.speed("scalars over mul_add", scalars, &[Peer::Std], &[EachAtLeast(1.0)]);
    sheet
}

fn family(mut sheet: Sheet, slices: Question) -> Sheet {
    let (bench, scalars) = (sheet.bench, slices.of(Who::Scalar(Tier::Exact)));
    sheet.speed("slices over SLEEF u10", slices, &[Peer::SleefU10], &[MeanAtLeast(1.25)]);
    sheet.speed("slices over the best CR peer", slices, CR, &[MeanAtLeast(2.5), EachAtLeast(1.5)]);
    sheet.speed("scalars over the best CR peer", scalars, SCALAR_CR, &[MeanAtLeast(1.0)]);
    sheet.speed("scalars over libm", scalars, &[Peer::Libm], &[MeanAtLeast(1.5)]);
    let sse2 = Question { backend: Backend::Sse2, ..slices };
    sheet.speed("sse2 slices over libm", sse2, &[Peer::Libm], &[MeanAtLeast(1.0)]);
    sheet.cliffs(slices, 3.0, 8.0);

    let plain = sheet.across(&labelled(&Input::SINGLE_EXPONENTS), |subject, input| {
        bench.cost(subject, slices.on(input), slices.on(input).of(Who::Plain))
    });
    // The two are meant to be level, and this leaves room for the noise in so short a loop.
    sheet.judge("time of a single exponent over the plain operation", EachAtMost(1.1), plain);

    let sin = |double| sheet.subjects.iter().find(|s| s.base == "sin" && s.is_double == double);
    let both = sheet.each(
        |subject| subject.base == "sincos",
        |sincos| Some(bench.time(sincos, slices)? / bench.time(sin(sincos.is_double)?, slices)?),
    );
    sheet.judge("time of sincos over sin", EachAtMost(1.4), both);
    sheet
}

fn fast_tier(mut sheet: Sheet, slices: Question) -> Sheet {
    sheet.speed("slices over libmvec", slices, &[Peer::Libmvec], &[MeanAtLeast(1.15)]);
    sheet.speed(
        "slices over the best 4-ulp peer",
        slices,
        Peer::FOUR_ULP,
        &[MeanAtLeast(0.9), EachAtLeast(0.65)],
    );
    sheet.cliffs(slices, 4.0, 16.0);
    sheet
}
