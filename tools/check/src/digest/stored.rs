//! The file `data/digests.txt`.

use super::Inputs;
use crate::files;
use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::fmt;

const NAME: &str = "data/digests.txt";
const HEADER: &str = "\
# Each line has a function, a piece of its code, the inputs, the digest of the results, and how the
# code was executed. `halfulp-check exhaustive` writes the `reference` lines once every result was
# right, and `halfulp-check digest --write` writes the others once they matched.
";

/// The name, in place of a code's, of the results that were verified.
pub const REFERENCE: &str = "reference";

/// Each line's digest and how it was made, by its function, code and inputs.
#[derive(Clone, Debug, PartialEq)]
pub struct Digests(BTreeMap<(String, String, Inputs), (u128, String)>);

impl Digests {
    pub fn read() -> Result<Self> {
        Self::parse(&files::read(NAME)?).context(NAME)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut digests = Self(BTreeMap::new());
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            if !line.is_empty() && !line.starts_with('#') {
                digests.add(&line.to_lowercase()).with_context(|| format!("line {number}"))?;
            }
        }
        Ok(digests)
    }

    fn add(&mut self, line: &str) -> Result<()> {
        let words: Vec<_> = line.split_whitespace().collect();
        let [function, code, inputs, digest, _, ..] = words[..] else {
            bail!("expected a function, a code, the inputs, a digest and how it was made")
        };
        let known = Inputs::ALL.into_iter().find(|known| known.name() == inputs);
        let inputs = known.with_context(|| format!("`{inputs}` names no set of inputs"))?;
        let number = u128::from_str_radix(digest, 16).ok().filter(|_| digest.len() == 32);
        let digest = number.with_context(|| format!("`{digest}` is not 32 hex digits"))?;
        let key = (function.into(), code.into(), inputs);
        if self.0.insert(key, (digest, words[4..].join(" "))).is_some() {
            bail!("{function} has a second line for {code}");
        }
        Ok(())
    }

    pub fn get(&self, function: &str, code: &str, inputs: Inputs) -> Option<u128> {
        self.0.get(&(function.into(), code.into(), inputs)).map(|line| line.0)
    }

    /// The digest of the verified results.
    pub fn reference(&self, function: &str, inputs: Inputs) -> Result<u128> {
        self.get(function, REFERENCE, inputs).with_context(|| {
            format!("{function} has no reference digest: run `halfulp-check exhaustive {function}`")
        })
    }

    /// Sets one line of the file, and keeps the others.
    pub fn record(
        function: &str,
        code: &str,
        inputs: Inputs,
        digest: u128,
        how: &str,
    ) -> Result<()> {
        let mut digests = Self::read()?;
        digests.0.insert((function.into(), code.into(), inputs), (digest, how.into()));
        files::write(NAME, &digests.to_string())
    }
}

impl fmt::Display for Digests {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(HEADER)?;
        self.0.iter().try_for_each(|((function, code, inputs), (digest, how))| {
            writeln!(formatter, "{function:7} {code:17} {:6} {digest:032x} {how}", inputs.name())
        })
    }
}
