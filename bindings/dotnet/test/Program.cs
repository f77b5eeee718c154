// Runs every public method of the classes named *Tests, or those whose names contain an argument.
using System.Reflection;

var tests = typeof(Program).Assembly.GetTypes()
    .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
    .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
    .Where(test => args.Length == 0 || args.Any(test.Name.Contains))
    .ToList();

var failed = 0;
foreach (var test in tests)
{
    try
    {
        test.CreateDelegate<Action>()();
    }
    catch (Exception error)
    {
        failed++;
        Console.WriteLine($"{N}D {test.Name}: {error}");
    }
}
Console.WriteLine($"{N}D: {tests.Count - failed} passed, {failed} failed");
return failed == 0 && tests.Count > 0 ? 0 : 1;
