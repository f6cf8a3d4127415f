//! Dates as tags and flags write them: `1987.03.??`, `1987-3-12`, `1987年3月` or `19870312`.

use std::str::FromStr;

use crate::game::narrowed;

/// A year, a month or a day. The parts that are not given are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Period {
    year: u32,
    month: u32,
    day: u32,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a year, a month or a day, such as 1987, 1987-03 or 1987-03-12")]
pub struct BadDate;

impl Period {
    /// The date in a game's tag. Of `03/04/1987` only the year is certain.
    pub(super) fn of_tag(text: &str) -> Self {
        let text = narrowed(text);
        let year = || numbers(&text).find(|number| number.len() == 4)?.parse().ok();
        text.parse().ok().or_else(year).unwrap_or_default()
    }

    /// As YYYYMMDD, the lowest number of a date in this period.
    pub(super) fn first(self) -> u32 {
        self.year * 10_000 + self.month * 100 + self.day
    }

    /// The highest.
    pub(super) fn last(self) -> u32 {
        let or_any = |part| if part == 0 { 99 } else { part };
        Self { month: or_any(self.month), day: or_any(self.day), ..self }.first()
    }
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign: char| !sign.is_ascii_digit()).filter(|number| !number.is_empty())
}

impl FromStr for Period {
    type Err = BadDate;

    fn from_str(text: &str) -> Result<Self, BadDate> {
        let text = narrowed(text).replace("??", "00");
        let parts = match numbers(&text).collect::<Vec<_>>()[..] {
            [run, ..] if run.len() == 8 => vec![&run[..4], &run[4..6], &run[6..]],
            ref parts @ [year, ..] if year.len() == 4 => parts.to_vec(),
            _ => return Err(BadDate),
        };
        let part = |index: usize| parts.get(index).map_or(Ok(0), |part| part.parse().map_err(|_| BadDate));
        let period = Self { year: part(0)?, month: part(1)?, day: part(2)? };
        (period.year > 0 && period.month <= 12 && period.day <= 31).then_some(period).ok_or(BadDate)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_gives_as_much_of_its_date_as_is_certain() {
        for (text, date) in [
            ("1987.03.12", 19870312),
            ("1987.??.12", 19870012),
            ("１９８７年3月", 19870300),
            ("19870312", 19870312),
            ("1987-3-2 14:30", 19870302),
            ("03/04/1987", 19870000),
            ("1987-1988", 19870000),
            ("????.??.??", 0),
            ("", 0),
        ] {
            assert_eq!(Period::of_tag(text).first(), date, "{text}");
        }
        assert_eq!("1987-03".parse().map(Period::last), Ok(19870399));
        for text in ["03/04/1987", "1987-13", "87", "1987-1988"] {
            assert_eq!(text.parse::<Period>(), Err(BadDate), "{text}");
        }
    }
}
