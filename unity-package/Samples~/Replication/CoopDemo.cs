#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Tally.Samples
{
    /// <summary>
    /// Add it to an empty object and press Play. A private world is the server, the default world is its client, and
    /// the link between them loses half of what is not sent reliably. A game's transport takes the link's place.
    /// </summary>
    [RequireComponent(typeof(ReplicationServer), typeof(ReplicationClient))]
    public sealed class CoopDemo : MonoBehaviour
    {
        private const string Definitions = "id\ncoins\n";
        private const ulong Client = 1;

        private readonly Queue<Action> _inFlight = new();
        private readonly System.Random _luck = new(1);
        private World? _server;

        private void OnEnable()
        {
            _server = new World();
            // Definitions do not travel.
            _server.Define("quantities.csv", Definitions);
            DefaultWorld.Current.Define("quantities.csv", Definitions);

            var (server, client) = (GetComponent<ReplicationServer>(), GetComponent<ReplicationClient>());
            var feed = server.Connect(Client, _server, (message, reliably) =>
                Carry(message, reliably, bytes => client.Receive(bytes)));
            feed.Hide(FeedScope.AllEntities).Show(FeedScope.Entity("hero"));
            client.Connect(answer => Carry(answer, false, bytes => server.Receive(Client, bytes)));
        }

        private void Update()
        {
            for (var due = _inFlight.Count; due > 0 && _inFlight.TryDequeue(out var arrive); due--)
                arrive();
        }

        private void OnGUI()
        {
            var (server, client) = (_server!.Ledger, DefaultWorld.Current.Ledger);
            GUILayout.Label($"Server: hero {server.Get("hero", "coins")}, thief {server.Get("thief", "coins")}");
            GUILayout.Label($"Client: hero {client.Get("hero", "coins")}, thief {client.Get("thief", "coins")}");
            if (GUILayout.Button("Find coins"))
                server.Add("hero", "coins", 10);
            if (GUILayout.Button("Get robbed"))
                server.Transfer("hero", "thief", "coins", 3);
        }

        private void OnDisable()
        {
            GetComponent<ReplicationServer>().Disconnect(Client);
            GetComponent<ReplicationClient>().Disconnect();
            _inFlight.Clear();
            _server?.Dispose();
        }

        private void Carry(ReadOnlySpan<byte> packet, bool reliably, Action<byte[]> arrive)
        {
            var copy = packet.ToArray();
            if (reliably || _luck.Next(2) == 0)
                _inFlight.Enqueue(() => arrive(copy));
        }
    }
}
