#pragma once

#include "CoreMinimal.h"

namespace StandIn {
/** Its address stands for the class, since there is no RTTI. */
template <typename T> inline char ClassOf = 0;
inline uint32 ObjectsMade = 0;
} // namespace StandIn

template <typename T> using TObjectPtr = T *;

template <typename T> T *Cast(UObject *Object);

class UObject {
public:
    UObject() = default;
    UObject(const UObject &) = delete;
    UObject &operator=(const UObject &) = delete;
    virtual ~UObject() = default;

    template <typename T> T *GetTypedOuter() const {
        return !StandInOuter || Cast<T>(StandInOuter) ? Cast<T>(StandInOuter) : StandInOuter->GetTypedOuter<T>();
    }

    UObject *GetOuter() const { return StandInOuter; }
    uint32 GetUniqueID() const { return StandInNumber; }
    FString GetPathName() const { return StandInPath; }

    uint32 StandInNumber = ++StandIn::ObjectsMade;
    FString StandInPath;
    /** What delegates watch. */
    std::shared_ptr<UObject *> StandInLife = std::make_shared<UObject *>(this);
    /** In place of garbage collection, an object lasts as long as its outer. */
    std::vector<std::unique_ptr<UObject>> StandInInners;
    UObject *StandInOuter = nullptr;
    /** Set by the classes that the plugin casts to. */
    const char *StandInClass = nullptr;
};

template <typename T> T *Cast(UObject *Object) {
    return Object && Object->StandInClass == &StandIn::ClassOf<T> ? static_cast<T *>(Object) : nullptr;
}

template <typename T> T *NewObject(UObject *Outer) {
    UObject *Made = Outer->StandInInners.emplace_back(std::make_unique<T>()).get();
    Made->StandInOuter = Outer;
    return static_cast<T *>(Made);
}
