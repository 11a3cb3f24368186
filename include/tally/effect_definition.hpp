// What an effect does, and what sets one application of it apart.

#ifndef TALLY_EFFECT_DEFINITION_HPP
#define TALLY_EFFECT_DEFINITION_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "definitions.hpp"
#include "span.hpp"
#include "value.hpp"

namespace tally {

// The braces let an initialiser leave fields out without a warning.
// NOLINTBEGIN(readability-redundant-member-init)

/// What each stack gives the combiner.
struct EffectModifier {
    std::string attribute{};
    double value = 0;
    std::int32_t kind = 0;
    std::int32_t order = 0;
};

/// What each stack adds at each tick.
template <typename Amount> struct EffectAdd {
    std::string name{};
    Amount amount = 0;
};

struct EffectDefinition {
    std::string name{};
    /// With none, it lasts until it is removed.
    std::optional<double> duration{};
    std::uint32_t max_stacks = 1;
    std::vector<EffectModifier> modifiers{};
    /// The time between its ticks.
    std::optional<double> every{};
    std::vector<EffectAdd<std::int64_t>> quantity_adds{};
    std::vector<EffectAdd<double>> attribute_adds{};
    std::string display_name{};
    std::string description{};
    /// What older saves call it.
    std::vector<std::string> former_ids{};
    /// The game's own, such as a price.
    std::vector<Field> fields{};
};

struct Application {
    /// Whatever gave it, such as an item's id.
    std::string source{};
    /// Multiplies this stack's modifiers and adds.
    double scale = 1;
    /// In place of the definition's.
    std::optional<double> duration{};
};

// NOLINTEND(readability-redundant-member-init)

namespace detail {

/// It borrows the source.
inline tally_application raw_application(const Application &given) {
    return {sizeof(tally_application), TALLY_HAS_SCALE | (given.duration ? TALLY_HAS_DURATION : 0U),
            *Text(given.source).raw(), given.scale, given.duration.value_or(0)};
}

inline tally_effect_modifier raw_effect_modifier(const EffectModifier &given) {
    return {*Text(given.attribute).raw(), given.value, given.kind, given.order};
}

inline EffectModifier effect_modifier(const tally_effect_modifier &raw) {
    return {copy(raw.attribute), raw.value, raw.kind, raw.order};
}

inline Result<EffectKey> define_effect(tally_world world, const EffectDefinition &definition) {
    // The C ABI would take it for the default.
    if (definition.max_stacks == 0) {
        return Error{ErrorKind::invalid_definition,
                     "the effect '" + definition.name + "' must allow at least one stack"};
    }
    const auto modifiers = convert_all(definition.modifiers, raw_effect_modifier);
    const std::vector<tally_text> former_ids = texts(definition.former_ids);
    std::vector<tally_effect_add> adds;
    adds.reserve(definition.quantity_adds.size() + definition.attribute_adds.size());
    for (const auto &add : definition.quantity_adds) {
        adds.push_back({TALLY_STORE_LEDGER, *Text(add.name).raw(), *ValueRef(add.amount).raw()});
    }
    for (const auto &add : definition.attribute_adds) {
        adds.push_back({TALLY_STORE_ATTRIBUTES, *Text(add.name).raw(), *ValueRef(add.amount).raw()});
    }
    tally_effect_definition raw{};
    raw.name = *Text(definition.name).raw();
    raw.options = (definition.duration ? TALLY_HAS_DURATION : 0U) | (definition.every ? TALLY_HAS_PERIOD : 0U);
    raw.duration = definition.duration.value_or(0);
    raw.period = definition.every.value_or(0);
    raw.max_stacks = definition.max_stacks;
    raw.modifiers = modifiers.data();
    raw.modifier_count = length_of(modifiers.size());
    raw.adds = adds.data();
    raw.add_count = length_of(adds.size());
    raw.display_name = *Text(definition.display_name).raw();
    raw.description = *Text(definition.description).raw();
    raw.former_ids = former_ids.data();
    raw.former_id_count = length_of(former_ids.size());
    return define<EffectKey>(tally_effect_define, world, raw, definition.fields);
}

inline EffectDefinition effect_definition(const tally_effect_definition &raw) {
    EffectDefinition definition{copy(raw.name),
                                raw.options & TALLY_HAS_DURATION ? std::optional(raw.duration) : std::nullopt,
                                raw.max_stacks,
                                convert_all(raw.modifiers, raw.modifier_count, effect_modifier),
                                raw.options & TALLY_HAS_PERIOD ? std::optional(raw.period) : std::nullopt,
                                {},
                                {},
                                copy(raw.display_name),
                                copy(raw.description),
                                strings(raw.former_ids, raw.former_id_count)};
    for (const tally_effect_add &add : Span<const tally_effect_add>(raw.adds, raw.add_count)) {
        if (add.store == TALLY_STORE_LEDGER) {
            definition.quantity_adds.push_back({copy(add.name), add.amount.integer});
        } else {
            definition.attribute_adds.push_back({copy(add.name), add.amount.number});
        }
    }
    return definition;
}

} // namespace detail

} // namespace tally

#endif
