#pragma once

#include "CoreMinimal.h"
#include "Nodes/TallyDefinitionNodes.h"

#include "TallyReplicationNodes.generated.h"

class UTallyFeed;

/**
 * Keeps clients' worlds equal to the server's. The game carries the bytes, which may be lost, repeated and reordered.
 *
 * A feed sends a value only if its store, its entity and its id are all visible.
 */
UCLASS(Abstract)
class TALLY_API UTallyReplicationNodes : public UTallyDefinitionNodes {
    GENERATED_BODY()

public:
    /** On the server, one for each client. It shows everything at first. Keep it in a variable, or it is collected. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Replication")
    UTallyFeed *CreateFeed();

    UFUNCTION(BlueprintCallable, Category = "Tally|Replication")
    bool EndFeed(UTallyFeed *Feed);

    /** The bytes that bring the client up to date. False if it has acknowledged everything, or on a failure. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Replication")
    bool NextMessage(const UTallyFeed *Feed, TArray<uint8> &Message);

    /** Takes what the client's ApplyMessage gave. A repeated or late answer is no error. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Replication")
    bool AcknowledgeAnswer(const UTallyFeed *Feed, const TArray<uint8> &Answer);

    /** Says that the last message went by a reliable RPC, so that later ones need not repeat it. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Replication")
    bool MarkDelivered(const UTallyFeed *Feed);

    /** World stands for every store. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Replication")
    bool SetStoreVisible(const UTallyFeed *Feed, ETallyStore Store, bool bVisible);

    /** The entity need not exist yet. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Replication")
    bool SetEntityVisible(const UTallyFeed *Feed, const FString &Entity, bool bVisible);

    /** It overrides earlier calls for single entities. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Replication")
    bool SetAllEntitiesVisible(const UTallyFeed *Feed, bool bVisible);

    /** For ids, flags and sections. meta covers itself and meta.deaths, but not metal. The longest prefix decides. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Replication")
    bool SetPrefixVisible(const UTallyFeed *Feed, const FString &Prefix, bool bVisible);

    /** It overrides earlier calls for prefixes. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Replication")
    bool SetAllIdsVisible(const UTallyFeed *Feed, bool bVisible);

    /**
     * On a client, for each connection; it ends the replica of the one before. From now on, a node that would change
     * the world's state fails, and the clock component stands still.
     */
    UFUNCTION(BlueprintCallable, Category = "Tally|Replication")
    bool BeginReplica();

    /** The world keeps its state, and can be written again. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Replication")
    bool EndReplica();

    UFUNCTION(BlueprintPure, Category = "Tally|Replication")
    bool IsReplica() const;

    /** Takes a message whole or not at all. Send the answer back to the server. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Replication")
    bool ApplyMessage(const TArray<uint8> &Message, TArray<uint8> &Answer);

private:
    bool AcceptFeed(const UTallyFeed *Feed) const;
    bool AcceptThread() const;
    bool SetVisible(const UTallyFeed *Feed, tally::Scope Scope, bool bVisible) const;

    tally::Replica NativeReplica;
};
