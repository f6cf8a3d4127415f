//! The flags that give a subcommand its games: a file, or else one position.

use std::path::PathBuf;

use super::games::{Decoding, GameFiles};
use super::pick::Pick;
use super::start_flags::StartFlags;
use crate::records::AnyRecord;

#[derive(clap::Args)]
pub struct Subject {
    /// Games or positions in any format that `convert` reads; - for stdin
    #[arg(required_unless_present_any = ["game", "fen"], conflicts_with_all = ["game", "fen"])]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    pick: Pick,
    #[command(flatten)]
    start: StartFlags,
}

impl Subject {
    /// Calls `visit` with each readable game, and then fails if any other was not.
    pub fn for_each(&self, mut visit: impl FnMut(AnyRecord) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let Some(file) = &self.file else { return visit(self.start.record()?) };
        let input = GameFiles { files: vec![file.clone()], decoding: self.decoding };
        input.read(&self.pick, &|_| {}, |any, _| visit(any))?.into_result()
    }
}
