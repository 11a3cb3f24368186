#pragma once

#include "CoreMinimal.h"
#include "TallyNative.h"
#include "Widgets/DeclarativeSyntaxSupport.h"
#include "Widgets/SCompoundWidget.h"
#include "Widgets/Views/SListView.h"

class SComboButton;

/** Puts a searchable drop-down of ids beside a text box, in which any other id can still be typed. */
class STallyIdPicker : public SCompoundWidget {
public:
    SLATE_BEGIN_ARGS(STallyIdPicker) {}
    SLATE_END_ARGS()

    void Construct(const FArguments &Arguments, const TSharedRef<SWidget> &TextBox, tally::Store InStore,
                   TFunction<void(const FString &)> InOnPicked);

private:
    using FChoice = TSharedPtr<tally::IdChoice>;

    TSharedRef<SWidget> MakeMenu();
    TSharedRef<ITableRow> MakeRow(FChoice Choice, const TSharedRef<STableViewBase> &Table);
    FText GetSummary() const { return Summary; }
    void Search(const FText &Words);
    void PickOnlyMatch(const FText &Words, ETextCommit::Type How);
    void Pick(FChoice Choice);

    tally::Store Store = tally::Store::world;
    TFunction<void(const FString &)> OnPicked;
    TArray<FChoice> Choices;
    /** How many ids match, or why there are none to offer. */
    FText Summary;
    TSharedPtr<SComboButton> Button;
    TSharedPtr<SListView<FChoice>> List;
};
