// Gives the picker to each string pin and property whose metadata has TallyId, which names a store.

#pragma once

#include "CoreMinimal.h"
#include "EdGraphUtilities.h"
#include "IPropertyTypeCustomization.h"
#include "PropertyEditorModule.h"

// Unreal's own GetOptions would not do: it passes over string pins, and what it does not list cannot be typed.

class FTallyIdPinFactory : public FGraphPanelPinFactory {
public:
    virtual TSharedPtr<SGraphPin> CreatePin(UEdGraphPin *Pin) const override;
};

class FTallyIdIdentifier : public IPropertyTypeIdentifier {
public:
    virtual bool IsPropertyTypeCustomized(const IPropertyHandle &Property) const override;
};

class FTallyIdCustomization : public IPropertyTypeCustomization {
public:
    static TSharedRef<IPropertyTypeCustomization> Make() { return MakeShared<FTallyIdCustomization>(); }

    virtual void CustomizeHeader(TSharedRef<IPropertyHandle> Property, FDetailWidgetRow &Row,
                                 IPropertyTypeCustomizationUtils &Utilities) override;
    virtual void CustomizeChildren(TSharedRef<IPropertyHandle>, IDetailChildrenBuilder &,
                                   IPropertyTypeCustomizationUtils &) override {}
};
