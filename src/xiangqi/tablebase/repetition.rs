//! The repetition pass: which draws stand whatever the rules say of perpetual check and chase?
//!
//! Call a move *calm* if it gives no check, and leaves its side no legal capture to follow. No cycle with a
//! calm move is a perpetual check or chase. So the *suspect*, each side in turn, keeps a draw if it can force its
//! way to calm moves again and again, or to a capture that keeps it. Its other draws are marked as doubtful; we do
//! not decide them.
//!
//! This is a Büchi game, solved in rounds. A round finds the *trap*, from which the suspect cannot force even one
//! calm move to a position that is not doubtful. The trap becomes doubtful, and so does all that is forced into it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable, must_cast_mut, must_cast_slice};

use super::captures::Captures;
use super::layout::Layout;
use super::material::Material;
use super::pass::{Chunk, Sets, Values};
use super::row_board::RowBoard;
use super::snapshot::Snapshot;
use super::table::{Doubts, is_draw};
use crate::game::Side;
use crate::platform::cpu::accelerated;
use crate::xiangqi::Bitboard;

/// The draws of a row with the suspect to move. It takes over the memory of [`Sets`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Suspect {
    /// Without a capture that keeps the draw. It includes `trapped`, which includes `doubtful`.
    at_risk: u128,
    trapped: u128,
    doubtful: u128,
}

/// The same with the suspect's opponent to move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Opponent {
    /// Not doubtful so far.
    sound: u128,
    /// Reached by a calm move.
    calm: u128,
    /// Sound, and outside the trap.
    free: u128,
}

/// What one sweep over the rows does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Start,
    /// Puts into the trap all that is not calm.
    Reset,
    /// Takes out of it what leads outside.
    Escape,
    /// Makes the rest doubtful.
    Condemn,
    /// Makes doubtful what is forced into a doubtful position.
    Spread,
    /// Writes the doubts into the values.
    Record,
}

/// Calls `sweep` for each stage and side to move in turn. It must say whether anything changed.
pub fn solve<E>(suspect: Side, mut sweep: impl FnMut(Stage, Side) -> Result<bool, E>) -> Result<(), E> {
    let opponent = !suspect;
    sweep(Stage::Start, suspect)?;
    sweep(Stage::Start, opponent)?;
    loop {
        sweep(Stage::Reset, suspect)?;
        sweep(Stage::Reset, opponent)?;
        while sweep(Stage::Escape, suspect)? | sweep(Stage::Escape, opponent)? {}
        if !sweep(Stage::Condemn, suspect)? {
            break;
        }
        while sweep(Stage::Spread, opponent)? && sweep(Stage::Spread, suspect)? {}
    }
    sweep(Stage::Record, suspect)?;
    sweep(Stage::Record, opponent).map(drop)
}

/// One stage for one side to move.
pub struct Sweep<'a> {
    pub layout: &'a Layout,
    pub sub_endings: &'a Snapshot,
    pub stage: Stage,
    pub side: Side,
    pub is_suspect: bool,
    /// By side to move and row number.
    pub woken: [&'a [AtomicBool]; 2],
}

fn draws(values: &Values) -> Bitboard {
    Bitboard::new(values.iter().rev().fold(0, |draws, &byte| draws << 1 | u128::from(is_draw(byte))))
}

