//! Where an interface is slower than another, or than on everyday inputs.

use super::gaps::{Gap, Gaps};
use crate::interfaces::python::{Method, Owner, Request};
use crate::interfaces::{Interface, Interfaces, halves};
use crate::subject::Subject;
use crate::timer::{Shape, Timer};
use crate::workload::{IN_CACHE, Workload};
use Interface::*;
use halfulp::bindings::Function;
use halfulp_catalog::{InputKind, Real};

/// The lengths of a call.
pub const LENGTHS: [usize; 3] = [10, 1000, 10_000_000];
/// The length at which a ufunc's own overhead is lost in the noise, and the arrays stay in the cache.
const UFUNC_LENGTH: usize = 65_536;
/// How many cases of a family are timed.
const FAMILY_LEN: usize = 1000;
/// How many of a function's slowest families are timed again, for each interface, length and kind.
const SUSPECTS: usize = 2;

/// The families that are one special value, and its shares among everyday arguments.
const SPECIAL_VALUES: [&str; 3] = ["zero", "-inf", "nan"];
const SHARES: [usize; 5] = [1, 5, 10, 50, 100];

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Part {
    /// Each interface beside another, on everyday inputs
    Everyday,
    /// The methods of ufuncs beside NumPy's
    Methods,
    /// 16-bit floats beside f32
    Halves,
    /// Zeros, -inf and NaN in several shares
    Shares,
    /// Every family of inputs
    Families,
}

impl Part {
    /// Its share of the time.
    pub fn weight(self) -> f64 {
        match self {
            Self::Everyday => 4.0,
            Self::Methods | Self::Halves => 0.3,
            Self::Shares => 1.0,
            Self::Families => 4.0,
        }
    }
}

fn shape_of(length: usize) -> Shape {
    if length > UFUNC_LENGTH { Shape::Long(length) } else { Shape::Short(length) }
}

fn gap(
    workload: &Workload,
    labels: &[&str],
    time: Option<f64>,
    baseline: Option<f64>,
) -> Option<Gap> {
    Some(Gap {
        subject: workload.subject,
        labels: labels.iter().copied().map(String::from).collect(),
        family: if workload.name.starts_with("everyday") { "" } else { &workload.name }.into(),
        ratio: time? / baseline?,
        nanoseconds: time?,
    })
}

/// What the user asked about.
pub struct Survey {
    pub interfaces: Interfaces,
    pub subjects: Vec<Subject>,
}

impl Survey {
    /// The gaps that `view` finds for each function, all timed in the same rounds.
    fn of_each(
        &self,
        workloads: impl Iterator<Item = Workload>,
        seconds: f64,
        view: impl Fn(&Timer, &Workload) -> Vec<Option<Gap>>,
    ) -> Vec<Gap> {
        let workloads: Vec<_> = workloads.collect();
        Timer::answer(seconds, |timer| {
            workloads.iter().flat_map(|workload| view(timer, workload)).flatten().collect()
        })
    }

    fn everyday_workloads(&self) -> impl Iterator<Item = Workload> {
        self.subjects.iter().map(|&subject| Workload::everyday(subject, IN_CACHE))
    }

    /// A ufunc's time, with the name and the time of its peer.
    fn beside_peer(
        &self,
        timer: &Timer,
        workload: &Workload,
        method: Method,
        length: usize,
    ) -> Option<(&str, [Option<f64>; 2])> {
        let peer = self.interfaces.python.as_ref()?.peer_of(&workload.subject)?;
        // With `where=`, the ufuncs of SciPy 1.17 corrupt the heap.
        if peer == "SciPy" && matches!(method, Method::Where) {
            return None;
        }
        let times = [Owner::Halfulp(self.interfaces.tier), Owner::Peer].map(|owner| {
            let request = Request { owner, method, is_half: false };
            self.interfaces.time_python(timer, workload, request, shape_of(length))
        });
        Some((peer, times))
    }

