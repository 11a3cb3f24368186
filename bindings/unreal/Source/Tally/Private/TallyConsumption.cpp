#include "Nodes/TallyConsumptionNodes.h"
#include "TallyConversions.h"

static_assert(static_cast<int>(ETallySmoothing::Classic) == static_cast<int>(tally::Smoothing::classic));

bool UTallyConsumptionNodes::DefineResource(const FTallyResourceDefinition &Definition) {
    return Succeeded(NativeWorld.consumption().define(ToText(Definition.Id), ToNative(Definition.FormerIds),
                                                      ToNative(Definition.Fields)));
}

bool UTallyConsumptionNodes::ConfigureConsumption(const FTallyConsumptionSettings &Settings) {
    const auto Ticks = static_cast<std::uint32_t>(Settings.TicksPerDay),
               Updates = static_cast<std::uint32_t>(Settings.UpdatesPerDay);
    if (Ticks != Settings.TicksPerDay || Updates != Settings.UpdatesPerDay) {
        return Refuse("the ticks and the updates per day must be from 0 to 4294967295");
    }
    return Succeeded(NativeWorld.consumption().configure(
        {static_cast<tally::Smoothing>(Settings.Rule), Ticks, Updates, Settings.Blend}));
}

FTallyConsumptionSettings UTallyConsumptionNodes::GetConsumptionSettings() const {
    const tally::ConsumptionSettings Found = Take(NativeWorld.consumption().settings());
    return {static_cast<ETallySmoothing>(Found.rule), Found.ticks_per_day, Found.updates_per_day, Found.blend};
}

bool UTallyConsumptionNodes::AddConsumption(const FString &Resource, int64 Amount) {
    return Succeeded(NativeWorld.consumption().add(ToText(Resource), Amount));
}

bool UTallyConsumptionNodes::AddConsumptions(const TArray<int32> &Amounts) {
    return Succeeded(NativeWorld.consumption().add_all(ToSpan<const std::int32_t>(Amounts)));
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

int64 UTallyConsumptionNodes::TicksUntilConsumptionUpdate() const {
    return static_cast<int64>(Take(NativeWorld.consumption().ticks_until_update()));
}

FTallyCounter UTallyConsumptionNodes::GetCounter(const FString &Resource) const {
    const tally::Counter Found = Take(NativeWorld.consumption().counter(ToText(Resource)));
    return {Found.accumulator, Found.smoothed, Found.started};
}

bool UTallyConsumptionNodes::SetCounter(const FString &Resource, const FTallyCounter &Counter) {
    return Succeeded(NativeWorld.consumption().set_counter(ToText(Resource),
                                                           {Counter.Accumulator, Counter.Smoothed, Counter.bStarted}));
}

bool UTallyConsumptionNodes::ReadConsumptions(TArray<int32> &Accumulators, TArray<int32> &Rates) const {
    const tally::Consumption Consumption = NativeWorld.consumption();
    const auto Count = static_cast<int32>(Consumption.read_all({}, {}).value_or(0));
    Accumulators.SetNumZeroed(Count);
    Rates.SetNumZeroed(Count);
    return Succeeded(Consumption.read_all(ToSpan<std::int32_t>(Accumulators), ToSpan<std::int32_t>(Rates)));
}

bool UTallyConsumptionNodes::LoadConsumptions(const TArray<int32> &Accumulators, const TArray<int32> &Rates) {
    return Succeeded(NativeWorld.consumption().load_arrays(ToSpan<const std::int32_t>(Accumulators),
                                                           ToSpan<const std::int32_t>(Rates)));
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
