namespace Boxlock.Native;

/// <summary>Turns statuses into exceptions.</summary>
internal static unsafe class Status
{
    /// <summary>For a call that has no session, whose message the thread keeps.</summary>
    public static void Check(int status)
    {
        if (status != BOXLOCK_OK)
        {
            throw new BoxlockException(status, Message(null));
        }
    }

    public static string Message(boxlock_session* session) =>
        Text.Copy(session, boxlock_last_error);
}
