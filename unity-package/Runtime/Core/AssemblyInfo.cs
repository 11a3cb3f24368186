using System.Runtime.CompilerServices;

// The Unity layer's jobs call the library directly, and its containers isolate their own components.
[assembly: InternalsVisibleTo("Tally.Unity")]
