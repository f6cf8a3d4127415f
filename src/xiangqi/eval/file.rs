//! The weights file. `protocol-docs/formats.md` describes it.

use std::fmt;
use std::str::FromStr;

use super::Weights;
use super::weights::GROUPS;

const MAGIC: &str = "wuxiang-weights";
const VERSION: &str = "1";
/// Ten chariots: far beyond any useful weight, and small enough that no sum overflows.
const LARGEST_WEIGHT: i32 = 10_000;

/// Why a text is not a weights file.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum WeightsError {
    #[error("this is neither a wuxiang network nor a weights file, which starts with `{MAGIC}`")]
    Foreign,
    #[error("the weights have format version {0:?}, and this release reads version {VERSION}")]
    Version(String),
    #[error("expected the group `{expected}`, found {found:?}")]
    Group { expected: &'static str, found: String },
    #[error("in the group `{group}`, {found:?} is not two integers within ±{LARGEST_WEIGHT}, as in `12/-3`")]
    Value { group: &'static str, found: String },
    #[error("{0:?} follows the last group")]
    Trailing(String),
}

impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Self, WeightsError> {
        let lines = text.trim_start_matches('\u{feff}').lines();
        let mut words = lines.flat_map(|line| line.split('#').next().unwrap_or_default().split_whitespace());
        let mut next = || words.next().unwrap_or_default();
        match (next(), next()) {
            (MAGIC, VERSION) => {}
            (MAGIC, other) => return Err(WeightsError::Version(other.to_owned())),
            _ => return Err(WeightsError::Foreign),
        }
        let mut weights = Self::guessed();
        for group in GROUPS {
            let name = next();
            if name != group.name {
                return Err(WeightsError::Group { expected: group.name, found: name.to_owned() });
            }
            for id in group.ids() {
                let word = next();
                let number =
                    |text: &str| text.parse().ok().filter(|n| (-LARGEST_WEIGHT..=LARGEST_WEIGHT).contains(n));
                let pair =
                    word.split_once('/').and_then(|(opening, ending)| number(opening).zip(number(ending)));
                (weights[id].opening, weights[id].ending) =
                    pair.ok_or_else(|| WeightsError::Value { group: group.name, found: word.to_owned() })?;
            }
        }
        match next() {
            "" => Ok(weights),
            extra => Err(WeightsError::Trailing(extra.to_owned())),
        }
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{MAGIC} {VERSION}")?;
        for group in GROUPS {
            writeln!(f, "{}", group.name)?;
            let pairs: Vec<_> =
                group.ids().map(|id| format!("{}/{}", self[id].opening, self[id].ending)).collect();
            pairs.chunks(10).try_for_each(|row| writeln!(f, "  {}", row.join(" ")))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_read_back_even_after_a_windows_editor() {
        let text = Weights::guessed().to_string();
        assert_eq!(format!("\u{feff}# mine\n{text}").replace('\n', "\r\n").parse(), Ok(Weights::guessed()));
    }

    #[test]
    fn each_fault_is_named() {
        let text = Weights::guessed().to_string();
        let fault = |from, to| text.replacen(from, to, 1).parse::<Weights>().unwrap_err();
        assert_eq!(fault("weights 1", "weights 2"), WeightsError::Version("2".into()));
        assert_eq!(
            fault("100/100", "100/1e9"),
            WeightsError::Value { group: "base", found: "100/1e9".into() }
        );
        assert_eq!(fault("square", "1/1"), WeightsError::Group { expected: "square", found: "1/1".into() });
    }
}
