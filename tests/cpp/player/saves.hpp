// The steps for sections, what is kept aside, and slots.

#pragma once

#include <map>

#include "stores.hpp"

inline Outcome kept_step(tally::KeptAside kept, std::string_view verb, const Json &step) {
    const auto show = [](const tally::KeptEntry &entry) {
        constexpr const char *reasons[] = {"unregistered", "superseded", "refused"};
        return Json::array({store_names[static_cast<std::size_t>(entry.store)],
                            reasons[static_cast<std::size_t>(entry.reason)], entry.entity, entry.name,
                            entry.payload ? to_json(entry.payload) : to_json(entry.value)});
    };
    if (verb == "list") {
        return rows(step.has("id") ? kept.list(store(step), step["id"].text) : kept.list(store(step)), show);
    }
    if (verb == "take") {
        return rows(step.has("id") ? kept.take(store(step), step["id"].text) : kept.take(store(step)), show);
    }
    return unknown_step(step);
}

class SectionSteps {
public:
    Outcome perform(tally::Sections sections, std::string_view verb, const Json &step) {
        const std::string &id = step["id"].text;
        const Json &value = step["value"];
        if (verb == "set") {
            return outcome(value.kind == Json::Kind::null ? sections.remove(id) : sections.set(id, payload(value)));
        }
        if (verb == "get") {
            return outcome(sections.get(id));
        }
        if (verb == "names") {
            return rows(sections.list(), [](const tally::Section &section) { return section.name; });
        }
        if (verb == "own") {
            return own(sections, step);
        }
        if (verb == "hold") {
            *owners_.at(id).held = value.text;
            return Json();
        }
        if (verb == "held") {
            return Json(*owners_.at(id).held);
        }
        if (verb == "disown") {
            const Outcome had_owner = outcome(sections.is_owned(id));
            owners_[id].seat.leave();
            return had_owner;
        }
        return unknown_step(step);
    }

private:
    struct Owner {
        std::shared_ptr<std::string> held;
        tally::SectionOwner seat;
    };

    static tally::Payload payload(const Json &json) {
        if (json.items[0].text == "text") {
            return tally::Payload::text(json.items[1].text);
        }
        const std::vector<std::int32_t> numbers = integers(json.items[1]);
        return tally::Payload::bytes(std::vector<std::uint8_t>(numbers.begin(), numbers.end()));
    }

    Outcome own(tally::Sections sections, const Json &step) {
        const auto held = std::make_shared<std::string>(step["value"].text);
        const auto restore = [held, &step](const std::optional<tally::Payload> &given) -> tally::Result<> {
            if (given && Json(given->data) == step["refuses"]) {
                return tally::failure("the script says so");
            }
            *held = given ? given->data : "";
            return {};
        };
        const auto capture = [held] { return tally::Payload::text(*held); };
        const std::uint64_t holder = step.has("known") ? 1 : 0;
        auto seat = sections.own(step["id"].text, capture, restore, [](const auto &) {}, holder);
        if (!seat) {
            return seat.error();
        }
        owners_[step["id"].text] = {held, std::move(seat).value()};
        return Json();
    }

    std::map<std::string, Owner> owners_;
};

inline Outcome slot_step(const tally::SaveSlots &slots, const tally::World &world, std::string_view verb,
                         const Json &step) {
    const std::string &name = step["name"].text;
    const tally::SlotHeader header{step["title"].text};
    if (verb == "save" && step.has("rotation")) {
        return outcome(slots.autosave(world, name, static_cast<std::uint32_t>(integer(step["rotation"])), header));
    }
    if (verb == "save") {
        const tally::Result<> saved = slots.save(world, name, header);
        return saved ? Outcome(Json(name)) : saved.error();
    }
    if (verb == "load") {
        return outcome(slots.load(world, name, load_options(step)));
    }
    if (verb == "list") {
        auto found = slots.list();
        if (found) {
            std::sort(found.value().begin(), found.value().end(),
                      [](const auto &one, const auto &other) { return one.name < other.name; });
        }
        return rows(found, [](const tally::Slot &slot) {
            return Json::array({slot.name, slot.header.title, to_json(slot.game_version)});
        });
    }
    if (verb == "copy") {
        return outcome(slots.copy(name, step["to"].text));
    }
    return verb == "delete" ? outcome(slots.remove(name)) : unknown_step(step);
}
