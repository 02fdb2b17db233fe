//! Machine code, in the terms that the rules use on every architecture.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    X86_64,
    Aarch64,
    Wasm32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Bits(usize),
    Scalable,
}

/// The signs of a fused `±a·b ± c`, by the name of the function that has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signs {
    Fma,
    Fms,
    Fnma,
    Fnms,
}

/// What a rule can count. An instruction may be in several classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Floating-point arithmetic on every lane of a register of this width.
    Packed(Width),
    /// Floating-point arithmetic, a comparison or a conversion, on one number.
    ScalarArithmetic,
    /// Any fused multiply-add.
    Fused,
    FusedWith(Signs),
    /// A negation, or an exclusive or of two different vectors.
    SignFlip,
    /// A floating-point or vector register that is stored outside the stack.
    Store,
    /// A call, or a jump out of the function.
    Call,

    Vex,
    Evex,
    /// An instruction that some CPU with the `sse2` backend lacks.
    BeyondSse2,
    BeyondAvx2,
    BeyondAvx512,
    /// An instruction on SVE's registers.
    Sve,
    /// FMINNM or FMAXNM, which unlike the lanes' `min` and `max` give NaN for a signalling NaN.
    NumberMinMax,
    /// A way out of the function that some path reaches with dirty upper halves.
    DirtyExit,
    /// Rounds the stack pointer down to a cache line.
    AlignsFrame,
    /// An EVEX memory operand whose displacement takes four bytes.
    LongDisplacement,
    /// A load from a constant pool. The classes that follow are its faults.
    ConstantLoad,
    /// It does not resolve to the start of a constant.
    StrayLoad,
    /// It is wider than the constant.
    OverwideLoad,
    MisalignedLoad,
    /// No line of the source gives that constant to that instruction.
    UnnamedLoad,
}

#[derive(Clone, Debug, Default)]
pub struct Instruction {
    pub address: u64,
    pub text: String,
    pub classes: Vec<Class>,
    /// Where it may jump within its function.
    pub target: Option<u64>,
}

impl Instruction {
    pub fn is(&self, class: Class) -> bool {
        self.classes.contains(&class)
    }

    pub fn mark_if(&mut self, condition: bool, class: Class) {
        self.classes.extend(condition.then_some(class));
    }

    /// Marks a call. An indirect one has no name.
    pub fn mark_call(&mut self, callee: Option<&str>) {
        self.classes.push(Class::Call);

        self.text += &format!(" <{}>", callee.unwrap_or("unknown"));
    }
}

pub struct Program {
    pub architecture: Architecture,
    /// By demangled name. Instances of one generic function follow each other.
    pub functions: BTreeMap<String, Vec<Instruction>>,
}

/// The longest stretch of a function that ends in a jump back to its start.
pub fn main_loop(function: &[Instruction]) -> &[Instruction] {
    let stretches = function.iter().enumerate().filter_map(|(last, jump)| {
        let first =
            function[..=last].iter().position(|start| Some(start.address) == jump.target)?;
        Some(&function[first..=last])
    });
    stretches.max_by_key(|stretch| stretch.len()).unwrap_or_default()
}
