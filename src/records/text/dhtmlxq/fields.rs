//! Finds each game's fields in a stream of text: `[DhtmlXQ_red]...[/DhtmlXQ_red]`, and the `[0_1_0]...[/0_1_0]` and
//! `var DhtmlXQ_movelist = '...'` of a page's script.

use std::collections::{HashMap, VecDeque};
use std::io::{self, BufRead, Read};

use crate::records::text::prose::{count_words, is_movetext};
use crate::records::{Fault, MAX_GAME_BYTES};
use crate::variants::Variant;

/// The values that are not empty, by their names in lower case.
pub type Fields = HashMap<String, String>;

#[derive(Default)]
struct Game {
    fields: Fields,
    bytes: usize,
    fault: Option<Fault>,
    /// Whether it has a field for moves or a position, if only an empty one.
    is_game: bool,
    /// Whether `[DhtmlXQ]` began it.
    is_opened: bool,
    is_closed: bool,
}

#[derive(Default)]
struct Scanner {
    done: VecDeque<Result<Fields, Fault>>,
    game: Game,
    /// The name and the text so far of the field under way.
    field: Option<(String, String)>,
    is_page: bool,
    in_script: bool,
    has_text_games: bool,
}

/// The games of `input`, of which only one is in memory at a time.
pub fn games(mut input: impl BufRead) -> impl Iterator<Item = io::Result<Result<Fields, Fault>>> {
    let (mut scanner, mut is_drained) = (Scanner::default(), false);
    std::iter::from_fn(move || {
        while scanner.done.is_empty() && !is_drained {
            let mut piece = Vec::new();
            match input.by_ref().take(MAX_GAME_BYTES as u64).read_until(b'[', &mut piece) {
                Ok(0) => {
                    is_drained = true;
                    scanner.finish();
                }
                Ok(_) => scanner.add(&String::from_utf8_lossy(piece.strip_suffix(b"[").unwrap_or(&piece))),
                Err(error) => return Some(Err(error)),
            }
        }
        scanner.done.pop_front().map(Ok)
    })
}

impl Scanner {
    /// Takes in the text from one `[` to the next.
    fn add(&mut self, piece: &str) {
        // Scripts break the marks up, so that they do not find themselves in the page.
        let piece = piece.replace("'+'", "");
        let (mark, text) = piece.split_once(']').filter(|(mark, _)| mark.len() < 40).unwrap_or(("", &piece));
        let mark = mark.to_ascii_lowercase();
        let is_branch = |mark: &str| {
            mark.split('_').count() == 3 && mark.split('_').all(|part| part.parse::<u32>().is_ok())
        };
        let bare = mark.trim_start_matches('/');
        if !bare.starts_with("dhtmlxq") && !is_branch(bare) {
            return match &mut self.field {
                Some((_, value)) if value.len() <= MAX_GAME_BYTES => value.extend(["[", &piece]),
                Some(_) => {}
                None => self.add_outside(&piece),
            };
        }
        if let Some((name, value)) = self.field.take() {
            self.set(name, &value);
        }
        match mark.strip_prefix("dhtmlxq_") {
            Some(name) => return self.field = Some((name.to_owned(), text.to_owned())),
            None if is_branch(&mark) => return self.field = Some((format!("move_{mark}"), text.to_owned())),
            None if mark.starts_with("dhtmlxq") => {
                // A script may come before the block that it belongs to.
                if self.game.is_opened || !self.is_page {
                    self.end_game();
                }
                self.game.is_opened = true;
            }
            None => self.game.is_closed |= !bare.contains('_'),
        }
        self.add_outside(text);
    }

    fn add_outside(&mut self, text: &str) {
        let lower = text.to_ascii_lowercase();
        self.is_page |= ["<html", "<script", "<div"].iter().any(|element| lower.contains(element));
        self.in_script = lower.rfind("<script").max(lower.rfind("var dhtmlxq_")) > lower.rfind("</script")
            || (self.in_script && !lower.contains("</script"));
        for name in ["movelist", "binit"] {
            let variable = format!("var dhtmlxq_{name}");
            let assigned = lower.split(&variable).skip(1).filter_map(|after| {
                let value = after.trim_start().strip_prefix('=')?.trim_start().strip_prefix(['\'', '"'])?;
                value
                    .split(['\'', '"'])
                    .next()
                    .filter(|value| value.starts_with(|c: char| c.is_ascii_digit()))
            });
            for value in assigned {
                let was_in_script = std::mem::replace(&mut self.in_script, true);
                self.set(name.to_owned(), value);
                self.in_script = was_in_script;
            }
        }
        // A page shows its game as text too. In a plain file, such moves may be another game.
        let is_moves =
            |line: &str| is_movetext(Variant::Xiangqi, line) && count_words(Variant::Xiangqi, line).0 > 1;
        self.has_text_games |= !self.is_page && text.lines().any(is_moves);
    }

    fn set(&mut self, name: String, value: &str) {
        let name = if name == "move_0_1_0" { "movelist".to_owned() } else { name };
        let value = html_escape::decode_html_entities(value.trim());
        let earlier = self.game.fields.get(&name).filter(|_| !value.is_empty());
        let is_inside = self.game.is_opened && (!self.game.is_closed || self.in_script);
        match earlier {
            Some(earlier) if *earlier == value && (is_inside || self.in_script) => return,
            Some(_)
                if is_inside
                    && (name.starts_with("move") || matches!(&*name, "binit" | "fen" | "result")) =>
            {
                self.game.fault.get_or_insert(Fault::in_header(&name, "this field has two different values"));
            }
            Some(_) if is_inside => return,
            Some(_) => self.end_game(),
            None => {}
        }
        self.game.is_game |= name.starts_with("move") || name == "binit" || name == "fen";
        self.game.bytes += name.len() + value.len();
        if self.game.bytes > MAX_GAME_BYTES {
            self.game.fault = Some(Fault::TooLarge);
        } else if !value.is_empty() {
            self.game.fields.insert(name, value.into_owned());
        }
    }

    fn end_game(&mut self) {
        let Game { fields, fault, is_game, .. } = std::mem::take(&mut self.game);
        if is_game || fields.contains_key("result") {
            self.done.push_back(fault.map_or(Ok(fields), Err));
        }
    }

    fn finish(&mut self) {
        if self.field.take().is_some() {
            (self.game.is_game, self.game.fault) = (true, Some(Fault::Truncated));
        }
        self.end_game();
        self.done.extend(self.has_text_games.then(|| Err(Fault::mixed_formats())));
    }
}
