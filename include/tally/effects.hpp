// Effects: timed, stacking modifiers and periodic adds, which are state like any other.

#ifndef TALLY_EFFECTS_HPP
#define TALLY_EFFECTS_HPP

#include <cstdint>
#include <string>
#include <vector>

#include "effect_definition.hpp"
#include "events.hpp"
#include "handle.hpp"

namespace tally {

/// One entity's stacks of one effect. All is 0 if it has none; a time that never comes is infinity.
using EffectStatus = tally_effect_status;

struct ActiveEffect {
    std::string entity;
    std::string effect;
    EffectStatus status{};
    /// These two are of the newest stack.
    std::string source;
    double scale = 1;
};

/// A view of one world's effects. Copy it freely; once the world is gone, its calls fail.
class Effects : public Observable<Store::effects, EffectKey, EffectChanges> {
public:
    using Observable::Observable;

    /// Registers an effect, or replaces its definition. The attributes and quantities that it names come first.
    Result<EffectKey> define(const EffectDefinition &definition) const {
        return detail::define_effect(world_, definition);
    }

    Result<EffectDefinition> describe(EffectRef effect) const {
        return detail::describe(detail::effect_definition, tally_effect_describe, world_, Store::effects, effect.raw());
    }

    Result<EffectKey> key(Text name) const {
        return detail::ask<EffectKey, tally_key>(tally_effect_key, world_, name.raw());
    }

    Result<bool> is_registered(EffectRef effect) const {
        return detail::ask<bool, tally_key>(tally_effect_find, world_, effect.raw());
    }

    /// The ids, in registration order.
    Result<std::vector<std::string>> registered() const {
        return detail::ask_list(detail::item_name, tally_effect_registered, world_);
    }

    /// Adds a stack, up to the maximum, and starts the duration afresh. Gives the stacks.
    Result<std::uint32_t> apply(EntityRef entity, EffectRef effect) const {
        return detail::ask<std::uint32_t>(tally_effect_apply, world_, entity.raw(), effect.raw(), nullptr);
    }

    Result<std::uint32_t> apply(EntityRef entity, EffectRef effect, const Application &application) const {
        const tally_application raw = detail::raw_application(application);
        return detail::ask<std::uint32_t>(tally_effect_apply, world_, entity.raw(), effect.raw(), &raw);
    }

    // Each removal gives the number of stacks that went.

    Result<std::uint64_t> remove(EntityRef entity, EffectRef effect) const {
        return remove_matching(entity.raw(), effect.raw(), nullptr);
    }

    /// Only the stacks of one source.
    Result<std::uint64_t> remove(EntityRef entity, EffectRef effect, Text source) const {
        return remove_matching(entity.raw(), effect.raw(), source.raw());
    }

    Result<std::uint64_t> remove_all(EntityRef entity) const { return remove_matching(entity.raw(), nullptr, nullptr); }

    /// One effect, from every entity.
    Result<std::uint64_t> remove_everywhere(EffectRef effect) const {
        return remove_matching(nullptr, effect.raw(), nullptr);
    }

    /// Only those of its stacks that have this source.
    Result<std::uint64_t> remove_everywhere(EffectRef effect, Text source) const {
        return remove_matching(nullptr, effect.raw(), source.raw());
    }

    /// From every entity.
    Result<std::uint64_t> remove_source(Text source) const { return remove_matching(nullptr, nullptr, source.raw()); }

    Result<std::uint64_t> remove_source(EntityRef entity, Text source) const {
        return remove_matching(entity.raw(), nullptr, source.raw());
    }

    Result<EffectStatus> status(EntityRef entity, EffectRef effect) const {
        return detail::ask<EffectStatus>(tally_effect_get, world_, entity.raw(), effect.raw());
    }

    Result<std::uint32_t> stacks(EntityRef entity, EffectRef effect) const {
        return part(status(entity, effect), &EffectStatus::stacks);
    }

    /// 0 if the entity lacks it, and infinity if it lasts until it is removed.
    Result<double> remaining(EntityRef entity, EffectRef effect) const {
        return part(status(entity, effect), &EffectStatus::remaining);
    }

    /// By entity name, and then by folded id.
    Result<std::vector<ActiveEffect>> active() const { return list(nullptr); }
    Result<std::vector<ActiveEffect>> active(EntityRef entity) const { return list(entity.raw()); }

    /// Moves effects alone, in the game's own unit of time. World::advance also moves consumption.
    Result<> advance(double time) const { return detail::outcome(tally_world_advance(world_, time, 0, nullptr)); }

private:
    template <typename T> static Result<T> part(const Result<EffectStatus> &whole, T EffectStatus::*field) {
        return whole ? Result<T>(whole.value().*field) : whole.error();
    }

    static ActiveEffect row(const tally_active_effect &raw) {
        return {detail::copy(raw.entity.name), detail::copy(raw.effect.name), raw.status, detail::copy(raw.source),
                raw.scale};
    }

    Result<std::uint64_t> remove_matching(const tally_ref *entity, const tally_ref *effect,
                                          const tally_text *source) const {
        return detail::ask<std::uint64_t>(tally_effect_remove, world_, entity, effect, source);
    }

    Result<std::vector<ActiveEffect>> list(const tally_ref *entity) const {
        const auto read = [](const tally_active_effects &raw) {
            return detail::convert_all(raw.effects, raw.count, row);
        };
        return detail::borrow<tally_active_effects>(read, tally_effect_list, world_, entity);
    }
};

} // namespace tally

#endif
