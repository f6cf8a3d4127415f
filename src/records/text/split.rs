//! Groups the lines of a text into games.
//!
//! A game ends where the next begins: at a header or a position after its moves, at a tag that it has already, at a
//! second move 1, or at moves after its result. No line replaces an earlier one.

use std::collections::{HashMap, VecDeque};
use std::io::{self, BufRead};

use super::commentary::{self, Layout};
use super::items::{Item, MAX_ITEMS, Stray};
use super::labels::Labels;
use super::lines::{Kind, Line, Lines, Start};
use super::result;
use super::tokens::Number;
use super::words::{normalized, variant_after_move, variant_after_tag};
use crate::connect::spelling::PositionList;
use crate::game::Side;
use crate::records::{Fault, Tags};
use crate::variants::Variant;

/// Tags that no game has twice with different values.
const UNIQUE_TAGS: [&str; 5] = ["red", "white", "black", "result", "variant"];
/// Tags that, repeated in a later paragraph, show it to be the next game's header.
const HEADER_TAGS: [&str; 7] = ["event", "game", "title", "site", "date", "round", "format"];

/// The text of one game, or of what lies between games.
#[derive(Clone, Default)]
pub struct GameText {
    /// The number of its first line.
    pub line: usize,
    pub tags: Tags,
    /// Whether any of the tags was in PGN's form.
    pub is_pgn: bool,
    pub variant: Option<Variant>,
    pub items: Vec<Item>,
    /// Results under a label after the moves.
    pub late_results: Vec<String>,
    pub fault: Option<Fault>,
}

/// A place in the current game, at which the next may turn out to have begun.
#[derive(Clone, Copy, Default)]
struct Mark {
    line: usize,
    tags: usize,
    items: usize,
    is_pgn: bool,
}

/// What is known of the current game.
#[derive(Default)]
struct State {
    /// The place of each tag, by its name in lower case.
    names: HashMap<String, usize>,
    has_diagram: bool,
    has_moves: bool,
    /// The number of the next move, and how the lines so far write theirs.
    next_number: Option<Number>,
    layout: Option<Layout>,
    follows_moves: bool,
    /// What is open and must be closed.
    unclosed: Option<&'static str>,
    is_over: bool,
    /// Whether any item is a result other than `*`.
    has_result: bool,
    /// The latest paragraph of the header.
    paragraph: Mark,
    /// Prose at the end, which is the next game's title if there is a next game.
    title: Option<Mark>,
}

/// The games of a text, of which only one is in memory at a time.
#[derive(Default)]
pub struct Splitter<'a> {
    lines: Lines<'a>,
    default: Variant,
    done: VecDeque<GameText>,
    is_finished: bool,
    game: GameText,
    state: State,
    line: usize,
    /// Whether a game with moves has lacked players, so that labels may be standing below their games.
    has_unlabelled_game: bool,
    openings: PositionList,
}

impl Iterator for Splitter<'_> {
    type Item = io::Result<GameText>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.done.is_empty() && !self.is_finished {
            self.lines.set_variant(if self.state.is_over { self.default } else { self.variant() });
            self.add_commentary();
            match self.lines.pop() {
                Some(line) => self.add_line(line),
                None => self.finish(),
            }
        }
        self.done.pop_front().map(Ok).or_else(|| self.lines.input.error.take().map(Err))
    }
}

impl<'a> Splitter<'a> {
    pub fn new(input: impl BufRead + 'a, default: Variant) -> Self {
        Self { lines: Lines::new(input), default, ..Self::default() }
    }

    fn variant(&self) -> Variant {
        self.game.variant.unwrap_or(self.default)
    }

    fn has_tag(&self, lower_case_name: &str) -> bool {
        self.state.names.contains_key(lower_case_name)
    }

    fn is_past_header(&self) -> bool {
        self.state.has_moves || self.state.is_over
    }

    fn here(&self) -> Mark {
        let GameText { tags, items, is_pgn, .. } = &self.game;
        Mark { line: self.line, tags: tags.0.len(), items: items.len(), is_pgn: *is_pgn }
    }

