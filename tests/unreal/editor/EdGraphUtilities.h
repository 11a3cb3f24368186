#pragma once

#include "SGraphPin.h"

struct FGraphPanelPinFactory {
    virtual ~FGraphPanelPinFactory() = default;
    virtual TSharedPtr<SGraphPin> CreatePin(UEdGraphPin *Pin) const = 0;
};

struct FEdGraphUtilities {
    static void RegisterVisualPinFactory(const TSharedPtr<FGraphPanelPinFactory> &Factory) {
        StandInFactories.Add(Factory);
    }
    static void UnregisterVisualPinFactory(const TSharedPtr<FGraphPanelPinFactory> &Factory) {
        StandInFactories.Remove(Factory);
    }

    static inline TArray<TSharedPtr<FGraphPanelPinFactory>> StandInFactories;
};
