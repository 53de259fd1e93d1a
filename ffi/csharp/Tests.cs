using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Lockbase;

static void Same(string wanted, params object?[] values)
{
    static string Show(object? value) => value is Array items
        ? $"[{string.Join(" ", items.Cast<object>())}]"
        : value?.ToString() ?? "null";
    var found = string.Join(" ", values.Select(Show));
    if (found != wanted) throw new InvalidOperationException($"wanted {wanted}, found {found}");
}

static string Refusal(Action action)
{
    try { action(); }
    catch (LockbaseException error) { return $"{error.Status} {error.Message.Contains("wheel 3")}"; }
    catch (ObjectDisposedException) { return "disposed"; }
    return "accepted";
}

Same("[Ok Null ShortBuffer Invalid Damaged Unsupported NotFound Ambiguous Limit Io Internal] -1 -2",
    Enumerable.Range(0, 11).Select(number => (Status)number).ToArray(), Table.Unreachable, Table.DeadEnd);

var imports = typeof(Native).GetMethods().SelectMany(method => method.GetCustomAttributes<DllImportAttribute>());
Same("[Cdecl]", imports.Select(import => import.CallingConvention).Distinct().ToArray());

using var game = Table.GenerateGame("deadends = [988], target = \"0028\"");
Same("True 1 puzzle", game.Notes()[0].Contains("0988"), game.SetCount, game.SetName(0));
Same("4 10 [0 0 2 8]", game.WheelCount, game.PositionCount(3), game.Positions(game.Parse("0028")));
Same("8 4- [0 0 0 -1] 9", game.MoveCount, game.MoveName(7), game.Offsets(7), game.Play(0, 7));
Same("4 null True [0 -2 -1]", game.Turns(0), game.Turns(988), game.IsDeadEnd(988), game.TurnsMany(new ulong[] { 28, 988, 10000 }));
Same("(4, 19) (7, 8) null [4 7] []", game.Hint(9), game.Hint(9, last: 7), game.Hint(28), game.BestMoves(0), game.BestMoves(28));
Same("[20 29 28] [7 7] null", game.Route(20), game.RouteMoves(20), game.Route(988));
Same("True [] 6", string.Concat(game.SimplestMoves(0)!) is "4477" or "7744", game.SimplestMoves(28), game.CountRoutes(0));
Same("5573 null", game.Pick(20, 20), game.Pick(21, 30));
Same("Invalid True Damaged False", Refusal(() => game.Parse("02x2")), Refusal(() => Table.Open(new byte[99])));

var copy = Table.Open(game.ToBytes());
Same("4", copy.Turns(copy.Start));
copy.Dispose();
Same("disposed", Refusal(() => copy.Turns(0)));

using var pack = Table.Open("tests/golden/dense.lockbase");
Same("Ambiguous False", Refusal(() => pack.Turns(0)));
pack.Choose(pack.SetName(2));
Same("βAD", pack.Format(pack.Start));
using var plain = Table.Generate("0001");
Same("4", plain.Turns(2));

static string Runs(Run[]? runs) => string.Join(",", runs!.Select(run => $"{run.Move}x{run.Times}:{run.Next}"));
const string levels = @"[{""name"": ""a"", ""goal"": ""0028"", ""deadends"": [""0988"", ""0001""]},
    {""name"": ""b"", ""labels"": ""αβγ"", ""wrap"": false, ""start"": ""γ""}]";
foreach (var either in new[] { Table.Generate(levels, 1 << 24), Table.Search(levels) })
{
    using var both = either;
    both.Choose("a");
    Same("[(a, 0000, 4) (b, γ, )]", both.Levels());
    Same("[28] [1 988] 28 6", both.Goals(), both.DeadEnds(), both.CodeAt(new[] { 0, 0, 2, 8 }), both.Opposite(7));
    Same("7x2:28 2 null", Runs(both.RouteRuns(20)), both.SimplestRuns(0)!.Length, both.RouteRuns(988));
    Same("Invalid True", Refusal(() => both.CodeAt(new[] { 0, 0, -1, 0 })));
    both.Choose("b");
    Same("αβγ False []", both.Labels(0), both.Wraps(0), both.Goals());
}

using var shut = Table.Search("goal = \"0001\"\ndeadends = [\"0001\"]");
Same("[(puzzle, 0000, -1)]", shut.Levels());

using var bounded = Table.Search("deadends = [\"0001\"], target = \"5555\"", maxExpanded: 9, game: true);
Same("1 Limit False", bounded.Turns(5554), Refusal(() => bounded.Turns(0)));
Same("Unsupported False Limit False", Refusal(() => bounded.ToBytes()), Refusal(() => Table.GenerateGame("wheels = 6", 9999)));

using var daily = Table.Design("wheels = 3", new Conditions(4, 9) { RandomLinks = 2, Rising = true, Count = 2, Name = "\"día\" 🔒" });
using var saved = Table.Generate(daily.Designed());
Same("\"día\" 🔒-2 9 True", daily.SetName(1), daily.Levels()[1].Par, daily.Levels().SequenceEqual(saved.Levels()));
var strict = new Conditions(8, 12)
{
    KeepStart = true, RandomDeadEnds = 5, PlaceDeadEnds = 60, MinDetour = 2, MaxRoutes = ulong.MaxValue, MinRuns = 3,
    AllowStuck = true, Seed = 1, Tries = 1000, MaxMemory = 90_000_000,
};
using var hard = Table.Design("", strict);
Same("0 True True", hard.Start, hard.DeadEnds().Length > 5, hard.SimplestRuns(0)!.Length >= 3);
Same("NotFound False", Refusal(() => Table.Design("", new Conditions(21, 30))));
const string Starred = "{\"stars\": 3, \"goal\": \"0202\"}";
using var unstarred = Table.Generate(Starred, ignore: new[] { "stars" });
Same("Invalid False 4", Refusal(() => Table.Generate(Starred)), unstarred.Turns(0));
var corner = Table.Solve("grid = '3x3'\nstart = '110/100/000'");
var none = Table.Solve("{\"grid\": \"1x2\", \"start\": \"10\", \"stars\": 3}", ignore: new[] { "stars" });
Same("1 [r1c1] -1 []", corner.Turns, corner.Moves, none.Turns, none.Moves);
var far = Table.Solve($"wheels = 1024\ntarget = '{new string('5', 1024)}'");
Same("5120 5120 1024+", far.Turns, far.Moves.Length, far.Moves[5119]);
using var boards = Table.Design("grid = '9x9'", new Conditions(20, 20));
Same("20 Invalid False", Table.Solve(boards.Designed()).Turns, Refusal(() => Table.Generate("grid = '9x9'")));
Console.WriteLine("the C# wrapper works");