    pub fn everyday(&self, lengths: &[usize], seconds: f64) -> Gaps {
        let pairs = [(Slice, Scalar), (CScalar, Scalar), (CArray, Slice)].into_iter();
        let pairs: Vec<_> = pairs
            .chain(Interface::C_LOOPS.into_iter().flat_map(|it| [(it, CArray), (it, CScalar)]))
            .chain([(Python, Slice)])
            .collect();
        let all = self.of_each(self.everyday_workloads(), seconds, |timer, workload| {
            let mut gaps = Vec::new();
            for &(this, that) in &pairs {
                // A short call of a ufunc is all NumPy's overhead, so only its peer compares.
                for &length in lengths.iter().filter(|&&length| this != Python || length >= 1000) {
                    let time = |it| self.interfaces.time(timer, workload, it, shape_of(length));
                    let labels = [&this.name(), &that.name(), &length.to_string()];
                    gaps.push(gap(workload, &labels.map(String::as_str), time(this), time(that)));
                }
            }
            // SciPy would take minutes over the longest arrays.
            for &length in lengths.iter().filter(|&&it| it < UFUNC_LENGTH).chain(&[UFUNC_LENGTH]) {
                if let Some((peer, [ours, theirs])) =
                    self.beside_peer(timer, workload, Method::Call, length)
                {
                    gaps.push(gap(workload, &["python", peer, &length.to_string()], ours, theirs));
                }
            }
            gaps
        });
        Gaps { all, ..Gaps::new("Time on everyday inputs", &["this", "over that", "elements"]) }
    }

    pub fn methods(&self, seconds: f64) -> Gaps {
        let all = self.of_each(self.everyday_workloads(), seconds, |timer, workload| {
            let gap_of = |method: Method| {
                let (peer, [ours, theirs]) = self.beside_peer(timer, workload, method, IN_CACHE)?;
                gap(workload, &[method.name(), peer], ours, theirs)
            };
            Method::BESIDE_CALL.map(gap_of).into()
        });
        Gaps { all, ..Gaps::new("Time of the ufuncs' methods", &["method", "over that of"]) }
    }

    pub fn halves(&self, seconds: f64) -> Gaps {
        let singles = self.subjects.iter().filter(|subject| !subject.is_double);
        let workloads = singles.map(|&subject| halves::everyday(subject, IN_CACHE));
        let all = self.of_each(workloads, seconds, |timer, workload| {
            let is_own = Function::named(workload.subject.base).has_fast_kernel;
            let kernel = if is_own { "its own" } else { "none" };
            let time = |it| self.interfaces.time(timer, workload, it, shape_of(UFUNC_LENGTH));
            let gap_of = |(this, that): (Interface, Interface)| {
                gap(workload, &[&this.name(), kernel], time(this), time(that))
            };
            [(F16, Slice), (Bf16, Slice), (PythonF16, Python)].map(gap_of).into()
        });
        Gaps { all, ..Gaps::new("Time of 16-bit floats over f32", &["interface", "fast kernel"]) }
    }

    pub fn shares(&self, seconds: f64) -> Gaps {
        let title = "Time with special values, over the everyday time";
        let mut gaps = Gaps::new(title, &["interface", "value", "share"]);
        for &subject in &self.subjects {
            let (families, baselines) =
                (Workload::families(subject, IN_CACHE), Baselines::of(subject, IN_CACHE));
            let mut cases = Vec::new();
            let named =
                |name: &str| families.iter().find(|it| it.name == name).expect("all have it");
            for value in SPECIAL_VALUES {
                let is_harmless = value == "zero" && has_finite_results(named("50%-zero"));
                for share in SHARES {
                    let name =
                        if share == 100 { value.into() } else { format!("{share}%-{value}") };
                    let family = named(&name);
                    let value = if is_harmless { "zero, finite results" } else { value };
                    cases.push((family, value, format!("{share}%")));
                }
            }
            gaps.all.extend(Timer::answer(seconds / self.subjects.len() as f64, |timer| {
                let mut gaps = Vec::new();
                for &interface in &self.interfaces.chosen {
                    let time = |it: &Workload| {
                        self.interfaces.time(timer, it, interface, Shape::Throughput)
                    };
                    for (family, value, share) in &cases {
                        let (labels, baseline) =
                            ([&interface.name(), *value, share], baselines.get(interface));
                        gaps.extend(gap(family, &labels, time(family), time(baseline)));
                    }
                }
                gaps
            }));
        }
        // The share is in the labels.
        gaps.all.iter_mut().for_each(|gap| gap.family.clear());
        gaps
    }

