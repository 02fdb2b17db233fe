//! Formulas beside the same loops in C, which gcc vectorizes into calls of Intel's SVML or of glibc's
//! libmvec: `cargo bench -p halfulp-bench --bench beside_c`. `HALFULP_BACKEND=avx2` times AVX2 on both sides.

mod peer;

use halfulp::fast;
use halfulp::formula::{self, Number, Real};
use peer::Peer;
use std::hint::black_box;
use std::time::{Duration, Instant};

const LEN: usize = 16_384;
const TIME_FOR_EACH: Duration = Duration::from_millis(400);

type Columns<'a, T> = [&'a [T]; 4];
type Contender<'a, T> = &'a dyn Fn(Columns<T>, &mut [T]);

/// Each contender's best time in nanoseconds per element. They take turns, and must agree.
fn race<T: Number + Into<f64>, const N: usize>(contenders: [Contender<T>; N]) -> [f64; N] {
    #[derive(Clone, Copy)]
    #[repr(align(64))]
    struct Aligned<T>([T; LEN]);

    // The gaps keep the columns from sharing sets of the cache.
    let mut arrays = vec![(Aligned([T::from_f64(0.0); LEN]), [0_u8; 300]); 5];
    let [(a, _), (b, _), (c, _), (d, _), (Aligned(out), _)] = &mut arrays[..] else {
        unreachable!()
    };
    let mut random = halfulp_catalog::Random::new(1);
    let columns = [a, b, c, d].map(|Aligned(column)| {
        column.fill_with(|| T::from_f64(random.uniform(0.05, 3.05)));
        &column[..]
    });
    let (mut best, start) = ([f64::INFINITY; N], Instant::now());
    let mut expected = None;
    for contender in contenders {
        contender(columns, out);
        for (&result, &right) in out.iter().zip(&*expected.get_or_insert(out.to_vec())) {
            let (result, right): (f64, f64) = (result.into(), right.into());
            assert!(
                (result - right).abs() <= 1e-4 * (1.0 + right.abs()),
                "{result} is not near {right}"
            );
        }
    }
    while start.elapsed() < TIME_FOR_EACH {
        for (contender, best) in contenders.iter().zip(&mut best) {
            contender(columns, black_box(out));
            let start = Instant::now();
            contender(columns, black_box(out));
            *best = best.min(start.elapsed().as_secs_f64() * 1e9 / LEN as f64);
        }
    }
    best
}

#[inline(always)]
fn normal_cdf<T: Number, R: Real<T>>(x: R) -> R {
    R::constant(0.5) * (x * R::constant(-std::f64::consts::FRAC_1_SQRT_2)).erfc()
}

/// The compiler leaves this one a call.
#[inline(never)]
fn called_morse<T: Number, R: Real<T>>(a: R, b: R) -> R {
    let depth = R::constant(1.0) - (-b * (a - T::from_f64(1.2))).exp();
    depth * depth * T::from_f64(4.7) - T::from_f64(4.7)
}

macro_rules! formulas {
    ($T:ty, $peers:ident, $rows:ident) => {
        formulas!($T, $peers, $rows,
            morse: |[a, b, _, _]| {
                let depth = 1.0 - (-b * (a - 1.2)).exp();
                4.7 * depth * depth - 4.7
            },
            gelu: |[a, b, _, _]| 0.5 * a * (1.0 + (0.797_884_6 * (a + 0.044715 * a * a * a)).tanh()) * b,
            decibels: |[a, b, _, _]| 10.0 * (a * a + b * b + 1e-12).log10(),
            gabor: |[a, b, _, _]| (-0.5 * (a * a + 0.25 * b * b)).exp() * (3.0 * a + 0.4).cos(),
            logistic_loss: |[a, b, c, _]| (-a * (1.3 * b - 0.4 * c)).exp().ln_1p(),
            weibull_hazard: |[a, b, _, _]| (-0.3 * a).exp() * b * (0.5 * a).powf(b - 1.0),
            black_scholes: |[a, b, years, d]| {
                let (spot, strike, volatility) = (a + 9.0, b + 9.0, 0.2 * d + 0.1);
                let deviation = volatility * years.sqrt();
                let d1 = ((spot / strike).ln() + (0.03 + 0.5 * volatility * volatility) * years) / deviation;
                spot * normal_cdf(d1) - strike * (-0.03 * years).exp() * normal_cdf(d1 - deviation)
            },
            haversine: |[a, b, c, d]| {
                let (north, east) = ((0.2 * (a - b)).sin(), (0.2 * (c - d)).sin());
                2.0 * (north * north + (0.4 * a).cos() * (0.4 * b).cos() * east * east).sqrt().asin()
            },
        )
    };
    ($T:ty, $peers:ident, $rows:ident, $($name:ident: |[$($column:tt),*]| $body:expr,)*) => {$({
        let [svml, libmvec] = $peers.each_ref().map(|peer| peer.formula::<$T>(stringify!($name)));
        let times = formulas!(@race $T, svml, libmvec, [] [] $($column)* => $body);
        println!("{:14} {} {}", stringify!($name), stringify!($T), cells(times));
        $rows.push(times);
    })*};
    // A formula is given only the columns that it uses.
    (@race $T:ty, $svml:ident, $libmvec:ident, [$($used:ident)*] $all:tt $column:ident $($rest:tt)*) => {
        formulas!(@race $T, $svml, $libmvec, [$($used)* $column] $all $($rest)*)
    };
    (@race $T:ty, $svml:ident, $libmvec:ident, [$($used:ident)*] [] $(_)* => $body:expr) => {
        race::<$T, 6>([
            &|[$($used,)* ..], out| formula::map!([$($used),*], out, |[$($used),*]| $body),
            &|[$($used,)* ..], out| formula::map([$($used),*], out, |[$($used),*]| $body),
            &$svml,
            &|[$($used,)* ..], out| fast::formula::map!([$($used),*], out, |[$($used),*]| $body),
            &|[$($used,)* ..], out| fast::formula::map([$($used),*], out, |[$($used),*]| $body),
            &$libmvec,
        ])
    };
}

