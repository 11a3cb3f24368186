using System.Runtime.CompilerServices;
using UnityEngine.Scripting;

// A game may use no component of this assembly and still need its load hooks. Nothing else is found by reflection,
// so stripping needs no link.xml.
[assembly: AlwaysLinkAssembly]

[assembly: InternalsVisibleTo("Tally.Displays")]
[assembly: InternalsVisibleTo("Tally.Editor")]
