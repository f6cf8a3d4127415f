//! `wuxiang convert`, and the notations.

use std::io::Write;

use encoding_rs::{BIG5, GBK};
use wuxiang::game::{Game, Notation, Ranks};
use wuxiang::xiangqi::{Move, Position, START_FEN};

use crate::support::{Scratch, assert_has, output, random_game, run, wuxiang};

const TAGS: &str = "[Event \"A \"quoted\" cup\"]\n[Red \"胡荣华\"]\n\n";
const CHINESE: &str = "1. 炮二平五 马８进７ 2. 马二进三 车９平８ 1-0\n";

fn expected() -> String {
    format!("position fen {START_FEN} moves h2e2 h9g7 h0g2 i9h9\n")
}

fn convert(to: &str, input: impl AsRef<[u8]>) -> String {
    output(&["convert", "-", "--to", to], input)
}

#[test]
fn every_notation_reads_back_on_random_games() {
    let mut rng = fastrand::Rng::with_seed(8);
    let crowds = [
        "3k5/9/2P1P4/2P1P4/2P6/9/9/9/9/5K3 w",
        "3k5/4P4/4P4/4P4/4P4/4P4/9/9/9/5K3 w",
        "3k5/9/9/9/9/p1p6/p1p6/2p6/9/5K3 b",
    ];
    for fen in crowds.iter().chain(&[START_FEN]).cycle().take(40) {
        for position in random_game(Position::from_fen(fen).unwrap(), 100, &mut rng).positions() {
            for (mv, notation) in position
                .legal_moves()
                .into_iter()
                .flat_map(|mv| [Notation::Iccs, Notation::Wxf, Notation::Chinese].map(|n| (mv, n)))
            {
                let text = position.write_move(mv, notation);
                assert_eq!(
                    (position.read_move(&text), position.read_move(&text.to_lowercase())),
                    (Ok(mv), Ok(mv)),
                    "{text} in {}",
                    position.fen()
                );
            }
        }
    }
}

#[test]
fn pieces_that_share_a_file_are_told_apart() {
    let position = Position::from_fen("3k5/9/4P4/4P4/4P4/9/R8/9/R8/5K3 w").unwrap();
    for (coordinates, spellings) in [
        ("a3b3", ["前车平八", "+R=8", "R+.8"]),
        ("a1a2", ["后车进一", "-R+1", "後俥進一"]),
        ("e6d6", ["中兵平六", "Pb=6", "二兵平六"]),
    ] {
        let mv = Move::from_coordinates(coordinates, Ranks::FromZero).unwrap();
        assert_eq!(
            [Notation::Chinese, Notation::Wxf].map(|notation| position.write_move(mv, notation)),
            spellings[..2]
        );
        spellings.iter().for_each(|text| assert_eq!(position.read_move(text), Ok(mv)));
    }
    assert_eq!(
        position.read_move("车九进三").map(|mv| format!("{mv:?}")).as_deref(),
        Ok("a3a6"),
        "only one can"
    );
    assert_has(&position.read_move("车九平八").unwrap_err().to_string(), "fits both");
}

