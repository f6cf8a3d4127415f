//! The flags that name a file to write: `-pgnout`, `-epdout` and `-log`.

use std::path::PathBuf;

use anyhow::{bail, ensure};

use super::Values;
use crate::game::Notation;
use crate::tools::arena::{FIGURES, Filter, Level, PgnStyle};

pub const USUAL_PGN: &str = "match.pgn";

#[derive(Default)]
pub struct OutputFile {
    pub path: PathBuf,
    pub appends: bool,
}

/// The file is `file=`, or as in cutechess a first word that is no `key=value`, or else `usual`. The other words
/// must be of `keys`.
fn file(values: Values, usual: &str, keys: &[&str]) -> anyhow::Result<OutputFile> {
    let has_key = |word: &str| {
        word.split_once('=')
            .is_some_and(|(key, _)| key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_'))
    };
    let bare = values.0.first().filter(|word| !has_key(word));
    let rest =
        Values(&values.0[usize::from(bare.is_some())..]).allow(&[&["file", "append"], keys].concat())?;
    let path = match (bare, rest.get::<String>("file")?) {
        (Some(bare), Some(keyed)) => bail!("{bare:?} and {keyed:?} are two files: give one"),
        (bare, keyed) => keyed.or(bare.cloned()).unwrap_or_else(|| usual.to_owned()),
    };
    ensure!(!path.is_empty(), "the file's name is empty");
    Ok(OutputFile { path: path.into(), appends: rest.get("append")?.unwrap_or(true) })
}

pub fn pgn(values: Values) -> anyhow::Result<(OutputFile, PgnStyle)> {
    // After the file, cutechess has the words `min` and `fi`. The second asks for finished games only, as all are.
    let words = values.0.iter().enumerate().filter_map(|(index, word)| match word.as_str() {
        "min" if index > 0 => Some("min=true".to_owned()),
        "fi" if index > 0 => None,
        _ => Some(word.clone()),
    });
    let words: Vec<_> = words.collect();
    let (values, figures) = (Values(&words), FIGURES.map(|(keyword, _)| keyword));
    let file =
        file(values, USUAL_PGN, &[&["notation", "min", "timeleft", "latency", "pv"], &figures[..]].concat())?;
    let name = values.get::<String>("notation")?.unwrap_or_else(|| "iccs".to_owned());
    let is_on = |key| values.get(key).map(Option::unwrap_or_default);
    let mut style = PgnStyle {
        notation: match name.as_str() {
            "iccs" | "lan" | "uci" => Notation::Iccs,
            "wxf" | "san" => Notation::Wxf,
            "chinese" => Notation::Chinese,
            _ => bail!("notation={name}: expected iccs (or lan), uci, wxf (or san) or chinese"),
        },
        is_uci: name == "uci",
        is_minimal: is_on("min")?,
        time_left: is_on("timeleft")?,
        latency: is_on("latency")?,
        pv: is_on("pv")?,
        ..PgnStyle::default()
    };
    for (is_shown, keyword) in style.figures.iter_mut().zip(figures) {
        *is_shown = is_on(keyword)?;
    }
    Ok((file, style))
}

pub fn epd(values: Values) -> anyhow::Result<OutputFile> {
    file(values, "match.epd", &[])
}

pub fn log(values: Values) -> anyhow::Result<(OutputFile, Filter)> {
    // Each line is written at once, whatever `realtime` says.
    let file = file(values, "match.log", &["level", "engine", "realtime", "compress"])?;
    ensure!(values.get("compress")? != Some(true), "compress=true is not supported");
    let least = match values.get::<String>("level")?.as_deref() {
        None | Some("trace" | "info") => Level::Info,
        Some("warn") => Level::Warning,
        Some("err" | "fatal") => Level::Error,
        Some(other) => bail!("level={other}: expected trace, info, warn, err or fatal"),
    };
    Ok((file, Filter { engine_lines: values.get("engine")?.unwrap_or(true), least }))
}
