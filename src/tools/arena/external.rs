//! Another program's engine, asked for one search at a time, as a GUI does.

use std::path::Path;
use std::time::Duration;

use super::answer::Answer;
use super::client::{Client, ClientError};
use super::process::Process;
use super::{EngineSpec, GameSettings, Log};
use crate::game::{History, Ranks};
use crate::protocol::Dialect;
use crate::search::{Clock, Control, Limits, Line, Report};
use crate::variants::Playable;

/// How long an engine has to answer a greeting before the other protocol is tried.
const GREETING_TIME: Duration = Duration::from_secs(3);
/// The slowest search, in nodes a second, that is waited for.
const SLOWEST_NPS: u64 = 50_000;

#[derive(Debug, thiserror::Error)]
#[error("the engine {name} {fault}")]
pub struct EngineError {
    pub name: String,
    pub fault: EngineFault,
}

#[derive(Debug, thiserror::Error)]
pub enum EngineFault {
    #[error("cannot be started: {0}")]
    Start(std::io::Error),
    #[error("answers neither uci nor ucci")]
    NoGreeting,
    #[error("has crashed")]
    Crashed,
    #[error("does not answer; the setting timeout=SECONDS gives it longer")]
    Silent,
    #[error("answers {0:?}, which is no legal move here; it may not know this game")]
    IllegalMove(String),
    #[error("gives no score")]
    NoScore,
}

impl From<ClientError> for EngineFault {
    fn from(error: ClientError) -> Self {
        if error == ClientError::Crashed { Self::Crashed } else { Self::Silent }
    }
}

/// Its process starts when it is needed, and again after a fault or for another game.
pub struct ExternalEngine {
    spec: EngineSpec,
    running: Option<(GameSettings, Client<'static>)>,
    is_new_game: bool,
    /// The game and the rules of the searches to come.
    pub game_settings: GameSettings,
}

impl ExternalEngine {
    /// Greets the engine, to learn its name and, unless `knows_protocol`, its protocol. Returns also the options of
    /// `spec` that it does not list.
    pub fn greet(mut spec: EngineSpec, knows_protocol: bool) -> Result<(Self, Vec<String>), EngineError> {
        let is_named = !spec.name.is_empty();
        if !is_named {
            spec.name = Path::new(&spec.command).file_name().unwrap_or_default().display().to_string();
        }
        let brief = spec.patience().min(GREETING_TIME);
        let guesses = [(Dialect::Uci, brief), (Dialect::Ucci, brief)].into_iter().filter(|_| !knows_protocol);
        // An engine that is slow to start gets all of its time in the end.
        let last = [spec.dialect].into_iter().chain((!knows_protocol).then_some(Dialect::Ucci));
        for (dialect, patience) in guesses.chain(last.map(|dialect| (dialect, spec.patience()))) {
            match start(
                &EngineSpec { dialect, patience: Some(patience), ..spec.clone() },
                GameSettings::default(),
            ) {
                Ok(client) => {
                    let name = client.id_name.filter(|_| !is_named).unwrap_or(spec.name);
                    return Ok((Self::new(EngineSpec { dialect, name, ..spec }), client.unlisted));
                }
                Err(fault @ EngineFault::Start(_)) => return Err(EngineError { name: spec.name, fault }),
                Err(_) => {}
            }
        }
        Err(EngineError { name: spec.name, fault: EngineFault::NoGreeting })
    }

    fn new(spec: EngineSpec) -> Self {
        Self { spec, running: None, is_new_game: true, game_settings: GameSettings::default() }
    }

    /// The same engine, for a process of its own.
    #[cfg(feature = "board")]
    pub fn another(&self) -> Self {
        Self::new(self.spec.clone())
    }

    pub fn name(&self) -> &str {
        &self.spec.name
    }

    pub fn new_game(&mut self) {
        self.is_new_game = true;
    }

