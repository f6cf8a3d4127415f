//! A seeded property test: files of random games, changed as people change them, give the same games or a fault.

use fastrand::Rng;
use wuxiang::game::{Game, Notation, Ranks};
use wuxiang::xiangqi::Position;

use crate::reading::{Summary, games};
use crate::support::random_game;

const REMARKS: [&str; 8] =
    ["好棋", "中炮 对 屏风马", "①", "（正着）", "{see h2e2}", "a fine idea", "!?", "+="];
const COMMENTARY: [&str; 7] = [
    "双方大体均势。",
    "如改走卒3进1，则车九平八，马8进7，红方先手。",
    "Here h2e2 or b2e2 was worth a thought.",
    "% checked",
    "# 2nd edition",
    "【注】",
    "",
];

/// Commentary with lines of moves, which is a comment only where numbered moves go on after it.
const ALTERNATIVES: [&str; 4] = [
    "两种走法：\n1.兵三进一，平稳；\n2.炮八平七，积极。",
    "又如：\n炮二平五 马８进７\n各有顾忌。",
    "Another way:\nh2e2 h9g7 h0g2",
    "参看\n40.车二进三，好。\n41.车二平四，胜。",
];
const DASHES: [&str; 6] = ["-", "-", "–", "—", "−", "→"];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// The header's lines, and the result if it is left for after the moves.
fn header(game: &Summary, is_usual_start: bool, rng: &mut Rng) -> (Vec<String>, Option<String>) {
    let [red, black] = &game.players;
    let fen = (!is_usual_start).then_some(&game.fen);
    if rng.bool() {
        let (open, close) = [("\"", "\""), ("“", "”"), ("'", "'"), (" \"", "\" ")][rng.usize(..4)];
        let tags = [("Event", "e"), ("Red", red), ("Black", black), ("Result", &game.result)].into_iter();
        let tags = tags.chain(fen.map(|fen| ("FEN", fen.as_str())));
        let lines: Vec<_> = tags.map(|(name, value)| format!("[{name} {open}{value}{close}]")).collect();
        return (
            if rng.u8(..4) == 0 { vec![lines.concat()] } else { lines },
            rng.bool().then(|| game.result.clone()),
        );
    }
    let words = match &*game.result {
        "1-0" => pick(rng, &["红胜", "黑方负", "红先胜", "1:0"]),
        "0-1" => pick(rng, &["黑胜", "红方负", "黑先胜", "0-1"]),
        _ => pick(rng, &["和棋", "和", "1/2-1/2"]),
    };
    let (colon, gap) =
        (pick(rng, &["：", ":", ": ", " ： "]), pick(rng, &["\n", " ", "  ", "\t", "\u{3000}", "，"]));
    let mut lines =
        vec![format!("{}{colon}{red}{gap}黑方{colon}{black}", pick(rng, &["红方", "紅方", "红  方"]))];
    lines.extend(fen.map(|fen| format!("{}{fen}", pick(rng, &["FEN: ", "局面：", ""]))));
    let result = format!("{}{colon}{words}", pick(rng, &["结果", "比赛结果"]));
    if rng.bool() {
        lines.push(result);
        return (lines, None);
    }
    (lines, Some(result))
}

