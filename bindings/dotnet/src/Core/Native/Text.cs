using System.Text;

namespace Boxlock.Native;

/// <summary>Strings on their way to and from C.</summary>
internal static unsafe class Text
{
    /// <summary>UTF-8 with a NUL at its end.</summary>
    public static byte[] Encode(string text) => Encoding.UTF8.GetBytes(text + '\0');

    /// <summary>
    /// A line of a script. A NUL would cut it short without a word, so it becomes another control
    /// character, which JSON refuses in the same way.
    /// </summary>
    public static byte[] EncodeLine(string line) =>
        Encode((line ?? throw new ArgumentNullException(nameof(line))).Replace('\0', '\u0001'));

    public static string Decode(ReadOnlySpan<byte> text) => Encoding.UTF8.GetString(text[..^1]);

    public static string Copy(boxlock_session* session, Copier<boxlock_session, byte> copy)
    {
        var status = Results.Fill(new ResultBuffer<byte>(256), session, copy, out var text);
        return status == BOXLOCK_OK ? Decode(text) : "";
    }
}
