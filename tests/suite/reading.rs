//! Records as people have them: each gives its right games, or a fault that names the cause.

use wuxiang::game::{Game, Ranks, Side};
use wuxiang::records::{self, AnyRecord, Record};

use crate::support::assert_has;

/// What must survive any way of writing a game down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// The board and the side to move.
    pub fen: String,
    pub moves: String,
    pub players: [String; 2],
    pub result: String,
}

fn summary<G: Game>(record: &Record<G>) -> Summary {
    let fen = record.start.fen();
    let fields: Vec<_> = fen.split(' ').collect();
    let moves: Vec<_> =
        record.main_line.nodes.iter().map(|node| record.start.move_text(node.mv, G::RANKS)).collect();
    Summary {
        fen: format!("{} {}", fields[0].split('[').next().unwrap(), fields[1]),
        moves: moves.join(" "),
        players: Side::BOTH.map(|side| record.tags.player(side).unwrap_or_default().to_owned()),
        result: record.tags.get("Result").unwrap_or("*").to_owned(),
    }
}

fn records(bytes: impl AsRef<[u8]>) -> Vec<Result<AnyRecord, String>> {
    let mut games = Vec::new();
    let read =
        records::read(bytes.as_ref(), |game| (games.push(game.map_err(|fault| fault.to_string())), true).1);
    games.extend(read.err().map(|error| Err(error.to_string())));
    games
}

pub fn games(bytes: impl AsRef<[u8]>) -> Vec<Result<Summary, String>> {
    let summarise = |any| match any {
        AnyRecord::Xiangqi(record) => summary(&record),
        AnyRecord::Connect(record) => summary(&record),
    };
    records(bytes).into_iter().map(|game| game.map(summarise)).collect()
}

/// The games in short: any position but the usual start, the moves, the players and a known result.
fn shown(text: &str) -> String {
    let show = |game: Summary| {
        let fen = Some(game.fen).filter(|fen| !wuxiang::xiangqi::START_FEN.starts_with(fen));
        let parts = fen.into_iter().chain([game.moves]).chain(game.players).chain([game.result]);
        parts.filter(|part| !part.is_empty() && part != "*").collect::<Vec<_>>().join(" ")
    };
    let games = games(text).into_iter().map(|game| game.map_or_else(|fault| format!("<{fault}>"), show));
    games.collect::<Vec<_>>().join(" | ")
}