/// A random game as text. A `slip` in it may cost a move.
fn written(rng: &mut Rng, slip: bool) -> (Summary, String) {
    let is_usual_start = rng.bool();
    let game = || {
        let opening = random_game(Position::start(), if is_usual_start { 0 } else { rng.usize(5..30) }, rng);
        random_game(*opening.current(), rng.usize(3..12), rng)
    };
    let history = std::iter::repeat_with(game).find(|history| history.moves().len() >= 3).unwrap();
    let start = *history.start();
    let moves: Vec<_> = history.moves().iter().map(|mv| mv.coordinates(Ranks::FromZero)).collect();
    let game = Summary {
        fen: start.fen().split(" - ").next().unwrap().to_owned(),
        moves: moves.join(" "),
        players: [pick(rng, &["张三", "Ann Lee"]).to_owned(), pick(rng, &["李四", "O'Hara"]).to_owned()],
        result: pick(rng, &["1-0", "0-1", "1/2-1/2"]).to_owned(),
    };
    let (mut lines, ending) = header(&game, is_usual_start, rng);
    let notation = [Notation::Iccs, Notation::Wxf, Notation::Chinese][rng.usize(..3)];
    let dash = pick(rng, &DASHES);
    let mut words: Vec<_> = history
        .positions()
        .iter()
        .zip(history.moves())
        .map(|(at, &mv)| at.write_move(mv, notation).replace('-', dash))
        .collect();
    if slip {
        // The last move is left alone: nothing in a file can show that it was lost.
        let at = rng.usize(..words.len() - 1);
        words[at] = match rng.u8(..3) {
            0 => words[at].chars().take(3).collect(),
            1 => format!("{} {}", pick(rng, &REMARKS), words[at]),
            _ => words[at].chars().flat_map(|c| [c, ' ']).collect(),
        };
    }
    let (dot, gap) =
        (pick(rng, &[".", ". ", "．", "、", " "]), pick(rng, &[" ", "   ", "\t", "\u{3000}", ", "]));
    for (pair, number) in words.chunks(2).zip(1..) {
        let remark = if rng.u8(..4) == 0 { pick(rng, &REMARKS) } else { "" };
        lines.push(format!("{number}{dot}{} {remark}", pair.join(gap)));
        lines.extend((rng.u8(..4) == 0).then(|| pick(rng, &COMMENTARY).to_owned()));
        let has_alternatives = !slip && 2 * number < words.len() && rng.u8(..6) == 0;
        lines.extend(has_alternatives.then(|| pick(rng, &ALTERNATIVES).to_owned()));
    }
    // After an empty line, a result would open the next game's header.
    lines.pop_if(|line| line.is_empty());
    lines.extend(ending);
    let indented: Vec<_> =
        lines.iter().map(|line| format!("{}{line}\n", pick(rng, &["", "", "  ", "\u{3000}"]))).collect();
    (game, indented.concat())
}

#[test]
fn a_changed_file_gives_the_same_games_or_names_a_cause() {
    let mut wrong = Vec::new();
    for seed in 0..3_000 {
        let (rng, slip) = (&mut Rng::with_seed(seed), seed % 3 == 0);
        let (expected, texts): (Vec<_>, Vec<_>) = (0..rng.usize(1..4)).map(|_| written(rng, slip)).unzip();
        let text = pick(rng, &["", "\u{feff}", "棋谱选集\n\n"]).to_owned()
            + &texts.join(pick(rng, &["", "\n", "\n-----\n"]));
        let found = games(text.replace('\n', pick(rng, &["\n", "\r\n", "\r", "\n\n"])));
        let is_right = |(found, expected): (&Result<_, String>, &Summary)| match found {
            Ok(found) => found == expected,
            Err(cause) => slip && cause.starts_with("move "),
        };
        if found.len() != expected.len() || !found.iter().zip(&expected).all(is_right) {
            wrong.push(format!("seed {seed}: {found:?}\n{text}"));
        }
    }
    wrong.sort_by_key(String::len);
    assert!(
        wrong.is_empty(),
        "{} wrong, the shortest:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(12)].join("\n")
    );
}

#[test]
fn positions_come_back_from_tables_json_and_links() {
    for seed in 0..1_000 {
        let rng = &mut Rng::with_seed(seed);
        let fen = |_| random_game(Position::start(), rng.usize(..60), rng).current().fen();
        let fens: Vec<_> = (0..3).map(fen).collect();
        let (separator, quote) = (pick(rng, &[",", ", ", ";", "\t", "|", "，"]), pick(rng, &["", "\""]));
        let (layout, name) = (rng.u8(..6), pick(rng, &["lone horse", "第1局", "17", "单车"]));
        let row = |fen: &String| {
            let (board, side) = (fen.split(' ').next().unwrap(), fen.split(' ').nth(1).unwrap());
            let cells = match layout {
                0 => vec![name, fen],
                1 => vec![fen, name],
                2 => vec![name, board, side],
                3 => vec![side, board, name],
                4 => {
                    return format!(
                        "{{\n\"name\": \"{name}\",\n\"board\": \"{board}\",\n\"side\": \"{side}\"\n}},"
                    );
                }
                _ => {
                    return format!(
                        "{name} https://example.org/board/{}",
                        fen.replace(' ', ["%20", "_", "+"][seed as usize % 3])
                    );
                }
            };
            cells.iter().map(|cell| format!("{quote}{cell}{quote}")).collect::<Vec<_>>().join(separator)
        };
        let text = fens.iter().map(row).collect::<Vec<_>>().join(pick(rng, &["\n", "\r\n"]));
        let found: Vec<_> = games(&text).into_iter().map(|game| game.map(|game| game.fen)).collect();
        let expected: Vec<_> =
            fens.iter().map(|fen| Ok(fen.split(" - ").next().unwrap().to_owned())).collect();
        assert_eq!(found, expected, "{text}");
    }
}
