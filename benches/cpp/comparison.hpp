// The C ABI beside std::unordered_map.

#pragma once

#include <numeric>

#include "baseline.hpp"
#include "measure.hpp"

inline void compare(const std::string &work, const Side &baseline, const Side &ours) {
    const auto times = measure(work, baseline, ours);
    row(work, times, times.first / times.second);
}

template <typename Slots, typename NameOf> BaselineLedger<Slots> baseline_of(const Table &table, NameOf name_of) {
    BaselineLedger<Slots> ledger;
    for (const std::string &quantity : table.quantities) {
        ledger.define(quantity, {0, -Table::bound, Table::bound});
    }
    for (std::uint32_t entity = 0; entity < table.entities.size(); ++entity) {
        for (std::uint32_t quantity = 0; quantity < table.quantities.size(); ++quantity) {
            ledger.add(name_of(entity), quantity, 0);
        }
    }
    return ledger;
}

inline void rows_by_name(std::size_t entities) {
    const Table table(entities, 16);
    const std::vector<Access> order = accesses(table);
    const auto entity = [&](Access at) -> const std::string & { return table.entities[at.entity]; };
    const auto quantity = [&](Access at) -> const std::string & { return table.quantities[at.quantity]; };
    auto theirs = baseline_of<NamedSlots>(table, [&](std::uint32_t at) { return table.entities[at]; });

    compare("add, entity and quantity by name",
            over(order, [&](Access at) { return theirs.add(entity(at), theirs.numbers.at(quantity(at)), at.delta); }),
            over(order, [&](Access at) { return add(table, by_name(entity(at)), by_name(quantity(at)), at.delta); }));
    compare("get, entity and quantity by name",
            over(order, [&](Access at) { return theirs.get(entity(at), theirs.numbers.at(quantity(at))); }),
            over(order, [&](Access at) { return get(table, by_name(entity(at)), by_name(quantity(at))); }));

    const auto key = [&](Access at) { return tally_ref{table.quantity_keys[at.quantity], {}}; };
    compare("add, entity by name",
            over(order, [&](Access at) { return theirs.add(entity(at), at.quantity, at.delta); }),
            over(order, [&](Access at) { return add(table, by_name(entity(at)), key(at), at.delta); }));
    compare("get, entity by name", over(order, [&](Access at) { return theirs.get(entity(at), at.quantity); }),
            over(order, [&](Access at) { return get(table, by_name(entity(at)), key(at)); }));
}

/// In batches of a thousand, with the keys gathered beforehand.
inline Side batched(const Table &table, const std::vector<Access> &order, std::uint32_t verb) {
    std::vector<tally_key> entities, quantities;
    std::vector<std::int64_t> deltas;
    for (const Access at : order) {
        entities.push_back(table.entity_keys[at.entity]);
        quantities.push_back(table.quantity_keys[at.quantity]);
        deltas.push_back(at.delta);
    }
    return {order.size(), [&table, verb, entities, quantities, deltas] {
                std::int64_t results[1000], sum = 0;
                for (std::size_t at = 0; at < deltas.size(); at += std::size(results)) {
                    const auto count = static_cast<std::uint32_t>(std::min(std::size(results), deltas.size() - at));
                    require(tally_ledger_batch(table.world.raw(), verb, &entities[at], &quantities[at], &deltas[at],
                                               results, count));
                    sum = std::accumulate(results, results + count, sum);
                }
                return sum;
            }};
}

