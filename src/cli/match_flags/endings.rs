//! The flags that end a game or the event early: `-draw`, `-resign` and `-sprt`.

use anyhow::ensure;

use super::Values;
use crate::tools::arena::statistics::Sprt;
use crate::tools::arena::{DrawRule, ResignRule};

/// As in cutechess, `movenumber=0` is off. Without the key, the rule holds from the first move.
pub fn draw(values: Values) -> anyhow::Result<Option<DrawRule>> {
    let move_number = values.allow(&["movenumber", "movecount", "score"])?.get("movenumber")?;
    if move_number == Some(0) {
        return Ok(None);
    }
    let (move_count, score) =
        (values.need::<usize>("movecount")?.max(1), values.need::<u16>("score")?.into());
    Ok(Some(DrawRule { move_number: move_number.unwrap_or(0), move_count, score }))
}

/// As in cutechess, `movecount=0` is off.
pub fn resign(values: Values) -> anyhow::Result<Option<ResignRule>> {
    let move_count = values.allow(&["movecount", "score", "twosided"])?.need("movecount")?;
    if move_count == 0 {
        return Ok(None);
    }
    let (score, two_sided) = (values.need::<u16>("score")?.into(), values.get("twosided")?.unwrap_or(false));
    Ok(Some(ResignRule { move_count, score, two_sided }))
}

pub fn sprt(values: Values) -> anyhow::Result<Sprt> {
    let values = values.allow(&["elo0", "elo1", "alpha", "beta", "model"])?;
    let (elo0, elo1): (f64, f64) = (values.need("elo0")?, values.need("elo1")?);
    let (alpha, beta) = (values.get("alpha")?.unwrap_or(0.05), values.get("beta")?.unwrap_or(0.05));
    ensure!(elo0 < elo1 && elo1 - elo0 < 1e4, "elo0 must be below elo1, and both finite");
    ensure!(
        alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0,
        "alpha and beta must be above 0 and sum to less than 1"
    );
    Ok(Sprt { elo0, elo1, alpha, beta, normalized: values.prefers("model", ["logistic", "normalized"])? })
}
