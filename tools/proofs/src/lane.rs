//! A lane that computes as any other does, and records each operation.

use crate::trace::{Claim, Node, Operation, Trace};
use halfulp::internals::{
    Doubles, Format, Kernel, Lanes, OptionalStage, Rows, Scalar, Singles, Style, Unfused, Vector,
};
use halfulp_check::probe::Stage;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

#[derive(Default)]
struct Recorder {
    trace: Trace,
    nodes: FxHashMap<(Operation, u32), Node>,
}

thread_local! {
    static RECORDER: RefCell<Recorder> = RefCell::default();
}

fn record(operation: Operation, precision: u32, bits: u64) -> Node {
    RECORDER.with_borrow_mut(|Recorder { trace, nodes }| {
        *nodes.entry((operation, precision)).or_insert_with(|| {
            trace.steps.operations.push((operation, precision));
            trace.bits.push(bits);
            trace.bits.len() - 1
        })
    })
}

fn with_claims(change: impl FnOnce(&mut Vec<Claim>)) {
    RECORDER.with_borrow_mut(|recorder| change(&mut recorder.trace.steps.claims));
}

/// The trace of one path in the style at this place in `Style::ALL`, and the results if it is done.
pub fn trace<K, T: Format, const STYLE: usize, const IN: usize, const OUT: usize>(
    stage: Stage,
    arguments: &[T],
) -> (Trace, Option<Vec<T>>)
where
    K: Kernel<Traced<T, STYLE>, IN, OUT>,
{
    let argument = |place| Vector(Traced::new(Operation::Argument(place), arguments[place]));
    let arguments = std::array::from_fn(argument);
    let attempt = match stage {
        Stage::Main => K::main_path(arguments),
        Stage::Edge => K::edge_path(arguments),
        Stage::Second => K::second_stage(arguments).attempt(),
    };
    let mut trace = RECORDER.take().trace;
    trace.steps.is_sieve = stage == Stage::Main && K::HAS_SIEVE && Style::ALL[STYLE].has_sieves();
    (trace, attempt.done.all().then(|| attempt.values.map(|it| it.0.value).into()))
}

#[derive(Clone, Copy)]
pub struct Traced<T, const STYLE: usize> {
    node: Node,
    value: T,
}

#[derive(Clone, Copy)]
pub struct Truth {
    node: Node,
    holds: bool,
}

fn truth(name: &'static str, operands: [Node; 2], holds: bool) -> Truth {
    Truth { node: record(Operation::Other(name, operands, 0), 0, holds.into()), holds }
}

impl<T: Format, const STYLE: usize> Traced<T, STYLE> {
    fn new(operation: Operation, value: T) -> Self {
        Self { node: record(operation, T::FRACTION_BITS + 1, value.pattern()), value }
    }

    fn bits(self) -> u64 {
        self.value.pattern()
    }

    fn of_bits(operation: Operation, bits: u64) -> Self {
        Self::new(operation, T::from_pattern(bits))
    }

    fn other(name: &'static str, operands: [Node; 2], number: u32, bits: u64) -> Self {
        Self::of_bits(Operation::Other(name, operands, number), bits)
    }
}

// SAFETY: it is larger than its float, and needs no CPU feature.
unsafe impl<T: Format, const STYLE: usize> Lanes for Traced<T, STYLE> {
    type Float = T;
    type Mask = Truth;
    const LEN: usize = 1;
    const STYLE: Style = Style::ALL[STYLE];
    const AUDITED: bool = true;

