#pragma once

#include <functional>
#include <memory>

class UObject;

namespace StandIn {
inline const std::shared_ptr<bool> &Forever() {
    static const auto Life = std::make_shared<bool>();
    return Life;
}
} // namespace StandIn

/** As in Unreal, it holds its object weakly, and executing it unbound is fatal. */
template <typename FReturn, typename... FParameters> class TDelegate {
public:
    template <typename FObject, typename FMethod> static TDelegate CreateUObject(FObject *Object, FMethod Method) {
        TDelegate Delegate;
        Delegate.BindDynamic(Object, Method);
        return Delegate;
    }

    template <typename FLambda> static TDelegate CreateLambda(FLambda Lambda) {
        TDelegate Delegate;
        Delegate.Life = StandIn::Forever();
        Delegate.Call = std::move(Lambda);
        return Delegate;
    }

    static TDelegate CreateStatic(FReturn (*Function)(FParameters...)) { return CreateLambda(Function); }

    /** As in Unreal, the method takes exactly the delegate's parameters, and then the payload. */
    template <typename FObject, typename... FPayload>
    static TDelegate CreateSP(FObject *Object,
                              std::common_type_t<FReturn (FObject::*)(FParameters..., FPayload...)> Method,
                              FPayload... Payload) {
        TDelegate Delegate =
            CreateLambda([=](const FParameters &...Arguments) { return (Object->*Method)(Arguments..., Payload...); });
        Delegate.Life = Object->shared_from_this();
        return Delegate;
    }

    template <typename FObject> void BindDynamic(FObject *Object, FReturn (FObject::*Method)(FParameters...)) {
        Life = Object->StandInLife;
        Bound = Object;
        Call = [Object, Method](FParameters... Arguments) { return (Object->*Method)(Arguments...); };
    }

    bool IsBound() const { return !Life.expired(); }
    UObject *GetUObject() { return IsBound() ? Bound : nullptr; }

    FReturn Execute(const FParameters &...Arguments) const {
        if (!IsBound()) {
            std::abort();
        }
        return Call(Arguments...);
    }

    bool ExecuteIfBound(const FParameters &...Arguments) const {
        if (!IsBound()) {
            return false;
        }
        Call(Arguments...);
        return true;
    }

private:
    std::weak_ptr<const void> Life;
    UObject *Bound = nullptr;
    std::function<FReturn(FParameters...)> Call;
};

template <typename... FParameters> class TMulticastDelegate {
public:
    template <typename FObject, typename FMethod> void AddDynamic(FObject *Object, FMethod Method) {
        Listeners.emplace_back().BindDynamic(Object, Method);
    }

    /** Unlike Unreal's, it tells listeners apart by their objects alone. */
    template <typename FObject, typename FMethod> void AddUniqueDynamic(FObject *Object, FMethod Method) {
        if (std::none_of(Listeners.begin(), Listeners.end(),
                         [&](auto &Added) { return Added.GetUObject() == Object; })) {
            AddDynamic(Object, Method);
        }
    }

    void Clear() { Listeners.clear(); }
    bool IsBound() const { return !Listeners.empty(); }

    void Broadcast(FParameters... Arguments) const {
        for (const auto &Listener : decltype(Listeners)(Listeners)) {
            Listener.ExecuteIfBound(Arguments...);
        }
    }

private:
    std::vector<TDelegate<void, FParameters...>> Listeners;
};

struct FDelegateHandle {
    int64 StandInNumber = 0;
};

class FSimpleMulticastDelegate {
public:
    FDelegateHandle AddLambda(std::function<void()> Lambda) {
        Listeners[++Latest] = std::move(Lambda);
        return {Latest};
    }

    void Remove(FDelegateHandle Handle) { Listeners.erase(Handle.StandInNumber); }
    bool IsBound() const { return !Listeners.empty(); }

    void Broadcast() const {
        for (const auto &Listener : Listeners) {
            Listener.second();
        }
    }

private:
    int64 Latest = 0;
    std::map<int64, std::function<void()>> Listeners;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define DECLARE_DYNAMIC_DELEGATE_OneParam(Name, A, AName) using Name = TDelegate<void, A>
#define DECLARE_DYNAMIC_DELEGATE_RetVal(Return, Name) using Name = TDelegate<Return>
#define DECLARE_DYNAMIC_DELEGATE_RetVal_OneParam(Return, Name, A, AName) using Name = TDelegate<Return, A>
#define DECLARE_DYNAMIC_DELEGATE_RetVal_TwoParams(Return, Name, A, AName, B, BName) using Name = TDelegate<Return, A, B>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(Name, A, AName) using Name = TMulticastDelegate<A>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(Name, A, AName, B, BName) using Name = TMulticastDelegate<A, B>
// NOLINTEND(bugprone-macro-parentheses)
