// What ten times as much costs. Times are per operation, so a ratio of 1 means that size costs nothing more.

#pragma once

#include <memory>

#include "measure.hpp"
#include "report.hpp"

/// `side_for(size)` gives work whose checksum does not depend on the size.
template <typename SideFor> void grow(Report &report, const std::string &work, std::size_t size, SideFor side_for) {
    const std::size_t small = scaled(size);
    const std::string title = "growth: " + work + ", " + std::to_string(small) + " to " + std::to_string(10 * small);
    if (!report.wants(title)) {
        return;
    }
    const auto times = measure(title, side_for(small), side_for(10 * small));
    report.row(title, times, times.second / times.first, no_target);
}

/// Reads and adds in random order, with the entity by name. The checksum is how far the values moved.
inline Side adding(const std::shared_ptr<const Table> &table) {
    return {scaled(visits), [table, order = accesses(*table)] {
                std::int64_t moved = 0;
                for (const Access at : order) {
                    const tally_ref entity = by_name(table->entities[at.entity]);
                    const tally_ref quantity{table->quantity_keys[at.quantity], {}};
                    const std::int64_t before = get(*table, entity, quantity);
                    moved += add(*table, entity, quantity, at.delta) - before;
                }
                return moved;
            }};
}

inline std::shared_ptr<const Table> with_bystanders(std::size_t subscriptions) {
    auto table = std::make_shared<Table>(1000, 16);
    for (std::size_t at = 0; at < subscriptions; ++at) {
        const std::string other = "other." + std::to_string(at);
        tally::QuantityFilter filter;
        at % 2 ? filter.entity(other) : filter.prefix(other);
        const auto never = [](const auto &) { std::abort(); };
        table->world.ledger().subscribe(filter, never).value().keep();
    }
    return table;
}

/// Per call of a handler.
inline Side delivering(std::size_t subscriptions) {
    const auto table = std::make_shared<Table>(1, 1);
    const auto calls = std::make_shared<std::int64_t>();
    for (std::size_t at = 0; at < subscriptions; ++at) {
        table->world.ledger().subscribe([calls](const auto &) { ++*calls; }).value().keep();
    }
    const std::size_t writes = scaled(visits) / subscriptions;
    return {writes * subscriptions, [table, calls, writes] {
                for (std::size_t at = 0; at < writes; ++at) {
                    add(*table, {table->entity_keys[0], {}}, {table->quantity_keys[0], {}}, at % 2 ? -1 : 1);
                }
                return *calls;
            }};
}

/// Per entity made, given three values and removed, among many quantities.
inline Side spawning(std::size_t quantities) {
    const auto table = std::make_shared<Table>(0, quantities);
    const std::size_t spawns = scaled(20'000);
    return {spawns, [table, spawns, quantities] {
                std::int64_t sum = 0;
                for (std::size_t at = 0; at < spawns; ++at) {
                    const tally::EntityKey entity = table->world.entity_key("spawn").value();
                    for (std::size_t nth = 0; nth < 3; ++nth) {
                        sum += add(*table, {tally_key(entity), {}}, {table->quantity_keys[(at + nth) % quantities], {}},
                                   1);
                    }
                    table->world.remove_entity(entity).value();
                }
                return sum;
            }};
}

/// Per value. `work(table, save)` says whether it gave what it should.
template <typename Work> auto per_value(Work work) {
    return [work](std::size_t values) {
        const auto table = std::make_shared<Table>(values / 10, 10);
        return Side{values, [table, work, save = table->world.save().value()]() -> std::int64_t {
                        if (!work(*table, save)) {
                            throw std::runtime_error("a save or a load gave something else");
                        }
                        return 0;
                    }};
    };
}

inline void growth_rows(Report &report) {
    report.heading("smaller ns", "larger ns", "cost");
    grow(report, "get and add, entities", 10'000,
         [](std::size_t count) { return adding(std::make_shared<Table>(count, 16)); });
    grow(report, "get and add, quantities", 1000,
         [](std::size_t count) { return adding(std::make_shared<Table>(100, count)); });
    grow(report, "spawn and remove, quantities", 1000, spawning);
    grow(report, "get and add, unmatched subscriptions", 1000,
         [](std::size_t count) { return adding(with_bystanders(count)); });
    grow(report, "handler call, matching subscriptions", 100, delivering);
    grow(report, "save, values", 100'000,
         per_value([](const Table &table, const std::string &save) { return table.world.save().value() == save; }));
    grow(report, "load, values", 100'000, per_value([](const Table &table, const std::string &save) {
             return table.world.load(save).value().loaded == table.entities.size() * table.quantities.size();
         }));
}
