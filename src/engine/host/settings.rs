//! The state that the options set, which outlasts any one game.

use std::path::Path;
use std::time::Duration;

use super::limits::Timing;
use super::options::{DEFAULT_OVERHEAD_MS, Id, VARIANTS, Value};
use super::quirks::Quirks;
use super::ranks::RankConvention;
use super::strength::Strength;
use crate::engine::Engine;
use crate::eval::Evaluation;
use crate::game::{Ranks, Rules};
use crate::platform::runtime::Instant;
use crate::platform::{OutOfMemory, TypeMap};
use crate::playable::{GameOptions, OptionErrors, Playable, errors};
use crate::protocol::{OptionKind, ValueError};
use crate::variants::{EvalFileError, UnknownVariant, Variant, VariantChoice, with_game};

/// Why a shared option was not set.
#[derive(Debug, thiserror::Error)]
enum SettingError {
    #[error(transparent)]
    Value(#[from] ValueError),
    #[error("{0}; the old table is kept")]
    Hash(#[from] OutOfMemory),
    #[error("{path}: {cause}; the evaluation is unchanged")]
    EvalFile { path: String, cause: EvalFileError },
    #[error("{0}; the board is unchanged until Columns, Rows and Connect fit")]
    Board(#[from] UnknownVariant),
}

pub struct Settings {
    pub engine: Engine,
    pub timing: Timing,
    pub ranks: RankConvention,
    pub quirks: Quirks,
    pub rules: Rules,
    /// Each game's [`Playable::Options`].
    game_options: TypeMap,
    strength: Strength,
    pub multipv: usize,
    pub shows_wdl: bool,
    /// When the latest search ended. One that was queued behind it is timed from then.
    pub free_since: Instant,
    /// The game in force.
    pub variant: Variant,
    variant_choice: VariantChoice,
}

impl Settings {
    pub fn new(ranks: Option<Ranks>) -> Result<Self, OutOfMemory> {
        Ok(Self {
            engine: Engine::new()?,
            timing: Timing::new(Duration::from_millis(DEFAULT_OVERHEAD_MS.into())),
            ranks: RankConvention::new(ranks),
            quirks: Quirks::default(),
            rules: Rules::default(),
            game_options: TypeMap::default(),
            strength: Strength::default(),
            multipv: 1,
            shows_wdl: false,
            free_since: Instant::now(),
            variant: Variant::default(),
            variant_choice: VariantChoice::default(),
        })
    }

    pub fn game_options<G: Playable>(&mut self) -> &G::Options {
        self.game_options.get::<G::Options>()
    }

    /// Sets an option to the value that the host wrote.
    pub fn set(&mut self, id: Id, kind: OptionKind, text: &str) -> OptionErrors {
        if let Id::OfGame(variant, index) = id {
            return with_game!(variant, start => self.set_game_option(&start, index, text));
        }
        let result = self.set_shared(id, kind, text);
        self.engine.handicap.skill = self.strength.level();
        errors(result)
    }

    fn set_game_option<G: Playable>(&mut self, start: &G, index: usize, text: &str) -> OptionErrors {
        let option = &G::Options::ALL[index];
        let errors = (option.set)(self.game_options.get(), self.engine.prover(start), text);
        if option.clears_hash && errors.is_empty() {
            self.engine.clear();
        }
        errors
    }

    fn set_shared(&mut self, id: Id, kind: OptionKind, text: &str) -> Result<(), SettingError> {
        let engine = &mut self.engine;
        match (id, Value::parse(kind, text)?) {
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
            (Id::SkillLevel, Value::Spin(level)) => self.strength.skill_level = level,
            (Id::LimitStrength, Value::Check(on)) => self.strength.is_limited = on,
            (Id::Elo, Value::Spin(elo)) => self.strength.elo = elo,
            (Id::Randomness, Value::Combo(step)) => {
                engine.handicap.randomness = [0, 8, 16, 32, 64, 128][step]
            }
            (Id::Evaluation, Value::Combo(index)) => {
                engine.eval_config.evaluation =
                    [Evaluation::Nnue, Evaluation::Static, Evaluation::Dynamic][index];
                engine.clear();
            }
            (Id::EvalFile, Value::Text(path)) => self.load_eval_file(path)?,
            (Id::Ranks, Value::Combo(index)) => {
                self.ranks.fixed = [None, Some(Ranks::FromZero), Some(Ranks::FromOne)][index]
            }
            (Id::Variant, Value::Combo(index)) => {
                let named = VARIANTS[index].parse().ok();
                self.quirks.named_variant_first |= named.is_some() && !self.quirks.began_game;
                self.variant_choice.set_name(named);
                self.variant = self.variant_choice.variant()?;
            }
            (Id::Size(size), Value::Spin(value)) => {
                self.variant_choice.set_size(size, value as usize);
                self.variant = self.variant_choice.variant()?;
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

    fn load_eval_file(&mut self, path: &str) -> Result<(), SettingError> {
        if path.is_empty() {
            self.engine.eval_config.unload();
        } else {
            let loaded = self.engine.eval_config.load(Path::new(path.trim_matches('"')));
            loaded.map_err(|cause| SettingError::EvalFile { path: path.to_owned(), cause })?;
        }
        self.engine.clear();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connect::{Geometry, Position, Style};

    fn engine_with(name: &str, choice: &str) -> Engine {
        let (id, spec, text) = super::super::options::find(name, choice).unwrap();
        let mut settings = Settings::new(None).unwrap();
        assert!(settings.set(id, spec.kind, text).is_empty());
        settings.engine
    }

    #[test]
    fn a_choice_sets_what_it_names() {
        let style = |choice| engine_with("Style", choice).prover(&Position::empty(Geometry::CFOUR)).style;
        assert_eq!(["solid", "normal", "risky"].map(style), [Style::Solid, Style::Normal, Style::Normal]);
        assert_eq!(
            ["static", "dynamic", "nnue"]
                .map(|choice| engine_with("Evaluation", choice).eval_config.evaluation),
            [Evaluation::Static, Evaluation::Dynamic, Evaluation::Nnue]
        );
    }
}
