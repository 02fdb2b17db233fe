//! Rewrites the results in `docs/speed.md`, and the manual's charts.
//!
//! The page has a section for each backend. Only those that this CPU can run are rewritten, so the
//! page can hold figures from two machines.

mod error_chart;
mod forms;
mod groups;
mod section;
mod speed_chart;

use crate::peers::{self, Peer};
use crate::subject;
use anyhow::{Context, Result, ensure};
use halfulp::Backend;
use halfulp_catalog::HARD_CASES_VARIABLE;
use std::fs;
use std::ops::Range;
use std::path::PathBuf;

const BACKENDS: [Backend; 2] = [Backend::Avx2, Backend::Avx512];

#[derive(clap::Args)]
pub struct Options {
    /// How long to measure, for all backends together
    #[arg(short, long, default_value_t = 240)]
    seconds: u16,
    /// The folder of published hard cases
    #[arg(long, env = HARD_CASES_VARIABLE)]
    hard_cases: PathBuf,
    /// The folder that holds speed.md
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs"))]
    docs: PathBuf,
}

impl Options {
    pub fn run(&self) -> Result<()> {
        let backends: Vec<_> =
            BACKENDS.into_iter().filter(|backend| Backend::available().contains(backend)).collect();
        ensure!(!backends.is_empty(), "the page is about AVX2 and AVX-512, which this CPU lacks");
        let path = self.docs.join("speed.md");
        let mut page =
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        for &backend in &backends {
            section_of(&page, backend).with_context(|| path.display().to_string())?;
            require_peers(backend)?;
        }

        eprintln!("Measuring for {} s. Keep the machine idle.", self.seconds);
        let seconds = f64::from(self.seconds) / backends.len() as f64;
        let mut files = Vec::new();
        for backend in backends {
            let section = section::measure(backend, &self.hard_cases, seconds)?;
            page.replace_range(section_of(&page, backend)?, &section.text);
            files.extend(section.charts);
        }
        files.push(("charts/error.svg", error_chart::draw()?));
        files.push(("speed.md", page));
        self.replace(&files)
    }

    /// Nothing is replaced until everything is written.
    fn replace(&self, files: &[(&str, String)]) -> Result<()> {
        fs::create_dir_all(self.docs.join("charts"))?;
        for (name, text) in files {
            let path = self.docs.join(name);
            fs::write(path.with_extension("new"), text)
                .with_context(|| format!("cannot write beside {}", path.display()))?;
        }
        for (name, _) in files {
            let path = self.docs.join(name);
            fs::rename(path.with_extension("new"), &path)?;
            println!("Wrote {}", path.canonicalize()?.display());
        }
        Ok(())
    }
}

/// What lies between the backend's two markers.
fn section_of(page: &str, backend: Backend) -> Result<Range<usize>> {
    let opening = format!("<!-- The report writes the results of {backend} from here. -->");
    let closing = format!("<!-- The results of {backend} end here. -->");
    let start =
        page.find(&opening).with_context(|| format!("it lacks `{opening}`"))? + opening.len();
    let len = page[start..].find(&closing).with_context(|| format!("it lacks `{closing}`"))?;
    Ok(start..start + len)
}

fn require_peers(backend: Backend) -> Result<()> {
    // Asking for any function loads the library.
    let any = subject::all()[0].signature().expect("the first function takes a float");
    for peer in [Peer::Glibc, Peer::Libmvec].iter().chain(Peer::ONE_ULP) {
        peer.throughput(any, backend);
    }
    let missing = peers::missing();
    ensure!(missing.is_empty(), "the page needs every peer.\n{}", missing.join("\n"));
    Ok(())
}
