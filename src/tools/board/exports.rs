//! A game or its diagram as a file to save.

use std::any::Any;

use serde::Deserialize;

use super::chinese;
use super::error::{CallError, translated};
use super::replies::{Exported, Words};
use super::shown::Shown;
use crate::game::Notation;
use crate::records::export::Export;
use crate::records::{self, Record, pgn};
use crate::tools::diagram::{Look, svg, to_png};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameFormat {
    Pgn,
    Xqf,
    Dhtmlxq,
    Fen,
}

pub fn notation(name: &str) -> Result<Notation, CallError> {
    <Notation as clap::ValueEnum>::from_str(name, true).map_err(CallError::new)
}

fn whole(bytes: impl Into<Vec<u8>>) -> Exported {
    Exported { bytes: bytes.into(), losses: Vec::new() }
}

fn with_losses(Export { contents, losses }: Export<impl Into<Vec<u8>>>) -> Exported {
    let losses = losses.iter().map(|loss| Words { en: loss.to_string(), zh: Some(chinese::loss(loss)) });
    Exported { bytes: contents.into(), losses: losses.collect() }
}

pub fn game<G: Shown>(
    record: &Record<G>,
    format: GameFormat,
    notation: Notation,
) -> Result<Exported, CallError> {
    let xiangqi = || {
        let refusal = CallError::new("this format is only for Xiangqi").or_in_chinese("这种格式只适用于象棋");
        (record as &dyn Any).downcast_ref().ok_or(refusal)
    };
    Ok(match format {
        GameFormat::Pgn => whole(pgn::write(record, notation)),
        GameFormat::Xqf => with_losses(records::to_xqf(xiangqi()?)),
        GameFormat::Dhtmlxq => with_losses(records::to_dhtmlxq(xiangqi()?)),
        GameFormat::Fen => whole(
            record.history().positions().iter().map(|position| position.fen() + "\n").collect::<String>(),
        ),
    })
}

pub fn diagram(position: &impl Shown, look: &Look, is_png: bool) -> Result<Exported, CallError> {
    let text = svg(&position.picture(), look);
    if !is_png {
        return Ok(whole(text));
    }
    to_png(&text).map(whole).map_err(translated(chinese::png))
}
