//! The Criterion benchmarks, each as a ratio to its peer.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::{duration, number, table};

const ROUNDS: usize = 5;
/// All but the queue on eight wheels, which takes minutes and runs in the first round only.
const QUICK: &str = "^([^8]|8x10/[^q])";

/// What a ratio should be.
#[derive(Clone, Copy)]
enum Target {
    /// At least this many times as fast as the peer.
    Faster(f64),
    /// At most this many times the peer's time.
    Within(f64),
}

use Target::{Faster, Within};

/// Where Criterion left its samples.
pub struct Times(PathBuf);

impl Times {
    pub fn measure() -> Self {
        let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("report");
        if env::var_os("LOCKBASE_KEEP_SAMPLES").is_none() {
            let _ = fs::remove_dir_all(&home);
            for round in 0..ROUNDS {
                let mut bench = Command::new(env!("CARGO"));
                bench.args([
                    "bench",
                    "--bench",
                    "speed",
                    "--",
                    "--save-baseline",
                    &format!("round-{round}"),
                ]);
                assert!(
                    bench
                        .args((round > 0).then_some(QUICK))
                        .env("CRITERION_HOME", &home)
                        .status()
                        .unwrap()
                        .success()
                );
            }
        }
        Self(home)
    }

    /// The fastest sample of any round, in nanoseconds. A queue's is that of its faster kind.
    fn of(&self, id: &str) -> f64 {
        let kinds = [id.to_owned(), id.replace("/queue", "/queue-branchless")];
        let files = kinds
            .iter()
            .flat_map(|id| (0..ROUNDS).map(move |round| format!("{id}/round-{round}/sample.json")));
        let samples = files.filter_map(|file| fs::read(self.0.join(file)).ok()).flat_map(|bytes| {
            let sample: serde_json::Value = serde_json::from_slice(&bytes).unwrap();
            let list = |key: &str| serde_json::from_value::<Vec<f64>>(sample[key].clone()).unwrap();
            list("times").into_iter().zip(list("iters")).map(|(time, iterations)| time / iterations)
        });
        samples.min_by(f64::total_cmp).unwrap_or_else(|| panic!("{id} was not measured"))
    }

    /// `ours` and `theirs` are benchmarks, each with how many units of work one iteration does.
    fn row(
        &self,
        work: &str,
        ours: (&str, f64),
        peer: &str,
        theirs: (&str, f64),
        target: Target,
    ) -> [String; 6] {
        let (ours, theirs) = (self.of(ours.0) / ours.1, self.of(theirs.0) / theirs.1);
        let (ratio, aim, met) = match target {
            Faster(least) => (
                format!("{}x as fast", number(theirs / ours)),
                format!("at least {least}x"),
                theirs / ours >= least,
            ),
            Within(most) => (
                format!("{}x the time", number(ours / theirs)),
                format!("at most {most}x"),
                ours / theirs <= most,
            ),
        };
        let aim = if met { aim } else { format!("{aim}: **missed**") };
        [work.into(), duration(ours), peer.into(), duration(theirs), ratio, aim]
    }

