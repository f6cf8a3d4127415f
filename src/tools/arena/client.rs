//! The host's side of UCI and UCCI.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crossbeam_channel::RecvTimeoutError;

use super::answer::Answer;
use super::process::Process;
use super::{EngineSpec, GameSettings, go};
use crate::connect::Geometry;
use crate::game::{Game, History, Ranks, Side};
use crate::protocol::Dialect;
use crate::search::{Clock, Control};
use crate::variants::{Variant, with_game};

/// How often a wait looks whether the event has been called off.
pub const POLL: Duration = Duration::from_millis(50);

/// A wait that comes back this late was held up itself, by Ctrl-Z or by a machine that slept.
const STALL: Duration = Duration::from_secs(1);

const MAX_NAME_CHARS: usize = 60;

/// Why an engine gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClientError {
    Crashed,
    TimedOut,
    /// The event was called off or the arbiter held up, which is no fault of the engine's.
    Interrupted,
}

/// The name and range in a listing such as `hash type spin default 16 min 1 max 64`.
fn spin_range(listing: &str) -> Option<(String, [i64; 2])> {
    let (name, rest) = listing.split_once(" type spin ")?;
    let after = |key| rest.split_whitespace().skip_while(|word| *word != key).nth(1)?.parse().ok();
    Some((name.to_owned(), [after("min").unwrap_or(i64::MIN), after("max").unwrap_or(i64::MAX)]))
}

pub struct Client<'a> {
    spec: EngineSpec,
    process: Process,
    /// Whether the event has been called off. Without an event no clock needs protecting, so a stall is waited out.
    interrupted: Option<&'a AtomicBool>,
    /// What the engine calls itself.
    pub id_name: Option<String>,
    pub ranks: Ranks,
    /// The options that were set although the engine does not list them.
    pub unlisted: Vec<String>,
    /// The options that the engine lists as numbers, in lower case, with the least and greatest value of each.
    pub ranges: HashMap<String, [i64; 2]>,
    /// UCCI engines that do not list `usemillisec` count in seconds.
    counts_seconds: bool,
    pub may_ponder: bool,
    /// What it has said since `go ponder`, until it is stopped or answers unasked.
    pondering: Option<Answer>,
}

impl<'a> Client<'a> {
    /// Greets the engine that has just been started as `process`, and sets its options.
    pub fn start(
        process: Process,
        spec: &EngineSpec,
        game_settings: GameSettings,
        interrupted: Option<&'a AtomicBool>,
    ) -> Result<Self, ClientError> {
        let mut client = Self {
            spec: spec.clone(),
            process,
            interrupted,
            id_name: None,
            ranks: Ranks::FromZero,
            unlisted: Vec::new(),
            ranges: HashMap::new(),
            counts_seconds: false,
            may_ponder: false,
            pondering: None,
        };
        spec.first_lines.iter().for_each(|line| client.process.send(line));
        let greeting = client.pick("uci", "ucci");
        client.process.send(greeting);
        let (mut listed, mut id_name) = (String::new(), None);
        client.read_until(spec.patience(), None, |line| {
            if line.starts_with("option ") && listed.len() < 1 << 20 {
                listed += &format!("{} ", line.to_ascii_lowercase().replace("option name ", "option "));
            }
            if let Some(name) = line.strip_prefix("id name ") {
                id_name = Some(name.chars().filter(|c| !c.is_control()).take(MAX_NAME_CHARS).collect());
            }
            line.strip_suffix("ok") == Some(greeting)
        })?;
        client.id_name = id_name;
        client.ranges = listed.split("option ").filter_map(spin_range).collect();
        client.configure(&listed, game_settings);
        Ok(client)
    }

