#nullable enable
using System.Runtime.CompilerServices;

namespace Tally.Native
{
    internal sealed unsafe class NameCache : TagCache<string>
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public string Name(tally_named* named) => Find((long)named->tag) ?? Add(named);

        private string Add(tally_named* named) => Add((long)named->tag, named->name.ToString());
    }

    internal sealed unsafe class QuantityIdCache : TagCache<Spelling>
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public QuantityId Id(tally_named* named) => QuantityId.Of(Find((long)named->tag) ?? Add(named));

        private Spelling? Add(tally_named* named) =>
            Spelling.Of(named->name.ToString()) is { } spelling ? Add((long)named->tag, spelling) : null;
    }
}
