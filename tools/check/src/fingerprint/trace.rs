//! Hashes what a piece of vector code computes, without running it on any number.
//!
//! A traced register holds the hash of the expression that made it: the operation, and the hashes
//! of its operands, down to the arguments, the constants and whole columns of tables. The code is
//! run once for each way that its branches can go. So names, dead code and the order of independent
//! statements do not count, and the CPU's arithmetic plays no part.

use super::hash;
use halfulp::internals::{Attempt, Doubles, Format, Lanes, Rows, Singles, Style, Vector};
use std::cell::RefCell;
use std::marker::PhantomData;

/// Both ways are tried at this many branches of a run. Only a loop has more.
const DEEPEST_FORK: usize = 24;

/// The fingerprints depend on these numbers, so a new operation goes last.
#[derive(Clone, Copy)]
enum Operation {
    Argument,
    Constant,
    Add,
    Subtract,
    Multiply,
    Divide,
    MultiplyAdd,
    SquareRoot,
    Negate,
    Min,
    Max,
    And,
    Or,
    Xor,
    IntegerAdd,
    IntegerSubtract,
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
    Less,
    LessOrEqual,
    Equal,
    IntegerLess,
    Select,
    True,
    Not,
    Any,
    All,
    Widen,
    WidenInteger,
    Narrow,
    LowWords,
    LookUp,
    Scale,
}
use Operation::*;

/// The hash of an expression. Operands that commute may come in either order.
#[inline(never)]
fn expression(operation: Operation, a: u64, b: u64, c: u64) -> u64 {
    let commutes =
        matches!(operation, Add | Multiply | MultiplyAdd | And | Or | Xor | IntegerAdd | Equal);
    let (a, b) = if commutes { (a.min(b), a.max(b)) } else { (a, b) };
    hash([operation as u64, a, b, c])
}

/// One run of the traced code.
#[derive(Default)]
struct Run {
    /// The way to go at each branch. Branches past its end extend it.
    choices: Vec<bool>,
    /// The condition of each branch so far.
    conditions: Vec<u64>,
}

thread_local! {
    static RUN: RefCell<Run> = RefCell::default();
}

#[inline(never)]
fn branch(test: Operation, mask: u64) -> bool {
    RUN.with_borrow_mut(|Run { choices, conditions }| {
        let depth = conditions.len();
        conditions.push(expression(test, mask, 0, 0));
        if depth == choices.len() && depth < DEEPEST_FORK {
            choices.push(false);
        }
        // A loop soon ends by chance, whichever answer it waits for.
        choices.get(depth).copied().unwrap_or_else(|| hash([depth as u64]) & 1 == 1)
    })
}

/// The hash of the conditions and the results of every run, in a depth-first search.
fn every_run(code: &dyn Fn() -> u64) -> u64 {
    let (mut runs, mut choices) = (Vec::new(), Vec::new());
    loop {
        RUN.set(Run { choices, conditions: Vec::new() });
        let results = code();
        let run = RUN.take();
        runs.extend([hash(run.conditions), results]);
        choices = run.choices;
        let Some(untried) = choices.iter().rposition(|&choice| !choice) else { return hash(runs) };
        choices.truncate(untried);
        choices.push(true);
    }
}

type Stage<L, const IN: usize, const OUT: usize> = fn([Vector<L>; IN]) -> Attempt<L, OUT>;

/// The hash of everything that decides the values of the code's attempt, and which are done.
pub fn trace<T: Format, const STYLE: usize, const IN: usize, const OUT: usize>(
    code: Stage<Traced<T, STYLE>, IN, OUT>,
) -> u64 {
    let argument = |place| Vector(Traced::of(Argument, place as u64, size_of::<T>() as u64, 0));
    every_run(&|| {
        let attempt = code(std::array::from_fn(argument));
        hash(attempt.values.map(|value| value.0.0).into_iter().chain([attempt.done.0]))
    })
}

/// A register in the style `Style::ALL[STYLE]`, as the hash of its expression. So is its mask.
#[derive(Clone, Copy)]
pub struct Traced<T, const STYLE: usize>(u64, PhantomData<T>);

impl<T, const STYLE: usize> Traced<T, STYLE> {
    #[inline(always)]
    fn of(operation: Operation, a: u64, b: u64, c: u64) -> Self {
        Self(expression(operation, a, b, c), PhantomData)
    }
}

/// Defines operations, each by the three operands of its expression.
macro_rules! operations {
    ($($name:ident($($arg:ident: $type:ty),*) -> $result:ty = $make:path[$($operand:expr),*];)*) => {$(
        #[inline(always)]
        fn $name($($arg: $type),*) -> $result {
            $make($($operand),*)
        }
    )*};
}

// SAFETY: any bits are a valid hash, and it needs no CPU feature.
unsafe impl<T: Format, const STYLE: usize> Lanes for Traced<T, STYLE> {
    type Float = T;
    type Mask = u64;
    const LEN: usize = if matches!(Self::STYLE, Style::FusedScalar(_)) { 1 } else { 2 };
    const STYLE: Style = Style::ALL[STYLE];

