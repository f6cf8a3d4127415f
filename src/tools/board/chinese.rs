//! Errors in Chinese: of a move, a position, a file or the library.

use super::replies::Words;
use crate::connect::{self, GeometryError};
use crate::game::{Game, Side};
use crate::records::export::Loss;
use crate::records::{Fault, MAX_GAME_BYTES, MAX_GAME_MOVES, MAX_NESTING, RecordError};
use crate::tools::arena::{EngineError, EngineFault};
use crate::tools::diagram::PngError;
use crate::tools::library::LibraryError;
use crate::variants::UnknownVariant;
use crate::xiangqi::automata::{Constraint, Placed, Violation};
use crate::xiangqi::notation::NotationError;
use crate::xiangqi::{self, Kind, Piece};

fn name(piece: Piece) -> String {
    format!("{}{}", ["红", "黑"][piece.side()], piece.character())
}

fn placed((piece, square): Placed) -> String {
    format!("{}（{square}）", name(piece))
}

fn violation(violation: Violation) -> String {
    match violation {
        Violation::NoPiece(square) => format!("{square} 上没有棋子"),
        Violation::OutOfTurn(piece) => format!("还没轮到{}走", placed(piece)),
        Violation::OwnRule(piece, to) => {
            let rule = match piece.0.kind() {
                Kind::General => "将帅每次直走或横走一步，不出九宫",
                Kind::Advisor => "士每次斜走一步，不出九宫",
                Kind::Elephant => "象走田字，不能过河",
                Kind::Horse => "马走日字",
                Kind::Chariot => "车只能直走或横走",
                Kind::Cannon => "炮直走或横走，吃子要恰好隔一个炮架",
                Kind::Soldier => "兵卒每次前进一步，过河后才能横走",
            };
            format!("{}到不了 {to}：{rule}", placed(piece))
        }
        Violation::Forbidden(piece, constraint, other) => {
            let (piece, other) = (placed(piece), placed(other));
            match constraint {
                Constraint::OnTarget => format!("{piece}不能吃己方的{other}"),
                Constraint::BlocksPath => format!("{other}挡住了{piece}的路"),
                Constraint::BlocksLeg => format!("{piece}被{other}蹩了马腿"),
                Constraint::BlocksEye => format!("{piece}被{other}塞了象眼"),
                Constraint::Unscreened => format!("{piece}没有炮架，吃不了{other}"),
                Constraint::SpoilsScreen => format!("{piece}只能隔一子吃子，{other}是第二个炮架"),
                Constraint::WouldCheck => format!("走后会被{other}将军"),
                Constraint::WouldFace => format!("走后会与{other}照面"),
                Constraint::Screens => format!("{other}是{piece}的炮架"),
            }
        }
    }
}

pub fn xiangqi_move(error: &NotationError) -> String {
    match *error {
        NotationError::Illegal(xiangqi::MoveError::Illegal(broken, _)) => violation(broken),
        NotationError::NoSuchPiece => "走棋一方没有符合这一记法的棋子".to_owned(),
        NotationError::Ambiguous(first, second) => format!("既可指 {first:?}，也可指 {second:?}"),
        _ => "这不是中文、WXF 或 ICCS 记法的着法".to_owned(),
    }
}

pub fn xiangqi_fen(error: &xiangqi::FenError) -> String {
    use xiangqi::FenError::*;
    match error {
        RankCount(count) => format!("棋盘有 {count} 行，应为 10 行"),
        FileCount { rank, files } => format!("第 {rank} 行有 {files} 路，应为 9 路"),
        UnknownPiece(letter) => format!("{letter:?} 不是棋子"),
        UnknownSide(side) => format!("走棋方是 {side:?}，应为 w、r 或 b"),
        BadCounter(count) => format!("{count:?} 不是 0 到 65535 的步数"),
        ExtraField(field) => format!("两个步数之后多了 {field:?}"),
        MissingGeneral(piece) => format!("缺少{}", name(*piece)),
        TooMany { piece, count } => {
            format!("{}有 {count} 个，最多 {} 个", name(*piece), piece.kind().initial_count())
        }
        Unreachable { piece, square } => format!("{}到不了 {square}", name(*piece)),
        FacingGenerals => "将帅不能照面".to_owned(),
        WaitingInCheck(side) => {
            let is_red = *side == xiangqi::Position::SIDE_NAMES[Side::First];
            format!("{}方正被将军，却轮到对方走", if is_red { "红" } else { "黑" })
        }
    }
}

pub fn connect_move(error: &connect::MoveError) -> String {
    use connect::MoveError::*;
    match error {
        Unreadable(last) => format!("请输入 a 到 {last} 之间的一列"),
        Full(column) => format!("{column} 列已满"),
        WrongRow(cell) => format!("这一列的棋子会落在 {cell}"),
        GameOver => "胜负已分".to_owned(),
    }
}

