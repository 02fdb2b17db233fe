//! Every function on every input range, as scalars and slices, beside `libm` and std.
//!
//! A benchmark is named `function/range/contender`, so choose with a pattern:
//! `cargo bench -p halfulp-benches -- '^cbrt/'`.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use halfulp::Backend;
use halfulp_peers::{Arrays, Peer};
use halfulp_speed::bench::{IN_CACHE, Question, Shape, Who, fill};
use halfulp_speed::input::Input;
use halfulp_speed::subject::{self, Tier};
use std::time::Duration;

const CONTENDERS: [(&str, Who); 6] = [
    ("slice", Who::Slice(Tier::Exact)),
    ("scalar", Who::Scalar(Tier::Exact)),
    ("fast-slice", Who::Slice(Tier::Fast)),
    ("fast-scalar", Who::Scalar(Tier::Fast)),
    ("libm", Who::Peer(Peer::Libm)),
    ("std", Who::Peer(Peer::Std)),
];

fn functions(criterion: &mut Criterion) {
    let mut arrays = Arrays::new(IN_CACHE);
    arrays.shape(IN_CACHE, IN_CACHE);
    for subject in subject::all() {
        for input in Input::all().into_iter().filter(|input| input.suits(&subject)) {
            fill(&mut arrays, &subject, &input.sample(&subject, IN_CACHE));
            let mut group = criterion.benchmark_group(format!("{}/{}", subject.name, input.name()));
            group.throughput(Throughput::Elements(IN_CACHE as u64));
            for (name, who) in CONTENDERS {
                let question =
                    Question { who, input, shape: Shape::Throughput, backend: Backend::active() };
                if let Some(run) = question.build(&subject) {
                    group.bench_function(name, |bencher| bencher.iter(|| run(&mut arrays)));
                }
            }
            group.finish();
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(20))
        .measurement_time(Duration::from_millis(200))
        .sample_size(20)
        .nresamples(2000);
    targets = functions
}
criterion_main!(benches);
