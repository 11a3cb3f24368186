// Saves, slots and replication.

#pragma once

#include <filesystem>

#include "timing.hpp"

namespace features {

inline void save_rows(Report &report) {
    row(report, "save as JSON", Per::entity,
        [](const Town &town) { return Work{[&town](std::size_t) { return town.world.save().value().size(); }}; });
    row(report, "save compact", Per::entity, [](const Town &town) {
        return Work{[&town](std::size_t) { return town.world.save_compact().value().size(); }};
    });
    row(report, "load JSON", Per::entity, [](const Town &town) {
        return Work{
            [&town, save = town.world.save().value()](std::size_t) { return town.world.load(save).value().loaded; }};
    });
    row(report, "load compact", Per::entity, [](const Town &town) {
        return Work{[&town, save = town.world.save_compact().value()](std::size_t) {
            return town.world.load(save).value().loaded;
        }};
    });
    row(report, "save and load the ledger as a part", Per::entity, [](const Town &town) {
        return Work{[&town](std::size_t) {
            return town.world.load_parts(town.world.save_parts({tally::Store::ledger}).value()).value().loaded;
        }};
    });
    row(report, "list what is kept aside", Per::entity, [](const Town &town) {
        tally::World later = tally::World::create().value();
        later.load(town.world.save_compact().value()).value();
        return Work{[later = std::move(later)](std::size_t) {
            return later.kept_aside().list(tally::Store::ledger, "gold").value().size();
        }};
    });
    row(report, "write and hash", Per::call, [](const Town &town) {
        return Work{[&town](std::size_t call) {
            town.ledger.add(town.key(call), town.gold, 1).value();
            return town.world.hash().value() > 0;
        }};
    });
    row(report, "snapshot, write and diff", Per::call, [](const Town &town) {
        return Work{[&town](std::size_t call) {
            const tally::Snapshot earlier = town.world.snapshot().value();
            town.ledger.add(town.key(call), town.gold, 1).value();
            return earlier.diff(town.world.snapshot().value()).value().total;
        }};
    });
}

constexpr const char *slot_folder = "benchmark slots";

inline tally::SaveSlots slots_of(const Town &town) {
    std::filesystem::remove_all(slot_folder);
    tally::SaveSlots slots(slot_folder);
    for (const char *name : {"a", "b", "c"}) {
        slots.save(town.world, name, {"The mill", {}, std::string(20'000, 'x')}).value();
    }
    return slots;
}

/// The time that a thread waits for the disk is not counted.
inline void slot_rows(Report &report) {
    row(report, "save a slot", Per::entity, [](const Town &town) {
        return Work{[&town, slots = slots_of(town)](std::size_t call) {
            town.ledger.add(town.key(call), town.gold, 1).value();
            return slots.save(town.world, "a").ok();
        }};
    });
    row(report, "load a slot", Per::entity, [](const Town &town) {
        return Work{
            [&town, slots = slots_of(town)](std::size_t) { return slots.load(town.world, "a").value().loaded; }};
    });
    row(report, "load a slot in the background", Per::call, [](const Town &town) {
        return Work{[&town, slots = slots_of(town)](std::size_t) {
            return slots.begin_load(town.world, "a").value().get().value().loaded;
        }};
    });
    row(report, "save a slot in the background", Per::call, [](const Town &town) {
        return Work{[&town, slots = slots_of(town)](std::size_t call) {
            town.ledger.add(town.key(call), town.gold, 1).value();
            return slots.begin_save(town.world, "a").value().get().ok();
        }};
    });
    row(report, "list 3 slots", Per::call, [](const Town &town) {
        return Work{[slots = slots_of(town)](std::size_t) { return slots.list().value().size(); }};
    });
    std::filesystem::remove_all(slot_folder);
}

/// A replica of the town.
struct Client {
    tally::Feed feed;
    Town town{0};
    tally::Replica replica = town.world.create_replica().value();

    explicit Client(const Town &server) : feed(server.world.create_feed().value()) {}

    std::size_t catch_up() const {
        const std::string message = feed.next().value();
        feed.acknowledge(replica.apply(message).value()).value();
        return message.size();
    }
};

inline void replication_rows(Report &report) {
    row(report, "a client joins", Per::entity,
        [](const Town &town) { return Work{[&town](std::size_t) { return Client(town).catch_up(); }}; });
    row(report, "10 writes reach a client", Per::call, [](const Town &town) {
        Client client(town);
        client.catch_up();
        return Work{[&town, client = std::move(client)](std::size_t call) {
            for (std::size_t nth = 0; nth < 10; ++nth) {
                town.ledger.add(town.key(10 * call + nth), town.gold, 1).value();
            }
            return client.catch_up();
        }};
    });
    row(report, "hide an entity from a client, and show it", Per::call, [](const Town &town) {
        Client client(town);
        client.catch_up();
        return Work{[&town, client = std::move(client)](std::size_t call) {
            client.feed.hide(tally::Scope::entity(town.key(call))).value();
            client.catch_up();
            client.feed.show(tally::Scope::entity(town.key(call))).value();
            return client.catch_up();
        }};
    });
}

} // namespace features
