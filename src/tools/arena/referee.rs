//! Plays one game between two engines and rules on it.

use std::time::Duration;

use super::answer::Answer;
use super::client::{Client, ClientError};
use super::{EngineSpec, EventSettings, TimeControl};
use crate::game::{Game, History, Outcome, Side};
use crate::records::{Node, Variation};
use crate::search::Clock;
use crate::variants::{Playable, Variant};

/// An engine this late has hung, and not merely lost on time.
const HANG_AFTER: Duration = Duration::from_secs(1);

/// The kind of result, as the `Termination` tag names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    Normal,
    Adjudication,
    RepetitionRule,
    TimeForfeit,
    Hang,
    Crash,
    IllegalMove,
}

impl Termination {
    /// The endings that are counted against an engine.
    pub const FAULTS: [Self; 5] =
        [Self::RepetitionRule, Self::TimeForfeit, Self::Hang, Self::Crash, Self::IllegalMove];

    /// Whether the loser's engine is in no state to play on.
    pub fn is_breakdown(self) -> bool {
        matches!(self, Self::Crash | Self::Hang | Self::IllegalMove)
    }

    pub fn name(self) -> &'static str {
        ["normal", "adjudication", "repetition rule", "time forfeit", "hang", "crash", "illegal move"]
            [self as usize]
    }
}

pub struct GameResult {
    pub winner: Option<Side>,
    pub termination: Termination,
    pub reason: String,
}

impl GameResult {
    fn loss(loser: Side, termination: Termination, reason: String) -> Self {
        Self { winner: Some(!loser), termination, reason }
    }

    /// The loss of a `side` that gave no answer; `None` if the event was called off.
    pub fn by_client_error<G: Game>(side: Side, error: ClientError) -> Option<Self> {
        let (termination, fault) = match error {
            ClientError::Crashed => (Termination::Crash, "crashed"),
            ClientError::TimedOut => (Termination::Hang, "hung and gave no answer in time"),
            ClientError::Interrupted => return None,
        };
        Some(Self::loss(side, termination, format!("{}'s engine {fault}", G::SIDE_NAMES[side])))
    }

    fn by_rule(outcome: Outcome) -> Self {
        let termination =
            if outcome.reason.is_forfeit() { Termination::RepetitionRule } else { Termination::Normal };
        Self { winner: outcome.winner, termination, reason: outcome.reason.to_string() }
    }
}

/// One game under way.
pub struct Referee<'a, G: Game> {
    specs: [&'a EngineSpec; 2],
    settings: &'a EventSettings,
    history: History<G>,
    clocks: [Option<Clock>; 2],
    scores: Vec<Option<i32>>,
    /// The reply that each side expects to its latest move, and ponders on.
    guesses: [Option<G::Move>; 2],
    /// The moves so far, with their comments.
    pub line: Variation<G::Move>,
}

