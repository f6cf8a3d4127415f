//! Headers that are not PGN's: the `红方：胡荣华` of Chinese programs, and the `RED name` of WXF files.

use super::prose::{count_words, is_movetext};
use super::tokens::is_quote;
use crate::game::narrow;
use crate::variants::Variant;

/// Stands for no tag: the moves follow.
const MOVES: &str = "Moves";

/// Each tag, and its other labels.
const LABELS: [(&str, &str); 13] = [
    ("FEN", "局面 初始局面 开始局面"),
    ("Title", "标题 標題 对局名称 對局名稱 game"),
    ("Event", "赛事 賽事 比赛 比賽 赛事名称 比赛名称"),
    ("Round", "轮次 輪次"),
    ("Date", "日期 比赛日期 比賽日期"),
    ("Site", "地点 地點 比赛地点 比賽地點"),
    ("Red", "红方 紅方 红 紅 先手 红方棋手 红方姓名 white đỏ"),
    ("Black", "黑方 黑 后手 後手 黑方棋手 黑方姓名 đen"),
    ("Result", "结果 結果 比赛结果 比賽結果 对局结果 對局結果 棋局结果 胜负 勝負 kếtquả"),
    ("ECCO", ""),
    ("Variant", ""),
    ("Format", ""),
    (MOVES, "着法 著法 走法 棋谱 棋譜"),
];
/// The most characters in a label.
const MAX_LABEL: usize = 7;

/// The tag that `label` stands for.
pub fn tag_named(label: &str) -> Option<&'static str> {
    let label: String =
        label.chars().map(narrow).filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect();
    let fits = |(tag, others): &&(&str, &str)| {
        tag.eq_ignore_ascii_case(&label) || others.split_whitespace().any(|other| other == label)
    };
    LABELS.iter().find(fits).map(|entry| entry.0)
}