    operations! {
        splat(value: T) -> Self = Self::of[Constant, value.pattern(), size_of::<T>() as u64, 0];
        add(a: Self, b: Self) -> Self = Self::of[Add, a.0, b.0, 0];
        sub(a: Self, b: Self) -> Self = Self::of[Subtract, a.0, b.0, 0];
        mul(a: Self, b: Self) -> Self = Self::of[Multiply, a.0, b.0, 0];
        div(a: Self, b: Self) -> Self = Self::of[Divide, a.0, b.0, 0];
        mul_add(a: Self, b: Self, c: Self) -> Self = Self::of[MultiplyAdd, a.0, b.0, c.0];
        sqrt(a: Self) -> Self = Self::of[SquareRoot, a.0, 0, 0];
        neg(a: Self) -> Self = Self::of[Negate, a.0, 0, 0];
        min(a: Self, b: Self) -> Self = Self::of[Min, a.0, b.0, 0];
        max(a: Self, b: Self) -> Self = Self::of[Max, a.0, b.0, 0];

        and(a: Self, b: Self) -> Self = Self::of[And, a.0, b.0, 0];
        or(a: Self, b: Self) -> Self = Self::of[Or, a.0, b.0, 0];
        xor(a: Self, b: Self) -> Self = Self::of[Xor, a.0, b.0, 0];
        int_add(a: Self, b: Self) -> Self = Self::of[IntegerAdd, a.0, b.0, 0];
        int_sub(a: Self, b: Self) -> Self = Self::of[IntegerSubtract, a.0, b.0, 0];
        shl(a: Self, count: u32) -> Self = Self::of[ShiftLeft, a.0, count.into(), 0];
        shr(a: Self, count: u32) -> Self = Self::of[ShiftRight, a.0, count.into(), 0];

        lt(a: Self, b: Self) -> u64 = expression[Less, a.0, b.0, 0];
        le(a: Self, b: Self) -> u64 = expression[LessOrEqual, a.0, b.0, 0];
        eq(a: Self, b: Self) -> u64 = expression[Equal, a.0, b.0, 0];
        select(mask: u64, a: Self, b: Self) -> Self = Self::of[Select, mask, a.0, b.0];
        keep(mask: u64, a: Self) -> Self = Self::select[mask, a, Self::splat(T::from_pattern(0))];

        mask_full() -> u64 = expression[True, 0, 0, 0];
        mask_and(a: u64, b: u64) -> u64 = expression[And, a, b, 0];
        mask_or(a: u64, b: u64) -> u64 = expression[Or, a, b, 0];
        mask_not(a: u64) -> u64 = expression[Not, a, 0, 0];
        // A kernel asks only whether any bit is set.
        mask_bits(a: u64) -> u64 = u64::from[branch(Any, a)];
        mask_all(a: u64) -> bool = branch[All, a];
    }
}

/// The hashes of the two columns from `base` on, and of how an index chooses their row.
///
/// # Safety
/// Two elements must be readable at every offset that `rows` gives.
#[inline(never)]
unsafe fn columns(base: *const f64, rows: Rows) -> [u64; 3] {
    let lowest_bit = (0..64).find(|bit| rows.offset(1 << bit) > 0).unwrap_or(0);
    let (width, last) = (rows.offset(1 << lowest_bit).max(1), rows.offset(u64::MAX));
    let column = |which: usize| {
        // SAFETY: these are the offsets of the rows, up to the last.
        hash((0..=last).step_by(width).map(|offset| unsafe { *base.add(offset + which) }.to_bits()))
    };
    [column(0), column(1), lowest_bit]
}

impl<const STYLE: usize> Doubles for Traced<f64, STYLE> {
    type Offsets = (u64, Rows);

    #[inline(always)]
    fn offsets(a: &Self, rows: Rows) -> (u64, Rows) {
        (a.0, rows)
    }

    #[inline(always)]
    unsafe fn load_twos(base: *const f64, (index, rows): (u64, Rows)) -> (Self, Self) {
        // SAFETY: the caller does not know the index, so it vouches for every row.
        let [first, second, lowest_bit] = unsafe { columns(base, rows) };
        (Self::of(LookUp, index, first, lowest_bit), Self::of(LookUp, index, second, lowest_bit))
    }
}

#[inline(never)]
fn single_column(column: &[f32]) -> u64 {
    hash(column.iter().map(|entry| entry.to_bits().into()))
}

impl<const STYLE: usize> Singles for Traced<f32, STYLE> {
    type Wide = Traced<f64, STYLE>;

    operations! {
        widen(a: Self) -> Self::Wide = Traced::of[Widen, a.0, 0, 0];
        widen_int(a: Self) -> Self::Wide = Traced::of[WidenInteger, a.0, 0, 0];
        narrow(a: Self::Wide) -> Self = Self::of[Narrow, a.0, 0, 0];
        low_words(a: Self::Wide) -> Self = Self::of[LowWords, a.0, 0, 0];
        shr_signed(a: Self, count: u32) -> Self = Self::of[ShiftRightSigned, a.0, count.into(), 0];
        int_lt(a: Self, b: Self) -> u64 = expression[IntegerLess, a.0, b.0, 0];
        // Some backends read the second operand, and some the third.
        scale_by_row(a: Self, shifted: Self, exponent: Self) -> Self =
            Self::of[Scale, a.0, shifted.0, exponent.0];
    }

    #[inline(always)]
    fn look_up<const ROWS: usize>(column: &[f32; ROWS], index: Self) -> Self {
        Self::of(LookUp, index.0, single_column(column), 0)
    }
}
