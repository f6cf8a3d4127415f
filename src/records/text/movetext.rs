//! Plays the items of one game into a tree of legal moves.

use super::ambiguity::{self, Choices, Failure};
use super::items::{Item, Stray};
use super::numbering::Numbering;
use super::tokens::Number;
use super::words::{has_digits, normalized};
use crate::game::Game;
use crate::records::{Fault, MAX_GAME_MOVES, MAX_NESTING, Node, Variation, half_moves_before};

/// Gives the legal moves that a word fits, of which there is at least one, or the reason that there is none.
pub type ReadMove<'a, G> = &'a dyn Fn(&G, &str) -> Result<Vec<<G as Game>::Move>, String>;

const IN_REMARK: &str =
    "this stands in a remark: start a line with it if it was played, or put braces round the remark";

/// The moves of `items` from `start`. Unless it `is_usual_start`, the first move may have any number.
pub fn read<G: Game>(
    items: &[Item],
    start: G,
    is_usual_start: bool,
    read_move: ReadMove<G>,
) -> Result<Variation<G::Move>, Failure> {
    ambiguity::only_reading(|choices| {
        let mut reader = Reader {
            read_move,
            choices,
            numbering: Numbering::new(
                start.side_to_move(),
                half_moves_before(&start) / 2 + 1,
                !is_usual_start,
            ),
            line: OpenLine::new(start),
            outer: Vec::new(),
            moves: 0,
            skipped: None,
            mentioned: None,
        };
        match items.iter().try_for_each(|item| reader.add(item)).and_then(|()| reader.finish()) {
            Ok(()) => Ok(reader.line.variation),
            Err(fault) => Err(Failure { fault, moves: reader.moves }),
        }
    })
}

/// The main line or a variation, while it is being read.
struct OpenLine<'a, G: Game> {
    variation: Variation<G::Move>,
    /// The positions before and after its last move.
    before: G,
    position: G,
    last_word: &'a str,
    /// Its latest move number, and the moves since.
    number: Option<(Number, usize)>,
}

impl<G: Game> OpenLine<'_, G> {
    fn new(position: G) -> Self {
        Self { variation: Variation::default(), before: position, position, last_word: "", number: None }
    }

    /// A fault in `word`, under the number that the text gives its move.
    fn fault(&self, word: &str, cause: impl ToString) -> Fault {
        let mut fault = Fault::in_move(&self.position, word, cause);
        if let (Fault::Move { number, .. }, Some((written, moves))) = (&mut fault, self.number) {
            *number = written.value.saturating_add((moves + usize::from(written.is_second)) / 2);
        }
        fault
    }
}

struct Reader<'a, G: Game> {
    read_move: ReadMove<'a, G>,
    choices: &'a mut Choices,
    numbering: Numbering,
    line: OpenLine<'a, G>,
    /// The lines that `line` is nested in.
    outer: Vec<OpenLine<'a, G>>,
    moves: usize,
    /// The error for a move inside a remark. It is dropped if the next move number shows that none is missing.
    skipped: Option<Fault>,
    /// The same for a move in a sentence above the game. It counts only if the first move seems to be missing.
    mentioned: Option<Fault>,
}

