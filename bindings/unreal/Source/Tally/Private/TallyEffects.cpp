#include <algorithm>

#include "CoreGlobals.h"
#include "Nodes/TallyEffectNodes.h"
#include "TallyConversions.h"
#include "TallyEffectAsset.h"

tally::Result<tally::EffectKey> UTallyEffectNodes::Define(const FTallyEffectDefinition &Definition) const {
    using tally::unreal::ToUtf8;
    tally::EffectDefinition Converted{ToUtf8(Definition.Id),
                                      tally::unreal::UnlessZero(Definition.Duration),
                                      static_cast<std::uint32_t>(std::max(Definition.MaxStacks, 0)),
                                      {},
                                      tally::unreal::UnlessZero(Definition.Every),
                                      {},
                                      {},
                                      ToUtf8(Definition.DisplayName),
                                      ToUtf8(Definition.Description),
                                      ToNative(Definition.FormerIds),
                                      ToNative(Definition.Fields)};
    for (const FTallyEffectModifier &Modifier : Definition.Modifiers) {
        Converted.modifiers.push_back({ToUtf8(Modifier.Attribute), Modifier.Value, Modifier.Kind, Modifier.Order});
    }
    for (const FTallyQuantityAdd &Add : Definition.QuantityAdds) {
        Converted.quantity_adds.push_back({ToUtf8(Add.Quantity), Add.Amount});
    }
    for (const FTallyAttributeAdd &Add : Definition.AttributeAdds) {
        Converted.attribute_adds.push_back({ToUtf8(Add.Attribute), Add.Amount});
    }
    return NativeWorld.effects().define(Converted);
}

bool UTallyEffectNodes::DefineEffect(const FTallyEffectDefinition &Definition) { return Succeeded(Define(Definition)); }

bool UTallyEffectNodes::DefineEffectFromAsset(const UTallyEffectAsset *Asset) {
    if (!Asset) {
        return Refuse("there is no effect asset to register");
    }
    const tally::Result<tally::EffectKey> Defined = Define(Asset->Definition);
    return Defined ? Record(nullptr)
                   : Refuse((tally::unreal::ToUtf8(Asset->GetPathName()) + ": " + Defined.error().message).c_str(),
                            Defined.error().kind);
}

FTallyEffectDefinition UTallyEffectNodes::DescribeEffect(const FString &Effect) const {
    const tally::EffectDefinition Found = Take(NativeWorld.effects().describe(ToText(Effect)));
    const auto ToModifier = [](const tally::EffectModifier &From) {
        return FTallyEffectModifier{ToUnreal(From.attribute), From.value, From.kind, From.order};
    };
    const auto ToQuantityAdd = [](const auto &From) { return FTallyQuantityAdd{ToUnreal(From.name), From.amount}; };
    const auto ToAttributeAdd = [](const auto &From) { return FTallyAttributeAdd{ToUnreal(From.name), From.amount}; };
    return {ToUnreal(Found.name),
            Found.duration.value_or(0),
            static_cast<int32>(Found.max_stacks),
            ToArray(Found.modifiers, ToModifier),
            Found.every.value_or(0),
            ToArray(Found.quantity_adds, ToQuantityAdd),
            ToArray(Found.attribute_adds, ToAttributeAdd),
            ToUnreal(Found.display_name),
            ToUnreal(Found.description),
            ToArray(Found.former_ids),
            ToArray(Found.fields)};
}

TArray<FString> UTallyEffectNodes::ListEffects() const { return ToArray(Take(NativeWorld.effects().registered())); }

// An effect that ticks or ends also writes to other stores, so these go through NativeForNow.

int32 UTallyEffectNodes::ApplyEffect(const FString &Entity, const FString &Effect) {
    return static_cast<int32>(Take(NativeForNow().effects().apply(ToText(Entity), ToText(Effect))));
}

int32 UTallyEffectNodes::ApplyEffectWith(const FString &Entity, const FString &Effect,
                                         const FTallyApplication &Application) {
    return static_cast<int32>(
        Take(NativeForNow().effects().apply(ToText(Entity), ToText(Effect), ToNative(Application))));
}

