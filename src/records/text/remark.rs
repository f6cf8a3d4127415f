//! Words that are not moves become a remark. The moves inside it are listed too, so that none is lost without a
//! message.

use super::items::{Item, MAX_ITEMS, Scanner, Stray};
use super::prose::{is_sentence, starts_with_spaced_move};
use super::result;
use super::tokens::{Number, Token, Tokens};
use super::words::{is_bare_number, is_digits, is_move, resembles_move};
use crate::game::Side;
use crate::variants::Variant;

/// A remark while it is being read.
pub struct Remark {
    game: Scanner,
    is_among_moves: bool,
    is_sentence: bool,
    /// The latest number in it, or one directly before it.
    number: Option<Number>,
    /// Whether a move is still missing under the number before it.
    lacks_move: bool,
    is_at_first_word: bool,
    /// How many of its own parentheses are open.
    depth: usize,
}

impl Remark {
    /// A line of prose.
    pub fn line(game: &Scanner, tokens: &Tokens) -> Self {
        Self {
            is_among_moves: false,
            ..Self::among_moves(game, None, is_sentence(tokens.variant, tokens.rest))
        }
    }

    pub fn among_moves(game: &Scanner, previous: Option<&Item>, is_sentence: bool) -> Self {
        let number = if let Some(&Item::Number(number)) = previous { Some(number) } else { None };
        let lacks_move =
            number.is_some() || game.depth > 0 || game.next_number.is_some_and(|next| next.is_second);
        Self {
            game: *game,
            is_among_moves: true,
            is_sentence,
            number,
            lacks_move,
            is_at_first_word: true,
            depth: 0,
        }
    }

    /// Moves the remark from `tokens` to `items`.
    pub fn read(mut self, tokens: &mut Tokens, items: &mut Vec<Item>) {
        let (text, mut strays) = (tokens.rest, Vec::new());
        while strays.len() <= MAX_ITEMS {
            tokens.skip_gap();
            let is_apart = !text[..text.len() - tokens.rest.len()].ends_with(char::is_alphabetic);
            let mut after = *tokens;
            match after.next().filter(|&token| !self.ends_at(token, is_apart, after)) {
                None => break,
                Some(Token::Open) => self.depth += 1,
                Some(Token::Close) => self.depth = self.depth.saturating_sub(1),
                Some(Token::Number(number)) => self.number = Some(number),
                Some(Token::Word(word)) if self.may_be_number(word) => self.number = Some(Number::bare(word)),
                Some(Token::Word(word)) => {
                    let kinds = self.stray_kinds(word, is_apart, after).into_iter().flatten();
                    strays.extend(kinds.map(|kind| Item::Stray(word.into(), kind)));
                    self.is_at_first_word = false;
                }
                Some(_) => {}
            }
            *tokens = after;
        }
        let text = text[..text.len() - tokens.rest.len()].trim();
        items.push(Item::Remark(text.strip_prefix(';').unwrap_or(text).into()));
        if tokens.variant == Variant::Xiangqi && starts_with_spaced_move(text) {
            let text = text.to_owned();
            items.push(if self.is_among_moves {
                Item::SpacedMove(text)
            } else {
                Item::Stray(text, Stray::Mistyped)
            });
        } else if !strays.is_empty() && result::of_remark(text, Side::First).is_none() {
            items.append(&mut strays);
        }
    }

    /// A remark ends at a brace, or with the variation that it is in. Among moves it also ends where they go on,
    /// unless it is a sentence.
    fn ends_at(&self, token: Token, is_apart: bool, after: Tokens) -> bool {
        match token {
            Token::Comment(_) | Token::Unclosed(_) | Token::End => true,
            Token::Close => self.depth == 0 && self.game.depth > 0,
            Token::Result(_) => self.is_among_moves,
            _ if !self.is_among_moves || self.is_sentence => false,
            Token::Open => true,
            Token::Number(number) => {
                let fits = |next: Number| [next.value, next.next().value].contains(&number.value);
                (self.game.depth > 0 || self.game.next_number.is_none_or(fits)) && after.starts_with_move()
            }
            Token::Word(word) => self.lacks_move && is_apart && is_move(after.variant, word),
            _ => false,
        }
    }

    fn may_be_number(&self, word: &str) -> bool {
        self.is_at_first_word && self.game.moves > 0 && self.number.is_none() && is_bare_number(word)
    }

    /// The reasons to think that `word` was meant as a move of the game.
    fn stray_kinds(&self, word: &str, is_apart: bool, after: Tokens) -> [Option<Stray>; 2] {
        let Self { is_among_moves, is_sentence, is_at_first_word, .. } = *self;
        let (has_begun, after_number) = (self.game.moves > 0, self.number.map(Stray::AfterNumber));
        // In connect-N, a word such as "a" is a move only among moves.
        if is_move(after.variant, word) && (is_among_moves || word.len() > 2) {
            let in_sentence = if is_among_moves { Stray::InSentence } else { Stray::Mentioned };
            let is_listed = is_apart && (is_at_first_word || !is_sentence);
            return [Some(if is_listed { Stray::Listed } else { in_sentence }), after_number];
        }
        let may_be_mistyped = !is_sentence && (is_among_moves || is_at_first_word) && !is_digits(word);
        let mistyped = (may_be_mistyped && resembles_move(after.variant, word))
            .then(|| if has_begun || after.starts_with_move() { Stray::Mistyped } else { Stray::Mentioned });
        [mistyped, after_number.filter(|_| is_at_first_word && (has_begun || !is_sentence))]
    }
}
