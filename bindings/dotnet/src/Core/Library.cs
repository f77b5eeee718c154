using System.Runtime.InteropServices;

namespace Boxlock;

/// <summary>The native library that the process has loaded.</summary>
public static unsafe class Library
{
    private static readonly Lazy<IntPtr> s_host = new(CheckHost);

    /// <summary>The newest simulation version and the commits of the two engines.</summary>
    public static string BuildId => Marshal.PtrToStringUTF8((IntPtr)boxlock_build_id())!;

    /// <summary>What this package was built with, once the library has agreed to it.</summary>
    internal static boxlock_host* Host => (boxlock_host*)s_host.Value;

    /// <summary>
    /// Compares the library's version, engines and record layouts with this package's. The package
    /// does so by itself before it passes a record. Call this first if you use
    /// <see cref="NativeMethods"/> alone.
    /// </summary>
    /// <exception cref="BoxlockException">
    /// They differ. The message names the first difference.
    /// </exception>
    public static void Check() => _ = s_host.Value;

    /// <summary>
    /// Measures the engines' laws in the library that you ship, as <c>boxlock parity</c> does, and
    /// gives how many there are.
    /// </summary>
    /// <exception cref="BoxlockException">
    /// A law differs from the pinned engines'. The message has a line for each.
    /// </exception>
    public static int CheckParity()
    {
        Check();
        uint hold;
        Status.Check(boxlock_parity_check(null, 0, &hold, null));
        return (int)hold;
    }

    private static IntPtr CheckHost()
    {
        var table = new LayoutTable();
        Measure(table);
        var host = table.ToHost(BOXLOCK_ABI_VERSION, BOXLOCK_BUILD_ID);
        Status.Check(boxlock_check_host(host));
        return (IntPtr)host;
    }
}
