//! An engine's process, which can neither block the arbiter nor outlive it.

use std::fs::OpenOptions;
use std::io::{self, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};

use super::{EngineSpec, Level, Log};
use crate::platform;

/// The rest of a longer line is dropped.
const MAX_LINE_BYTES: usize = 1 << 16;
/// An engine that writes more lines than this ahead of the arbiter has to wait.
const MAX_WAITING_LINES: usize = 256;
/// The time to exit after `quit`.
const QUIT_GRACE: Duration = Duration::from_millis(200);

pub struct Process {
    child: Child,
    to_engine: Sender<String>,
    from_engine: Receiver<String>,
    /// The engine's name and process id, as the log has them.
    pub label: String,
    log: Log,
}

impl Process {
    pub fn start(spec: &EngineSpec, log: &Log) -> io::Result<Self> {
        // As in cutechess, a command may carry its arguments, and a relative one is found from `dir`.
        let locate = |program: &str| {
            let inside = spec
                .directory
                .as_ref()
                .map(|directory| directory.join(program))
                .filter(|path| path.is_file());
            let path = inside.or_else(|| Some(Path::new(program).to_owned()).filter(|path| path.is_file()));
            path.and_then(|path| std::path::absolute(path).ok())
        };
        let mut words = spec.command.split_whitespace();
        let mut command = locate(&spec.command).map(Command::new).unwrap_or_else(|| {
            let program = words.next().unwrap_or_default();
            let mut command = Command::new(locate(program).unwrap_or_else(|| program.into()));
            command.args(words);
            command
        });
        let stderr = match &spec.stderr {
            Some(path) => OpenOptions::new().append(true).create(true).open(path)?.into(),
            None => Stdio::null(),
        };
        command.args(&spec.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr);
        if let Some(directory) = &spec.directory {
            command.current_dir(directory);
        }
        #[cfg(unix)]
        isolate(&mut command);
        #[cfg(windows)]
        {
            // Ctrl-C does not reach another group, and so does not look like the engine's crash.
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
        }
        let ((to_engine, outgoing), (incoming, from_engine)) =
            (crossbeam_channel::unbounded(), crossbeam_channel::bounded(MAX_WAITING_LINES));
        let mut child = spawn_with_writer(command, outgoing)?;
        let stdout = child.stdout.take();
        let (label, log) = (format!("{}({})", spec.name, child.id()), log.clone());
        let process = Self { child, to_engine, from_engine, label: label.clone(), log: log.clone() };
        let stdout = stdout.ok_or_else(|| io::Error::other("the engine has no pipes"))?;
        let mut lines = platform::lines(BufReader::new(stdout), MAX_LINE_BYTES)
            .map_while(Result::ok)
            .inspect(move |line| log.write(Level::Engine, format_args!("<{label}: {}", line.text)));
        thread::Builder::new()
            .spawn(move || lines.try_for_each(|line| incoming.send(line.text.trim().to_owned())))?;
        Ok(process)
    }

    /// Sends one or more lines. A dead engine shows in [`Process::receive`].
    pub fn send(&self, lines: impl Into<String>) {
        let lines = lines.into();
        lines.lines().for_each(|line| self.log.write(Level::Engine, format_args!(">{}: {line}", self.label)));
        let _ = self.to_engine.send(lines + "\n");
    }

    pub fn receive(&self, deadline: Instant) -> Result<String, RecvTimeoutError> {
        self.from_engine.recv_deadline(deadline)
    }

    /// The lines that have come already.
    pub fn waiting_lines(&self) -> impl Iterator<Item = String> {
        self.from_engine.try_iter().take(MAX_WAITING_LINES)
    }
}

/// Starts `command` on a thread that then writes `outgoing` to it. On Linux an engine dies with the thread that
/// started it, and only this one is sure to last as long as the [`Process`].
fn spawn_with_writer(mut command: Command, outgoing: Receiver<String>) -> io::Result<Child> {
    let (started, child) = crossbeam_channel::bounded(1);
    thread::Builder::new().spawn(move || {
        let mut spawned = command.spawn();
        let mut stdin = spawned.as_mut().ok().and_then(|child| child.stdin.take());
        let _ = started.send(spawned);
        for text in outgoing {
            stdin.take_if(|stdin| stdin.write_all(text.as_bytes()).is_err());
        }
    })?;
    child.recv().map_err(io::Error::other)?
}

/// Gives the engine a process group of its own, so that Ctrl-C does not look like its crash and its children
/// can be killed with it. On Linux it also dies if the arbiter is killed outright.
#[cfg(unix)]
fn isolate(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    command.process_group(0);
    #[cfg(target_os = "linux")]
    // SAFETY: the closure makes one system call, which is safe between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        let deadline = Instant::now() + QUIT_GRACE;
        while Instant::now() < deadline && self.receive(deadline).is_ok() {}
        #[cfg(unix)]
        // SAFETY: the child has not been waited for, so its number still names its own group.
        unsafe {
            libc::killpg(self.child.id() as libc::pid_t, libc::SIGKILL);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
