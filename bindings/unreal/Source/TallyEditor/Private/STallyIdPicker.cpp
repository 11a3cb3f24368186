#include "STallyIdPicker.h"

#include "TallyEditorText.h"
#include "TallyGames.h"
#include "Widgets/Input/SComboButton.h"
#include "Widgets/Input/SSearchBox.h"
#include "Widgets/Layout/SBox.h"
#include "Widgets/SBoxPanel.h"
#include "Widgets/Text/STextBlock.h"
#include "Widgets/Views/STableRow.h"

// NOLINTBEGIN(performance-unnecessary-value-param): Slate's delegates pass a list's items by value.

void STallyIdPicker::Construct(const FArguments & /* Arguments */, const TSharedRef<SWidget> &TextBox,
                               tally::Store InStore, TFunction<void(const FString &)> InOnPicked) {
    Store = InStore;
    OnPicked = MoveTemp(InOnPicked);
    Button = SNew(SComboButton).ToolTipText(INVTEXT("Pick an id")).OnGetMenuContent(this, &STallyIdPicker::MakeMenu);

    const TSharedRef<SHorizontalBox> Line = SNew(SHorizontalBox);
    Line->AddSlot().VAlign(VAlign_Center)[TextBox];
    Line->AddSlot().AutoWidth().VAlign(VAlign_Center)[Button.ToSharedRef()];
    ChildSlot[Line];
}

TSharedRef<SWidget> STallyIdPicker::MakeMenu() {
    const TSharedRef<SSearchBox> SearchBox = SNew(SSearchBox)
                                                 .HintText(INVTEXT("Search ids"))
                                                 .OnTextChanged(this, &STallyIdPicker::Search)
                                                 .OnTextCommitted(this, &STallyIdPicker::PickOnlyMatch);
    Button->SetMenuContentWidgetToFocus(SearchBox);
    List = SNew(SListView<FChoice>)
               .ListItemsSource(&Choices)
               .OnGenerateRow(this, &STallyIdPicker::MakeRow)
               .OnMouseButtonClick(this, &STallyIdPicker::Pick);
    Search(FText());

    const TSharedRef<SVerticalBox> Menu = SNew(SVerticalBox);
    Menu->AddSlot().AutoHeight().Padding(4.0F)[SearchBox];
    Menu->AddSlot()[List.ToSharedRef()];
    Menu->AddSlot().AutoHeight().Padding(
        4.0F)[SNew(STextBlock).Text(this, &STallyIdPicker::GetSummary).AutoWrapText(true)];
    return SNew(SBox).WidthOverride(320.0F).HeightOverride(360.0F)[Menu];
}

TSharedRef<ITableRow> STallyIdPicker::MakeRow(FChoice Choice, const TSharedRef<STableViewBase> &Table) {
    std::string Line = Choice->name + (Choice->display_name.empty() ? "" : " (" + Choice->display_name + ")");
    if (Store == tally::Store::world) {
        Line = tally::unreal::NameOf(Choice->store) + ": " + Line;
    }
    const TSharedRef<SWidget> Label = SNew(STextBlock).Text(ToShown(Line)).ToolTipText(ToShown(Choice->description));
    return SNew(STableRow<FChoice>, Table)[Label];
}

void STallyIdPicker::Search(const FText &Words) {
    const auto Found = TallyIdChoices(Store, Words.ToString());
    Choices.Empty();
    for (const tally::IdChoice &Choice : Found.value_or({})) {
        Choices.Add(MakeShared<tally::IdChoice>(Choice));
    }
    Summary = ToShown(Found ? std::to_string(Choices.Num()) + " found" : Found.error().message);
    List->RequestListRefresh();
}

void STallyIdPicker::PickOnlyMatch(const FText &Words, ETextCommit::Type How) {
    if (How != ETextCommit::OnEnter) {
        return;
    }
    // A search box tells of the last keys only after a pause.
    Search(Words);
    if (Choices.Num() == 1) {
        Pick(Choices[0]);
    }
}

void STallyIdPicker::Pick(FChoice Choice) {
    Button->SetIsOpen(false);
    OnPicked(tally::unreal::ToString(Choice->name));
}

// NOLINTEND(performance-unnecessary-value-param)