    fn configure(&mut self, listed: &str, GameSettings { variant, rules, repetition }: GameSettings) {
        let (spec, is_uci) = (&self.spec, self.spec.dialect == Dialect::Uci);
        let lists = |name: &str| listed.contains(&format!("option {} type ", name.to_ascii_lowercase()));
        // Engines that also play chess, Fairy-Stockfish above all, count ranks as chess does.
        let counts_from_one = variant != Variant::Xiangqi || (is_uci && listed.contains(" var chess "));
        self.ranks = spec.ranks.unwrap_or(if counts_from_one { Ranks::FromOne } else { Ranks::FromZero });
        self.counts_seconds = !is_uci && !lists("usemillisec");
        let is_known = |name: &str| lists(name) || (name == "Hash" && lists("hashsize"));
        self.unlisted =
            spec.options.iter().map(|(name, _)| name.clone()).filter(|name| !is_known(name)).collect();
        // In UCI the option is how an engine says that it can ponder. UCCI needs none.
        self.may_ponder = spec.ponders && (!is_uci || lists("Ponder"));
        self.unlisted.extend((spec.ponders && !self.may_ponder).then(|| "Ponder".to_owned()));
        let (rule_option, rule) =
            (self.pick("Repetition Rule", "repetitionrule"), repetition.unwrap_or_default());
        let knows_rule = lists(rule_option) && listed.contains(&format!(" var {rule} ").to_ascii_lowercase());
        self.unlisted
            .extend((repetition.is_some() && !knows_rule).then(|| format!("{rule_option} with {rule}")));

        let set = |name: &str, value: &dyn std::fmt::Display| {
            let name = if !is_uci && name == "Hash" && lists("hashsize") { "hashsize" } else { name };
            self.process.send(if is_uci {
                format!("setoption name {name} value {value}")
            } else {
                format!("setoption {name} {value}")
            });
        };
        let (ranks, limit) = (["0-9", "1-10"][self.ranks as usize], rules.move_limit.to_string());
        for (name, value) in
            [("usemillisec", "true"), ("Ranks", ranks), (self.pick("Move Limit", "movelimit"), &limit)]
        {
            if lists(name) {
                set(name, &value);
            }
        }
        if knows_rule && variant == Variant::Xiangqi {
            set(rule_option, &rule);
        }
        if self.may_ponder && lists("Ponder") {
            set(self.pick("Ponder", "ponder"), &true);
        }
        spec.defaults.iter().filter(|(name, _)| is_known(name)).for_each(|(name, value)| set(name, value));
        // The engine's own options come first: one of them may teach it the variant.
        spec.options.iter().for_each(|(name, value)| set(name, value));
        match variant {
            Variant::Xiangqi if !lists("UCI_Variant") => {}
            Variant::Connect(board)
                if ![Geometry::CONNECT5, Geometry::CFOUR].contains(&board) && lists("Columns") =>
            {
                set("UCI_Variant", &Geometry::CONNECT5);
                [("Columns", board.columns()), ("Rows", board.rows()), ("Connect", board.run())]
                    .iter()
                    .for_each(|(name, size)| set(name, size));
            }
            _ => set("UCI_Variant", &variant),
        }
    }

