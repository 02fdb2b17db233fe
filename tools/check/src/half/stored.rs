//! The file `data/half-digests.txt`.

use super::sweep::{fingerprint, takes_two_floats};
use super::{Half, HalfFunction, rounded};
use crate::digest::stored::{parse_digest, records};
use crate::fingerprint::Fingerprint;
use crate::{COMMAND, files, styles};
use anyhow::{Context, Result, bail, ensure};
use halfulp::Backend;
use halfulp::internals::Style;
use std::collections::BTreeMap;
use std::fmt;

const NAME: &str = "data/half-digests.txt";
const HEADER: &str = "\
# Each line has a function, a 16-bit format, the digest of its results for all 2^32 pairs, the
# fingerprint of the code, and the style and backend that ran. `halfulp-check half` writes a line
# once every result was right.
";

struct Line {
    digest: u128,
    fingerprint: Fingerprint,
    style: Style,
    backend: String,
}

/// The lines, by their function and format.
pub struct HalfDigests(BTreeMap<(String, String), Line>);

impl HalfDigests {
    pub fn read() -> Result<Self> {
        Self::parse(&files::read(NAME)?).context(NAME)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut lines = BTreeMap::new();
        records(text, |words| {
            let &[function, format, digest, fingerprint, style, backend] = words else {
                bail!(
                    "expected a function, a format, a digest, a fingerprint, a style and a backend"
                )
            };
            let known = Style::ALL.into_iter().find(|&known| styles::name(known) == style);
            let line = Line {
                digest: parse_digest(digest)?,
                fingerprint: fingerprint.parse()?,
                style: known.with_context(|| format!("`{style}` names no style"))?,
                backend: backend.into(),
            };
            let earlier = lines.insert((function.into(), format.into()), line);
            ensure!(earlier.is_none(), "{function} has a second line for {format}");
            Ok(())
        })?;
        Ok(Self(lines))
    }

    /// Whether all pairs were verified with today's code.
    pub fn is_current<H: Half>(&self, function: &HalfFunction<H>) -> bool {
        let line = self.0.get(&key(function));
        line.is_some_and(|line| line.fingerprint == fingerprint(function, line.style))
    }

    /// The command for each function of two floats that lacks a current line in either format.
    pub fn due_sweeps(&self) -> Vec<String> {
        let formats = rounded::<half::f16>().into_iter().zip(rounded::<half::bf16>());
        let due = formats.filter(|(f16, bf16)| {
            takes_two_floats(f16) && !(self.is_current(f16) && self.is_current(bf16))
        });
        due.map(|(function, _)| format!("{COMMAND} half {}", function.double.name)).collect()
    }

    /// Sets the line of a sweep on the active backend. Right results never change, so it fails if
    /// the file has another digest.
    pub fn record<H: Half>(function: &HalfFunction<H>, digest: u128) -> Result<()> {
        let (mut digests, backend) = (Self::read()?, Backend::active());
        let style = styles::of_slices(backend);
        let fingerprint = fingerprint(function, style);
        let line = Line { digest, fingerprint, style, backend: backend.to_string() };
        if let Some(Line { digest: stored, .. }) = digests.0.insert(key(function), line) {
            let (name, format) = key(function);
            ensure!(
                stored == digest,
                "{NAME} has {stored:032x} for {name} in {format}, but this run has {digest:032x}"
            );
        }
        files::write(NAME, &digests.to_string())
    }
}

fn key<H: Half>(function: &HalfFunction<H>) -> (String, String) {
    (function.double.name.into(), H::NAME.into())
}

impl fmt::Display for HalfDigests {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(HEADER)?;
        self.0.iter().try_for_each(|((function, format), line)| {
            let (Line { digest, fingerprint, backend, .. }, style) =
                (line, styles::name(line.style));
            writeln!(
                formatter,
                "{function:9} {format:4} {digest:032x} {fingerprint} {style} {backend}"
            )
        })
    }
}
