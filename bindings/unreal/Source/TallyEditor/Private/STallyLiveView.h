#pragma once

#include "CoreMinimal.h"
#include "TallyGames.h"
#include "Widgets/DeclarativeSyntaxSupport.h"
#include "Widgets/SCompoundWidget.h"
#include "Widgets/Views/SListView.h"

/**
 * The editor's tab: a running game's values and recent changes, as the core's inspector gives them.
 *
 * It calls no node, so that the game's LastError and its own looks are left alone.
 */
class STallyLiveView : public SCompoundWidget {
public:
    SLATE_BEGIN_ARGS(STallyLiveView) {}
    SLATE_END_ARGS()

    void Construct(const FArguments &Arguments);

private:
    using FRow = TSharedPtr<tally::ViewRow>;
    using FAction = TFunctionRef<tally::Result<std::string>(const tally::World &)>;

    TSharedRef<SWidget> MakeToolbar();
    TSharedRef<SWidget> MakeGameMenu();
    TSharedRef<SWidget> MakeStoreMenu();
    TSharedRef<SWidget> MakeForm();
    TSharedRef<ITableRow> MakeRow(FRow Row, const TSharedRef<STableViewBase> &Table);

    void ChooseGame(int32 Instance) { ChosenInstance = Instance; }
    void ChooseStore(tally::Store Store) { Wanted.store = Store; }
    /** The chosen game, or else the first. It has no world if none is running. */
    FTallyGame FindGame() const;

    EActiveTimerReturnType Refresh(double Now, float DeltaSeconds);
    tally::Result<tally::LiveView> Look(double Now);
    void Show(const tally::LiveView &View);

    void Edit(const tally::ViewRow &Row, const FText &Typed);
    /** Runs an action on the world that is shown, and puts its answer or its error on the bottom line. */
    void Act(FAction Action);

    int32 ChosenInstance = INDEX_NONE;
    tally::Look Wanted;
    tally::Inspector Inspector;
    /** The world that Inspector records, and that the rows are of. */
    tally_world Inspected = 0;

    TArray<FRow> Rows;
    TArray<TSharedPtr<FText>> Changes;
    FText GameName;
    FText Summary;
    FText Answer;
    TSharedPtr<SListView<FRow>> RowList;
    TSharedPtr<SListView<TSharedPtr<FText>>> ChangeList;
};