    pub fn generating(&self) -> String {
        let against = |work, group: &str, peer: &str, target| {
            self.row(
                work,
                (&format!("{group}/lockbase"), 1.0),
                peer,
                (&format!("{group}/{peer}"), 1.0),
                target,
            )
        };
        let each = |id| (id, 10_000.0);
        table(
            HEADINGS,
            [
                against("classic, 5 dead ends", "classic-5", "queue", Faster(8.0)),
                against("classic, 5 dead ends", "classic-5", "pathfinding", Faster(60.0)),
                against("classic, 500 dead ends", "classic-500", "queue", Faster(8.0)),
                against("classic, 500 dead ends", "classic-500", "pathfinding", Faster(60.0)),
                against("classic, a maze", "maze", "queue", Within(1.5)),
                against("6 x 6", "6x6", "queue", Faster(5.0)),
                against("5 x 16", "5x16", "queue", Faster(5.0)),
                against("20 x 2", "20x2", "queue", Faster(5.0)),
                against("4 x 36", "4x36", "queue", Faster(5.0)),
                against("6 x 10, no wrap", "6x10-no-wrap", "queue", Faster(5.0)),
                against("7 x 7, linked moves, no dead ends", "linked", "pathfinding", Faster(10.0)),
                against("7 x 10, 2 threads", "7x10", "queue", Faster(10.0)),
                against("8 x 10, 2 threads", "8x10", "queue", Faster(30.0)),
                against("8 x 10, 2 threads", "8x10", "fill", Within(3.0)),
                self.row(
                    "9 x 10, a code",
                    ("9x10/lockbase", 1e9),
                    "8 x 10",
                    ("8x10/lockbase", 1e8),
                    Within(1.5),
                ),
                self.row(
                    "10,000 sets of 500, a set, 1 thread",
                    each("sets/lockbase-1"),
                    "queue",
                    each("sets/queue-1"),
                    Faster(3.0),
                ),
                self.row(
                    "the same, 2 threads",
                    each("sets/lockbase-2"),
                    "queue",
                    each("sets/queue-2"),
                    Faster(3.0),
                ),
                self.row(
                    "the same, 2 threads",
                    each("sets/lockbase-2"),
                    "1 thread",
                    each("sets/lockbase-1"),
                    Faster(1.7),
                ),
                self.row(
                    "`generate`, compact, 16 wheels, 500 dead ends",
                    ("command/compact", 1.0),
                    "dense, 7 wheels",
                    ("command/dense", 1.0),
                    Faster(1.0),
                ),
            ],
        )
    }

    pub fn reading(&self) -> String {
        let (each, once) = (|id| (id, 65_536.0), |id| (id, 1.0));
        table(
            HEADINGS,
            [
                self.row(
                    "batch lookup, dense",
                    each("batch/dense"),
                    "byte slice",
                    each("batch/slice"),
                    Within(1.5),
                ),
                self.row(
                    "batch lookup through a symmetry",
                    each("batch/symmetry"),
                    "dense",
                    each("batch/dense"),
                    Within(5.0),
                ),
                self.row(
                    "batch lookup, compact",
                    each("batch/compact"),
                    "dense",
                    each("batch/dense"),
                    Within(20.0),
                ),
                self.row(
                    "`query`, 10 million lines",
                    once("query/lockbase"),
                    "`cut -c1-2`",
                    once("query/cut"),
                    Faster(1.5),
                ),
                self.row(
                    "open 1 GB, answer a code",
                    once("open/1GB"),
                    "10 KB",
                    once("open/10KB"),
                    Within(3.0),
                ),
                self.row(
                    "open 100,000 sets, choose by name",
                    once("choose/name-100000"),
                    "100 sets",
                    once("choose/name-100"),
                    Within(2.0),
                ),
                self.row(
                    "the same, by dead ends",
                    once("choose/deadends-100000"),
                    "100 sets",
                    once("choose/deadends-100"),
                    Within(2.0),
                ),
            ],
        )
    }

    pub fn searching(&self) -> String {
        const TARGETS: f64 = 200.0;
        let rows = ["sparse", "dense", "maze"].into_iter().flat_map(|kind| {
            let id = move |name: &str| format!("search-{kind}/{name}");
            let peers = [
                ("bfs", "textbook"),
                ("bfs", "pathfinding-bfs"),
                ("bidirectional", "pathfinding-bidirectional"),
                ("astar", "pathfinding-astar"),
            ];
            peers.map(|(method, peer)| {
                let name = peer.split('-').next().unwrap();
                self.row(
                    &format!("{kind}, {method}"),
                    (&id(method), TARGETS),
                    name,
                    (&id(peer), TARGETS),
                    Faster(2.0),
                )
            })
        });
        table(HEADINGS, rows)
    }
}

const HEADINGS: [&str; 6] = ["work", "lockbase", "peer", "its time", "ratio", "target"];
