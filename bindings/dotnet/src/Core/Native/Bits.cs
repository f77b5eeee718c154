namespace Boxlock.Native;

/// <summary>Reads and writes the flags of a record.</summary>
internal static class Bits
{
    public static bool Has(this uint flags, uint flag) => (flags & flag) != 0;

    public static void Set(ref this uint flags, uint flag, bool on) =>
        flags = on ? flags | flag : flags & ~flag;

    /// <summary>
    /// Sets the flag that says whether an optional value is there, and gives the value or zero.
    /// </summary>
    public static T Give<T>(ref this uint flags, uint flag, T? value) where T : struct
    {
        flags.Set(flag, value.HasValue);
        return value.GetValueOrDefault();
    }
}