    /// Ends the game at `mark`. What has come since is the next one's.
    fn cut_at(&mut self, mark: Mark) {
        let (tags, items) = (self.game.tags.0.split_off(mark.tags), self.game.items.split_off(mark.items));
        let is_pgn = std::mem::replace(&mut self.game.is_pgn, mark.is_pgn) && !tags.is_empty();
        let next = GameText { line: mark.line, is_pgn, ..GameText::default() };
        let (mut game, state) = (std::mem::replace(&mut self.game, next), std::mem::take(&mut self.state));
        let has_players = Side::BOTH.iter().any(|&side| game.tags.player(side).is_some());
        let is_bare_header = !state.has_moves && !game.is_pgn && game.tags.get("FEN").is_none();
        let is_misplaced = self.has_unlabelled_game && has_players && is_bare_header;
        let misplaced = || is_misplaced.then(|| Fault::stray_players(&game.tags));
        game.fault = game.fault.take().or(state.unclosed.map(Fault::Unclosed)).or_else(misplaced);
        self.has_unlabelled_game |= state.has_moves && !has_players;
        if game.is_pgn || !is_bare_header {
            self.lines.input.note_progress();
        }
        self.done.push_back(game);
        self.push_items(items);
        tags.into_iter().for_each(|(name, value)| self.push_tag(name, value));
    }

    fn cut(&mut self) {
        self.cut_at(self.state.title.unwrap_or(self.here()));
    }

    /// At the end of the input. If that was an error, the current game may be incomplete, and is dropped.
    fn finish(&mut self) {
        if self.state.is_over {
            self.cut();
        }
        if self.lines.input.error.is_none() {
            self.cut_at(self.here());
        }
        self.is_finished = true;
    }

    fn fail(&mut self, fault: Fault) {
        if self.state.is_over {
            self.cut();
        }
        self.state.title = None;
        self.game.fault.get_or_insert(fault);
    }

    fn push_items(&mut self, items: impl IntoIterator<Item = Item>) {
        let before = self.game.items.len();
        self.game.items.extend(items.into_iter().take(MAX_ITEMS + 1 - before));
        let is_result = |item: &Item| matches!(item, Item::Result(result) if *result != "*");
        self.state.has_result |= self.game.items[before..].iter().any(is_result);
        if self.game.items.len() > MAX_ITEMS {
            self.game.fault.get_or_insert(Fault::TooLarge);
        }
    }

    fn push_tag(&mut self, name: String, value: String) {
        self.game.variant = Some(variant_after_tag(self.variant(), &name, &value));
        self.state.names.entry(name.to_ascii_lowercase()).or_insert(self.game.tags.0.len());
        self.game.tags.0.push((name, value));
    }

    /// Makes comments of the next lines, if they interrupt the numbered moves of a game of Xiangqi.
    fn add_commentary(&mut self) {
        let State { has_moves, follows_moves, is_over, layout, next_number: expected, .. } = self.state;
        let is_labelled = !has_moves && !self.game.is_pgn && !self.state.names.is_empty();
        if is_over || self.variant() != Variant::Xiangqi || (expected.is_none() && !is_labelled) {
            return;
        }
        let may_interrupt = self.lines.peek(0).is_some_and(|line| match line.kind {
            Kind::Moves(_) => line.may_be_commentary(!follows_moves),
            Kind::Labels(_) | Kind::Position(_) => has_moves,
            _ => false,
        });
        let length =
            if may_interrupt { commentary::length(&mut self.lines, expected, layout) } else { Ok(0) };
        for _ in 0..length.map_err(|fault| self.fail(fault)).unwrap_or_default() {
            let comment = self.lines.pop().map(|line| Item::Comment(line.text));
            self.push_items(comment);
        }
    }

    fn add_line(&mut self, mut line: Line) {
        self.line = line.number;
        if self.game.line == 0 {
            self.game.line = line.number;
        }
        let (is_alternative, first_number) = (commentary::is_alternative(&line), line.first_number());
        let is_moves = matches!(line.kind, Kind::Moves(_));
        match std::mem::replace(&mut line.kind, Kind::Rule) {
            Kind::Tag(tag) => {
                self.add_tag(tag.name, tag.value, true, line.follows_blank);
                self.state.unclosed = self.state.unclosed.or((!tag.is_closed).then_some("a tag"));
            }
            Kind::Labels(labels) => self.add_labels(labels, &line),
            Kind::Position(start) => self.add_position(start, &line),
            Kind::Moves(items) => self.add_moves(items, first_number.filter(|_| !is_alternative), &line),
            Kind::Prose(items) => self.add_prose(items, &line),
            // Programs sign their PGN files under a rule.
            Kind::Rule if self.state.has_moves => self.state.is_over |= self.game.is_pgn,
            // XQStudio ends its header with one.
            Kind::Rule => self.state.layout = Some(Layout::XQSTUDIO),
            Kind::WxfStart => {
                if self.is_past_header() {
                    self.cut();
                }
                self.state.unclosed = Some("START{");
            }
            Kind::Unreadable(fault) => self.fail(fault),
        }
        if first_number.is_some() && line.is_first_part {
            self.state.layout = Some(Layout::of(&line));
        }
        if is_moves || !line.text.starts_with(['{', ';']) {
            self.state.follows_moves = is_moves;
        }
    }

