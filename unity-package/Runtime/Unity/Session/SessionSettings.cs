#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using UnityEngine;

namespace Tally
{
    /// <summary>
    /// What a <see cref="GameplayKitConfig"/> says, as plain data that can cross a script reload, during which assets
    /// may not load.
    /// </summary>
    internal sealed class SessionSettings
    {
        private SessionSettings(bool enableWorldFlags, IEnumerable<(string, byte[])> files) =>
            (EnableWorldFlags, Files) = (enableWorldFlags, files.ToList());

        public bool EnableWorldFlags { get; }

        public IReadOnlyList<(string Name, byte[] Bytes)> Files { get; }

        public static SessionSettings FromResources()
        {
            var config = Resources.Load<GameplayKitConfig>(GameplayKitConfig.ResourceName);
            var files = config == null ? Array.Empty<TextAsset>() : config.definitionFiles;
            return new(
                config == null || config.enableWorldFlags,
                files.Where(file => file != null).Select(file => (file!.name, file.bytes)));
        }

        public static SessionSettings Unpack(string packed)
        {
            var lines = packed.Split('\n');
            var files = lines.Skip(1).Select(line => Array.ConvertAll(line.Split(' '), Convert.FromBase64String));
            return new(bool.Parse(lines[0]), files.Select(file => (Encoding.UTF8.GetString(file[0]), file[1])));
        }

        public string Pack() => EnableWorldFlags + string.Concat(Files.Select(file =>
            $"\n{Convert.ToBase64String(Encoding.UTF8.GetBytes(file.Name))} {Convert.ToBase64String(file.Bytes)}"));
    }
}