pub fn connect_fen(error: &connect::FenError) -> String {
    use connect::FenError::*;
    match error {
        RowCount { found, expected } => format!("棋盘有 {found} 行，应为 {expected} 行"),
        CellCount { row, found, expected } => format!("第 {row} 行有 {found} 格，应为 {expected} 格"),
        UnknownStone(letter) => format!("{letter:?} 不是棋子，应为 P 或 p"),
        Floating(cell) => format!("{cell} 的棋子悬空"),
        StoneCounts { first, second } => format!("双方轮流落子，不可能先手 {first} 子而后手 {second} 子"),
        WrongSide { found, expected } => format!("走棋方是 {found:?}，按子数应为 {expected}"),
        AlreadyWon => "走棋一方已经连成一线".to_owned(),
    }
}

pub fn variant(error: &UnknownVariant) -> String {
    match error {
        UnknownVariant::Name(name) => format!("没有 {name:?} 这种棋"),
        UnknownVariant::Board(GeometryError::Size { .. }) => {
            "列数 ×（行数 + 1）应在 2 到 128 之间".to_owned()
        }
        UnknownVariant::Board(GeometryError::Run(_)) => {
            format!("连子数应在 2 到 {} 之间", connect::Geometry::MAX_RUN)
        }
    }
}

impl From<&Fault> for Words {
    fn from(fault: &Fault) -> Self {
        let chinese = match fault {
            Fault::Move { side: "", text, .. } => format!("无法理解“{text}”"),
            Fault::Move { number, side, text, .. } => {
                let sides = [("Red", "红方"), ("Black", "黑方"), ("First", "先手")];
                let side =
                    sides.iter().find(|(english, _)| english == side).map_or("后手", |names| names.1);
                format!("第 {number} 回合{side}的着法“{text}”不合规则或无法识别")
            }
            Fault::Start(_) => "起始局面不合法".to_owned(),
            Fault::Variant(_) => "Variant 标签不是已知的棋种".to_owned(),
            Fault::Unclosed(_) => "注释或变着缺少右括号".to_owned(),
            Fault::StrayVariation => "变着之前没有着法，或括号不配对".to_owned(),
            Fault::TooDeep => format!("变着嵌套超过 {MAX_NESTING} 层"),
            Fault::TooManyMoves => format!("着法超过 {MAX_GAME_MOVES} 步"),
            Fault::TooLarge => format!("棋局超过 {} MB", MAX_GAME_BYTES >> 20),
            _ => "棋谱不完整或已损坏".to_owned(),
        };
        Self { en: fault.to_string(), zh: Some(chinese) }
    }
}

impl From<&RecordError> for Words {
    fn from(error: &RecordError) -> Self {
        let chinese = match error {
            RecordError::Io(_) => "文件不完整或已损坏",
            RecordError::Unsupported(_) => "不支持这种格式。压缩包请先解压，其他文件请另存为 PGN 或 XQF",
            _ => "没有找到棋局。支持的格式有 PGN、着法列表、FEN、WXF、XQF、东萍、CBR 和 CBL",
        };
        Self { en: error.to_string(), zh: Some(chinese.to_owned()) }
    }
}

pub fn library(error: &LibraryError) -> String {
    match error {
        LibraryError::DiskFull => "磁盘已满".to_owned(),
        LibraryError::Locked => "棋库正被另一个程序占用".to_owned(),
        LibraryError::NoSuchGame => "棋库里没有这一局".to_owned(),
        other => format!("无法读写棋库（{other}）"),
    }
}

pub fn loss(loss: &Loss) -> String {
    match loss {
        Loss::Tag(name) => format!("标签 {name} 未保存"),
        Loss::LongTag(name) => format!("标签 {name} 被截短"),
        Loss::Counters => "FEN 中的计数未保存".to_owned(),
        Loss::Glyphs => "! 和 ? 等符号改成了注释".to_owned(),
        Loss::LeadingComment => "变着前的注释移到了第一步之后".to_owned(),
        Loss::Bar => "注释中的 | 改成了 ｜".to_owned(),
    }
}

pub fn png(error: &PngError) -> String {
    match error {
        PngError::NoFont => "本机缺少所需字体。请安装 Noto Serif CJK 等字体，或改存 SVG".to_owned(),
        PngError::Drawing(cause) => format!("无法绘制棋图（{cause}）"),
    }
}

pub fn engine(EngineError { name, fault }: &EngineError) -> String {
    let fault = match fault {
        EngineFault::Start(cause) => format!("无法启动（{cause}）"),
        EngineFault::NoGreeting => "不回应 uci 或 ucci".to_owned(),
        EngineFault::Crashed => "已崩溃".to_owned(),
        EngineFault::Silent => "没有回应。可用 timeout=秒数 延长等待".to_owned(),
        EngineFault::IllegalMove(text) => format!("给出的 {text:?} 不是合法着法，它可能不支持这种棋"),
        EngineFault::NoScore => "没有给出分数".to_owned(),
    };
    format!("引擎 {name} {fault}")
}