    fn add_tag(&mut self, name: String, value: String, is_pgn: bool, follows_blank: bool) {
        if self.is_past_header() {
            self.cut();
        }
        if follows_blank {
            self.state.paragraph = self.state.title.unwrap_or(self.here());
        }
        let key = name.to_ascii_lowercase();
        if let Some(&earlier) = self.state.names.get(&key) {
            let (tags, is_unique) = (&self.game.tags.0, UNIQUE_TAGS.contains(&&*key));
            let opens_header = key == "fen" || (earlier == 0 && tags.last() != tags.first());
            if (opens_header || is_unique || HEADER_TAGS.contains(&&*key))
                && earlier < self.state.paragraph.tags
            {
                self.cut_at(self.state.paragraph);
            } else if opens_header {
                self.cut();
            } else if is_unique && tags[earlier].1 != value {
                let cause = format!("the header has {name} already, as {:?}", tags[earlier].1);
                self.fail(Fault::in_header(&value, cause));
            }
        }
        (self.game.is_pgn, self.state.title) = (self.game.is_pgn || is_pgn, None);
        self.push_tag(name, value);
    }

    fn add_labels(&mut self, labels: Labels, line: &Line) {
        // After the moves, `黑方：` may begin a remark on Black's play.
        let is_remark = matches!(&labels.tags[..], [("Red" | "Black", value)] if value.contains('，'));
        if is_remark && self.state.has_moves && !self.state.is_over {
            return self.add_prose(vec![Item::Remark(line.text.clone())], line);
        }
        let is_alone = labels.tags.len() == 1;
        for (index, (name, value)) in labels.tags.into_iter().enumerate() {
            let follows_blank = line.follows_blank && index == 0;
            let restates_pgn = self.game.is_pgn
                && self.has_tag(&name.to_ascii_lowercase())
                && !self.is_past_header()
                && name != "FEN";
            if name == "Result" && (restates_pgn || self.is_late_result(is_alone, follows_blank)) {
                self.state.title = None;
                self.game.late_results.push(value);
            } else if restates_pgn {
                self.push_items([Item::Comment(format!("{name}: {value}"))]);
            } else if !value.is_empty() {
                self.add_tag(name.to_owned(), value, false, follows_blank);
            } else if self.is_past_header() && name != "Result" {
                self.cut();
            }
        }
        self.push_items(labels.others.into_iter().map(Item::Remark));
    }

    fn has_result(&self) -> bool {
        self.state.is_over && self.state.has_result
    }

    /// Whether a labelled result is that of the moves before it, and not the first line of the next header.
    fn is_late_result(&mut self, is_alone: bool, follows_blank: bool) -> bool {
        let continues =
            |next: &Line| !next.follows_blank && matches!(next.kind, Kind::Labels(_) | Kind::Moves(_));
        let had_one_first = self.state.names.get("result") == Some(&0);
        self.state.has_moves
            && !(follows_blank && self.game.is_pgn && self.has_result())
            && !((follows_blank || had_one_first) && (!is_alone || self.lines.peek(0).is_some_and(continues)))
    }

    fn add_position(&mut self, Start { fen, is_diagram, notes }: Start, line: &Line) {
        // A diagram and a FEN of the same board are one position.
        let board = |fen: &str| fen.split(' ').next().map(String::from);
        let is_pair = !self.is_past_header() && is_diagram != self.state.has_diagram;
        if is_pair && self.game.tags.get("FEN").is_some_and(|earlier| board(earlier) == board(&fen)) {
            if !is_diagram {
                self.game.tags.set("FEN", fen);
            }
            return self.push_items(notes);
        }
        self.add_tag("FEN".to_owned(), fen, false, line.follows_blank);
        // A caption may have a number, as in `1. 七星聚会`, or name an opening by its moves.
        let is_harmless =
            |item: &&mut Item| matches!(item, Item::Stray(_, Stray::AfterNumber(_) | Stray::Mentioned));
        self.game.items.iter_mut().filter(is_harmless).for_each(|item| *item = Item::Remark(String::new()));
        let has_caption = !self.game.items.is_empty();
        self.push_items(notes);
        // Where captions stand above their positions, the next lines are the next one's.
        self.state.title = has_caption.then(|| Mark { line: self.line + 1, ..self.here() });
        self.state.has_diagram = is_diagram;
    }

