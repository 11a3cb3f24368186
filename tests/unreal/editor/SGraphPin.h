#pragma once

#include "EdGraph/EdGraphPin.h"
#include "Widgets/SCompoundWidget.h"

class SGraphPin : public SCompoundWidget {
public:
    EVisibility GetDefaultValueVisibility() const {
        return GraphPinObj->LinkedTo.Num() > 0 ? EVisibility::Collapsed : EVisibility::Visible;
    }

protected:
    virtual TSharedRef<SWidget> GetDefaultValueWidget() = 0;

    UEdGraphPin *GraphPinObj = nullptr;
};
