// Timing two sides in turn, and the work that the rows share.

#pragma once

#include <chrono>
#include <functional>
#include <random>

#include "tally.hpp"

/// A share of the real sizes, so that the test suite can check the results in a moment.
inline std::size_t divisor = 1;

inline std::size_t scaled(std::size_t count) { return std::max<std::size_t>(count / divisor, 1); }

/// The operations in one round of a row.
constexpr std::size_t visits = 250'000;

/// Some work, which returns a checksum.
struct Side {
    std::size_t operations;
    std::function<std::int64_t()> run;
};

/// Gives each side's best nanoseconds per operation, over rounds that alternate. Their checksums must agree.
inline std::pair<double, double> measure(const std::string &work, const Side &first, const Side &second) {
    const auto time = [](const Side &side, double &best) {
        const auto start = std::chrono::steady_clock::now();
        const std::int64_t checksum = side.run();
        const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
        best = std::min(best, taken.count() / static_cast<double>(side.operations));
        return checksum;
    };
    std::pair best(std::numeric_limits<double>::max(), std::numeric_limits<double>::max());
    for (int round = 0; round < 7; ++round) {
        const std::int64_t expected = time(first, best.first);
        if (time(second, best.second) != expected) {
            throw std::runtime_error(work + ": the two sides computed different results");
        }
    }
    return best;
}

inline void require(tally_status status) { tally::detail::outcome(status).value(); }

/// A world with its names and keys. Every slot starts touched, at zero.
struct Table {
    static constexpr std::int64_t bound = 1'000'000;

    tally::World world = tally::World::create().value();
    std::vector<std::string> entities, quantities;
    std::vector<tally_key> entity_keys, quantity_keys;

    Table(std::size_t entity_count, std::size_t quantity_count) {
        for (std::size_t at = 0; at < quantity_count; ++at) {
            quantities.push_back("quantity." + std::to_string(at));
            quantity_keys.push_back(tally_key(world.ledger().define({quantities[at], 0, -bound, bound}).value()));
        }
        for (std::size_t at = 0; at < entity_count; ++at) {
            entities.push_back("npc." + std::to_string(at));
            entity_keys.push_back(tally_key(world.entity_key(entities[at]).value()));
            for (const tally_key quantity : quantity_keys) {
                require(tally_ledger_set(world.raw(), TALLY_KEY(entity_keys[at]), TALLY_KEY(quantity), 0, nullptr));
            }
        }
    }
};

struct Access {
    std::uint32_t entity;
    std::uint32_t quantity;
    std::int64_t delta;
};

/// Slots in random order. No delta is zero, and the deltas are the same for tables of any size.
inline std::vector<Access> accesses(const Table &table) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): every run does the same work.
    std::vector<Access> all(scaled(visits));
    for (Access &access : all) {
        access = {static_cast<std::uint32_t>(random() % table.entities.size()),
                  static_cast<std::uint32_t>(random() % table.quantities.size()), random() % 2 ? 3 : -2};
    }
    return all;
}

/// Sums what `work` gives for each item, which must outlive the side.
template <typename Item, typename Work> Side over(const std::vector<Item> &items, Work work) {
    return {items.size(), [&items, work] {
                std::int64_t sum = 0;
                for (const Item &item : items) {
                    sum += work(item);
                }
                return sum;
            }};
}

inline tally_ref by_name(const std::string &name) {
    return {0, {name.data(), static_cast<std::uint32_t>(name.size()), TALLY_UTF8}};
}

inline std::int64_t get(const Table &table, const tally_ref &entity, const tally_ref &quantity) {
    std::int64_t value = 0;
    require(tally_ledger_get(table.world.raw(), &entity, &quantity, &value));
    return value;
}

inline std::int64_t add(const Table &table, const tally_ref &entity, const tally_ref &quantity, std::int64_t delta) {
    std::int64_t value = 0;
    require(tally_ledger_add(table.world.raw(), &entity, &quantity, delta, &value));
    return value;
}

inline bool try_spend(const Table &table, const tally_ref &entity, const tally_ref &quantity, std::int64_t amount) {
    std::uint32_t spent = 0;
    require(tally_ledger_try_spend(table.world.raw(), &entity, &quantity, amount, &spent));
    return spent != 0;
}
