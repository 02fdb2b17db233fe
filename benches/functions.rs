//! Every function on every family of inputs, as scalars and slices, beside `libm` and std.
//!
//! A benchmark is named `function/kind/family/contender`. There are tens of thousands, so choose
//! with a pattern: `cargo bench -- '^cbrt/everyday/'`.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use halfulp::Backend;
use halfulp_bench::arrays::Arrays;
use halfulp_bench::peers::Peer;
use halfulp_bench::subject;
use halfulp_bench::timer::{Question, Who};
use halfulp_bench::view::slow::{Form, LEN};
use halfulp_bench::workload::{EVERYDAY, Workload};
use std::time::Duration;

fn functions(criterion: &mut Criterion) {
    for subject in subject::all() {
        add(criterion, EVERYDAY, &Workload::everyday(subject, LEN));
        for family in Workload::families(subject, LEN) {
            add(criterion, &format!("{}/{}", family.kind.name(), family.name), &family);
        }
    }
}

fn add(criterion: &mut Criterion, inputs: &str, workload: &Workload) {
    let mut arrays = Arrays::new(LEN);
    arrays.shape(LEN, LEN);
    workload.fill(&mut arrays);
    let mut group = criterion.benchmark_group(format!("{}/{inputs}", workload.subject.name));
    group.throughput(Throughput::Elements(LEN as u64));
    let ours = Form::ALL.map(|form| (form.name(), form.who()));
    let peers = [Peer::Libm, Peer::Std].map(|peer| (peer.name(), Who::Peer(peer)));
    for (name, who) in ours.into_iter().chain(peers) {
        if let Some(run) = Question::throughput(who, Backend::active()).build(workload) {
            group.bench_function(name, |bencher| bencher.iter(|| run(&mut arrays)));
        }
    }
    group.finish();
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
