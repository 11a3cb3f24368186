#include "Nodes/TallyAttributeNodes.h"
#include "TallyConversions.h"

double UTallyAttributeNodes::GetAttribute(const FString &Entity, const FString &Attribute) const {
    return Take(NativeWorld.attributes().get(ToText(Entity), ToText(Attribute)));
}

FTallyExplanation UTallyAttributeNodes::ExplainAttribute(const FString &Entity, const FString &Attribute) const {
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

double UTallyAttributeNodes::GetAttributeBase(const FString &Entity, const FString &Attribute) const {
    return Take(NativeWorld.attributes().get_base(ToText(Entity), ToText(Attribute)));
}

double UTallyAttributeNodes::SetAttributeBase(const FString &Entity, const FString &Attribute, double Value) {
    return Take(Writing(ETallyStore::Attributes).attributes().set_base(ToText(Entity), ToText(Attribute), Value));
}

double UTallyAttributeNodes::AddAttributeBase(const FString &Entity, const FString &Attribute, double Delta) {
    return Take(Writing(ETallyStore::Attributes).attributes().add_base(ToText(Entity), ToText(Attribute), Delta));
}

double UTallyAttributeNodes::ResetAttributeBase(const FString &Entity, const FString &Attribute) {
    return Take(Writing(ETallyStore::Attributes).attributes().reset_base(ToText(Entity), ToText(Attribute)));
}

bool UTallyAttributeNodes::SettleAttributes(const FString &Entity) {
    return Succeeded(Writing(ETallyStore::Attributes).attributes().settle(ToText(Entity)));
}

TArray<FString> UTallyAttributeNodes::ListAttributes() const {
    return ToArray(Take(NativeWorld.attributes().registered()));
}

bool UTallyAttributeNodes::AreAttributesDirty() const { return Take(NativeWorld.attributes().is_dirty()); }

bool UTallyAttributeNodes::AreEntityAttributesDirty(const FString &Entity) const {
    return Take(NativeWorld.attributes().is_dirty(ToText(Entity)));
}

int64 UTallyAttributeNodes::AttachProvider(const FString &Entity, const FTallyProvider &Provider) {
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

bool UTallyAttributeNodes::SetCombiner(const FString &Entity, const FTallyCombiner &Combiner) {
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

bool UTallyAttributeNodes::SetCombinerRule(const FString &Entity, ETallyCombinerRule Rule) {
    if (Rule > ETallyCombinerRule::FlatThenPercent) {
        return Refuse("the combiner rule is unknown");
    }
    const tally_combiner_fn Combine = Rule == ETallyCombinerRule::Additive ? tally::additive : tally::flat_then_percent;
    const tally::Attributes Attributes = NativeWorld.attributes();
    return Succeeded(Entity.IsEmpty() ? Attributes.set_combiner(Combine)
                                      : Attributes.set_combiner(ToText(Entity), Combine));
}

bool UTallyAttributeNodes::ClearCombiner(const FString &Entity) {
    const tally::Attributes Attributes = NativeWorld.attributes();
    return Succeeded(Entity.IsEmpty() ? Attributes.clear_combiner() : Attributes.clear_combiner(ToText(Entity)));
}

bool UTallyAttributeNodes::SetEntityParent(const FString &Child, const FString &Parent) {
    const tally::Attributes Attributes = NativeWorld.attributes();
    return Succeeded(Parent.IsEmpty() ? Attributes.clear_parent(ToText(Child))
                                      : Attributes.set_parent(ToText(Child), ToText(Parent)));
}

float UTallyAttributeNodes::AddAttributeBaseSingle(const FString &Entity, const FString &Attribute, float Delta) {
    return static_cast<float>(
        Take(Writing(ETallyStore::Attributes).attributes().add_base_single(ToText(Entity), ToText(Attribute), Delta)));
}

int64 UTallyAttributeNodes::AttributeKey(const FString &Attribute) const {
    return static_cast<int64>(Take(NativeWorld.attributes().key(ToText(Attribute))));
}

double UTallyAttributeNodes::GetAttributeByKey(int64 Entity, int64 Attribute) const {
    return Take(NativeWorld.attributes().get(tally::EntityKey(Entity), tally::AttributeKey(Attribute)));
}

double UTallyAttributeNodes::GetAttributeBaseByKey(int64 Entity, int64 Attribute) const {
    return Take(NativeWorld.attributes().get_base(tally::EntityKey(Entity), tally::AttributeKey(Attribute)));
}

double UTallyAttributeNodes::SetAttributeBaseByKey(int64 Entity, int64 Attribute, double Value) {
    return Take(Writing(ETallyStore::Attributes)
                    .attributes()
                    .set_base(tally::EntityKey(Entity), tally::AttributeKey(Attribute), Value));
}

double UTallyAttributeNodes::AddAttributeBaseByKey(int64 Entity, int64 Attribute, double Delta) {
    return Take(Writing(ETallyStore::Attributes)
                    .attributes()
                    .add_base(tally::EntityKey(Entity), tally::AttributeKey(Attribute), Delta));
}
