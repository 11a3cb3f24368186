// Between the scenarios' way of writing values and the wrapper's types.

#pragma once

#include "json.hpp"
#include "tally.hpp"

using Outcome = tally::Result<Json>;

inline std::int64_t integer(const Json &json) {
    return json.kind == Json::Kind::string ? std::strtoll(json.text.c_str(), nullptr, 10)
                                           : static_cast<std::int64_t>(json.number);
}

inline double number(const Json &json) {
    return json.kind == Json::Kind::string ? std::strtod(json.text.c_str(), nullptr) : json.number;
}

inline tally::Value flag(const Json &json) {
    if (json.kind == Json::Kind::null) {
        return {};
    }
    const std::string &kind = json.items[0].text;
    const Json &held = json.items[1];
    return kind == "bool"    ? tally::Value(held.number != 0)
           : kind == "int"   ? tally::Value(integer(held))
           : kind == "float" ? tally::Value(number(held))
                             : tally::Value(held.text);
}

inline tally::Application application(const Json &step) {
    return {step["source"].text, step.has("scale") ? number(step["scale"]) : 1,
            step.has("duration") ? std::optional(number(step["duration"])) : std::nullopt};
}

inline std::vector<std::string> strings(const Json &list) {
    std::vector<std::string> texts;
    texts.reserve(list.items.size());
    for (const Json &item : list.items) {
        texts.push_back(item.text);
    }
    return texts;
}

inline std::string joined_text(const Json &step) {
    std::string text;
    for (const Json &part : step["text"].items) {
        text += part.text;
    }
    std::replace(text.begin(), text.end(), '\'', '"');
    return text;
}

inline constexpr std::string_view store_names[] = {"world",      "ledger",   "flags",  "consumption",
                                                   "attributes", "sections", "effects"};

inline tally::Store store(const Json &step) {
    const auto *found = std::find(std::begin(store_names), std::end(store_names), step["store"].text);
    return found == std::end(store_names) ? tally::Store::world : static_cast<tally::Store>(found - store_names);
}

inline tally::LoadOptions load_options(const Json &step) {
    const tally::LoadMode mode = step["merge"] == Json(true) ? tally::LoadMode::merge : tally::LoadMode::replace;
    return tally::LoadOptions(mode).later_game(step["later"] == Json(true)).backup(step["backup"] == Json(true));
}

inline Json to_json(bool value) { return value; }
inline Json to_json(double value) { return value; }
inline Json to_json(const std::string &value) { return value; }

inline Json to_json(std::int64_t value) {
    constexpr std::int64_t exact = std::int64_t{1} << 53;
    return value > exact || value < -exact ? Json(std::to_string(value)) : Json(static_cast<double>(value));
}

inline Json to_json(std::uint32_t count) { return static_cast<double>(count); }
inline Json to_json(std::uint64_t count) { return to_json(static_cast<std::int64_t>(count)); }

template <typename String> Json to_json(const tally::BasicValue<String> &value) {
    if (const bool *held = std::get_if<bool>(&value)) {
        return Json::array({"bool", *held});
    }
    if (const std::int64_t *held = std::get_if<std::int64_t>(&value)) {
        return Json::array({"int", to_json(*held)});
    }
    if (const double *held = std::get_if<double>(&value)) {
        return Json::array({"float", *held});
    }
    const String *text = std::get_if<String>(&value);
    return text ? Json::array({"string", *text}) : Json();
}

inline Json to_json(tally::Cause cause) {
    constexpr const char *names[] = {"set",      "add",   "spend",  "transfer", "reset", "remove", "load",
                                     "rollback", "apply", "expire", "dispel",   "tick",  "settle"};
    return names[static_cast<std::size_t>(cause)];
}

inline Json to_json(const std::optional<tally::Payload> &payload) {
    if (!payload || payload->kind == tally::PayloadKind::text) {
        return payload ? Json::array({"text", payload->data}) : Json();
    }
    Json bytes(Json::Kind::array);
    for (const char byte : payload->data) {
        bytes.items.emplace_back(static_cast<double>(static_cast<unsigned char>(byte)));
    }
    return Json::array({"bytes", bytes});
}

inline Json to_json(const tally::LoadReport &report) {
    const std::pair<const char *, Json> counts[] = {
        {"loaded", to_json(report.loaded)},        {"clamped", to_json(report.clamped)},
        {"renamed", to_json(report.renamed)},      {"superseded", to_json(report.superseded)},
        {"keptAside", to_json(report.kept_aside)}, {"gameVersion", to_json(report.game_version)},
    };
    Json object(Json::Kind::object);
    for (const auto &[name, count] : counts) {
        if (integer(count) != 0) {
            object.insert(name, count);
        }
    }
    return object;
}

inline Json to_json(const tally::Explanation &explained) {
    Json values(Json::Kind::array);
    for (const auto &modifier : explained.modifiers) {
        values.items.emplace_back(modifier.value);
    }
    return Json::array({explained.base, values, explained.combined, explained.value});
}

inline Outcome outcome(const tally::Result<> &result) { return result ? Outcome(Json()) : result.error(); }

template <typename T> Outcome outcome(const tally::Result<T> &result) {
    return result.ok() ? Outcome(to_json(result.value())) : result.error();
}

template <typename Row, typename Show> Outcome rows(const tally::Result<std::vector<Row>> &result, Show show) {
    if (!result) {
        return result.error();
    }
    Json list(Json::Kind::array);
    for (const Row &row : result.value()) {
        list.items.emplace_back(show(row));
    }
    return list;
}

inline Outcome names(const tally::Result<std::vector<std::string>> &result) {
    return rows(result, [](const std::string &name) { return name; });
}

/// The scripts' name for a kind of error.
inline std::string_view word(tally::ErrorKind kind) {
    using Kind = tally::ErrorKind;
    return kind == Kind::invalid_argument     ? "invalid_argument"
           : kind == Kind::unknown_id         ? "unknown_id"
           : kind == Kind::invalid_definition ? "invalid_definition"
           : kind == Kind::cycle              ? "cycle"
           : kind == Kind::no_combiner        ? "no_combiner"
           : kind == Kind::callback_failed    ? "callback_failed"
           : kind == Kind::file_not_found     ? "file_not_found"
           : kind == Kind::damaged_save       ? "damaged_save"
           : kind == Kind::newer_save         ? "newer_save"
                                              : "another kind";
}
