//! A review in words: as a report, and as annotations to the game's record.

use unicode_width::UnicodeWidthStr;

use super::analysis::{Grade, MoveReview, Review};
use super::layer::Layer;
use super::verdict::{ErrorDetails, Eval, Language, Verdict};
use crate::game::{Notation, Outcome, Score, Side};
use crate::records::Record;
use crate::variants::Playable;

/// The first player's `score` in `position`: `+0.25`, `#3` for a mate to come, or `mate`.
pub fn score_text<G: Playable>(position: &G, score: Score) -> String {
    match score.mate_moves() {
        Some(0) => "mate".to_owned(),
        Some(moves) => format!("#{}{}", if score < Score::DRAW { "-" } else { "" }, moves.abs()),
        None => format!("{:+.2}", f64::from(position.win_model(Side::First).centipawns(score)) / 100.0),
    }
}

/// `moves`, played from `position`, as people write them.
pub(super) fn line_text<G: Playable>(position: G, moves: &[G::Move], notation: Notation) -> String {
    let notate = |position: &mut G, &mv| {
        Some(std::mem::replace(position, position.after(mv)).write_move(mv, notation))
    };
    moves.iter().scan(position, notate).collect::<Vec<_>>().join(" ")
}

impl<G: Playable> MoveReview<G> {
    /// The move with its grade's mark.
    pub(super) fn text(&self, notation: Notation) -> String {
        self.position.write_move(self.mv, notation) + self.grade.map_or("", |grade| grade.mark())
    }

    pub(super) fn better_text(&self, notation: Notation) -> String {
        line_text(self.position, &self.better, notation)
    }

    /// Whether it is the turning point is known only to the whole [`Review`].
    pub fn verdict(&self) -> Verdict<G::Move> {
        let eval = Eval::of(&self.position.after(self.mv), self.score);
        if self.grade.is_none() {
            return Verdict::new(eval);
        }
        let is_lopsided = Grade::of(self.loss).is_none() && self.missed_mate.or(self.allowed_mate).is_none();
        let details = ErrorDetails {
            loss: Grade::of(self.loss).map(|_| (100.0 * self.loss).round() as u32),
            score_loss: is_lopsided.then_some(self.centipawn_loss.unsigned_abs()),
            missed_mate: self.missed_mate.map(i32::unsigned_abs),
            allowed_mate: self.allowed_mate.map(i32::unsigned_abs),
            is_turning_point: false,
        };
        Verdict { eval, grade: self.grade, details, better: self.better.clone() }
    }

    /// What is wrong with the move, if anything is.
    pub(super) fn criticism(&self) -> Option<String> {
        self.verdict().criticism(Language::English)
    }
}

impl<G: Playable> Review<G> {
    /// The review as plain text. Scores are the first player's.
    pub fn report(&self, notation: Notation) -> String {
        let [first, second] = Side::BOTH.map(|side| self.player(side).replace(char::is_control, " "));
        let mut lines = vec![format!(
            "{first} - {second}  {}",
            self.record.tags.winner().map_or("*", Outcome::result_text)
        )];
        for (index, reviewed) in self.moves.iter().enumerate() {
            let text = reviewed.text(notation);
            let score = score_text(&reviewed.position.after(reviewed.mv), reviewed.score);
            let advice = reviewed
                .criticism()
                .map(|criticism| format!("  {criticism} Better: {}", reviewed.better_text(notation)));
            let padding = " ".repeat(10_usize.saturating_sub(text.width()));
            lines.push(format!(
                "{:<7}{text}{padding}{score:>8}{}",
                self.number(index),
                advice.unwrap_or_default()
            ));
        }
        for (side, name) in Side::BOTH.into_iter().zip([first, second]) {
            let [inaccuracies, mistakes, blunders] = self.errors(side);
            lines.push(format!(
                "{name}: inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}"
            ));
        }
        let turn = self
            .turning_point()
            .map(|index| format!("{} {}", self.number(index), self.moves[index].text(notation)));
        lines.push(format!("Turning point: {}", turn.as_deref().unwrap_or("none")));
        lines.join("\n")
    }

    pub fn layer(&self) -> Layer<G::Move> {
        let turning_point = self.turning_point();
        let moves = self.moves.iter().enumerate().map(|(index, reviewed)| {
            let mut verdict = reviewed.verdict();
            verdict.details.is_turning_point = turning_point == Some(index);
            Some(verdict)
        });
        let start = (!self.moves.is_empty()).then(|| Eval::of(&self.record.start, self.initial_score));
        Layer { start, moves: moves.collect() }
    }

    /// The record with the review as a [`Layer`] over it.
    pub fn annotated(&self) -> Record<G> {
        let mut record = self.record.clone();
        self.layer().add_to(&mut record.main_line, Language::English);
        record
    }
}
