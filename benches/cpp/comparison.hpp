// The C ABI beside std::unordered_map.

#pragma once

#include <memory>
#include <numeric>
#include <optional>

#include "baseline.hpp"
#include "measure.hpp"
#include "report.hpp"

struct Race {
    Side baseline, ours;
};

/// Rows that share a `Setting`, which is made only if one of them is chosen.
template <typename Setting> class Rows {
public:
    Rows(Report &report, std::size_t size, const char *noun) : report_(report), size_(size), noun_(noun) {}

    template <typename RaceOf> void compare(const std::string &work, RaceOf race_of, double target = no_target) {
        const std::string title = work + ", " + std::to_string(size_) + " " + noun_;
        if (!report_.wants(title)) {
            return;
        }
        const Race race = std::invoke(race_of, setting_ ? *setting_ : setting_.emplace(size_));
        const auto times = measure(title, race.baseline, race.ours);
        report_.row(title, times, times.first / times.second, target);
    }

private:
    Report &report_;
    std::size_t size_;
    const char *noun_;
    std::optional<Setting> setting_;
};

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

struct ByName {
    Table table;
    std::vector<Access> order = accesses(table);
    BaselineLedger<NamedSlots> theirs =
        baseline_of<NamedSlots>(table, [this](std::uint32_t at) { return table.entities[at]; });

    explicit ByName(std::size_t entities) : table(entities, 16) {}

    const std::string &entity(Access at) const { return table.entities[at.entity]; }
    const std::string &quantity(Access at) const { return table.quantities[at.quantity]; }
    tally_ref key(Access at) const { return {table.quantity_keys[at.quantity], {}}; }

    Race adds() {
        return {over(order,
                     [this](Access at) { return theirs.add(entity(at), theirs.numbers.at(quantity(at)), at.delta); }),
                over(order,
                     [this](Access at) { return add(table, by_name(entity(at)), by_name(quantity(at)), at.delta); })};
    }

    Race gets() {
        return {over(order, [this](Access at) { return theirs.get(entity(at), theirs.numbers.at(quantity(at))); }),
                over(order, [this](Access at) { return get(table, by_name(entity(at)), by_name(quantity(at))); })};
    }

    Race adds_by_quantity_key() {
        return {over(order, [this](Access at) { return theirs.add(entity(at), at.quantity, at.delta); }),
                over(order, [this](Access at) { return add(table, by_name(entity(at)), key(at), at.delta); })};
    }

    Race gets_by_quantity_key() {
        return {over(order, [this](Access at) { return theirs.get(entity(at), at.quantity); }),
                over(order, [this](Access at) { return get(table, by_name(entity(at)), key(at)); })};
    }
};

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

struct ByKey {
    Table table;
    std::vector<Access> order = accesses(table);
    BaselineLedger<NumberedSlots> theirs = baseline_of<NumberedSlots>(table, [](std::uint32_t at) { return at; });
    NumberedSlots their_copy;
    std::int64_t they_heard = 0, we_heard = 0;

    explicit ByKey(std::size_t entities) : table(entities, 16) {}

    tally_ref entity(Access at) const { return {table.entity_keys[at.entity], {}}; }
    tally_ref quantity(Access at) const { return {table.quantity_keys[at.quantity], {}}; }

    Race adds() {
        return {over(order, [this](Access at) { return theirs.add(at.entity, at.quantity, at.delta); }),
                over(order, [this](Access at) { return add(table, entity(at), quantity(at), at.delta); })};
    }

    Race gets() {
        return {over(order, [this](Access at) { return theirs.get(at.entity, at.quantity); }),
                over(order, [this](Access at) { return get(table, entity(at), quantity(at)); })};
    }

    /// Every spend succeeds, so one balance joins the checksum.
    Race spends() {
        const Access probe = order.front();
        return {plus(over(order, [this](Access at) { return theirs.try_spend(at.entity, at.quantity, 1); }),
                     [this, probe] { return theirs.get(probe.entity, probe.quantity); }),
                plus(over(order, [this](Access at) { return try_spend(table, entity(at), quantity(at), 1); }),
                     [this, probe] { return get(table, entity(probe), quantity(probe)); })};
    }

    Race adds_through_the_wrapper() {
        return {adds().baseline, over(order, [this, ledger = table.world.ledger()](Access at) {
                    return ledger.add(tally::EntityKey{entity(at).key}, tally::QuantityKey{quantity(at).key}, at.delta)
                        .value();
                })};
    }

    Race batched_adds() { return {adds().baseline, batched(table, order, TALLY_BATCH_ADD)}; }
    Race batched_gets() { return {gets().baseline, batched(table, order, TALLY_BATCH_GET)}; }

