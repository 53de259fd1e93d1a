//! Runs a user's solver as a child process, and kills all its processes afterward.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, TryRecvError::Disconnected};
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use lockbase::internal::{Race, Reply, WrongAnswer};

use crate::args::Common;
use crate::failure::Outcome;
use crate::terminal;

/// The report and the chart show up to this many of the command's last characters.
const NAME_LENGTH: usize = 40;
/// Output past this many bytes for each case is not read.
const LINE_BYTES: u64 = 1024;
const POLL: Duration = Duration::from_micros(250);

const HOW_TO_WRITE: &str = "give a path such as ./solver, and do not quote the whole command";

#[derive(Args)]
pub struct SolverArgs {
    /// Stop your solver if it takes longer than this to answer all the cases
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, requires = "command")]
    timeout: Duration,
    /// The command that runs your own solver (without a shell). It reads one JSON case per line,
    /// and prints one integer per line
    #[arg(last = true, value_name = "SOLVER")]
    pub command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("expected a number of seconds above 0, such as 60 or 0.5")
}

impl SolverArgs {
    /// Checks the solver and adds it to the race, if there is a solver.
    pub fn enter(&self, race: &mut Race, common: &Common) -> Outcome {
        let Some(program) = self.command.first() else { return Ok(()) };
        let mut name = self.command.join(" ".as_ref()).to_string_lossy().into_owned();
        if let Some((cut, _)) = name.char_indices().nth_back(NAME_LENGTH) {
            name = format!("...{}", &name[cut..]);
        }
        let mut last_time = Duration::ZERO;
        let run = |input, count| -> Outcome<Reply> {
            // A run may have four times the cases of the last, which must not count against it.
            let reply = self.run(input, count, self.timeout.saturating_add(4 * last_time));
            let reply =
                reply.map_err(|why| format!("cannot run {program:?}: {why}; {HOW_TO_WRITE}"))?;
            last_time = reply.time;
            Ok(reply)
        };
        race.add_solver(&name, run, |WrongAnswer { summary, text, json }| {
            let shown = if common.json { json.to_string() } else { text };
            // A closed pipe must not turn this failure into a success.
            let _ = terminal::print(|out| Ok(writeln!(out, "{shown}")?));
            summary.into()
        })
    }

    fn run(&self, input: Vec<u8>, count: usize, timeout: Duration) -> io::Result<Reply> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut group = Group::start(&mut command)?;
        let began = Instant::now();
        let solver = group.solver.insert(command.spawn()?);
        if let Some(mut leader) = group.leader.as_ref().and_then(|leader| leader.stdin.as_ref()) {
            writeln!(leader, "{}", solver.id())?;
        }
        let mut stdin = solver.stdin.take().expect("it is piped");
        let stdout = solver.stdout.take().expect("it is piped");
        // If the solver stops reading, its answers or its exit status will say so.
        thread::Builder::new().spawn(move || stdin.write_all(&input))?;
        let (sender, lines) = mpsc::channel();
        let mut output = BufReader::new(stdout.take(LINE_BYTES * (count as u64 + 1))).split(b'\n');
        thread::Builder::new().spawn(move || output.try_for_each(|line| sender.send(line)))?;

        let mut reply = Reply::default();
        while reply.fault.is_none() {
            let status = solver.try_wait()?;
            if status.is_some() && reply.time.is_zero() {
                reply.time = began.elapsed();
                // A process that the solver left behind could hold its output open.
                group.leader.as_mut().map(Child::wait).transpose()?;
            }
            let is_late = began.elapsed() > timeout;
            match (lines.try_recv(), status) {
                (Ok(line), _) => reply.fault = add_answer(&line?, &mut reply.answers, count).err(),
                (Err(Disconnected), Some(status)) if status.success() => break,
                (Err(Disconnected), Some(status)) => {
                    reply.fault = Some(format!("failed ({status})"))
                }
                _ if is_late => {
                    reply.fault = Some(format!("exceeded --timeout {:?}", self.timeout))
                }
                _ => thread::sleep(POLL),
            }
        }
        Ok(reply)
    }
}

/// Blank lines are skipped.
fn add_answer(line: &[u8], answers: &mut Vec<i64>, count: usize) -> Result<(), String> {
    let line = String::from_utf8_lossy(line);
    match line.trim().parse() {
        Ok(_) if answers.len() == count => return Err("printed too many lines".into()),
        Ok(answer) => answers.push(answer),
        Err(_) if line.trim().is_empty() => {}
        Err(_) => return Err(format!("printed \"{line:.60}\", which is not an integer")),
    }
    Ok(())
}

/// The solver and, on Unix, the leader of a process group for it and its children. The leader kills
/// the whole group when its input closes: when it is waited for, and also when lockbase is killed.
#[derive(Default)]
struct Group {
    leader: Option<Child>,
    solver: Option<Child>,
}

impl Group {
    #[cfg_attr(not(unix), allow(unused))]
    fn start(solver: &mut Command) -> io::Result<Self> {
        let mut group = Self::default();
        #[cfg(unix)]
        {
            use std::os::unix::process::CommandExt;

            // A solver under `timeout` starts a group of its own, which has the solver's number.
            const SCRIPT: &str = "read solver; read end; kill -s KILL -- -$solver; kill -s KILL 0";
            let mut leader = Command::new("/bin/sh");
            leader
                .args(["-c", SCRIPT])
                .stdin(Stdio::piped())
                .stderr(Stdio::null())
                .process_group(0);
            solver.process_group(group.leader.insert(leader.spawn()?).id() as i32);
        }
        Ok(group)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.leader.as_mut().map(Child::wait);
        let _ = self.solver.as_mut().map(|solver| solver.kill().and_then(|()| solver.wait()));
    }
}