int32 UTallyEffectNodes::ApplyEffectByKey(int64 Entity, int64 Effect, const FTallyApplication &Application) {
    const tally::Effects Effects = NativeForNow().effects();
    return static_cast<int32>(
        Take(Effects.apply(tally::EntityKey(Entity), tally::EffectKey(Effect), ToNative(Application))));
}

int64 UTallyEffectNodes::RemoveEffect(const FString &Entity, const FString &Effect) {
    return static_cast<int64>(Take(NativeForNow().effects().remove(ToText(Entity), ToText(Effect))));
}

int64 UTallyEffectNodes::RemoveEffectByKey(int64 Entity, int64 Effect) {
    return static_cast<int64>(
        Take(NativeForNow().effects().remove(tally::EntityKey(Entity), tally::EffectKey(Effect))));
}

int64 UTallyEffectNodes::RemoveEffectEverywhere(const FString &Effect) {
    return static_cast<int64>(Take(NativeForNow().effects().remove_everywhere(ToText(Effect))));
}

int64 UTallyEffectNodes::RemoveStacksOfSource(const FString &Entity, const FString &Effect, const FString &Source) {
    const tally::Effects Effects = NativeForNow().effects();
    return static_cast<int64>(Take(Entity.IsEmpty() ? Effects.remove_everywhere(ToText(Effect), ToText(Source))
                                                    : Effects.remove(ToText(Entity), ToText(Effect), ToText(Source))));
}

int64 UTallyEffectNodes::RemoveEffectsOfSource(const FString &Entity, const FString &Source) {
    const tally::Effects Effects = NativeForNow().effects();
    return static_cast<int64>(Take(Entity.IsEmpty() ? Effects.remove_source(ToText(Source))
                                                    : Effects.remove_source(ToText(Entity), ToText(Source))));
}

int64 UTallyEffectNodes::RemoveAllEffects(const FString &Entity) {
    return static_cast<int64>(Take(NativeForNow().effects().remove_all(ToText(Entity))));
}

bool UTallyEffectNodes::AdvanceClock(double Elapsed, double DayLength) {
    return Succeeded(NativeForNow().advance(Elapsed, DayLength));
}

void UTallyEffectNodes::FeedFrame(double Elapsed, double DayLength) {
    // A replica's time comes from its server.
    if (GFrameCounter < FirstUnfedFrame || NativeWorld.is_replica().value_or(false)) {
        return;
    }
    FirstUnfedFrame = GFrameCounter + 1;
    // Success is not recorded, which would clear the LastError of the game's latest node.
    if (const tally::Result<> Advanced = NativeForNow().advance(Elapsed, DayLength); !Advanced) {
        Record(&Advanced.error());
    }
}

int32 UTallyEffectNodes::GetEffectStacks(const FString &Entity, const FString &Effect) const {
    return static_cast<int32>(Take(NativeWorld.effects().stacks(ToText(Entity), ToText(Effect))));
}

double UTallyEffectNodes::GetEffectRemaining(const FString &Entity, const FString &Effect) const {
    return Take(NativeWorld.effects().remaining(ToText(Entity), ToText(Effect)));
}

TArray<FTallyActiveEffect> UTallyEffectNodes::ListActiveEffects(const FString &Entity) const {
    const auto ToRow = [](const tally::ActiveEffect &From) {
        return FTallyActiveEffect{ToUnreal(From.entity),
                                  ToUnreal(From.effect),
                                  static_cast<int32>(From.status.stacks),
                                  From.status.remaining,
                                  From.status.until_tick,
                                  ToUnreal(From.source),
                                  From.scale};
    };
    const tally::Effects Effects = NativeWorld.effects();
    return ToArray(Take(Entity.IsEmpty() ? Effects.active() : Effects.active(ToText(Entity))), ToRow);
}

int64 UTallyEffectNodes::EffectKey(const FString &Effect) const {
    return static_cast<int64>(Take(NativeWorld.effects().key(ToText(Effect))));
}

int32 UTallyEffectNodes::GetEffectStacksByKey(int64 Entity, int64 Effect) const {
    return static_cast<int32>(Take(NativeWorld.effects().stacks(tally::EntityKey(Entity), tally::EffectKey(Effect))));
}

double UTallyEffectNodes::GetEffectRemainingByKey(int64 Entity, int64 Effect) const {
    return Take(NativeWorld.effects().remaining(tally::EntityKey(Entity), tally::EffectKey(Effect)));
}
