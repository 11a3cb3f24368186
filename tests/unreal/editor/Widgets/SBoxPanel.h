#pragma once

#include "Widgets/DeclarativeSyntaxSupport.h"

enum EVerticalAlignment : uint8 { VAlign_Center };

namespace StandIn {

/** As in Unreal, only a horizontal box's slot has a width, and only a vertical one's a height. */
template <bool bHorizontal> class TBox : public SWidget {
public:
    SLATE_BEGIN_ARGS(TBox) {}
    SLATE_END_ARGS()

    struct FSlot {
        FSlot &AutoWidth() { return FillWidth(0); }
        FSlot &FillWidth(float) {
            static_assert(bHorizontal);
            return *this;
        }
        FSlot &AutoHeight() {
            static_assert(!bHorizontal);
            return *this;
        }
        FSlot &Padding(float) { return *this; }
        FSlot &VAlign(EVerticalAlignment) { return *this; }
        void operator[](const TSharedRef<SWidget> &Child) const { Owner->StandInChildren.push_back(Child); }

        SWidget *Owner;
    };

    void Construct(const FArguments &) {}
    FSlot AddSlot() { return {this}; }
};

} // namespace StandIn

using SHorizontalBox = StandIn::TBox<true>;
using SVerticalBox = StandIn::TBox<false>;