impl<'a, G: Playable> Referee<'a, G> {
    pub fn new(specs: [&'a EngineSpec; 2], opening: History<G>, settings: &'a EventSettings) -> Self {
        let wound = |TimeControl { moves, time, increment }| Clock {
            remaining: time.max(increment),
            increment,
            moves_to_go: moves,
        };
        let comment = if settings.style.is_minimal { "" } else { "book" };
        let nodes =
            opening.moves().iter().map(|&mv| Node { comment: comment.to_owned(), ..Node::new(mv) }).collect();
        let (clocks, line) =
            (specs.map(|spec| spec.clock().map(wound)), Variation { comment: String::new(), nodes });
        let scores = vec![None; opening.moves().len()];
        Self { specs, settings, history: opening, clocks, scores, guesses: [None; 2], line }
    }

    /// Plays to the end; `None` if the event was called off first. Either engine may be left pondering.
    pub fn play<'b>(&mut self, [first, second]: &mut [Client<'b>; 2]) -> Option<GameResult> {
        loop {
            if let Some(result) = self.ruling() {
                return Some(result);
            }
            let side = self.history.current().side_to_move();
            let (client, opponent) =
                if side == Side::First { (&mut *first, &mut *second) } else { (&mut *second, &mut *first) };
            let answer = self.ask(client, opponent);
            match answer.map(|answer| self.accept(&answer, client)) {
                Ok(Ok(())) => {}
                Ok(Err((termination, offence))) => {
                    let reason = format!("{} {offence}", G::SIDE_NAMES[side]);
                    return Some(GameResult::loss(side, termination, reason));
                }
                Err(error) => return GameResult::by_client_error::<G>(side, error),
            }
        }
    }

    /// The result by the rules or by adjudication, if the game is over.
    fn ruling(&self) -> Option<GameResult> {
        let position = self.history.current();
        let has_captures = self.settings.game.variant == Variant::Xiangqi;
        let quiet_plies = if has_captures { position.halfmove_clock().into() } else { self.scores.len() };
        self.history.outcome(self.settings.game.rules).map(GameResult::by_rule).or_else(|| {
            let winner =
                self.settings.adjudication.decision(&self.scores, quiet_plies, !position.side_to_move())?;
            Some(GameResult {
                winner,
                termination: Termination::Adjudication,
                reason: "adjudication".to_owned(),
            })
        })
    }

    /// The time that `side` may take over its move, if any limits it.
    fn allowed(&self, side: Side) -> Option<Duration> {
        let spec = self.specs[side];
        self.clocks[side].map(|clock| clock.remaining).or(spec.move_time).map(|time| time + spec.margin())
    }

    /// Has `client` search for its move, and its `opponent` ponder meanwhile.
    fn ask<'b>(&mut self, client: &mut Client<'b>, opponent: &mut Client<'b>) -> Result<Answer, ClientError> {
        let (side, variant) = (self.history.current().side_to_move(), self.settings.game.variant);
        if self.guesses[side].as_ref() != self.history.moves().last() {
            client.stop_pondering()?;
        }
        if let Some(guess) = self.guesses[!side] {
            self.history.play(guess);
            if self.history.outcome(self.settings.game.rules).is_none() {
                opponent.ponder(&opponent.position_command(&self.history, variant), !side, self.clocks);
            }
            self.history.undo();
        }
        let limit = self.allowed(side).map_or(self.specs[side].patience(), |time| time + HANG_AFTER);
        client.go(&client.position_command(&self.history, variant), side, self.clocks, limit, opponent)
    }

    /// Plays the move of `answer`, or says how it loses the game.
    fn accept(&mut self, answer: &Answer, client: &Client) -> Result<(), (Termination, String)> {
        let position = self.history.current();
        let side = position.side_to_move();
        if let Some(excess) = self.allowed(side).and_then(|allowed| answer.time.checked_sub(allowed)) {
            return Err((Termination::TimeForfeit, format!("loses on time, by {} ms", excess.as_millis())));
        }
        let text = answer.mv.as_deref().ok_or((Termination::Normal, "resigns".to_owned()))?;
        let mv = Answer::read_move(position, text, client.ranks).map_err(|cause| {
            let shown: String = text.chars().take(20).flat_map(char::escape_debug).collect();
            (Termination::IllegalMove, format!("makes an illegal move, {shown}: {cause}"))
        })?;
        if let Some((clock, control)) = self.clocks[side].as_mut().zip(self.specs[side].clock()) {
            clock.remaining = clock.remaining.saturating_sub(answer.time) + control.increment;
            clock.moves_to_go = clock.moves_to_go.map(|moves| moves - 1);
            if clock.moves_to_go == Some(0) {
                (clock.remaining, clock.moves_to_go) = (clock.remaining + control.time, control.moves);
            }
        }
        self.history.play(mv);
        self.scores.push(answer.score);
        let comment = self.settings.style.comment(answer, self.clocks[side].map(|clock| clock.remaining));
        self.line.nodes.push(Node { comment, ..Node::new(mv) });
        let guess = answer.ponder.as_ref().filter(|_| client.may_ponder);
        self.guesses[side] =
            guess.and_then(|text| self.history.current().parse_move(text, client.ranks).ok());
        Ok(())
    }
}
