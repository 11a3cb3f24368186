#include "STallyLiveView.h"

#include <map>
#include <tuple>

#include "CoreGlobals.h"
#include "Framework/MultiBox/MultiBoxBuilder.h"
#include "TallyEditorText.h"
#include "Widgets/Input/SButton.h"
#include "Widgets/Input/SComboButton.h"
#include "Widgets/Input/SEditableTextBox.h"
#include "Widgets/Input/SSearchBox.h"
#include "Widgets/SBoxPanel.h"
#include "Widgets/Text/STextBlock.h"
#include "Widgets/Views/STableRow.h"

namespace {

constexpr float TallyGap = 2.0F;

template <typename FGet> TSharedRef<SWidget> TallyLabel(FGet Get) { return SNew(STextBlock).Text_Lambda(Get); }

template <typename FClick> TSharedRef<SWidget> TallyButton(const FText &Label, FClick Click) {
    return SNew(SButton).Text(Label).OnClicked_Lambda([Click] {
        Click();
        return FReply::Handled();
    });
}

/** Each widget has a share of the spare width or, with 0, only what it needs. */
TSharedRef<SWidget> TallyLine(std::initializer_list<std::pair<float, TSharedRef<SWidget>>> Cells) {
    const TSharedRef<SHorizontalBox> Line = SNew(SHorizontalBox);
    for (const auto &[Share, Widget] : Cells) {
        if (Share > 0) {
            Line->AddSlot().FillWidth(Share).Padding(TallyGap).VAlign(VAlign_Center)[Widget];
        } else {
            Line->AddSlot().AutoWidth().Padding(TallyGap).VAlign(VAlign_Center)[Widget];
        }
    }
    return Line;
}

/** A write that succeeds has nothing to say. */
tally::Result<std::string> TallyAnswer(const tally::Result<> &Written) {
    return Written ? tally::Result<std::string>(std::string()) : Written.error();
}

} // namespace

void STallyLiveView::Construct(const FArguments & /* Arguments */) {
    RowList = SNew(SListView<FRow>).ListItemsSource(&Rows).OnGenerateRow(this, &STallyLiveView::MakeRow);
    const auto MakeChange = [](const TSharedPtr<FText> &Change,
                               const TSharedRef<STableViewBase> &Table) -> TSharedRef<ITableRow> {
        return SNew(STableRow<TSharedPtr<FText>>, Table)[SNew(STextBlock).Text(*Change)];
    };
    ChangeList = SNew(SListView<TSharedPtr<FText>>).ListItemsSource(&Changes).OnGenerateRow_Lambda(MakeChange);

    const TSharedRef<SHorizontalBox> Lists = SNew(SHorizontalBox);
    Lists->AddSlot().FillWidth(2.0F).Padding(TallyGap)[RowList.ToSharedRef()];
    Lists->AddSlot().FillWidth(1.0F).Padding(TallyGap)[ChangeList.ToSharedRef()];
    const TSharedRef<SWidget> BottomLine = SNew(STextBlock).AutoWrapText(true).Text_Lambda([this] { return Answer; });

    const TSharedRef<SVerticalBox> Page = SNew(SVerticalBox);
    Page->AddSlot().AutoHeight()[MakeToolbar()];
    Page->AddSlot()[Lists];
    Page->AddSlot().AutoHeight()[MakeForm()];
    Page->AddSlot().AutoHeight().Padding(TallyGap)[BottomLine];
    ChildSlot[Page];

    constexpr float SecondsBetweenLooks = 0.25F;
    RegisterActiveTimer(SecondsBetweenLooks, FWidgetActiveTimerDelegate::CreateSP(this, &STallyLiveView::Refresh));
}

