//! A review as a layer over a game: it can be added to the record, and taken off again without a trace.
//!
//! Other programs see ordinary annotations. A reviewed move of the main line has
//!
//! - a first line in its comment: `[%eval 0.32] Mistake, losing 14% of the winning chances.`
//! - the grade's glyph, unless the author has marked the move. That line then ends in `[%unmarked]`.
//! - the better line as a last variation, whose own comment is `[%better]`.

use super::verdict::{Eval, Language, Verdict};
use crate::records::{Node, Variation};

const UNMARKED: &str = " [%unmarked]";
const BETTER: &str = "[%better]";
/// These enclose the best lines of a position without moves, in the game's comment.
const LINES: [&str; 2] = ["[%lines]", "[%end]"];

/// The glyphs from `!` to `?!`.
fn is_mark(glyph: &u8) -> bool {
    (1..=6).contains(glyph)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer<M> {
    /// The score before the first move.
    pub start: Option<Eval>,
    /// One for each move of the main line. A review that was stopped has gaps.
    pub moves: Vec<Option<Verdict<M>>>,
}

impl<M: Copy> Layer<M> {
    /// Takes the review out of `line`, and leaves what its author wrote.
    pub fn take(line: &mut Variation<M>) -> Self {
        let mut start = None;
        if let Some((eval, rest)) = split_eval(&line.comment) {
            (start, line.comment) = (Some(eval), after_gap(rest));
        }
        Self { start, moves: line.nodes.iter_mut().map(take_verdict).collect() }
    }

    /// Adds the review to `line`, which has none.
    pub fn add_to(&self, line: &mut Variation<M>, language: Language) {
        if let Some(eval) = self.start {
            put_first(format!("[%eval {eval}]"), &mut line.comment);
        }
        for (node, verdict) in line.nodes.iter_mut().zip(&self.moves) {
            if let Some(verdict) = verdict {
                add_verdict(node, verdict, language);
            }
        }
    }
}

fn add_verdict<M: Copy>(node: &mut Node<M>, verdict: &Verdict<M>, language: Language) {
    let mut text = format!("[%eval {}]", verdict.eval);
    if let Some((grade, criticism)) = verdict.grade.zip(verdict.criticism(language)) {
        text = format!("{text} {criticism}");
        if node.glyphs.iter().any(is_mark) {
            text += UNMARKED;
        } else {
            node.glyphs.push(grade.glyph());
        }
        if !verdict.better.is_empty() {
            node.variations
                .push(Variation { comment: BETTER.to_owned(), ..verdict.better.iter().copied().collect() });
        }
    }
    put_first(text, &mut node.comment);
}

fn take_verdict<M: Copy>(node: &mut Node<M>) -> Option<Verdict<M>> {
    let (eval, mut rest) = split_eval(&node.comment)?;
    let mut verdict = Verdict::new(eval);
    verdict.take_criticism(&mut rest);
    if let Some(grade) = verdict.grade {
        if let Some(after) = rest.strip_prefix(UNMARKED) {
            rest = after;
        } else if let Some(index) = node.glyphs.iter().rposition(|&glyph| glyph == grade.glyph()) {
            node.glyphs.remove(index);
        }
        // A better line that somebody has annotated in another program is theirs now.
        let is_bare =
            |node: &Node<M>| node.glyphs.is_empty() && node.comment.is_empty() && node.variations.is_empty();
        let is_ours = |line: &Variation<M>| line.comment == BETTER && line.nodes.iter().all(is_bare);
        if let Some(index) = node.variations.iter().rposition(is_ours) {
            verdict.better = node.variations.remove(index).nodes.iter().map(|node| node.mv).collect();
        }
    }
    node.comment = after_gap(rest);
    Some(verdict)
}

/// The score that starts `comment`, and the text after it. One that we would write differently is the author's.
fn split_eval(comment: &str) -> Option<(Eval, &str)> {
    let (text, rest) = comment.strip_prefix("[%eval ")?.split_once(']')?;
    Some((text.parse().ok().filter(|eval: &Eval| eval.to_string() == text)?, rest))
}

fn put_first(line: String, comment: &mut String) {
    *comment = if comment.is_empty() { line } else { format!("{line}\n{comment}") };
}

fn after_gap(text: &str) -> String {
    text.strip_prefix(['\n', ' ']).unwrap_or(text).to_owned()
}

/// Puts `text`, the best lines of a position, at the end of `comment` in place of any earlier ones.
pub(super) fn replace_best_lines(comment: &mut String, text: &str) {
    let [open, close] = LINES;
    if let Some((before, (_, after))) =
        comment.rsplit_once(open).and_then(|(before, rest)| Some((before, rest.split_once(close)?)))
    {
        *comment = [before.strip_suffix('\n').unwrap_or(before), after].concat();
    }
    comment.extend((!comment.is_empty()).then_some('\n'));
    *comment += &[open, text, close].join("\n");
}

#[cfg(test)]
mod tests {
    use super::super::analysis::Grade;
    use super::*;
    use crate::game::Side;

    fn random_verdict(rng: &mut fastrand::Rng) -> Verdict<u8> {
        let mate = Eval::Mate { winner: Side::BOTH[rng.usize(..2)], moves: rng.u8(..3) };
        let mut verdict = Verdict::new(if rng.bool() { mate } else { Eval::Centipawns(rng.i32(-150..150)) });
        if rng.bool() {
            verdict.grade = rng.choice(Grade::ALL);
            [verdict.details.loss, verdict.details.missed_mate, verdict.details.allowed_mate] =
                [(); 3].map(|()| rng.bool().then(|| rng.u32(1..99)));
            verdict.details.score_loss =
                (verdict.details.loss.is_none() && rng.bool()).then(|| rng.u32(1..300));
            (verdict.details.is_turning_point, verdict.better) = (rng.bool(), vec![7; rng.usize(..3)]);
        }
        verdict
    }

    #[test]
    fn a_layer_comes_off_as_it_went_on_whatever_the_author_wrote() {
        const COMMENTS: [&str; 8] = [
            "",
            "Mistake.",
            " a\n\nb ",
            "\n",
            "败着。",
            "The turning point.",
            " [%unmarked]",
            "[%eval 0.3,20] theirs",
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        for language in [Language::English, Language::Chinese].repeat(200) {
            let mut original: Variation<u8> = (0..4).collect();
            original.comment = COMMENTS[rng.usize(..8)].to_owned();
            for node in &mut original.nodes {
                node.comment = COMMENTS[rng.usize(..8)].to_owned();
                node.glyphs = (0..rng.usize(..3)).map(|_| rng.u8(1..10)).collect();
                node.variations = (0..rng.usize(..3)).map(|_| [7].into_iter().collect()).collect();
            }
            let moves = (0..4).map(|_| rng.bool().then(|| random_verdict(&mut rng))).collect();
            let (layer, mut line) =
                (Layer { start: rng.bool().then_some(Eval::Centipawns(-5)), moves }, original.clone());
            layer.add_to(&mut line, language);
            assert_eq!((Layer::take(&mut line), line), (layer, original));
        }
    }
}
