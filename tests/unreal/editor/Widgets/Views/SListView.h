#pragma once

#include "Widgets/Views/STableRow.h"

/** As in Unreal, it reads its items in the frame after a request, and keeps the row of each that it had before. */
template <typename FItem> class SListView : public STableViewBase {
public:
    using FOnGenerateRow = TDelegate<TSharedRef<ITableRow>, FItem, const TSharedRef<STableViewBase> &>;
    using FOnMouseButtonClick = TDelegate<void, FItem>;

    SLATE_BEGIN_ARGS(SListView) {}
    SLATE_ARGUMENT(const TArray<FItem> *, ListItemsSource)
    SLATE_EVENT(FOnGenerateRow, OnGenerateRow)
    SLATE_EVENT(FOnMouseButtonClick, OnMouseButtonClick)
    SLATE_END_ARGS()

    void Construct(const FArguments &Arguments) {
        StandInFrame = [this, Arguments] {
            if (std::exchange(bRequested, false)) {
                Generate(Arguments);
            }
        };
    }

    void RequestListRefresh() { bRequested = true; }

private:
    void Generate(const FArguments &Arguments) {
        const TSharedRef<STableViewBase> Table(std::static_pointer_cast<STableViewBase>(shared_from_this()));
        const std::vector<TSharedRef<SWidget>> Earlier = std::exchange(StandInChildren, {});
        for (const FItem &Item : *Arguments.GivenListItemsSource) {
            const auto Index = static_cast<std::size_t>(std::find(Shown.begin(), Shown.end(), Item) - Shown.begin());
            StandInChildren.push_back(Index < Earlier.size()
                                          ? Earlier[Index]
                                          : TSharedRef<SWidget>(Arguments.GivenOnGenerateRow.Execute(Item, Table)));
            StandInChildren.back()->StandInClick = [Clicked = Arguments.GivenOnMouseButtonClick, Item] {
                Clicked.ExecuteIfBound(Item);
            };
        }
        Shown = *Arguments.GivenListItemsSource;
    }

    TArray<FItem> Shown;
    bool bRequested = true;
};