    /// Times the families that are `wanted`. Among so many cases the worst would be those that the
    /// system interrupted, so the slowest are timed again in rounds of their own.
    pub fn families(
        &self,
        mut wanted: impl FnMut(&Workload) -> bool,
        lengths: &[usize],
        seconds: f64,
    ) -> Gaps {
        let title = "Time on the families of inputs, over the everyday time";
        let mut gaps = Gaps::new(title, &["interface", "elements", "kind"]);
        let seconds = seconds / self.subjects.len() as f64;
        for &subject in &self.subjects {
            let baselines = Baselines::of(subject, FAMILY_LEN);
            let mut families = Workload::families(subject, FAMILY_LEN);
            families.retain(|family| !family.single_operands && wanted(family));
            let mut groups = Vec::new();
            for &interface in &self.interfaces.chosen {
                // A loop of scalar calls is the same at any length.
                let is_scalar = matches!(interface, Scalar | CScalar);
                for &length in if is_scalar { &[FAMILY_LEN][..] } else { lengths } {
                    for kind in InputKind::ALL {
                        let members = families.iter().filter(|family| family.kind == kind);
                        groups.push((interface, length, members.map(|it| (it, None)).collect()));
                    }
                }
            }
            self.time_groups(&mut groups, &baselines, usize::MAX, 0.6 * seconds);
            for _ in 0..2 {
                self.time_groups(&mut groups, &baselines, SUSPECTS, 0.2 * seconds);
            }
            gaps.all.extend(groups.into_iter().flat_map(|group| group.2).filter_map(|it| it.1));
        }
        gaps
    }

    /// Times the first `count` families of each group, and then puts the slowest first.
    fn time_groups(&self, groups: &mut [Group], baselines: &Baselines, count: usize, seconds: f64) {
        let timed: Vec<Vec<_>> = Timer::answer(seconds, |timer| {
            let time_group = |(interface, length, members): &Group| {
                let time =
                    |it: &Workload| self.interfaces.time(timer, it, *interface, shape_of(*length));
                let (name, length) = (interface.name(), length.to_string());
                let gap_of = |(family, _): &(&Workload, _)| {
                    let labels = [&name, &length, family.kind.name()];
                    gap(family, &labels, time(family), time(baselines.get(*interface)))
                };
                members.iter().take(count).map(gap_of).collect()
            };
            groups.iter().map(time_group).collect()
        });
        for ((.., members), gaps) in groups.iter_mut().zip(timed) {
            members.iter_mut().zip(gaps).for_each(|(member, gap)| member.1 = gap);
            let ratio = |gap: &Option<Gap>| gap.as_ref().map_or(0.0, |gap| gap.ratio);
            members.sort_by(|a, b| ratio(&b.1).total_cmp(&ratio(&a.1)));
        }
    }
}

/// The families of one kind in one interface and at one length, each with its gap.
type Group<'a> = (Interface, usize, Vec<(&'a Workload, Option<Gap>)>);

/// A function's everyday inputs. Those of `f32` would overflow in 16 bits.
struct Baselines {
    everyday: Workload,
    halves: Option<Workload>,
}

impl Baselines {
    fn of(subject: Subject, len: usize) -> Self {
        let halves = (!subject.is_double).then(|| halves::everyday(subject, len));
        Self { everyday: Workload::everyday(subject, len), halves }
    }

    fn get(&self, interface: Interface) -> &Workload {
        self.halves.as_ref().filter(|_| interface.takes_halves()).unwrap_or(&self.everyday)
    }
}

fn has_finite_results(Workload { subject, cases, .. }: &Workload) -> bool {
    fn of<T: Real>(subject: &Subject, cases: &[[f64; 3]]) -> bool {
        let function = subject.function::<T>();
        let has_integer = function.record().integer_argument().is_some();
        cases.iter().all(|&[x, y, z]| {
            let second = if has_integer { T::carrying(y as i32) } else { T::of(y) };
            (function.scalar)([T::of(x), second, T::of(z)])[0].wide().is_finite()
        })
    }
    if subject.is_double { of::<f64>(subject, cases) } else { of::<f32>(subject, cases) }
}
