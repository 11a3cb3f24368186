#include "Nodes/TallyAttributeNodes.h"
#include "TallyConversions.h"

namespace {

tally::Bound TallyNativeBound(const FTallyBound &From) {
    if (From.Kind == ETallyBoundKind::Attribute) {
        return tally::unreal::ToUtf8(From.Attribute);
    }
    return From.Kind == ETallyBoundKind::Fixed ? tally::Bound(From.Value) : tally::Bound();
}

FTallyBound TallyUnrealBound(const tally::Bound &From) {
    if (const std::string *Attribute = std::get_if<std::string>(&From)) {
        return {ETallyBoundKind::Attribute, 0, ToUnreal(*Attribute)};
    }
    const double *Fixed = std::get_if<double>(&From);
    return Fixed ? FTallyBound{ETallyBoundKind::Fixed, *Fixed, {}} : FTallyBound();
}

} // namespace

bool UTallyAttributeNodes::DefineAttribute(const FTallyAttributeDefinition &Definition) {
    using tally::unreal::ToUtf8;
    if (Definition.Minimum.Kind > ETallyBoundKind::Attribute || Definition.Maximum.Kind > ETallyBoundKind::Attribute) {
        return Refuse("the kind of a bound is unknown");
    }
    return Succeeded(NativeWorld.attributes().define(
        {ToUtf8(Definition.Id), Definition.DefaultBase, TallyNativeBound(Definition.Minimum),
         TallyNativeBound(Definition.Maximum), ToUtf8(Definition.DisplayName), ToUtf8(Definition.Description),
         ToNative(Definition.FormerIds), ToNative(Definition.Fields)}));
}

FTallyAttributeDefinition UTallyAttributeNodes::DescribeAttribute(const FString &Attribute) const {
    const tally::AttributeDefinition Found = Take(NativeWorld.attributes().describe(ToText(Attribute)));
    return {ToUnreal(Found.name),
            Found.default_base,
            TallyUnrealBound(Found.minimum),
            TallyUnrealBound(Found.maximum),
            ToUnreal(Found.display_name),
            ToUnreal(Found.description),
            ToArray(Found.former_ids),
            ToArray(Found.fields)};
}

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

TArray<FString> UTallyAttributeNodes::ListAttributesBoundsFirst() const {
    return ToArray(Take(NativeWorld.attributes().bounds_first()));
}

TArray<FString> UTallyAttributeNodes::ListAttributes() const {
    return ToArray(Take(NativeWorld.attributes().registered()));
}

TArray<FTallyAttributeEntry> UTallyAttributeNodes::ListAttributeBases(const FString &Entity) const {
    const tally::Attributes Attributes = NativeWorld.attributes();
    return ToArray(Take(Entity.IsEmpty() ? Attributes.touched() : Attributes.touched(ToText(Entity))));
}

TArray<FString> UTallyAttributeNodes::ListAttributeEntities() const {
    return ToArray(Take(NativeWorld.attributes().entities()));
}

bool UTallyAttributeNodes::AreAttributesDirty() const { return Take(NativeWorld.attributes().is_dirty()); }

bool UTallyAttributeNodes::AreEntityAttributesDirty(const FString &Entity) const {
    return Take(NativeWorld.attributes().is_dirty(ToText(Entity)));
}

int64 UTallyAttributeNodes::AttachProvider(const FString &Entity, const FTallyProvider &Provider) {
    if (!AcceptDelegate(Provider.IsBound())) {
        return 0;
    }
    const int64 Handle = NextHandle++;
    const auto Provide = [this, Provider, Handle](const tally::Query &Query,
                                                  tally::ModifierSink &Sink) -> tally::Result<> {
        if (!IsInGameThread()) {
            return tally::failure("a provider delegate runs only on the game thread");
        }
        if (!Provider.IsBound()) {
            Connections.Remove(Handle);
            return {};
        }
        for (const FTallyModifier &Modifier : Provider.Execute(ToUnreal(Query))) {
            Sink.add({Modifier.Value, Modifier.Kind, Modifier.Order, tally::unreal::ToUtf8(Modifier.Source),
                      static_cast<std::uint64_t>(Modifier.Tag)});
        }
        return {};
    };
    return Hold(Handle, NativeWorld.attributes().attach(ToText(Entity), Provide));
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

double UTallyAttributeNodes::ResetAttributeBaseByKey(int64 Entity, int64 Attribute) {
    const tally::Attributes Attributes = Writing(ETallyStore::Attributes).attributes();
    return Take(Attributes.reset_base(tally::EntityKey(Entity), tally::AttributeKey(Attribute)));
}
