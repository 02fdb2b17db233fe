//! Runs one path of a kernel on one lane, and records what its rounding tests are given.

use crate::resized;
use crate::styles::{self, FUSED_SCALAR, FUSED_VECTOR, FUSED_WIDE_TABLES, UNFUSED};
use halfulp::internals::{Arithmetic, Format, Kernel, Lanes, Scalar, Style, Vector, rounded};
use halfulp_catalog::{Case, Function, Kind, Real, Results};
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt;

include!("../../../src/list.rs");

/// What a rounding test was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub hi: f64,
    pub lo: f64,
    pub bound: f64,
    /// The width of the lanes that it was computed in.
    pub bits: u32,
}

/// What a second stage rounded: three terms, and the bound on the error of their sum.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    pub terms: [f64; 3],
    pub bound: f64,
}

thread_local! {
    static SERIES: RefCell<Vec<Series>> = const { RefCell::new(Vec::new()) };
    /// Whether rounding tests are recorded and skipped.
    static AUDITING: Cell<bool> = const { Cell::new(false) };
    static ESTIMATES: RefCell<Vec<Estimate>> = const { RefCell::new(Vec::new()) };
}

/// The arithmetic of the style at this place in `Style::ALL`.
#[derive(Clone, Copy)]
struct Recording<const STYLE: usize>;

impl<const STYLE: usize> Arithmetic for Recording<STYLE> {
    const STYLE: Style = Style::ALL[STYLE];

    #[inline]
    fn mul_add<T: Format>(a: T, b: T, c: T) -> T {
        let [wide_a, wide_b, wide_c] = [a, b, c].map(T::to_f64);
        match (Self::STYLE.is_fused(), T::IS_DOUBLE) {
            (false, _) => a * b + c,
            (true, true) => T::from_f64(wide_a.mul_add(wide_b, wide_c)),
            (true, false) => {
                T::from_f64((wide_a as f32).mul_add(wide_b as f32, wide_c as f32).into())
            }
        }
    }

    fn audit<T: Format>(hi: T, lo: T, bound: T) -> bool {
        if AUDITING.get() {
            let ([hi, lo, bound], bits) =
                ([hi, lo, bound].map(T::to_f64), 8 * size_of::<T>() as u32);
            ESTIMATES.with_borrow_mut(|all| all.push(Estimate { hi, lo, bound, bits }));
        }
        AUDITING.get()
    }

    fn audit_series<T: Format>(terms: [T; 3], bound: T) {
        let series = Series { terms: terms.map(T::to_f64), bound: bound.to_f64() };
        SERIES.with_borrow_mut(|all| all.push(series));
    }
}

/// The main or the edge path, in one style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path {
    pub edge: bool,
    pub style: Style,
}

impl Path {
    pub const ALL: [Self; 8] = [
        Self { edge: false, style: FUSED_WIDE_TABLES },
        Self { edge: false, style: FUSED_VECTOR },
        Self { edge: false, style: FUSED_SCALAR },
        Self { edge: false, style: UNFUSED },
        Self { edge: true, style: FUSED_WIDE_TABLES },
        Self { edge: true, style: FUSED_VECTOR },
        Self::edge(true),
        Self::edge(false),
    ];

    /// The edge path of a scalar call.
    pub const fn edge(fused: bool) -> Self {
        Self { edge: true, style: if fused { FUSED_SCALAR } else { UNFUSED } }
    }

    pub fn is_fused(self) -> bool {
        self.style.is_fused()
    }
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = if self.edge { "edge" } else { "main" };
        formatter.pad(&format!("{path} {}", styles::name(self.style)))
    }
}

enum Stage {
    Main,
    Edge,
    Second,
}

type Attempt<T> = fn(Stage, Case<T>) -> Option<Results<T>>;

/// The paths of one kernel.
#[derive(Clone, Copy)]
pub struct Probe<T> {
    /// In the order of `Style::ALL`.
    attempts: [Attempt<T>; 4],
    accurate: fn(Case<T>) -> Results<T>,
    takes_integer: bool,
}

