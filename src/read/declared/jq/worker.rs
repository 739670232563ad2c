//! Runs a user's program in a second process of this program.
//!
//! jaq cannot be interrupted, and a program that exhausts the stack or the memory aborts its whole process.

use std::io::{self, Read, Write};
use std::process::{self, Command, ExitCode, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::Value;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::{Outputs, Program};

/// The only argument of the second process.
pub const WORKER_ARGUMENT: &str = "--run-jq-program";

/// The processor time and memory that any program may take, and what it may take besides for each MiB of input.
const TIME: [Duration; 2] = [Duration::from_secs(5), Duration::from_secs(5)];
const MEMORY_MIB: [u64; 2] = [512, 100];

/// The statuses of a second process that reached a limit.
const OUT_OF_TIME: i32 = 3;
const OUT_OF_MEMORY: i32 = 4;

/// A program that compiles, but that nobody vouches for.
#[derive(Debug)]
pub struct Worker {
    code: String,
    /// Once it has reached a limit it is not tried again, or each of a thousand files would wait as long.
    fault: OnceLock<&'static str>,
}

impl Worker {
    pub fn new(code: &str) -> Self {
        Self { code: code.into(), fault: OnceLock::new() }
    }

    /// The outputs for each input. An error completes the sentence "the program …".
    pub fn run(&self, inputs: &[&Value], file: &str) -> Result<Vec<Outputs>, String> {
        if let Some(&fault) = self.fault.get() {
            return Err(fault.into());
        }
        let finished = self.start(inputs, file).map_err(|cause| format!("could not be started: {cause}"))?;
        let fault = match finished.status.code() {
            Some(0) => {
                let outputs = serde_json::from_slice(&finished.stdout);
                return outputs.map_err(|_| "yields a value that is nested too deeply".into());
            }
            Some(OUT_OF_TIME) => "did not end in time",
            _ => "needs too much memory, or calls itself without end",
        };
        Err((*self.fault.get_or_init(|| fault)).into())
    }

    fn start(&self, inputs: &[&Value], file: &str) -> io::Result<process::Output> {
        let mut command = Command::new(env::current_exe()?);
        command.arg(WORKER_ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let request = serde_json::to_vec(&(&self.code, file, inputs))?;
        let mut child = command.spawn()?;
        // It reads all before it writes, and if it dies early its status says so.
        let _ = child.stdin.take().map(|mut stdin| stdin.write_all(&request));
        child.wait_with_output()
    }
}

/// The whole work of the second process.
pub fn serve() -> ExitCode {
    answer().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn answer() -> Option<()> {
    let mut request = Vec::new();
    io::stdin().read_to_end(&mut request).ok()?;
    let mebibytes = (request.len() >> 20) as u32;
    // It watches itself, so that it also ends if the first process was killed.
    thread::spawn(move || watch(mebibytes));
    let (code, file, inputs): (String, String, Vec<Value>) = serde_json::from_slice(&request).ok()?;
    let program = Program::compile(&code).ok()?;
    let outputs = Vec::from_iter(inputs.iter().map(|input| program.run(input, &file)));
    io::stdout().write_all(&serde_json::to_vec(&outputs).ok()?).ok()?;
    io::stdout().flush().ok()
}

fn watch(mebibytes: u32) -> ! {
    /// How much longer than its processor time a program may take on a busy machine.
    const PATIENCE: u32 = 10;
    let (started, most_time) = (Instant::now(), TIME[0] + TIME[1] * mebibytes);
    let most_bytes = (MEMORY_MIB[0] + MEMORY_MIB[1] * u64::from(mebibytes)) << 20;
    let (mut system, own) = (System::new(), [sysinfo::Pid::from_u32(process::id())]);
    while started.elapsed() < most_time * PATIENCE {
        thread::sleep(Duration::from_millis(50));
        let wanted = ProcessRefreshKind::nothing().with_memory().with_cpu();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&own), false, wanted);
        match system.process(own[0]) {
            Some(used) if used.memory() > most_bytes => process::exit(OUT_OF_MEMORY),
            Some(used) if Duration::from_millis(used.accumulated_cpu_time()) > most_time => break,
            _ => {}
        }
    }
    process::exit(OUT_OF_TIME)
}
