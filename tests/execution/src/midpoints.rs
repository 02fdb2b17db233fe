//! Series whose first term is a midpoint of two floats and whose next is tiny. The sign of that term
//! decides, so integer arithmetic gives the right result.

use crate::difference;
use crate::harness::Check;
use halfulp::internals::WIDEST_STAGE_CALLS;
use halfulp_catalog::{Case, Form, Function, Real, Results, rounded};
use std::sync::atomic::Ordering::Relaxed;

/// The catalog's functions that have such arguments. `jn` has them too.
const FUNCTIONS: [&str; 5] = ["atan2", "compoundn", "j1", "log_ndtr", "tgamma"];

/// `integer·2^exponent`, for a product that is a float.
fn float<T: Real>(integer: u128, exponent: i32) -> T {
    T::of(halfulp::scalbn(integer as f64, exponent))
}

/// Each x = m·2^e of a sample for which x^n/divisor is a midpoint, with the floats below and above
/// that. The odd m is a multiple of `factor`, and the odd part of the divisor divides `factor^n`.
fn powers_on_midpoints<T: Real>(n: u32, divisor: u32, factor: u32) -> Vec<(T, [T; 2])> {
    let (twos, precision) = (divisor.trailing_zeros(), T::PRECISION as i32);
    let odd_divisor = divisor >> twos;
    // A midpoint has one bit more than a float, or is an odd multiple of half the least subnormal.
    let root = halfulp::rootn(halfulp::scalbn(f64::from(odd_divisor), precision), n as i32);
    let long = (root / f64::from(factor)) as u128 | 1;
    let mut multiples = vec![1, 3, 5, 7, long.saturating_sub(2) | 1, long, long + 2, long + 4];
    multiples.sort_unstable();
    multiples.dedup();

    let mut found = Vec::new();
    for m in multiples.into_iter().map(|k| k * u128::from(factor)).filter(|m| m >> precision == 0) {
        let odd = m.pow(n) / u128::from(odd_divisor);
        let bits = odd.ilog2() as i32 + 1;
        for e in T::LEAST_EXPONENT..=T::MAX_EXPONENT {
            let exponent = e * n as i32 - twos as i32;
            let is_subnormal = exponent == T::LEAST_EXPONENT - 1 && bits <= precision + 1;
            let is_normal = bits == precision + 1
                && (T::LEAST_EXPONENT..=T::MAX_EXPONENT - precision).contains(&exponent);
            if is_subnormal || is_normal && e % (precision / 6) == 0 {
                found.push((float(m, e), [odd - 1, odd + 1].map(|even| float(even, exponent))));
            }
        }
    }
    found
}

/// J_n(x) is just under (x/2)^n/n!. This gives x and the result, for an order from 1 to 10.
pub fn of_bessel<T: Real>(n: u32) -> Vec<(T, T)> {
    let odd_primes = [3, 5, 7].into_iter().filter(|&prime| prime <= n).product();
    let found = powers_on_midpoints::<T>(n, (1..=n).product::<u32>() << n, odd_primes);
    let tiny = T::power_of_two(-(T::PRECISION as i32) / 2 - 1);
    found.into_iter().filter(|&(x, _)| x < tiny).map(|(x, [below, _])| (x, below)).collect()
}

/// The function's cases, if it has any, and their correctly rounded results.
pub fn cases<T: Real>(function: &Function<T>) -> (Vec<Case<T>>, Vec<Results<T>>) {
    let (zero, precision) = (T::default(), T::PRECISION as i32);
    let mut list = Vec::new();
    let mut add = |first, second, result| list.push(([first, second, zero], [result, zero]));
    match function.base {
        // atan(y/x) is just under y/x.
        "atan2" => {
            for (odd, factor) in [(1, 1), (3, 1), (5, 3), (4099, 7), ((1 << precision) - 1, 1)] {
                for shift in [1, 2, 60, T::MAX_EXPONENT - 3] {
                    let y = float(odd * factor, T::LEAST_EXPONENT - 1 + shift);
                    add(y, float(factor, shift), float(odd - 1, T::LEAST_EXPONENT - 1));
                }
            }
        }
        // (1 + x)^n is just over x^n for a positive n, and just under it for a negative one.
        "compoundn" => {
            for n in 2..=precision * 2 / 3 {
                for (x, [_, above]) in powers_on_midpoints(n as u32, 1, 1) {
                    if x > T::power_of_two(precision + 8) {
                        add(x, T::carrying(n), above);
                    }
                }
            }
            let threshold = T::LEAST_EXPONENT - 1;
            for n in (threshold..-1).filter(|n| threshold % n == 0) {
                add(T::power_of_two(threshold / n), T::carrying(n), zero);
            }
        }
        "j1" => of_bessel(1).into_iter().for_each(|(x, result)| add(x, zero, result)),
        // ln Φ(−x) is just under −x²/2.
        "log_ndtr" => {
            for (x, [_, above]) in powers_on_midpoints::<T>(2, 2, 1) {
                if x > T::power_of_two(precision / 2 + 8) {
                    add(-x, zero, -above);
                }
            }
        }
        // With p the precision, 1/x here is a midpoint plus 2^(k − 2p). Γ(x) is 0.577 less.
        "tgamma" => {
            for k in precision + 8..4 * precision {
                let (x, below) = (T::power_of_two(-k).stepped(-1), T::power_of_two(k));
                add(x, zero, below.stepped((k >= 2 * precision).into()));
                add(-x, zero, -below.stepped(1));
            }
        }
        _ => {}
    }
    list.into_iter().unzip()
}

fn check<T: Real>(jn: fn(i32, T) -> T) {
    let widest_before = WIDEST_STAGE_CALLS.load(Relaxed);
    let widest_calls = || WIDEST_STAGE_CALLS.load(Relaxed) - widest_before;
    for function in FUNCTIONS.map(|base| rounded().get::<T>(base).unwrap()) {
        let (cases, expected) = cases(&function);
        assert!(cases.len() >= 5, "{} has only {} cases", function.name, cases.len());
        for form in Form::ALL {
            let results = function.run(form, &cases);
            assert_eq!(difference(&function, &cases, &results, &expected), None, "{form:?}");
        }
        assert_eq!(widest_calls(), 0, "{} needed 512 bits", function.name);
    }
    // The first term of any other order is never a midpoint.
    let orders: &[u32] = if T::BITS == 64 { &[1, 2, 3, 4, 5, 6, 7, 10] } else { &[1, 2, 3, 4] };
    for &order in orders {
        let (n, cases) = (order as i32, of_bessel::<T>(order));
        assert!(!cases.is_empty(), "order {n} has no case");
        for (x, expected) in cases {
            let reflected = if n % 2 == 0 { expected } else { -expected };
            for (n, x, expected) in [(n, x, expected), (-n, x, reflected), (n, -x, reflected)] {
                let result = jn(n, x);
                assert!(result.same(expected), "jn({n}, {x:e}) is {expected:e}, not {result:e}");
                assert_eq!(widest_calls(), 0, "jn({n}, {x:e}) needed 512 bits");
            }
        }
    }
}

pub fn checks() -> Vec<Check> {
    Check::on_each_backend("midpoints::the_next_term_decides", || {
        check(halfulp::jn);
        check(halfulp::jnf);
    })
}