fn cells<const N: usize>(numbers: [f64; N]) -> String {
    numbers.map(|number| format!("{number:9.2}")).concat()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (peers, mut rows) = ([Peer::with_svml()?, Peer::with_libmvec()?], Vec::new());
    println!(
        "ns on {:12}      map!      map     SVML     map!      map  libmvec",
        halfulp::Backend::active()
    );
    formulas!(f64, peers, rows);
    formulas!(f32, peers, rows);
    let speeds = [(0, 2), (1, 2), (3, 5), (4, 5)].map(|(ours, theirs)| {
        let logarithms = rows.iter().map(|row: &[f64; 6]| (row[theirs] / row[ours]).ln());
        (logarithms.sum::<f64>() / rows.len() as f64).exp()
    });
    println!(
        "speed over C's     {}         {}",
        cells([speeds[0], speeds[1]]),
        cells([speeds[2], speeds[3]])
    );
    others();
    Ok(())
}

/// The cases that have other rivals than C.
fn others() {
    let report = |what: &str, [ours, theirs]: [f64; 2]| {
        println!("{what}: {ours:.2} ns against {theirs:.2}, a speed of {:.2}", theirs / ours);
    };
    report(
        "Arithmetic alone, beside a plain loop",
        race::<f64, 2>([
            &|[a, b, ..], out| formula::map!([a, b], out, |[a, b]| (a * 2.5 + b) * (a - 0.5 * b)),
            &|[a, b, ..], out| {
                for ((out, a), b) in out.iter_mut().zip(a).zip(b) {
                    *out = (a * 2.5 + b) * (a - 0.5 * b);
                }
            },
        ]),
    );
    report(
        "A helper that is called, beside one that is inlined",
        race::<f64, 2>([
            &|[a, b, ..], out| formula::map!([a, b], out, |[a, b]| called_morse(a, b)),
            &|[a, b, ..], out| {
                formula::map!([a, b], out, |[a, b]| {
                    let depth = 1.0 - (-b * (a - 1.2)).exp();
                    depth * depth * 4.7 - 4.7
                })
            },
        ]),
    );
    // Logistic regression, with an intercept and two slopes. The labels are scaled into [0, 1].
    report(
        "A likelihood and its gradient, beside a plain loop",
        race::<f64, 2>([
            &|[x, z, label, _], out| {
                let sums = formula::sum_many!([x, z, label], |[x, z, label]| {
                    let (label, logit) = (label * 0.3, 0.4 * x - 0.9 * z + 0.2);
                    let odds = logit.exp();
                    let residual = label - odds / (1.0 + odds);
                    [label * logit - odds.ln_1p(), residual, residual * x, residual * z]
                });
                out[..4].copy_from_slice(&sums);
            },
            &|[x, z, label, _], out| {
                let mut sums = [0.0; 4];
                for ((x, z), label) in x.iter().zip(z).zip(label) {
                    let (label, logit) = (label * 0.3, 0.4 * x - 0.9 * z + 0.2);
                    let odds = f64::exp(logit);
                    let residual = label - odds / (1.0 + odds);
                    let terms =
                        [label * logit - odds.ln_1p(), residual, residual * x, residual * z];
                    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
                }
                out[..4].copy_from_slice(&sums);
            },
        ]),
    );
    report(
        "Interleaved pixels, beside the same values in one column",
        race::<f32, 2>([
            &|[values, ..], out| {
                let (pixels, out) = (values.as_chunks::<3>().0, out.as_chunks_mut::<3>().0);
                formula::map_many!([pixels], [out], |[r, g, b]| [r.ln(), g.ln(), b.ln()])
            },
            &|[values, ..], out| {
                formula::map!([&values[..LEN - 1]], &mut out[..LEN - 1], |[x]| x.ln())
            },
        ]),
    );
}
