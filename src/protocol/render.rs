//! Writes an event in either protocol.

use super::{Dialect, Event, Info, InfoScore, OptionKind, OptionSpec, Probed};

/// UCCI engines write a mate as this, less the plies.
const UCCI_MATE: i32 = 10_000;
/// A message is cut to this many characters, taken from both of its ends.
const MAX_MESSAGE_CHARS: usize = 400;

/// The lines for `event`, without the last line break; `None` if the dialect has none.
pub fn render(event: &Event, dialect: Dialect) -> Option<String> {
    let pick = |uci: &str, ucci: &str| if dialect == Dialect::Uci { uci } else { ucci }.to_owned();
    let message = |text: &str| format!("info {} {}", pick("string", "message"), sanitize(text));
    Some(match event {
        Event::Handshake(options) => {
            let name = format!("id name Wuxiang {}", env!("CARGO_PKG_VERSION"));
            let mut lines = vec![name, "id author the Wuxiang developers".to_owned()];
            lines.extend(options.iter().filter_map(|spec| option(spec, dialect)));
            lines.push(pick("uciok", "ucciok"));
            lines.join("\n")
        }
        Event::Ready => "readyok".to_owned(),
        Event::Info(progress) => info(progress, dialect),
        Event::FinalScore(value) => format!("info depth 0 score {}", score(*value, dialect)),
        Event::BestMove { best, ponder, accepts_draw } => {
            let ponder = ponder.as_ref().map(|reply| format!(" ponder {reply}")).unwrap_or_default();
            format!("bestmove {best}{ponder}{}", if *accepts_draw { " draw" } else { "" })
        }
        Event::NoMove => pick("bestmove (none)", "nobestmove"),
        Event::AlreadyStopped | Event::Bye if dialect == Dialect::Uci => return None,
        Event::AlreadyStopped => "nobestmove".to_owned(),
        Event::Bye => "bye".to_owned(),
        Event::Probed(probed) => pophash(probed),
        Event::Message(text) => message(text),
        Event::Error(text) => message(&format!("error: {text}")),
        Event::Text(text) => text.clone(),
    })
}

fn option(spec: &OptionSpec, dialect: Dialect) -> Option<String> {
    let (kind, default, range) = match spec.kind {
        OptionKind::Check { default } => ("check", Some(default.to_string()), String::new()),
        OptionKind::Spin { default, min, max } => {
            ("spin", Some(default.to_string()), format!(" min {min} max {max}"))
        }
        OptionKind::Combo(choices) => {
            let vars = choices.iter().map(|choice| format!(" var {choice}")).collect();
            ("combo", choices.first().map(ToString::to_string), vars)
        }
        OptionKind::Text => ("string", Some("<empty>".to_owned()), String::new()),
        OptionKind::Button => ("button", None, String::new()),
    };
    let default = default.map(|value| format!(" default {value}")).unwrap_or_default();
    Some(match dialect {
        Dialect::Uci => format!("option name {} type {kind}{default}{range}", spec.uci_name?),
        Dialect::Ucci => format!("option {} type {kind}{range}{default}", spec.ucci_name),
    })
}

fn score(score: InfoScore, dialect: Dialect) -> String {
    match (score, dialect) {
        (InfoScore::Estimate { centipawns, .. }, Dialect::Uci) => format!("cp {centipawns}"),
        (InfoScore::Estimate { points, .. }, Dialect::Ucci) => points.to_string(),
        (InfoScore::Mate(plies), Dialect::Uci) => format!("mate {}", (plies + plies.signum()) / 2),
        (InfoScore::Mate(plies), Dialect::Ucci) => {
            (if plies > 0 { UCCI_MATE } else { -UCCI_MATE } - plies).to_string()
        }
    }
}

fn info(info: &Info, dialect: Dialect) -> String {
    let Info { depth, seldepth, multipv, nodes, nps, hashfull, .. } = info;
    let wdl = info.wdl.map(|wdl| format!(" wdl {} {} {}", wdl.win, wdl.draw, wdl.loss)).unwrap_or_default();
    let bound = if info.is_lower_bound && dialect == Dialect::Uci { " lowerbound" } else { "" };
    let tbhits = if info.tbhits > 0 { format!(" tbhits {}", info.tbhits) } else { String::new() };
    let (score, time, pv) = (score(info.score, dialect), info.time.as_millis(), info.pv.join(" "));
    format!(
        "info depth {depth} seldepth {seldepth} multipv {multipv} score {score}{bound}{wdl} \
         nodes {nodes} nps {nps} hashfull {hashfull}{tbhits} time {time} pv {pv}"
    )
}

fn pophash(probed: &Probed) -> String {
    let best = probed.best.iter().map(|mv| format!(" bestmove {mv}"));
    let bounds = [("lowerbound", probed.lower), ("upperbound", probed.upper)].into_iter().filter_map(
        |(name, bound)| {
            bound.map(|(value, depth)| format!(" {name} {} depth {depth}", score(value, Dialect::Ucci)))
        },
    );
    std::iter::once("pophash".to_owned()).chain(best).chain(bounds).collect()
}

/// `text` as one short line that no host takes for an answer: some look for these words anywhere in a line.
fn sanitize(text: &str) -> String {
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    let mut chars: Vec<_> = text.chars().map(|c| if breaks_line(c) { ' ' } else { c }).collect();
    if chars.len() > MAX_MESSAGE_CHARS {
        chars.splice(MAX_MESSAGE_CHARS / 2..chars.len() - MAX_MESSAGE_CHARS / 2, " ... ".chars());
    }
    let line: String = chars.into_iter().collect();
    line.replace("bestmove", "best-move").replace("readyok", "ready-ok").replace("ciok", "ci-ok")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_follow_each_protocols_convention() {
        let both =
            |plies| [Dialect::Uci, Dialect::Ucci].map(|dialect| score(InfoScore::Mate(plies), dialect));
        assert_eq!(both(3), ["mate 2", "9997"]);
        assert_eq!(both(-4), ["mate -2", "-9996"]);
        assert_eq!(both(0), ["mate 0", "-10000"]);
    }

    #[test]
    fn quoted_input_cannot_pass_for_an_answer() {
        let error = Event::Error(format!("x\nbestmove a0a1\u{2028}{} is the cause", "y".repeat(9_000)));
        let line = render(&error, Dialect::Uci).unwrap();
        assert!(line.starts_with("info string error: x best-move a0a1 y") && line.ends_with("is the cause"));
        assert!(line.len() < 500);
    }
}
