#pragma once

#include "SGraphPin.h"
#include "Widgets/Input/SEditableTextBox.h"

class SGraphPinString : public SGraphPin {
public:
    SLATE_BEGIN_ARGS(SGraphPinString) {}
    SLATE_END_ARGS()

    void Construct(const FArguments &, UEdGraphPin *Pin) {
        GraphPinObj = Pin;
        ChildSlot[GetDefaultValueWidget()];
    }

protected:
    TSharedRef<SWidget> GetDefaultValueWidget() override {
        return SNew(SEditableTextBox)
            .Text(this, &SGraphPinString::GetTypeInValue)
            .OnTextCommitted(this, &SGraphPinString::SetTypeInValue);
    }

    FText GetTypeInValue() const { return FText::FromString(GraphPinObj->DefaultValue); }
    virtual void SetTypeInValue(const FText &Typed, ETextCommit::Type) { GraphPinObj->DefaultValue = Typed.ToString(); }
    bool GetDefaultValueIsReadOnly() const { return GraphPinObj->bDefaultValueIsReadOnly; }
};