    fn splat(value: T) -> Self {
        Self::new(Operation::Constant(value.pattern()), value)
    }
    fn add(a: Self, b: Self) -> Self {
        Self::new(Operation::Add(a.node, b.node), a.value + b.value)
    }
    fn sub(a: Self, b: Self) -> Self {
        Self::new(Operation::Sub(a.node, b.node), a.value - b.value)
    }
    fn mul(a: Self, b: Self) -> Self {
        Self::new(Operation::Mul(a.node, b.node), a.value * b.value)
    }
    fn div(a: Self, b: Self) -> Self {
        Self::new(Operation::Div(a.node, b.node), a.value / b.value)
    }
    fn mul_add(a: Self, b: Self, c: Self) -> Self {
        if !Self::FUSED {
            return Self::add(Self::mul(a, b), c);
        }
        let [x, y, z] = [a, b, c].map(|it| it.value.to_f64());
        let value = if T::IS_DOUBLE {
            x.mul_add(y, z)
        } else {
            (x as f32).mul_add(y as f32, z as f32).into()
        };
        Self::new(Operation::Fma(a.node, b.node, c.node), T::from_f64(value))
    }
    fn sqrt(a: Self) -> Self {
        Self::new(Operation::Sqrt(a.node), a.value.square_root())
    }
    fn rough_inverse_root(a: Self) -> Self {
        let guess = Scalar::<T, Unfused>::rough_inverse_root(Scalar::splat(a.value));
        Self::other("rough_inverse_root", [a.node; 2], 0, guess.0.pattern())
    }
    fn neg(a: Self) -> Self {
        Self::new(Operation::Neg(a.node), -a.value)
    }
    fn min(a: Self, b: Self) -> Self {
        Self::select(Self::lt(a, b), a, b)
    }
    fn max(a: Self, b: Self) -> Self {
        Self::select(Self::lt(b, a), a, b)
    }
    fn and(a: Self, b: Self) -> Self {
        Self::of_bits(Operation::And(a.node, b.node), a.bits() & b.bits())
    }
    fn or(a: Self, b: Self) -> Self {
        Self::other("or", [a.node, b.node], 0, a.bits() | b.bits())
    }
    fn xor(a: Self, b: Self) -> Self {
        Self::of_bits(Operation::Xor(a.node, b.node), a.bits() ^ b.bits())
    }
    fn int_add(a: Self, b: Self) -> Self {
        Self::of_bits(Operation::IntAdd(a.node, b.node), a.bits().wrapping_add(b.bits()))
    }
    fn int_sub(a: Self, b: Self) -> Self {
        Self::other("int_sub", [a.node, b.node], 0, a.bits().wrapping_sub(b.bits()))
    }
    fn shl(a: Self, count: u32) -> Self {
        Self::other("shl", [a.node; 2], count, a.bits() << count)
    }
    fn shr(a: Self, count: u32) -> Self {
        Self::other("shr", [a.node; 2], count, a.bits() >> count)
    }
    fn lt(a: Self, b: Self) -> Truth {
        truth("lt", [a.node, b.node], a.value < b.value)
    }
    fn le(a: Self, b: Self) -> Truth {
        truth("le", [a.node, b.node], a.value <= b.value)
    }
    fn eq(a: Self, b: Self) -> Truth {
        // A rounding test compares two sums with its estimate's high part, or with its base.
        let is_end = |end: Self, hi| {
            RECORDER.with_borrow(|it| match it.trace.steps.operation(end.node) {
                Operation::Add(first, second) => first == hi || second == hi,
                Operation::Fma(_, _, addend) => addend == hi,
                _ => false,
            })
        };
        let claim = RECORDER.with_borrow(|it| it.trace.steps.claims.last().copied());
        if let Some(Claim::Estimate { hi, lo, bound, ends: None }) = claim {
            let scale = RECORDER.with_borrow(|it| it.trace.steps.operation(bound).operands()[0]);
            if [hi, scale].into_iter().any(|base| is_end(a, base) && is_end(b, base)) {
                let claim = Claim::Estimate { hi, lo, bound, ends: Some([a.node, b.node]) };
                with_claims(|claims| *claims.last_mut().expect("it was just read") = claim);
            }
        }
        let holds = a.value == b.value;
        Truth { node: record(Operation::Equal(a.node, b.node), 0, holds.into()), holds }
    }
    fn select(mask: Truth, a: Self, b: Self) -> Self {
        Self::new(
            Operation::Select(mask.node, a.node, b.node),
            if mask.holds { a.value } else { b.value },
        )
    }
    fn keep(mask: Truth, a: Self) -> Self {
        Self::select(mask, a, Self::splat(T::from_pattern(0)))
    }
    fn mask_full() -> Truth {
        truth("full", [0; 2], true)
    }
    fn mask_and(a: Truth, b: Truth) -> Truth {
        truth("and", [a.node, b.node], a.holds & b.holds)
    }
    fn mask_or(a: Truth, b: Truth) -> Truth {
        truth("or", [a.node, b.node], a.holds | b.holds)
    }
    fn mask_not(a: Truth) -> Truth {
        truth("not", [a.node; 2], !a.holds)
    }
    fn mask_bits(a: Truth) -> u64 {
        a.holds.into()
    }
    fn audit(hi: Self, lo: Self, bound: Self) -> bool {
        let claim = Claim::Estimate { hi: hi.node, lo: lo.node, bound: bound.node, ends: None };
        with_claims(|claims| claims.push(claim));
        false
    }
    fn audit_series(terms: [Self; 3], bound: Self) {
        let claim = Claim::Series { terms: terms.map(|term| term.node), bound: bound.node };
        with_claims(|claims| claims.push(claim));
    }
    fn audit_residual(midpoint: [Self; 2], excess: Self, bound: Self) {
        let midpoint = midpoint.map(|term| term.node);
        let claim = Claim::Residual { midpoint, excess: excess.node, bound: bound.node };
        with_claims(|claims| claims.push(claim));
    }
}

