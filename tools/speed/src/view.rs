//! The tables of measurements.

use crate::bench::{Bench, Question, Shape, Who};
use crate::input::Input;
use crate::subject::{Subject, Tier};
use crate::table::Table;
use crate::targets;
use halfulp::Backend;
use halfulp_peers::Peer;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum View {
    /// Slices beside the peers
    Slices,
    /// Independent scalar calls beside the scalar peers
    Scalars,
    /// Scalar calls that each wait for the last
    Latency,
    /// Slices on every backend, beside a loop of the libm crate
    Backends,
    /// Slices on each input range, over their everyday time
    Cliffs,
    /// The same for scalars
    ScalarCliffs,
    /// Slices of 1 to 16 elements, over a scalar loop's time
    Short,
    /// 10^7 elements, beside the time in cache and a copy
    Large,
    /// The accurate path alone
    Accurate,
    /// Every speed target, met or missed
    Targets,
}

/// What the user asked about.
#[derive(Clone)]
pub struct Selection {
    pub subjects: Vec<Subject>,
    /// Empty for each view's own choice.
    pub inputs: Vec<Input>,
    pub tier: Tier,
    pub backend: Backend,
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let logs: Vec<_> = values.into_iter().map(f64::ln).collect();
    (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
}

/// A heading, and the figure under it for each function.
type Column<'a> = (String, Box<dyn Fn(&Subject) -> Option<f64> + 'a>);

fn column<'a>(
    heading: impl Into<String>,
    figure: impl Fn(&Subject) -> Option<f64> + 'a,
) -> Column<'a> {
    (heading.into(), Box::new(figure))
}

impl Selection {
    /// The selected tier's slices, on everyday inputs.
    pub fn slices(&self) -> Question {
        let (who, backend) = (Who::Slice(self.tier), self.backend);
        Question { who, input: Input::EVERYDAY, shape: Shape::Throughput, backend }
    }

    /// The peers that the tier's slices compete with.
    pub fn rivals(&self) -> Vec<Peer> {
        match self.tier {
            Tier::Exact => {
                [Peer::SCALAR, &[Peer::SvmlCr], Peer::ONE_ULP, &[Peer::Libmvec]].concat()
            }
            Tier::Fast => [&[Peer::Libm], Peer::FOUR_ULP].concat(),
        }
    }

    pub fn tables(&self, view: View, bench: &Bench) -> Vec<Table> {
        let (slices, tier) = (self.slices(), self.tier.name());
        let scalars = slices.of(Who::Scalar(self.tier));
        let inputs = if self.inputs.is_empty() { &[Input::EVERYDAY] } else { &self.inputs[..] };
        let beside = |title, question: Question, peers: &[Peer]| {
            inputs
                .iter()
                .flat_map(|&input| self.beside(title, question.on(input), peers, bench))
                .collect()
        };
        let time = |heading: String, question| {
            column(heading, move |subject| bench.time(subject, question))
        };
        let table = match view {
            View::Slices => return beside("Slices", slices, &self.rivals()),
            View::Scalars => return beside("Scalar throughput", scalars, Peer::SCALAR),
            View::Latency => {
                return beside("Scalar latency", scalars.shaped(Shape::Latency), Peer::SCALAR);
            }
            View::Cliffs => return self.cliffs("Slices", slices, bench),
            View::ScalarCliffs => return self.cliffs("Scalars", scalars, bench),
            View::Targets => return targets::tables(self, bench),
            View::Backends => {
                let backends = Backend::available().iter();
                let columns = backends
                    .map(|&backend| time(backend.to_string(), Question { backend, ..slices }));
                let libm = time("libm".into(), slices.of(Who::Peer(Peer::Libm)));
                self.table(
                    format!("Slices of {tier} on each backend, ns per element"),
                    columns.chain([libm]),
                )
            }
            View::Short => self.table(
                format!("Slices of {tier} by length, as a multiple of a scalar loop's time"),
                (1..=16).map(|len| {
                    let [slice, scalar] =
                        [slices, scalars].map(|question| question.shaped(Shape::Short(len)));
                    column(len.to_string(), move |subject| bench.cost(subject, slice, scalar))
                }),
            ),
            View::Large => self.table(
                format!("Slices of {tier} with 10^7 elements, ns per element"),
                [
                    time("10^7".into(), slices.shaped(Shape::LARGE)),
                    time("in cache".into(), slices),
                    time("copy of 10^7".into(), slices.shaped(Shape::LARGE).of(Who::Plain)),
                ],
            ),
            View::Accurate => self.table(
                "The accurate path, ns per element that takes it".into(),
                inputs.iter().map(|&input| time(input.name(), slices.of(Who::Accurate).on(input))),
            ),
        };
        vec![table]
    }

