// Feeds and replicas.

#include "game.hpp"

namespace {

/// Says whether there was a message to carry.
bool carry(const tally::Feed &feed, const tally::Replica &replica) {
    const std::string message = feed.next().value();
    return !message.empty() && feed.acknowledge(replica.apply(message).value()).ok();
}

} // namespace

TEST(a_replica_follows_its_feed_and_refuses_its_own_writes_while_it_lasts) {
    const Game server, client;
    const tally::Feed feed = server.world.create_feed().value();
    tally::Replica replica = client.world.create_replica().value();
    std::vector<tally::Cause> causes;
    const tally::Connection watching =
        client.ledger.subscribe([&](const tally::QuantityChange &change) { causes.push_back(change.cause); }).value();
    server.ledger.set("p", "gold", 7).value();
    EXPECT(carry(feed, replica) && !carry(feed, replica));
    EXPECT(client.world.hash().value() == server.world.hash().value());
    EXPECT(causes == std::vector{tally::Cause::replicate});

    server.ledger.set("p", "gold", 8).value();
    const std::string message = feed.next().value();
    EXPECT(feed.mark_delivered().ok() && feed.next().value().empty());
    EXPECT(fails(replica.apply(message.substr(1)), ErrorKind::bad_message, "damaged"));
    EXPECT(fails(feed.acknowledge("no"), ErrorKind::bad_message) && replica.apply(message).ok());

    EXPECT(client.world.is_replica().value() && fails(client.ledger.add("p", "gold", 1), ErrorKind::read_only));
    replica = {};
    EXPECT(!client.world.is_replica().value() && client.ledger.add("p", "gold", 1).value() == 9);
    EXPECT(fails(replica.apply(message), ErrorKind::invalid_handle));
}

TEST(each_scope_hides_its_values) {
    using tally::Scope;
    const Game server, client;
    const tally::Feed feed = server.world.create_feed().value();
    const tally::Replica replica = client.world.create_replica().value();
    server.ledger.set("p", "gold", 7).value();
    for (const Scope scope :
         {Scope::store(tally::Store::ledger), Scope::entity(u"p"), Scope::all_entities(),
          Scope::entity(server.world.entity_key("p").value()), Scope::prefix("GOLD"), Scope::all_ids()}) {
        EXPECT(feed.hide(scope).ok() && carry(feed, replica) && client.ledger.get("p", "gold").value() == 0);
        EXPECT(feed.show(scope).ok() && carry(feed, replica) && client.ledger.get("p", "gold").value() == 7);
    }
    server.ledger.define({"gems"}).value();
    EXPECT(fails(replica.apply(feed.next().value()), ErrorKind::mismatch, "gems"));
}

TEST(a_feed_may_be_moved_and_may_outlive_its_world) {
    tally::Feed feed;
    {
        const Game server;
        feed = server.world.create_feed().value();
        EXPECT(!feed.next().value().empty());
    }
    EXPECT(fails(feed.next(), ErrorKind::invalid_handle, "world"));
}
