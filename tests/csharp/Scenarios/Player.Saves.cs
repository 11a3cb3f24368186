using System;
using System.Collections.Generic;
using System.Linq;

namespace Tally.Tests.Scenarios
{
    internal sealed partial class Player
    {
        private readonly Dictionary<string, Note> _owners = new();

        private object DoSaveStep(Node step, string id, string name)
        {
            var (sections, value) = (_world.Sections, step["value"]);
            return step["do"].String switch
            {
                "version" => _world.GameVersion = value.Long,
                "reset" when step["keep"] is { } keep =>
                    Run(() => _world.ResetKeeping(keep.Items.Select(prefix => prefix.String).ToArray())),
                "reset" => Run(_world.Reset),
                "save" when step["compact"] != null => _world.SaveCompact(),
                "save" => StoreOf(step)?.SaveSection() ?? _world.Save(),
                "load" => Summary(Load(step)),
                "purge" => _world.Purge(),
                "kept.list" => _world.GetKeptAside(KindOf(step), id).Select(Summary),
                "kept.take" => _world.TakeKeptAside(KindOf(step), id).Select(Summary),
                "section.set" => Run(() => sections.Set(id, value.Payload)),
                "section.get" => sections.Get(id),
                "section.names" => sections.Names,
                "section.own" => Run(() => Own(id, value.String, step)),
                "section.hold" => _owners[id].Text = value.String,
                "section.held" => _owners[id].Text,
                "section.disown" => sections.Disown(id),
                "slot.save" => SaveSlot(name, new SlotHeader(step["title"]?.String ?? ""), step["rotation"]),
                "slot.load" => Summary(_slots.Load(_world, name, ModeOf(step))),
                "slot.list" => _slots.List().OrderBy(slot => slot.Name, StringComparer.Ordinal)
                    .Select(slot => (slot.Name, slot.Header.Title, slot.GameVersion)),
                "slot.copy" => Run(() => _slots.Copy(name, step["to"].String)),
                "slot.delete" => _slots.Delete(name),
                var unknown => throw new NotSupportedException(unknown),
            };
        }

        private static StoreKind KindOf(Node step) =>
            Enum.Parse<StoreKind>(step["store"]?.String ?? "world", ignoreCase: true);

        private static LoadMode ModeOf(Node step) => (step["merge"] == null ? LoadMode.Replace : LoadMode.Merge)
            | (step["later"] == null ? 0 : LoadMode.LaterGame) | (step["backup"] == null ? 0 : LoadMode.Backup);

        private static object Summary(KeptEntry entry) => (entry.Store, entry.Reason, entry.EntityId, entry.Id,
            entry.Payload.Kind != PayloadKind.None ? entry.Payload : (object)entry.Value);

        private static (string Name, long Count)[] Summary(LoadReport report) => new (string Name, long Count)[]
        {
            ("clamped", report.Clamped), ("gameVersion", report.GameVersion), ("keptAside", report.KeptAside),
            ("loaded", report.Loaded), ("renamed", report.Renamed), ("superseded", report.Superseded),
        }.Where(field => field.Count != 0).ToArray();

        private WorldStore StoreOf(Node step) => KindOf(step) switch
        {
            StoreKind.World => null,
            StoreKind.Ledger => _world.Ledger,
            StoreKind.Flags => _world.Flags,
            StoreKind.Consumption => _world.Consumption,
            StoreKind.Attributes => _world.Attributes,
            StoreKind.Effects => _world.Effects,
            StoreKind.Sections => _world.Sections,
            var unknown => throw new NotSupportedException($"{unknown}"),
        };

        private LoadReport Load(Node step)
        {
            var save = step["text"]?.Text ?? _kept[step["from"].String];
            return save is string json
                ? StoreOf(step)?.LoadSection(json, ModeOf(step)) ?? _world.Load(json, ModeOf(step))
                : _world.Load((byte[])save, ModeOf(step));
        }

        private void Own(string id, string text, Node step)
        {
            if (step["known"] != null && _owners.TryGetValue(id, out var owner))
                owner.Text = text;
            else
                owner = new Note(id, text, step["refuses"]?.String);
            _world.Sections.Own(owner);
            _owners[owner.PackageId] = owner;
        }

        private string SaveSlot(string name, SlotHeader header, Node rotation)
        {
            if (rotation != null)
                return _slots.Autosave(_world, header, name, (int)rotation.Long);
            _slots.Save(_world, name, header);
            return name;
        }
    }
}
