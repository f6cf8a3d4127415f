//! The state that the options set, which outlasts any one game.

use std::path::Path;
use std::time::{Duration, Instant};

use super::books::{BookFault, Books};
use super::limits::Timing;
use super::options::{DEFAULT_OVERHEAD_MS, Id, VARIANTS, Value};
use super::quirks::Quirks;
use super::ranks::RankConvention;
use super::strength::Strength;
use crate::connect::{Geometry, GeometryError};
use crate::engine::Engine;
use crate::eval::{EvalFileError, Evaluation};
use crate::game::{Ranks, Rules};
use crate::platform::OutOfMemory;
use crate::prover::Style;
use crate::variants::Variant;
use crate::xiangqi::RepetitionRule;
use crate::xiangqi::tablebase::TableError;

/// Why a value within its option's range had no effect.
#[derive(Debug, thiserror::Error)]
pub enum SettingError {
    #[error("option Hash: {0}; the old table is kept")]
    Hash(#[from] OutOfMemory),
    #[error("option EvalFile: {path}: {cause}; the evaluation is unchanged")]
    EvalFile { path: String, cause: EvalFileError },
    #[error("option BookFiles: {0}")]
    Book(BookFault),
    #[error("option EgtbPath: {0}; it is left out")]
    Table(TableError),
    #[error("{0}; the board is unchanged until Columns, Rows and Connect fit")]
    Board(#[from] GeometryError),
}

pub struct Settings {
    pub engine: Engine,
    pub timing: Timing,
    pub ranks: RankConvention,
    pub quirks: Quirks,
    pub rules: Rules,
    pub repetition_rule: RepetitionRule,
    pub books: Books,
    strength: Strength,
    pub multipv: usize,
    pub shows_wdl: bool,
    /// When the latest search ended. One that was queued behind it is timed from then.
    pub free_since: Instant,
    /// The game in force.
    pub variant: Variant,
    /// `UCI_Variant`, unless it is `auto`.
    named_variant: Option<Variant>,
    /// `Columns`, `Rows` and `Connect`; 0 leaves the variant's own.
    board: [usize; 3],
}

impl Settings {
    pub fn new(ranks: Option<Ranks>) -> Result<Self, OutOfMemory> {
        Ok(Self {
            engine: Engine::new()?,
            timing: Timing::new(Duration::from_millis(DEFAULT_OVERHEAD_MS.into())),
            ranks: RankConvention::new(ranks),
            quirks: Quirks::default(),
            rules: Rules::default(),
            repetition_rule: RepetitionRule::default(),
            books: Books::default(),
            strength: Strength::default(),
            multipv: 1,
            shows_wdl: false,
            free_since: Instant::now(),
            variant: Variant::default(),
            named_variant: None,
            board: [0; 3],
        })
    }

    /// Sets an option, and returns what went wrong.
    pub fn apply(&mut self, id: Id, value: Value) -> Vec<SettingError> {
        let errors = match (id, value) {
            (Id::EgtbPath, Value::Text(paths)) => {
                let left_out = self.engine.prover.endings.tablebases.load(&paths);
                left_out.into_iter().map(SettingError::Table).collect()
            }
            (Id::BookFiles, Value::Text(paths)) => {
                self.books.load(&paths).into_iter().map(SettingError::Book).collect()
            }
            (id, value) => self.apply_whole(id, value).err().into_iter().collect(),
        };
        self.engine.handicap.skill = self.strength.level();
        errors
    }

    /// Sets an option that takes effect wholly or not at all.
    fn apply_whole(&mut self, id: Id, value: Value) -> Result<(), SettingError> {
        let engine = &mut self.engine;
        match (id, value) {
            (Id::UseMillisec, Value::Check(on)) => self.timing.counts_milliseconds = on,
            (Id::Ponder, Value::Check(on)) => self.timing.may_ponder = on,
            (Id::ShowWdl, Value::Check(on)) => self.shows_wdl = on,
            (Id::ClearHash, _) => engine.clear(),
            (Id::Hash, Value::Spin(0)) => engine.searcher.resize(Engine::DEFAULT_HASH)?,
            (Id::Hash, Value::Spin(megabytes)) => engine.searcher.resize(megabytes as usize)?,
            (Id::Threads, Value::Spin(0)) => {
                engine.searcher.set_threads(std::thread::available_parallelism().map_or(1, usize::from));
            }
            (Id::Threads, Value::Spin(threads)) => engine.searcher.set_threads(threads as usize),
            (Id::MultiPv, Value::Spin(lines)) => self.multipv = lines as usize,
            (Id::MoveOverhead, Value::Spin(ms)) => self.timing.overhead = Duration::from_millis(ms.into()),
            (Id::MoveLimit, Value::Spin(plies)) => {
                self.rules.move_limit = plies as u16;
                engine.clear();
            }
            (Id::RepetitionRule, Value::Combo(index)) => {
                self.repetition_rule = RepetitionRule::ALL[index];
                engine.clear();
            }
            (Id::OwnBook, Value::Check(on)) => self.books.is_on = Some(on),
            (Id::UseEgtb, Value::Check(on)) => {
                engine.prover.endings.is_off = !on;
                engine.clear();
            }
            (Id::SkillLevel, Value::Spin(level)) => self.strength.skill_level = level,
            (Id::LimitStrength, Value::Check(on)) => self.strength.is_limited = on,
            (Id::Elo, Value::Spin(elo)) => self.strength.elo = elo,
            (Id::Randomness, Value::Combo(step)) => {
                engine.handicap.randomness = [0, 8, 16, 32, 64, 128][step]
            }
            (Id::Style, Value::Combo(index)) => {
                engine.prover.style = [Style::Normal, Style::Solid, Style::Normal][index]
            }
            (Id::Evaluation, Value::Combo(index)) => {
                engine.eval_config.evaluation =
                    [Evaluation::Nnue, Evaluation::Static, Evaluation::Dynamic][index];
                engine.clear();
            }
            (Id::EvalFile, Value::Text(path)) => self.load(path)?,
            (Id::Ranks, Value::Combo(index)) => {
                self.ranks.fixed = [None, Some(Ranks::FromZero), Some(Ranks::FromOne)][index]
            }
            (Id::Variant, Value::Combo(index)) => self.name_variant(VARIANTS[index].parse().ok())?,
            (Id::Columns | Id::Rows | Id::Connect, Value::Spin(size)) => {
                self.board[usize::from(id == Id::Rows) + 2 * usize::from(id == Id::Connect)] = size as usize;
                self.variant = self.wanted_variant()?;
            }
            #[cfg(feature = "tuning")]
            (Id::SearchParam(name), Value::Spin(value)) => {
                _ = engine.searcher.overrides.insert(name, value as i32)
            }
            // The reader acts on `batch`, and the session on `newgame`.
            _ => {}
        }
        Ok(())
    }

    fn load(&mut self, path: String) -> Result<(), SettingError> {
        if path.is_empty() {
            self.engine.eval_config.unload();
        } else {
            let loaded = self.engine.eval_config.load(Path::new(path.trim_matches('"')));
            loaded.map_err(|cause| SettingError::EvalFile { path, cause })?;
        }
        self.engine.clear();
        Ok(())
    }

    fn name_variant(&mut self, variant: Option<Variant>) -> Result<(), GeometryError> {
        self.named_variant = variant;
        self.quirks.named_variant_first |= variant.is_some() && !self.quirks.began_game;
        if self.wanted_variant().is_err() {
            self.board = [0; 3];
        }
        self.variant = self.wanted_variant()?;
        Ok(())
    }

    /// Sizes arrive one at a time, so a set that does not fit is remembered: the next may make it fit.
    fn wanted_variant(&self) -> Result<Variant, GeometryError> {
        let base = match self.named_variant {
            Some(Variant::Connect(geometry)) => geometry,
            None if self.board != [0; 3] => Geometry::CONNECT5,
            _ => return Ok(Variant::Xiangqi),
        };
        let size = |index: usize, own: usize| if self.board[index] == 0 { own } else { self.board[index] };
        Geometry::new(size(0, base.columns()), size(1, base.rows()), size(2, base.run()))
            .map(Variant::Connect)
    }
}

#[cfg(test)]
mod tests {
    use super::super::options::resolve;
    use super::*;

    fn engine_with(name: &str, choice: &str) -> Engine {
        let (mut settings, (id, value)) = (Settings::new(None).unwrap(), resolve(name, choice).unwrap());
        assert!(settings.apply(id, value).is_empty());
        settings.engine
    }

    #[test]
    fn a_choice_sets_what_it_names() {
        let style = |choice| engine_with("Style", choice).prover.style;
        assert_eq!(["solid", "normal", "risky"].map(style), [Style::Solid, Style::Normal, Style::Normal]);
        assert_eq!(
            ["static", "dynamic", "nnue"]
                .map(|choice| engine_with("Evaluation", choice).eval_config.evaluation),
            [Evaluation::Static, Evaluation::Dynamic, Evaluation::Nnue]
        );
    }
}
