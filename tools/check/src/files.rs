//! The files of the repository that the commands read and write.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name)
}

/// The text, with no byte order mark and no carriage returns.
pub fn read(name: &str) -> Result<String> {
    let text = std::fs::read_to_string(path(name)).with_context(|| format!("reading {name}"))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// Replaces the file all at once.
pub fn write(name: &str, text: &str) -> Result<()> {
    let draft = path(name).with_extension(format!("draft{}", std::process::id()));
    let written = std::fs::write(&draft, text).and_then(|()| std::fs::rename(&draft, path(name)));
    written.with_context(|| format!("writing {name}"))
}

/// The page, with what `change` makes of the text between `<!-- name -->` and `<!-- /name -->`.
pub fn replace_table(
    page: &str,
    name: &str,
    change: impl FnOnce(&str) -> String,
) -> Result<String> {
    let (start, end) = (format!("<!-- {name} -->"), format!("<!-- /{name} -->"));
    let (before, rest) = page.split_once(&start).with_context(|| format!("{start} is missing"))?;
    let (old, after) = rest.split_once(&end).with_context(|| format!("{end} is missing"))?;
    Ok(format!("{before}{start}\n{}{end}{after}", change(old)))
}