inline void rows_by_key(std::size_t entities) {
    const Table table(entities, 16);
    const std::vector<Access> order = accesses(table);
    const auto entity = [&](Access at) { return tally_ref{table.entity_keys[at.entity], {}}; };
    const auto quantity = [&](Access at) { return tally_ref{table.quantity_keys[at.quantity], {}}; };
    auto theirs = baseline_of<NumberedSlots>(table, [](std::uint32_t at) { return at; });
    const Side their_add = over(order, [&](Access at) { return theirs.add(at.entity, at.quantity, at.delta); });
    const Side their_get = over(order, [&](Access at) { return theirs.get(at.entity, at.quantity); });
    const Side our_add = over(order, [&](Access at) { return add(table, entity(at), quantity(at), at.delta); });

    compare("add by key", their_add, our_add);
    compare("get by key", their_get, over(order, [&](Access at) { return get(table, entity(at), quantity(at)); }));
    // Every spend succeeds, so one balance joins the checksum.
    const Access probe = order.front();
    const Side their_spend = over(order, [&](Access at) { return theirs.try_spend(at.entity, at.quantity, 1); });
    const Side our_spend = over(order, [&](Access at) { return try_spend(table, entity(at), quantity(at), 1); });
    const auto their_balance = [&](std::int64_t spends) { return spends + theirs.get(probe.entity, probe.quantity); };
    const auto our_balance = [&](std::int64_t spends) { return spends + get(table, entity(probe), quantity(probe)); };
    compare("spend by key", {order.size(), [&] { return their_balance(their_spend.run()); }},
            {order.size(), [&] { return our_balance(our_spend.run()); }});
    const tally::Ledger ledger = table.world.ledger();
    compare(
        "add by key, through tally.hpp", their_add, over(order, [&](Access at) {
            return ledger.add(tally::EntityKey{entity(at).key}, tally::QuantityKey{quantity(at).key}, at.delta).value();
        }));
    compare("add in batches", their_add, batched(table, order, TALLY_BATCH_ADD));
    compare("get in batches", their_get, batched(table, order, TALLY_BATCH_GET));

    NumberedSlots their_copy;
    tally::Snapshot our_copy = table.world.snapshot().value();
    const auto their_undo = [&] {
        their_copy = theirs.values;
        theirs.add(probe.entity, probe.quantity, 1);
        theirs.values = their_copy;
        return theirs.get(probe.entity, probe.quantity);
    };
    const auto our_undo = [&] {
        require(tally_snapshot_capture(table.world.raw(), our_copy.raw()));
        add(table, entity(probe), quantity(probe), 1);
        require(tally_snapshot_rollback(table.world.raw(), our_copy.raw()));
        return get(table, entity(probe), quantity(probe));
    };
    compare("snapshot and rollback, per value", {entities * 16, their_undo}, {entities * 16, our_undo});

    std::int64_t they_heard = 0, we_heard = 0;
    theirs.listeners.emplace_back([&](auto, auto, auto before, auto after) { they_heard += after - before; });
    const auto watch = ledger.subscribe([&](const auto &change) { we_heard += change.new_value - change.old_value; });
    watch.value();
    compare("add by key, with one subscriber", {order.size(), [&] { return their_add.run(), they_heard; }},
            {order.size(), [&] { return our_add.run(), we_heard; }});
}

inline void flag_rows() {
    const Table table(1000, 1);
    const std::vector<Access> order = accesses(table);
    const std::vector<std::string> &names = table.entities;
    std::unordered_map<std::string, tally::Value> theirs;
    std::vector<tally_key> keys;
    keys.reserve(names.size());
    for (const std::string &name : names) {
        keys.push_back(tally_key(table.world.flags().key(name).value()));
    }

    const Side their_set = over(order, [&](Access at) {
        const tally::Value value = at.delta;
        return std::exchange(theirs[names[at.entity]], value) != value;
    });
    const Side their_get = over(order, [&](Access at) { return std::get<std::int64_t>(theirs.at(names[at.entity])); });
    const auto rows = [&](const std::string &how, auto flag_of) {
        compare("set " + how, their_set, over(order, [&](Access at) {
                    const tally_ref flag = flag_of(at);
                    const tally_value value{TALLY_VALUE_INT, at.delta, 0, {}};
                    std::uint32_t changed = 0;
                    require(tally_flag_set(table.world.raw(), &flag, &value, &changed));
                    return changed;
                }));
        compare("get " + how, their_get, over(order, [&](Access at) {
                    const tally_ref flag = flag_of(at);
                    tally_value value{};
                    require(tally_flag_get(table.world.raw(), &flag, &value, nullptr, 0));
                    return value.integer;
                }));
    };
    rows("by name", [&](Access at) { return by_name(names[at.entity]); });
    rows("by key, against a map by name", [&](Access at) { return tally_ref{keys[at.entity], {}}; });
}

inline void comparison_rows() {
    for (const std::size_t entities : {scaled(1000), scaled(100'000)}) {
        heading("ledger, " + std::to_string(entities) + " entities by 16", "baseline ns", "Tally ns", "speed-up");
        rows_by_name(entities);
        rows_by_key(entities);
    }
    heading("1000 flags", "baseline ns", "Tally ns", "speed-up");
    flag_rows();
}
