#pragma once

#include "IPropertyTypeCustomization.h"

using FOnGetPropertyTypeCustomizationInstance = TDelegate<TSharedRef<IPropertyTypeCustomization>>;

struct IPropertyTypeIdentifier {
    virtual ~IPropertyTypeIdentifier() = default;
    virtual bool IsPropertyTypeCustomized(const IPropertyHandle &Property) const = 0;
};

/** Unlike Unreal's, it holds one layout for each type. */
struct FPropertyEditorModule {
    void RegisterCustomPropertyTypeLayout(const FName &Type, const FOnGetPropertyTypeCustomizationInstance &Make,
                                          const TSharedPtr<IPropertyTypeIdentifier> &Identifier) {
        StandInLayouts[Type] = {Make, Identifier};
    }

    void UnregisterCustomPropertyTypeLayout(const FName &Type, const TSharedPtr<IPropertyTypeIdentifier> &Identifier) {
        if (StandInLayouts.at(Type).second == Identifier) {
            StandInLayouts.erase(Type);
        }
    }

    std::map<FName, std::pair<FOnGetPropertyTypeCustomizationInstance, TSharedPtr<IPropertyTypeIdentifier>>>
        StandInLayouts;
};
