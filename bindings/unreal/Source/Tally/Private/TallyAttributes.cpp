#include "TallyConversions.h"
#include "TallySubsystem.h"

double UTallySubsystem::GetAttribute(const FString &Entity, const FString &Attribute) const {
    return Take(NativeWorld.attributes().get(ToText(Entity), ToText(Attribute)));
}

FTallyExplanation UTallySubsystem::ExplainAttribute(const FString &Entity, const FString &Attribute) const {
    const tally::Explanation Found = Take(NativeWorld.attributes().explain(ToText(Entity), ToText(Attribute)));
    return {Found.base,
            ToArray(Found.modifiers),
            static_cast<int32>(Found.failed_providers),
            Found.combined,
            Found.minimum.has_value(),
            Found.minimum.value_or(0),
            Found.maximum.has_value(),
            Found.maximum.value_or(0),
            Found.value};
}

double UTallySubsystem::GetAttributeBase(const FString &Entity, const FString &Attribute) const {
    return Take(NativeWorld.attributes().get_base(ToText(Entity), ToText(Attribute)));
}

double UTallySubsystem::SetAttributeBase(const FString &Entity, const FString &Attribute, double Value) {
    return Take(NativeWorld.attributes().set_base(ToText(Entity), ToText(Attribute), Value));
}

double UTallySubsystem::AddAttributeBase(const FString &Entity, const FString &Attribute, double Delta) {
    return Take(NativeWorld.attributes().add_base(ToText(Entity), ToText(Attribute), Delta));
}

double UTallySubsystem::ResetAttributeBase(const FString &Entity, const FString &Attribute) {
    return Take(NativeWorld.attributes().reset_base(ToText(Entity), ToText(Attribute)));
}

TArray<FString> UTallySubsystem::ListAttributes() const { return ToArray(Take(NativeWorld.attributes().registered())); }

bool UTallySubsystem::AreAttributesDirty() const { return Take(NativeWorld.attributes().is_dirty()); }

bool UTallySubsystem::AreEntityAttributesDirty(const FString &Entity) const {
    return Take(NativeWorld.attributes().is_dirty(ToText(Entity)));
}

int64 UTallySubsystem::AttachProvider(const FString &Entity, const FTallyProvider &Provider) {
    if (!AcceptDelegate(Provider.IsBound())) {
        return 0;
    }
    const auto Provide = [this, Provider, Handle = NextHandle](const tally::Query &Query,
                                                               tally::ModifierSink &Sink) -> tally::Result<> {
        if (!IsInGameThread()) {
            return tally::failure("a provider delegate runs only on the game thread");
        }
        if (!Provider.IsBound()) {
            Connections.Remove(Handle);
            return {};
        }
        for (const FTallyModifier &Modifier : Provider.Execute(ToUnreal(Query))) {
            Sink.add({Modifier.Value, Modifier.Kind, Modifier.Order, tally::unreal::ToUtf8(Modifier.Source)});
        }
        return {};
    };
    return Hold(NativeWorld.attributes().attach(ToText(Entity), Provide));
}

bool UTallySubsystem::SetCombiner(const FString &Entity, const FTallyCombiner &Combiner) {
    if (!AcceptDelegate(Combiner.IsBound())) {
        return false;
    }
    const auto Combine = [Combiner](const tally::Query &Query, tally::Modifiers Modifiers) -> tally::Result<double> {
        if (!IsInGameThread()) {
            return tally::failure("a combiner delegate runs only on the game thread");
        }
        if (!Combiner.IsBound()) {
            return tally::failure("the combiner's object has been destroyed");
        }
        return Combiner.Execute(ToUnreal(Query), ToArray(Modifiers));
    };
    const tally::Attributes Attributes = NativeWorld.attributes();
    return Succeeded(Entity.IsEmpty() ? Attributes.set_combiner(Combine)
                                      : Attributes.set_combiner(ToText(Entity), Combine));
}

bool UTallySubsystem::ClearCombiner(const FString &Entity) {
    const tally::Attributes Attributes = NativeWorld.attributes();
    return Succeeded(Entity.IsEmpty() ? Attributes.clear_combiner() : Attributes.clear_combiner(ToText(Entity)));
}

bool UTallySubsystem::SetEntityParent(const FString &Child, const FString &Parent) {
    const tally::Attributes Attributes = NativeWorld.attributes();
    return Succeeded(Parent.IsEmpty() ? Attributes.clear_parent(ToText(Child))
                                      : Attributes.set_parent(ToText(Child), ToText(Parent)));
}
