#pragma once

#include <atomic>

#include "CoreMinimal.h"
#include "Misc/ScopeLock.h"
#include "TallyNative.h"

/**
 * The subscription behind one multicast delegate, held only while that may be bound.
 *
 * Unreal gives no notice of a bind, so this is updated before each write.
 */
class FTallyRelay {
public:
    /** With bForGood, later updates leave the subscription alone. */
    template <typename FSubscribe> tally::Result<> Update(bool bWanted, bool bForGood, FSubscribe Subscribe) {
        const EState Next = bForGood ? EState::OnForGood : bWanted ? EState::On : EState::Off;
        if (State == Next || State == EState::OnForGood) {
            return {};
        }
        const FScopeLock Held(&Lock);
        if (State == EState::OnForGood) {
            return {};
        }
        if (Next == EState::Off) {
            Connection.cancel();
        } else if (State == EState::Off) {
            tally::Result<tally::Connection> Made = Subscribe();
            if (!Made) {
                return Made.error();
            }
            Connection = MoveTemp(Made).value();
        }
        State = Next;
        return {};
    }

    void End() {
        const FScopeLock Held(&Lock);
        Connection.cancel();
        State = EState::Off;
    }

private:
    enum class EState : uint8 { Off, On, OnForGood };

    std::atomic<EState> State{EState::Off};
    FCriticalSection Lock;
    tally::Connection Connection;
};
