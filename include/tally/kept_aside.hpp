// What loads could not place, for migrations.

#ifndef TALLY_KEPT_ASIDE_HPP
#define TALLY_KEPT_ASIDE_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "events.hpp"
#include "sections.hpp"

namespace tally {

enum class KeptReason : std::uint8_t {
    /// Its id is not registered, or it is a part of the save that this release does not know.
    unregistered = TALLY_KEPT_UNREGISTERED,
    /// The save also had it under a later name.
    superseded = TALLY_KEPT_SUPERSEDED,
    /// The section's owner refused it, or the flag's declared kind cannot hold it.
    refused = TALLY_KEPT_REFUSED,
};

struct KeptEntry {
    Store store = Store::world;
    KeptReason reason = KeptReason::unregistered;
    /// Empty in a store that has no entities.
    std::string entity;
    /// The folded id, the flag's key or the section's name.
    std::string name;
    /// What is more than one value, such as a consumption counter, is JSON text.
    Value value;
    /// Only for a refused section.
    std::optional<Payload> payload;
};

/// A view of what one world keeps aside. Copy it freely; once the world is gone, its calls fail.
class KeptAside {
public:
    explicit KeptAside(tally_world world = 0) noexcept : world_(world) {}

    /// By store, entity and id.
    Result<std::vector<KeptEntry>> list(Store scope = Store::world) const {
        return ask(tally_kept_aside_list, scope, nullptr);
    }

    Result<std::vector<KeptEntry>> list(Store scope, Text name) const {
        return ask(tally_kept_aside_list, scope, name.raw());
    }

    /// Like list, and removes the entries from the world.
    Result<std::vector<KeptEntry>> take(Store scope = Store::world) const {
        return ask(tally_kept_aside_take, scope, nullptr);
    }

    Result<std::vector<KeptEntry>> take(Store scope, Text name) const {
        return ask(tally_kept_aside_take, scope, name.raw());
    }

private:
    static KeptEntry entry(const tally_kept &raw) {
        return {static_cast<Store>(raw.store), static_cast<KeptReason>(raw.reason),      detail::copy(raw.entity),
                detail::copy(raw.name),        detail::value_of<std::string>(raw.value), detail::payload(raw.payload)};
    }

    template <typename Export>
    Result<std::vector<KeptEntry>> ask(Export function, Store scope, const tally_text *name) const {
        const auto read = [](const tally_kept_list &raw) { return detail::convert_all(raw.entries, raw.count, entry); };
        return detail::borrow<tally_kept_list>(read, function, world_, static_cast<tally_store>(scope), name);
    }

    tally_world world_;
};

} // namespace tally

#endif
