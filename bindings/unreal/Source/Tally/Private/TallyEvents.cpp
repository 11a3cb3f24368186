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

int64 UTallyEventNodes::Hold(tally::Result<tally::Connection> Made) {
    if (!Succeeded(Made)) {
        return 0;
    }
    Connections.Add(NextHandle, MoveTemp(Made).value());
    return NextHandle++;
}

bool UTallyEventNodes::Disconnect(int64 Handle) {
    if (!IsInGameThread()) {
        return Refuse("only the game thread may disconnect a delegate");
    }
    return Record(nullptr) && Connections.Remove(Handle) > 0;
}

template <typename FStore, typename FFilter, typename FHandler>
int64 UTallyEventNodes::Watch(const FStore &Store, const FFilter &Filter, const FHandler &Handler) {
    if (!AcceptDelegate(Handler.IsBound())) {
        return 0;
    }
    return Hold(Store.subscribe(Filter, [this, Handler, Handle = NextHandle](const auto &Change) {
        if (!Handler.ExecuteIfBound(ToUnreal(Change))) {
            Connections.Remove(Handle);
        }
    }));
}

int64 UTallyEventNodes::WatchQuantity(const FString &Entity, const FString &Quantity, bool bPrefix,
                                      const FTallyQuantityHandler &Handler) {
    return Watch(NativeWorld.ledger(), TallyFilter<tally::QuantityKey>(Entity, Quantity, bPrefix), Handler);
}

int64 UTallyEventNodes::WatchThreshold(const FString &Entity, const FString &Quantity, int64 Threshold,
                                       const FTallyQuantityHandler &Handler) {
    return Watch(NativeWorld.ledger(), TallyFilter<tally::QuantityKey>(Entity, Quantity, false).threshold(Threshold),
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

template <typename FObserver, typename FBegin>
int64 UTallyEventNodes::Observe(const FObserver &Observer, FBegin Begin) {
    if (!AcceptDelegate(Observer.IsBound())) {
        return 0;
    }
    // Taken first, since the observer runs within Begin and may make connections of its own.
    const int64 Handle = NextHandle++;
    tally::Result<tally::Connection> Made = Begin([this, Observer, Handle](const auto &Value) {
        if (!Observer.ExecuteIfBound(ToUnreal(Value))) {
            Connections.Remove(Handle);
        }
    });
    if (!Succeeded(Made)) {
        return 0;
    }
    Connections.Add(Handle, MoveTemp(Made).value());
    return Handle;
}

int64 UTallyEventNodes::ObserveQuantity(const FString &Entity, const FString &Quantity,
                                        const FTallyQuantityObserver &Observer) {
    return Observe(Observer, [&](const auto &Tell) {
        return NativeWorld.ledger().observe(ToText(Entity), ToText(Quantity), Tell);
    });
}

int64 UTallyEventNodes::ObserveFlag(const FString &Flag, const FTallyFlagObserver &Observer) {
    return Observe(Observer, [&](const auto &Tell) { return NativeWorld.flags().observe(ToText(Flag), Tell); });
}

int64 UTallyEventNodes::ObserveAttributeBase(const FString &Entity, const FString &Attribute,
                                             const FTallyBaseObserver &Observer) {
    return Observe(Observer, [&](const auto &Tell) {
        return NativeWorld.attributes().observe_base(ToText(Entity), ToText(Attribute), Tell);
    });
}
