//! Proves the kernels' error bounds with Gappa. `docs/proofs.md` says how.

#[macro_use]
mod certificate;

mod algebra;
mod bounds;
mod calculation;
mod cancellation;
mod charges;
mod conclusion;
mod gappa;
mod hints;
mod hypotheses;
mod interval;
mod lane;
mod lemma;
mod model;
mod piece;
mod proof;
mod samples;
mod scale;
mod script;
mod specifications;
mod statement;
mod step;
mod trace;
mod translation;
mod truncation;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use conclusion::Scripts;
use gappa::Folder;
use halfulp_check::probe::Path;
use model::Sample;
use piece::Pools;
use proof::Proof;
use rayon::prelude::*;
use specifications::{Specification, all};
use std::collections::HashSet;
use std::path::PathBuf;
use std::rc::Rc;

/// Proves the kernels' error bounds. Needs Gappa on the path.
#[derive(Parser)]
struct Arguments {
    /// The functions to prove [default: all]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(all().map(|it| it.name)))]
    functions: Vec<String>,
    /// Only the paths whose names have this in them, such as `edge` or `unfused`
    #[arg(long, default_value = "")]
    path: String,
    /// Where to write the scripts
    #[arg(long, default_value = "target/proofs")]
    scripts: PathBuf,
    /// Show how much of its bound each case uses, and its largest terms
    #[arg(long)]
    verbose: bool,
    /// Prove nothing, and print the fingerprint of each function's traces
    #[arg(long)]
    fingerprints: bool,
    /// Prove only the tests of directed rounding, which all functions share
    #[arg(long, conflicts_with_all = ["functions", "fingerprints"])]
    directed: bool,
}

impl Arguments {
    /// Proves every case that the samples fall into, and returns how many scripts that took.
    fn prove_path(
        &self,
        specification: &Specification,
        path: Path,
        groups: &[Vec<Sample>],
    ) -> Result<usize> {
        let (mut proved, mut cases) = (HashSet::new(), HashSet::new());
        let first_case = |piece, samples: Vec<Sample>| (piece, Rc::new(samples), vec![]);
        let mut pending: Vec<_> = groups.iter().map(|it| first_case(None, it.clone())).collect();
        let mut pools = Pools::default();
        while let Some((piece, samples, sides)) =
            pending.pop().or_else(|| pools.take().map(|pool| first_case(Some(pool.0), pool.1)))
        {
            let mut proof = Proof::new(path, samples.to_vec(), sides);
            let (title, truth) = match piece {
                Some(piece) => (format!("of {} ", piece.name), (piece.specify)(&mut proof)),
                None => (String::new(), specification.apply(&mut proof)),
            };
            let scripts = match (truth, proof.statement.take()) {
                (_, Some(statement)) => Some(proof.conclude_statement(statement)),
                (truth, None) => truth.map(|truth| proof.conclude(truth)),
            };
            pending.extend(proof.deferred.drain(..).map(|sides| (piece, samples.clone(), sides)));
            proof.pieces.drain(..).for_each(|it| pools.add(it));
            let Some(scripts) = scripts
                .transpose()
                .with_context(|| format!("in the case {title}{:?}", proof.cases))?
            else {
                continue;
            };
            cases.extend(proof.cases.iter().copied());
            if !proved.insert((scripts.identities.clone(), scripts.bounds.clone())) {
                continue;
            }
            let name = format!("{}-{path}-{}", specification.name, proved.len()).replace(' ', "-");
            let report = format!(
                "{name} {title}{:?}: {} samples use {:.2} of the bound, and the proof about {:.3}:{}",
                proof.cases,
                proof.model.samples.len(),
                scripts.measured,
                scripts.expected,
                scripts.terms
            );
            if self.verbose {
                println!("{report}");
            }
            self.check(&name, scripts).with_context(|| report)?;
        }
        let missing = cases.iter().find(|&&(name, side)| !cases.contains(&(name, !side)));
        ensure!(missing.is_none(), "the samples are all on one side of the case {missing:?}");
        Ok(proved.len())
    }

    fn check(&self, name: &str, scripts: Scripts) -> Result<()> {
        // Gappa takes long to give up on a goal that is far out of reach.
        ensure!(scripts.expected < 2.0, "the bound is far too small");
        let folder = Folder::new(self.scripts.join(name))?;
        for (kind, script) in &scripts.identities {
            if let Some(goals) = folder.refusal(kind, script)? {
                bail!("Gappa did not prove {goals}");
            }
        }
        scripts.bounds.check(&folder)
    }

    /// Returns how many paths failed.
    fn prove(&self, specification: &Specification) -> Result<usize> {
        let mut paths = (specification.samples)(specification)?;
        if self.fingerprints {
            println!("{} {}", specification.name, samples::fingerprint(&paths));
            return Ok(0);
        }
        paths.retain(|(path, _)| path.to_string().contains(&self.path));
        let steps = |groups: &[Vec<Sample>]| {
            groups.iter().map(|it| it[0].steps.clone()).collect::<Vec<_>>()
        };
        // Styles that take the same steps share their proofs.
        let mut jobs = Vec::new();
        while let Some((path, groups)) = paths.pop() {
            let alike = paths.extract_if(.., |other| {
                other.0.stage == path.stage && steps(&other.1) == steps(&groups)
            });
            let alike: Vec<_> = alike.map(|other| other.0).chain([path]).collect();
            jobs.push((path, alike, groups));
        }
        let failures = jobs.into_par_iter().map(|(path, alike, groups)| {
            let outcome = self.prove_path(specification, path, &groups);
            let is_exempt = specification.argued.contains(&path.stage);
            let verdict = match outcome {
                Ok(1..) => "proved",
                Ok(0) if is_exempt => "argued",
                Ok(0) => "FAILED, with no sample for",
                Err(_) => "FAILED",
            };
            alike.iter().for_each(|path| println!("{verdict} {} {path}", specification.name));
            if let Err(error) = outcome {
                println!("{error:#}");
            }
            usize::from(verdict.starts_with("FAILED"))
        });
        Ok(failures.sum())
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let is_wanted = |it: &&Specification| {
        arguments.functions.is_empty() || arguments.functions.iter().any(|name| name == it.name)
    };
    let wanted = all().filter(|it| !arguments.directed && is_wanted(it)).par_bridge();
    let failures: usize =
        wanted.map(|it| arguments.prove(it).context(it.name)).sum::<Result<_>>()?;
    ensure!(failures == 0, "{failures} proofs failed");
    if arguments.functions.is_empty() && !arguments.fingerprints {
        println!("proved the tests of directed rounding, on {} cases", truncation::prove()?);
    }
    Ok(())
}
