using System;

namespace Tally.Benchmarks
{
    /// <summary>Two flag stores with one handler each. Each name has an integer flag and a string flag.</summary>
    internal sealed class FlagRaces
        : IDisposable, IEventListener<BaselineFlagEvent>, IEventListener<WorldFlagChangedEvent>
    {
        public readonly IBaselineFlags Theirs = new BaselineFlags();
        public readonly IWorldFlagService Ours;
        public readonly string[] Names;
        public readonly string[] TextNames;
        public long TheyHeard;
        public long WeHeard;

        private readonly World _world;
        private readonly EventManager _events = new();

        // Differs from one round to the next, so that every set is a change.
        private int _offset;

        public FlagRaces(Workload workload, World world)
        {
            (_world, Ours) = (world, new WorldFlagService(world, new SaveOwnershipRegistry(), _events));
            Names = workload.VisitedEntities(name =>
            {
                Theirs.SetInt(name, -name.Length);
                Ours.SetInt(name, -name.Length);
                return name;
            });
            TextNames = workload.VisitedEntities(text =>
            {
                var name = "$" + text[1..];
                Theirs.SetString(name, text);
                Ours.SetString(name, text);
                return name;
            });
            Theirs.Changed += HearTheirs;
            Ours.Changed += HearOurs;
        }

        public void Dispose() => _world.Dispose();

        /// <summary>A listener takes the handler's place.</summary>
        public FlagRaces WithEventManager()
        {
            Theirs.Changed -= HearTheirs;
            Ours.Changed -= HearOurs;
            var events = new BaselineEventManager();
            events.AddListener<BaselineFlagEvent>(this);
            Theirs.Join(events);
            _events.AddListener<WorldFlagChangedEvent>(this);
            Ours.Initialize();
            return this;
        }

        public Race Get() => new(Names.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Theirs.GetInt(Names[i]);
            return sum;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Ours.GetInt(Names[i]);
            return sum;
        });

        public Race GetString() => new(Names.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Theirs.GetString(TextNames[i]).Length;
            return sum;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Ours.GetString(TextNames[i]).Length;
            return sum;
        });

        public Race Set() => new(Names.Length, () =>
        {
            for (var i = 0; i < Names.Length; i++)
                Theirs.SetInt(Names[i], _offset + i);
            return TheyHeard;
        }, () =>
        {
            for (var i = 0; i < Names.Length; i++)
                Ours.SetInt(Names[i], _offset + i);
            return WeHeard;
        }, () => _offset = Names.Length - _offset);

        public Race GetAfterSet() => new(Names.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
            {
                Theirs.SetInt(Names[i], _offset + i);
                sum += Theirs.GetInt(Names[i]);
            }
            return sum + TheyHeard;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
            {
                Ours.SetInt(Names[i], _offset + i);
                sum += Ours.GetInt(Names[i]);
            }
            return sum + WeHeard;
        }, () => _offset = Names.Length - _offset);

        public Race GetByFreshName() => new(Names.Length, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Theirs.GetInt(new string(Names[i].AsSpan()));
            return sum;
        }, () =>
        {
            var sum = 0L;
            for (var i = 0; i < Names.Length; i++)
                sum += Ours.GetInt(new string(Names[i].AsSpan()));
            return sum;
        });

        public void OnGameEvent(BaselineFlagEvent evt) => HearTheirs(evt.Change);

        public void OnGameEvent(WorldFlagChangedEvent evt) => HearOurs(evt.Change);

        private void HearTheirs(BaselineFlagChange change) => TheyHeard += change.New.AsInt() + change.Key.Length;

        private void HearOurs(FlagChange change) => WeHeard += change.New.AsInt() + change.Key.Length;
    }
}
