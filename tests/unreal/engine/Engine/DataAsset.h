#pragma once

#include "UObject/Object.h"

class UPrimaryDataAsset : public UObject {};
