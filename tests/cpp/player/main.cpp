// Plays the scripts of tests/scenarios that are named on the command line.
//
// For each it prints the file's name, the final state hash and the FNV-1a digest of the final save, which must be the
// same on every platform. It uses no exceptions, threads or file system beyond fopen, so that it builds anywhere.
// Each script has its slots in a folder under slots/ in the current one.

#include <cinttypes>
#include <map>

#include "saves.hpp"

namespace {

class Player {
public:
    explicit Player(std::string name) : name_(std::move(name)) {
        for (const tally::Slot &earlier : slots_.list().value()) {
            slots_.remove(earlier.name).value();
        }
    }

    bool play_script(const Json &script) {
        const std::vector<Json> &steps = script["steps"].items;
        for (const Json &step : steps) {
            play(step);
            compare(step, Json::array(std::exchange(events_, {})), Json::array(step["events"].items));
        }
        if (steps.empty() || steps.back()["do"].text != "save") {
            fail(script["about"], "the last step is not a save");
        }
        std::uint64_t digest = 0xcbf29ce484222325;
        for (const char byte : world_.save().value()) {
            digest = (digest ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
        }
        std::printf("%s %" PRId64 " %016" PRIx64 "\n", name_.c_str(), world_.hash().value(), digest);
        return passed_;
    }

private:
    void fail(const Json &step, const std::string &problem) {
        std::fprintf(stderr, "%s: %s: %s\n", name_.c_str(), step.show().c_str(), problem.c_str());
        passed_ = false;
    }

    void compare(const Json &step, const Json &actual, const Json &expected) {
        if (!(actual == expected)) {
            fail(step, "got " + actual.show() + ", not " + expected.show());
        }
    }

    void play(const Json &step) {
        const Outcome performed = perform(step);
        if (!performed) {
            const tally::Error &error = performed.error();
            if (word(error.kind) != step["error"].text ||
                error.message.find(step["message"].text) == std::string::npos) {
                fail(step, "failed with " + std::string(word(error.kind)) + ": " + error.message);
            }
            return;
        }
        const Json &result = performed.value();
        if (step.has("error")) {
            fail(step, "did not fail");
        }
        if (step.has("expect")) {
            compare(step, result, step["expect"]);
        }
        if (step.has("text") && result.kind == Json::Kind::string) {
            compare(step, result, joined_text(step));
        }
        if (step.has("same")) {
            compare(step, result, results_.at(step["same"].text));
        }
        if (step.has("differs") && result == results_.at(step["differs"].text)) {
            fail(step, "gave the same result");
        }
        if (step.has("as")) {
            results_[step["as"].text] = result;
        }
    }

    void play_inner(const Json &step) {
        for (const Json &inner : step["steps"].items) {
            play(inner);
        }
    }

    Outcome perform(const Json &step) {
        const std::string_view action = step["do"].text;
        const std::string_view noun = action.substr(0, action.find('.')), verb = action.substr(action.find('.') + 1);
        if (action == "attribute.provider") {
            return hold(step, attach(world_.attributes(), step));
        }
        return noun == "ledger"        ? ledger_step(world_.ledger(), verb, step)
               : noun == "flag"        ? flag_step(world_, verb, step)
               : noun == "consumption" ? consumption_step(world_, verb, step)
               : noun == "attribute"   ? attribute_step(world_.attributes(), verb, step)
               : noun == "effect"      ? effect_step(world_.effects(), verb, step)
               : noun == "section"     ? sections_.perform(world_.sections(), verb, step)
               : noun == "kept"        ? kept_step(world_.kept_aside(), verb, step)
               : noun == "slot"        ? slot_step(slots_, world_, verb, step)
                                       : world_step(action, step);
    }

    Outcome world_step(std::string_view action, const Json &step) {
        const std::string &name = step["name"].text;
        if (action == "define") {
            return outcome(step.has("name") ? world_.define_named(name, joined_text(step))
                                            : world_.define(joined_text(step)));
        }
        if (action == "field.get") {
            return outcome(world_.fields(store(step), step["id"].text).get(name));
        }
        if (action == "field.int") {
            return outcome(world_.fields(store(step), step["id"].text).get_int(name, integer(step["value"])));
        }
        if (action == "reset") {
            return outcome(step.has("keep") ? world_.reset_keeping(strings(step["keep"])) : world_.reset());
        }
        if (action == "clock.advance") {
            return outcome(world_.advance(number(step["value"]), number(step["day"])));
        }
        if (action == "version") {
            return outcome(world_.set_game_version(integer(step["value"])));
        }
        if (action == "entity.reset") {
            return outcome(world_.reset_entity(step["entity"].text));
        }
        if (action == "entity.remove") {
            return outcome(world_.remove_entity(step["entity"].text));
        }
        if (action == "save") {
            return outcome(step["compact"] == Json(true) ? world_.save_compact() : world_.save(store(step)));
        }
        if (action == "load") {
            const std::string text = step.has("from") ? results_.at(step["from"].text).text : joined_text(step);
            return outcome(world_.load(store(step), text, load_options(step)));
        }
        if (action == "purge") {
            return outcome(world_.purge());
        }
        if (action == "hash") {
            return outcome(world_.hash());
        }
        if (action == "snapshot.save") {
            return outcome(snapshots_.at(name).save());
        }
        if (action == "rollback") {
            return outcome(world_.rollback(snapshots_.at(name)));
        }
        if (action == "transact") {
            return transact(world_, step["steps"], step["try"] == Json(true));
        }
        if (action == "subscribe") {
            return hold(step, subscribe(step));
        }
        if (action == "observe") {
            return hold(step, observe(step));
        }
        if (action == "snapshot" && snapshots_.count(name)) {
            return outcome(world_.capture(snapshots_.at(name)));
        }

        if (action == "snapshot") {
            snapshots_[name] = world_.snapshot().value();
        } else if (action == "cancel") {
            connections_.at(name).cancel();
        } else if (action == "restart") {
            world_ = tally::World::create(host_).value();
            snapshots_.clear();
        } else if (action == "repeat") {
            for (std::int64_t round = 0; round < integer(step["times"]); ++round) {
                play_inner(step);
            }
        } else {
            return unknown_step(step);
        }
        return Json();
    }

    Outcome hold(const Json &step, tally::Result<tally::Connection> made) {
        if (!made) {
            return made.error();
        }
        tally::Connection &held = connections_[step["name"].text];
        held.keep();
        held = std::move(made).value();
        return Json();
    }

    template <typename Key> static tally::Filter<Key> filter(const Json &step) {
        tally::Filter<Key> narrowed;
        if (step.has("id")) {
            narrowed.only(step["id"].text);
        }
        if (step.has("prefix")) {
            narrowed.prefix(step["prefix"].text);
        }
        if constexpr (!std::is_same_v<Key, tally::FlagKey>) {
            if (step.has("entity")) {
                narrowed.entity(step["entity"].text);
            }
        }
        return narrowed;
    }

    tally::Result<tally::Connection> observe(const Json &step) {
        const std::string &entity = step["entity"].text, &id = step["id"].text;
        const auto record = [this, &step](const auto &value) {
            events_.push_back(Json::array({step["name"], to_json(value)}));
        };
        return store(step) == tally::Store::flags        ? world_.flags().observe(id, record)
               : store(step) == tally::Store::attributes ? world_.attributes().observe_base(entity, id, record)
                                                         : world_.ledger().observe(entity, id, record);
    }

    tally::Result<tally::Connection> subscribe(const Json &step) {
        const auto record = [this, &step](const auto &...fields) {
            events_.push_back(Json::array({step["name"], fields...}));
        };
        switch (store(step)) {
        case tally::Store::world:
            return world_.subscribe_reloads([record](const tally::Reload &) { record(); });
        case tally::Store::flags:
            return world_.flags().subscribe(filter<tally::FlagKey>(step), [record](const tally::FlagChange &change) {
                record(change.flag.name, to_json(change.old_value), to_json(change.new_value), to_json(change.cause));
            });
        case tally::Store::attributes:
            return world_.attributes().subscribe(filter<tally::AttributeKey>(step), [record](const auto &change) {
                record(change.entity.name, change.attribute.name, change.old_value, change.new_value,
                       to_json(change.cause));
            });
        case tally::Store::effects:
            return world_.effects().subscribe(filter<tally::EffectKey>(step), [record](const auto &change) {
                record(change.entity.name, change.effect.name, to_json(change.old_stacks), to_json(change.new_stacks),
                       to_json(change.cause));
            });
        case tally::Store::consumption:
        case tally::Store::sections:
            return unknown_step(step);
        case tally::Store::ledger:
            break;
        }
        tally::QuantityFilter narrowed = filter<tally::QuantityKey>(step);
        if (step.has("threshold")) {
            narrowed.threshold(integer(step["threshold"]));
        }
        return world_.ledger().subscribe(narrowed, [this, &step, record](const tally::QuantityChange &change) {
            const Json direction = change.direction == tally::Direction::up ? "up" : "down";
            record(change.entity.name, change.quantity.name, to_json(change.old_value), to_json(change.new_value),
                   step.has("threshold") ? direction : to_json(change.cause));
            if (step.has("when") && integer(step["when"]) == change.new_value) {
                play_inner(step);
            }
        });
    }

    std::string name_;
    bool passed_ = true;
    std::vector<Json> events_;
    std::map<std::string, Json> results_;
    // Scripts make providers fail on purpose, so the log is dropped.
    tally::Host host_ = tally::Host::create([](std::string_view) {}).value();
    tally::World world_ = tally::World::create(host_).value();
    std::map<std::string, tally::Snapshot> snapshots_;
    std::map<std::string, tally::Connection> connections_;
    SectionSteps sections_;
    tally::SaveSlots slots_{"slots/" + name_};
};

std::string read_file(const char *path) {
    std::FILE *file = std::fopen(path, "rb");
    if (!file) {
        std::perror(path);
        std::exit(EXIT_FAILURE);
    }
    std::string contents;
    for (int byte = std::fgetc(file); byte != EOF; byte = std::fgetc(file)) {
        contents += static_cast<char>(byte);
    }
    std::fclose(file);
    return contents;
}

} // namespace

int main(int count, char **arguments) {
    if (count < 2) {
        std::fputs("usage: player SCENARIO.json...\n", stderr);
        return EXIT_FAILURE;
    }
    bool passed = true;
    for (const char *path : tally::Span<char *>(arguments + 1, static_cast<std::size_t>(count - 1))) {
        const Json script = JsonReader::parse(read_file(path));
        const std::string whole = path;
        passed &= Player(whole.substr(whole.find_last_of("/\\") + 1)).play_script(script);
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
