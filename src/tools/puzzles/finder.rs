//! Finds the puzzles of a game. The idea is that of Lichess's generator: look for a best move that is far better
//! than the second, and follow its line for as long as that stays so.

use super::puzzle::{Goal, Puzzle};
use crate::engine::Engine;
use crate::game::{History, Rules, Score, Side};
use crate::records::{Record, Tags};
use crate::search::{Control, Limits, Line, Request};
use crate::variants::Playable;

pub const DEFAULT_NODES: u64 = 50_000;

/// The first look at each position of a game has this share of the nodes.
const SCAN_DIVISOR: u64 = 20;
/// By that look, a position deserves a closer one if its move gives up so many expected points, or if it has so many.
const LOSS: f64 = 0.2;
const LEAD: f64 = 0.88;
/// The solver's moves, at most, in a line that does not mate and in one that does.
const MAX_MOVES: usize = 3;
const MAX_MATING_MOVES: usize = 7;
/// The rivals of a solution that each get a search of their own.
const RIVALS: usize = 5;
const CONTINUATION_PLIES: usize = 6;
/// The tags of a game that say where its puzzles come from, and by which rules.
const KEPT_TAGS: [&str; 9] =
    ["Title", "Event", "Site", "Date", "Round", "Red", "White", "Black", "RepetitionRule"];

impl Goal {
    /// Whether the `best` move reaches the goal and the `second` does not, by their expected points.
    ///
    /// A game counts as won from 0.8 and as lost up to 0.2. Both moves must be so far from that line that a longer
    /// search is unlikely to take them across it.
    fn has_one_way(self, best: f64, second: f64) -> bool {
        match self {
            Self::Win => best >= 0.94 && second <= 0.58,
            Self::Save => best >= 0.42 && second <= 0.06,
        }
    }
}

pub struct Finder<'a> {
    pub engine: &'a mut Engine,
    /// Stops the finder. What it returns after that is still right, but not all.
    pub control: &'a Control,
    /// For the longest search of a position.
    pub nodes: u64,
    /// Whether to leave out what the player found.
    pub only_missed: bool,
}

