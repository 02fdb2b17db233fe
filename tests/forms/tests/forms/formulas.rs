//! What formulas promise beside their bits: the order of a sum, threads, lengths, modes and stack.

use crate::panic_message;
use halfulp::formula::{self, Block, Number, Real};
use halfulp::internals::with_backend;
use halfulp::{Backend, fast};
use halfulp_catalog::Random;
use halfulp_execution::modes::Mode;
use std::cell::Cell;

pub fn on_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Numbers of many sizes, so that any other order of a sum shows.
fn uneven(len: usize) -> Vec<f64> {
    let mut random = Random::new(len as u64);
    (0..len).map(|_| random.uniform(-1.0, 1.0) * f64::from(1 << random.between(0, 20))).collect()
}

/// The order that the documentation gives.
fn documented_sum(values: &[f64]) -> f64 {
    let of_run = |run: &[f64]| {
        let mut sums = vec![0.0; 16];
        run.iter().enumerate().for_each(|(index, value)| sums[index % 16] += value);
        while sums.len() > 1 {
            let upper = sums.split_off(sums.len() / 2);
            sums.iter_mut().zip(upper).for_each(|(sum, upper)| *sum += upper);
        }
        sums[0]
    };
    let mut sums = Vec::from_iter(values.chunks(1536).map(of_run));
    while sums.len() > 1 {
        sums = sums.chunks(2).map(|pair| pair.iter().sum()).collect();
    }
    sums.first().copied().unwrap_or(0.0)
}

#[test]
fn a_sum_has_the_documented_order_on_every_backend() {
    for len in [0, 1, 17, 193, 385, 1535, 1536, 1537, 3 * 1536, 4 * 1536 + 1, 7 * 1536 - 5] {
        let doubles = uneven(len);
        let singles = Vec::from_iter(doubles.iter().map(|&x| x as f32));
        let widened = Vec::from_iter(singles.iter().map(|&x| f64::from(x * 3.0)));
        let expected = (documented_sum(&doubles).to_bits(), documented_sum(&widened) as f32);
        for &backend in Backend::available() {
            let sums = with_backend(backend, || {
                (
                    formula::sum([&doubles], |[x]| x).to_bits(),
                    formula::sum([&singles], |[x]| x * 3.0),
                )
            });
            assert_eq!(sums, expected, "{len} elements on {backend}");
        }
    }
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let (xs, mut expected) = (uneven(70_001), vec![0.0; 70_001]);
    formula::map([&xs], &mut expected, |[x]| x / 3.0);
    for threads in [1, 2, 5] {
        let (mut out, mut overwritten) = (vec![0.0; xs.len()], xs.clone());
        let sums = on_threads(threads, || {
            formula::parallel::map([&xs], &mut out, |[x]| x / 3.0);
            fast::formula::parallel::in_place(&mut overwritten, [], |x, []| x / 3.0);
            [
                formula::parallel::sum([&xs], |[x]| x / 3.0),
                fast::formula::parallel::sum([&out], |[x]| x),
            ]
        });
        assert!(out == expected && overwritten == expected, "on {threads} threads");
        assert_eq!(sums, [documented_sum(&expected); 2]);
    }
}

#[test]
fn unequal_lengths_are_named_with_nothing_written() {
    let (long, mut out, mut short) = (vec![2.0; 5000], vec![0.0; 5000], vec![0.0; 4999]);
    for message in [
        panic_message(|| formula::map([&long, &short], &mut out, |[a, b]| a + b)),
        panic_message(|| formula::map_many([&long], [&mut out, &mut short], |[x]| [x, x])),
        panic_message(|| formula::parallel::in_place(&mut short, [&long], |_, [x]| x)),
        panic_message(|| {
            formula::in_place_many([&mut out, &mut short], [], |[a, b], []| [a + 1.0, b])
        }),
        panic_message(|| formula::sum([&long, &short], |[a, b]| a * b)),
        panic_message(|| halfulp::slice::softmax(&long, &mut short)),
        panic_message(|| halfulp::slice::log_softmax(&short, &mut out)),
    ] {
        assert!(message.contains("5000") && message.contains("4999"), "{message}");
    }
    assert!(out.iter().chain(&short).all(|&element| element == 0.0));
}

#[test]
fn a_constant_fills_any_length() {
    let mut xs = vec![2.0_f32; 1000];
    formula::in_place(&mut xs, [], |x, []| Block::from(10.0).powf(x));
    assert_eq!(xs, [100.0; 1000]);
    formula::map([], &mut xs, |[]| Block::from(9.0).sqrt() + 1.0);
    assert_eq!(xs, [4.0; 1000]);
    assert_eq!(formula::sum([&xs], |_| 0.5.into()), 500.0);
    assert_eq!(format!("{:?}", Block::<f64>::from(0.5)), "[0.5]");
}

