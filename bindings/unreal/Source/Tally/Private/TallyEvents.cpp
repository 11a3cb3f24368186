#include "Nodes/TallyEventNodes.h"
#include "TallyConversions.h"

namespace {

template <typename FKey> tally::Filter<FKey> TallyFilter(const FString &Entity, const FString &Id, bool bPrefix) {
    tally::Filter<FKey> Filter;
    if (!Id.IsEmpty()) {
        bPrefix ? Filter.prefix(ToText(Id)) : Filter.only(ToText(Id));
    }
    if constexpr (!std::is_same_v<FKey, tally::FlagKey>) {
        if (!Entity.IsEmpty()) {
            Filter.entity(ToText(Entity));
        }
    }
    return Filter;
}

} // namespace

const tally::World &UTallyEventNodes::Native() const {
    UpdateRelays(ETallyStore::World, /* bForGood */ true);
    return NativeWorld;
}

const tally::World &UTallyEventNodes::Writing(ETallyStore Store) const {
    // Only the game thread may ask a delegate whether it is bound.
    UpdateRelays(Store, /* bForGood */ !IsInGameThread());
    return NativeWorld;
}

void UTallyEventNodes::UpdateRelays(ETallyStore Store, bool bForGood) const {
    const auto Update = [&](ETallyStore Own, FTallyRelay &Relay, const auto &View, const auto &Delegate) {
        if (Store != Own && Store != ETallyStore::World) {
            return;
        }
        const auto Broadcast = [&Delegate](const auto &Change) {
            if (Delegate.IsBound()) {
                Delegate.Broadcast(ToUnreal(Change));
            }
        };
        const auto Subscribe = [&] { return View.subscribe(Broadcast); };
        if (const tally::Result<> Updated = Relay.Update(bForGood || Delegate.IsBound(), bForGood, Subscribe);
            !Updated) {
            Record(&Updated.error());
        }
    };
    if (NativeWorld.raw()) {
        Update(ETallyStore::Ledger, QuantityRelay, NativeWorld.ledger(), OnQuantityChanged);
        Update(ETallyStore::Flags, FlagRelay, NativeWorld.flags(), OnFlagChanged);
        Update(ETallyStore::Attributes, AttributeRelay, NativeWorld.attributes(), OnAttributeChanged);
        Update(ETallyStore::Effects, EffectRelay, NativeWorld.effects(), OnEffectChanged);
    }
}

void UTallyEventNodes::EndRelays() {
    for (FTallyRelay *Relay : {&QuantityRelay, &FlagRelay, &AttributeRelay, &EffectRelay}) {
        Relay->End();
    }
}

void UTallyEventNodes::BroadcastReloads() {
    const auto BroadcastReload = [this](const tally::Reload &Reload) {
        OnReloaded.Broadcast(static_cast<ETallyStore>(Reload.store), static_cast<ETallyCause>(Reload.cause));
    };
    Take(NativeWorld.subscribe_reloads(BroadcastReload)).keep();
}

bool UTallyEventNodes::AcceptDelegate(bool bIsBound) const {
    if (!IsInGameThread()) {
        return Refuse("only the game thread may pass a delegate");
    }
    return bIsBound || Refuse("the delegate is not bound to a function");
}

int64 UTallyEventNodes::Hold(int64 Handle, tally::Result<tally::Connection> Made) {
    if (!Succeeded(Made)) {
        return 0;
    }
    Connections.Add(Handle, MoveTemp(Made).value());
    return Handle;
}

bool UTallyEventNodes::Disconnect(int64 Handle) {
    if (!IsInGameThread()) {
        return Refuse("only the game thread may disconnect a delegate");
    }
    return Record(nullptr) && Connections.Remove(Handle) > 0;
}

template <typename FHandler, typename FBegin> int64 UTallyEventNodes::Connect(const FHandler &Handler, FBegin Begin) {
    if (!AcceptDelegate(Handler.IsBound())) {
        return 0;
    }
    // Taken first, since an observer runs within Begin and may make connections of its own.
    const int64 Handle = NextHandle++;
    const auto Tell = [this, Handler, Handle](const auto &News) {
        if (!Handler.ExecuteIfBound(ToUnreal(News))) {
            Connections.Remove(Handle);
        }
    };
    return Hold(Handle, Begin(Tell));
}

template <typename FStore, typename FFilter, typename FHandler>
int64 UTallyEventNodes::Watch(const FStore &Store, const FFilter &Filter, const FHandler &Handler) {
    return Connect(Handler, [&](const auto &Tell) { return Store.subscribe(Filter, Tell); });
}