impl Finder<'_> {
    /// The puzzles of `record` for the players of `sides`, in the order of the game.
    pub fn find<G: Playable>(&mut self, record: &Record<G>, sides: &[Side]) -> Vec<Puzzle<G>> {
        let history = record.history();
        let points = self.scan(history.clone());
        let is_kept = |name: &str| KEPT_TAGS.iter().any(|kept| kept.eq_ignore_ascii_case(name));
        let tags = Tags(record.tags.0.iter().filter(|(name, _)| is_kept(name)).cloned().collect());
        let (mut puzzles, mut used) = (Vec::new(), Vec::new());
        for (ply, start) in history.positions().iter().enumerate() {
            let (played, own) = (history.moves().get(ply).copied(), points[ply]);
            // The points of the next position are the opponent's.
            let is_missed = points.get(ply + 1).is_some_and(|next| own - (1.0 - next) >= LOSS);
            let is_candidate = is_missed || history.moves().is_empty() || (own >= LEAD && !self.only_missed);
            if !is_candidate || !sides.contains(&start.side_to_move()) || used.contains(&start.key()) {
                continue;
            }
            let Some(puzzle) = self.solve(*start, played) else { continue };
            let is_wanted = history.moves().is_empty() || is_combination(&puzzle, &history, ply);
            if puzzle.mistake.is_some() || (is_wanted && !self.only_missed) {
                let line = History::replay(*start, puzzle.solution.iter().copied());
                used.extend(line.positions().iter().map(G::key));
                puzzles.push(Puzzle { tags: tags.clone(), ..puzzle });
            }
        }
        puzzles
    }

    /// The expected points of the side to move in each position.
    fn scan<G: Playable>(&mut self, mut history: History<G>) -> Vec<f64> {
        self.engine.clear();
        let mut points = vec![0.5; history.positions().len()];
        // Going backwards, each search finds the later positions in the transposition table.
        for points in points.iter_mut().rev().take_while(|_| !self.control.is_stopped()) {
            let position = history.current();
            *points = match history.outcome(Rules::default()) {
                Some(end) => end.winner.map_or(0.5, |winner| f64::from(winner == position.side_to_move())),
                None => {
                    let lines = search(self.engine, &history, self.nodes / SCAN_DIVISOR, 1);
                    expectation(position, lines.first().map_or(Score::DRAW, |line| line.score))
                }
            };
            history.undo();
        }
        points
    }

    /// The puzzle that starts here, if there is one. It is judged without the game before it, as its solver sees it.
    fn solve<G: Playable>(&mut self, start: G, played: Option<G::Move>) -> Option<Puzzle<G>> {
        let mut history = History::new(start);
        let (goal, mut line) = self.only_move(&history, &[Goal::Win, Goal::Save])?;
        let (mut solution, mistake) = (vec![line.moves[0]], played.filter(|&mv| mv != line.moves[0]));
        // The player may have seen more than the engine, so that move gets a search of its own.
        if mistake.is_some() && !goal.has_one_way(1.0, self.best_of(&history, |mv| Some(mv) == mistake).0) {
            return None;
        }
        while let (Goal::Win, &[mv, reply, ..]) = (goal, &line.moves[..]) {
            let most = if line.score.mate_moves().is_some() { MAX_MATING_MOVES } else { MAX_MOVES };
            history.play(mv);
            history.play(reply);
            let has_room = solution.len() < 2 * most - 1;
            let Some((_, next)) = has_room.then(|| self.only_move(&history, &[goal])).flatten() else {
                break;
            };
            solution.extend([reply, next.moves[0]]);
            line = next;
        }
        let continuation = line.moves.into_iter().skip(1).take(CONTINUATION_PLIES).collect();
        Some(Puzzle { tags: Tags::default(), start, goal: Some(goal), solution, continuation, mistake })
    }

    /// The one of `goals` that only one move reaches, and that move's line. Searches of growing length must agree.
    fn only_move<G: Playable>(
        &mut self,
        history: &History<G>,
        goals: &[Goal],
    ) -> Option<(Goal, Line<G::Move>)> {
        let (position, is_first) = (history.current(), history.moves().is_empty());
        if self.control.is_stopped() || history.outcome(Rules::default()).is_some() {
            return None;
        }
        self.engine.clear();
        let mut judge = |nodes, slack: f64| {
            let mut lines = search(self.engine, history, nodes, 2).into_iter();
            let (best, second) = (lines.next()?, lines.next());
            // A solution may end with one of several mates, and may pass through a forced move.
            let is_exempt = !is_first && (second.is_none() || best.score == Score::mate_in(1));
            let second = if is_exempt { 0.0 } else { expectation(position, second?.score) };
            let own = expectation(position, best.score);
            Some((*goals.iter().find(|goal| goal.has_one_way(own + slack, second - slack))?, best, is_exempt))
        };
        // Most positions fail by far, which the shortest search shows already.
        judge(self.nodes / SCAN_DIVISOR, 0.3)?;
        let (goal, best, is_exempt) = judge(self.nodes / 4, 0.0)?;
        // Apart, the move and its rivals are each searched deeper than together.
        let (own, line) = self.best_of(history, |mv| mv == best.moves[0]);
        let line = line.filter(|_| goal.has_one_way(own, 0.0))?;
        (is_exempt || self.rivals_fail(history, best.moves[0], goal)).then_some((goal, line))
    }

    /// Whether every move but `best` misses `goal`. A search spends little on all but its best move, and overlooks a
    /// slow second win. So it is repeated, each time without the move that it chose.
    fn rivals_fail<G: Playable>(&mut self, history: &History<G>, best: G::Move, goal: Goal) -> bool {
        let mut seen = vec![best];
        (0..RIVALS.min(history.current().count_moves() - 1)).all(|_| {
            let (points, line) = self.best_of(history, |mv| !seen.contains(&mv));
            seen.extend(line.map(|line| line.moves[0]));
            goal.has_one_way(1.0, points)
        })
    }

    /// The expected points and the line of the best of the moves that are `wanted`, by the longest search.
    fn best_of<G: Playable>(
        &mut self,
        history: &History<G>,
        wanted: impl Fn(G::Move) -> bool,
    ) -> (f64, Option<Line<G::Move>>) {
        let mut request = Request::new(history, node_limit(self.nodes));
        request.moves.retain(|mv| wanted(*mv));
        let report = self.engine.think(request, &Control::default(), &mut |_| {});
        (expectation(history.current(), report.score()), report.lines.into_iter().next())
    }
}

/// Whether a puzzle is worth setting although its player found it: it wins, and not by taking back, by taking a piece
/// that was left hanging, or by stepping out of check.
fn is_combination<G: Playable>(puzzle: &Puzzle<G>, game: &History<G>, ply: usize) -> bool {
    let (start, first) = (&puzzle.start, puzzle.solution[0]);
    let last = ply.checked_sub(1).map(|last| game.positions()[last].route(game.moves()[last]).1);
    let is_plain = puzzle.solution.len() == 1 && (start.is_noisy(first) || start.in_check());
    puzzle.goal == Some(Goal::Win) && !is_plain && last != Some(start.route(first).1)
}

fn expectation(position: &impl Playable, score: Score) -> f64 {
    position.win_model(position.side_to_move()).chances(score).expectation()
}

fn node_limit(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

fn search<G: Playable>(
    engine: &mut Engine,
    history: &History<G>,
    nodes: u64,
    lines: usize,
) -> Vec<Line<G::Move>> {
    let request = Request { lines, ..Request::new(history, node_limit(nodes)) };
    engine.think(request, &Control::default(), &mut |_| {}).lines
}

/// Gives a puzzle that has no solution the engine's: a mate to its end, or else one move and how play may go on.
pub fn best_line<G: Playable>(puzzle: &mut Puzzle<G>, engine: &mut Engine, nodes: u64) {
    let history = History::new(puzzle.start);
    if !puzzle.solution.is_empty() || history.outcome(Rules::default()).is_some() {
        return;
    }
    engine.clear();
    let Some(Line { mut moves, score }) = search(engine, &history, nodes, 1).into_iter().next() else {
        return;
    };
    if score.mate_moves().is_some_and(|moves| moves > 0) {
        puzzle.goal = Some(Goal::Win);
    } else {
        puzzle.continuation = moves.drain(1..).take(CONTINUATION_PLIES).collect();
    }
    puzzle.solution = moves;
}