impl Sweep<'_> {
    /// Returns whether anything changed that the other side reads, or an ending whose table is lacking.
    pub fn run(&self, chunk: Chunk, replies: &[Sets]) -> Result<bool, Material> {
        let (mut captures, mut has_changed) = (Captures::new(self.sub_endings), false);
        accelerated!({
            for ((number, sets), values) in (chunk.first..).zip(chunk.sets).zip(chunk.values) {
                let woken = &self.woken[self.side][number];
                match self.stage {
                    Stage::Start => self.start(number, sets, draws(values), &mut captures)?,
                    Stage::Reset => woken.store(self.reset(sets), Relaxed),
                    Stage::Record => self.record(sets, values),
                    Stage::Escape | Stage::Spread if !woken.load(Relaxed) => {}
                    _ => {
                        woken.store(false, Relaxed);
                        if let Some(board) = self.update(number, sets, replies) {
                            has_changed = true;
                            let wake = |before: usize| self.woken[!self.side][before].store(true, Relaxed);
                            board.for_each_predecessor(!self.side, wake);
                        }
                    }
                }
            }
            Ok(has_changed)
        })
    }

    fn start(
        &self,
        number: usize,
        sets: &mut Sets,
        draws: Bitboard,
        captures: &mut Captures,
    ) -> Result<(), Material> {
        *sets = Sets::zeroed();
        let Some(board) = RowBoard::new(self.layout, number).filter(|_| !draws.is_empty()) else {
            return Ok(());
        };
        captures.find(&board, self.side, draws)?;
        if self.is_suspect {
            must_cast_mut::<_, Suspect>(sets).at_risk = (draws & !captures.keeping_draw).bits();
        } else {
            let sound = draws & !captures.raising_doubt;
            // Were the suspect to move again, the position would be legal unless it is a check.
            let unchecked = draws & board.legal(!self.side);
            captures.find(&board, !self.side, unchecked)?;
            let calm = unchecked & !captures.found;
            *must_cast_mut(sets) = Opponent { sound: sound.bits(), calm: calm.bits(), free: 0 };
        }
        Ok(())
    }

    /// Returns whether the row has positions that may escape.
    fn reset(&self, sets: &mut Sets) -> bool {
        if self.is_suspect {
            let own: &mut Suspect = must_cast_mut(sets);
            own.trapped = own.at_risk;
            own.trapped != own.doubtful
        } else {
            let own: &mut Opponent = must_cast_mut(sets);
            own.free = own.sound & own.calm;
            own.free != own.sound
        }
    }

    /// The stages that go on until nothing changes. Returns the row's board if it changed.
    #[inline(always)]
    fn update(&self, number: usize, sets: &mut Sets, replies: &[Sets]) -> Option<RowBoard<'_>> {
        let board = || RowBoard::new(self.layout, number);
        // Those of `positions` that have no quiet move to the `targets`.
        let stuck = |positions: u128, targets: &dyn Fn(usize) -> u128| {
            let (board, positions) = ((positions != 0).then(board)??, Bitboard::new(positions));
            Some(board.without_move_to(self.side, positions, |row| Bitboard::new(targets(row))).bits())
        };
        let (changed, set) = if self.is_suspect {
            let (own, replies): (&mut Suspect, &[Opponent]) = (must_cast_mut(sets), must_cast_slice(replies));
            let undecided = own.trapped & !own.doubtful;
            match self.stage {
                Stage::Escape => (undecided ^ stuck(undecided, &|row| replies[row].free)?, &mut own.trapped),
                Stage::Condemn => (undecided, &mut own.doubtful),
                _ => (stuck(own.at_risk & !own.doubtful, &|row| replies[row].sound)?, &mut own.doubtful),
            }
        } else {
            let (own, replies): (&mut Opponent, &[Suspect]) = (must_cast_mut(sets), must_cast_slice(replies));
            match self.stage {
                Stage::Escape => (stuck(own.sound & !own.free, &|row| replies[row].trapped)?, &mut own.free),
                _ => (own.sound ^ stuck(own.sound, &|row| replies[row].doubtful)?, &mut own.sound),
            }
        };
        *set ^= changed;
        (changed != 0).then(board)?
    }

    fn record(&self, sets: &mut Sets, values: &mut Values) {
        let doubtful = if self.is_suspect {
            Bitboard::new(must_cast_mut::<_, Suspect>(sets).doubtful)
        } else {
            draws(values) & !Bitboard::new(must_cast_mut::<_, Opponent>(sets).sound)
        };
        for square in doubtful {
            let mut doubts = Doubts::of(values[square.index()]);
            *if self.is_suspect { &mut doubts.may_lose } else { &mut doubts.may_win } = true;
            values[square.index()] = doubts.byte();
        }
    }
}
