//! Results in words, as `红胜`, `黑先负`, `和棋` and `Black resigns`, and as scores.

use super::items::Item;
use super::words::normalized;
use crate::game::{Outcome, Side};
use crate::records::Fault;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    Player(Side),
    /// Whoever moves first in this game, or second.
    Mover(Side),
    Wins,
    Loses,
    Draws,
    Filler,
}

/// Longer spellings come before those that they start with.
const WORDS: [(Word, &str); 8] = [
    (Word::Player(Side::First), "红 紅 red white đỏ"),
    (Word::Player(Side::Second), "黑 black đen"),
    (Word::Mover(Side::First), "先"),
    (Word::Mover(Side::Second), "后 後"),
    (Word::Wins, "胜 勝 赢 贏 wins win won thắng"),
    (Word::Loses, "负 負 输 輸 败 敗 弃权 棄權 loses lost resigns resigned forfeits thua"),
    (Word::Draws, "和 平局 drawn draw hòa hoà"),
    (
        Word::Filler,
        "方 棋 局 手 认 認 告 判 获 獲 成 议 議 言 超时 超時 至此 结果 結果 主变 主變 result agreed on time",
    ),
];

/// Tournaments in China give two points for a win.
const SCORES: [(&str, Option<Side>); 3] = [
    ("1-0 2-0", Some(Side::First)),
    ("0-1 0-2", Some(Side::Second)),
    ("1/2-1/2 1/2 ½-½ ½ 0.5-0.5 1-1", None),
];

/// What a text says of a game's result.
struct Stated {
    /// As PGN writes it.
    result: &'static str,
    /// Whether it says nothing else.
    is_all: bool,
}

/// A result that does not say who won.
struct Unclear;

/// The result in `text`, of a game in which `first` moves first.
fn stated(text: &str, first: Side) -> Result<Option<Stated>, Unclear> {
    let text = normalized(text).to_lowercase();
    let found = |winner, is_all| Ok(Some(Stated { result: Outcome::result_text(winner), is_all }));
    let score = |text: &str| {
        let text = text.replace(':', "-").replace(char::is_whitespace, "");
        SCORES.iter().find(|(scores, _)| scores.split(' ').any(|score| score == text)).map(|score| score.1)
    };
    let mut parts = text.split(|c: char| c.is_whitespace() || "(),;[]".contains(c));
    if let Some(winner) = score(&text) {
        return found(winner, true);
    }
    let (words, is_all) = words(&text);
    if let Some(winner) = parts.find_map(score) {
        return found(winner, is_all);
    }
    let Some(verb) = words.iter().position(|word| matches!(word, Word::Wins | Word::Loses)) else {
        return if words.contains(&Word::Draws) { found(None, is_all) } else { Ok(None) };
    };
    let before = || words[..verb].iter().rev();
    let player = before().find_map(|word| if let Word::Player(side) = *word { Some(side) } else { None });
    let mover = before().find_map(|word| match *word {
        Word::Mover(order) => Some(if order == Side::First { first } else { !first }),
        _ => None,
    });
    // In `甲先胜乙` the first mover is meant, and in `红方胜` Red.
    let side = player.or(mover).ok_or(Unclear)?;
    found(Some(if words[verb] == Word::Wins { side } else { !side }), is_all)
}

/// The known words of `text`, and whether it has no others.
fn words(mut text: &str) -> (Vec<Word>, bool) {
    let (mut words, mut is_all) = (Vec::new(), true);
    while let Some(sign) = text.chars().next() {
        // English words count only whole, or "scored" would name Red.
        let english = text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len());
        let known = WORDS.iter().find_map(|&(word, spellings)| {
            let fits = |spelling: &&str| spelling.len() >= english && text.starts_with(spelling);
            Some((word, spellings.split(' ').find(fits)?.len()))
        });
        words.extend(known.map(|known| known.0));
        is_all &= known.is_some() || !sign.is_alphabetic();
        text = &text[known.map_or(english.max(sign.len_utf8()), |known| known.1)..];
    }
    (words, is_all)
}

/// The result that a remark gives, if it is nothing but that.
pub fn of_remark(text: &str, first: Side) -> Option<&'static str> {
    const MAX_BYTES: usize = 64;
    let stated = stated(Some(text).filter(|text| text.len() <= MAX_BYTES)?, first).ok()??;
    stated.is_all.then_some(stated.result)
}

/// The result between the players of a title, as in `甲 先胜 乙`.
fn of_title(text: &str, first: Side) -> Option<&'static str> {
    text.split_whitespace().filter(|word| word.contains('先')).find_map(|word| of_remark(word, first))
}

/// What the text of a game says about its result.
#[derive(Default)]
pub struct Results {
    /// The results that end the moves, in signs or in words.
    pub at_end: Vec<&'static str>,
    /// A result above the moves, which may be a problem's task.
    pub caption: Option<&'static str>,
}

pub fn of_items(items: &[Item], first: Side) -> Results {
    let is_move = |item: &Item| matches!(item, Item::Move(_));
    let (start, mut depth) = (items.iter().position(is_move).unwrap_or(items.len()), 0_usize);
    let of_prose = |text: &str| {
        let score = || {
            ["1-0", "0-1", "1/2-1/2"]
                .into_iter()
                .find(|score| text.split_whitespace().any(|word| word == *score))
        };
        of_remark(text, first).or_else(score)
    };
    let (mut results, mut last_remarks) = (Results::default(), Vec::new());
    for (index, item) in items.iter().enumerate() {
        match item {
            Item::Open => depth += 1,
            Item::Close => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            Item::Remark(text) if index < start => {
                results.caption =
                    results.caption.or_else(|| of_prose(text)).or_else(|| of_title(text, first));
            }
            Item::Remark(text) => last_remarks.push(text),
            Item::Move(_) | Item::MoveAfterRemark(_) => last_remarks.clear(),
            Item::Result(result) => results.at_end.push(result),
            _ => {}
        }
    }
    results.at_end.extend(last_remarks.into_iter().rev().find_map(|text| of_prose(text)));
    results
}

/// The result in a field that is meant to hold one; `*` if it says that there is none.
pub fn of_field(text: &str, first: Side) -> Result<&'static str, Fault> {
    match text.trim() {
        "W" | "1-0" => Ok("1-0"),
        "L" | "0-1" => Ok("0-1"),
        "D" | "1/2-1/2" => Ok("1/2-1/2"),
        words => match stated(words, first) {
            Ok(Some(stated)) => Ok(stated.result),
            Ok(None) if !words.contains(char::is_numeric) => Ok("*"),
            _ => Err(Fault::in_header(text, "this result does not say which side won")),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_name_the_winner() {
        for (result, spellings) in [
            (
                "1-0",
                "红胜|紅方勝|红先胜|黑先负|黑方认输|红胜黑|黑负红|先胜|2:0|１－０|Black resigns|1-0 (time)",
            ),
            ("0-1", "黑先胜|红方负|红先黑胜|后胜|先負|红方超时，黑方胜|0–1|Đen thắng"),
            ("1/2-1/2", "和棋|红先和|½-½|1-1|Draw"),
            ("*", "未知|*||?|unscored"),
        ] {
            for text in spellings.split('|') {
                assert_eq!(of_field(text, Side::First).ok(), Some(result), "{text}");
            }
        }
        assert_eq!(of_field("先胜", Side::Second).ok(), Some("0-1"));
        assert!(of_field("甲胜", Side::First).is_err() && of_field("3-0", Side::First).is_err());
        assert_eq!(of_remark("红方胜势", Side::First), None);
    }
}