impl<const STYLE: usize> Doubles for Traced<f64, STYLE> {
    type Offsets = (Node, usize);

    fn offsets(key: &Self, rows: Rows) -> Self::Offsets {
        (key.node, rows.offset(key.bits()))
    }

    unsafe fn load_twos(base: *const f64, (key, offset): Self::Offsets) -> (Self, Self) {
        let load = |column: usize| {
            let start = base.wrapping_add(column);
            // SAFETY: the caller vouches for both columns.
            Self::new(Operation::Table(start.addr(), key), unsafe { *start.add(offset) })
        };
        (load(0), load(1))
    }

    fn look_up_16(column: &[f64; 16], index: Self) -> Self {
        let element = column[index.bits() as usize % 16];
        Self::new(Operation::Table(column.as_ptr().addr(), index.node), element)
    }
}

impl<const STYLE: usize> Singles for Traced<f32, STYLE> {
    type Wide = Traced<f64, STYLE>;

    fn widen(a: Self) -> Self::Wide {
        Traced::new(Operation::Widen(a.node), a.value.into())
    }
    fn widen_int(a: Self) -> Self::Wide {
        Traced::other("widen_int", [a.node; 2], 0, f64::from(a.bits() as i32).to_bits())
    }
    fn narrow(a: Self::Wide) -> Self {
        Self::other("narrow", [a.node; 2], 0, (a.value as f32).pattern())
    }
    fn low_words(a: Self::Wide) -> Self {
        Self::other("low_words", [a.node; 2], 0, a.bits())
    }
    fn shr_signed(a: Self, count: u32) -> Self {
        Self::other("shr_signed", [a.node; 2], count, (a.bits() as i32 >> count) as u64)
    }
    fn int_lt(a: Self, b: Self) -> Truth {
        truth("int_lt", [a.node, b.node], (a.bits() as i32) < b.bits() as i32)
    }
    fn look_up<const ROWS: usize>(column: &[f32; ROWS], index: Self) -> Self {
        Self::new(
            Operation::Table(column.as_ptr().addr(), index.node),
            column[index.bits() as usize % ROWS],
        )
    }
}
