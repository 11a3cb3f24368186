// What all definitions share: the game's own fields, and the mistakes of a file.

#ifndef TALLY_DEFINITIONS_HPP
#define TALLY_DEFINITIONS_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "events.hpp"
#include "handle.hpp"

namespace tally {

/// A view of one definition's fields, whose names ignore case. Copy it freely; once the world is gone, its calls fail.
class Fields {
public:
    Fields(tally_world world, Store store, Text owner)
        : world_(world), store_(static_cast<tally_store>(store)), owner_(owner) {}

    /// Replaces them all, as registering the id again does.
    Result<> set(const std::vector<Field> &fields) const {
        const std::vector<tally_field> raw = detail::convert_all(fields, detail::raw_field);
        const tally_ref item{0, *owner_.text().raw()};
        return detail::outcome(
            tally_world_set_fields(world_, store_, &item, raw.data(), detail::length_of(raw.size())));
    }

    /// In the order that they were given.
    Result<std::vector<Field>> list() const {
        const tally_ref item{0, *owner_.text().raw()};
        return detail::ask_list(entry, tally_world_get_fields, world_, store_, &item);
    }

    /// std::monostate if there is no such field.
    Result<Value> get(Text name) const {
        const auto take = [](const tally_lent_value &found) { return detail::value_of<std::string>(found.value); };
        const tally_ref item{0, *owner_.text().raw()};
        return detail::borrow<tally_lent_value>(take, tally_world_get_field, world_, store_, &item, name.raw());
    }

    // A field of another kind is an error. So is a missing one, unless there is a fallback.

    Result<bool> get_bool(Text name, const std::optional<bool> &fallback = {}) const {
        return read(name, TALLY_VALUE_BOOL, fallback);
    }

    /// Takes a whole float too, since a spreadsheet may show 2 as 2.00.
    Result<std::int64_t> get_int(Text name, const std::optional<std::int64_t> &fallback = {}) const {
        return read(name, TALLY_VALUE_INT, fallback);
    }

    /// Takes an integer or a float, since a spreadsheet cannot tell 2 from 2.0.
    Result<double> get_number(Text name, const std::optional<double> &fallback = {}) const {
        return read(name, TALLY_VALUE_FLOAT, fallback);
    }

    Result<std::string> get_string(Text name, const std::optional<std::string> &fallback = {}) const {
        return read(name, TALLY_VALUE_STRING, fallback);
    }

private:
    static Field entry(const tally_entry &raw) {
        return {detail::item_name(raw), detail::value_of<std::string>(raw.value)};
    }

    template <typename T> Result<T> read(Text name, std::uint32_t kind, const std::optional<T> &fallback) const {
        const auto take = [](const tally_lent_value &found) {
            return std::get<T>(detail::value_of<std::string>(found.value));
        };
        const tally_ref item{0, *owner_.text().raw()};
        const tally_value otherwise = fallback ? *ValueRef(*fallback).raw() : tally_value{};
        return detail::borrow<tally_lent_value>(take, tally_world_get_field_as, world_, store_, &item, name.raw(), kind,
                                                fallback ? &otherwise : nullptr);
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

/// Registers the definition `raw`, with the game's fields.
template <typename Key, typename Raw, typename Export>
Result<Key> define(Export function, tally_world world, Raw raw, const std::vector<Field> &fields) {
    const std::vector<tally_field> raw_fields = convert_all(fields, raw_field);
    raw.size = sizeof raw;
    raw.fields = raw_fields.data();
    raw.field_count = length_of(raw_fields.size());
    return ask<Key, tally_key>(function, world, &raw);
}

/// Reads a definition back with `read`, and adds its fields, so that defining it again loses nothing.
template <typename Definition, typename Raw, typename Export>
Result<Definition> describe(Definition (*read)(const Raw &), Export function, tally_world world, Store store,
                            const tally_ref *item) {
    Raw raw{};
    raw.size = sizeof raw;
    tally_buffer buffer = 0;
    if (const tally_status status = function(world, item, &raw, &buffer)) {
        return last_error(status);
    }
    const Buffer lent(buffer);
    Definition definition = read(raw);
    Result<std::vector<Field>> fields = Fields(world, store, definition.name).list();
    if (!fields) {
        return fields.error();
    }
    definition.fields = std::move(fields).value();
    return definition;
}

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