    Race rollbacks() {
        const Access probe = order.front();
        const auto their_undo = [this, probe] {
            their_copy = theirs.values;
            theirs.add(probe.entity, probe.quantity, 1);
            theirs.values = their_copy;
            return theirs.get(probe.entity, probe.quantity);
        };
        const auto our_undo = [this, probe, copy = std::make_shared<tally::Snapshot>(table.world.snapshot().value())] {
            require(tally_snapshot_capture(table.world.raw(), copy->raw()));
            add(table, entity(probe), quantity(probe), 1);
            require(tally_snapshot_rollback(table.world.raw(), copy->raw()));
            return get(table, entity(probe), quantity(probe));
        };
        const std::size_t values = table.entities.size() * table.quantities.size();
        return {{values, their_undo}, {values, our_undo}};
    }

    Race heard_adds() { return heard(adds()); }
    Race heard_spends() { return heard(spends()); }

private:
    /// Adds what `more` gives afterwards to a side's checksum.
    template <typename More> static Side plus(const Side &side, More more) {
        return {side.operations, [run = side.run, more] {
                    const std::int64_t checksum = run();
                    return checksum + more();
                }};
    }

    /// Each side has one subscriber from now on.
    Race heard(const Race &race) {
        if (theirs.listeners.empty()) {
            theirs.listeners.emplace_back(
                [this](auto, auto, auto before, auto after) { they_heard += after - before; });
            const auto hear = [this](const auto &change) { we_heard += change.new_value - change.old_value; };
            table.world.ledger().subscribe(hear).value().keep();
        }
        return {plus(race.baseline, [this] { return they_heard; }), plus(race.ours, [this] { return we_heard; })};
    }
};

/// Flags by name, against a map keyed by strings, or by key, against one keyed by integers.
template <bool by_key> struct FlagsBy {
    Table table;
    std::vector<Access> order = accesses(table);
    std::unordered_map<std::conditional_t<by_key, std::uint32_t, std::string>, tally::Value> theirs;
    std::vector<tally_ref> flags;

    explicit FlagsBy(std::size_t count) : table(count, 1) {
        for (const std::string &name : table.entities) {
            flags.push_back(by_key ? tally_ref{tally_key(table.world.flags().key(name).value()), {}} : by_name(name));
        }
        const Race filling = sets();
        filling.baseline.run();
        filling.ours.run();
    }

    decltype(auto) their_flag(Access at) const {
        if constexpr (by_key) {
            return at.entity;
        } else {
            return table.entities[at.entity];
        }
    }

    Race sets() {
        return {over(order,
                     [this](Access at) {
                         const tally::Value value = at.delta;
                         return std::exchange(theirs[their_flag(at)], value) != value;
                     }),
                over(order, [this](Access at) {
                    const tally_value value{TALLY_VALUE_INT, at.delta, 0, {}};
                    std::uint32_t changed = 0;
                    require(tally_flag_set(table.world.raw(), &flags[at.entity], &value, &changed));
                    return changed;
                })};
    }

    Race gets() {
        return {over(order, [this](Access at) { return std::get<std::int64_t>(theirs.at(their_flag(at))); }),
                over(order, [this](Access at) {
                    tally_value value{};
                    require(tally_flag_get(table.world.raw(), &flags[at.entity], &value, nullptr, 0));
                    return value.integer;
                })};
    }
};

inline void rows_by_name(Report &report, std::size_t entities) {
    Rows<ByName> rows(report, entities, "entities");
    rows.compare("add, entity and quantity by name", &ByName::adds);
    rows.compare("get, entity and quantity by name", &ByName::gets);
    rows.compare("add, entity by name", &ByName::adds_by_quantity_key);
    rows.compare("get, entity by name", &ByName::gets_by_quantity_key);
}

inline void rows_by_key(Report &report, std::size_t entities) {
    constexpr double target = 0.7;
    Rows<ByKey> rows(report, entities, "entities");
    rows.compare("add by key", &ByKey::adds);
    rows.compare("get by key", &ByKey::gets);
    rows.compare("spend by key", &ByKey::spends, target);
    rows.compare("add by key, through tally.hpp", &ByKey::adds_through_the_wrapper);
    rows.compare("add in batches", &ByKey::batched_adds);
    rows.compare("get in batches", &ByKey::batched_gets);
    rows.compare("snapshot and rollback, per value", &ByKey::rollbacks);
    rows.compare("heard add by key", &ByKey::heard_adds, target);
    rows.compare("heard spend by key", &ByKey::heard_spends, target);
}

template <bool by_key> void flag_rows(Report &report, const std::string &how) {
    Rows<FlagsBy<by_key>> rows(report, 1000, "flags");
    rows.compare("flag set " + how, &FlagsBy<by_key>::sets);
    rows.compare("flag get " + how, &FlagsBy<by_key>::gets);
}

inline void comparison_rows(Report &report) {
    report.heading("baseline ns", "Tally ns", "speed-up");
    for (const std::size_t entities : {scaled(1000), scaled(100'000)}) {
        rows_by_name(report, entities);
        rows_by_key(report, entities);
    }
    flag_rows<false>(report, "by name");
    flag_rows<true>(report, "by key");
}
