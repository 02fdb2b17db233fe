//! Reads an executable: x86-64 with `iced-x86`, the rest with LLVM's objdump.

mod aarch64;
mod wasm;
mod x86;

use crate::code::{Architecture, Instruction, Program};
use anyhow::{Context, Result, bail, ensure};
use object::{Object, ObjectSymbol, SymbolKind};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

pub fn read(path: &Path) -> Result<Program> {
    let bytes = std::fs::read(path)?;
    if bytes.starts_with(b"\0asm") {
        let functions = wasm::functions(&objdump(path, &[])?);
        return Ok(Program { architecture: Architecture::Wasm32, functions });
    }

    let file = object::File::parse(&*bytes)?;
    let symbols = Symbols::of(&file);
    Ok(match file.architecture() {
        object::Architecture::X86_64 => {
            let decoder = x86::Decoder::new(&file, &symbols)?;
            symbols.program(Architecture::X86_64, |_, range| decoder.function(range))
        }
        object::Architecture::Aarch64 => {
            let listing = objdump(path, &["--mattr=+sve", "--no-print-imm-hex"])?;
            let lines =
                listing.lines().filter_map(instruction).map(|it| (it.address, it)).collect();
            symbols.program(Architecture::Aarch64, |name, range| {
                aarch64::function(&lines, &symbols, name, range)
            })
        }
        other => bail!("there are no rules for {other:?}"),
    })
}

/// Each name with its addresses. Merged functions keep all their names.
struct Symbols {
    functions: Vec<(String, Range<u64>)>,
    by_address: BTreeMap<u64, String>,
}

impl Symbols {
    fn of(file: &object::File) -> Self {
        let mut symbols = Self { functions: Vec::new(), by_address: BTreeMap::new() };
        for symbol in file.symbols().filter(|symbol| symbol.size() > 0) {
            let (name, start) = (demangle(symbol.name().unwrap_or_default()), symbol.address());
            if symbol.kind() == SymbolKind::Text && name.contains("halfulp") {
                symbols.functions.push((name.clone(), start..start + symbol.size()));
            }
            symbols.by_address.insert(start, name);
        }
        symbols
    }

    fn at(&self, address: u64) -> Option<&str> {
        self.by_address.get(&address).map(String::as_str)
    }

    fn program(
        &self,
        architecture: Architecture,
        decode: impl Fn(&str, Range<u64>) -> Vec<Instruction>,
    ) -> Program {
        let mut functions = BTreeMap::<_, Vec<_>>::new();
        for (name, range) in &self.functions {
            functions.entry(name.clone()).or_default().extend(decode(name, range.clone()));
        }
        Program { architecture, functions }
    }
}

fn demangle(symbol: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(symbol))
}

/// The listing from `llvm-objdump`, or from the program that `LLVM_OBJDUMP` names.
fn objdump(path: &Path, options: &[&str]) -> Result<String> {
    let program = std::env::var_os("LLVM_OBJDUMP").unwrap_or("llvm-objdump".into());
    let output =
        (Command::new(&program).args(["-d", "--no-show-raw-insn"]).args(options).arg(path))
            .output()
            .with_context(|| format!("cannot run {}; set LLVM_OBJDUMP", program.display()))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// A line of a listing, such as `  1a4: ret`, if it is an instruction.
fn instruction(line: &str) -> Option<Instruction> {
    let (address, text) = line.split_once(':')?;
    let address = u64::from_str_radix(address.trim(), 16).ok()?;
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    Some(Instruction { address, text, ..Instruction::default() })
}
