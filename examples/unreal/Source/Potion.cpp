#include "Potion.h"

#include "TallySubsystem.h"

bool BuyPotion(UTallySubsystem *Tally) {
    Tally->SetCombinerRule(/* Entity */ TEXT(""), ETallyCombinerRule::FlatThenPercent);

    const FTallyStep Pay{ETallyVerb::Spend, TEXT("player"), TEXT("gold"), {}, /* Amount */ 20, {}};
    const FTallyStep Drink{ETallyVerb::ApplyEffect, TEXT("player"), TEXT("haste"), {}, 0, {}};
    TArray<FTallyValue> Results;
    int32 FailedStep = INDEX_NONE;
    return Tally->ApplySteps({Pay, Drink}, Results, FailedStep);
}