#[test]
fn one_game_saved_in_many_ways_gives_the_same_moves() {
    let game = format!("{TAGS}{CHINESE}");
    let traditional =
        game.replace('马', "馬").replace('车', "車").replace('进', "進").replace("荣华", "榮華");
    let utf16 = |order: fn(u16) -> [u8; 2], mark: &str| {
        format!("{mark}{game}").encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    let mut gzipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzipped.write_all(&utf16(u16::to_le_bytes, "\u{feff}")).unwrap();
    let texts = [
        format!("\u{feff}{}", game.replace('\n', "\r\n")),
        game.replace('\n', "\r"),
        format!("\n\nMy games, 2024\n\n{}", game.replace('\n', "\n\n")),
        "２０２４年 对局\n１．炮二平五　马８进７\n２．马二进三　车９平８".to_owned(),
        "炮二平五马8进7马二进三车9平8".to_owned(),
        "h2e2 h9g7 h0g2 i9h9".to_owned(),
        "1. H2-E2,H9-G7 2.H0-G2 ; a remark\nI9-H9 *".to_owned(),
        "1. C2=5 h8+7 2. Ｈ２＋３ R9.8".to_owned(),
        "[White \"x\"]\n1. Che2 {+0,10/7} Hg7 2. Hg2 Rh9".to_owned(),
        "1. CHE2 HG7 2. hg2 rh9".to_owned(),
        "标题：示例\n红方：甲\n-----\n  1. 炮二平五 马８进７\n这是一句评注\n  2. 马二进三 车９平８\n=====\n欢迎访问".to_owned(),
        "<html><p>[DhtmlXQ][DhtmlXQ_movelist]7747706279678070[/DhtmlXQ_movelist][/DhtmlXQ]</p>".to_owned(),
        expected(),
    ];
    let binary = [
        GBK.encode(&game).0.to_vec(),
        BIG5.encode(&traditional).0.to_vec(),
        utf16(u16::to_be_bytes, "\u{feff}"),
        gzipped.finish().unwrap(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain(binary) {
        assert_eq!(convert("uci", &bytes), expected(), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn double_byte_text_keeps_its_names_and_its_braces_to_itself() {
    // In Big5 the second bytes of 許, 程 and 開 are a backslash and the two braces.
    let game = "[Red \"許\"]\n[Black \"李來群\"]\n1. h2e2 {開程} h9g7\n\n[Red \"王\"]\n1. b2e2";
    let written = output(&["convert", "-", "--encoding", "big5"], BIG5.encode(game).0);
    ["[Red \"許\"]", "李來群", "{開程}", "B2-E2"].iter().for_each(|part| assert_has(&written, part));
    assert_has(
        &output(&["convert", "-", "--encoding", "gbk"], GBK.encode("[Red \"许银川\"]\n1. h2e2").0),
        "许银川",
    );
}

#[test]
fn pgn_keeps_tags_comments_and_variations() {
    let game = "[Event \"a \\\\ \\\"b\\\"\"]\n{first\n[Event \"no tag\"]} 1. h2e2! {one} (1. b2e2 {two} b9c7 (1... h9g7 $14)) 1... h9g7 1/2-1/2";
    let written = convert("iccs", game);
    assert_has(&written, "[Event \"a \\\\ \\\"b\\\"\"]\n[Result \"1/2-1/2\"]\n");
    assert_has(
        &written.replace('\n', " "),
        "{first  [Event \"no tag\"]} 1. H2-E2 $1 {one} (1. B2-E2 {two} B9-C7 (1... H9-G7 $14)) 1... H9-G7 1/2-1/2",
    );
    assert_eq!(convert("iccs", convert("wxf", convert("chinese", game))), written);
    assert_has(
        &convert("uci", convert("chinese", "[Variant \"cfour\"]\n1. P@d1 P@d2 *")),
        "ppp] w - - 0 1 moves P@d1 P@d2\n",
    );
}

#[test]
fn a_bad_game_is_reported_and_the_others_are_converted() {
    let scratch = Scratch::new();
    let deep = format!("1. h2e2 {}", "(1. h2e2 ".repeat(200));
    for (moves, cause) in [
        (
            "1. h2e2 h9g7 2. b0d1",
            "move 2 for Red (b0d1): the leg of the horse on b0 is blocked by the elephant on c0",
        ),
        ("1. 炮二平五 炮三平五", "move 1 for Black (炮三平五): no piece"),
        ("h2e22 h9g7", "move 1 for Red (h2e22)"),
        ("no moves here", "move 1 for Red (no)"),
        ("1. h2e2 {open", "a comment is never closed"),
        ("1. h2e2 (1. b2e2", "a variation is never closed"),
        (&deep, "variations are nested more than 128 deep"),
    ] {
        let file = scratch.write("games.pgn", format!("{TAGS}{CHINESE}\n{TAGS}{moves}\n\n{TAGS}{CHINESE}"));
        let run = run(&["convert", &file, "--to", "uci"], "");
        assert_eq!((run.code, run.out), (Some(1), expected().repeat(2)), "{moves}");
        assert_has(&run.err, &format!("games.pgn: game 2: {cause}"));
    }
}

#[test]
fn move_numbers_go_on_from_the_fen() {
    let fen = "[FEN \"3k5/9/9/9/9/9/9/9/R8/4K4 b - - 4 30\"]";
    let written = convert("iccs", format!("{fen}\n1... d9d8 2. a1a8 (2. a1a2) d8d9"));
    assert_has(&written, "\n30... D9-D8 31. A1-A8 (31. A1-A2) 31... D8-D9 *");
    assert_eq!(convert("iccs", &written), written);
    assert_has(&run(&["convert", "-"], format!("\n{fen}\nd9d8 a1b2")).err, "move 31 for Red (a1b2)");
    assert_has(&convert("iccs", "[Variant \"cfour\"]\n[FEN \"7/7/7/7/3p3/3P3\"]\nd"), "\n2. P@d3 *");
}

#[test]
fn xboard_gets_its_own_letters_and_tags() {
    let written = convert("xboard", format!("[Red \"甲\"]\n{CHINESE}"));
    [
        "[Event \"?\"]\n[White \"甲\"]",
        "[FEN \"rheakaehr/9/1c5c1/",
        "/RHEAKAEHR w ",
        "1. h2e2 h9g7 2. h0g2 i9h9 1-0",
    ]
    .iter()
    .for_each(|part| assert_has(&written, part));
    assert_eq!(convert("uci", written), expected());
}

#[test]
fn output_is_encoded_as_asked_and_a_lacking_character_is_reported() {
    let scratch = Scratch::new();
    for (encoding, player, shown, is_exact) in [
        (GBK, "胡荣华", "[Red \"胡荣华\"]", true),
        (BIG5, "胡榮華", "馬８進７ 2. 馬二進三 車９平８", true),
        (BIG5, "华", "[Red \"&#21326;\"]", false),
    ] {
        let file = scratch.write("game", format!("\u{feff}[Red \"{player}\"]\n{CHINESE}"));
        let flags = ["convert", &file, "--to", "chinese", "--output-encoding", encoding.name()];
        let run = wuxiang(&flags).output().unwrap();
        assert_has(&encoding.decode(&run.stdout).0, shown);
        assert_eq!((run.status.success(), run.stderr.is_empty()), (is_exact, is_exact));
    }
    assert_has(&run(&["convert", "-", "--output-encoding", "utf-16le"], "").err, "can only be read");
}

#[test]
fn the_user_can_say_how_ranks_count() {
    for (ranks, moves) in [("0-9", "moves a0a2 a9a8\n"), ("1-10", "moves a0a1 a9a7\n")] {
        assert_has(&output(&["convert", "-", "--to", "uci", "--ranks", ranks], "1. Ra2 Ra8"), moves);
    }
}

#[test]
fn connect_moves_are_spelt_alike_in_the_tree_and_the_protocol() {
    let seen = |moves: &str| {
        let diagram = output(
            &[],
            format!("setoption name UCI_Variant value cfour\nposition startpos moves {moves}\nd"),
        );
        assert_has(&diagram, "7/7/7/7/3p3/2pPP2");
        output(&["tree", "--game", "cfour", "--depth", "1", "--moves", moves], "")
    };
    for moves in ["4453", "4 4 5 3", "ddec", "d,d,e,c", "d1 d2 e1 c1"] {
        assert_eq!(seen(moves), seen("d d e c"));
    }
}

#[test]
fn other_formats_are_named() {
    for (bytes, name) in [
        (&b"CCBridge Record\0\0"[..], "CCBridge record"),
        (b"PK\x03\x04", "archive"),
        (b"\xef\xbb\xbf<?xml?><ChineseChessRecord>", "CBF"),
        (&[0; 64], "binary data"),
        (b"Dear reader,", "no game found"),
        (b"", "no game found"),
    ] {
        let run = run(&["convert", "-"], bytes);
        assert_eq!((run.code, &*run.out), (Some(1), ""));
        assert_has(&run.err, name);
    }
}

#[test]
fn dhtmlxq_has_positions_branches_and_comments() {
    let field = |name, value: &str| format!("[DhtmlXQ_{name}]{value}[/DhtmlXQ_{name}]\n");
    let squares = format!("0999999949{}99999999{}", "99".repeat(11), "30".to_owned() + &"99".repeat(11));
    let text = [
        field("binit", &squares),
        field("movelist", "30310901"),
        field("move_0_2_1", "0908"),
        field("comment1_2", "a||b"),
        field("result", "红胜"),
    ];
    assert_has(
        &convert("iccs", text.concat()),
        "3k5/9/9/9/9/9/9/9/9/R3K4 b - - 0 1\"]\n[Format \"ICCS\"]\n\n1... D9-D8 2. A0-A8 (2. A0-A1 {a\n b}) 1-0",
    );
}

/// 1. h2e2 {中炮} (1. b2e2) h9g7 as XQF, scrambled as `version` does it.
fn xqf(version: u8) -> Vec<u8> {
    let mut file = vec![0; 1024];
    file[..16]
        .copy_from_slice(&[b'X', b'Q', version, 0xf5, 0, 0, 0, 0, 0x21, 0x42, 0x03, 0x80, 77, 201, 35, 150]);
    (file[51], file[0x130], file[0x131]) = (2, 1, b'R');
    let is_scrambled = version > 10;
    let key = |byte: u8, factor: u8| {
        (((54 * u32::from(byte).pow(2) + 221) * u32::from(factor)) as u8) * u8::from(is_scrambled)
    };
    let square_key = key(201, 201);
    let (from_key, to_key) = (key(35, square_key), key(150, key(35, square_key)));
    let red = [0, 10, 20, 30, 40, 50, 60, 70, 80, 12, 72, 3, 23, 43, 63, 83];
    let squares: Vec<u8> = red.into_iter().chain(red.map(|square| 89 - square)).collect();
    for index in 0..32 {
        file[16 + index] = squares
            [if version >= 12 { (usize::from(square_key) + index + 1) % 32 } else { index }]
        .wrapping_add(square_key);
    }
    let mut body = Vec::new();
    for (from, to, next, other, comment) in [
        (0_u8, 0_u8, true, false, ""),
        (72, 42, true, true, "中炮"),
        (79, 67, false, false, ""),
        (12, 42, false, false, ""),
    ] {
        let comment = GBK.encode(comment).0;
        let flags = if is_scrambled {
            u8::from(next) << 7 | u8::from(other) << 6 | u8::from(!comment.is_empty()) << 5
        } else {
            (0xf0 * u8::from(next)) | u8::from(other)
        };
        body.extend([(from + 24).wrapping_add(from_key), (to + 32).wrapping_add(to_key), flags, 0]);
        if !is_scrambled || !comment.is_empty() {
            body.extend(
                (comment.len() as u32 + u32::from(is_scrambled) * (77 * 256 + 201 + 767)).to_le_bytes(),
            );
            body.extend(&*comment);
        }
    }
    let pad = |i: usize| {
        b"[(C) Copyright Mr. Dong Shiwei.]"[i % 32] & ((file[12 + i % 4] & file[3]) | file[8 + i % 4])
    };
    let body: Vec<_> =
        body.iter().enumerate().map(|(i, byte)| byte.wrapping_add(pad(i) * u8::from(is_scrambled))).collect();
    [file, body].concat()
}

#[test]
fn xqf_reads_in_every_version_and_not_when_cut() {
    for version in [10, 11, 12, 18] {
        let written = convert("iccs", xqf(version));
        assert_has(&written, "[Red \"R\"]\n[Result \"0-1\"]");
        assert_has(&written, "1. H2-E2 {中炮} (1. B2-E2) 1... H9-G7 0-1");
        assert_has(&run(&["convert", "-"], &xqf(version)[..1030]).err, "cut short");
    }
}

#[test]
fn xqf_may_flag_moves_that_it_lacks_or_cut_a_name_in_a_character() {
    let mut file = xqf(10)[..1024 + 8].to_vec();
    let name = GBK.encode("一二三四五六七八").0;
    file[0x130] = 15;
    file[0x131..0x140].copy_from_slice(&name[..15]);
    let written = convert("iccs", file);
    assert_has(&written, "[Red \"一二三四五六七\"]");
    assert_has(&written, "\n\n0-1\n");
}
