//! Classifies WebAssembly instructions, from their listing.

use super::{demangle, instruction};
use crate::code::{Class, Instruction, Width};
use std::collections::BTreeMap;

const ARITHMETIC: [&str; 5] = ["add", "sub", "mul", "div", "sqrt"];
/// The operations on one float that only move it.
const MOVES: [&str; 5] = ["load", "store", "const", "select", "reinterpret"];

pub fn functions(listing: &str) -> BTreeMap<String, Vec<Instruction>> {
    // Each function starts with a line such as `000001a4 <name>:`.
    let mut bodies: Vec<(String, Vec<Instruction>)> = Vec::new();
    for line in listing.lines() {
        if let Some((_, name)) = line.strip_suffix(">:").and_then(|line| line.split_once(" <")) {
            bodies.extend((name != "CODE").then(|| (demangle(name), Vec::new())));
        } else if let Some(((_, code), instruction)) = bodies.last_mut().zip(instruction(line)) {
            code.push(instruction);
        }
    }

    // Calls go by number. The imported functions come first, and are not in the listing.
    let names: Vec<_> = bodies.iter().map(|(name, _)| name.clone()).collect();
    let mut functions = BTreeMap::<_, Vec<_>>::new();
    for (name, mut code) in bodies {
        classify(&mut code, &names);
        functions.entry(name).or_default().extend(code);
    }
    functions
}

/// `halfulp-execution` imports one function, to print with.
const IMPORTS: usize = 1;

fn classify(code: &mut [Instruction], names: &[String]) {
    // For each block that is open, its start if it is a loop.
    let mut open = Vec::new();
    for it in code {
        let text = it.text.clone();
        let mut words = text.split(' ');
        let mnemonic = words.next().unwrap_or_default();
        match mnemonic.split_once('.').unwrap_or(("", mnemonic)) {
            ("", "loop") => open.push(Some(it.address)),
            ("", "block" | "if") => open.push(None),
            ("", "end") => it.target = open.pop().flatten(),
            ("", "call" | "return_call") => {
                let number = words.next().and_then(|number| number.parse::<usize>().ok());
                let callee = number.and_then(|number| names.get(number.checked_sub(IMPORTS)?));
                it.mark_call(callee.map(String::as_str));
            }
            ("", "call_indirect" | "return_call_indirect") => it.mark_call(None),
            ("f64x2" | "f32x4", operation) => {
                it.mark_if(ARITHMETIC.contains(&operation), Class::Packed(Width::Bits(128)));
                it.mark_if(operation.starts_with("relaxed"), Class::Fused);
            }
            ("f64" | "f32", operation) => {
                let moves = MOVES.iter().any(|stem| operation.starts_with(stem));
                it.mark_if(!moves, Class::ScalarArithmetic);
            }
            _ => {}
        }
    }
}
