//! Regenerates the figures of `docs/speed.md` and the manual's charts.

mod error_chart;
mod forms;
mod speed_chart;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use halfulp::Backend;
use halfulp_peers::Peer;
use halfulp_speed::bench::Bench;
use halfulp_speed::subject::{self, Tier};
use halfulp_speed::table::Table;
use halfulp_speed::view::{Selection, View};
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

const MARKER: &str = "<!-- halfulp-report writes everything below this line. -->\n";

/// Regenerates the figures of docs/speed.md and the manual's charts.
#[derive(Parser)]
struct Options {
    /// How long to measure
    #[arg(short, long, default_value_t = 100)]
    seconds: u16,
    /// The folder that holds speed.md
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs"))]
    docs: PathBuf,
}

/// The page's sections: each heading, with its tables.
fn sections(exact: &Selection, fast: &Selection, bench: &Bench) -> Vec<(&'static str, Vec<Table>)> {
    let tables = |selection: &Selection, view| selection.tables(view, bench);
    let first = |selection, view| tables(selection, view).remove(0);
    let mut targets = tables(exact, View::Targets);
    targets.push(forms::targets(exact, bench));

    let mut sections = vec![
        ("Targets", targets),
        ("Slices", tables(exact, View::Slices)),
        ("Slices by input range", tables(exact, View::Cliffs)),
        ("Scalars", vec![first(exact, View::Scalars), first(exact, View::Latency)]),
        (
            "The fast tier",
            [first(fast, View::Slices)].into_iter().chain(tables(fast, View::Cliffs)).collect(),
        ),
        ("Other backends", tables(exact, View::Backends)),
    ];
    if Backend::available().contains(&Backend::Avx512) {
        let avx512 = Selection { backend: Backend::Avx512, ..exact.clone() };
        sections.push(("AVX-512 beside the peers", tables(&avx512, View::Slices).split_off(1)));
    }
    sections
}

/// The first line that a program prints.
fn first_line(program: &str, argument: &str) -> Result<String> {
    let output = Command::new(program)
        .arg(argument)
        .output()
        .with_context(|| format!("cannot run {program}"))?;
    Ok(String::from_utf8_lossy(&output.stdout).lines().next().unwrap_or_default().into())
}

fn machine() -> Result<String> {
    let cpus = fs::read_to_string("/proc/cpuinfo").context("cannot read /proc/cpuinfo")?;
    let field = |name: &str| {
        let mut fields = cpus.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map_or("?", |(_, value)| value.trim())
    };
    Ok(format!(
        "{} (family {}, model {}) with {} threads, {} and {}",
        field("model name"),
        field("cpu family"),
        field("model"),
        rayon::current_num_threads(),
        first_line("rustc", "--version")?,
        first_line("getconf", "GNU_LIBC_VERSION")?,
    ))
}

fn main() -> Result<()> {
    let Options { seconds, docs } = Options::parse();
    ensure!(!cfg!(debug_assertions), "times from a debug build mean nothing: add `--release`");
    ensure!(
        Backend::available().contains(&Backend::Avx2),
        "the figures are for AVX2, which this CPU lacks"
    );
    let path = docs.join("speed.md");
    let old =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let (prose, _) = old
        .split_once(MARKER.trim_end())
        .with_context(|| format!("{} lacks {MARKER}", path.display()))?;

    let exact = Selection {
        subjects: subject::all(),
        inputs: Vec::new(),
        tier: Tier::Exact,
        backend: Backend::Avx2,
    };
    let fast = Selection { tier: Tier::Fast, ..exact.clone() };
    for peer in [Peer::Glibc, Peer::Libmvec].iter().chain(Peer::ONE_ULP) {
        peer.throughput(exact.subjects[0].signature(), "avx2");
    }
    let missing = halfulp_peers::missing();
    ensure!(missing.is_empty(), "the page needs every peer.\n{}", missing.join("\n"));

    let mut page = format!(
        "{prose}{MARKER}\nMeasured for {seconds} s on {}. The backend is `avx2` unless named.\n",
        machine()?
    );
    eprintln!("Measuring for {seconds} s. Keep the machine idle.");
    let (mut sections, dots) = Bench::answer(seconds.into(), |bench| {
        (
            sections(&exact, &fast, bench),
            [&exact, &fast].map(|tier| speed_chart::measure(tier, bench)),
        )
    });
    sections.push(("The accurate path", vec![worst::table()?]));
    for (heading, tables) in sections {
        write!(page, "\n### {heading}\n")?;
        tables.iter().try_for_each(|table| write!(page, "\n{table}"))?;
    }

    // Nothing is replaced until everything is written.
    let files = [
        (docs.join("charts/speed.svg"), speed_chart::draw(&exact, &dots[0])?),
        (docs.join("charts/speed-fast.svg"), speed_chart::draw(&fast, &dots[1])?),
        (docs.join("charts/error.svg"), error_chart::draw()?),
        (path, page),
    ];
    fs::create_dir_all(docs.join("charts"))?;
    for (path, text) in &files {
        fs::write(path.with_extension("new"), text)
            .with_context(|| format!("cannot write beside {}", path.display()))?;
    }
    for (path, _) in &files {
        fs::rename(path.with_extension("new"), path)?;
        println!("Wrote {}", path.canonicalize()?.display());
    }
    Ok(())
}
