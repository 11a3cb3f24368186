// Changes, filters and subscriptions.

#ifndef TALLY_EVENTS_HPP
#define TALLY_EVENTS_HPP

#include <cstdint>
#include <type_traits>
#include <utility>

#include "callback.hpp"
#include "span.hpp"
#include "text.hpp"
#include "value.hpp"

namespace tally {

/// One store, or the world as a whole.
enum class Store : std::uint8_t {
    world = TALLY_STORE_WORLD,
    ledger = TALLY_STORE_LEDGER,
    flags = TALLY_STORE_FLAGS,
    consumption = TALLY_STORE_CONSUMPTION,
    attributes = TALLY_STORE_ATTRIBUTES,
    sections = TALLY_STORE_SECTIONS,
    effects = TALLY_STORE_EFFECTS,
};

enum class Cause : std::uint8_t {
    set = TALLY_CAUSE_SET,
    add = TALLY_CAUSE_ADD,
    spend = TALLY_CAUSE_SPEND,
    transfer = TALLY_CAUSE_TRANSFER,
    reset = TALLY_CAUSE_RESET,
    remove = TALLY_CAUSE_REMOVE,
    load = TALLY_CAUSE_LOAD,
    rollback = TALLY_CAUSE_ROLLBACK,
    apply = TALLY_CAUSE_APPLY,
    expire = TALLY_CAUSE_EXPIRE,
    /// A call or a step removed the effect.
    dispel = TALLY_CAUSE_DISPEL,
    /// An effect's periodic add.
    tick = TALLY_CAUSE_TICK,
    /// A base was clamped to a bound that had narrowed.
    settle = TALLY_CAUSE_SETTLE,
    /// A replica took the server's value.
    replicate = TALLY_CAUSE_REPLICATE,
};

enum class Direction : std::int8_t { down = -1, up = 1 };

struct QuantityChange {
    Named<EntityKey> entity;
    Named<QuantityKey> quantity;
    std::int64_t old_value;
    std::int64_t new_value;
    Cause cause;
    Direction direction;
};

struct FlagChange {
    Named<FlagKey> flag;
    ValueView old_value;
    ValueView new_value;
    Cause cause;
};

/// A change to a base. Effective values have no events.
struct AttributeChange {
    Named<EntityKey> entity;
    Named<AttributeKey> attribute;
    double old_value;
    double new_value;
    Cause cause;
};

/// An effect began, from 0 stacks, changed its stacks, or ended, at 0.
struct EffectChange {
    Named<EntityKey> entity;
    Named<EffectKey> effect;
    std::uint32_t old_stacks;
    std::uint32_t new_stacks;
    Cause cause;
};

/// A load, a rollback or a reset replaced values without an event for each.
struct Reload {
    Store store;
    Cause cause;
};

/// Narrows a subscription: `QuantityFilter().only("karma").entity("player")`. It copies the names.
template <typename Key> class Filter {
public:
    /// One quantity, flag, attribute or effect.
    Filter &only(Ref<Key> item) {
        raw_.item = required(item);
        return *this;
    }

    /// `rep.faction` covers itself and `rep.faction.guild`, but not `rep.factions`.
    Filter &prefix(Text dotted) {
        raw_.prefix = names_.keep(*dotted.raw());
        return *this;
    }

    Filter &entity(EntityRef owner) {
        static_assert(!std::is_same_v<Key, FlagKey>, "Flags belong to no entity.");
        raw_.entity = required(owner);
        return *this;
    }

    /// Only moves from below `value` to it or above, or back. Loads and removals never cross.
    Filter &threshold(std::int64_t value) {
        static_assert(std::is_same_v<Key, QuantityKey>, "Only the ledger has thresholds.");
        raw_.options |= TALLY_FILTER_THRESHOLD;
        raw_.threshold = value;
        return *this;
    }

    const tally_filter *raw() const noexcept { return &raw_; }

private:
    /// A zero key would match everything. Giving its null name a length makes the library refuse it.
    template <typename Kind> tally_ref required(Ref<Kind> target) {
        tally_ref kept = names_.keep(target);
        if (!kept.key && !kept.name.data) {
            kept.name.length = 1;
        }
        return kept;
    }

    tally_filter raw_{};
    detail::KeptText names_;
};

using QuantityFilter = Filter<QuantityKey>;
using FlagFilter = Filter<FlagKey>;
using AttributeFilter = Filter<AttributeKey>;
using EffectFilter = Filter<EffectKey>;

namespace detail {

inline QuantityChange quantity_change(const tally_change &raw) {
    return {named<EntityKey>(raw.entity), named<QuantityKey>(raw.item),  raw.old_value.integer,
            raw.new_value.integer,        static_cast<Cause>(raw.cause), static_cast<Direction>(raw.direction)};
}

inline FlagChange flag_change(const tally_change &raw) {
    return {named<FlagKey>(raw.item), value_of<std::string_view>(raw.old_value),
            value_of<std::string_view>(raw.new_value), static_cast<Cause>(raw.cause)};
}

inline AttributeChange attribute_change(const tally_change &raw) {
    return {named<EntityKey>(raw.entity), named<AttributeKey>(raw.item), raw.old_value.number, raw.new_value.number,
            static_cast<Cause>(raw.cause)};
}

inline EffectChange effect_change(const tally_change &raw) {
    return {named<EntityKey>(raw.entity), named<EffectKey>(raw.item), static_cast<std::uint32_t>(raw.old_value.integer),
            static_cast<std::uint32_t>(raw.new_value.integer), static_cast<Cause>(raw.cause)};
}

inline Reload reload(const tally_change &raw) { return {static_cast<Store>(raw.store), static_cast<Cause>(raw.cause)}; }

/// The handler takes Changes, a Sequence, if `whole_batch`; otherwise one of its items.
template <typename Changes, bool whole_batch, typename Handler>
Result<Connection> subscribe(tally_world world, Store store, tally_filter filter, Handler handler) {
    filter.size = sizeof filter;
    filter.store = static_cast<tally_store>(store);
    filter.options |= whole_batch ? TALLY_FILTER_WHOLE_BATCH : 0;
    const tally_change_fn trampoline = [](void *user, const tally_change *first, std::uint32_t count) {
        Handler &own = *static_cast<Handler *>(user);
        const Changes changes(first, count);
        if constexpr (whole_batch) {
            return shield([&] { return own(changes); });
        } else {
            return shield([&] { return own(changes[0]); });
        }
    };
    return connect(tally_world_subscribe, tally_world_unsubscribe, world, &filter, trampoline, std::move(handler));
}

/// The handler takes what `read` makes of the observed value.
template <auto read, typename Handler>
Result<Connection> observe(tally_world world, Store store, const tally_ref &entity, const tally_ref &item,
                           Handler handler) {
    tally_filter filter{};
    filter.size = sizeof filter;
    filter.store = static_cast<tally_store>(store);
    filter.options = TALLY_FILTER_OBSERVE;
    filter.entity = entity;
    filter.item = item;
    const tally_change_fn trampoline = [](void *user, const tally_change *change, std::uint32_t) {
        return shield([&] { return (*static_cast<Handler *>(user))(read(change->new_value)); });
    };
    return connect(tally_world_subscribe, tally_world_unsubscribe, world, &filter, trampoline, std::move(handler));
}

} // namespace detail

using QuantityChanges = Sequence<QuantityChange, tally_change, detail::quantity_change>;
using FlagChanges = Sequence<FlagChange, tally_change, detail::flag_change>;
using AttributeChanges = Sequence<AttributeChange, tally_change, detail::attribute_change>;
using EffectChanges = Sequence<EffectChange, tally_change, detail::effect_change>;

/// What the stores with change events share. A handler returns nothing, or a Result whose failure is logged.
template <Store store, typename Key, typename Changes> class Observable {
public:
    explicit Observable(tally_world world = 0) noexcept : world_(world) {}

    /// Calls `handler(change)` for each later change.
    template <typename Handler> Result<Connection> subscribe(Handler handler) const {
        return subscribe({}, std::move(handler));
    }

    template <typename Handler> Result<Connection> subscribe(const Filter<Key> &filter, Handler handler) const {
        return detail::subscribe<Changes, false>(world_, store, *filter.raw(), std::move(handler));
    }

    /// Calls `handler(changes)` once for all the matching changes of a write.
    template <typename Handler> Result<Connection> subscribe_batches(const Filter<Key> &filter, Handler handler) const {
        return detail::subscribe<Changes, true>(world_, store, *filter.raw(), std::move(handler));
    }

protected:
    tally_world world_;
};

} // namespace tally

#endif
