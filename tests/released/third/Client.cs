// A program that uses every name that the third release added to the C# wrapper, with its types.

using System;
using System.Linq;
using Lockbase;

static void Expect(bool holds, string what)
{
    if (!holds) throw new InvalidOperationException($"this has changed: {what}");
}

const string puzzle = "deadends = [\"0988\"], target = \"0028\"";
using Table plain = Table.Generate(puzzle: puzzle, maxMemory: 9_000_000UL);
using Table game = Table.GenerateGame(puzzle: puzzle, maxMemory: 9_000_000UL);
using Table searching = Table.Search(puzzle: puzzle, maxExpanded: 1000UL, maxMemory: 9_000_000UL, game: true);
Expect(plain.Levels()[0].Par is null && Table.Search("").Turns(5) == 5, "a set with no goal");
foreach (Table table in new[] { game, searching })
{
    (string Name, string Start, long? Par)[] levels = table.Levels();
    Expect(levels[0] == ("puzzle", "0000", 4), "Levels");
    Expect(table.Labels(wheel: 0) == "0123456789" && table.Wraps(wheel: 0), "the wheels");
    Expect(table.Goals().SequenceEqual(new[] { 28UL }) && table.DeadEnds().SequenceEqual(new[] { 988UL }), "the lists");
    Expect(table.IsDeadEnd(code: 988) && !table.IsDeadEnd(code: 20), "IsDeadEnd");
    Expect(table.CodeAt(positions: new[] { 0, 0, 2, 0 }) == 20UL && table.Opposite(move: 2) is 3, "CodeAt and Opposite");
    Run run = table.RouteRuns(code: 20)![0];
    (int, int, ulong) fields = (run.Move, run.Times, run.Next);
    Expect(fields == (7, 2, 28) && table.SimplestRuns(code: 20)![0].Equals(run), "the runs");
}

var wanted = new Conditions(leastPar: 8U, mostPar: 12U)
{
    Rising = true, KeepStart = true, RandomLinks = 2U, RandomDeadEnds = 0UL, PlaceDeadEnds = 60UL, MinDetour = 2U,
    MaxRoutes = ulong.MaxValue, MinRuns = 3U, AllowStuck = false, Count = 2U, Name = "crypt", Seed = 0UL,
    Tries = 1000UL, MaxMemory = 90_000_000UL,
};
using Table made = Table.Design(puzzle: "", wanted: wanted);
Expect(made.Levels()[1] == ("crypt-2", "0000", wanted.MostPar) && wanted.LeastPar == 8, "Design");
Expect(made.Designed().EndsWith("\"expected\":12}\n"), "Designed");
Console.WriteLine("the third release's C# client works");
