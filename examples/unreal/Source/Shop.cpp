#include "Shop.h"

#include "TallySubsystem.h"

bool CanBuyAxe(UTallySubsystem *Tally) {
    const int64 Price = Tally->GetIntField(ETallyStore::Ledger, TEXT("axe"), TEXT("price"), /* Fallback */ 0);
    const FTallyStep Pay{ETallyVerb::Spend, TEXT("player"), TEXT("gold"), {}, Price, {}};
    const FTallyStep Goods{ETallyVerb::Grant, TEXT("player"), TEXT("axe"), {}, 1, {}};
    int32 FailedStep = INDEX_NONE;
    return Tally->CanApplySteps({Pay, Goods}, FailedStep);
}