impl<T: Real> Probe<T> {
    pub fn of(function: &Function<T>) -> Self {
        let takes_integer = function.arguments.contains(&Kind::Integer);
        macro_rules! return_if_named {
            ([] $(#[$doc:meta])* $name:ident, $namef:ident: $($signature:tt)*) => {
                return_if_named!($name, f64);
                return_if_named!($namef, f32);
            };
            ($name:ident, $float:ty) => {
                if function.name == stringify!($name) {
                    use rounded::$name::{IN, K, OUT, accurate};
                    let probe = Probe::<$float> {
                        attempts: [
                            attempt::<K, _, Recording<0>, IN, OUT>,
                            attempt::<K, _, Recording<1>, IN, OUT>,
                            attempt::<K, _, Recording<2>, IN, OUT>,
                            attempt::<K, _, Recording<3>, IN, OUT>,
                        ],
                        accurate: |case| resized(accurate(resized(case))),
                        takes_integer,
                    };
                    return *(&probe as &dyn Any).downcast_ref().expect("a name has one width");
                }
            };
        }
        for_each_function!(return_if_named);
        unreachable!("the catalog follows the same list")
    }

    /// The results, if the path finishes the lane.
    pub fn attempt(&self, path: Path, case: Case<T>) -> Option<Results<T>> {
        self.run(if path.edge { Stage::Edge } else { Stage::Main }, path.style, case)
    }

    /// The results and the series behind them, if the second stage finishes the lane.
    pub fn second_stage(&self, style: Style, case: Case<T>) -> Option<(Results<T>, Vec<Series>)> {
        self.run(Stage::Second, style, case).zip(Some(SERIES.take()))
    }

    fn run(&self, stage: Stage, style: Style, case: Case<T>) -> Option<Results<T>> {
        SERIES.with_borrow_mut(Vec::clear);
        let place = Style::ALL.iter().position(|&listed| listed == style);
        self.attempts[place.expect("every style is listed")](stage, self.lanes(case))
    }

    /// The results with the rounding tests switched off, and what those were given.
    pub fn untested(&self, path: Path, case: Case<T>) -> Option<(Results<T>, Vec<Estimate>)> {
        AUDITING.set(true);
        let results = self.attempt(path, case);
        AUDITING.set(false);
        results.zip(Some(ESTIMATES.take()))
    }

    pub fn accurate(&self, case: Case<T>) -> Results<T> {
        (self.accurate)(self.lanes(case))
    }

    /// Whether a call in this arithmetic, in any style, ends on the accurate path.
    pub fn falls_back(&self, fused: bool, case: Case<T>) -> bool {
        let fails = |path| self.attempt(path, case).is_none();
        let mut mains = Path::ALL.into_iter().filter(|path| !path.edge && path.is_fused() == fused);
        fails(Path::edge(fused))
            && mains.any(|main| fails(main) && self.second_stage(main.style, case).is_none())
    }

    /// An `f64` kernel takes an integer as its value, and an `f32` kernel as its bits.
    fn lanes(&self, [x, y, z]: Case<T>) -> Case<T> {
        [x, if self.takes_integer && T::BITS == 64 { T::of(y.carried().into()) } else { y }, z]
    }
}

fn attempt<K, T, A: Arithmetic, const IN: usize, const OUT: usize>(
    stage: Stage,
    case: Case<T>,
) -> Option<Results<T>>
where
    T: Format + Default,
    K: Kernel<Scalar<T, A>, IN, OUT>,
{
    let args = resized(case).map(|argument| Vector(Scalar::splat(argument)));
    let attempt = match stage {
        Stage::Main => K::main_path(args),
        Stage::Edge => K::edge_path(args),
        Stage::Second if K::HAS_SECOND_STAGE => K::second_stage(args),
        Stage::Second => return None,
    };
    attempt.done.all().then(|| resized(attempt.values.map(|value| value.0.0)))
}
