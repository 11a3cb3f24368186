#nullable enable

namespace System.Runtime.CompilerServices
{
    /// <summary>The compiler finds this attribute by its name, and .NET Standard 2.1 lacks it.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class SkipLocalsInitAttribute : Attribute
    {
    }
}