TSharedRef<SWidget> STallyLiveView::MakeToolbar() {
    const TSharedRef<SWidget> Game = SNew(SComboButton)
                                         .OnGetMenuContent(this, &STallyLiveView::MakeGameMenu)
                                         .ButtonContent()[TallyLabel([this] { return GameName; })];
    const TSharedRef<SWidget> Store =
        SNew(SComboButton)
            .OnGetMenuContent(this, &STallyLiveView::MakeStoreMenu)
            .ButtonContent()[TallyLabel([this] { return ToShown(tally::unreal::NameOf(Wanted.store)); })];
    const auto Search = [this](const FText &Words) { Wanted.search = tally::unreal::ToUtf8(Words.ToString()); };
    const auto Clear = [this] { Act([this](const tally::World &) { return TallyAnswer(Inspector.clear_recent()); }); };
    return TallyLine({{0.0F, Game},
                      {0.0F, Store},
                      {1.0F, SNew(SSearchBox).HintText(INVTEXT("Search")).OnTextChanged_Lambda(Search)},
                      {0.0F, TallyLabel([this] { return Summary; })},
                      {0.0F, TallyButton(INVTEXT("Clear changes"), Clear)}});
}

TSharedRef<SWidget> STallyLiveView::MakeGameMenu() {
    FMenuBuilder Menu(/* bInShouldCloseWindowAfterMenuSelection */ true, nullptr);
    for (const FTallyGame &Game : TallyRunningGames()) {
        const FUIAction Choose(FExecuteAction::CreateSP(this, &STallyLiveView::ChooseGame, Game.Instance));
        Menu.AddMenuEntry(FText::FromString(Game.Name), FText(), FSlateIcon(), Choose);
    }
    return Menu.MakeWidget();
}

TSharedRef<SWidget> STallyLiveView::MakeStoreMenu() {
    FMenuBuilder Menu(/* bInShouldCloseWindowAfterMenuSelection */ true, nullptr);
    for (std::size_t Index = 0; Index < std::size(tally::unreal::StoreNames); ++Index) {
        const auto Store = static_cast<tally::Store>(Index);
        const FUIAction Choose(FExecuteAction::CreateSP(this, &STallyLiveView::ChooseStore, Store));
        Menu.AddMenuEntry(ToShown(tally::unreal::NameOf(Store)), FText(), FSlateIcon(), Choose);
    }
    return Menu.MakeWidget();
}

TSharedRef<SWidget> STallyLiveView::MakeForm() {
    const TSharedRef<SEditableTextBox> Entity = SNew(SEditableTextBox).HintText(INVTEXT("Entity"));
    const TSharedRef<SEditableTextBox> Id = SNew(SEditableTextBox).HintText(INVTEXT("Id"));
    const TSharedRef<SEditableTextBox> Value = SNew(SEditableTextBox).HintText(INVTEXT("Value"));
    const auto Set = [this, Entity, Id, Value] {
        if (Wanted.store == tally::Store::world) {
            Answer = INVTEXT("Choose a store first, at the top.");
            return;
        }
        tally::ViewRow Row;
        Row.store = Wanted.store;
        Row.entity = tally::unreal::ToUtf8(Entity->GetText().ToString());
        Row.name = tally::unreal::ToUtf8(Id->GetText().ToString());
        Edit(Row, Value->GetText());
    };
    return TallyLine({{1.0F, Entity}, {1.0F, Id}, {1.0F, Value}, {0.0F, TallyButton(INVTEXT("Set"), Set)}});
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): Slate's delegates pass a list's items by value.
TSharedRef<ITableRow> STallyLiveView::MakeRow(FRow Row, const TSharedRef<STableViewBase> &Table) {
    const auto Colour = [Row] {
        return Row->is_stored ? FSlateColor::UseForeground() : FSlateColor::UseSubduedForeground();
    };
    const auto Commit = [this, Row](const FText &Typed, ETextCommit::Type How) {
        // Leaving the box commits too, with text that the game may have outdated.
        if (How == ETextCommit::OnEnter && Row->is_editable) {
            Edit(*Row, Typed);
        }
    };
    const auto Explain = [this, Row] {
        Act([Own = *Row](const tally::World &World) { return World.explain_value(Own.store, Own.entity, Own.name); });
    };
    const auto Reset = [this, Row] {
        Act([Own = *Row](const tally::World &World) {
            return TallyAnswer(World.reset_value(Own.store, Own.entity, Own.name));
        });
    };
    const TSharedRef<SWidget> Value = SNew(SEditableTextBox)
                                          .Text_Lambda([Row] { return ToShown(Row->text); })
                                          .IsReadOnly_Lambda([Row] { return !Row->is_editable; })
                                          .OnTextCommitted_Lambda(Commit);
    const TSharedRef<SWidget> Cells =
        TallyLine({{1.0F, SNew(STextBlock).Text(ToShown(tally::unreal::NameOf(Row->store)))},
                   {3.0F, SNew(STextBlock).Text(ToShown(Row->label)).ColorAndOpacity_Lambda(Colour)},
                   {2.0F, Value},
                   {2.0F, TallyLabel([Row] { return ToShown(Row->detail); })},
                   {0.0F, TallyButton(INVTEXT("Explain"), Explain)},
                   {0.0F, TallyButton(INVTEXT("Reset"), Reset)}});
    return SNew(STableRow<FRow>, Table)[Cells];
}

