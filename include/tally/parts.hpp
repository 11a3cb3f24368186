// A save in parts, for a game that has a save system of its own.

#ifndef TALLY_PARTS_HPP
#define TALLY_PARTS_HPP

#include <optional>
#include <string>
#include <vector>

#include "events.hpp"
#include "sections.hpp"

namespace tally {

/// One store's JSON, or one of the game's sections.
struct SavePart {
    Store store = Store::sections;
    /// The section's name. It is empty for a store's JSON.
    std::string name;
    /// Loading a store's part that has none resets that store.
    std::optional<Payload> payload;
};

namespace detail {

inline SavePart save_part(const tally_part &raw) {
    return {static_cast<Store>(raw.store), copy(raw.name), payload(raw.payload)};
}

inline std::vector<SavePart> save_parts(const tally_parts &raw) { return convert_all(raw.parts, raw.count, save_part); }

inline tally_part raw_part(const SavePart &given) {
    return {static_cast<tally_store>(given.store), raw_text(given.name),
            given.payload ? raw_payload(*given.payload) : tally_payload{}};
}

} // namespace detail
} // namespace tally

#endif
