// The values that flags hold and transactions give.

#ifndef TALLY_VALUE_HPP
#define TALLY_VALUE_HPP

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

#include "text.hpp"

namespace tally {

/// std::monostate stands for a flag that is not set.
template <typename String> using BasicValue = std::variant<std::monostate, bool, std::int64_t, double, String>;

using Value = BasicValue<std::string>;
/// Its text lasts only for the callback that is given it.
using ValueView = BasicValue<std::string_view>;

/// Borrows a bool, an integer, a float, text or a Value for one call. Each keeps its own kind.
class ValueRef {
public:
    ValueRef(std::monostate) noexcept {}

    template <typename Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
    ValueRef(Number number) noexcept {
        if constexpr (std::is_floating_point_v<Number>) {
            raw_.kind = TALLY_VALUE_FLOAT;
            raw_.number = static_cast<double>(number);
        } else {
            static_assert(std::numeric_limits<Number>::digits <= 63, "This type may not fit: cast it to int64_t.");
            raw_.kind = std::is_same_v<Number, bool> ? TALLY_VALUE_BOOL : TALLY_VALUE_INT;
            raw_.integer = number;
        }
    }

    template <typename String, std::enable_if_t<std::is_convertible_v<const String &, Text>, int> = 0>
    ValueRef(const String &text) noexcept : raw_{TALLY_VALUE_STRING, 0, 0, *Text(text).raw()} {}

    template <typename String>
    ValueRef(const BasicValue<String> &value)
        : ValueRef(std::visit([](const auto &held) { return ValueRef(held); }, value)) {}

    const tally_value *raw() const noexcept { return &raw_; }

private:
    tally_value raw_{};
};

/// A named value of the game's own, in a definition or a slot's header.
struct Field {
    std::string name;
    Value value;
};

namespace detail {

template <typename String> BasicValue<String> value_of(const tally_value &raw) {
    using Any = BasicValue<String>;
    switch (raw.kind) {
    case TALLY_VALUE_BOOL:
        return Any(std::in_place_type<bool>, raw.integer != 0);
    case TALLY_VALUE_INT:
        return Any(std::in_place_type<std::int64_t>, raw.integer);
    case TALLY_VALUE_FLOAT:
        return Any(std::in_place_type<double>, raw.number);
    case TALLY_VALUE_STRING:
        return Any(std::in_place_type<String>, view(raw.text));
    default:
        return Any();
    }
}

inline std::int64_t integer_of(const tally_value &raw) noexcept { return raw.integer; }
inline double float_of(const tally_value &raw) noexcept { return raw.number; }

inline tally_field raw_field(const Field &given) { return {*Text(given.name).raw(), *ValueRef(given.value).raw()}; }

} // namespace detail
} // namespace tally

#endif
