namespace Boxlock;

/// <summary>The range of a joint's length, angle or translation.</summary>
/// <param name="Lower">The least.</param>
/// <param name="Upper">The most.</param>
public readonly record struct Limit(float Lower, float Upper);

/// <summary>A spring of a joint.</summary>
/// <param name="Hertz">Its stiffness, as the frequency at which it would swing.</param>
/// <param name="DampingRatio">Its damping, where 1 is critical.</param>
public readonly record struct Spring(float Hertz, float DampingRatio);

/// <summary>A motor of a joint.</summary>
/// <param name="Speed">What it drives toward, in metres or radians a second.</param>
/// <param name="Max">The most force or torque that it gives. With 0 the joint runs free.</param>
public readonly record struct Motor(float Speed, float Max);