    /// A row for each function, and for each width's geometric means.
    fn table<'a>(&self, title: String, columns: impl IntoIterator<Item = Column<'a>>) -> Table {
        let (mut table, rows) = self.rows(title, columns);
        for (label, is_double) in [("mean, f64", true), ("mean, f32", false)] {
            let of_width =
                || self.subjects.iter().zip(&rows).filter(|(s, _)| s.is_double == is_double);
            if of_width().count() > 1 {
                let mean =
                    |column: usize| geometric_mean(of_width().filter_map(|(_, row)| row[column]));
                table.push_figures(label, &(0..rows[0].len()).map(mean).collect::<Vec<_>>());
            }
        }
        table
    }

    fn rows<'a>(
        &self,
        title: String,
        columns: impl IntoIterator<Item = Column<'a>>,
    ) -> (Table, Vec<Vec<Option<f64>>>) {
        let (headings, figures): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        let mut table = Table::new(title, ["function".into()].into_iter().chain(headings));
        let rows = self.subjects.iter().map(|subject| {
            let row: Vec<_> = figures.iter().map(|figure| figure(subject)).collect();
            table.push_figures(subject.name, &row);
            row
        });
        let rows = rows.collect();
        (table, rows)
    }

    /// Times beside the peers', and then the ratios.
    fn beside(&self, title: &str, ours: Question, peers: &[Peer], bench: &Bench) -> [Table; 2] {
        let (title, tier) = (format!("{title}, {} inputs", ours.input.name()), self.tier.name());
        let contenders = peers.iter().map(|&peer| (peer.name(), ours.of(Who::Peer(peer))));
        let times = [(tier, ours)].into_iter().chain(contenders);
        let times = times
            .map(|(name, question)| column(name, move |subject| bench.time(subject, question)));

        let among =
            |group: &[Peer]| peers.iter().copied().filter(|peer| group.contains(peer)).collect();
        let best = match self.tier {
            Tier::Exact => ("best CR", among(Peer::CORRECTLY_ROUNDED)),
            Tier::Fast => ("best 4-ulp", among(Peer::FOUR_ULP)),
        };
        let groups = peers.iter().map(|&peer| (peer.name(), vec![peer])).chain([best]);
        let ratios = groups
            .map(|(name, group)| column(name, move |subject| bench.speedup(subject, ours, &group)));
        [
            self.rows(format!("{title}, ns per element"), times).0,
            self.table(format!("{title}, speed of {tier} as a multiple of each peer's"), ratios),
        ]
    }

    /// The ranges that suit every function, and then the patterns that suit some.
    fn cliffs(&self, title: &str, everyday: Question, bench: &Bench) -> Vec<Table> {
        let inputs = if self.inputs.is_empty() { Input::all() } else { self.inputs.clone() };
        let others = inputs.into_iter().filter(|&input| input != Input::EVERYDAY);
        let suitable =
            others.filter(|input| self.subjects.iter().any(|subject| input.suits(subject)));
        let (ranges, patterns): (Vec<_>, _) =
            suitable.partition(|input| matches!(input, Input::Range(_) | Input::Tiny));
        let cliff = |input: Input| {
            column(input.name(), move |subject| bench.cost(subject, everyday.on(input), everyday))
        };
        let title = format!("{title} of {}, as a multiple of the everyday time", self.tier.name());

        let time = column("everyday ns", |subject| bench.time(subject, everyday));
        let mut tables = vec![
            self.rows(title.clone(), [time].into_iter().chain(ranges.into_iter().map(cliff))).0,
        ];
        if !patterns.is_empty() {
            tables.push(self.rows(title + ", on patterns", patterns.into_iter().map(cliff)).0);
        }
        tables
    }
}
