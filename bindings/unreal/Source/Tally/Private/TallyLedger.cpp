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
        ToNative(Definition.FormerIds),
        ToNative(Definition.Fields)};
    return Succeeded(NativeWorld.ledger().define(Converted));
}

FTallyQuantityDefinition UTallyLedgerNodes::DescribeQuantity(const FString &Quantity) const {
    const tally::QuantityDefinition Found = Take(NativeWorld.ledger().describe(ToText(Quantity)));
    return {ToUnreal(Found.name),         Found.initial,
            Found.minimum.has_value(),    Found.minimum.value_or(0),
            Found.maximum.has_value(),    Found.maximum.value_or(0),
            ToUnreal(Found.display_name), ToUnreal(Found.description),
            ToUnreal(Found.category),     ToUnreal(Found.icon),
            ToArray(Found.former_ids),    ToArray(Found.fields)};
}

int64 UTallyLedgerNodes::GetQuantity(const FString &Entity, const FString &Quantity) const {
    return Take(NativeWorld.ledger().get(ToText(Entity), ToText(Quantity)));
}

bool UTallyLedgerNodes::TryGetQuantity(const FString &Entity, const FString &Quantity, int64 &Value) const {
    const std::optional<std::int64_t> Found = Take(NativeWorld.ledger().try_get(ToText(Entity), ToText(Quantity)));
    Value = Found.value_or(0);
    return Found.has_value();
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

int64 UTallyLedgerNodes::ResetQuantityByKey(int64 Entity, int64 Quantity) {
    return Take(Writing(ETallyStore::Ledger).ledger().reset(tally::EntityKey(Entity), tally::QuantityKey(Quantity)));
}

template <typename FBatch>
TArray<int64> UTallyLedgerNodes::WriteBatch(FBatch Batch, const TArray<int64> &Entities,
                                            const TArray<int64> &Quantities, const TArray<int64> &Amounts) {
    TArray<int64> Values;
    Values.SetNumZeroed(Amounts.Num());
    const tally::Ledger Ledger = Writing(ETallyStore::Ledger).ledger();
    if (!Succeeded((Ledger.*Batch)(ToSpan<const tally::EntityKey>(Entities),
                                   ToSpan<const tally::QuantityKey>(Quantities), ToSpan<const std::int64_t>(Amounts),
                                   ToSpan<std::int64_t>(Values)))) {
        Values.Empty();
    }
    return Values;
}

TArray<int64> UTallyLedgerNodes::AddQuantities(const TArray<int64> &Entities, const TArray<int64> &Quantities,
                                               const TArray<int64> &Deltas) {
    return WriteBatch(&tally::Ledger::add_batch, Entities, Quantities, Deltas);
}

TArray<int64> UTallyLedgerNodes::SetQuantities(const TArray<int64> &Entities, const TArray<int64> &Quantities,
                                               const TArray<int64> &Values) {
    return WriteBatch(&tally::Ledger::set_batch, Entities, Quantities, Values);
}

TArray<int64> UTallyLedgerNodes::SpendQuantities(const TArray<int64> &Entities, const TArray<int64> &Quantities,
                                                 const TArray<int64> &Amounts) {
    return WriteBatch(&tally::Ledger::spend_batch, Entities, Quantities, Amounts);
}

TArray<int64> UTallyLedgerNodes::GetQuantities(const TArray<int64> &Entities, const TArray<int64> &Quantities) const {
    TArray<int64> Values;
    Values.SetNumZeroed(Entities.Num());
    if (!Succeeded(NativeWorld.ledger().get_batch(ToSpan<const tally::EntityKey>(Entities),
                                                  ToSpan<const tally::QuantityKey>(Quantities),
                                                  ToSpan<std::int64_t>(Values)))) {
        Values.Empty();
    }
    return Values;
}
