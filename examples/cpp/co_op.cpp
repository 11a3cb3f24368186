// A server and one client. Here the bytes are handed across; a game sends them over its own transport.

#include <iostream>
#include <string>

#include "tally.hpp"

int main() try {
    const tally::World server = tally::World::create().value();
    const tally::World client = tally::World::create().value();
    server.define(R"({"quantities": [{"id": "gold"}, {"id": "secret.bribes"}]})").value();
    client.define(R"({"quantities": [{"id": "gold"}]})").value();

    const tally::Feed feed = server.create_feed().value();
    feed.hide(tally::Scope::prefix("secret")).value();
    const tally::Replica replica = client.create_replica().value();

    const auto show = [](const tally::QuantityChange &change) {
        std::cout << change.entity.name << " has " << change.new_value << ' ' << change.quantity.name << '\n';
    };
    const tally::Connection watching = client.ledger().subscribe(show).value();

    for (int frame = 0; frame < 4; ++frame) {
        server.ledger().add("party", "gold", 10).value();
        server.ledger().add("mayor", "secret.bribes", 1).value();
        if (frame == 1) {
            std::cout << "a message is lost\n";
            feed.next().value();
            continue;
        }
        if (const std::string message = feed.next().value(); !message.empty()) {
            const std::string answer = replica.apply(message).value(); // on the client
            feed.acknowledge(answer).value();                          // back on the server
        }
    }
    std::cout << client.ledger().add("party", "gold", 1000).error().message << '\n';
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
