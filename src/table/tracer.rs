//! Traces many routes on one lock. It gives the same routes as [`Table::route`], several times as
//! fast.

use super::Table;
use crate::limits::Claim;
use crate::lock::{Neighbours, Symmetry, Trail, Unrolled};
use crate::{Code, Limits, Lock, Move, Result};

/// A longer route is left to the plain way, which takes no room before it has found the turns.
const MOST_TURNS: u32 = 1 << 20;

/// It may be given any tables, as long as they have the same lock.
pub(crate) struct Tracer {
    /// Made once the routes so far would have repaid them, if they fit.
    neighbours: Option<Neighbours>,
    turns_traced: u64,
    moves: Vec<Move>,
    /// The column of each move, for the last table. It depends on whether that is traced backward,
    /// and on its symmetry.
    columns: Vec<usize>,
    columns_are_for: Option<(bool, Option<Symmetry>)>,
    /// The last route.
    pub route: Trail,
    claim: Claim,
}

impl Tracer {
    pub fn new(limits: &Limits) -> Self {
        Self {
            neighbours: None,
            turns_traced: 0,
            moves: Vec::new(),
            columns: Vec::new(),
            columns_are_for: None,
            route: Trail::default(),
            claim: limits.empty_claim(),
        }
    }

    /// Puts into `route` that of a code which takes these `turns`.
    pub fn trace(&mut self, table: &Table<'_>, code: Code, turns: u32) -> Result<()> {
        if self.neighbours.is_none() {
            self.prepare(table.lock(), turns);
        }
        let has_arrived = match self.neighbours.as_ref().map(Neighbours::part_count) {
            None => false,
            Some(_) if turns > MOST_TURNS || table.has_slow_lookups() => false,
            Some(..=2) => self.descend::<2>(table, code, turns),
            Some(3) => self.descend::<3>(table, code, turns),
            Some(4) => self.descend::<4>(table, code, turns),
            Some(5..=8) => self.descend::<8>(table, code, turns),
            Some(_) => self.descend::<16>(table, code, turns),
        };
        if !has_arrived {
            // The plain way can be cancelled at each step, and says where any cells are damaged.
            self.route = Trail::of(table.route(code)?);
        }
        Ok(())
    }

    fn prepare(&mut self, lock: Lock<'_>, turns: u32) {
        self.turns_traced += u64::from(turns);
        self.neighbours = Neighbours::if_repaid(lock, self.turns_traced, &mut self.claim);
        if self.neighbours.is_some() {
            self.moves = lock.moves().collect();
        }
    }

    /// Gives whether it arrived at an origin.
    fn descend<const P: usize>(&mut self, table: &Table<'_>, code: Code, turns: u32) -> bool {
        let Self { neighbours: Some(neighbours), moves, columns, columns_are_for, route, .. } =
            self
        else {
            return false;
        };
        let neighbours = neighbours.unrolled::<P>();
        if table.play_solution(code, turns, route, |at, play| neighbours.one(at, play.column())) {
            return true;
        }
        let backward = !table.setup.has_goals();
        let taken = |play: Move| if backward { play.opposite() } else { play };
        // The descent is among the codes of the cells, so that no lookup needs the symmetry.
        if !matches!(columns_are_for, Some((was, own)) if *was == backward && *own == table.symmetry)
        {
            let stored = |play| {
                table.symmetry.as_ref().map_or(play, |own| own.apply_to_move(table.lock(), play))
            };
            *columns = moves.iter().map(|&play| stored(taken(play)).column()).collect();
            *columns_are_for = Some((backward, table.symmetry));
        }
        route.codes.resize(turns as usize + 1, code);
        route.moves.resize(turns as usize, moves[0]);

        let way = Way { neighbours, moves, columns };
        let from = table.stored_code(code.0);
        let has_arrived = match table.cells.as_bytes() {
            Some(cells) => way.follow(from, route, |code, turns| {
                usize::try_from(code).is_ok_and(|at| cells.get(at) == Some(&(turns as u8)))
            }),
            None => way.follow(from, route, |code, turns| table.cells.get(code) == turns),
        };
        route.codes[0] = code;
        if has_arrived && table.symmetry.is_some() {
            for (turn, &play) in route.moves.iter().enumerate() {
                let rows = way.neighbours.rows(route.codes[turn].0);
                route.codes[turn + 1] = Code(rows.by(taken(play).column()));
            }
        }
        route.finish(table.setup);
        has_arrived
    }
}

/// The moves that a descent may take, in the order in which it tries them.
struct Way<'a, const P: usize> {
    neighbours: Unrolled<'a, P>,
    moves: &'a [Move],
    columns: &'a [usize],
}

impl<const P: usize> Way<'_, P> {
    /// Fills in a route after its first code, stepping each time to a neighbour that `takes` one
    /// turn less. It breaks ties as `Lock::first_way` does. Gives whether it arrived.
    #[inline(always)]
    fn follow(&self, mut at: u64, route: &mut Trail, takes: impl Fn(u64, u32) -> bool) -> bool {
        let mut left = route.moves.len() as u32;
        let mut last = (self.moves[0], self.columns[0]);
        for (code, play) in route.codes[1..].iter_mut().zip(&mut route.moves) {
            left -= 1;
            let rows = self.neighbours.rows(at);
            at = rows.by(last.1);
            if !takes(at, left) {
                let mut ways = self.moves.iter().copied().zip(self.columns.iter().copied());
                let Some(first) = ways.find(|&(_, column)| takes(rows.by(column), left)) else {
                    return false;
                };
                last = first;
                at = rows.by(last.1);
            }
            *code = Code(at);
            *play = last.0;
        }
        true
    }
}
