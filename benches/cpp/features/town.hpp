// The world that each row starts from, and the plain maps that a game would keep in its place.

#pragma once

#include <map>
#include <unordered_map>

#include "../measure.hpp"

namespace features {

/// Scatters the calls over the entities.
inline std::size_t scatter(std::size_t call, std::size_t count) {
    return ((call + 1) * 0x9E3779B97F4A7C15 >> 33) % count;
}

/// From 5 to 40 bytes. Some go beyond ASCII.
inline std::string name_of(std::size_t number) {
    const char *starts[] = {"orc-", "village.north.farmer.", "Händler ", "npc_", "level3/crypt/chest_of_the_king#"};
    return starts[scatter(number, 5)] + std::to_string(number);
}

template <typename Value> using ByName = std::unordered_map<std::string, Value>;

/// Each entity holds gold and 5 of 40 goods, and has set 2 of its 3 attributes.
struct Town {
    tally::World world = tally::World::create().value();
    tally::Ledger ledger = world.ledger();
    tally::Attributes attributes = world.attributes();
    tally::Effects effects = world.effects();
    std::vector<std::string> names, goods;
    std::vector<tally::EntityKey> keys;
    tally::QuantityKey gold{};
    tally::AttributeKey speed{};
    tally::EffectKey haste{};

    explicit Town(std::size_t entities) {
        gold = ledger.define({"gold", 0, 0}).value();
        for (std::size_t at = 0; at < 40; ++at) {
            ledger.define({goods.emplace_back("item." + name_of(at)), 0, 0}).value();
        }
        world
            .define(R"({"attributes": [{"id": "speed", "default": 5, "min": 0}, {"id": "maxHealth", "default": 100},
                                        {"id": "health", "default": 90, "max": {"attribute": "maxHealth"}}],
                         "effects": [{"id": "haste", "duration": 1e9, "modifiers": [{"attribute": "speed", "value": 2}]},
                                     {"id": "wage", "every": 1, "add": [{"quantity": "gold", "amount": 1}]}]})")
            .value();
        speed = attributes.key("speed").value();
        haste = effects.key("haste").value();
        attributes.set_combiner(tally::additive).value();
        for (std::size_t at = 0; at < entities; ++at) {
            const tally::EntityKey key = keys.emplace_back(world.entity_key(names.emplace_back(name_of(at))).value());
            ledger.set(key, gold, 1'000'000).value();
            for (std::size_t nth = 0; nth < 5; ++nth) {
                ledger.set(key, good(at + 7 * nth), 1).value();
            }
            attributes.set_base(key, speed, 6).value();
            attributes.set_base(key, "health", 50).value();
        }
    }

    std::size_t size() const { return names.size(); }
    std::size_t at(std::size_t call) const { return scatter(call, size()); }
    const std::string &name(std::size_t call) const { return names[at(call)]; }
    tally::EntityKey key(std::size_t call) const { return keys[at(call)]; }
    const std::string &good(std::size_t call) const { return goods[call % goods.size()]; }

    void give_all(const char *effect) const {
        for (std::size_t entity = 0; entity < size(); ++entity) {
            effects.apply(keys[entity], effect, {names[entity]}).value();
        }
    }

    ByName<ByName<std::int64_t>> plain_ledger() const {
        ByName<ByName<std::int64_t>> plain;
        for (const tally::QuantityEntry &entry : ledger.touched().value()) {
            plain[entry.entity][entry.quantity] = entry.value;
        }
        return plain;
    }

    ByName<ByName<double>> plain_bases() const {
        ByName<ByName<double>> plain;
        for (const tally::AttributeEntry &entry : attributes.touched().value()) {
            plain[entry.entity][entry.attribute] = entry.base;
        }
        return plain;
    }

    /// One value for each entity, by its number.
    template <typename Value> std::unordered_map<std::size_t, Value> plain_column(const Value &value) const {
        std::unordered_map<std::size_t, Value> plain;
        for (std::size_t entity = 0; entity < size(); ++entity) {
            plain.emplace(entity, value);
        }
        return plain;
    }
};

} // namespace features