    /// The best line of a position that has moves. `on_progress` gets each that the engine reports on the way.
    pub fn think<G: Playable>(
        &mut self,
        history: &History<G>,
        limits: Limits,
        control: &Control,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, EngineError> {
        let position = history.current();
        let mut on_info = |answer: &Answer, ranks| {
            report(position, answer, answer.line(position, ranks)).iter().for_each(&mut *on_progress);
        };
        let (answer, ranks) = self.go(history, limits, [None; 2], control, &mut on_info)?;
        let (best, mut line) = (self.best_move(position, &answer, ranks)?, answer.line(position, ranks));
        if line.first() != Some(&best) {
            line = vec![best];
        }
        report(position, &answer, line).ok_or_else(|| self.error(EngineFault::NoScore))
    }

    /// Its move in a game, for which it need give no score, and the time that it took. `None` if it resigns.
    #[cfg(feature = "board")]
    pub fn choose<G: Playable>(
        &mut self,
        history: &History<G>,
        limits: Limits,
        clocks: [Option<Clock>; 2],
        control: &Control,
    ) -> Result<(Option<G::Move>, Duration), EngineError> {
        let (answer, ranks) = self.go(history, limits, clocks, control, &mut |_, _| {})?;
        let best = answer.mv.as_ref().map(|_| self.best_move(history.current(), &answer, ranks));
        Ok((best.transpose()?, answer.time))
    }

    fn best_move<G: Playable>(
        &self,
        position: &G,
        answer: &Answer,
        ranks: Ranks,
    ) -> Result<G::Move, EngineError> {
        let text = answer.mv.as_deref().unwrap_or("(none)");
        Answer::read_move(position, text, ranks)
            .map_err(|_| self.error(EngineFault::IllegalMove(text.chars().take(20).collect())))
    }

    fn error(&self, fault: EngineFault) -> EngineError {
        EngineError { name: self.spec.name.clone(), fault }
    }

    fn go<G: Playable>(
        &mut self,
        history: &History<G>,
        limits: Limits,
        clocks: [Option<Clock>; 2],
        control: &Control,
        on_info: &mut dyn FnMut(&Answer, Ranks),
    ) -> Result<(Answer, Ranks), EngineError> {
        let (side, mut spec) = (history.current().side_to_move(), self.spec.clone());
        spec.move_time = limits.time.map(|time| time.hard);
        (spec.nodes, spec.depth) = (limits.nodes, limits.depth.map(u64::from));
        let time = spec.move_time.or(clocks[side].map(|clock| clock.remaining));
        let time =
            time.unwrap_or(Duration::from_secs((limits.nodes.unwrap_or(0) / SLOWEST_NPS).min(1 << 30)));
        let mut search = || {
            // The process is put back only if all goes well.
            let running = self.running.take().filter(|(settings, _)| *settings == self.game_settings);
            self.is_new_game |= running.is_none();
            let client = running.map_or_else(|| start(&spec, self.game_settings), |running| Ok(running.1))?;
            if std::mem::take(&mut self.is_new_game) {
                client.new_game()?;
            }
            let (ranks, position) =
                (client.ranks, client.position_command(history, self.game_settings.variant));
            let command = format!("{position}\ngo{}", client.limits(&spec, side, clocks));
            let answer = client.search(command, time, control, |answer| on_info(answer, ranks))?;
            self.running = Some((self.game_settings, client));
            Ok((answer, ranks))
        };
        search().map_err(|fault| self.error(fault))
    }
}

fn start(spec: &EngineSpec, settings: GameSettings) -> Result<Client<'static>, EngineFault> {
    let process = Process::start(spec, &Log::default()).map_err(EngineFault::Start)?;
    Ok(Client::start(process, spec, settings, None)?)
}

fn report<G: Playable>(position: &G, answer: &Answer, moves: Vec<G::Move>) -> Option<Report<G::Move>> {
    let score = answer.score_in(position).filter(|_| !moves.is_empty())?;
    Some(Report {
        lines: vec![Line { moves, score }],
        is_exact: false,
        is_lower_bound: false,
        depth: answer.depth,
        seldepth: 0,
        nodes: answer.figures[0].unwrap_or(0),
        elapsed: answer.own_time.unwrap_or(answer.time),
        hashfull: 0,
    })
}
