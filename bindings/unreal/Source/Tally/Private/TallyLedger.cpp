#include "Nodes/TallyLedgerNodes.h"
#include "TallyConversions.h"

bool UTallyLedgerNodes::DefineQuantity(const FTallyQuantityDefinition &Definition) {
    using tally::unreal::ToUtf8;
    const tally::QuantityDefinition Converted{
        ToUtf8(Definition.Id),
        Definition.Initial,
        Definition.bHasMinimum ? std::optional<std::int64_t>(Definition.Minimum) : std::nullopt,
        Definition.bHasMaximum ? std::optional<std::int64_t>(Definition.Maximum) : std::nullopt,
        ToUtf8(Definition.DisplayName),
        ToUtf8(Definition.Description),
        ToUtf8(Definition.Category),
        ToUtf8(Definition.Icon),
        ToNative(Definition.FormerIds)};
    return Succeeded(NativeWorld.ledger().define(Converted));
}

FTallyQuantityDefinition UTallyLedgerNodes::DescribeQuantity(const FString &Quantity) const {
    const tally::QuantityDefinition Found = Take(NativeWorld.ledger().describe(ToText(Quantity)));
    return {ToUnreal(Found.name),         Found.initial,
            Found.minimum.has_value(),    Found.minimum.value_or(0),
            Found.maximum.has_value(),    Found.maximum.value_or(0),
            ToUnreal(Found.display_name), ToUnreal(Found.description),
            ToUnreal(Found.category),     ToUnreal(Found.icon),
            ToArray(Found.former_ids)};
}

int64 UTallyLedgerNodes::GetQuantity(const FString &Entity, const FString &Quantity) const {
    return Take(NativeWorld.ledger().get(ToText(Entity), ToText(Quantity)));
}

int64 UTallyLedgerNodes::SetQuantity(const FString &Entity, const FString &Quantity, int64 Value) {
    return Take(Writing(ETallyStore::Ledger).ledger().set(ToText(Entity), ToText(Quantity), Value));
}

int64 UTallyLedgerNodes::AddQuantity(const FString &Entity, const FString &Quantity, int64 Delta) {
    return Take(Writing(ETallyStore::Ledger).ledger().add(ToText(Entity), ToText(Quantity), Delta));
}

bool UTallyLedgerNodes::TrySpend(const FString &Entity, const FString &Quantity, int64 Amount) {
    return Take(Writing(ETallyStore::Ledger).ledger().try_spend(ToText(Entity), ToText(Quantity), Amount));
}

bool UTallyLedgerNodes::Transfer(const FString &Payer, const FString &Payee, const FString &Quantity, int64 Amount) {
    return Take(Writing(ETallyStore::Ledger).ledger().transfer(ToText(Payer), ToText(Payee), ToText(Quantity), Amount));
}

int64 UTallyLedgerNodes::ResetQuantity(const FString &Entity, const FString &Quantity) {
    return Take(Writing(ETallyStore::Ledger).ledger().reset(ToText(Entity), ToText(Quantity)));
}

TArray<FString> UTallyLedgerNodes::ListQuantities(const FString &Category) const {
    const tally::Ledger Ledger = NativeWorld.ledger();
    return ToArray(Take(Category.IsEmpty() ? Ledger.registered() : Ledger.registered(ToText(Category))));
}

TArray<FTallyQuantityEntry> UTallyLedgerNodes::ListTouched(const FString &Entity) const {
    const tally::Ledger Ledger = NativeWorld.ledger();
    return ToArray(Take(Entity.IsEmpty() ? Ledger.touched() : Ledger.touched(ToText(Entity))));
}

TArray<FTallyQuantityEntry> UTallyLedgerNodes::ListColumn(const FString &Quantity) const {
    return ToArray(Take(NativeWorld.ledger().column(ToText(Quantity))));
}

TArray<FString> UTallyLedgerNodes::ListEntities() const { return ToArray(Take(NativeWorld.ledger().entities())); }

int64 UTallyLedgerNodes::QuantityKey(const FString &Quantity) const {
    return static_cast<int64>(Take(NativeWorld.ledger().key(ToText(Quantity))));
}

int64 UTallyLedgerNodes::GetQuantityByKey(int64 Entity, int64 Quantity) const {
    return Take(NativeWorld.ledger().get(tally::EntityKey(Entity), tally::QuantityKey(Quantity)));
}

int64 UTallyLedgerNodes::SetQuantityByKey(int64 Entity, int64 Quantity, int64 Value) {
    return Take(
        Writing(ETallyStore::Ledger).ledger().set(tally::EntityKey(Entity), tally::QuantityKey(Quantity), Value));
}

int64 UTallyLedgerNodes::AddQuantityByKey(int64 Entity, int64 Quantity, int64 Delta) {
    return Take(
        Writing(ETallyStore::Ledger).ledger().add(tally::EntityKey(Entity), tally::QuantityKey(Quantity), Delta));
}

/** Only the library reads through the result, and to it these types are all the same eight bytes. */
template <typename FItem, typename FArray> static tally::Span<FItem> TallySpan(FArray &Array) {
    return {reinterpret_cast<FItem *>(Array.GetData()), static_cast<std::size_t>(Array.Num())};
}

TArray<int64> UTallyLedgerNodes::AddQuantities(const TArray<int64> &Entities, const TArray<int64> &Quantities,
                                               const TArray<int64> &Deltas) {
    TArray<int64> Values;
    Values.SetNumZeroed(Deltas.Num());
    if (!Succeeded(Writing(ETallyStore::Ledger)
                       .ledger()
                       .add_batch(TallySpan<const tally::EntityKey>(Entities),
                                  TallySpan<const tally::QuantityKey>(Quantities),
                                  TallySpan<const std::int64_t>(Deltas), TallySpan<std::int64_t>(Values)))) {
        Values.Empty();
    }
    return Values;
}

bool UTallyLedgerNodes::TrySpendByKey(int64 Entity, int64 Quantity, int64 Amount) {
    return Take(Writing(ETallyStore::Ledger)
                    .ledger()
                    .try_spend(tally::EntityKey(Entity), tally::QuantityKey(Quantity), Amount));
}

bool UTallyLedgerNodes::TransferByKey(int64 Payer, int64 Payee, int64 Quantity, int64 Amount) {
    return Take(Writing(ETallyStore::Ledger)
                    .ledger()
                    .transfer(tally::EntityKey(Payer), tally::EntityKey(Payee), tally::QuantityKey(Quantity), Amount));
}
