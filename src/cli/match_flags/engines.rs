//! `-engine` and `-each`.

use std::path::Path;

use anyhow::{Context, ensure};

use super::Values;
use crate::tools::arena::EngineSpec;

/// Each engine with the `shared` settings and then its own, under a name that no other has.
pub fn read<'a>(
    each: impl Iterator<Item = Values<'a>>,
    shared: &[&String],
) -> anyhow::Result<Vec<EngineSpec>> {
    let mut specs: Vec<EngineSpec> = Vec::new();
    for (values, number) in each.zip(1..) {
        let mut spec = EngineSpec::default();
        shared
            .iter()
            .copied()
            .chain(values.0)
            .try_for_each(|setting| spec.set(setting))
            .with_context(|| format!("engine {number}"))?;
        ensure!(!spec.command.trim().is_empty(), "engine {number}: cmd= is missing");
        if spec.name.is_empty() {
            spec.name =
                Path::new(&spec.command).file_name().unwrap_or_default().to_string_lossy().into_owned();
        }
        while specs.iter().any(|other| other.name == spec.name) {
            spec.name += &format!("-{number}");
        }
        specs.push(spec);
    }
    Ok(specs)
}
