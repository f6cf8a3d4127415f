//! Retrograde analysis of one ending: its memory, the order of the passes, and the threads.

use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::layout::Layout;
use super::material::Material;
use super::pass::{Chunk, Distances, Pass, Sets, Values};
use super::repetition::{self, Sweep};
use super::snapshot::Snapshot;
use super::table::{Bytes, MATED, Table, table_bytes};
use crate::game::Side;
use crate::platform::{OutOfMemory, Pages};

/// What a thread takes at a time: a few milliseconds of work at most.
const CHUNK_ROWS: usize = 1024;
/// Less work does not pay for starting a thread in every pass.
const MIN_CHUNKS_PER_THREAD: usize = 4;

/// Why a table was not built.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    #[error("it was interrupted")]
    Interrupted,
    #[error("the system refused the {} MB that it needs", .0 >> 20)]
    OutOfMemory(u64),
    #[error("it needs {0}, which is missing or damaged")]
    Lacks(Material),
    #[error("one side's longest win and longest loss add up to over {} moves", MATED - 1)]
    TooLong,
}

/// Says whether to go on. It is called often, from any thread, with the number of the pass.
pub type Monitor<'a> = &'a (dyn Fn(u16) -> bool + Sync);

/// The memory that building an ending's table takes, with the table itself.
pub fn peak_bytes(material: Material) -> u64 {
    let per_row = size_of::<Sets>() + size_of::<Distances>() + size_of::<[AtomicBool; 2]>();
    table_bytes(material) + (2 * per_row) as u64 * Layout::new(material).rows() as u64
}

/// Builds the table of `material` from those of its `sub_endings`. The result does not depend on `threads`.
pub fn generate(
    material: Material,
    sub_endings: &Snapshot,
    threads: usize,
    monitor: Monitor,
) -> Result<Table, BuildError> {
    let layout = Layout::new(material);
    let rows = layout.rows();
    let refused = |_| BuildError::OutOfMemory(peak_bytes(material));
    let mut work = Work::new(rows, threads, monitor).map_err(refused)?;
    let woken = Pages::<AtomicBool>::new(4 * rows).map_err(refused)?;
    let woken = |side: Side, ply: u16| &woken[(2 * side as usize + usize::from(ply % 2)) * rows..][..rows];

    // Step 1. Legality and captures.
    let mut last_alarms = [Distances::default(); 2];
    for side in Side::BOTH {
        for started in work.sweep(side, 0, |chunk, _| chunk.start(&layout, side, sub_endings))? {
            let [loss, win] = started.map_err(BuildError::Lacks)?;
            last_alarms[side] = [loss.max(last_alarms[side][0]), win.max(last_alarms[side][1])];
        }
    }

    // Step 2. The passes, until nothing changes and no alarm is left.
    let (mut longest, mut has_changed, mut ply) = ([Distances::default(); 2], [false; 2], 0u16);
    loop {
        let (parity, moves) = (usize::from(ply % 2), ply.div_ceil(2) as u8);
        let was_changed = std::mem::take(&mut has_changed);
        if was_changed == [false; 2] && last_alarms.as_flattened().iter().all(|&last| last < moves) {
            break;
        } else if moves > MATED {
            return Err(BuildError::TooLong);
        }
        for side in Side::BOTH {
            if was_changed[!side] || moves <= last_alarms[side][parity] {
                let (woken, to_wake) = (woken(side, ply), woken(!side, ply + 1));
                let pass = Pass { layout: &layout, side, finds_wins: parity == 1, moves, woken, to_wake };
                if work.sweep(side, ply, |chunk, replies| pass.run(chunk, replies))?.contains(&true) {
                    (has_changed[side], longest[side][parity]) = (true, moves);
                }
            }
        }
        ply += 1;
    }
    if longest.iter().any(|&[loss, win]| win >= MATED - loss) {
        return Err(BuildError::TooLong);
    }

    // Step 3. The draws.
    for side in Side::BOTH {
        work.sweep(side, ply, |chunk, _| chunk.finish())?;
    }

    // Step 4. Those of them that perpetual check or chase may overturn. Black's guards can chase too.
    // Against guards alone Red needs no perpetual attack, since it cannot be mated.
    for suspect in Side::BOTH.into_iter().filter(|&side| side == Side::Second || material.both_sides_attack())
    {
        repetition::solve(suspect, |stage, side| {
            let (is_suspect, woken) = (side == suspect, Side::BOTH.map(|side| woken(side, 0)));
            let sweep = Sweep { layout: &layout, sub_endings, stage, side, is_suspect, woken };
            let results = work.sweep(side, ply, |chunk, replies| sweep.run(chunk, replies))?;
            results.into_iter().try_fold(false, |any, changed| Ok(any | changed.map_err(BuildError::Lacks)?))
        })?;
    }
    let bytes = Bytes::Built(work.values);
    Ok(Table { layout, longest_wins: longest.map(|[_, win]| win), bytes })
}

/// A table under construction. Each slice has all rows with Red to move, and then all with Black.
struct Work<'a> {
    values: Pages<Values>,
    sets: Pages<Sets>,
    alarms: Pages<Distances>,
    threads: usize,
    monitor: Monitor<'a>,
}

impl<'a> Work<'a> {
    fn new(rows: usize, threads: usize, monitor: Monitor<'a>) -> Result<Self, OutOfMemory> {
        let threads = threads.min(rows / (CHUNK_ROWS * MIN_CHUNKS_PER_THREAD));
        let (values, sets, alarms) = (Pages::new(2 * rows)?, Pages::new(2 * rows)?, Pages::new(2 * rows)?);
        Ok(Self { values, sets, alarms, threads, monitor })
    }

    /// Does `job` on every chunk with `side` to move, which it may change while it reads the other side's sets.
    /// The results are in no order.
    fn sweep<R: Send>(
        &mut self,
        side: Side,
        ply: u16,
        job: impl Fn(Chunk, &[Sets]) -> R + Sync,
    ) -> Result<Vec<R>, BuildError> {
        let (sets, replies) = halves(&mut self.sets, side);
        let chunks = (halves(&mut self.values, side).0.chunks_mut(CHUNK_ROWS))
            .zip(sets.chunks_mut(CHUNK_ROWS))
            .zip(halves(&mut self.alarms, side).0.chunks_mut(CHUNK_ROWS))
            .enumerate()
            .map(|(n, ((values, sets), alarms))| Chunk { first: n * CHUNK_ROWS, values, sets, alarms });
        let (chunks, monitor) = (Mutex::new(chunks), self.monitor);
        let take_chunks = || {
            let next = || chunks.lock().unwrap_or_else(PoisonError::into_inner).next();
            let done = std::iter::from_fn(next).map(|chunk| monitor(ply).then(|| job(chunk, replies)));
            done.collect::<Option<Vec<R>>>().ok_or(BuildError::Interrupted)
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, take_chunks).ok();
            let helpers: Vec<_> = (1..self.threads).map_while(spawn).collect();
            let mut results = take_chunks()?;
            for helper in helpers {
                results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok(results)
        })
    }
}

/// `side`'s half of `rows`, and the other.
fn halves<T>(rows: &mut [T], side: Side) -> (&mut [T], &[T]) {
    let (red, black) = rows.split_at_mut(rows.len() / 2);
    if side == Side::First { (red, black) } else { (black, red) }
}
