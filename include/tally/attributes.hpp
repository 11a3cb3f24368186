// Attributes: a base for each entity, with modifiers pulled at each read.

#ifndef TALLY_ATTRIBUTES_HPP
#define TALLY_ATTRIBUTES_HPP

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "definitions.hpp"
#include "events.hpp"
#include "handle.hpp"
#include "modifiers.hpp"

namespace tally {

/// None, a number, or the id of another attribute whose effective value is the bound.
using Bound = std::variant<std::monostate, double, std::string>;

// The braces let an initialiser leave fields out without a warning.
// NOLINTBEGIN(readability-redundant-member-init)
struct AttributeDefinition {
    std::string name{};
    double default_base = 0;
    Bound minimum{};
    Bound maximum{};
    std::string display_name{};
    std::string description{};
    /// What older saves call it.
    std::vector<std::string> former_ids{};
    /// The game's own, such as a price.
    std::vector<Field> fields{};
};
// NOLINTEND(readability-redundant-member-init)

struct AttributeEntry {
    std::string entity;
    std::string attribute;
    double base = 0;
};

/// A view of one world's attributes. Copy it freely; once the world is gone, its calls fail.
class Attributes : public Observable<Store::attributes, AttributeKey, AttributeChanges> {
public:
    using Observable::Observable;

    /// Registers an attribute, or replaces its definition.
    Result<AttributeKey> define(const AttributeDefinition &definition) const {
        const std::vector<tally_text> former_ids = detail::texts(definition.former_ids);
        tally_attribute_definition raw{};
        raw.name = *Text(definition.name).raw();
        raw.default_base = definition.default_base;
        raw.minimum = raw_bound(definition.minimum);
        raw.maximum = raw_bound(definition.maximum);
        raw.display_name = *Text(definition.display_name).raw();
        raw.description = *Text(definition.description).raw();
        raw.former_ids = former_ids.data();
        raw.former_id_count = detail::length_of(former_ids.size());
        return detail::define<AttributeKey>(tally_attribute_define, world_, raw, definition.fields);
    }

    Result<AttributeDefinition> describe(AttributeRef attribute) const {
        return detail::describe(definition_of, tally_attribute_describe, world_, Store::attributes, attribute.raw());
    }

    Result<AttributeKey> key(Text name) const {
        return detail::ask<AttributeKey, tally_key>(tally_attribute_key, world_, name.raw());
    }

    Result<bool> is_registered(AttributeRef attribute) const {
        return detail::ask<bool, tally_key>(tally_attribute_find, world_, attribute.raw());
    }

    /// The ids, each after those that bound it. Set several bases in this order, so that no old bound clamps one.
    Result<std::vector<std::string>> bounds_first() const {
        return detail::ask_list(detail::item_name, tally_attribute_bounds_first, world_);
    }

    /// The ids, in registration order.
    Result<std::vector<std::string>> registered() const {
        return detail::ask_list(detail::item_name, tally_attribute_registered, world_);
    }

    /// The effective value: the base and the modifiers on the entity's chain, combined and clamped.
    Result<double> get(EntityRef entity, AttributeRef attribute) const {
        return detail::ask<double>(tally_attribute_get, world_, entity.raw(), attribute.raw());
    }

    Result<Explanation> explain(EntityRef entity, AttributeRef attribute) const {
        return detail::borrow<tally_explanation>(detail::explanation, tally_attribute_explain, world_, entity.raw(),
                                                 attribute.raw());
    }

    Result<double> get_base(EntityRef entity, AttributeRef attribute) const {
        return detail::ask<double>(tally_attribute_get_base, world_, entity.raw(), attribute.raw());
    }

    /// Calls `handler(double)` with the base now, and whenever it differs for any reason. An id that is not
    /// registered waits until it is.
    template <typename Handler>
    Result<Connection> observe_base(EntityRef entity, AttributeRef attribute, Handler handler) const {
        return detail::observe<detail::float_of>(world_, Store::attributes, *entity.raw(), *attribute.raw(),
                                                 std::move(handler));
    }

    /// Gives the base after clamping.
    Result<double> set_base(EntityRef entity, AttributeRef attribute, double value) const {
        return detail::ask<double>(tally_attribute_set_base, world_, entity.raw(), attribute.raw(), value);
    }

    /// Gives the base after clamping.
    Result<double> add_base(EntityRef entity, AttributeRef attribute, double delta) const {
        return detail::ask<double>(tally_attribute_add_base, world_, entity.raw(), attribute.raw(), delta);
    }

    /// Like add_base, but rounds the base and the sum to a float, as a game's own float would.
    Result<double> add_base_single(EntityRef entity, AttributeRef attribute, float delta) const {
        return detail::ask<double>(tally_attribute_add_base_single, world_, entity.raw(), attribute.raw(), delta);
    }

