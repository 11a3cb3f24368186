// Flags: global bools, integers, floats and strings.

#ifndef TALLY_FLAGS_HPP
#define TALLY_FLAGS_HPP

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "definitions.hpp"
#include "events.hpp"
#include "handle.hpp"

namespace tally {

// The braces let an initialiser leave fields out without a warning.
// NOLINTBEGIN(readability-redundant-member-init)
struct FlagDefinition {
    std::string name{};
    /// What it reads while it is unset. The flag keeps this value's kind.
    Value default_value{false};
    std::string description{};
    /// What older saves call it.
    std::vector<std::string> former_keys{};
    /// The game's own, such as a price.
    std::vector<Field> fields{};
};
// NOLINTEND(readability-redundant-member-init)

struct FlagEntry {
    std::string name;
    Value value;
};

/// A view of one world's flags. Copy it freely; once the world is gone, its calls fail.
class Flags : public Observable<Store::flags, FlagKey, FlagChanges> {
public:
    using Observable::Observable;

    /// Declares a flag, or replaces its declaration.
    Result<> define(const FlagDefinition &definition) const {
        const std::vector<tally_text> former_keys = detail::texts(definition.former_keys);
        const std::vector<tally_field> fields = detail::convert_all(definition.fields, detail::raw_field);
        tally_flag_definition raw{};
        raw.size = sizeof raw;
        raw.name = *Text(definition.name).raw();
        raw.default_value = *ValueRef(definition.default_value).raw();
        raw.description = *Text(definition.description).raw();
        raw.former_keys = former_keys.data();
        raw.former_key_count = detail::length_of(former_keys.size());
        raw.fields = fields.data();
        raw.field_count = detail::length_of(fields.size());
        return detail::outcome(tally_flag_define(world_, &raw));
    }

    /// Fails as `unknown_id` unless the flag is declared.
    Result<FlagDefinition> describe(FlagRef flag) const {
        return detail::describe(definition_of, tally_flag_describe, world_, Store::flags, flag.raw());
    }

    Result<bool> is_declared(FlagRef flag) const {
        return detail::ask<bool, std::uint32_t>(tally_flag_is_declared, world_, flag.raw());
    }

    /// While it is on, a write to a flag that is not declared fails as `unknown_id`.
    Result<> set_declared_only(bool is_on) const {
        return detail::outcome(tally_flag_set_declared_only(world_, is_on ? 1U : 0U));
    }

    /// The flag need not be set.
    Result<FlagKey> key(Text name) const { return detail::ask<FlagKey, tally_key>(tally_flag_key, world_, name.raw()); }

    Result<Value> get(FlagRef flag) const {
        char usual_room[1024];
        std::string large_room;
        tally_value raw{};
        tally_status status = tally_flag_get(world_, flag.raw(), &raw, usual_room, sizeof usual_room);
        // A loop, since another thread may set a longer string between the two calls.
        while (status == TALLY_ERROR_SHORT_BUFFER) {
            if (const tally_status failed = peek(flag, raw)) {
                return detail::last_error(failed);
            }
            large_room.resize(std::size_t{raw.text.length} + 1);
            status = tally_flag_get(world_, flag.raw(), &raw, large_room.data(), detail::length_of(large_room.size()));
        }
        if (status != TALLY_OK) {
            return detail::last_error(status);
        }
        return detail::value_of<std::string>(raw);
    }

    // A declared flag that is unset reads its default. Any other that is unset, or of another kind, gives the fallback.

    Result<bool> get_bool(FlagRef flag, bool fallback = false) const {
        return scalar(flag, TALLY_VALUE_BOOL, &tally_value::integer, fallback);
    }

    Result<std::int64_t> get_int(FlagRef flag, std::int64_t fallback = 0) const {
        return scalar(flag, TALLY_VALUE_INT, &tally_value::integer, fallback);
    }

    Result<double> get_float(FlagRef flag, double fallback = 0) const {
        return scalar(flag, TALLY_VALUE_FLOAT, &tally_value::number, fallback);
    }

    /// Takes an integer or a float.
    Result<double> get_number(FlagRef flag, double fallback = 0) const {
        tally_value raw{};
        if (const tally_status status = peek(flag, raw)) {
            return detail::last_error(status);
        }
        return tally_value_number(raw, fallback);
    }

    Result<std::string> get_string(FlagRef flag, std::string fallback = {}) const {
        Result<Value> result = get(flag);
        if (!result) {
            return result.error();
        }
        std::string *text = std::get_if<std::string>(&result.value());
        return std::move(text ? *text : fallback);
    }

    /// Whether the flag is set. One that only reads its default is not.
    Result<bool> has(FlagRef flag) const {
        return detail::ask<bool, std::uint32_t>(tally_flag_is_set, world_, flag.raw());
    }

    /// Calls `handler(const ValueView &)` with what the flag reads now, and whenever that differs for any reason.
    template <typename Handler> Result<Connection> observe(FlagRef flag, Handler handler) const {
        return detail::observe<detail::value_of<std::string_view>>(world_, Store::flags, {}, *flag.raw(),
                                                                   std::move(handler));
    }

    /// Says whether that changed what is stored. Only a flag that is not declared takes the new value's kind.
    Result<bool> set(FlagRef flag, ValueRef value) const {
        return detail::ask<bool, std::uint32_t>(tally_flag_set, world_, flag.raw(), value.raw());
    }

    /// Says whether the flag was set.
    Result<bool> unset(FlagRef flag) const { return set(flag, std::monostate{}); }

    /// Every flag that is set, by name.
    Result<std::vector<FlagEntry>> list() const { return detail::ask_list(entry, tally_flag_list, world_); }

    /// `quest.mill` covers itself and `quest.mill.stage`, but not `quest.miller`.
    Result<std::vector<FlagEntry>> list(Text prefix) const { return selected(prefix.raw(), 0); }

    /// The declared flags, set or not, with what they read, in the order of declaring.
    Result<std::vector<FlagEntry>> declared() const { return selected(nullptr, TALLY_SELECT_DECLARED); }

    Result<std::vector<FlagEntry>> declared(Text prefix) const { return selected(prefix.raw(), TALLY_SELECT_DECLARED); }

private:
    static FlagDefinition definition_of(const tally_flag_definition &raw) {
        return {detail::copy(raw.name), detail::value_of<std::string>(raw.default_value), detail::copy(raw.description),
                detail::strings(raw.former_keys, raw.former_key_count)};
    }

    Result<std::vector<FlagEntry>> selected(const tally_text *prefix, std::uint32_t options) const {
        return detail::ask_list(entry, tally_flag_select, world_, prefix, options);
    }

    static FlagEntry entry(const tally_entry &raw) {
        return {detail::item_name(raw), detail::value_of<std::string>(raw.value)};
    }

    /// Of a string, this reads only the length.
    tally_status peek(FlagRef flag, tally_value &raw) const {
        return tally_flag_get(world_, flag.raw(), &raw, nullptr, 0);
    }

    template <typename T, typename Member>
    Result<T> scalar(FlagRef flag, std::uint32_t kind, Member tally_value::*field, T fallback) const {
        tally_value raw{};
        if (const tally_status status = peek(flag, raw)) {
            return detail::last_error(status);
        }
        return raw.kind == kind ? static_cast<T>(raw.*field) : fallback;
    }
};

} // namespace tally

#endif
