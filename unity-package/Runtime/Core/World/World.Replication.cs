#nullable enable
using static Tally.Native.NativeMethods;

namespace Tally
{
    public sealed unsafe partial class World
    {
        /// <summary>Whether it follows a server, and so refuses writes, loads and the passing of time.</summary>
        public bool IsReplica
        {
            get
            {
                uint isReplica;
                Check(tally_world_is_replica(Handle, &isReplica));
                return isReplica != 0;
            }
        }

        /// <summary>The server makes one for each client.</summary>
        public Feed CreateFeed() => new(this);

        /// <summary>Makes a client's world follow a feed. The first message replaces what it holds.</summary>
        public Replica CreateReplica() => new(this);
    }
}
