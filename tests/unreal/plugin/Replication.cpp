// Feeds and the replica.

#include "Session.h"
#include "TallyFeed.h"

namespace {

/** Says whether there was a message to carry. */
bool Carry(FSession &Server, const UTallyFeed *Feed, FSession &Client) {
    TArray<uint8> Message, Answer;
    return Server.NextMessage(Feed, Message) && Client.ApplyMessage(Message, Answer) &&
           Server.AcknowledgeAnswer(Feed, Answer);
}

} // namespace

TEST(a_client_hears_the_servers_changes_and_its_own_clock_stands_still) {
    FSession Server, Client;
    UListener Listener;
    UTallyFeed *Feed = Server.CreateFeed();
    Server.SetQuantity(u"Zoë", u"gold", 7);
    EXPECT(!Carry(Server, Feed, Client) && Logged("BeginReplica") && Client.BeginReplica() && Client.IsReplica());
    Client.OnQuantityChanged.AddDynamic(&Listener, &UListener::OnQuantity);
    EXPECT(Carry(Server, Feed, Client) && Listener.Heard == FLines{"Zoë gold 7"});
    EXPECT(Listener.Quantity.Cause == ETallyCause::Replicate && !Carry(Server, Feed, Client));

    Client.FeedFrame(1, 600);
    EXPECT(Client.SetQuantity(u"Zoë", u"gold", 9) == 0 && Logged("replica"));
    EXPECT(Client.StateHash() == Server.StateHash());

    TArray<uint8> Message, Answer;
    Server.SetQuantity(u"Zoë", u"gold", 8);
    EXPECT(Server.NextMessage(Feed, Message) && Server.MarkDelivered(Feed) && !Server.NextMessage(Feed, Message));
    EXPECT(!Client.ApplyMessage({1, 2}, Answer) && Logged("damaged"));
    EXPECT(!Server.AcknowledgeAnswer(Feed, Answer) && Logged("answer"));

    EXPECT(Server.EndFeed(Feed) && !Server.NextMessage(Feed, Message) && Logged("no feed"));
    EXPECT(Client.BeginReplica() && Carry(Server, Server.CreateFeed(), Client));
    EXPECT(Client.EndReplica() && !Client.IsReplica() && Client.AddQuantity(u"Zoë", u"gold", 1) == 9);
    OnAnotherThread([&] { EXPECT(!Server.CreateFeed() && Logged("game thread")); });
}

TEST(each_visibility_node_hides_and_shows) {
    FSession Server, Client;
    const UTallyFeed *Feed = Server.CreateFeed();
    Client.BeginReplica();
    Server.SetQuantity(u"Zoë", u"gold", 7);
    const auto Check = [&](auto SetVisible) {
        EXPECT(SetVisible(false) && Carry(Server, Feed, Client) && Client.GetQuantity(u"Zoë", u"gold") == 50);
        EXPECT(SetVisible(true) && Carry(Server, Feed, Client) && Client.GetQuantity(u"Zoë", u"gold") == 7);
    };
    Check([&](bool bVisible) { return Server.SetStoreVisible(Feed, ETallyStore::Ledger, bVisible); });
    Check([&](bool bVisible) { return Server.SetEntityVisible(Feed, u"Zoë", bVisible); });
    Check([&](bool bVisible) { return Server.SetAllEntitiesVisible(Feed, bVisible); });
    Check([&](bool bVisible) { return Server.SetPrefixVisible(Feed, u"gold", bVisible); });
    Check([&](bool bVisible) { return Server.SetAllIdsVisible(Feed, bVisible); });
    EXPECT(!Server.SetAllIdsVisible(nullptr, true) && Logged("no feed"));
}
