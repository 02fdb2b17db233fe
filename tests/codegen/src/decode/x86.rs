//! Classifies x86-64 instructions.

use super::Symbols;
use crate::code::{Class, Instruction, Signs, Width};
use crate::constants::Placed;
use anyhow::{Context, Result};
use iced_x86::CpuidFeature::{self, *};
use iced_x86::{
    EncodingKind, FlowControl, InstructionInfoFactory, Mnemonic, OpAccess, OpKind, Register,
};
use iced_x86::{Formatter, Instruction as Raw, IntelFormatter};
use object::{Object, ObjectSection};
use std::collections::BTreeMap;
use std::ops::Range;

/// ENDBR64 and PAUSE do nothing on a CPU that does not know them.
const ON_SSE2: &[CpuidFeature] = &[
    INTEL8086,
    INTEL186,
    INTEL286,
    INTEL386,
    INTEL486,
    X64,
    CMOV,
    MULTIBYTENOP,
    CPUID,
    SSE,
    SSE2,
    CET_IBT,
    PAUSE,
];
const ON_AVX2: &[CpuidFeature] = &[SSE3, SSSE3, SSE4_1, SSE4_2, POPCNT, AVX, AVX2, FMA];
const ON_AVX512: &[CpuidFeature] = &[F16C, AVX512F, AVX512DQ, AVX512VL];

const ARITHMETIC: [&str; 9] = ["add", "sub", "mul", "div", "sqrt", "min", "max", "fm", "fnm"];
const FUSED: [(&str, Signs); 4] = [
    ("fmadd", Signs::Fma),
    ("fmsub", Signs::Fms),
    ("fnmadd", Signs::Fnma),
    ("fnmsub", Signs::Fnms),
];

pub struct Decoder<'a> {
    symbols: &'a Symbols,
    text: &'a [u8],
    text_address: u64,
    /// What the loader puts in each slot of the global offset table.
    slots: BTreeMap<u64, u64>,
}

impl<'a> Decoder<'a> {
    pub fn new(file: &object::File<'a>, symbols: &'a Symbols) -> Result<Self> {
        let text = file.section_by_name(".text").context("there is no .text section")?;
        let relocations = file.dynamic_relocations().into_iter().flatten();
        let slots = relocations.map(|(slot, relocation)| (slot, relocation.addend() as u64));
        Ok(Self {
            symbols,
            text: text.data()?,
            text_address: text.address(),
            slots: slots.collect(),
        })
    }

    pub fn function(&self, range: Range<u64>) -> Vec<Instruction> {
        let [start, end] = [range.start, range.end].map(|at| (at - self.text_address) as usize);
        let decoded: Vec<_> =
            iced_x86::Decoder::with_ip(64, &self.text[start..end], range.start, 0).iter().collect();

        let mut code: Vec<_> = decoded.iter().map(classify).collect();
        self.mark_flow(&decoded, &mut code, &range);
        self.mark_constants(&decoded, &mut code);
        mark_dirty_exits(&decoded, &mut code);
        code
    }

    fn mark_flow(&self, decoded: &[Raw], code: &mut [Instruction], range: &Range<u64>) {
        use FlowControl::*;
        for (raw, marked) in decoded.iter().zip(code) {
            let target = raw.near_branch_target();
            match raw.flow_control() {
                UnconditionalBranch | ConditionalBranch if range.contains(&target) => {
                    marked.target = Some(target);
                }
                UnconditionalBranch | ConditionalBranch | Call => {
                    marked.mark_call(self.symbols.at(target));
                }
                IndirectBranch | IndirectCall => {
                    marked.mark_call(self.indirect_callee(raw, decoded))
                }
                _ => {}
            }
        }
    }

    /// A call goes through a slot, or through a register that the function loads from one slot.
    fn indirect_callee(&self, call: &Raw, function: &[Raw]) -> Option<&str> {
        let in_slot = |raw: &Raw| {
            let slot = raw.is_ip_rel_memory_operand().then(|| raw.ip_rel_memory_address())?;
            // The linker may have turned the load of a slot into the address itself.
            let direct = raw.mnemonic() == Mnemonic::Lea;
            let address = if direct { slot } else { *self.slots.get(&slot)? };
            let in_text = address.wrapping_sub(self.text_address) < self.text.len() as u64;
            self.symbols.at(address).filter(|_| in_text)
        };
        if call.op0_kind() == OpKind::Memory {
            return in_slot(call);
        }
        let loads = function.iter().filter(|raw| raw.op0_register() == call.op0_register());
        let mut callees = loads.filter_map(in_slot);
        callees.next().filter(|&first| callees.all(|other| other == first))
    }

