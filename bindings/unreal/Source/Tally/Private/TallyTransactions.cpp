#include "TallyConversions.h"
#include "TallySubsystem.h"

namespace {

/** Null for a verb that is none of the enum's, as a Blueprint can make from a byte. */
const tally::Transaction *TallyAppend(tally::Transaction &Transaction, const FTallyStep &Step) {
    const tally::Text Entity = ToText(Step.Entity), Id = ToText(Step.Id);
    switch (Step.Verb) {
    case ETallyVerb::GetQuantity:
        return &Transaction.get(Entity, Id);
    case ETallyVerb::SetQuantity:
        return &Transaction.set(Entity, Id, Step.Amount);
    case ETallyVerb::AddQuantity:
        return &Transaction.add(Entity, Id, Step.Amount);
    case ETallyVerb::Spend:
        return &Transaction.spend(Entity, Id, Step.Amount);
    case ETallyVerb::Transfer:
        return &Transaction.transfer(Entity, ToText(Step.Payee), Id, Step.Amount);
    case ETallyVerb::ResetQuantity:
        return &Transaction.reset(Entity, Id);
    case ETallyVerb::GetFlag:
        return &Transaction.get_flag(Id);
    case ETallyVerb::SetFlag:
        return &Transaction.set_flag(Id, ToNative(Step.FlagValue));
    case ETallyVerb::RequireFlag:
        return &Transaction.require_flag(Id, ToNative(Step.FlagValue));
    case ETallyVerb::GetBase:
        return &Transaction.get_base(Entity, Id);
    case ETallyVerb::SetBase:
        return &Transaction.set_base(Entity, Id, Step.Base);
    case ETallyVerb::AddBase:
        return &Transaction.add_base(Entity, Id, Step.Base);
    case ETallyVerb::ResetBase:
        return &Transaction.reset_base(Entity, Id);
    case ETallyVerb::AddBaseSingle:
        return &Transaction.add_base_single(Entity, Id, static_cast<float>(Step.Base));
    case ETallyVerb::ApplyEffect:
        return &Transaction.apply_effect(Entity, Id, ToNative(Step.Application));
    case ETallyVerb::RemoveEffect:
        return &Transaction.remove_effect(Entity, Id);
    case ETallyVerb::RequireEffect:
        return &Transaction.require_effect(Entity, Id, Step.Amount);
    case ETallyVerb::Grant:
        return &Transaction.grant(Entity, Id, Step.Amount);
    case ETallyVerb::RequireAtLeast:
        return &Transaction.require_at_least(Entity, Id, Step.Amount);
    case ETallyVerb::RequireAtMost:
        return &Transaction.require_at_most(Entity, Id, Step.Amount);
    }
    return nullptr;
}

} // namespace

bool UTallySubsystem::ApplySteps(const TArray<FTallyStep> &Steps, TArray<FTallyValue> &Results, int32 &FailedStep,
                                 bool bDeferDelegates) {
    return RunSteps(Steps, bDeferDelegates ? tally::Delivery::queued : tally::Delivery::immediate, Results, FailedStep);
}

bool UTallySubsystem::CanApplySteps(const TArray<FTallyStep> &Steps, int32 &FailedStep) const {
    TArray<FTallyValue> Results;
    return RehearseSteps(Steps, Results, FailedStep);
}

bool UTallySubsystem::RehearseSteps(const TArray<FTallyStep> &Steps, TArray<FTallyValue> &Results,
                                    int32 &FailedStep) const {
    return RunSteps(Steps, std::nullopt, Results, FailedStep);
}

bool UTallySubsystem::RunSteps(const TArray<FTallyStep> &Steps, std::optional<tally::Delivery> Delivery,
                               TArray<FTallyValue> &Results, int32 &FailedStep) const {
    Results.Empty();
    tally::Transaction Transaction;
    for (FailedStep = 0; FailedStep < Steps.Num(); ++FailedStep) {
        if (!TallyAppend(Transaction, Steps[FailedStep])) {
            return Refuse("a step has an unknown verb");
        }
    }
    FailedStep = INDEX_NONE;
    const auto Applied = Delivery ? NativeForNow().apply(Transaction, *Delivery) : NativeWorld.rehearse(Transaction);
    if (Applied) {
        Results = ToArray(Applied.value());
    } else if (const std::optional<std::uint32_t> Step = Applied.error().step) {
        FailedStep = static_cast<int32>(*Step);
    }
    return Succeeded(Applied);
}
