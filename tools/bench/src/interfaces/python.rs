//! The ufuncs, timed in a Python process. `python/benchmarks/worker.py` describes the messages.

use super::{checkout, folder, run};
use crate::subject::{Subject, Tier};
use crate::timer::Visit;
use crate::workload::Workload;
use anyhow::{Context, Result, ensure};
use halfulp::bindings::Function;
use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::rc::Rc;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    Halfulp(Tier),
    /// NumPy, or SciPy for a function that NumPy lacks.
    Peer,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Call,
    /// With a random half of the elements masked out.
    Where,
    Reduce,
    /// Along rows of 4.
    ReduceRows,
    Accumulate,
    /// At random places.
    At,
}

impl Method {
    pub const BESIDE_CALL: [Self; 5] =
        [Self::Where, Self::Reduce, Self::ReduceRows, Self::Accumulate, Self::At];

    pub fn name(self) -> &'static str {
        match self {
            Self::Call => "call",
            Self::Where => "where",
            Self::Reduce => "reduce",
            Self::ReduceRows => "reduce-rows",
            Self::Accumulate => "accumulate",
            Self::At => "at",
        }
    }

    fn fits(self, function: &Function) -> bool {
        match self {
            Self::Call | Self::Where => true,
            Self::At => function.results.len() == 1,
            _ => function.arguments.len() == 2 && function.integer_argument().is_none(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    pub owner: Owner,
    pub method: Method,
    /// Whether the floats are float16, in place of the function's own type.
    pub is_half: bool,
}

/// Builds the checkout's package into a virtual environment, and returns its interpreter.
pub fn install() -> Result<PathBuf> {
    let environment = folder()?.join("python");
    run(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
    let python = environment.join("bin/python");
    let pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "scipy"];
    run(Command::new(&python).args(pip).arg(checkout().join("python")))?;
    Ok(python)
}

pub struct Worker {
    pipes: Rc<RefCell<Pipes>>,
    /// Such as `NumPy:exp`, for each function that has a peer.
    peers: Vec<String>,
}

struct Pipes {
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
    /// The cases that the worker has.
    sent: Rc<[[f64; 3]]>,
}

impl Worker {
    /// The process ends when the last visit is dropped, which closes its input.
    pub fn start(python: &Path) -> Result<Self> {
        let mut child = Command::new(python)
            .arg(checkout().join("python/benchmarks/worker.py"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}", python.display()))?;
        let (requests, answers) = child.stdin.take().zip(child.stdout.take()).expect("piped");
        let mut pipes = Pipes { requests, answers: BufReader::new(answers), sent: Rc::new([]) };
        let needs = || format!("{} needs the packages halfulp and scipy", python.display());
        let peers = pipes.answer().with_context(needs)?.split(' ').map(String::from).collect();
        Ok(Self { pipes: Rc::new(RefCell::new(pipes)), peers })
    }

    /// The library that has the function's peer.
    pub fn peer_of(&self, subject: &Subject) -> Option<&str> {
        self.peers.iter().find_map(|peer| peer.strip_suffix(subject.base)?.strip_suffix(':'))
    }

    pub fn visit_of(&self, subject: &Subject, request: Request) -> Option<Visit> {
        let exists = request.method.fits(Function::named(subject.base))
            && (request.owner != Owner::Peer || self.peer_of(subject).is_some());
        let pipes = Rc::clone(&self.pipes);
        exists.then(|| -> Visit {
            Box::new(move |workload, len, step| {
                let time = pipes.borrow_mut().time(workload, request, len, step);
                time.unwrap_or_else(|error| panic!("{}: {error}", workload.subject.name))
            })
        })
    }
}

impl Pipes {
    fn time(
        &mut self,
        Workload { subject, cases, .. }: &Workload,
        Request { owner, method, is_half }: Request,
        len: usize,
        step: usize,
    ) -> Result<Duration> {
        let owner = if let Owner::Halfulp(tier) = owner { tier.name() } else { "peer" };
        let float = match (is_half, subject.is_double) {
            (true, _) => "e",
            (false, true) => "d",
            (false, false) => "f",
        };
        let arguments = Function::named(subject.base).arguments.iter();
        let types: String = arguments.map(|it| if it.is_integer { "i" } else { float }).collect();
        let news = if Rc::ptr_eq(&self.sent, cases) { &[][..] } else { cases.as_flattened() };
        let (name, method, count) = (subject.base, method.name(), news.len());
        let mut message =
            format!("{owner} {name} {method} {types} {len} {step} {count}\n").into_bytes();
        message.extend(news.iter().flat_map(|value| value.to_ne_bytes()));
        self.requests.write_all(&message)?;
        self.sent = Rc::clone(cases);
        Ok(Duration::from_nanos(self.answer()?.parse()?))
    }

    fn answer(&mut self) -> Result<String> {
        let mut line = String::new();
        ensure!(self.answers.read_line(&mut line)? > 0, "the Python process has ended");
        Ok(line.trim_end().into())
    }
}