/// In a case, `$A` and `$B` stand for two positions.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let filled = |text: &str| {
        text.replace("$A", "5k3/9/9/9/9/9/9/9/1R7/3K5").replace("$B", "4k4/9/9/9/9/9/9/9/C8/3K5")
    };
    let results = cases.iter().map(|(text, expected)| (text, shown(&filled(text)), filled(expected)));
    let fits = |found: &str, expected: &str| match expected.split_once("<..") {
        Some((before, cause)) => found.starts_with(&format!("{before}<")) && found.contains(cause),
        None => found == expected,
    };
    let wrong: Vec<_> = results.filter(|(_, found, expected)| !fits(found, expected)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn pgn(bytes: impl AsRef<[u8]>) -> String {
    let [Ok(AnyRecord::Xiangqi(record))] = &records(&bytes)[..] else {
        panic!("not one game: {}", String::from_utf8_lossy(bytes.as_ref()))
    };
    records::pgn::write(record, wuxiang::game::Notation::Iccs).replace('\n', " ")
}

#[test]
fn every_position_of_a_list_is_kept() {
    check(&[
        ("$A w - - 0 1\n$B b - - 0 1\n$B b - - 0 1", "$A w | $B b | $B b"),
        ("My endings\n\n# two\n$A w - - bm b1b8; id \"x\";\n\n$B w c0 \"h2e2\";", "$A w | $B w"),
        ("1. $A w\n2. \"$B b\"\n第3题 $A 黑\nFEN：$B", "$A w | $B b | $A b | $B w"),
        ("[FEN \"$A w\"]\n[FEN \"$B w\"]", "$A w | $B w"),
        ("[Red \"a\"]\n[FEN \"$A w\"]\n\n[Event \"2\"]\n[Red \"b\"]\n[FEN \"$B w\"]", "$A w a | $B w b"),
        ("1. 例一\n$A w\n2. 例二\n$B w", "$A w | $B w"),
        ("红先胜\n$A w\n红先和\n$B w", "$A w 1-0 | $B w 1/2-1/2"),
        (
            "$A w moves b1b8 f9e9\nstartpos moves c3c4\nstartpos\n$B w\n1. a1a2",
            "$A w b1b8 f9e9 | c3c4 |  | $B w a1a2",
        ),
        ("$A w - - 0 1; $B b - - 0 1 $A b\n[\"$B w\", \"$A w\"]", "$A w | $B b | $A b | $B w | $A w"),
        ("1. c3c4 g6g5\n$A w", "c3c4 g6g5 | $A w"),
        ("$A w\n4k4/9/9/9/9/9/9/C8/3K5 w", "$A w | <..9 ranks"),
        ("5k3/9/9/9/9/9/9/9/1X7/3K5 w\n1. c3c4", "<..'X' is not a piece"),
        ("局面：5将3/9/9/9/9/9/9/9/1俥7/3帥5 红\n1. 车八进七", "$A w b1b8"),
        ("5将3/9/9/9/9/9/9/9/1车7/3帅5 红\n1. 车八进七", "$A w b1b8"),
        ("5将3/9/9/9/9/9/9/9/1車7/3帅5 红", "<..are Red's"),
        ("7/7/7/7/3p3/3P3 w\n7/7/7/7/7/3P3 b", "7/7/7/7/3p3/3P3 w | 7/7/7/7/7/3P3 b"),
    ]);
    assert_has(
        &pgn("5k3/9/9/9/9/9/9/9/1R7/3K5 w - - hmvc 7; fmvn 21; bm b1b8;"),
        "w - - 7 21\"] [Result \"*\"] [Variant \"xiangqi\"] [Format \"ICCS\"]  {bm b1b8;}",
    );
}

#[test]
fn remarks_are_comments_and_hide_no_move() {
    const MOVES: &str = "c3c4 g6g5 b0c2 h9g7";
    check(&[
        ("1. 兵七进一 卒7进1 对兵局 又名 仙人指路\n2. 马八进七 马8进7", MOVES),
        ("1. 兵七进一 试探 卒7进1 针锋相对 2. 马八进七（稳健） 马8进7*", MOVES),
        (
            "1. 兵七进一① 卒7进1\n也可走炮2平3，红相三进五，马2进1，另有变化。\n2. 马八进七 马8进7\n① 炮二平五，更为激烈。",
            "<..(炮二平五)",
        ),
        (
            "1. 兵七进一② 卒7进1\n如改走 2. 炮二平五 则成中炮\n2. 马八进七 马8进7\n以下炮八平九，车1进1，双方平稳。",
            MOVES,
        ),
        ("1. 兵七进一 卒7进1\n炮二平五是常见的走法，这里不取。\n2. 马八进七 马8进7", MOVES),
        ("[Red \"\"]\n1. c3c4 g6g5\n% h2e2\n2. b0c2 a quiet move\n2... h9g7 += 0:35", MOVES),
        ("1.兵七进一，卒7进1；2.马八进七，马8进7。", MOVES),
        ("1. c3c4\n{a}\ng6g5\n{b}\nb0c2 h9g7", MOVES),
        ("1. c3c4 *\n{open\n\n[Red \"a\"]\n1. g3g4", "c3c4 | <a comment is never closed> | g3g4 a"),
        ("1. c3c4 ; g6g5\n1... g6g5 2. b0c2 h9g7 ; h2e2 is next", MOVES),
        ("1. c3c4 g6g5; 2. b0c2 h9g7", "<..(b0c2): a semicolon makes this a comment"),
        ("红方：\n着法：1. 兵七进一 卒7进1 2. 马八进七 马8进7", MOVES),
        ("1. 兵七进一 卒7进1\n第2回合 马八进七 马8进7", "<..(马八进七): this stands in a remark"),
        ("开局 兵七进一 卒7进1\n2. 马八进七 马8进7", "<..(兵七进一): this stands in a remark"),
        (
            "1. 兵七进一 卒7进1\n3. 马八进七 马8进7",
            "<..move 3 for Red (马八进七): this number cannot follow 2 plies",
        ),
        ("1. 兵七进一\n2. 马八进七 马8进7\n3. 车九进一", "<..this number cannot follow"),
        ("1. 兵七进一 卒7进1\n2. 马八进七 马8迸7", "<..(马8迸7)"),
        ("1. 兵七进一 卒7进1\n2. 马八进七 马 8 进 7", "<..(马 8 进 7)"),
        ("1. C2=5 H 8 + 7 solid\n2. H8+7", "<..a move cannot have spaces"),
        ("1. P5+1 E5+ 2. H2+3", "<..(E5+)"),
        ("1. c3c4 g6g5\n\n2. knight out\n\n[Red \"a\"]\n1. c3c4", "<..(knight)"),
        ("2020/01/02/03\n1) 兵七进一 卒7进1\n黑方：稳健\n2) 马八进七 马8进7", MOVES),
        ("[Red \"a\"]\n1. 4 4 2. 5 3 *", "<..(4)"),
        ("$A w\n解法：车八进七，将6平5，红方占优。", "<..(车八进七)"),
    ]);
    assert_has(
        &pgn("1. 兵七进一 试探 卒7进1\n“对兵”，平稳。\n2. 马八进七（稳健）"),
        "C3-C4 {试探} G6-G5 {“对兵”，平稳。} 2. B0-C2 {稳健}",
    );
}

#[test]
fn a_fen_is_found_wherever_it_stands() {
    check(&[
        ("name;fen\none;$A w - - 0 1\n;$B b - - 0 1", "$A w | $B b"),
        ("board,side\n$A,w\n$B,b\n$A;black;35\n$B\tb\t-35\n$A|黑方", "$A w | $B b | $A b | $B b | $A b"),
        ("side,board\nb,$A\n\"red\",\"$B\"\n$A,a name,黑先", "$A b | $B w | $A b"),
        ("1,$A b,easy\nf9e9,$B b\n1-0;$A w;mate in 3\n单车$A b", "$A b | $B b | $A w 1-0 | $A b"),
        ("$A w,b1b8 f9e9\n$B w,a1a2", "$A w b1b8 f9e9 | $B w a1a2"),
        ("b,$A,w", "$A w"),
        ("b,$A,name,w", "<..names both sides"),
        ("{\n \"fens\": [\n  \"$A w - - 0 0\",\n  \"$B b\"\n ]\n}", "$A w | $B b"),
        ("[\n \"$A w\",\n \"$B b\"\n]", "$A w | $B b"),
        (
            "[{\n\"turn\": \"black\",\n\"board\": \"$A\"\n}, {\"fen\": \"$B\", \"best\": \"a1a2\"}]",
            "$A b | $B w",
        ),
        ("{\"fen\":\"$A w\",\"moves\":[\"b1b8\",\"f9e9\"]}\n{\"fen\":\"$B b\"}", "$A w b1b8 f9e9 | $B b"),
        (r#"{"fen":"5k3\/9\/9\/9\/9\/9\/9\/9\/1R7\/3K5 b"}"#, "$A b"),
        ("https://example.org/#/$A%20b\nsee http://example.org/edit/xiangqi/$B_b_-_-_0_1", "$A b | $B b"),
        ("example.org/?fen=5k3%2F9%2F9%2F9%2F9%2F9%2F9%2F9%2F1R7%2F3K5+b&lang=zh", "$A b"),
        ("[a](https://example.org/$A%20b) and [b](https://example.org/$B%20b)", "$A b | $B b"),
        ("https://example.org/a/1/2/3/4/5/6/7/8/9\n1. c3c4", "c3c4"),
        ("$A 黑先胜", "$A b 0-1"),
        ("```json\n{\"fen\": \"$A b\"}\n```", "$A b"),
        ("1. c3c4 {$A w} g6g5 ; $B w\n; $A b\n2. b0c2", "c3c4 g6g5 b0c2"),
        ("$A\n1. 将6平5 车八进七\n$A\n1... f9e9\n$A\nf9e9", "$A b f9e9 b1b8 | $A b f9e9 | $A b f9e9"),
    ]);
}

#[test]
fn dashes_and_arrows_are_read_as_hyphens() {
    for dash in ["–", "—", "−", "‑", "→", "－", "->"] {
        let cases = [
            ("1. c3-c4 g6-g5 2. b0-c2 h9-g7 1-0", "c3c4 g6g5 b0c2 h9g7 1-0"),
            ("1. C8=5 C8+4 2. C5-1", "b2e2 h7h3 e2e1"),
            ("1. c4-c5 h10-g8好", "c3c4 h9g7"),
            ("1. c3-c4 g6-z5", "<..(g6"),
        ];
        cases.iter().for_each(|(text, expected)| check(&[(&text.replace('-', dash), expected)]));
    }
    check(&[
        ("c3c4→g6g5→b0c2", "c3c4 g6g5 b0c2"),
        ("1. c3c4 g6g5—even", "c3c4 g6g5"),
        ("1. c3c4 g6•g5", "<..(g6•g5)"),
    ]);
}

/// A diagram of `ranks`, in which `.` is an empty point.
fn diagram(ranks: [&str; 10], piece: fn(char) -> String, between: &str) -> String {
    let point = |sign| if sign == '.' { "┼─".to_owned() } else { piece(sign) };
    ranks.map(|rank| rank.chars().map(point).collect::<String>() + "\n").join(between)
}

#[test]
fn a_diagram_is_the_start_position() {
    const EMPTY: &str = ".........";
    let ranks = [".....将...", EMPTY, EMPTY, EMPTY, EMPTY, EMPTY, EMPTY, EMPTY, ".车.......", "...帅....."];
    let bracketed = |sign| if sign == '将' { format!("[{sign}]-") } else { format!("({sign})-") };
    let large = diagram(ranks, bracketed, "│　│＼│／│\n");
    let turned = ranks.map(|rank| rank.chars().rev().collect::<String>());
    let turned = diagram(std::array::from_fn(|index| &*turned[9 - index]), bracketed, "\n");
    let small = diagram(ranks, |sign| sign.to_string().replace('车', "砗"), "").replacen(
        '\n',
        "　砗　车　(黑方行棋)\n",
        1,
    );
    let printed =
        wuxiang::xiangqi::Position::from_fen("5k3/9/9/9/9/9/9/9/1R7/3K5 b").unwrap().diagram(Ranks::FromZero);
    check(&[
        (&format!("黑方 乙\n\n{large}\n红方 甲\n\n  1. 车八进七  将６平５"), "$A w b1b8 f9e9"),
        (&format!("红方：甲\n{large}1. 将６平５\n\n红方：丙\n{turned}"), "$A b f9e9 甲 | $A w 丙"),
        (&format!("红方：甲\n$A b\n{large}"), "$A b 甲"),
        (&format!("{printed}\nFen: $A b"), "$A b"),
        (&format!("{printed}\n1. b1b8"), "$A w b1b8"),
        (&small, "$A b"),
        (&format!("1. c3c4 g6g5\n{large}2. b0c2"), "c3c4 g6g5 b0c2"),
        (&(large.replacen("┼─┼─┼─┼─┼─┼─┼─┼─┼", "┼─┼", 1) + "1. 车八进七"), "<..lines of the diagram"),
    ]);
}

#[test]
fn lines_of_moves_in_commentary_are_comments_if_the_numbers_go_on() {
    for commentary in [
        "两种走法：\n1.炮二平五，快；\n2.相三进五，稳。",
        "两种走法：\n  1. 炮二平五，快；\n  2. 相三进五，稳。",
        "又如：\n炮二平五 马８进７\n各有顾忌。",
        "炮二平五 马８进７",
        "答案\n？？（着法）炮二平五",
        "1.炮二平五 马８进７",
        "又如\n3.炮二平五 炮８平５\n4.马二进三 车９平８",
        "又如：\n  3. 炮二平五 炮８平５",
        "红方：老将\n5k3/9/9/9/9/9/9/9/1R7/3K5 w",
    ] {
        let text = format!(
            "红方: 甲\n  1. 兵七进一  卒７进１    2. 马八进七  马８进７\n\n{commentary}\n\n  3. 车九进一\n"
        );
        check(&[(&text, "c3c4 g6g5 b0c2 h9g7 a0a1 甲")]);
        commentary.lines().for_each(|line| assert_has(&pgn(&text), line.trim()));
    }
    check(&[
        ("1. 兵七进一 …………\n\n1.炮二平五 马８进７\n\n1. ………… 卒７进１", "c3c4 g6g5"),
        ("红方: 甲\n常见的有：\n1.炮二平五，快；\n2.相三进五，稳。\n\n1. 兵七进一", "c3c4 甲"),
        ("红方: 甲\n------\n原着\n1．炮二平五 马8进7\n2．马二进三\n\n  1. 兵七进一", "c3c4 甲"),
        ("1. 兵七进一 卒７进１\n又如：\n炮二平五 马８进７", "<..(炮二平五): this stands in a remark"),
        (
            "1. 兵七进一 卒７进１\n或：\n2. 炮二平五 马８进７\n\n或：\n2. 相三进五 马８进７",
            "<..has this move number too",
        ),
        (
            "1. 兵七进一 卒７进１\n或\n2. 炮二平五 马８进７\n\n2. 相三进五 马２进３\n3. 车九进一",
            "<..cannot follow",
        ),
        ("1. c3c4 g6g5\n\n第二局：\n 1.h2e2 h9g7\n 2.h0g2 i9h9", "c3c4 g6g5 | h2e2 h9g7 h0g2 i9h9"),
    ]);
}

#[test]
fn players_and_results_stay_with_their_games() {
    check(&[
        ("[Red \"a\"]\n[Result \"1-0\"]\n\n[Event \"e\"]\n[Red \"b\"]\n\n1. c3c4 *", "a 1-0 | c3c4 b"),
        ("[Red \"a\"] [Black “b”] [Result 0-1] 1. c3c4 0-1 [Red 'c'] 1. g3g4", "c3c4 a b 0-1 | g3g4 c"),
        (
            "红方：张 黑方：李\n结果：黑方负\n红方：王\t黑方：赵\n1. 兵七进一\n结果：和",
            "张 李 1-0 | c3c4 王 赵 1/2-1/2",
        ),
        ("结果：未知\n红方：张\n1. 兵七进一\n结果：红方负\n红方：王\n1. 兵三进一", "c3c4 张 | g3g4 王 0-1"),
        ("红方：张\n1. 兵七进一\n结果：红胜\n红方：王\n1. 兵三进一 （黑胜）", "c3c4 张 1-0 | g3g4 王 0-1"),
        ("1. 兵七进一 卒7进1\n\n红方认输\n\n1. 兵三进一 卒3进1 和棋", "c3c4 g6g5 0-1 | g3g4 c6c5 1/2-1/2"),
        ("红    方：张(12)  耗时：2分\n黑方：李 等级分：2400\n1. 兵七进一", "c3c4 张(12) 李"),
        ("结果：先胜\nFEN: $A b\n1. 将6平5", "$A b f9e9 0-1"),
        ("1. c3c4 g6g5\n1. h2e2 h2e2\n1. g3g4 c6c5", "c3c4 g6g5 | <..> | g3g4 c6c5"),
        ("1. c3c4 1 - 0\n1. g3g4 0.5-0.5", "c3c4 1-0 | g3g4 1/2-1/2"),
        ("1. c3c4\n红方：张\n黑方：李", "c3c4 | <..put labels before their game"),
        ("1. c3c4\n红方：张 黑方：李 结果：和", "c3c4 | <..put labels before their game"),
        ("黑龙江 张 先胜 上海 李\n1. c3c4 g6g5\n\n王 先和 赵\n1. g3g4", "c3c4 g6g5 1-0 | g3g4 1/2-1/2"),
        ("[Result \"1-0\"]\n1. c3c4 0-1", "<..(0-1): this contradicts the result 1-0"),
        ("[Event \"e\"]\n[Red \"a\"]\n[Red \"b\"]\n1. c3c4", "<..has Red already"),
        ("结果：张胜\n1. 兵七进一", "<..does not say which side won"),
        ("[Red \"a\"]\n1. c3c4 *\n\n[Event \"cut", "c3c4 a | <..a tag is never closed"),
    ]);
}

#[test]
fn each_dialect_is_told_by_its_moves() {
    const TANDEM: &str = "[FEN \"5k3/9/9/9/9/1R7/9/9/1R7/3K5 w\"]\n";
    check(&[
        ("1. Pc5 Hg8 2. Che3 Ri10-h10 3. Cxe7", "c3c4 h9g7 h2e2 i9h9 e2e6"),
        ("position startpos moves b1c3 b10c8\nposition fen $A w moves b2b3", "b0c2 b9c7 | $A w b1b2"),
        ("position startpos moves b1c3\nposition startpos moves a4a5 a7a6", "b0c2 | a3a4 a6a5"),
        ("1. Ra2 Ra8", "<..say which with --ranks"),
        ("[Site \"https://www.pychess.org/x\"]\n1. Ra2 Ra8", "a0a1 a9a7"),
        ("[Event \"Computer Chess Game\"]\n1. Ra2 Ra8", "a0a2 a9a8"),
        ("1. h3e3 h10g8 2. b1d2", "<..the leg of the horse on b1 is blocked"),
        ("1. P2-5 P8-5 2. Tg5.1 M8.7 3. X1.2 X9.1 4. X1/1", "h2e2 h7e7 e0e1 h9g7 i0i2 i9i8 i2i1"),
        ("1. P2-5", "h2e2"),
        (
            "[Site \"xboard\"]\n[FEN \"3k5/9/9/6P2/5P3/9/9/9/9/4K4 w\"]\n1. f6",
            "3k5/9/9/6P2/5P3/9/9/9/9/4K4 w f5f6",
        ),
        ("1. M2.5", "<..(M2.5): the horse on h0"),
        (&format!("{TANDEM}1. Xt-5"), "5k3/9/9/9/9/1R7/9/9/1R7/3K5 w b4e4"),
        (&format!("{TANDEM}1. R8.7 K6+1 2. R8+7"), "5k3/9/9/9/9/1R7/9/9/1R7/3K5 w b4c4 f9f8 b1b8"),
        (&format!("{TANDEM}1. R8.7 K6+1 2. R8-4"), "5k3/9/9/9/9/1R7/9/9/1R7/3K5 w b1c1 f9f8 b4b0"),
        (&format!("{TANDEM}1. R8.7 K6+1"), "<..(R8.7): this fits both"),
        (
            "FORMAT WXF\nRED ann ; 1200 ;;\nBLACK bo\nRESULT 1-0\nSTART{\n 1. P7+1 p7+1 {even}\n}END\nFORMAT WXF\nSTART{ 1. C2.5}END",
            "c3c4 g6g5 ann bo 1-0 | h2e2",
        ),
        ("FORMAT WXF\nDIAGRAM{RED K5}\nSTART{ 1. C2.5 }END", "<..DIAGRAM is not read"),
        ("FORMAT WXF\nSTART{\n 1. P7+1", "<..START{ is never closed"),
    ]);
    for moves in ["4453", "4 4 5 3", "d d e c", "1. 4 4 2. 5 3", "1 d d\n2 e c", "ddec", "d1 d2 e1 c1"] {
        check(&[(&format!("[Variant \"cfour\"]\n{moves} *"), "7/7/7/7/7/7 w P@d1 P@d2 P@e1 P@c1")]);
    }
    check(&[("[Variant \"cfour\"]\n1. 4 8", "<..a move is a column from a to g")]);
}

#[test]
fn dhtmlxq_is_found_in_fens_and_scripts() {
    let field = |name: &str, value: &str| format!("[DhtmlXQ_{name}]{value}[/DhtmlXQ_{name}]");
    let block = |fields: &[String]| format!("[DhtmlXQ]{}[/DhtmlXQ]", fields.concat());
    let (empty, moves) =
        (block(&[field("red", "A &amp; B"), field("movelist", "")]), field("movelist", "2625"));
    let page = |script: &str| format!("<html>{empty}<script>var DhtmlXQ_movelist = {script};</script>");
    check(&[
        (&block(&[field("fen", "$A b"), field("movelist", "5040")]), "$A b f9e9"),
        (&page("'[0_1_0]26256364[/0_1_0][0_2_1]2324[/0_2_1]'"), "c3c4 g6g5 A & B"),
        (&page("''+'[DhtmlXQ_move'+'list]2625[/DhtmlXQ_move'+'list]'"), "c3c4 A & B"),
        (&page("'2625'"), "c3c4 A & B"),
        (&page("''"), "<..neither moves nor a position"),
        (&page("'[0_1_0]2625[/0_1_0][0_9_1]2324[/0_9_1]'"), "<..forks from a move that is not there"),
        (&format!("{moves}{}", field("movelist", "6665")), "c3c4 | g3g4"),
        (&block(&[moves.clone(), field("movelist", "6665")]), "<..two different values"),
        (&format!("{moves}\n1. h2e2 h9g7"), "c3c4 | <..put them in two files"),
    ]);
}

/// `1. b1b8 {好} (1. b1b2) f9e9`, from move 12 of a rook ending that `red` wins.
fn cbr(red: &str) -> Vec<u8> {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let mut file = vec![0; 2214];
    for (at, bytes) in [
        (0, b"CCBridge Record\0\0\0\0\x02".to_vec()),
        (1076, utf16(&format!("{red}\0garbage"))),
        (2076, vec![1]),
        (2112, vec![1, 0, 0, 0, 12]),
        (2120 + 5, vec![0x25]),
        (2120 + 73, vec![0x11]),
        (2120 + 84, vec![0x15]),
    ] {
        file[at..at + bytes.len()].copy_from_slice(&bytes);
    }
    [file, vec![0, 0, 0, 0, 6, 0, 73, 10, 2, 0, 0, 0], utf16("好"), vec![1, 0, 5, 4, 1, 0, 73, 64]].concat()
}

#[test]
fn ccbridge_records_and_libraries_are_read() {
    let written = pgn(cbr("甲"));
    assert_has(&written, "[Red \"甲\"] [Result \"1-0\"]");
    assert_has(&written, "12. B1-B8 {好} (12. B1-B2) 12... F9-E9 1-0");
    assert_eq!(games(&cbr("甲")[..2230]), [Err("the record is cut short".to_owned())]);

    let mut library = b"CCBridgeLibrary".to_vec();
    library.resize(66_624, 0);
    library[60] = 4;
    // In use, free, deleted and in use, with the blocks in another order.
    for (state, block) in [(7_u32, 2), (0, 0), (5, 1), (7, 0)] {
        library.extend([state, block, 1, cbr("a").len() as u32].into_iter().flat_map(u32::to_le_bytes));
        library.extend([0; 260]);
    }
    for red in ["c", "b", "a"] {
        library.extend(cbr(red).into_iter().chain(std::iter::repeat(0)).take(4096));
    }
    let reds = |bytes| {
        games(bytes).into_iter().map(|game| game.map(|game| game.players[0].clone()).ok()).collect::<Vec<_>>()
    };
    assert_eq!(reds(&library[..]), [Some("a".to_owned()), Some("c".to_owned())]);
    assert_eq!(reds(&library[..library.len() - 4096]), [None, Some("c".to_owned())]);
}

/// Counts what has been read of a text that never ends.
struct Endless<'a>(&'a [u8], &'a std::cell::Cell<usize>);

impl std::io::Read for Endless<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = (&self.0[self.1.get() % self.0.len()..]).read(buffer)?;
        self.1.set(self.1.get() + length);
        assert!(self.1.get() < 1 << 20, "the input is not streamed");
        Ok(length)
    }
}

