// A program that uses every name of the second release's C# wrapper, with its types.

using System;
using System.Linq;
using System.Numerics;
using Lockbase;

static void Expect(bool holds, string what)
{
    if (!holds) throw new InvalidOperationException($"this has changed: {what}");
}

Status[] statuses =
{
    Status.Ok, Status.Null, Status.ShortBuffer, Status.Invalid, Status.Damaged, Status.Unsupported,
    Status.NotFound, Status.Ambiguous, Status.Limit, Status.Io, Status.Internal,
};
Expect(statuses.Select(status => (int)status).SequenceEqual(Enumerable.Range(0, 11)), "the statuses");

using Table game = Table.GenerateGame(puzzle: "deadends = [988], target = \"0028\"");
string[] notes = game.Notes();
int sets = game.SetCount;
string name = game.SetName(set: 0);
Expect(notes.Length == 1 && sets == 1 && name == "puzzle", "notes and sets");

int[] counts = { game.WheelCount, game.PositionCount(wheel: 3), game.MoveCount };
ulong goal = game.Parse(text: "0028");
int[] positions = game.Positions(code: goal);
int[] offsets = game.Offsets(move: 7);
Expect(counts.SequenceEqual(new[] { 4, 10, 8 }), "the shape");
Expect(positions.SequenceEqual(new[] { 0, 0, 2, 8 }) && offsets.SequenceEqual(new[] { 0, 0, 0, -1 }), "positions");
Expect(game.Format(code: goal) == "0028" && game.MoveName(move: 7) == "4-", "text");

ulong start = game.Start;
long? turns = game.Turns(code: start);
long[] many = game.TurnsMany(codes: new ulong[] { 28, 988, 10000 });
Expect(turns == 4 && game.Turns(988) == null && game.IsDeadEnd(code: 988), "turns");
Expect(many.SequenceEqual(new[] { 0, Table.DeadEnd, Table.Unreachable }), "many turns");
Expect(Table.Unreachable == -1L && Table.DeadEnd == -2L, "the answers that are not turns");

ulong? played = game.Play(code: 0, move: 7);
var hint = game.Hint(code: 9);
(int Move, ulong Next)? kept = game.Hint(9, last: 7);
int[] best = game.BestMoves(code: 0);
Expect(played == 9 && hint?.Move == 4 && hint?.Next == 19 && kept == (7, 8), "hints");
Expect(best.SequenceEqual(new[] { 4, 7 }), "best moves");

ulong[]? route = game.Route(code: 20);
int[]? moves = game.RouteMoves(code: 20);
int[]? simplest = game.SimplestMoves(code: 20);
BigInteger routes = game.CountRoutes(code: 0);
Expect(route!.SequenceEqual(new ulong[] { 20, 29, 28 }) && game.Route(988) == null, "a route");
Expect(moves!.SequenceEqual(new[] { 7, 7 }) && simplest!.SequenceEqual(moves!) && routes == 6, "its moves");

ulong? picked = game.Pick(least: 20u, most: 20u, minDetour: 0u, seed: 0ul);
Expect(picked == 5573 && game.Pick(21, 30) == null, "a draw");

byte[] saved = game.ToBytes();
using Table copy = Table.Open(bytes: saved);
using Table plain = Table.Generate(puzzle: "0001");
Expect(copy.Turns(0) == 4 && plain.Turns(2) == 4, "opening and generating");

using Table pack = Table.Open(path: "tests/golden/dense.lockbase");
Status refusal = Status.Ok;
try { pack.Turns(0); }
catch (LockbaseException error) { refusal = error.Status; }
pack.Choose(name: pack.SetName(2));
Expect(refusal == Status.Ambiguous && pack.Format(pack.Start) == "βAD", "choosing");
Console.WriteLine("the released C# client works");
