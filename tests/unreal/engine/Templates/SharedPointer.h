#pragma once

#include <memory>

/** As in Unreal, it is never null, and a TSharedPtr becomes one only by ToSharedRef. */
template <typename T> class TSharedRef {
public:
    explicit TSharedRef(std::shared_ptr<T> Object) : StandInObject(std::move(Object)) {
        if (!StandInObject) {
            std::abort();
        }
    }
    template <typename FOther> TSharedRef(const TSharedRef<FOther> &Other) : StandInObject(Other.StandInObject) {}

    T *operator->() const { return StandInObject.get(); }
    T &operator*() const { return *StandInObject; }

    std::shared_ptr<T> StandInObject;
};

template <typename T> class TSharedPtr {
public:
    TSharedPtr(std::nullptr_t = nullptr) {}
    template <typename FOther> TSharedPtr(const TSharedRef<FOther> &Other) : StandInObject(Other.StandInObject) {}

    T *operator->() const { return StandInObject.get(); }
    T &operator*() const { return *StandInObject; }
    bool operator==(const TSharedPtr &Other) const { return StandInObject == Other.StandInObject; }
    bool IsValid() const { return StandInObject != nullptr; }
    TSharedRef<T> ToSharedRef() const { return TSharedRef<T>(StandInObject); }

    std::shared_ptr<T> StandInObject;
};

template <typename T> using TSharedFromThis = std::enable_shared_from_this<T>;

template <typename T, typename... FArguments> TSharedRef<T> MakeShared(FArguments &&...Arguments) {
    return TSharedRef<T>(std::make_shared<T>(std::forward<FArguments>(Arguments)...));
}
