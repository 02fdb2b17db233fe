//! Ratios of two times, and the tables that sum them up.

use super::geometric_mean;
use crate::subject::Subject;
use crate::table::{Table, figure};
use std::collections::{BTreeMap, BTreeSet};

/// One time over another, for one function.
#[derive(Clone)]
pub struct Gap {
    pub subject: Subject,
    /// What is compared with what. The gaps with equal labels share a row of a summary.
    pub labels: Vec<String>,
    /// Empty for everyday inputs.
    pub family: String,
    pub ratio: f64,
    /// The first time, for each element.
    pub nanoseconds: f64,
}

impl Gap {
    fn ratio_and_case(&self) -> String {
        format!("{} {}", figure(self.ratio), self.case())
    }

    fn case(&self) -> String {
        format!("`{}`", [self.subject.name, &self.family].join(" ").trim_end())
    }
}

/// Gaps of one kind.
pub struct Gaps {
    pub title: &'static str,
    /// One for each label.
    pub headings: &'static [&'static str],
    pub all: Vec<Gap>,
}

impl Gaps {
    pub fn new(title: &'static str, headings: &'static [&'static str]) -> Self {
        Self { title, headings, all: Vec::new() }
    }

    /// A row for each set of labels, with its means and its worst functions.
    pub fn summary(&self) -> Table {
        let columns = ["f64 mean", "f32 mean", "worst"];
        let mut table = self.table(self.title.into(), &columns);
        for row in self.rows(self.headings.len()) {
            let mean = |is_double: bool| {
                let gaps = row.iter().filter(|gap| gap.subject.is_double == is_double);
                geometric_mean(gaps.map(|gap| gap.ratio)).map(figure).unwrap_or_default()
            };
            let worst = worst_of_each(row.iter().copied(), |gap| gap.subject.name);
            let worst: Vec<_> = worst.take(3).map(Gap::ratio_and_case).collect();
            let cells = [mean(true), mean(false), worst.join(", ")];
            table.push(row[0].labels.iter().cloned().chain(cells));
        }
        table
    }

    /// A shorter summary, with a column for each value of the last label.
    pub fn grid(&self) -> Table {
        let last = self.headings.len() - 1;
        let mut columns = Vec::new();
        for gap in &self.all {
            if !columns.contains(&gap.labels[last]) {
                columns.push(gap.labels[last].clone());
            }
        }
        let headings = self.headings[..last].iter().copied().map(String::from);
        let title = format!("{}: the mean, and the worst", self.title);
        let mut table = Table::new(title, headings.chain(columns.clone()));
        for row in self.rows(last) {
            let cell = |column: &String| {
                let gaps = row.iter().filter(|gap| gap.labels[last] == *column);
                let mean = geometric_mean(gaps.clone().map(|gap| gap.ratio))?;
                let worst = gaps.max_by(|a, b| a.ratio.total_cmp(&b.ratio))?;
                Some(format!("{}, {}", figure(mean), worst.ratio_and_case()))
            };
            let cells = columns.iter().map(|column| cell(column).unwrap_or_default());
            table.push(row[0].labels[..last].iter().cloned().chain(cells));
        }
        table
    }

    /// The gaps that share their first `count` labels. Rows that start alike come together, in the
    /// order in which they were first met.
    fn rows(&self, count: usize) -> impl Iterator<Item = Vec<&Gap>> {
        let (mut first_met, mut rows) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for (index, gap) in self.all.iter().enumerate() {
            let rank = (1..=count).map(|len| *first_met.entry(&gap.labels[..len]).or_insert(index));
            rows.entry(Vec::from_iter(rank)).or_default().push(gap);
        }
        rows.into_values()
    }

    /// The `count` worst gaps, with one at most for each function and first label.
    pub fn worst(&self, count: usize) -> Table {
        let worst = worst_of_each(self.all.iter(), |gap| (gap.subject.name, &gap.labels[0]));
        self.list(format!("{}, the worst gaps", self.title), worst.take(count))
    }

    pub fn each(&self) -> Table {
        self.list(format!("{}, each case", self.title), self.all.iter())
    }

    fn list<'a>(&self, title: String, gaps: impl Iterator<Item = &'a Gap>) -> Table {
        let mut table = self.table(title, &["case", "ratio", "ns per element"]);
        for gap in gaps {
            let cells = [gap.case(), figure(gap.ratio), figure(gap.nanoseconds)];
            table.push(gap.labels.iter().cloned().chain(cells));
        }
        table
    }

    fn table(&self, title: String, columns: &[&'static str]) -> Table {
        Table::new(title, self.headings.iter().chain(columns).copied().map(String::from))
    }
}

/// The worst gap for each key, worst first.
fn worst_of_each<'a, K: Ord>(
    gaps: impl Iterator<Item = &'a Gap>,
    key: impl Fn(&'a Gap) -> K,
) -> impl Iterator<Item = &'a Gap> {
    let (mut gaps, mut seen) = (Vec::from_iter(gaps), BTreeSet::new());
    gaps.sort_by(|a, b| b.ratio.total_cmp(&a.ratio));
    gaps.into_iter().filter(move |&gap| seen.insert(key(gap)))
}
