//! Has Gappa compute a proof's bounds, a few at a time.
//!
//! Its time grows with the square of a script's length. So each batch of formulas is a script of its
//! own, and the intervals that Gappa finds are hypotheses of the later ones.

use crate::gappa::Folder;
use anyhow::{Result, bail, ensure};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// About how many bytes of formulas a batch has.
const BATCH: usize = 1000;
const AND: &str = "\n  /\\ ";

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Definition {
    pub name: String,
    pub formula: String,
    /// What it stands for, for a reader.
    pub subject: String,
    /// Whether its size is bounded from below, too.
    pub has_gap: bool,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Calculation {
    /// What is known of each variable so far.
    pub hypotheses: BTreeMap<String, BTreeSet<String>>,
    pub definitions: Vec<Definition>,
    pub goals: Vec<String>,
    /// The tightest goal, with a bound that a sample exceeds. It must fail.
    pub control: String,
}

fn variables(formula: &str) -> impl Iterator<Item = &str> {
    formula.split(|it: char| !it.is_alphanumeric()).filter(|word| word.starts_with(['b', 'u']))
}

impl Calculation {
    pub fn assume(&mut self, name: &str, hypothesis: String) {
        self.hypotheses.entry(name.into()).or_default().insert(hypothesis);
    }

    fn script(&self, batch: &[Definition], goals: &[String]) -> String {
        let formulas = batch.iter().map(|it| &it.formula).chain(goals);
        let used = formulas.flat_map(|formula| variables(formula));
        let known: BTreeSet<_> =
            used.filter_map(|name| self.hypotheses.get(name)).flatten().collect();
        let hypotheses = known.iter().fold("0 in [0, 0]".to_owned(), |all, it| all + AND + it);
        let definitions: String = batch
            .iter()
            .map(|it| format!("{} = {}; # {}\n", it.name, it.formula, it.subject))
            .collect();
        format!("{definitions}\n{{ {hypotheses}\n  -> {} }}\n", goals.join(AND))
    }

    /// Bounds what the later formulas need of this batch.
    fn bound(&mut self, folder: &Folder, batch: &[Definition], later: &[Definition]) -> Result<()> {
        let formulas = later.iter().map(|it| &it.formula).chain(&self.goals);
        let needed: HashSet<_> = formulas.flat_map(|formula| variables(formula)).collect();
        let mut questions = Vec::new();
        for Definition { name, has_gap, .. } in batch.iter().filter(|it| needed.contains(&*it.name))
        {
            questions.push(format!("{name} in ?"));
            questions.extend(has_gap.then(|| format!("|{name}| in ?")));
        }
        if questions.is_empty() {
            return Ok(());
        }
        let answers = folder.ask(&batch[0].name, &self.script(batch, &questions))?;
        // Gappa gives one answer for two names of the same formula.
        if answers.len() < questions.len() && batch.len() > 1 {
            let (first, second) = batch.split_at(batch.len() / 2);
            self.bound(folder, first, &[second, later].concat())?;
            return self.bound(folder, second, later);
        }
        for answer in answers {
            let name = variables(&answer).next().unwrap_or_default().to_owned();
            self.assume(&name, answer);
        }
        Ok(())
    }

    /// Fails unless Gappa proves the goals and refuses the control.
    pub fn check(mut self, folder: &Folder) -> Result<()> {
        let definitions = std::mem::take(&mut self.definitions);
        let mut rest = &definitions[..];
        while !rest.is_empty() {
            let mut length = 0;
            let fits = |it: &&Definition| {
                length += it.formula.len();
                length <= BATCH
            };
            let (batch, later) = rest.split_at(rest.iter().take_while(fits).count().max(1));
            self.bound(folder, batch, later)?;
            rest = later;
        }
        if let Some(goals) = folder.refusal("goals", &self.script(&[], &self.goals))? {
            bail!("Gappa did not prove {goals}");
        }
        let control = self.script(&[], std::slice::from_ref(&self.control));
        ensure!(
            folder.refusal("control", &control)?.is_some(),
            "the goal also holds with a bound under the measured error"
        );
        Ok(())
    }
}
