using System.Runtime.CompilerServices;

// The Unity layer's jobs call the library directly, and its containers isolate their own components.
[assembly: InternalsVisibleTo("Tally.Unity")]

// Inspectors check a definition apart from those that it names.
[assembly: InternalsVisibleTo("Tally.Inspection")]
