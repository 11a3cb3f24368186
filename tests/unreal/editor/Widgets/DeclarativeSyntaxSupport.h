#pragma once

#include "Widgets/SWidget.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define SLATE_ARGUMENT(Type, Name)                                                                                     \
    Type Given##Name{};                                                                                                \
    FArguments &Name(Type const &Value) { return Given##Name = Value, static_cast<FArguments &>(*this); }

#define SLATE_ATTRIBUTE(Type, Name)                                                                                    \
    TAttribute<Type> Given##Name;                                                                                      \
    FArguments &Name##_Lambda(const TAttribute<Type> &Get) {                                                           \
        return Given##Name = Get, static_cast<FArguments &>(*this);                                                    \
    }                                                                                                                  \
    FArguments &Name(const Type &Value) {                                                                              \
        return Name##_Lambda([Value] { return Value; });                                                               \
    }                                                                                                                  \
    template <typename FObject> FArguments &Name(FObject *Object, std::common_type_t<Type (FObject::*)() const> Get) { \
        return Name##_Lambda([Object, Get] { return (Object->*Get)(); });                                              \
    }

#define SLATE_EVENT(Type, Name)                                                                                        \
    SLATE_ARGUMENT(Type, Name)                                                                                         \
    template <typename FLambda> FArguments &Name##_Lambda(const FLambda &Lambda) {                                     \
        return Name(Type::CreateLambda(Lambda));                                                                       \
    }                                                                                                                  \
    template <typename FObject, typename FMethod> FArguments &Name(FObject *Object, FMethod Method) {                  \
        return Name(Type::CreateSP(Object, Method));                                                                   \
    }

#define SLATE_DEFAULT_SLOT()                                                                                           \
    FArguments &operator[](const TSharedRef<SWidget> &Child) { return this->GivenChildren.push_back(Child), *this; }

#define SLATE_BEGIN_ARGS(Widget)                                                                                       \
    struct FArguments : TSlateBaseNamedArgs<FArguments> {                                                              \
        FArguments()
#define SLATE_END_ARGS()                                                                                               \
    }                                                                                                                  \
    ;

// The last argument is there because C++17 wants one after the widget's name.
#define SNew(...) STAND_IN_NEW(__VA_ARGS__, nullptr)
#define STAND_IN_NEW(Widget, ...) StandIn::Declare<Widget>(__VA_ARGS__) <<= Widget::FArguments()
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): as in Unreal.
template <typename FArguments> struct TSlateBaseNamedArgs {
    SLATE_ATTRIBUTE(EVisibility, Visibility)
    SLATE_ATTRIBUTE(bool, IsEnabled)
    SLATE_ATTRIBUTE(FText, ToolTipText)

    std::vector<TSharedRef<SWidget>> GivenChildren;
};

namespace StandIn {

template <typename FWidget, typename... FRequired> struct TDeclaration {
    using FArguments = typename FWidget::FArguments; // NOLINT(readability-redundant-typename): C++17 needs it.

    TSharedRef<FWidget> operator<<=(const FArguments &Arguments) const {
        const TSharedRef<FWidget> Widget = MakeShared<FWidget>();
        Widget->StandInVisibility = Arguments.GivenVisibility;
        Widget->StandInIsEnabled = Arguments.GivenIsEnabled;
        Widget->StandInToolTip = Arguments.GivenToolTipText;
        Widget->StandInChildren = Arguments.GivenChildren;
        Construct(*Widget, Arguments, std::make_index_sequence<sizeof...(FRequired) - 1>());
        return Widget;
    }

    template <std::size_t... Index>
    void Construct(FWidget &Widget, const FArguments &Arguments, std::index_sequence<Index...>) const {
        Widget.Construct(Arguments, std::get<Index>(Required)...);
    }

    std::tuple<FRequired...> Required;
};

template <typename FWidget, typename... FRequired>
TDeclaration<FWidget, FRequired...> Declare(const FRequired &...Required) {
    return {{Required...}};
}

} // namespace StandIn
