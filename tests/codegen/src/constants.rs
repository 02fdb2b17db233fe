//! Checks a decoded load against the layout of a constant pool, and against the assembly source.

use crate::code::{Class, Instruction};
use halfulp::internals::assembly::Pool;

/// The sources that name constants.
const SOURCES: [&str; 5] = [
    include_str!("../../../asm/x86_64/cbrt_root.s"),
    include_str!("../../../asm/x86_64/cbrt_scalar.s"),
    include_str!("../../../asm/x86_64/cbrt_avx2.s"),
    include_str!("../../../asm/x86_64/cbrt_avx512.s"),
    include_str!("../../../asm/aarch64/cbrt.s"),
];

/// A pool in a program.
#[derive(Clone, Copy)]
pub struct Placed {
    address: u64,
    layout: &'static [(&'static str, usize, usize)],
}

impl Placed {
    /// The pool whose symbol is `name`, if it is one.
    pub fn new(name: &str, address: u64) -> Option<Self> {
        let layout = match name.rsplit("::").take(2).collect::<Vec<_>>()[..] {
            ["REGISTER_POOL", _] => Pool::<8>::LAYOUT,
            ["LANE_POOL", "cbrtf"] => Pool::<1>::LAYOUT,
            ["LANE_POOL", _] => Pool::<2>::LAYOUT,
            _ => return None,
        };
        Some(Self { address, layout })
    }

    /// Classifies an instruction that reads `width` bytes at `address`.
    pub fn mark_load(self, instruction: &mut Instruction, address: u64, width: usize) {
        instruction.classes.push(Class::ConstantLoad);
        instruction.mark_if(!address.is_multiple_of(width as u64), Class::MisalignedLoad);
        let offset = address.wrapping_sub(self.address) as usize;
        let Some(&(name, _, size)) = self.layout.iter().find(|it| it.1 == offset) else {
            return instruction.classes.push(Class::StrayLoad);
        };
        instruction.mark_if(width > size, Class::OverwideLoad);
        instruction.mark_if(!source_names(name, &instruction.text), Class::UnnamedLoad);
        instruction.text += &format!(" <{name}>");
    }
}

/// Whether some line of the source gives the constant to an instruction like this one.
fn source_names(constant: &str, instruction: &str) -> bool {
    let operand = format!("{{{constant}}}");
    let mut lines = SOURCES.iter().flat_map(|source| source.lines());
    lines.any(|line| {
        let mut words = line.split([' ', ',']).filter(|word| !word.is_empty());
        let mnemonics = match words.next() {
            Some("load_const") => vec!["vmovaps", "vbroadcasts", "ld1rd", "ld1rw"],
            Some("fp_const") => words.next().into_iter().collect(),
            first => first.into_iter().collect(),
        };
        line.contains(&operand) && mnemonics.iter().any(|start| instruction.starts_with(start))
    })
}
