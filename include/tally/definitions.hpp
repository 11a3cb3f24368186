// What all definitions share: the game's own fields, and the mistakes of a file.

#ifndef TALLY_DEFINITIONS_HPP
#define TALLY_DEFINITIONS_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "events.hpp"
#include "handle.hpp"

namespace tally {

/// A view of one definition's fields, whose names ignore case. Copy it freely; once the world is gone, its calls fail.
class Fields {
public:
    Fields(tally_world world, Store store, Text owner)
        : world_(world), store_(static_cast<tally_store>(store)), owner_(owner) {}

    /// Replaces them all. Registering the id again clears them.
    Result<> set(const std::vector<Field> &fields) const {
        const std::vector<tally_field> raw = detail::convert_all(fields.data(), fields.size(), detail::raw_field);
        const tally_ref item{0, *owner_.raw()};
        return detail::outcome(
            tally_world_set_fields(world_, store_, &item, raw.data(), detail::length_of(raw.size())));
    }

    /// In the order that they were given.
    Result<std::vector<Field>> list() const { return ask(nullptr); }

    /// std::monostate if there is no such field.
    Result<Value> get(Text name) const {
        Result<std::vector<Field>> found = ask(name.raw());
        if (!found) {
            return found.error();
        }
        return found.value().empty() ? Value() : std::move(found.value().front().value);
    }

    // A field that is absent, or of another kind, gives the fallback.

    Result<bool> get_bool(Text name, bool fallback = false) const { return typed(name, fallback); }

    /// Takes a whole float too, since a spreadsheet may show 2 as 2.00.
    Result<std::int64_t> get_int(Text name, std::int64_t fallback = 0) const {
        const Result<Value> found = get(name);
        const double *number = found ? std::get_if<double>(&found.value()) : nullptr;
        const bool fits = number != nullptr && *number > -0x1p63 && *number < 0x1p63;
        if (fits && static_cast<double>(static_cast<std::int64_t>(*number)) == *number) {
            return static_cast<std::int64_t>(*number);
        }
        return typed(name, fallback);
    }

    /// Takes an integer or a float, since a spreadsheet cannot tell 2 from 2.0.
    Result<double> get_number(Text name, double fallback = 0) const {
        const Result<Value> found = get(name);
        if (!found) {
            return found.error();
        }
        return detail::number_or(*ValueRef(found.value()).raw(), fallback);
    }

    Result<std::string> get_string(Text name, std::string fallback = {}) const {
        return typed(name, std::move(fallback));
    }

private:
    static Field entry(const tally_entry &raw) {
        return {detail::item_name(raw), detail::value_of<std::string>(raw.value)};
    }

    Result<std::vector<Field>> ask(const tally_text *name) const {
        const tally_ref item{0, *owner_.raw()};
        return detail::ask_list(entry, tally_world_get_fields, world_, store_, &item, name);
    }

    template <typename T> Result<T> typed(Text name, T fallback) const {
        Result<Value> found = get(name);
        if (!found) {
            return found.error();
        }
        T *held = std::get_if<T>(&found.value());
        return std::move(held ? *held : fallback);
    }

    tally_world world_;
    tally_store store_;
    detail::OwnedText owner_;
};

/// One fault in a definitions file.
struct Mistake {
    /// Such as "quantities". Empty if the mistake is in no list.
    std::string list;
    /// The position in that list, from 0.
    std::optional<std::uint32_t> entry;
    /// The entry's id or key, if it has one.
    std::string name;
    /// As JSON spells it: "max", "fields.weight". Empty if the entry as a whole is at fault.
    std::string field;
    /// From 1, or 0 if it is not known. In a table it is the row.
    std::uint32_t line = 0;
    std::string cause;
    /// The cause with its position.
    std::string message;
};

namespace detail {

inline Mistake mistake(const tally_mistake &raw) {
    const auto entry = raw.entry < 0 ? std::nullopt : std::optional(static_cast<std::uint32_t>(raw.entry));
    return {copy(raw.list), entry, copy(raw.name), copy(raw.field), raw.line, copy(raw.cause), copy(raw.message)};
}

inline std::vector<Mistake> mistakes(const tally_mistakes &raw) {
    return convert_all(raw.mistakes, raw.count, mistake);
}

} // namespace detail
} // namespace tally

#endif