#[test]
fn blocks_of_two_calls_do_not_mix() {
    type Mix = fn(Block<f64>, Block<f64>) -> Block<f64>;
    let mixes: [Mix; 7] = [
        |own, other| own * other,
        |own, other| other - own,
        |own, other| own.powf(other),
        |own, other| Block::from(2.0).mul_add(own, other),
        |own, other| own.gt(0.0).select(1.0, other),
        |own, other| (own.gt(0.0) & other.gt(0.0)).select(1.0, 0.0),
        |_, other| other.exp(),
    ];
    let ones = vec![1.0; 30_000];
    for (outer, inner) in [(2, 2), (1, 1), (3, 4), (4, 3), (192, 192), (400, 30_000)] {
        let (xs, ws) = (&ones[..outer], &ones[..inner]);
        for mix in mixes {
            let kept = Cell::new(None);
            let _ = formula::sum([xs], |[x]| {
                kept.set(Some(x));
                x
            });
            let mut out = vec![0.0; outer];
            for message in [
                panic_message(|| formula::sum([ws], |[w]| mix(w, kept.get().unwrap()))),
                panic_message(|| {
                    formula::map([xs], &mut out, |[x]| formula::sum([ws], |[w]| mix(w, x)).into())
                }),
                panic_message(|| {
                    formula::sum([xs], |[x]| formula::parallel::sum([ws], |[w]| mix(w, x)).into())
                }),
            ] {
                assert!(
                    message.contains("from another call") && message.contains("fold"),
                    "{message}"
                );
            }
            assert!(out.iter().all(|&element| element == 0.0));
        }
    }
    // Nor may a closure carry a block over to the next elements of its own call.
    let last = Cell::new(None);
    let message =
        panic_message(|| formula::sum([&ones], |[x]| x + last.replace(Some(x)).unwrap_or(x)));
    assert!(message.contains("from another call"), "{message}");
}

#[test]
fn a_formula_may_hold_another_that_shares_no_block() {
    let (xs, ws, mut out) = ([1.0, 2.0], [10.0, 20.0], [0.0; 2]);
    let half = Block::from(0.5);
    formula::map([&xs], &mut out, |[x]| half * x * formula::sum([&ws], |[w]| w / half));
    assert_eq!(out, [30.0, 60.0]);
    // This is what the panic says to write.
    formula::map([&xs], &mut out, |[x]| ws.iter().fold(Block::from(0.0), |sum, &w| sum + x * w));
    assert_eq!(out, [30.0, 60.0]);
}

#[test]
fn one_helper_serves_both_widths_and_tiers() {
    fn bell<T: Number, R: Real<T>>(x: R) -> R {
        (R::constant(-0.5) * x * x).exp()
    }
    fn total<T: Number>(xs: &[T]) -> [T; 2] {
        [formula::sum([xs], |[x]| bell(x)), fast::formula::sum([xs], |[x]| bell(x - x))]
    }

    assert_eq!(total(&[2.0_f32]), [halfulp::expf(-2.0), 1.0]);
    assert_eq!(total(&[2.0_f64]), [bell(2.0), 1.0]);
}

#[test]
fn the_mode_does_not_matter() {
    let xs =
        Vec::from_iter((0..30_000).map(|index| [1e-310, 0.37, -1.0][index % 3] * index as f64));
    let all = |xs: &[f64]| {
        let [mut quotients, mut weights] = [(); 2].map(|()| vec![0.0; xs.len()]);
        formula::parallel::map([xs], &mut quotients, |[x]| x / 3.0);
        halfulp::slice::softmax(&xs[..99], &mut weights[..99]);
        let sums =
            vec![formula::sum([&xs[..99]], |[x]| x / 7.0), halfulp::slice::logsumexp(&xs[..9])];
        [quotients, weights, sums, vec![formula::parallel::sum([xs], |[x]| x)]]
    };
    let in_worst_mode = |thread: rayon::ThreadBuilder| {
        let mut thread = Some(thread);
        std::thread::spawn(move || Mode::WORST.run(&mut || thread.take().unwrap().run()));
        Ok(())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).spawn_handler(in_worst_mode);
    let pool = pool.build().unwrap();
    let before = pool.broadcast(|_| Mode::current());
    assert!(pool.install(|| all(&xs)) == all(&xs));
    assert_eq!(pool.broadcast(|_| Mode::current()), before);
}
