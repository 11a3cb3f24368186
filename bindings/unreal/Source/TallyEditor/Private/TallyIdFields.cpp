#include "TallyIdFields.h"

#include "DetailWidgetRow.h"
#include "EdGraph/EdGraphNode.h"
#include "EdGraph/EdGraphPin.h"
#include "EdGraphSchema_K2.h"
#include "KismetPins/SGraphPinString.h"
#include "PropertyHandle.h"
#include "STallyIdPicker.h"
#include "TallyViewText.h"

namespace {

constexpr const TCHAR *TallyIdKey = TEXT("TallyId");

class STallyIdPin : public SGraphPinString {
public:
    SLATE_BEGIN_ARGS(STallyIdPin) {}
    SLATE_END_ARGS()

    void Construct(const FArguments & /* Arguments */, UEdGraphPin *Pin, tally::Store InStore) {
        Store = InStore;
        SGraphPinString::Construct(SGraphPinString::FArguments(), Pin);
    }

protected:
    virtual TSharedRef<SWidget> GetDefaultValueWidget() override {
        // As if it were typed, which can be undone.
        const auto Type = [this](const FString &Id) { SetTypeInValue(FText::FromString(Id), ETextCommit::OnEnter); };
        return SNew(STallyIdPicker, SGraphPinString::GetDefaultValueWidget(), Store, Type)
            .Visibility(this, &SGraphPin::GetDefaultValueVisibility)
            .IsEnabled(!GetDefaultValueIsReadOnly());
    }

private:
    tally::Store Store = tally::Store::world;
};

} // namespace

TSharedPtr<SGraphPin> FTallyIdPinFactory::CreatePin(UEdGraphPin *Pin) const {
    if (Pin->Direction != EGPD_Input || Pin->PinType.PinCategory != UEdGraphSchema_K2::PC_String ||
        Pin->PinType.IsContainer()) {
        return nullptr;
    }
    const FString Store = Pin->GetOwningNode()->GetPinMetaData(Pin->PinName, TallyIdKey);
    if (Store.IsEmpty()) {
        return nullptr;
    }
    return SNew(STallyIdPin, Pin, tally::unreal::StoreNamed(Store));
}

bool FTallyIdIdentifier::IsPropertyTypeCustomized(const IPropertyHandle &Property) const {
    return Property.HasMetaData(TallyIdKey);
}

void FTallyIdCustomization::CustomizeHeader(TSharedRef<IPropertyHandle> Property, FDetailWidgetRow &Row,
                                            IPropertyTypeCustomizationUtils & /* Utilities */) {
    const tally::Store Store = tally::unreal::StoreNamed(Property->GetMetaData(TallyIdKey));
    const auto Set = [Property](const FString &Id) { Property->SetValue(Id); };
    const TSharedRef<SWidget> Picker = SNew(STallyIdPicker, Property->CreatePropertyValueWidget(), Store, Set);
    Row.NameContent()[Property->CreatePropertyNameWidget()];
    Row.ValueContent().MinDesiredWidth(200.0F)[Picker];
}
