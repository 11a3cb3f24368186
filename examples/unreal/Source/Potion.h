#pragma once

#include "CoreMinimal.h"

class UTallySubsystem;

/** Pays for a potion and drinks it, or does neither. */
bool BuyPotion(UTallySubsystem *Tally);
