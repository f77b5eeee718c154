namespace Boxlock.Native;

/// <summary>
/// A native session. A call is <c>Leave(boxlock_step(Enter()))</c>, which needs no <c>finally</c>
/// because C never throws.
/// </summary>
internal sealed unsafe class SessionHandle(boxlock_session* pointer, string owner)
    : Handle<boxlock_session>(pointer, owner)
{
    /// <summary>The session has one answer, which another thread's line would replace.</summary>
    private readonly object _answer = new();

    /// <summary>
    /// Ends the call that <see cref="Handle{T}.Enter"/> began, and throws if it was refused.
    /// </summary>
    /// <param name="status">What the call returned.</param>
    /// <param name="needless">A part of the message that would only puzzle the caller.</param>
    public void Leave(int status, string? needless = null)
    {
        if (status != BOXLOCK_OK)
        {
            throw LeaveRefused(status, needless);
        }
        DangerousRelease();
    }

    public ReadOnlySpan<T> Copy<T, TRecord>(
        ResultBuffer<T>? into, Copier<boxlock_session, TRecord> copy)
        where T : unmanaged where TRecord : unmanaged
    {
        using var session = Use();
        Check(Results.Fill(into, Pointer, copy, out var results));
        return results;
    }

    public ReadOnlySpan<T> Copy<T, TArguments, TRecord>(
        ResultBuffer<T>? into, TArguments arguments,
        Copier<boxlock_session, TArguments, TRecord> copy)
        where T : unmanaged where TRecord : unmanaged
    {
        using var session = Use();
        Check(Results.Fill(into, Pointer, arguments, copy, out var results));
        return results;
    }

    /// <summary>
    /// Carries out a line of a script. A refusal is thrown unless it may stand in the answer.
    /// </summary>
    public string Answer(string line, bool throwRefusal)
    {
        using var session = Use();
        lock (_answer)
        {
            int status;
            fixed (byte* text = Text.EncodeLine(line))
            {
                status = boxlock_json(Pointer, text);
            }
            var answer = LastAnswer();
            var isFault = status is BOXLOCK_INTERNAL or BOXLOCK_POISONED or BOXLOCK_OUT_OF_MEMORY;
            if (throwRefusal || isFault)
            {
                Check(status);
            }
            return answer;
        }
    }

    public string LastAnswer()
    {
        using var session = Use();
        return Text.Copy(Pointer, boxlock_copy_answer);
    }

    /// <summary>For a call under a lease.</summary>
    public void Check(int status)
    {
        if (status != BOXLOCK_OK)
        {
            throw new BoxlockException(status, Status.Message(Pointer));
        }
    }

    protected override void Destroy() => boxlock_destroy(Pointer);

    private BoxlockException LeaveRefused(int status, string? needless)
    {
        using var session = new Lease(this);
        var message = Status.Message(Pointer);
        return new(status, needless is null ? message : message.Replace(needless, ""));
    }
}