/// A line of labelled values.
#[derive(Default)]
pub struct Labels {
    /// Empty values included.
    pub tags: Vec<(&'static str, String)>,
    /// The parts under labels that stand for no tag.
    pub others: Vec<String>,
}

fn is_colon(c: char) -> bool {
    matches!(c, ':' | '：')
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || is_quote(c) || ",，;；|【】[]*-•".contains(c)
}

/// The label that `text` ends in, and where it starts. A player's may follow a value without a gap.
fn last_label(text: &str, follows_value: bool) -> Option<(usize, &'static str)> {
    let starts = text.char_indices().rev().filter(|(_, c)| !c.is_whitespace()).take(MAX_LABEL);
    let label = |(at, _): (usize, char)| {
        let is_apart = at == 0 || text[..at].ends_with(is_separator);
        let is_player = follows_value && matches!(&text[at..], "红方" | "紅方" | "黑方");
        Some((at, tag_named(Some(&text[at..]).filter(|_| is_apart || is_player)?)?))
    };
    starts.filter_map(label).last()
}

/// The labels of `line`, if it starts with one and has a known one, and the moves that follow them.
pub fn read(variant: Variant, line: &str) -> Option<(Labels, &str)> {
    // Each known label's start, tag and value's start.
    let (mut found, mut from) = (Vec::new(), 0);
    for (colon, sign) in line.match_indices(is_colon) {
        let label = last_label(&line[from..colon], !found.is_empty());
        found.extend(label.map(|(at, tag)| (from + at, tag, colon + sign.len())));
        from = colon + sign.len();
    }
    let lead = line[..found.first()?.0].trim_matches(is_separator);
    if !lead.is_empty() && !lead.chars().take(MAX_LABEL).any(is_colon) {
        return None;
    }
    let (mut labels, mut rest) = (Labels { others: vec![lead.into()], ..Labels::default() }, "");
    let ends = found.iter().skip(1).map(|next| next.0).chain([line.len()]);
    for (&(_, tag, start), end) in found.iter().zip(ends) {
        let mut value = &line[start..end];
        let is_moves =
            |at: &usize| count_words(variant, &value[*at..]).0 > 0 && is_movetext(variant, &value[*at..]);
        let moves = if tag == MOVES {
            Some(0)
        } else {
            value.find(" 1.").filter(|_| !matches!(tag, "Title" | "Event"))
        };
        if let Some(at) = moves.filter(is_moves) {
            (value, rest) = (&value[..at], &line[start + at..]);
        }
        let (value, other) = without_unknown_label(value);
        let value =
            value.trim_matches(|c: char| is_separator(c) && !"*-".contains(c) && !is_bracket_of(value, c));
        // In commentary, a side or a position is followed by a colon too.
        let is_commentary = match tag {
            "Red" | "Black" => {
                value.contains(['。', '！', '？'])
                    || matches!(count_words(variant, value), (1.., _) if value.len() > 3 && variant == Variant::Xiangqi)
            }
            "FEN" => !value.is_empty() && !value.contains('/') && !line[..start].contains(['F', 'f']),
            MOVES => !value.is_empty(),
            _ => false,
        };
        if is_commentary {
            return None;
        }
        labels.tags.extend((tag != MOVES).then(|| (tag, value.into())));
        labels.others.push(other.into());
        if !rest.is_empty() {
            break;
        }
    }
    labels.others.retain(|other| !other.is_empty());
    Some((labels, rest))
}

/// Whether `sign` is half of a pair that lies within `value`, as in `红方[689]` or `“杯”赛`.
fn is_bracket_of(value: &str, sign: char) -> bool {
    let pairs = [['[', ']'], ['【', '】'], ['“', '”'], ['「', '」']];
    let value = value.trim();
    let pair =
        pairs.iter().find(|pair| pair.contains(&sign) && pair.iter().all(|&half| value.contains(half)));
    pair.is_some_and(|&[opener, closer]| !(value.starts_with(opener) && value.ends_with(closer)))
}

/// Splits `甲  耗时：2分` before its last word ahead of the colon.
fn without_unknown_label(value: &str) -> (&str, &str) {
    let label = value.find(is_colon).and_then(|colon| value[..colon].rfind(char::is_whitespace));
    let is_label =
        |at: &usize| value[*at..].trim_start().starts_with(|c: char| c.is_alphabetic() && !c.is_ascii());
    let is_wide = |at: &usize| value[..*at].ends_with(char::is_whitespace) || !value[..*at].trim().is_empty();
    label.filter(is_label).filter(is_wide).map_or((value, ""), |at| (&value[..at], value[at..].trim()))
}

/// A line such as `RED  alice ; 1500 ;;`. Outside a WXF header, a wide gap must show that it is no title.
pub fn read_wxf(line: &str, in_header: bool) -> Option<Labels> {
    let (keyword, value) = line.split_at(line.find(|c: char| !c.is_ascii_uppercase()).unwrap_or(line.len()));
    let tag =
        tag_named(Some(keyword).filter(|keyword| keyword.len() <= MAX_LABEL)?).filter(|&tag| tag != MOVES)?;
    let is_spaced = value.is_empty() || value.starts_with(char::is_whitespace);
    if !is_spaced
        || !(in_header
            || tag == "Format"
            || value.len() - value.trim_start().len() > 1
            || value.starts_with('\t'))
    {
        return None;
    }
    let mut fields = value.split(';').map(str::trim);
    let tags = match tag {
        "Red" | "Black" => {
            let name = fields.next().unwrap_or_default();
            let rating = fields.next().filter(|rating| rating.parse::<u16>().is_ok()).unwrap_or_default();
            vec![(tag, name), (if tag == "Red" { "RedElo" } else { "BlackElo" }, rating)]
        }
        _ => vec![(tag, value.trim_matches(|c: char| c.is_whitespace() || c == ';'))],
    };
    Some(Labels {
        tags: tags.into_iter().map(|(tag, value)| (tag, value.into())).collect(),
        others: Vec::new(),
    })
}