    fn add_moves(&mut self, mut items: Vec<Item>, first_number: Option<Number>, line: &Line) {
        let repeats_end = matches!(items.first(), Some(Item::Result(_) | Item::End)) && !line.follows_blank;
        let is_past_move_one = self.state.has_moves && self.state.next_number != Some(Number::FIRST.next());
        if (self.state.is_over && !repeats_end) || (first_number == Some(Number::FIRST) && is_past_move_one) {
            self.cut();
        }
        let first_word = items.first().and_then(Item::word).map(String::from);
        if let (Variant::Connect(board), Some(_)) = (self.default, &first_word)
            && self.state.names.is_empty()
            && !self.state.has_moves
            && !line.text.contains('@')
        {
            // In a book of connect-N, a line of bare columns is an opening.
            items = match self.openings.read(board, &normalized(&line.text)) {
                Ok(listed) => {
                    listed.moves.iter().map(|&word| Item::Move(word.into())).chain([Item::End]).collect()
                }
                Err(cause) => return self.fail(Fault::in_header(&line.text, cause)),
            };
        }
        // After prose, a line of moves that lacks its number may be part of that prose.
        let lacks_number =
            !self.state.follows_moves && self.state.next_number.is_some_and(|next| !next.is_second);
        let stray = first_word
            .filter(|_| lacks_number && !line.is_in_variation && self.variant() == Variant::Xiangqi);
        self.push_items(stray.map(|word| Item::Stray(word, Stray::Listed)));
        if let (false, Some(word)) = (self.state.has_moves, items.iter().find_map(Item::word)) {
            self.game.variant = Some(variant_after_move(self.variant(), word));
        }
        let State { has_moves, unclosed, is_over, names, .. } = &mut self.state;
        *has_moves |= line.moves > 0;
        // A tag that lacks its bracket does no harm if moves follow.
        unclosed.take_if(|what| (*what == "a tag" && *has_moves) || items.last() == Some(&Item::End));
        let is_game = *has_moves || self.game.is_pgn || names.contains_key("fen");
        *is_over |=
            is_game && unclosed.is_none() && matches!(items.last(), Some(Item::Result(_) | Item::End));
        (self.state.title, self.state.next_number) = (None, line.next_number);
        self.push_items(items);
    }

    /// Prose at the end of a game is the next one's title, unless it says something about this one.
    fn add_prose(&mut self, items: Vec<Item>, line: &Line) {
        if items.last() == Some(&Item::UnclosedComment) {
            self.fail(Fault::Unclosed("a comment"));
            return self.state.is_over = true;
        } else if line.text.starts_with("DIAGRAM") && line.text.contains('{') && !self.has_tag("fen") {
            return self.fail(Fault::in_start("a WXF DIAGRAM is not read: give a FEN line"));
        }
        let State { has_moves, is_over, title, .. } = self.state;
        let is_comment = line.text.starts_with('{') && !(is_over && line.follows_blank);
        let is_result = || {
            has_moves
                && result::of_remark(&line.text, Side::First).is_some()
                && !(line.follows_blank && self.has_result())
        };
        let may_be_move = |item: &Item| match item {
            Item::Stray(_, kind) => has_moves || !matches!(kind, Stray::AfterNumber(_)),
            _ => false,
        };
        // The text of a PGN game that has no other must have been meant as its moves.
        let is_only_text = self.game.is_pgn && !has_moves && !self.has_tag("fen");
        self.state.title = match title {
            _ if !line.is_first_part || is_comment => title,
            _ if is_result() || (!is_over && (is_only_text || items.iter().any(may_be_move))) => None,
            None if is_over => Some(self.here()),
            _ if line.follows_blank && !is_over => Some(self.here()),
            _ => title,
        };
        self.push_items(items);
    }
}
