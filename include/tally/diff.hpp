// What differs between two saves or two snapshots.

#ifndef TALLY_DIFF_HPP
#define TALLY_DIFF_HPP

#include <cstdint>
#include <string>
#include <vector>

#include "events.hpp"
#include "handle.hpp"

namespace tally {

struct Difference {
    Store store = Store::world;
    /// Empty in a store that has no entities.
    std::string entity;
    /// The folded id, the flag's key or the section's name.
    std::string name;
    /// Empty for a plain value. Otherwise it names a part, such as "accumulator" or "remaining".
    std::string field;
    /// std::monostate on the side that lacks the value.
    Value old_value;
    Value new_value;
    /// All of the above as one line.
    std::string text;
};

struct Diff {
    std::vector<Difference> differences;
    /// Also counts those beyond the limit.
    std::uint64_t total = 0;
};

namespace detail {

inline Difference difference(const tally_difference &raw) {
    return {static_cast<Store>(raw.store),
            copy(raw.entity),
            copy(raw.item),
            copy(raw.field),
            value_of<std::string>(raw.old_value),
            value_of<std::string>(raw.new_value),
            copy(raw.text)};
}

inline Diff diff(const tally_diff &raw) { return {convert_all(raw.differences, raw.count, difference), raw.total}; }

} // namespace detail

/// Takes saves of either form, and needs no world. A limit of 0 gives every difference.
inline Result<Diff> diff_saves(Text old_save, Text new_save, std::uint32_t limit = 0) {
    return detail::borrow<tally_diff>(detail::diff, tally_save_diff, old_save.raw(), new_save.raw(), limit);
}

} // namespace tally

#endif
