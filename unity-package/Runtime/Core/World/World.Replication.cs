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

        /// <summary>On the server, one for each client.</summary>
        public Feed CreateFeed() => new(this);

        /// <summary>On a client, one at a time. Its first message replaces what the world holds.</summary>
        public Replica CreateReplica() => new(this);
    }
}
