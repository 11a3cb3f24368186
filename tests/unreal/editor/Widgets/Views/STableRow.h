#pragma once

#include "Widgets/DeclarativeSyntaxSupport.h"

class ITableRow : public SWidget {};
class STableViewBase : public SWidget {};

template <typename FItem> class STableRow : public ITableRow {
public:
    SLATE_BEGIN_ARGS(STableRow) {}
    SLATE_DEFAULT_SLOT()
    SLATE_END_ARGS()

    void Construct(const FArguments &, const TSharedRef<STableViewBase> &) {}
};
