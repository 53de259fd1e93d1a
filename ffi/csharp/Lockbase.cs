// lockbase in C#: a thin wrapper over the C library, whose lockbase.h has the details.
// A code is its index in the lock, and moves are numbered from 0.

#nullable enable

using System;
using System.Globalization;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;

namespace Lockbase
{
    /// <summary>The kind of a failure. Later versions may add more.</summary>
    public enum Status
    {
        Ok, Null, ShortBuffer, Invalid, Damaged, Unsupported, NotFound, Ambiguous, Limit, Io, Internal,
    }

    public sealed class LockbaseException : Exception
    {
        internal LockbaseException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }
    }

    /// <summary>One move played several times in a row, and the code that this leads to.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Run
    {
        public readonly int Move;
        public readonly int Times;
        public readonly ulong Next;
    }

    /// <summary>The conditions for Table.Design. Each property matches a flag of `lockbase design`.</summary>
    public sealed class Conditions
    {
        public Conditions(uint leastPar, uint mostPar) => (LeastPar, MostPar) = (leastPar, mostPar);

        public uint LeastPar { get; }
        public uint MostPar { get; }
        public bool Rising { get; set; }
        public bool KeepStart { get; set; }
        public uint RandomLinks { get; set; }
        public ulong RandomDeadEnds { get; set; }
        public ulong PlaceDeadEnds { get; set; }
        public uint MinDetour { get; set; }
        public ulong? MaxRoutes { get; set; }
        public uint MinRuns { get; set; }
        public bool AllowStuck { get; set; }
        public uint? Count { get; set; }
        public string? Name { get; set; }
        public ulong Seed { get; set; }
        public ulong? Tries { get; set; }
        public ulong? MaxMemory { get; set; }
        public string[]? Ignore { get; set; }

        internal string ToJson() => OptionsJson.Object(
            ("par", (LeastPar, MostPar)), ("rising", Rising), ("keepStart", KeepStart), ("randomLinks", RandomLinks),
            ("randomDeadends", RandomDeadEnds), ("placeDeadends", PlaceDeadEnds), ("minDetour", MinDetour),
            ("maxRoutes", MaxRoutes), ("minRuns", MinRuns), ("allowStuck", AllowStuck), ("count", Count),
            ("name", Name), ("seed", Seed), ("tries", Tries), ("maxMemory", MaxMemory), ("ignore", Ignore));
    }

    /// <summary>A table file or puzzles to search, with one chosen set. All methods but Choose are thread-safe.</summary>
    public sealed class Table : IDisposable
    {
        /// <summary>The answers of TurnsMany that mean there is no route.</summary>
        public const long Unreachable = -1, DeadEnd = -2;

        private readonly Handle file;

        private Table(Status status, Handle file)
        {
            Check(status);
            this.file = file;
        }

        public static Table Open(string path) => new(Native.lockbase_open_path(Utf8(path), out var file), file);

        public static Table Open(byte[] bytes) =>
            new(Native.lockbase_open_bytes(bytes, (nuint)bytes.Length, out var file), file);

        /// <summary>Generates a table from a list of dead ends, or a puzzle in TOML or JSON.</summary>
        public static Table Generate(string puzzle) => new(Native.lockbase_generate(Utf8(puzzle), out var file), file);

        /// <summary>Like Generate, but a puzzle with no goal gets one: its target, or else its start.</summary>
        public static Table GenerateGame(string puzzle) =>
            new(Native.lockbase_generate_game(Utf8(puzzle), out var file), file);

        /// <summary>Like Generate, but with a memory limit in bytes, and with keys and CSV columns to skip.</summary>
        public static Table Generate(string puzzle, ulong? maxMemory = null, string[]? ignore = null) =>
            Make(Native.lockbase_generate_with, puzzle, OptionsJson.Object(("maxMemory", maxMemory), ("ignore", ignore)));

        public static Table GenerateGame(string puzzle, ulong? maxMemory = null, string[]? ignore = null) =>
            Make(Native.lockbase_generate_with, puzzle, OptionsJson.Object(("maxMemory", maxMemory), ("ignore", ignore), ("game", true)));

        /// <summary>
        /// Returns a handle that answers by searching, and so lacks ToBytes and Pick. A call that examines more than
        /// maxExpanded codes, by default 100,000, fails as Limit. With game, puzzles get goals as in GenerateGame.
        /// </summary>
        public static Table Search(string puzzle, ulong? maxExpanded = null, ulong? maxMemory = null, bool game = false, string[]? ignore = null) =>
            Make(Native.lockbase_search, puzzle, OptionsJson.Object(("maxExpanded", maxExpanded), ("maxMemory", maxMemory), ("game", game), ("ignore", ignore)));

        /// <summary>
        /// Solves one puzzle in one call, even a grid too large for a table: the fewest turns, or -1 for no route, and the
        /// name of each move in playing order.
        /// </summary>
        public static (long Turns, string[] Moves) Solve(string puzzle, ulong? maxMemory = null, string[]? ignore = null)
        {
            var options = Utf8(OptionsJson.Object(("maxMemory", maxMemory), ("ignore", ignore)));
            long turns = 0;
            // With room for most solutions, few puzzles are solved twice.
            var status = Read((byte[] into, nuint room, out nuint count) =>
                Native.lockbase_solve(Utf8(puzzle), options, out turns, into, room, out count), out var text, 1 << 14);
            Check(status);
            return (turns, Encoding.UTF8.GetString(text).Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries));
        }

        /// <summary>Creates levels on the puzzle's lock, as a search handle. Fails with NotFound if it finds too few.</summary>
        public static Table Design(string puzzle, Conditions wanted) => Make(Native.lockbase_design, puzzle, wanted.ToJson());

        /// <summary>Returns the levels that Design made as JSON Lines, which Generate accepts.</summary>
        public string Designed() =>
            Text((byte[] into, nuint room, out nuint count) => Native.lockbase_designed(file, into, room, out count));

        public void Dispose() => file.Dispose();

        /// <summary>Returns the bytes of the table file, so that you can save it.</summary>
        public byte[] ToBytes() =>
            List((byte[] into, nuint room, out nuint count) => Native.lockbase_bytes(file, into, room, out count));

        /// <summary>The notes from parsing the puzzle, such as skipped lines.</summary>
        public string[] Notes() =>
            Text((byte[] into, nuint room, out nuint count) => Native.lockbase_notes(file, into, room, out count))
                .Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);

        public int SetCount => (int)Checked(Native.lockbase_set_count(file, out var count), count);

        public string SetName(int set) => Text((byte[] into, nuint room, out nuint count) =>
            Native.lockbase_set_name(file, (nuint)set, into, room, out count));

        /// <summary>Lists every set. Par is null if the set has no goal, and otherwise an answer as in TurnsMany.</summary>
        public (string Name, string Start, long? Par)[] Levels() =>
            Enumerable.Range(0, SetCount).Select(set => (SetName(set), SetStart(set), SetPar(set))).ToArray();

        public void Choose(string name) => Check(Native.lockbase_choose(file, Utf8(name)));

        public int WheelCount => (int)Checked(Native.lockbase_wheel_count(file, out var count), count);

        public int PositionCount(int wheel) =>
            (int)Checked(Native.lockbase_position_count(file, (nuint)wheel, out var count), count);

        /// <summary>A wheel's labels, one character a position.</summary>
        public string Labels(int wheel) => Text((byte[] into, nuint room, out nuint count) =>
            Native.lockbase_labels(file, (nuint)wheel, into, room, out count));

        public bool Wraps(int wheel) => Checked(Native.lockbase_wraps(file, (nuint)wheel, out var wraps), wraps != 0);

        public ulong CodeAt(int[] positions) =>
            Checked(Native.lockbase_code_at(file, positions, (nuint)positions.Length, out var code), code);

        public int[] Positions(ulong code) => List((int[] into, nuint room, out nuint count) =>
            Native.lockbase_positions(file, code, into, room, out count));

        public int MoveCount => (int)Checked(Native.lockbase_move_count(file, out var count), count);

        public string MoveName(int move) => Text((byte[] into, nuint room, out nuint count) =>
            Native.lockbase_move_name(file, move, into, room, out count));

        /// <summary>How far a move turns each wheel.</summary>
        public int[] Offsets(int move) => List((int[] into, nuint room, out nuint count) =>
            Native.lockbase_move_offsets(file, move, into, room, out count));

        /// <summary>The move that undoes a move, or null if none does.</summary>
        public int? Opposite(int move) => Found(Native.lockbase_opposite(file, move, out var back)) ? back : null;

        public ulong[] Goals() =>
            List((ulong[] into, nuint room, out nuint count) => Native.lockbase_goals(file, into, room, out count));

        public ulong[] DeadEnds() =>
            List((ulong[] into, nuint room, out nuint count) => Native.lockbase_deadends(file, into, room, out count));

        public ulong Start => Checked(Native.lockbase_start(file, out var code), code);

        public ulong Parse(string text) => Checked(Native.lockbase_parse(file, Utf8(text), out var code), code);

        public string Format(ulong code) => Text((byte[] into, nuint room, out nuint count) =>
            Native.lockbase_format(file, code, into, room, out count));

        /// <summary>The fewest turns, or null if there is no route.</summary>
        public long? Turns(ulong code) => Answer(code) is >= 0 and var turns ? turns : null;

        public bool IsDeadEnd(ulong code) => Checked(Native.lockbase_is_deadend(file, code, out var isDead), isDead != 0);

        public long[] TurnsMany(ulong[] codes)
        {
            var turns = new long[codes.Length];
            return Checked(Native.lockbase_turns_many(file, codes, (nuint)codes.Length, turns), turns);
        }

        /// <summary>Where a move leads, or null if it would push a wheel past its end.</summary>
        public ulong? Play(ulong code, int move) => Found(Native.lockbase_play(file, code, move, out var next)) ? next : null;

        /// <summary>The next move, or null if there is none. It repeats `last` if that is also a best move.</summary>
        public (int Move, ulong Next)? Hint(ulong code, int? last = null)
        {
            var status = last is int kept
                ? Native.lockbase_hint_after(file, code, kept, out var move, out var next)
                : Native.lockbase_hint(file, code, out move, out next);
            return Found(status) ? (move, next) : null;
        }

        /// <summary>Every move that would be a valid hint.</summary>
        public int[] BestMoves(ulong code) => List((int[] into, nuint room, out nuint count) =>
            Native.lockbase_best_moves(file, code, into, room, out count));

        /// <summary>The codes of one shortest route, both ends included, or null if there is none.</summary>
        public ulong[]? Route(ulong code) => ListIfFound((ulong[] into, nuint room, out nuint count) =>
            Native.lockbase_route(file, code, into, room, out count));

        public int[]? RouteMoves(ulong code) => ListIfFound((int[] into, nuint room, out nuint count) =>
            Native.lockbase_route_moves(file, code, into, room, out count));

        public Run[]? RouteRuns(ulong code) => ListIfFound((Run[] into, nuint room, out nuint count) =>
            Native.lockbase_route_runs(file, code, into, room, out count));

        /// <summary>The moves of a shortest route with the fewest runs, or null if there is none.</summary>
        public int[]? SimplestMoves(ulong code) => ListIfFound((int[] into, nuint room, out nuint count) =>
            Native.lockbase_simplest_moves(file, code, into, room, out count));

        public Run[]? SimplestRuns(ulong code) => ListIfFound((Run[] into, nuint room, out nuint count) =>
            Native.lockbase_simplest_runs(file, code, into, room, out count));

        public BigInteger CountRoutes(ulong code) => BigInteger.Parse(
            Text((byte[] into, nuint room, out nuint count) => Native.lockbase_count_routes(file, code, into, room, out count)),
            CultureInfo.InvariantCulture);

        /// <summary>A random code of that difficulty, or null if none matches.</summary>
        public ulong? Pick(uint least, uint most, uint minDetour = 0, ulong seed = 0) =>
            Found(Native.lockbase_pick(file, least, most, minDetour, seed, out var code)) ? code : null;

        private long Answer(ulong code) => Checked(Native.lockbase_turns(file, code, out var turns), turns);

        private string SetStart(int set) => Text((byte[] into, nuint room, out nuint count) =>
            Native.lockbase_set_start(file, (nuint)set, into, room, out count));

        private long? SetPar(int set) => Found(Native.lockbase_set_par(file, (nuint)set, out var par)) ? par : null;

        private delegate Status Maker(byte[] puzzle, byte[] options, out Handle file);

        private static Table Make(Maker make, string puzzle, string options) =>
            new(make(Utf8(puzzle), Utf8(options), out var file), file);

        private delegate Status Fill<T>(T[] into, nuint room, out nuint count);

        private static T[] List<T>(Fill<T> fill) => Checked(Read(fill, out var items), items);

        private static T[]? ListIfFound<T>(Fill<T> fill) => Found(Read(fill, out var items)) ? items : null;

        /// <summary>Tries a small buffer, and then one of the size asked for, with room for a zero byte.</summary>
        private static Status Read<T>(Fill<T> fill, out T[] items, int firstRoom = 256)
        {
            items = new T[firstRoom];
            var status = fill(items, (nuint)items.Length, out var count);
            if (status == Status.ShortBuffer)
            {
                items = new T[checked((int)count + 1)];
                status = fill(items, (nuint)items.Length, out count);
            }
            if (status == Status.Ok) Array.Resize(ref items, (int)count);
            return status;
        }

        private static string Text(Fill<byte> fill) => Encoding.UTF8.GetString(List(fill));

        private static byte[] Utf8(string text) => text.IndexOf('\0') < 0
            ? Encoding.UTF8.GetBytes(text + '\0')
            : throw new ArgumentException("text cannot hold a zero byte");

        private static T Checked<T>(Status status, T value)
        {
            Check(status);
            return value;
        }

        private static bool Found(Status status) => status != Status.NotFound && Checked(status, true);

        private static void Check(Status status)
        {
            if (status == Status.Ok) return;
            var (why, length) = (Native.lockbase_error(), 0);
            while (Marshal.ReadByte(why, length) != 0) length++;
            var bytes = new byte[length];
            Marshal.Copy(why, bytes, 0, length);
            throw new LockbaseException(status, Encoding.UTF8.GetString(bytes));
        }
    }

    /// <summary>Writes options. .NET Standard has no JSON of its own.</summary>
    internal static class OptionsJson
    {
        public static string Object(params (string Name, object? Value)[] options) =>
            "{" + string.Join(",", options.Select(option => $"\"{option.Name}\":{Of(option.Value)}")) + "}";

        private static string Of(object? value) => value switch
        {
            null => "null",
            bool isOn => isOn ? "true" : "false",
            string text => "\"" + string.Concat(text.Select(unit => $"\\u{(int)unit:x4}")) + "\"",
            string[] names => "[" + string.Join(",", names.Select(Of)) + "]",
            ValueTuple<uint, uint> range => $"[{range.Item1},{range.Item2}]",
            _ => $"{value}",
        };
    }

    internal sealed class Handle : SafeHandle
    {
        public Handle() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.lockbase_close(handle);
            return true;
        }
    }

    internal static class Native
    {
        // There, Unity links the library into the game itself. Its editor still loads the shared one.
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
        internal const string C = "__Internal";
#else
        internal const string C = "lockbase_c";
#endif

        // The library's functions are cdecl, and .NET would assume stdcall on 32-bit Windows.
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        [DllImport(C, CallingConvention = Cdecl)] public static extern IntPtr lockbase_error();
        [DllImport(C, CallingConvention = Cdecl)] public static extern void lockbase_close(IntPtr file);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_open_bytes(byte[] bytes, nuint length, out Handle file);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_open_path(byte[] path, out Handle file);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_generate(byte[] puzzle, out Handle file);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_generate_game(byte[] puzzle, out Handle file);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_generate_with(byte[] puzzle, byte[] options, out Handle file);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_search(byte[] puzzle, byte[] options, out Handle file);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_solve(byte[] puzzle, byte[] options, out long turns, [Out] byte[] buffer, nuint capacity, out nuint length);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_design(byte[] puzzle, byte[] options, out Handle file);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_choose(Handle file, byte[] name);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_notes(Handle file, [Out] byte[] buffer, nuint capacity, out nuint length);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_designed(Handle file, [Out] byte[] buffer, nuint capacity, out nuint length);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_set_count(Handle file, out nuint count);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_set_name(Handle file, nuint set, [Out] byte[] buffer, nuint capacity, out nuint length);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_set_start(Handle file, nuint set, [Out] byte[] buffer, nuint capacity, out nuint length);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_set_par(Handle file, nuint set, out long par);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_bytes(Handle file, [Out] byte[] bytes, nuint capacity, out nuint count);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_wheel_count(Handle file, out nuint count);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_position_count(Handle file, nuint wheel, out nuint count);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_labels(Handle file, nuint wheel, [Out] byte[] buffer, nuint capacity, out nuint length);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_wraps(Handle file, nuint wheel, out int wraps);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_code_at(Handle file, int[] positions, nuint count, out ulong code);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_positions(Handle file, ulong code, [Out] int[] positions, nuint capacity, out nuint count);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_parse(Handle file, byte[] text, out ulong code);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_format(Handle file, ulong code, [Out] byte[] buffer, nuint capacity, out nuint length);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_start(Handle file, out ulong code);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_goals(Handle file, [Out] ulong[] codes, nuint capacity, out nuint count);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_deadends(Handle file, [Out] ulong[] codes, nuint capacity, out nuint count);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_is_deadend(Handle file, ulong code, out int isDead);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_turns(Handle file, ulong code, out long turns);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_turns_many(Handle file, ulong[] codes, nuint count, [Out] long[] turns);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_move_count(Handle file, out nuint count);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_move_offsets(Handle file, int move, [Out] int[] offsets, nuint capacity, out nuint count);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_move_name(Handle file, int move, [Out] byte[] buffer, nuint capacity, out nuint length);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_opposite(Handle file, int move, out int opposite);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_play(Handle file, ulong code, int move, out ulong next);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_hint(Handle file, ulong code, out int move, out ulong next);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_hint_after(Handle file, ulong code, int last, out int move, out ulong next);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_best_moves(Handle file, ulong code, [Out] int[] moves, nuint capacity, out nuint count);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_route(Handle file, ulong code, [Out] ulong[] codes, nuint capacity, out nuint count);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_route_moves(Handle file, ulong code, [Out] int[] moves, nuint capacity, out nuint count);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_simplest_moves(Handle file, ulong code, [Out] int[] moves, nuint capacity, out nuint count);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_route_runs(Handle file, ulong code, [Out] Run[] runs, nuint capacity, out nuint count);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_simplest_runs(Handle file, ulong code, [Out] Run[] runs, nuint capacity, out nuint count);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_count_routes(Handle file, ulong code, [Out] byte[] buffer, nuint capacity, out nuint length);
        [DllImport(C, CallingConvention = Cdecl)] public static extern Status lockbase_pick(Handle file, uint least, uint most, uint minDetour, ulong seed, out ulong code);
    }
}
