//! Writes DhtmlXQ, which forums show as a board.

use std::collections::BTreeSet;

use super::TAGS;
use crate::game::{Game, Side};
use crate::records::export::{self, Export, Loss};
use crate::records::{Record, Variation, setup};
use crate::xiangqi::{Move, Position, Square};

pub fn write(record: &Record<Position>) -> Export<String> {
    let Record { tags, start, main_line } = record;
    let losses = export::lost_tags(tags, &TAGS.map(|tag| tag.1));
    let mut writer = Writer { text: "[DhtmlXQ]\n".to_owned(), losses, branches: 0 };
    for (field, name) in TAGS {
        writer.field(field, export::tag(tags, name).unwrap_or_default());
    }
    let winner = |winner: Option<Side>| winner.map_or("和棋", |side| ["红胜", "黑胜"][side]);
    writer.field("result", tags.winner().map_or("未知", winner));
    let squares = setup::squares(start).map(|square| square.map_or("99".to_owned(), digits));
    writer.field("binit", &squares.concat());
    // Only a FEN has the counters, and the side to move if there are no moves.
    let is_side_clear = start.side_to_move() == Side::First || !main_line.nodes.is_empty();
    if !is_side_clear || !start.fen().ends_with(" 0 1") {
        writer.field("fen", &start.fen());
    }
    writer.comment("comment0", &main_line.comment);
    writer.line(main_line, "movelist", 0);
    Export { contents: writer.text + "[/DhtmlXQ]\n\n", losses: writer.losses }
}

fn digits(square: Square) -> String {
    format!("{}{}", square.file(), Square::RANKS - 1 - square.rank())
}

struct Writer {
    text: String,
    losses: BTreeSet<Loss>,
    /// How many variations have been given a number.
    branches: usize,
}

impl Writer {
    /// No value can pass for a field, for a forum's markup or for HTML.
    fn field(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            let value = html_escape::encode_text(value).replace(char::is_control, " ");
            let value = value
                .replace('[', "&#91;")
                .replace(']', "&#93;")
                .replace('\'', "&#39;")
                .replace('"', "&quot;");
            self.text += &format!("[DhtmlXQ_{name}]{value}[/DhtmlXQ_{name}]\n");
        }
    }

    /// The format writes a line end as `||`.
    fn comment(&mut self, name: &str, comment: &str) {
        self.losses.extend(comment.contains('|').then_some(Loss::Bar));
        self.field(name, &comment.replace('|', "｜").replace('\n', "||"));
    }

    /// Writes the latest branch, which starts after `plies`, in the field `name`.
    fn line(&mut self, line: &Variation<Move>, name: &str, plies: usize) {
        let branch = self.branches;
        let squares = line.nodes.iter().flat_map(|node| [node.mv.from(), node.mv.to()]);
        self.field(name, &squares.map(digits).collect::<String>());
        for (index, node) in line.nodes.iter().enumerate() {
            let ply = plies + index + 1;
            let name = if branch == 0 { format!("comment{ply}") } else { format!("comment{branch}_{ply}") };
            let comment = export::comment(line, index, branch == 0, &mut self.losses);
            self.comment(&name, &comment);
            for variation in &node.variations {
                self.branches += 1;
                self.line(variation, &format!("move_{branch}_{ply}_{}", self.branches), ply - 1);
            }
        }
    }
}
