//! Answers the debugging commands: `d`, `eval`, `result` and `constraints`.

use super::settings::Settings;
use crate::eval::Hce;
use crate::game::{Evaluator, History, Ranks};
use crate::protocol::{Command, Event};
use crate::variants::Playable;

pub fn describe<G: Playable>(
    command: &Command,
    history: &History<G>,
    settings: &Settings,
    ranks: Ranks,
) -> Event {
    let (position, eval_config) = (history.current(), &settings.engine.eval_config);
    Event::Text(match command {
        Command::Result => match history.outcome(settings.rules) {
            Some(outcome) => format!("result {outcome}"),
            None => "result * in progress".to_owned(),
        },
        Command::Eval => {
            let score = position.evaluator(eval_config).evaluate(&[*position]);
            let mover = position.side_to_move();
            let (side, centipawns) = (G::SIDE_NAMES[mover], position.win_model(mover).centipawns(score));
            let terms = eval_config.hce::<G, G::Hce>().explain(position, ranks).join("\n");
            format!("{terms}\nEvaluation for {side}: {} (cp {centipawns})", score.get())
        }
        Command::Constraints => match position.constraints(ranks) {
            Some(table) => table.join("\n"),
            None => {
                return Event::Error(format!("constraints: {} has no constraint table", position.name()));
            }
        },
        _ => {
            format!("{}\n\nFen: {}\nKey: {:016X}", position.diagram(ranks), position.fen(), position.key().0)
        }
    })
}