impl<'a, G: Game> Reader<'a, G> {
    fn add(&mut self, item: &'a Item) -> Result<(), Fault> {
        match item {
            Item::Number(number) => self.line.number = Some((*number, 0)),
            Item::Move(word) => self.play(word)?,
            Item::MoveAfterRemark(word) if self.is_next_move(word) => self.play(word)?,
            Item::MoveAfterRemark(word) => {
                self.line.variation.remark(word);
                self.skip(word, Stray::Listed);
            }
            Item::Stray(word, kind) => self.skip(word, *kind),
            Item::SpacedMove(text) => return Err(self.line.fault(text, "a move cannot have spaces in it")),
            // Our PGN starts each further line of a comment with a space.
            Item::Comment(text) | Item::Remark(text) => {
                self.line.variation.remark(&text.replace("\n ", "\n"))
            }
            Item::UnclosedComment => return Err(Fault::Unclosed("a comment")),
            Item::Glyph(glyph) => {
                if let Some(node) = self.line.variation.nodes.last_mut() {
                    node.glyphs.push(*glyph);
                }
            }
            Item::Open if self.line.variation.nodes.is_empty() => return Err(Fault::StrayVariation),
            Item::Open if self.outer.len() == MAX_NESTING => return Err(Fault::TooDeep),
            Item::Open => {
                let inner = OpenLine::new(self.line.before);
                self.outer.push(std::mem::replace(&mut self.line, inner));
            }
            Item::Close => {
                let outer = self.outer.pop().ok_or(Fault::StrayVariation)?;
                let inner = std::mem::replace(&mut self.line, outer).variation;
                match self.line.variation.nodes.last_mut() {
                    Some(node) if !inner.nodes.is_empty() => node.variations.push(inner),
                    _ => self.line.variation.remark(&inner.comment),
                }
            }
            Item::Result(_) | Item::End => {}
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Fault> {
        if !self.outer.is_empty() {
            return Err(Fault::Unclosed("a variation"));
        }
        self.skipped.take().or(self.mentioned.take().filter(|_| self.moves == 0)).map_or(Ok(()), Err)
    }

    fn play(&mut self, word: &'a str) -> Result<(), Fault> {
        self.check_number(word)?;
        let fitting = (self.read_move)(&self.line.position, &normalized(word));
        let line = &mut self.line;
        let fitting =
            fitting.map_err(|cause| self.skipped.take().unwrap_or_else(|| line.fault(word, cause)))?;
        let ambiguous = || {
            let [first, second] = [0, 1].map(|index| line.position.move_text(fitting[index], G::RANKS));
            line.fault(
                word,
                format!("this fits both {first} and {second}, and the later moves do not tell which"),
            )
        };
        let mv = fitting[if fitting.len() > 1 { self.choices.choose(fitting.len(), ambiguous) } else { 0 }];
        if self.moves == MAX_GAME_MOVES {
            return Err(Fault::TooManyMoves);
        }
        line.variation.nodes.push(Node::new(mv));
        (line.before, line.last_word) = (line.position, word);
        line.position.play(mv);
        line.number = line.number.map(|(number, moves)| (number, moves + 1));
        self.moves += 1;
        Ok(())
    }

    /// Checks the number that stands directly before `word` in the main line.
    fn check_number(&mut self, word: &str) -> Result<(), Fault> {
        let (Some((number, 0)), []) = (self.line.number, &self.outer[..]) else { return Ok(()) };
        let plies = self.line.variation.nodes.len();
        let skipped = self.skipped.take().or(self.mentioned.take());
        if let Some(fault) = skipped.filter(|_| !self.numbering.expects(number, plies)) {
            Err(fault)
        } else if self.numbering.accept(number, plies) {
            Ok(())
        } else {
            let cause =
                format!("this number cannot follow {plies} plies: a move is missing, extra or misnumbered");
            Err(self.line.fault(word, cause))
        }
    }

    fn is_legal(&self, position: &G, word: &str) -> bool {
        (self.read_move)(position, &normalized(word)).is_ok()
    }

    /// Whether `word` is the move that the latest number still lacks, and no alternative to the one before.
    fn is_next_move(&self, word: &str) -> bool {
        let OpenLine { before, position, last_word, number, .. } = &self.line;
        let is_reply = || has_digits(word) != has_digits(last_word) || !self.is_legal(before, word);
        match number {
            Some((_, 0)) => self.is_legal(position, word),
            Some((Number { is_second: false, .. }, 1)) => self.is_legal(position, word) && is_reply(),
            _ => false,
        }
    }

    /// Notes that `word` is not played, if it may have been meant as a move of the game.
    fn skip(&mut self, word: &str, kind: Stray) {
        let cause = match kind {
            _ if self.skipped.is_some() => return,
            Stray::Listed => IN_REMARK,
            Stray::Mentioned if self.moves == 0 && self.mentioned.is_none() => IN_REMARK,
            Stray::Mistyped => "this is not a move in any notation that wuxiang reads",
            Stray::InSentence if self.is_next_move(word) => IN_REMARK,
            Stray::AfterNumber(number) if self.numbering.expects(number, self.line.variation.nodes.len()) => {
                if self.is_legal(&self.line.position, word) {
                    IN_REMARK
                } else {
                    "this is not a legal move"
                }
            }
            Stray::AfterSemicolon if self.is_legal(&self.line.position, word) => {
                "a semicolon makes this a comment: remove it, or use braces"
            }
            _ => return,
        };
        let slot = if kind == Stray::Mentioned { &mut self.mentioned } else { &mut self.skipped };
        *slot = Some(self.line.fault(word, cause));
    }
}
