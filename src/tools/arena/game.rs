//! One game of an event, from starting its engines to its record.

use std::sync::atomic::AtomicBool;

use super::client::{Client, ClientError};
use super::event::EventError;
use super::process::Process;
use super::referee::{GameResult, Referee};
use super::schedule::Pairing;
use super::{EngineSpec, Event, Level, Run};
use crate::game::{Outcome, Side};
use crate::records::{Record, Tags};
use crate::variants::Playable;

impl<G: Playable> Event<G> {
    /// A process that cannot be started has not crashed: the arbiter may be out of descriptors or memory.
    pub(super) fn start_client<'a>(
        &self,
        spec: &EngineSpec,
        interrupted: &'a AtomicBool,
    ) -> Result<Result<Client<'a>, ClientError>, EventError> {
        let process = Process::start(spec, &self.log)
            .map_err(|cause| EventError::Start { command: spec.command.clone(), cause })?;
        Ok(Client::start(process, spec, self.settings.game, Some(interrupted)))
    }

    /// Plays one game with this thread's `clients`, which are started as they are needed. `None` if it was
    /// broken off.
    pub(super) fn game<'a>(
        &'a self,
        pairing: Pairing,
        run: &Run,
        clients: &mut [Option<Client<'a>>],
        interrupted: &'a AtomicBool,
    ) -> Result<Option<Record<G>>, EventError> {
        let (specs, opening) =
            (pairing.engines.map(|index| &self.settings.engines[index]), self.openings.get(pairing.opening));
        let start = *opening.start();
        let mut referee = Referee::new(specs, opening, &self.settings);
        let mut ready = |side: Side| {
            let kept = clients[pairing.engines[side]].take().filter(|client| client.new_game().is_ok());
            let client = match kept {
                Some(kept) => Ok(kept),
                None => self
                    .start_client(specs[side], interrupted)?
                    .and_then(|client| client.new_game().map(|()| client)),
            };
            Ok::<_, EventError>(client.map_err(|error| GameResult::by_client_error::<G>(side, error)))
        };
        let players = match ready(Side::First)? {
            Ok(first) => ready(Side::Second)?.map(|second| [first, second]),
            Err(result) => Err(result),
        };
        let result = match players {
            Ok(mut players) => {
                let [first, second] = players.each_ref().map(Client::label);
                self.log.write(
                    Level::Info,
                    format_args!("Started game {} ({first} vs {second})", pairing.number),
                );
                let Some(result) = referee.play(&mut players) else { return Ok(None) };
                let is_broken = result.termination.is_breakdown();
                for (side, mut client) in Side::BOTH.into_iter().zip(players) {
                    let is_fit = !specs[side].restarts && (!is_broken || result.winner == Some(side));
                    clients[pairing.engines[side]] =
                        (is_fit && client.stop_pondering().is_ok()).then_some(client);
                }
                result
            }
            Err(Some(result)) => result,
            Err(None) => return Ok(None),
        };
        if !self.settings.style.is_minimal {
            referee.line.remark(&result.reason);
        }
        Ok(Some(Record { tags: self.game_tags(pairing, run, &result), start, main_line: referee.line }))
    }

    fn game_tags(&self, pairing: Pairing, run: &Run, result: &GameResult) -> Tags {
        let (mut tags, [first, second]) =
            (self.settings.tags.clone(), pairing.engines.map(|index| &self.settings.engines[index]));
        let [first_colour, second_colour] = G::PLAYER_TAGS;
        tags.set("Round", pairing.round);
        tags.set(first_colour, &first.name);
        tags.set(second_colour, &second.name);
        tags.set("Result", Outcome::result_text(result.winner));
        if first.limits() == second.limits() {
            tags.set("TimeControl", first.limits());
        } else {
            tags.set(&format!("{first_colour}TimeControl"), first.limits());
            tags.set(&format!("{second_colour}TimeControl"), second.limits());
        }
        tags.set("Termination", result.termination.name());
        tags.set("Reason", &result.reason);
        tags.set("EventId", &run.id);
        tags.set("GameNumber", pairing.number);
        tags.set("GamePair", pairing.pair + 1);
        tags
    }
}
