//! The functions behind Cargo features. Their peers differ so much that each group has its own means.

use super::section::Speeds;
use crate::peers::Peer;
use crate::subject::Subject;
use crate::table::Table;
use crate::timer::Timer;
use crate::view::comparison::Comparison;

const BEST_CR: (&str, &[Peer]) = ("best CR", Peer::CORRECTLY_ROUNDED);
const LIBM: (&str, &[Peer]) = ("libm", &[Peer::Libm]);
const MKL: (&str, &[Peer]) = ("mkl-ha", &[Peer::MklHa]);
const SLEEF: (&str, &[Peer]) = ("sleef-u10", &[Peer::SleefU10]);
const COMPOSED: (&str, &[Peer]) = ("composed", &[Peer::Composed]);

struct Group {
    name: &'static str,
    functions: &'static str,
    peers: &'static [(&'static str, &'static [Peer])],
}

const GROUPS: [Group; 6] = [
    Group {
        name: "C23",
        functions: "asinpi acospi atanpi atan2pi exp2m1 exp10m1 log2p1 log10p1 powr pown rootn compoundn",
        peers: &[BEST_CR, MKL],
    },
    Group { name: "degrees", functions: "sind cosd tand", peers: &[MKL] },
    Group { name: "gamma", functions: "tgamma lgamma", peers: &[BEST_CR, SLEEF] },
    Group { name: "Bessel", functions: "j0 j1 y0 y1", peers: &[LIBM, MKL] },
    Group { name: "normal", functions: "erfinv erfcinv erfcx ndtr ndtri", peers: &[MKL] },
    Group {
        name: "logistic, `log_ndtr`",
        functions: "expit logit softplus logaddexp log_ndtr",
        peers: &[COMPOSED],
    },
];

impl Group {
    fn has(&self, subject: &Subject) -> bool {
        self.functions.split(' ').any(|name| name == subject.base)
    }
}

pub fn needs_feature(subject: &Subject) -> bool {
    GROUPS.iter().any(|group| group.has(subject))
}

pub fn beside_peers(comparison: &Comparison, with_scalars: bool, timer: &Timer) -> Table {
    let mut speeds =
        Speeds::new("The same for the functions behind features", &comparison.workloads);
    let (slices, scalars) = (comparison.slice_question(), comparison.scalar_question());
    for group in &GROUPS {
        let mut rows: Vec<_> = group.peers.iter().map(|&peer| ("slices", slices, peer)).collect();
        if with_scalars {
            rows.push(("scalars", scalars, ("best CR", Peer::CORRECTLY_ROUNDED_SCALAR)));
        }
        for (form, ours, (that, peers)) in rows {
            speeds.push(&format!("{}: {form}", group.name), that, |workload| {
                group.has(&workload.subject).then(|| timer.speedup(workload, ours, peers))?
            });
        }
    }
    speeds.table
}
