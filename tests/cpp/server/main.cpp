// A server with one world and one feed, from which other hosts' tests get messages.
//
// It takes commands from its arguments or, with none, from the lines of its input. Each prints one line.
//   definitions  the definitions file that a replica must register
//   play         "ok", after a seeded round of changes to every store
//   next         the message in hex, or an empty line
//   ack=HEX      "ok", or "error: " and the cause
//   delivered    "ok", once the last message is marked as delivered
//   hash         the state hash

#include <cstdint>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "tally.hpp"

namespace {

constexpr const char *definitions =
    R"({"quantities": [{"id": "gold", "min": 0}, {"id": "karma", "initial": 10}], )"
    R"("flags": [{"key": "chapter", "default": 1}], "resources": [{"id": "wood"}], )"
    R"("attributes": [{"id": "speed", "default": 5}], "effects": [{"id": "wage", "duration": 9, "every": 2, )"
    R"("maxStacks": 3, "add": [{"quantity": "gold", "amount": 1}]}]})";

constexpr std::string_view digits = "0123456789abcdef";

std::string to_hex(std::string_view bytes) {
    std::string hex;
    for (const char byte : bytes) {
        hex += digits[static_cast<unsigned char>(byte) / 16];
        hex += digits[static_cast<unsigned char>(byte) % 16];
    }
    return hex;
}

std::string from_hex(std::string_view hex) {
    std::string bytes;
    for (std::size_t at = 0; at + 1 < hex.size(); at += 2) {
        bytes += static_cast<char>(std::stoi(std::string(hex.substr(at, 2)), nullptr, 16));
    }
    return bytes;
}

class Server {
public:
    // NOLINTNEXTLINE(bugprone-random-generator-seed): every run is to be the same.
    Server() { world_.define(definitions).value(); }

    std::string run(std::string_view command) {
        if (command == "definitions") {
            return definitions;
        }
        if (command == "play") {
            play();
            return "ok";
        }
        if (command == "next") {
            return to_hex(feed_.next().value());
        }
        if (command == "hash") {
            return std::to_string(world_.hash().value());
        }
        if (command == "delivered") {
            return describe(feed_.mark_delivered());
        }
        if (command.substr(0, 4) == "ack=") {
            return describe(feed_.acknowledge(from_hex(command.substr(4))));
        }
        throw std::invalid_argument("unknown command: " + std::string(command));
    }

private:
    static std::string describe(const tally::Result<> &outcome) {
        return outcome.ok() ? "ok" : "error: " + outcome.error().message;
    }

    std::int64_t below(std::uint32_t limit) { return static_cast<std::int64_t>(random_() % limit); }
    std::string someone() { return "villager " + std::to_string(below(12)); }

    void play() {
        ++round_;
        if (round_ % 7 == 0) {
            world_.rollback(snapshot_).value();
        } else if (round_ % 11 == 0) {
            world_.load(save_).value();
        } else if (round_ % 3 == 0) {
            world_.remove_entity(someone()).value();
        }
        for (int write = 0; write < 4; ++write) {
            const std::string entity = someone();
            world_.ledger().add(entity, "gold", below(100)).value();
            world_.ledger().add(entity, "karma", below(20) - 10).value();
            world_.attributes().set_base(entity, "speed", static_cast<double>(below(100)) / 7).value();
        }
        world_.flags().set("chapter", round_).value();
        world_.flags().set("last met", someone()).value();
        world_.effects().apply(someone(), "wage").value();
        world_.consumption().add("wood", below(50)).value();
        world_.sections().set("diary", tally::Payload::text("day " + std::to_string(round_))).value();
        world_.advance(1.5, 24).value();
        if (round_ % 5 == 1) {
            snapshot_ = world_.snapshot().value();
            save_ = world_.save().value();
        }
    }

    tally::World world_ = tally::World::create().value();
    tally::Feed feed_ = world_.create_feed().value();
    tally::Snapshot snapshot_;
    std::string save_;
    std::minstd_rand random_;
    std::int64_t round_ = 0;
};

} // namespace

int main(int count, char **arguments) try {
    Server server;
    for (const std::string_view command : std::vector<std::string_view>(arguments + 1, arguments + count)) {
        std::cout << server.run(command) << '\n';
    }
    for (std::string line; count == 1 && std::getline(std::cin, line);) {
        std::cout << server.run(line) << '\n' << std::flush;
    }
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