    /// The hand-written kernels put the address of their pool in `rax`.
    fn mark_constants(&self, decoded: &[Raw], code: &mut [Instruction]) {
        let Some((base, pool)) = decoded.iter().find_map(|raw| {
            let loads_rax = raw.mnemonic() == Mnemonic::Lea && raw.op0_register() == Register::RAX;
            let base = (loads_rax && raw.is_ip_rel_memory_operand())
                .then(|| raw.ip_rel_memory_address())?;
            let (&start, name) = self.symbols.by_address.range(..=base).next_back()?;
            Some((base, Placed::new(name, start)?))
        }) else {
            return;
        };
        for (raw, instruction) in decoded.iter().zip(code) {
            if raw.memory_base() == Register::RAX && raw.mnemonic() != Mnemonic::Nop {
                let address = base.wrapping_add(raw.memory_displacement64());
                pool.mark_load(instruction, address, raw.memory_size().size());
            }
        }
    }
}

/// The classes that follow from one instruction alone.
fn classify(raw: &Raw) -> Instruction {
    let mut it = Instruction { address: raw.ip(), ..Instruction::default() };
    IntelFormatter::new().format(raw, &mut it.text);
    let mnemonic = format!("{:?}", raw.mnemonic()).to_lowercase();
    let name = mnemonic.trim_start_matches('v');
    let starts = |stems: &[&str]| stems.iter().any(|stem| name.starts_with(stem));

    let packed = name.ends_with("pd") || name.ends_with("ps");
    let scalar = name.ends_with("sd") || name.ends_with("ss");
    let width = Width::Bits(8 * raw.op0_register().size());
    it.mark_if(packed && starts(&ARITHMETIC), Class::Packed(width));
    it.mark_if(
        scalar && (starts(&ARITHMETIC) || starts(&["cmp", "comi", "ucomi", "round", "rndscale"]))
            || starts(&["cvtsd", "cvtss", "cvtsi", "cvtusi", "cvttsd", "cvttss"]),
        Class::ScalarArithmetic,
    );
    if let Some(&(_, signs)) = FUSED.iter().find(|(stem, _)| name.starts_with(stem)) {
        it.classes.extend([Class::Fused, Class::FusedWith(signs)]);
    }
    let last = raw.op_count().max(2) - 1;
    let zeroing = raw.op_register(last) == raw.op_register(last - 1);
    it.mark_if(starts(&["xorp", "pxor", "pternlog"]) && !zeroing, Class::SignFlip);
    let to_memory = raw.op0_kind() == OpKind::Memory && raw.memory_base() != Register::RSP;
    it.mark_if(to_memory && raw.op1_register().is_vector_register(), Class::Store);

    let masks_stack = raw.mnemonic() == Mnemonic::And && raw.op0_register() == Register::RSP;
    it.mark_if(
        masks_stack && raw.try_immediate(1).is_ok_and(|mask| mask % 64 == 0),
        Class::AlignsFrame,
    );

    let evex = raw.encoding() == EncodingKind::EVEX;
    it.mark_if(raw.encoding() == EncodingKind::VEX, Class::Vex);
    it.mark_if(evex, Class::Evex);
    it.mark_if(evex && raw.memory_displ_size() > 1, Class::LongDisplacement);

    // The compiler writes TZCNT for BSF, which is how an older CPU runs it.
    let needed = if raw.mnemonic() == Mnemonic::Tzcnt { &[] } else { raw.cpuid_features() };
    let beyond = |sets: &[&[CpuidFeature]]| {
        raw.is_invalid() || needed.iter().any(|need| !sets.iter().any(|set| set.contains(need)))
    };
    it.mark_if(beyond(&[ON_SSE2]), Class::BeyondSse2);
    it.mark_if(beyond(&[ON_SSE2, ON_AVX2]), Class::BeyondAvx2);
    it.mark_if(beyond(&[ON_SSE2, ON_AVX2, ON_AVX512]), Class::BeyondAvx512);
    it
}

/// Follows every path from each write of a long register, until it meets VZEROUPPER.
fn mark_dirty_exits(decoded: &[Raw], code: &mut [Instruction]) {
    let mut factory = InstructionInfoFactory::new();
    let mut dirties = |raw: &Raw| {
        let register = raw.op0_register();
        // Registers from 16 up are out of reach of SSE code, so they cost it nothing.
        let long = (register.is_ymm() || register.is_zmm()) && register.number() < 16;
        long && factory.info(raw).op0_access() != OpAccess::Read
    };
    let mut pending: Vec<_> = (0..decoded.len()).filter(|&at| dirties(&decoded[at])).collect();
    let mut seen = vec![false; decoded.len()];

    while let Some(at) = pending.pop() {
        let Some(raw) = decoded.get(at) else { continue };
        if std::mem::replace(&mut seen[at], true) || raw.mnemonic() == Mnemonic::Vzeroupper {
            continue;
        }
        use FlowControl::*;
        let (flow, target) = (raw.flow_control(), code[at].target);
        let jumps = matches!(flow, UnconditionalBranch | ConditionalBranch | IndirectBranch);
        code[at].mark_if(flow == Return || jumps && target.is_none(), Class::DirtyExit);
        pending.extend(target.and_then(|to| decoded.binary_search_by_key(&to, |it| it.ip()).ok()));
        if matches!(flow, Next | ConditionalBranch | Call | IndirectCall) {
            pending.push(at + 1);
        }
    }
}
