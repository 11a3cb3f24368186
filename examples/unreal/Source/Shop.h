#pragma once

#include "CoreMinimal.h"

class UTallySubsystem;

/** Whether the player can pay for an axe, and has room for it. */
bool CanBuyAxe(UTallySubsystem *Tally);
