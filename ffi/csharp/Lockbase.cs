// lockbase in C#: a thin wrapper over the C library, whose lockbase.h has the details.
// A code is its index in the lock, and moves are numbered from 0.

#nullable enable

using System;
using System.Globalization;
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

    /// <summary>An open file, and the set chosen in it. Threads may share it, except for Choose.</summary>
    public sealed class Table : IDisposable
    {
        /// <summary>The two answers of TurnsMany that are not turns.</summary>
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

        /// <summary>From a list of dead ends, or a puzzle in TOML or JSON.</summary>
        public static Table Generate(string puzzle) => new(Native.lockbase_generate(Utf8(puzzle), out var file), file);

        /// <summary>The same, but with no goal it counts to the puzzle's target, or else to its start.</summary>
        public static Table GenerateGame(string puzzle) =>
            new(Native.lockbase_generate_game(Utf8(puzzle), out var file), file);

        public void Dispose() => file.Dispose();

        /// <summary>The whole file, to save.</summary>
        public byte[] ToBytes() =>
            List((byte[] into, nuint room, out nuint count) => Native.lockbase_bytes(file, into, room, out count));

        /// <summary>What the reader had to say of a generated table's text.</summary>
        public string[] Notes() =>
            Text((byte[] into, nuint room, out nuint count) => Native.lockbase_notes(file, into, room, out count))
                .Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);

        public int SetCount => (int)Checked(Native.lockbase_set_count(file, out var count), count);

        public string SetName(int set) => Text((byte[] into, nuint room, out nuint count) =>
            Native.lockbase_set_name(file, (nuint)set, into, room, out count));

        public void Choose(string name) => Check(Native.lockbase_choose(file, Utf8(name)));

        public int WheelCount => (int)Checked(Native.lockbase_wheel_count(file, out var count), count);

        public int PositionCount(int wheel) =>
            (int)Checked(Native.lockbase_position_count(file, (nuint)wheel, out var count), count);

        public int[] Positions(ulong code) => List((int[] into, nuint room, out nuint count) =>
            Native.lockbase_positions(file, code, into, room, out count));

        public int MoveCount => (int)Checked(Native.lockbase_move_count(file, out var count), count);

        public string MoveName(int move) => Text((byte[] into, nuint room, out nuint count) =>
            Native.lockbase_move_name(file, move, into, room, out count));

        /// <summary>How far a move turns each wheel.</summary>
        public int[] Offsets(int move) => List((int[] into, nuint room, out nuint count) =>
            Native.lockbase_move_offsets(file, move, into, room, out count));

        public ulong Start => Checked(Native.lockbase_start(file, out var code), code);

        public ulong Parse(string text) => Checked(Native.lockbase_parse(file, Utf8(text), out var code), code);

        public string Format(ulong code) => Text((byte[] into, nuint room, out nuint count) =>
            Native.lockbase_format(file, code, into, room, out count));

        /// <summary>The fewest turns, or null if there is no route.</summary>
        public long? Turns(ulong code) => Answer(code) is >= 0 and var turns ? turns : null;

        public bool IsDeadEnd(ulong code) => Answer(code) == DeadEnd;

        public long[] TurnsMany(ulong[] codes)
        {
            var turns = new long[codes.Length];
            return Checked(Native.lockbase_turns_many(file, codes, (nuint)codes.Length, turns), turns);
        }

        /// <summary>Where a move leads, or null if it would push a wheel past its end.</summary>
        public ulong? Play(ulong code, int move) => Found(Native.lockbase_play(file, code, move, out var next)) ? next : null;

        /// <summary>The next move, or null if there is none. It keeps to `last` while that is a best one.</summary>
        public (int Move, ulong Next)? Hint(ulong code, int? last = null)
        {
            var status = last is int kept
                ? Native.lockbase_hint_after(file, code, kept, out var move, out var next)
                : Native.lockbase_hint(file, code, out move, out next);
            return Found(status) ? (move, next) : null;
        }

        /// <summary>Every move that would do as a hint.</summary>
        public int[] BestMoves(ulong code) => List((int[] into, nuint room, out nuint count) =>
            Native.lockbase_best_moves(file, code, into, room, out count));

        /// <summary>The codes of one shortest route, both ends included, or null if there is none.</summary>
        public ulong[]? Route(ulong code) => Turns(code) is null ? null : List((ulong[] into, nuint room, out nuint count) =>
            Native.lockbase_route(file, code, into, room, out count));

        public int[]? RouteMoves(ulong code) => Turns(code) is null ? null : List((int[] into, nuint room, out nuint count) =>
            Native.lockbase_route_moves(file, code, into, room, out count));

        /// <summary>The moves of a shortest route with the fewest runs, or null if there is none.</summary>
        public int[]? SimplestMoves(ulong code)
        {
            if (Turns(code) is not long turns) return null;
            var moves = new int[turns];
            return Checked(Native.lockbase_simplest_moves(file, code, moves, (nuint)moves.Length, out _), moves);
        }

        public BigInteger CountRoutes(ulong code) => BigInteger.Parse(
            Text((byte[] into, nuint room, out nuint count) => Native.lockbase_count_routes(file, code, into, room, out count)),
            CultureInfo.InvariantCulture);

        /// <summary>A code of that difficulty, or null if none fits.</summary>
        public ulong? Pick(uint least, uint most, uint minDetour = 0, ulong seed = 0) =>
            Found(Native.lockbase_pick(file, least, most, minDetour, seed, out var code)) ? code : null;

        private long Answer(ulong code) => Checked(Native.lockbase_turns(file, code, out var turns), turns);

        private delegate Status Fill<T>(T[] into, nuint room, out nuint count);

        /// <summary>Tries a small buffer, and then one of the size asked for, with room for a zero byte.</summary>
        private static T[] List<T>(Fill<T> fill)
        {
            var items = new T[64];
            var status = fill(items, (nuint)items.Length, out var count);
            if (status == Status.ShortBuffer)
            {
                items = new T[checked((int)count + 1)];
                status = fill(items, (nuint)items.Length, out count);
            }
            Check(status);
            Array.Resize(ref items, (int)count);
            return items;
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
        private const string C = "lockbase_c";

        [DllImport(C)] public static extern IntPtr lockbase_error();
        [DllImport(C)] public static extern void lockbase_close(IntPtr file);
        [DllImport(C)] public static extern Status lockbase_open_bytes(byte[] bytes, nuint length, out Handle file);
        [DllImport(C)] public static extern Status lockbase_open_path(byte[] path, out Handle file);
        [DllImport(C)] public static extern Status lockbase_generate(byte[] puzzle, out Handle file);
        [DllImport(C)] public static extern Status lockbase_generate_game(byte[] puzzle, out Handle file);
        [DllImport(C)] public static extern Status lockbase_choose(Handle file, byte[] name);
        [DllImport(C)] public static extern Status lockbase_notes(Handle file, [Out] byte[] buffer, nuint capacity, out nuint length);
        [DllImport(C)] public static extern Status lockbase_set_count(Handle file, out nuint count);
        [DllImport(C)] public static extern Status lockbase_set_name(Handle file, nuint set, [Out] byte[] buffer, nuint capacity, out nuint length);
        [DllImport(C)] public static extern Status lockbase_bytes(Handle file, [Out] byte[] bytes, nuint capacity, out nuint count);
        [DllImport(C)] public static extern Status lockbase_wheel_count(Handle file, out nuint count);
        [DllImport(C)] public static extern Status lockbase_position_count(Handle file, nuint wheel, out nuint count);
        [DllImport(C)] public static extern Status lockbase_positions(Handle file, ulong code, [Out] int[] positions, nuint capacity, out nuint count);
        [DllImport(C)] public static extern Status lockbase_parse(Handle file, byte[] text, out ulong code);
        [DllImport(C)] public static extern Status lockbase_format(Handle file, ulong code, [Out] byte[] buffer, nuint capacity, out nuint length);
        [DllImport(C)] public static extern Status lockbase_start(Handle file, out ulong code);
        [DllImport(C)] public static extern Status lockbase_turns(Handle file, ulong code, out long turns);
        [DllImport(C)] public static extern Status lockbase_turns_many(Handle file, ulong[] codes, nuint count, [Out] long[] turns);
        [DllImport(C)] public static extern Status lockbase_move_count(Handle file, out nuint count);
        [DllImport(C)] public static extern Status lockbase_move_offsets(Handle file, int move, [Out] int[] offsets, nuint capacity, out nuint count);
        [DllImport(C)] public static extern Status lockbase_move_name(Handle file, int move, [Out] byte[] buffer, nuint capacity, out nuint length);
        [DllImport(C)] public static extern Status lockbase_play(Handle file, ulong code, int move, out ulong next);
        [DllImport(C)] public static extern Status lockbase_hint(Handle file, ulong code, out int move, out ulong next);
        [DllImport(C)] public static extern Status lockbase_hint_after(Handle file, ulong code, int last, out int move, out ulong next);
        [DllImport(C)] public static extern Status lockbase_best_moves(Handle file, ulong code, [Out] int[] moves, nuint capacity, out nuint count);
        [DllImport(C)] public static extern Status lockbase_route(Handle file, ulong code, [Out] ulong[] codes, nuint capacity, out nuint count);
        [DllImport(C)] public static extern Status lockbase_route_moves(Handle file, ulong code, [Out] int[] moves, nuint capacity, out nuint count);
        [DllImport(C)] public static extern Status lockbase_simplest_moves(Handle file, ulong code, [Out] int[] moves, nuint capacity, out nuint count);
        [DllImport(C)] public static extern Status lockbase_count_routes(Handle file, ulong code, [Out] byte[] buffer, nuint capacity, out nuint length);
        [DllImport(C)] public static extern Status lockbase_pick(Handle file, uint least, uint most, uint minDetour, ulong seed, out ulong code);
    }
}
