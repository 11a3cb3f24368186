#pragma once

#include "CoreMinimal.h"

struct FDetailWidgetRow;
struct IDetailChildrenBuilder;
struct IPropertyHandle;

struct IPropertyTypeCustomizationUtils {};

struct IPropertyTypeCustomization {
    virtual ~IPropertyTypeCustomization() = default;
    virtual void CustomizeHeader(TSharedRef<IPropertyHandle>, FDetailWidgetRow &,
                                 IPropertyTypeCustomizationUtils &) = 0;
    virtual void CustomizeChildren(TSharedRef<IPropertyHandle>, IDetailChildrenBuilder &,
                                   IPropertyTypeCustomizationUtils &) = 0;
};
