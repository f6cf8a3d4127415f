//! Exercises as a web page to print: six diagrams a page, and then the answers on a page of their own.

use html_escape::encode_text;

use super::STYLE;
use super::svg::{Look, unstyled};
use crate::game::{Notation, Side};
use crate::records::{half_moves_before, pgn};
use crate::tools::puzzles::{Goal, Puzzle};
use crate::variants::Playable;

/// A phrase in English and in Chinese.
type Phrase = [&'static str; 2];

const TITLE: Phrase = ["Exercises", "练习"];
const ANSWERS: Phrase = ["Answers", "答案"];
const NO_ANSWER: Phrase = ["The game is over.", "棋局已结束。"];
/// In connect-N, and then in Xiangqi.
const SIDES: [[Phrase; 2]; 2] = [[["Red", "红"], ["Yellow", "黄"]], [["Red", "红"], ["Black", "黑"]]];

/// A sheet is in Chinese if its moves are.
pub struct Sheet {
    look: Look,
    figures: Vec<String>,
    answers: String,
}

impl Sheet {
    pub fn new(look: Look) -> Self {
        Self { look: Look { is_for_print: true, ..look }, figures: Vec::new(), answers: String::new() }
    }

    fn say(&self, phrase: Phrase) -> &'static str {
        phrase[usize::from(self.look.notation == Notation::Chinese)]
    }

    pub fn add<G: Playable>(&mut self, puzzle: &Puzzle<G>) {
        let (picture, number) = (puzzle.start.picture(), self.figures.len() + 1);
        let side = self.say(SIDES[usize::from(picture.is_xiangqi)][puzzle.start.side_to_move()]);
        let task = self.say(match puzzle.goal {
            None => [" to move", "先"],
            Some(Goal::Win) => [" to move and win", "先胜"],
            Some(Goal::Save) => [" to move and save the game", "先，找出唯一的解救着法"],
        });
        let diagram = unstyled(&picture, &self.look);
        self.figures.push(format!(
            "<figure>{diagram}<figcaption><b>({number})</b>{side}{task}</figcaption></figure>\n"
        ));

        let mut moves = self.moves(puzzle.start, puzzle.solution.iter().chain(&puzzle.continuation));
        let continuation = moves.split_off(puzzle.solution.len()).concat();
        let solution = if moves.is_empty() { self.say(NO_ANSWER).to_owned() } else { moves.concat() };
        let source = encode_text(&source(puzzle)).into_owned();
        self.answers += &format!("<li><b>{solution}</b>{continuation}<small>{source}</small></li>\n");
    }

    /// Each move as an element, numbered from 1.
    fn moves<'a, G: Playable>(&self, start: G, moves: impl Iterator<Item = &'a G::Move>) -> Vec<String> {
        let (mut position, first) = (start, half_moves_before(&start) % 2);
        let element = |(index, &mv)| {
            let is_numbered = index == 0 || position.side_to_move() == Side::First;
            let number = if is_numbered { pgn::move_number(first + index) + " " } else { String::new() };
            let name = position.write_move(mv, self.look.notation);
            position.play(mv);
            format!("<span>{number}{}</span> ", name.trim_start_matches("P@"))
        };
        moves.enumerate().map(element).collect()
    }

    pub fn html(&self, title: Option<&str>) -> String {
        let (title, language) = (encode_text(title.unwrap_or(self.say(TITLE))), self.say(["en", "zh-Hans"]));
        format!(
            "<!doctype html>\n<html lang=\"{language}\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
             <style>\n{STYLE}{}</style>\n<h1>{title}</h1>\n<main>\n{}</main>\n\
             <section id=\"answers\">\n<h2>{}</h2>\n<ol>\n{}</ol>\n</section>\n",
            include_str!("sheet.css"),
            self.figures.concat(),
            self.say(ANSWERS),
            self.answers
        )
    }
}

/// The players, the event and the date, as far as they are known.
fn source<G: Playable>(Puzzle { tags, .. }: &Puzzle<G>) -> String {
    let is_known = |text: &&str| text.contains(char::is_alphanumeric);
    let players: Vec<_> =
        Side::BOTH.into_iter().filter_map(|side| tags.player(side)).filter(is_known).collect();
    let players = players.join(" – ");
    let parts = [tags.get("Title"), Some(&players), tags.get("Event"), tags.get("Date")];
    parts.into_iter().flatten().filter(is_known).collect::<Vec<_>>().join(", ")
}