#[test]
fn games_are_handed_over_before_the_input_ends() {
    for game in [
        "1. c3c4 g6g5\n",
        "红方：甲\n1. 兵七进一\n",
        "5k3/9/9/9/9/9/9/9/1R7/3K5 w\n",
        "[Event \"e\"]\n[Result \"0-1\"]\n\n",
        "[DhtmlXQ][DhtmlXQ_movelist]2625[/DhtmlXQ_movelist][/DhtmlXQ]",
    ] {
        let (bytes, mut count) = (std::cell::Cell::new(0), 0);
        records::read(Endless(game.as_bytes(), &bytes), |game| (count += 1, game.is_ok() && count < 100).1)
            .unwrap();
        assert_eq!(count, 100, "{game}");
    }
}

#[test]
fn input_without_end_is_refused_after_its_games() {
    use std::io::Read;
    for (filler, cause) in [(b'\n', "lines in a row have no move"), (b' ', "no game ends within 64 MB")] {
        let (input, mut games) = ("1. c3c4 *\n".as_bytes().chain(std::io::repeat(filler)), 0);
        let error = records::read(input, |game| (games += 1, game.is_ok()).1).unwrap_err();
        assert_has(&error.to_string(), cause);
        assert_eq!(games, 1);
    }
}

#[test]
fn a_large_repertoire_is_read() {
    let text = format!("1. c3c4 {}", "(1. h0g2 h9g7 2. g2h0 g7h9 3. a3a4)\n".repeat(50_000));
    let [Ok(AnyRecord::Xiangqi(record))] = &records(text)[..] else { panic!("not one game") };
    assert_eq!(record.main_line.nodes[0].variations.len(), 50_000);
}

#[test]
fn pgn_reads_the_same_however_its_lines_are_broken() {
    let words = "1.|c3c4|{a, b.}|(|1.|h2e2|h9g7|)|1...|g6g5|{c:}|(|1...|h7e7|(|1...|b9c7|)|2.|b0c2|)|2.|b0c2|$1|h9g7|3.|a0a1|*";
    let expected = pgn(words.replace('|', " "));
    for seed in 0..2_000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut text = String::from("[Result \"*\"]\n");
        for word in words.split('|') {
            // A blank line before move 1 starts a new game.
            let gaps = [" ", " ", "\n", "\n  ", "\n\n"];
            text.extend([gaps[rng.usize(..if word == "1." { 4 } else { 5 })], word]);
        }
        assert_eq!(pgn(&text), expected, "{text}");
    }
}