    fn pick(&self, uci: &'static str, ucci: &'static str) -> &'static str {
        if self.spec.dialect == Dialect::Uci { uci } else { ucci }
    }

    /// The engine's name and process id.
    pub fn label(&self) -> &str {
        &self.process.label
    }

    /// Reads until `is_last` accepts a line, for at most `limit` however much the engine writes. An `opponent` is
    /// listened to meanwhile, or a full pipe would halt its pondering.
    fn read_until(
        &self,
        limit: Duration,
        mut opponent: Option<&mut Self>,
        mut is_last: impl FnMut(&str) -> bool,
    ) -> Result<(), ClientError> {
        let mut looked = Instant::now();
        let mut deadline = looked + limit;
        loop {
            let received = self.process.receive(deadline.min(looked + POLL));
            let waited = std::mem::replace(&mut looked, Instant::now()).elapsed();
            if waited > STALL {
                deadline += waited;
            }
            match received {
                _ if self.interrupted.is_some_and(|flag| waited > STALL || flag.load(Relaxed)) => {
                    return Err(ClientError::Interrupted);
                }
                Ok(line) if is_last(&line) => return Ok(()),
                Err(RecvTimeoutError::Disconnected) => return Err(ClientError::Crashed),
                _ if looked >= deadline => return Err(ClientError::TimedOut),
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => opponent.iter_mut().for_each(|opponent| opponent.listen()),
            }
        }
    }

    /// Takes in what a pondering engine has said so far.
    fn listen(&mut self) {
        let lines = &mut self.process.waiting_lines();
        self.pondering.take_if(|answer| lines.any(|line| answer.read_line(&line)));
    }

    fn wait_until_ready(&self) -> Result<(), ClientError> {
        self.process.send("isready");
        self.read_until(self.spec.patience(), None, |line| line == "readyok")
    }

    pub fn new_game(&self) -> Result<(), ClientError> {
        self.process.send(self.pick("ucinewgame", "setoption newgame"));
        self.wait_until_ready()
    }

    /// The game so far, which is one of `variant`.
    pub fn position_command<G: Game>(&self, history: &History<G>, variant: Variant) -> String {
        let (command, fen) = (history.position_command(self.ranks), history.start().fen());
        if with_game!(variant, start => start.fen()) == fen && !self.spec.needs_fen {
            command.replacen(&format!("fen {fen}"), "startpos", 1)
        } else {
            command
        }
    }

    /// The words after `go`, for the limits of `spec`.
    pub fn limits(&self, spec: &EngineSpec, side: Side, clocks: [Option<Clock>; 2]) -> String {
        go::limits(spec, side, clocks, self.counts_seconds)
    }

    /// Sends `command`, whose search should take up to `time`, and waits for its answer. `on_line` is called when the
    /// engine has a new best line, and `control` stops the search.
    pub fn search(
        &self,
        command: String,
        time: Duration,
        control: &Control,
        mut on_line: impl FnMut(&Answer),
    ) -> Result<Answer, ClientError> {
        self.process.send(command);
        let (started, mut answer, mut is_stopped) = (Instant::now(), Answer::default(), false);
        let mut left = time + self.spec.patience();
        loop {
            let looked = Instant::now();
            let read = self.read_until(POLL, None, |line| {
                let is_last = answer.read_line(line);
                if line.contains(" pv ") {
                    on_line(&answer);
                }
                is_last
            });
            // A computer that slept has not used the engine's time.
            left = left.saturating_sub(looked.elapsed().min(STALL));
            match read {
                Ok(()) => break,
                Err(ClientError::TimedOut) if !left.is_zero() => {}
                Err(error) => return Err(error),
            }
            if control.is_stopped() && !std::mem::replace(&mut is_stopped, true) {
                self.process.send("stop");
                left = left.min(self.spec.patience());
            }
        }
        answer.time = started.elapsed();
        // A UCCI engine that had answered already answers `stop` as well.
        if is_stopped { self.wait_until_ready().map(|()| answer) } else { Ok(answer) }
    }

    /// Has the engine think on its opponent's time about `position`, which ends with the expected move.
    pub fn ponder(&mut self, position: &str, side: Side, clocks: [Option<Clock>; 2]) {
        let limits = self.limits(&self.spec, side, clocks);
        self.process.send(format!("{position}\ngo ponder{limits}"));
        self.pondering = Some(Answer::default());
    }

    /// Ends any pondering, off the clock, and drops its answer.
    pub fn stop_pondering(&mut self) -> Result<(), ClientError> {
        let Some(mut answer) = self.pondering.take() else { return Ok(()) };
        self.process.send("stop");
        self.read_until(self.spec.patience(), None, |line| answer.read_line(line))?;
        // A UCCI engine that had answered already answers `stop` as well.
        self.wait_until_ready()
    }

    /// Waits up to `limit` for a move in `position`. An engine that is still pondering has guessed right.
    pub fn go(
        &mut self,
        position: &str,
        side: Side,
        clocks: [Option<Clock>; 2],
        limit: Duration,
        opponent: &mut Self,
    ) -> Result<Answer, ClientError> {
        self.listen();
        let (command, mut answer) = match self.pondering.take() {
            Some(so_far) => ("ponderhit".to_owned(), so_far),
            None => {
                let limits = self.limits(&self.spec, side, clocks);
                (format!("{position}\ngo{limits}"), Answer::default())
            }
        };
        self.process.send(command);
        let started = Instant::now();
        self.read_until(limit, Some(opponent), |line| answer.read_line(line))?;
        Ok(Answer { time: started.elapsed(), ..answer })
    }
}
