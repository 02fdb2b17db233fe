//! The hash of an assembly kernel: its instructions and its constants.
//!
//! It is made from the source, so any machine can compute it for every architecture.

use super::{hash, hash_bytes};
use crate::files;
use anyhow::{Context, Result};
use halfulp_catalog::{Assembly, Function};

/// The hash of the kernel's file, of the files that it shares with the function's other kernels,
/// and of the constants that they name.
pub fn assembly(function: &Function<f32>, kernel: Assembly) -> Result<u64> {
    let (folder, _) = kernel.file.split_once('/').context("a kernel is in a folder of asm/")?;
    let mut texts = Vec::new();
    for entry in files::path(&format!("asm/{folder}")).read_dir().context("listing asm/")? {
        let file = format!("{folder}/{}", entry?.file_name().display());
        let is_kernel = function.entry().assembly.iter().any(|listed| listed.file == file);
        let is_related =
            file.split(['/', '_', '.']).any(|it| it == function.base || it == "common");
        if file == kernel.file || is_related && !is_kernel && file.ends_with(".s") {
            texts.push(instructions(&files::read(&format!("asm/{file}"))?));
        }
    }
    texts.sort_unstable();
    Ok(hash(texts.into_iter().chain(constants()?)))
}

/// The hash of assembly source, without its comments, blank lines and indentation.
pub fn instructions(source: &str) -> u64 {
    let code = source.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    let lines = code.map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    hash(lines.filter(|line| !line.is_empty()).map(|line| hash_bytes(line.as_bytes())))
}

/// Both widths count, since the scalar kernel of `cbrtf` computes in `f64`.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn constants() -> Result<[u64; 3]> {
    use halfulp::internals::assembly::{HALLEY_REACH, Pool};

    fn fields<const WORDS: usize>(pool: &Pool<WORDS>) -> u64 {
        let start = std::ptr::from_ref(pool).cast::<u8>();
        hash(Pool::<WORDS>::LAYOUT.iter().map(|&(_, offset, size)| {
            // SAFETY: each field is an array of numbers inside the pool.
            hash_bytes(unsafe { std::slice::from_raw_parts(start.add(offset), size) })
        }))
    }
    Ok([fields(&Pool::<1>::new::<f32>()), fields(&Pool::<2>::new::<f64>()), HALLEY_REACH.into()])
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn constants() -> Result<[u64; 3]> {
    anyhow::bail!("the constants of the assembly kernels are compiled only on x86-64 and AArch64")
}
