#include "Nodes/TallyReplicationNodes.h"
#include "TallyFeed.h"
#include "TallySaveConversions.h"

bool UTallyReplicationNodes::AcceptFeed(const UTallyFeed *Feed) const {
    return (Feed && Feed->Native.raw()) || Refuse("there is no feed, or it has ended");
}

bool UTallyReplicationNodes::AcceptThread() const {
    return IsInGameThread() || Refuse("only the game thread may make or end a feed, or use the replica");
}

UTallyFeed *UTallyReplicationNodes::CreateFeed() {
    tally::Feed Made = AcceptThread() ? Take(NativeWorld.create_feed()) : tally::Feed();
    if (!Made.raw()) {
        return nullptr;
    }
    UTallyFeed *Feed = NewObject<UTallyFeed>(this);
    Feed->Native = MoveTemp(Made);
    return Feed;
}

bool UTallyReplicationNodes::EndFeed(UTallyFeed *Feed) {
    if (!AcceptThread() || !AcceptFeed(Feed)) {
        return false;
    }
    Feed->Native = tally::Feed();
    return Record(nullptr);
}

bool UTallyReplicationNodes::NextMessage(const UTallyFeed *Feed, TArray<uint8> &Message) {
    Message = tally::unreal::ToByteArray(AcceptFeed(Feed) ? Take(Feed->Native.next()) : std::string());
    return Message.Num() > 0;
}

bool UTallyReplicationNodes::AcknowledgeAnswer(const UTallyFeed *Feed, const TArray<uint8> &Answer) {
    return AcceptFeed(Feed) && Succeeded(Feed->Native.acknowledge(tally::unreal::ToBytes(Answer)));
}

bool UTallyReplicationNodes::MarkDelivered(const UTallyFeed *Feed) {
    return AcceptFeed(Feed) && Succeeded(Feed->Native.mark_delivered());
}

bool UTallyReplicationNodes::SetVisible(const UTallyFeed *Feed, tally::Scope Scope, bool bVisible) const {
    return AcceptFeed(Feed) && Succeeded(Feed->Native.set_visible(Scope, bVisible));
}

bool UTallyReplicationNodes::SetStoreVisible(const UTallyFeed *Feed, ETallyStore Store, bool bVisible) {
    return SetVisible(Feed, tally::Scope::store(ToNative(Store)), bVisible);
}

bool UTallyReplicationNodes::SetEntityVisible(const UTallyFeed *Feed, const FString &Entity, bool bVisible) {
    return SetVisible(Feed, tally::Scope::entity(ToText(Entity)), bVisible);
}

bool UTallyReplicationNodes::SetAllEntitiesVisible(const UTallyFeed *Feed, bool bVisible) {
    return SetVisible(Feed, tally::Scope::all_entities(), bVisible);
}

bool UTallyReplicationNodes::SetPrefixVisible(const UTallyFeed *Feed, const FString &Prefix, bool bVisible) {
    return SetVisible(Feed, tally::Scope::prefix(ToText(Prefix)), bVisible);
}

bool UTallyReplicationNodes::SetAllIdsVisible(const UTallyFeed *Feed, bool bVisible) {
    return SetVisible(Feed, tally::Scope::all_ids(), bVisible);
}

bool UTallyReplicationNodes::BeginReplica() {
    if (!EndReplica()) {
        return false;
    }
    NativeReplica = Take(NativeWorld.create_replica());
    return NativeReplica.raw() != 0;
}

bool UTallyReplicationNodes::EndReplica() {
    if (!AcceptThread()) {
        return false;
    }
    NativeReplica = tally::Replica();
    return Record(nullptr);
}

bool UTallyReplicationNodes::IsReplica() const { return Take(NativeWorld.is_replica()); }

bool UTallyReplicationNodes::ApplyMessage(const TArray<uint8> &Message, TArray<uint8> &Answer) {
    std::string Given;
    if (AcceptThread() && (NativeReplica.raw() || Refuse("this world is no replica; call BeginReplica first"))) {
        // So that the delegates which were bound this frame hear it.
        Writing(ETallyStore::World);
        Given = Take(NativeReplica.apply(tally::unreal::ToBytes(Message)));
    }
    Answer = tally::unreal::ToByteArray(Given);
    return Answer.Num() > 0;
}