FTallyGame STallyLiveView::FindGame() const {
    FTallyGame Found;
    for (const FTallyGame &Game : TallyRunningGames()) {
        if (!Found.World || Game.Instance == ChosenInstance) {
            Found = Game;
        }
    }
    return Found;
}

EActiveTimerReturnType STallyLiveView::Refresh(double Now, float /* DeltaSeconds */) {
    const tally::Result<tally::LiveView> View = Look(Now);
    Summary = ToShown(View ? tally::unreal::CountOfRows(View.value()) : View.error().message);
    Show(View.value_or({}));
    return EActiveTimerReturnType::Continue;
}

tally::Result<tally::LiveView> STallyLiveView::Look(double Now) {
    const FTallyGame Game = FindGame();
    GameName = Game.World ? FText::FromString(Game.Name) : INVTEXT("No game");
    if (!Game.World) {
        Inspector = tally::Inspector();
        Inspected = 0;
        return tally::Error{tally::ErrorKind::invalid_handle, "Play in the editor to see its values."};
    }
    if (Game.World->raw() != Inspected) {
        tally::Result<tally::Inspector> Made = Game.World->create_inspector();
        if (!Made) {
            return Made.error();
        }
        Inspector = MoveTemp(Made).value();
        Inspected = Game.World->raw();
    }
    Wanted.time = Now;
    // Effective values run the game's providers, which must not run while a Blueprint stands at a breakpoint.
    Wanted.effective = !GIntraFrameDebuggingGameThread;
    return Inspector.look(Wanted);
}

void STallyLiveView::Show(const tally::LiveView &View) {
    // The list keeps the widgets of an item that stays, and with them whatever is being typed.
    const auto KeyOf = [](const tally::ViewRow &Row) { return std::make_tuple(Row.store, Row.entity, Row.name); };
    std::map<std::tuple<tally::Store, std::string, std::string>, FRow> Earlier;
    for (const FRow &Row : Rows) {
        Earlier[KeyOf(*Row)] = Row;
    }
    Rows.Empty();
    for (const tally::ViewRow &Fresh : View.rows) {
        FRow &Row = Earlier[KeyOf(Fresh)];
        if (!Row.IsValid()) {
            Row = MakeShared<tally::ViewRow>();
        }
        *Row = Fresh;
        Rows.Add(Row);
    }
    RowList->RequestListRefresh();

    Changes.Empty();
    for (const tally::RecentChange &Change : View.recent) {
        Changes.Add(MakeShared<FText>(ToShown(tally::unreal::LineOf(Change))));
    }
    ChangeList->RequestListRefresh();
}

void STallyLiveView::Edit(const tally::ViewRow &Row, const FText &Typed) {
    // Copies, since the tab goes on refreshing if a handler of the write meets a breakpoint.
    Act([Own = Row, Text = Typed.ToString()](const tally::World &World) {
        return TallyAnswer(World.edit_value(Own.store, Own.entity, Own.name, tally::unreal::ToText(Text)));
    });
}

void STallyLiveView::Act(FAction Action) {
    const FTallyGame Game = FindGame();
    if (!Game.World || Game.World->raw() != Inspected) {
        Answer = INVTEXT("That game is not running.");
        return;
    }
    const tally::Result<std::string> Outcome = Action(*Game.World);
    Answer = ToShown(Outcome ? Outcome.value() : Outcome.error().message);
}
