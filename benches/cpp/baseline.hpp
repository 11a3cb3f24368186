// The ledgers that a careful team writes for itself. They clamp and notify, but take no lock and fold no case.

#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

/// Values by entity name, in a map of maps.
struct NamedSlots {
    using Entity = const std::string &;

    std::unordered_map<std::string, std::unordered_map<std::uint32_t, std::int64_t>> rows;

    std::int64_t read(Entity entity, std::uint32_t quantity, std::int64_t initial) const {
        const auto row = rows.find(entity);
        if (row == rows.end()) {
            return initial;
        }
        const auto slot = row->second.find(quantity);
        return slot == row->second.end() ? initial : slot->second;
    }

    std::int64_t &touch(Entity entity, std::uint32_t quantity, std::int64_t initial) {
        return rows[entity].try_emplace(quantity, initial).first->second;
    }
};

/// Values by entity number, in one map.
struct NumberedSlots {
    using Entity = std::uint32_t;

    std::unordered_map<std::uint64_t, std::int64_t> slots;

    std::int64_t read(Entity entity, std::uint32_t quantity, std::int64_t initial) const {
        const auto slot = slots.find(std::uint64_t{quantity} << 32 | entity);
        return slot == slots.end() ? initial : slot->second;
    }

    std::int64_t &touch(Entity entity, std::uint32_t quantity, std::int64_t initial) {
        return slots.try_emplace(std::uint64_t{quantity} << 32 | entity, initial).first->second;
    }
};

template <typename Slots> struct BaselineLedger {
    using Entity = typename Slots::Entity;

    struct Definition {
        std::int64_t initial, minimum, maximum;
    };

    std::unordered_map<std::string, std::uint32_t> numbers;
    std::vector<Definition> definitions;
    std::vector<std::function<void(Entity, std::uint32_t, std::int64_t, std::int64_t)>> listeners;
    Slots values;

    void define(const std::string &quantity, Definition definition) {
        numbers.emplace(quantity, static_cast<std::uint32_t>(definitions.size()));
        definitions.push_back(definition);
    }

    std::int64_t get(Entity entity, std::uint32_t quantity) const {
        return values.read(entity, quantity, definitions.at(quantity).initial);
    }

    std::int64_t add(Entity entity, std::uint32_t quantity, std::int64_t delta) {
        const Definition &definition = definitions.at(quantity);
        std::int64_t &slot = values.touch(entity, quantity, definition.initial);
        return store(entity, quantity, slot, std::clamp(slot + delta, definition.minimum, definition.maximum));
    }

    bool try_spend(Entity entity, std::uint32_t quantity, std::int64_t amount) {
        const Definition &definition = definitions.at(quantity);
        std::int64_t &slot = values.touch(entity, quantity, definition.initial);
        if (slot - amount < definition.minimum) {
            return false;
        }
        store(entity, quantity, slot, slot - amount);
        return true;
    }

private:
    std::int64_t store(Entity entity, std::uint32_t quantity, std::int64_t &slot, std::int64_t after) {
        const std::int64_t before = std::exchange(slot, after);
        if (after != before) {
            for (const auto &listener : listeners) {
                listener(entity, quantity, before, after);
            }
        }
        return after;
    }
};
