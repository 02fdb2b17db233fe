//! Classifies AArch64 instructions, from their listing.

use super::Symbols;
use crate::code::{Class, Instruction, Signs, Width};
use crate::constants::Placed;
use std::collections::BTreeMap;
use std::ops::Range;

const ARITHMETIC: [&str; 7] = ["fadd", "fsub", "fmul", "fnmul", "fdiv", "fsqrt", "fabd"];
const OTHER_SCALAR: [&str; 8] = ["fcm", "fccmp", "fcvt", "scvtf", "ucvtf", "frint", "fmin", "fmax"];

pub fn function(
    lines: &BTreeMap<u64, Instruction>,
    symbols: &Symbols,
    name: &str,
    range: Range<u64>,
) -> Vec<Instruction> {
    // An SVE kernel gets the pool of its module in x2. Its type aligns it for any operand.
    let module = name.rsplit_once("::").map_or(name, |(module, _)| module);
    let hand_written = name.contains("assembly::cbrt") || name.contains("faults");
    let pool = Placed::new(&format!("{module}::LANE_POOL"), 0).filter(|_| hand_written);

    let classify = |(_, line): (_, &Instruction)| {
        let mut it = line.clone();
        let words: Vec<_> = line
            .text
            .split([' ', ',', '{', '}', '[', ']'])
            .filter(|word| !word.is_empty())
            .collect();
        let (mnemonic, operands) = words.split_first().expect("an instruction has a mnemonic");
        mark_operation(&mut it, mnemonic, operands);
        mark_flow(&mut it, mnemonic, operands, symbols, &range);
        if let Some(pool) = pool
            && let Some(base) = operands.iter().position(|&operand| operand == "x2")
            && mnemonic.starts_with("ld")
        {
            let offset = operands.get(base + 1).map_or(Ok(0), |offset| offset[1..].parse());
            let width = match *mnemonic {
                "ld1rw" => 4,
                "ld1rd" => 8,
                "ld1rqw" | "ld1rqd" => 16,
                // Any other load may be as long as the longest register.
                _ => 256,
            };
            pool.mark_load(&mut it, offset.unwrap_or(u64::MAX), width);
        }
        it
    };
    lines.range(range.clone()).map(classify).collect()
}

fn is_register(operand: &str, kinds: &[char]) -> bool {
    let number = operand.strip_prefix(kinds).and_then(|rest| rest.split(['.', '/']).next());
    number.is_some_and(|number| number.parse::<u8>().is_ok())
}

fn mark_operation(it: &mut Instruction, mnemonic: &str, operands: &[&str]) {
    let signs = match mnemonic {
        "fmla" | "fmad" | "fmadd" => Some(Signs::Fma),
        "fnmls" | "fnmsb" | "fnmsub" => Some(Signs::Fms),
        "fmls" | "fmsb" | "fmsub" => Some(Signs::Fnma),
        "fnmla" | "fnmad" | "fnmadd" => Some(Signs::Fnms),
        _ => None,
    };
    it.classes.extend(signs.into_iter().flat_map(|signs| [Class::Fused, Class::FusedWith(signs)]));

    let first = operands.first().copied().unwrap_or_default();
    let width = match first.split_once('.') {
        _ if is_register(first, &['z']) => Some(Width::Scalable),
        Some((_, "2d" | "4s")) => Some(Width::Bits(128)),
        Some((_, "2s")) => Some(Width::Bits(64)),
        _ => None,
    };
    let arithmetic = signs.is_some() || ARITHMETIC.contains(&mnemonic);
    it.classes.extend(width.filter(|_| arithmetic).map(Class::Packed));
    let scalar = operands.iter().take(2).any(|operand| is_register(operand, &['d', 's']));
    let floating = arithmetic || OTHER_SCALAR.iter().any(|stem| mnemonic.starts_with(stem));
    it.mark_if(scalar && floating, Class::ScalarArithmetic);

    it.mark_if(mnemonic == "fneg" || mnemonic == "eor" && first.contains('.'), Class::SignFlip);
    it.mark_if(operands.iter().any(|operand| is_register(operand, &['z', 'p'])), Class::Sve);
    it.mark_if(["fminnm", "fmaxnm"].contains(&mnemonic), Class::NumberMinMax);
    if mnemonic.starts_with("st") && !operands.contains(&"sp") {
        let stored = operands.iter().filter(|it| is_register(it, &['z', 'v', 'q', 'd', 's']));
        it.classes.extend(stored.map(|_| Class::Store));
    }
}

fn mark_flow(
    it: &mut Instruction,
    mnemonic: &str,
    operands: &[&str],
    symbols: &Symbols,
    range: &Range<u64>,
) {
    let jumps =
        mnemonic.starts_with("b.") || ["b", "cbz", "cbnz", "tbz", "tbnz"].contains(&mnemonic);
    let target = operands
        .iter()
        .find_map(|operand| u64::from_str_radix(operand.strip_prefix("0x")?, 16).ok());
    if jumps && target.is_some_and(|target| range.contains(&target)) {
        it.target = target;
    } else if jumps || ["bl", "blr", "br"].contains(&mnemonic) {
        it.mark_call(target.and_then(|target| symbols.at(target)));
    }
}
