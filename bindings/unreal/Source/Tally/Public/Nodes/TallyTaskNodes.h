#pragma once

#include <list>
#include <variant>

#include "CoreMinimal.h"
#include "Nodes/TallySlotNodes.h"

#include "TallyTaskNodes.generated.h"

/**
 * Saves and loads in the background, for the game thread. A save captures the world now; a load changes it in a later
 * frame. Each node calls OnDone once, in a later frame and in the order they began, whether or not it succeeded.
 */
UCLASS(Abstract)
class TALLY_API UTallyTaskNodes : public UTallySlotNodes {
    GENERATED_BODY()

public:
    UFUNCTION(BlueprintCallable, Category = "Tally|Slots", meta = (AutoCreateRefTerm = "Header,OnDone"))
    void AsyncSaveToSlot(const FString &Slot, const FTallySlotHeader &Header, const FTallyTaskHandler &OnDone);

    UFUNCTION(BlueprintCallable, Category = "Tally|Slots", meta = (AutoCreateRefTerm = "Header,OnDone"))
    void AsyncAutosave(const FString &Name, int32 Count, const FTallySlotHeader &Header,
                       const FTallyTaskHandler &OnDone);

    UFUNCTION(BlueprintCallable, Category = "Tally|Slots", meta = (AutoCreateRefTerm = "Options,OnDone"))
    void AsyncLoadFromSlot(const FString &Slot, const FTallyLoadOptions &Options, const FTallyTaskHandler &OnDone);

    UFUNCTION(BlueprintCallable, Category = "Tally|Saves", meta = (AutoCreateRefTerm = "OnDone"))
    void AsyncSaveToFile(const FString &Path, const FTallyTaskHandler &OnDone);

    UFUNCTION(BlueprintCallable, Category = "Tally|Saves", meta = (AutoCreateRefTerm = "Options,OnDone"))
    void AsyncLoadFromFile(const FString &Path, const FTallyLoadOptions &Options, const FTallyTaskHandler &OnDone);

    /** Whether a save or a load has yet to call its OnDone, for a spinner. */
    UFUNCTION(BlueprintPure, Category = "Tally|Saves")
    bool IsSavingOrLoading() const;

    /** Waits for all that have begun, and calls their OnDone now. Quitting needs no such call. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Saves")
    void FinishSavesAndLoads();

protected:
    void FinishTasks(bool bWait);

    struct FTask {
        /** An error stands for one that could not begin. */
        std::variant<tally::Error, tally::FileSaveTask, tally::SlotSaveTask, tally::LoadTask> Native;
        FTallyTaskHandler OnDone;
    };

    /** Emptying it waits for the saves, logs those that failed, and drops the loads. */
    std::list<FTask> Tasks;

private:
    template <typename FBegin> void Start(const FTallyTaskHandler &OnDone, FBegin Begin);
};
