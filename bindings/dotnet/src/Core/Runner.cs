using System.Globalization;
using System.Runtime.InteropServices;

namespace Boxlock;

/// <summary>
/// Answers the lines of a script as <c>boxlock run</c> does, in either dimension.
/// </summary>
public sealed unsafe class Runner : IDisposable
{
    private readonly object _turn = new();
    private SessionHandle? _session;
    private long _linesBeforeHeader;
    private bool _disposed;

    /// <summary>
    /// Carries out one line and gives its answer, without a newline. A blank line or a comment
    /// gives an empty string. A refused line throws nothing: its answer has an <c>error</c>.
    /// </summary>
    public string Answer(string line)
    {
        lock (_turn)
        {
            return _disposed
                ? throw new ObjectDisposedException(nameof(Runner))
                : _session?.Answer(line, throwRefusal: false) ?? Open(line);
        }
    }

    /// <summary>Frees its world.</summary>
    public void Dispose()
    {
        lock (_turn)
        {
            _disposed = true;
            _session?.Dispose();
        }
    }

    /// <summary>
    /// A native session begins with its header, so the lines up to that are answered here.
    /// </summary>
    private string Open(string line)
    {
        boxlock_session* session;
        int status;
        fixed (byte* header = Text.EncodeLine(line))
        {
            status = boxlock_create_from_header(Library.Host, header, 1, &session);
        }
        if (status != BOXLOCK_OK)
        {
            _linesBeforeHeader++;
            var message = Status.Message(null);
            return message == "header is blank or a comment" ? "" : Refusal(status, message);
        }
        _session = new(session, nameof(Runner));
        var answer = _session.LastAnswer();
        // Later refusals count every line.
        for (var i = 0L; i < _linesBeforeHeader; i++)
        {
            _session.Answer("", throwRefusal: true);
        }
        return answer;
    }

    private string Refusal(int status, string message)
    {
        var code = Marshal.PtrToStringUTF8((IntPtr)boxlock_status_name(status));
        var text = string.Concat(message.Select(Escape));
        var error = $"\"code\":\"{code}\",\"message\":\"{text}\",\"line\":{_linesBeforeHeader}";
        return "{\"tick\":0,\"error\":{" + error + "}}";
    }

    /// <summary>.NET Standard has no JSON writer.</summary>
    private static string Escape(char letter) => letter switch
    {
        '"' or '\\' => "\\" + letter,
        < ' ' => "\\u" + ((int)letter).ToString("x4", CultureInfo.InvariantCulture),
        _ => letter.ToString(),
    };
}
