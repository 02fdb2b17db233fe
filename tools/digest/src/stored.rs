//! The file `data/digests.txt`.

use anyhow::{Context, Result};
use std::collections::BTreeMap;

const NAME: &str = "data/digests.txt";
const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/digests.txt");
const HEADER: &str = "\
# Written by `cargo run --release -p halfulp-sweep exhaustive`, once all 2^32 results were right.
";

/// Each function's digest, by its name.
pub fn read() -> Result<BTreeMap<String, String>> {
    let text = std::fs::read_to_string(PATH).with_context(|| format!("reading {NAME}"))?;
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
    let entry = |(line, number): (&str, u32)| {
        let words = line.split_once(' ');
        let (name, digest) = words
            .with_context(|| format!("{NAME}, line {number}: expected a name and a digest"))?;
        Ok((name.to_owned(), digest.trim().to_ascii_lowercase()))
    };
    lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')).map(entry).collect()
}

/// Sets one function's digest, and keeps the others.
pub fn write(name: &str, digest: &str) -> Result<()> {
    let mut digests = read()?;
    digests.insert(name.to_owned(), digest.to_owned());
    let lines: String =
        digests.iter().map(|(name, digest)| format!("{name:7} {digest}\n")).collect();
    let draft = format!("{PATH}.{name}");
    std::fs::write(&draft, HEADER.to_owned() + &lines)
        .and_then(|()| std::fs::rename(&draft, PATH))
        .with_context(|| format!("writing {NAME}"))
}