template <typename FStore, typename FFilter, typename FHandler>
int64 UTallyEventNodes::WatchBatches(const FStore &Store, const FFilter &Filter, const FHandler &Handler) {
    return Connect(Handler, [&](const auto &Tell) { return Store.subscribe_batches(Filter, Tell); });
}

int64 UTallyEventNodes::WatchQuantity(const FString &Entity, const FString &Quantity, bool bPrefix,
                                      const FTallyQuantityHandler &Handler) {
    return Watch(NativeWorld.ledger(), TallyFilter<tally::QuantityKey>(Entity, Quantity, bPrefix), Handler);
}

int64 UTallyEventNodes::WatchThreshold(const FString &Entity, const FString &Quantity, int64 Threshold,
                                       const FTallyQuantityHandler &Handler, bool bPrefix) {
    return Watch(NativeWorld.ledger(), TallyFilter<tally::QuantityKey>(Entity, Quantity, bPrefix).threshold(Threshold),
                 Handler);
}

int64 UTallyEventNodes::WatchFlag(const FString &Flag, bool bPrefix, const FTallyFlagHandler &Handler) {
    return Watch(NativeWorld.flags(), TallyFilter<tally::FlagKey>(FString(), Flag, bPrefix), Handler);
}

int64 UTallyEventNodes::WatchAttribute(const FString &Entity, const FString &Attribute, bool bPrefix,
                                       const FTallyAttributeHandler &Handler) {
    return Watch(NativeWorld.attributes(), TallyFilter<tally::AttributeKey>(Entity, Attribute, bPrefix), Handler);
}

int64 UTallyEventNodes::WatchEffect(const FString &Entity, const FString &Effect, bool bPrefix,
                                    const FTallyEffectHandler &Handler) {
    return Watch(NativeWorld.effects(), TallyFilter<tally::EffectKey>(Entity, Effect, bPrefix), Handler);
}

int64 UTallyEventNodes::WatchQuantityBatches(const FString &Entity, const FString &Quantity, bool bPrefix,
                                             const FTallyQuantityBatchHandler &Handler) {
    return WatchBatches(NativeWorld.ledger(), TallyFilter<tally::QuantityKey>(Entity, Quantity, bPrefix), Handler);
}

int64 UTallyEventNodes::WatchThresholdBatches(const FString &Entity, const FString &Quantity, int64 Threshold,
                                              bool bPrefix, const FTallyQuantityBatchHandler &Handler) {
    return WatchBatches(NativeWorld.ledger(),
                        TallyFilter<tally::QuantityKey>(Entity, Quantity, bPrefix).threshold(Threshold), Handler);
}

int64 UTallyEventNodes::WatchFlagBatches(const FString &Flag, bool bPrefix, const FTallyFlagBatchHandler &Handler) {
    return WatchBatches(NativeWorld.flags(), TallyFilter<tally::FlagKey>(FString(), Flag, bPrefix), Handler);
}

int64 UTallyEventNodes::WatchAttributeBatches(const FString &Entity, const FString &Attribute, bool bPrefix,
                                              const FTallyAttributeBatchHandler &Handler) {
    return WatchBatches(NativeWorld.attributes(), TallyFilter<tally::AttributeKey>(Entity, Attribute, bPrefix),
                        Handler);
}

int64 UTallyEventNodes::WatchEffectBatches(const FString &Entity, const FString &Effect, bool bPrefix,
                                           const FTallyEffectBatchHandler &Handler) {
    return WatchBatches(NativeWorld.effects(), TallyFilter<tally::EffectKey>(Entity, Effect, bPrefix), Handler);
}

int64 UTallyEventNodes::ObserveQuantity(const FString &Entity, const FString &Quantity,
                                        const FTallyQuantityObserver &Observer) {
    return Connect(Observer, [&](const auto &Tell) {
        return NativeWorld.ledger().observe(ToText(Entity), ToText(Quantity), Tell);
    });
}

int64 UTallyEventNodes::ObserveFlag(const FString &Flag, const FTallyFlagObserver &Observer) {
    return Connect(Observer, [&](const auto &Tell) { return NativeWorld.flags().observe(ToText(Flag), Tell); });
}

int64 UTallyEventNodes::ObserveAttributeBase(const FString &Entity, const FString &Attribute,
                                             const FTallyBaseObserver &Observer) {
    return Connect(Observer, [&](const auto &Tell) {
        return NativeWorld.attributes().observe_base(ToText(Entity), ToText(Attribute), Tell);
    });
}
