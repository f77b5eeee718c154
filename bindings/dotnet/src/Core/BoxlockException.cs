namespace Boxlock;

/// <summary>
/// A call that boxlock refused. Unless the <see cref="Code"/> says otherwise, nothing has changed.
/// </summary>
public sealed class BoxlockException : Exception
{
    internal BoxlockException(int status, string message) : base(message) =>
        Code = (ErrorCode)status;

    /// <summary>The kind of failure. The message names the id, the field and the limit.</summary>
    public ErrorCode Code { get; }
}

/// <summary>Why a call was refused. Later releases may add codes.</summary>
public enum ErrorCode
{
    /// <summary>A value is outside its range, or makes no sense where it stands.</summary>
    Invalid = BOXLOCK_INVALID,

    /// <summary>A line of JSON or a file cannot be read.</summary>
    Syntax = BOXLOCK_SYNTAX,

    /// <summary>The entity id is in use.</summary>
    DuplicateEntity = BOXLOCK_DUPLICATE_ENTITY,

    /// <summary>No body has this entity id.</summary>
    UnknownEntity = BOXLOCK_UNKNOWN_ENTITY,

    /// <summary>The joint id is in use.</summary>
    DuplicateJoint = BOXLOCK_DUPLICATE_JOINT,

    /// <summary>No joint has this id.</summary>
    UnknownJoint = BOXLOCK_UNKNOWN_JOINT,

    /// <summary>The body has no shape at this index.</summary>
    UnknownShape = BOXLOCK_UNKNOWN_SHAPE,

    /// <summary>No radial field has this id.</summary>
    UnknownField = BOXLOCK_UNKNOWN_FIELD,

    /// <summary>There would be too many of something.</summary>
    Limit = BOXLOCK_LIMIT,

    /// <summary>The history does not hold this tick.</summary>
    OutOfHistory = BOXLOCK_OUT_OF_HISTORY,

    /// <summary>A step was taken, and gave another digest than the one recorded.</summary>
    Diverged = BOXLOCK_DIVERGED,

    /// <summary>
    /// A body is no longer finite. The step that first reports this has been taken. Remove the
    /// body, restore a snapshot or rewind.
    /// </summary>
    Unstable = BOXLOCK_UNSTABLE,

    /// <summary>The native library is not one that this package can use.</summary>
    Mismatch = BOXLOCK_MISMATCH,

    /// <summary>A replay file cannot be written.</summary>
    IO = BOXLOCK_IO,

    /// <summary>
    /// There is no memory for a copy of an array, or for the answer to a line of JSON. Such a line
    /// has acted.
    /// </summary>
    OutOfMemory = BOXLOCK_OUT_OF_MEMORY,

    /// <summary>A fault of boxlock's own was caught.</summary>
    Internal = BOXLOCK_INTERNAL,

    /// <summary>An earlier fault left the object unusable. Dispose of it.</summary>
    Poisoned = BOXLOCK_POISONED,

    /// <summary>A snapshot was written against a basis, and was not given that one.</summary>
    WrongBase = BOXLOCK_WRONG_BASE,
}
