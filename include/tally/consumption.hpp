// Consumption: a smoothed rate per day for each resource.

#ifndef TALLY_CONSUMPTION_HPP
#define TALLY_CONSUMPTION_HPP

#include <cstdint>
#include <string>
#include <vector>

#include "definitions.hpp"
#include "handle.hpp"
#include "span.hpp"

namespace tally {

enum class Smoothing : std::uint8_t {
    accurate = TALLY_SMOOTHING_ACCURATE,
    classic = TALLY_SMOOTHING_CLASSIC,
};

/// A field left at zero takes the library's default.
struct ConsumptionSettings {
    Smoothing rule = Smoothing::accurate;
    std::uint32_t ticks_per_day = 0;
    std::uint32_t updates_per_day = 0;
    double blend = 0;
};

/// All the state of one resource.
struct Counter {
    /// What was added since the last update.
    std::int64_t accumulator = 0;
    /// The consumption per day, before rounding.
    double smoothed = 0;
    bool started = false;
};

/// A view of one world's consumption. Copy it freely; once the world is gone, its calls fail.
class Consumption {
public:
    explicit Consumption(tally_world world = 0) noexcept : world_(world) {}

    /// Registers a resource at the next position in the arrays, or replaces its definition in place.
    Result<ResourceKey> define(Text name, const std::vector<std::string> &former_ids = {},
                               const std::vector<Field> &fields = {}) const {
        const std::vector<tally_text> former = detail::texts(former_ids);
        tally_resource_definition raw{};
        raw.name = *name.raw();
        raw.former_ids = former.data();
        raw.former_id_count = detail::length_of(former.size());
        return detail::define<ResourceKey>(tally_consumption_define, world_, raw, fields);
    }

    Result<ResourceKey> key(Text name) const {
        return detail::ask<ResourceKey, tally_key>(tally_consumption_key, world_, name.raw());
    }

    Result<bool> is_registered(ResourceRef resource) const {
        return detail::ask<bool, tally_key>(tally_consumption_find, world_, resource.raw());
    }

    /// The ids, in the order of the arrays.
    Result<std::vector<std::string>> registered() const {
        return detail::ask_list(detail::item_name, tally_consumption_registered, world_);
    }

    Result<> configure(const ConsumptionSettings &wanted) const {
        const tally_consumption_settings raw{sizeof raw, static_cast<std::uint32_t>(wanted.rule), wanted.ticks_per_day,
                                             wanted.updates_per_day, wanted.blend};
        return detail::outcome(tally_consumption_configure(world_, &raw));
    }

    Result<ConsumptionSettings> settings() const {
        tally_consumption_settings raw{};
        raw.size = sizeof raw;
        if (const tally_status status = tally_consumption_describe(world_, &raw)) {
            return detail::last_error(status);
        }
        return ConsumptionSettings{static_cast<Smoothing>(raw.rule), raw.ticks_per_day, raw.updates_per_day, raw.blend};
    }

    Result<> add(ResourceRef resource, std::int64_t amount) const {
        return detail::outcome(tally_consumption_add(world_, resource.raw(), amount));
    }

    /// Adds an amount to each resource in turn. A shorter array leaves the later ones alone.
    Result<> add_all(Span<const std::int32_t> amounts) const {
        return detail::outcome(tally_consumption_add_all(world_, amounts.data(), detail::length_of(amounts.size())));
    }

    /// The consumption per day.
    Result<std::int64_t> get(ResourceRef resource) const {
        return detail::ask<std::int64_t>(tally_consumption_get, world_, resource.raw());
    }

    /// Fills arrays of one length, of which either may be empty, and gives the number of resources.
    Result<std::uint32_t> read_all(Span<std::int32_t> accumulators, Span<std::int32_t> rates) const {
        if (accumulators.size() && rates.size() && accumulators.size() != rates.size()) {
            return unequal_arrays();
        }
        const auto wanted = [](Span<std::int32_t> array) { return array.size() ? array.data() : nullptr; };
        return detail::ask<std::uint32_t>(tally_consumption_read_all, world_, wanted(accumulators), wanted(rates),
                                          detail::length_of(accumulators.size() ? accumulators.size() : rates.size()));
    }

    /// Loads what read_all gave. Resources past the end of the arrays return to zero.
    Result<> load_arrays(Span<const std::int32_t> accumulators, Span<const std::int32_t> rates) const {
        if (accumulators.size() != rates.size()) {
            return unequal_arrays();
        }
        return detail::outcome(
            tally_consumption_load_arrays(world_, accumulators.data(), rates.data(), detail::length_of(rates.size())));
    }

    Result<Counter> counter(ResourceRef resource) const {
        tally_counter raw{};
        if (const tally_status status = tally_consumption_get_counter(world_, resource.raw(), &raw)) {
            return detail::last_error(status);
        }
        return Counter{raw.accumulator, raw.smoothed, raw.started != 0};
    }

    Result<> set_counter(ResourceRef resource, const Counter &state) const {
        const tally_counter raw{state.accumulator, state.smoothed, state.started ? 1U : 0U};
        return detail::outcome(tally_consumption_set_counter(world_, resource.raw(), &raw));
    }

    /// Folds every accumulator into its rate, and zeroes it.
    Result<> update() const { return detail::outcome(tally_consumption_update(world_)); }

    /// Moves the clock on, runs the updates that fall due, and gives how many did.
    Result<std::uint64_t> advance(std::uint64_t ticks) const {
        return detail::ask<std::uint64_t>(tally_consumption_advance, world_, ticks);
    }

    Result<std::uint64_t> ticks_until_update() const {
        return detail::ask<std::uint64_t>(tally_consumption_ticks_until_update, world_);
    }

private:
    static Error unequal_arrays() {
        return {ErrorKind::invalid_argument, "the accumulators and the rates differ in length"};
    }

    tally_world world_;
};

} // namespace tally

#endif
