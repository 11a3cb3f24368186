#include "Nodes/TallyConsumptionNodes.h"
#include "TallyConversions.h"

bool UTallyConsumptionNodes::AddConsumption(const FString &Resource, int64 Amount) {
    return Succeeded(NativeWorld.consumption().add(ToText(Resource), Amount));
}

bool UTallyConsumptionNodes::AddConsumptions(const TArray<int32> &Amounts) {
    return Succeeded(NativeWorld.consumption().add_all({Amounts.GetData(), static_cast<std::size_t>(Amounts.Num())}));
}

int64 UTallyConsumptionNodes::GetConsumption(const FString &Resource) const {
    return Take(NativeWorld.consumption().get(ToText(Resource)));
}

bool UTallyConsumptionNodes::UpdateConsumption() { return Succeeded(NativeWorld.consumption().update()); }

int64 UTallyConsumptionNodes::AdvanceConsumption(int64 Ticks) {
    if (Ticks < 0) {
        Refuse("the number of ticks is negative");
        return 0;
    }
    return static_cast<int64>(Take(NativeWorld.consumption().advance(static_cast<std::uint64_t>(Ticks))));
}

TArray<FString> UTallyConsumptionNodes::ListResources() const {
    return ToArray(Take(NativeWorld.consumption().registered()));
}

int64 UTallyConsumptionNodes::ResourceKey(const FString &Resource) const {
    return static_cast<int64>(Take(NativeWorld.consumption().key(ToText(Resource))));
}

bool UTallyConsumptionNodes::AddConsumptionByKey(int64 Resource, int64 Amount) {
    return Succeeded(NativeWorld.consumption().add(tally::ResourceKey(Resource), Amount));
}

int64 UTallyConsumptionNodes::GetConsumptionByKey(int64 Resource) const {
    return Take(NativeWorld.consumption().get(tally::ResourceKey(Resource)));
}