    /// Makes the base untouched, and gives the default that it now reads.
    Result<double> reset_base(EntityRef entity, AttributeRef attribute) const {
        return detail::ask<double>(tally_attribute_reset_base, world_, entity.raw(), attribute.raw());
    }

    /// Clamps the bases of the entity and its descendants to their bounds, as the end of an effect does.
    Result<> settle(EntityRef entity) const { return detail::outcome(tally_attribute_settle(world_, entity.raw())); }

    /// The stored bases, by entity name and then in registration order.
    Result<std::vector<AttributeEntry>> touched() const {
        return detail::ask_list(entry, tally_attribute_touched, world_, nullptr);
    }

    Result<std::vector<AttributeEntry>> touched(EntityRef entity) const {
        return detail::ask_list(entry, tally_attribute_touched, world_, entity.raw());
    }

    /// The entities that have any stored bases, by name.
    Result<std::vector<std::string>> entities() const {
        return detail::ask_list(detail::entity_name, tally_attribute_entities, world_);
    }

    /// Whether a base changed since the last save or load.
    Result<bool> is_dirty() const { return detail::ask<bool, std::uint32_t>(tally_attribute_is_dirty, world_); }

    /// The same for one entity's bases. A rollback, reset, merge or purge counts for every entity.
    Result<bool> is_dirty(EntityRef entity) const {
        return detail::ask<bool, std::uint32_t>(tally_attribute_is_entity_dirty, world_, entity.raw());
    }

    /// Calls `provider(const Query &, ModifierSink &)` at each effective read of the entity and its descendants, on
    /// the thread that reads. If it throws or returns a failed Result, that is logged and its modifiers are dropped.
    template <typename Provider> Result<Connection> attach(EntityRef entity, Provider provider) const {
        return detail::connect(tally_attribute_attach, tally_attribute_detach, world_, entity.raw(),
                               detail::provide<Provider>, std::move(provider));
    }

    /// `combiner(const Query &, Modifiers)` returns a double or a Result<double>, for every entity that has no
    /// combiner on its chain. If it fails, so does the read. `additive` and `flat_then_percent` are ready-made.
    template <typename Combiner> Result<> set_combiner(Combiner combiner) const {
        return install(nullptr, std::move(combiner));
    }

    /// For one entity and its descendants.
    template <typename Combiner> Result<> set_combiner(EntityRef entity, Combiner combiner) const {
        return install(entity.raw(), std::move(combiner));
    }

    Result<> clear_combiner() const {
        return detail::outcome(tally_attribute_set_combiner(world_, nullptr, nullptr, nullptr, nullptr));
    }

    Result<> clear_combiner(EntityRef entity) const {
        return detail::outcome(tally_attribute_set_combiner(world_, entity.raw(), nullptr, nullptr, nullptr));
    }

    /// Makes `child` also collect from the parent's chain, after its own providers.
    Result<> set_parent(EntityRef child, EntityRef parent) const {
        return detail::outcome(tally_attribute_set_parent(world_, child.raw(), parent.raw()));
    }

    Result<> clear_parent(EntityRef child) const {
        return detail::outcome(tally_attribute_set_parent(world_, child.raw(), nullptr));
    }

private:
    static AttributeDefinition definition_of(const tally_attribute_definition &raw) {
        return {detail::copy(raw.name),
                raw.default_base,
                bound(raw.minimum),
                bound(raw.maximum),
                detail::copy(raw.display_name),
                detail::copy(raw.description),
                detail::strings(raw.former_ids, raw.former_id_count)};
    }

    static AttributeEntry entry(const tally_entry &raw) {
        return {detail::entity_name(raw), detail::item_name(raw), raw.value.number};
    }

    static tally_bound raw_bound(const Bound &given) {
        if (const double *fixed = std::get_if<double>(&given)) {
            return {TALLY_BOUND_FIXED, *fixed, {}};
        }
        if (const std::string *attribute = std::get_if<std::string>(&given)) {
            return {TALLY_BOUND_ATTRIBUTE, 0, *Text(*attribute).raw()};
        }
        return {};
    }

    static Bound bound(const tally_bound &raw) {
        if (raw.kind == TALLY_BOUND_ATTRIBUTE) {
            return detail::copy(raw.attribute);
        }
        return raw.kind == TALLY_BOUND_FIXED ? Bound(raw.value) : Bound();
    }

    Result<> install(const tally_ref *entity, tally_combiner_fn combiner) const {
        return detail::outcome(tally_attribute_set_combiner(world_, entity, combiner, nullptr, nullptr));
    }

    template <typename Combiner> Result<> install(const tally_ref *entity, Combiner combiner) const {
        return detail::outcome(tally_attribute_set_combiner(world_, entity, detail::combine<Combiner>,
                                                            detail::hand_over(std::move(combiner)),
                                                            detail::release<Combiner>));
    }
};

} // namespace tally

#endif
