//! A fingerprint changes with what code computes, and not with how it is written.

use halfulp::internals::tables::{RegisterTable, Table};
use halfulp::internals::{Attempt, Vector};
use halfulp_check::digest::{Code, exhaustible};
use halfulp_check::fingerprint::{Fingerprint, Traced, instructions, trace};
use std::collections::HashSet;

type Doubles = Vector<Traced<f64, 2>>;
type Singles = Vector<Traced<f32, 2>>;

const THIRD: f64 = 1.0 / 3.0;
const BOUND: f64 = 1e-20;
const FAR: f64 = 1e300;

static TABLE: Table<3, 2> = Table([[1.0, 0.0], [2.0, 0.0], [3.0, 0.5]]);
static OTHER_TABLE: Table<3, 2> = Table([[1.0, 0.0], [2.0, 0.0], [3.0, 0.5_f64.next_up()]]);

/// A small kernel, with a table, a rounding test, and a step that only one argument takes.
fn kernel(x: Doubles, constants: [f64; 4], table: &'static Table<3, 2>) -> Attempt<Traced<f64, 2>> {
    let [coefficient, bound, threshold, rare] = constants;
    let (hi, mut lo) = table.row(&x, 0).columns::<0>();
    if x.eq(threshold).any() {
        lo = lo * rare;
    }
    let lo = x.mul_add(coefficient, lo);
    Attempt::new(hi + lo, (hi + (lo + bound)).eq(hi + (lo - bound)))
}

fn assert_distinct(hashes: &[u64]) {
    assert_eq!(HashSet::<&u64>::from_iter(hashes).len(), hashes.len(), "{hashes:#x?}");
}

#[test]
fn one_ulp_of_any_constant_counts() {
    assert_distinct(&[
        trace(|[x]| kernel(x, [THIRD, BOUND, FAR, THIRD], &TABLE)),
        trace(|[x]| kernel(x, [THIRD.next_up(), BOUND, FAR, THIRD], &TABLE)),
        trace(|[x]| kernel(x, [THIRD, BOUND.next_up(), FAR, THIRD], &TABLE)),
        trace(|[x]| kernel(x, [THIRD, BOUND, FAR.next_up(), THIRD], &TABLE)),
        trace(|[x]| kernel(x, [THIRD, BOUND, FAR, THIRD.next_up()], &TABLE)),
        trace(|[x]| kernel(x, [THIRD, BOUND, FAR, THIRD], &OTHER_TABLE)),
    ]);
}

#[test]
fn one_ulp_of_a_table_in_registers_counts() {
    fn look_up(x: Singles, last: f32) -> Attempt<Traced<f32, 2>> {
        Attempt::finished(RegisterTable([[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, last]]).row(x)[0])
    }
    assert_ne!(trace(|[x]| look_up(x, 7.0)), trace(|[x]| look_up(x, 7.0_f32.next_up())));
}

#[test]
fn every_operation_counts() {
    let of = |code: fn([Doubles; 2]) -> _| trace::<_, 2, 2, 1>(code);
    assert_distinct(&[
        of(|[x, y]| Attempt::finished(x - y)),
        of(|[x, y]| Attempt::finished(y - x)),
        of(|[x, y]| Attempt::finished(x * y + x)),
        of(|[x, y]| Attempt::finished(x.mul_add(y, x))),
        of(|[x, y]| Attempt::finished(x.min(y))),
        of(|[x, y]| Attempt::finished(y.min(x))),
        of(|[x, y]| Attempt::new(x, x.lt(y))),
        of(|[x, y]| Attempt::new(x, x.le(y))),
        of(|[x, y]| Attempt::finished(if x.lt(y).any() { x } else { y })),
        of(|[x, y]| Attempt::finished(if x.lt(y).all() { x } else { y })),
        of(|[x, y]| Attempt::finished(if x.lt(y).all() { y } else { x })),
        of(|[x, _]| Attempt::finished(TABLE.row(&x, 0).columns::<0>().0)),
        of(|[x, _]| Attempt::finished(TABLE.row(&x, 1).columns::<0>().0)),
    ]);
}

#[test]
fn the_order_of_independent_steps_does_not_count() {
    let direct = trace(|[x, y]: [Doubles; 2]| Attempt::finished(x * x + y.sqrt()));
    let reordered = trace(|[a, b]: [Doubles; 2]| {
        let root = b.sqrt();
        Attempt::finished(root + a * a)
    });
    assert_eq!(direct, reordered);
}

#[test]
fn assembly_counts_without_its_comments() {
    let plain = instructions("shr rdi, 63\nret\n");
    assert_eq!(instructions("// The sign.\n\n    shr  rdi, 63 // to bit 0\n    ret"), plain);
    assert_ne!(instructions("shr rdi, 62\nret\n"), plain);
}

#[test]
fn no_two_functions_share_a_fingerprint() {
    let mut owners = std::collections::HashMap::new();
    for function in exhaustible() {
        for code in Code::all(&function) {
            let fingerprint = Fingerprint::of_code(&function, code).unwrap().to_string();
            assert_eq!(*owners.entry(fingerprint).or_insert(function.name), function.name);
        }
    }
}
