#include "Nodes/TallyTaskNodes.h"
#include "TallyModule.h"
#include "TallyPaths.h"
#include "TallySaveConversions.h"

namespace {

bool TallyIsReady(const tally::Error &) { return true; }
template <typename T> bool TallyIsReady(const tally::Task<T> &Task) { return Task.ready(); }

FTallyTaskResult TallyFinish(const tally::Error &Failure) {
    return {false, ToUnreal(Failure.message), {}, {}, ToUnreal(Failure.kind)};
}

template <typename T> FTallyTaskResult TallyFinish(tally::Task<T> &Task) {
    const tally::Result<T> Outcome = Task.get();
    if (!Outcome) {
        // OnDone gets the cause, and LastError stays with the latest node.
        UE_LOG(LogTally, Error, TEXT("%s"), *ToUnreal(Outcome.error().message));
        return TallyFinish(Outcome.error());
    }
    FTallyTaskResult Result{true, {}, {}, {}};
    if constexpr (std::is_same_v<T, tally::LoadReport>) {
        Result.Report = ToUnreal(Outcome.value());
    } else if constexpr (std::is_same_v<T, std::string>) {
        Result.Slot = ToUnreal(Outcome.value());
    }
    return Result;
}

} // namespace

template <typename FBegin> void UTallyTaskNodes::Start(const FTallyTaskHandler &OnDone, FBegin Begin) {
    if (!IsInGameThread()) {
        Refuse("only the game thread may begin a save or a load in the background");
    } else if (auto Begun = Begin(); Succeeded(Begun)) {
        Tasks.push_back({MoveTemp(Begun).value(), OnDone});
    } else {
        Tasks.push_back({Begun.error(), OnDone});
    }
}

void UTallyTaskNodes::AsyncSaveToSlot(const FString &Slot, const FTallySlotHeader &Header,
                                      const FTallyTaskHandler &OnDone) {
    Start(OnDone, [&] { return Slots().begin_save(NativeWorld, ToText(Slot), ToNative(Header)); });
}

void UTallyTaskNodes::AsyncAutosave(const FString &Name, int32 Count, const FTallySlotHeader &Header,
                                    const FTallyTaskHandler &OnDone) {
    Start(OnDone, [&] { return Slots().begin_autosave(NativeWorld, ToText(Name), Rotation(Count), ToNative(Header)); });
}

void UTallyTaskNodes::AsyncLoadFromSlot(const FString &Slot, const FTallyLoadOptions &Options,
                                        const FTallyTaskHandler &OnDone) {
    Start(OnDone, [&] { return Slots().begin_load(NativeWorld, ToText(Slot), ToNative(Options)); });
}

void UTallyTaskNodes::AsyncSaveToFile(const FString &Path, const FTallyTaskHandler &OnDone) {
    Start(OnDone, [&] { return NativeWorld.begin_save_file(ToText(tally::unreal::SavePath(Path))); });
}

void UTallyTaskNodes::AsyncLoadFromFile(const FString &Path, const FTallyLoadOptions &Options,
                                        const FTallyTaskHandler &OnDone) {
    Start(OnDone,
          [&] { return NativeWorld.begin_load_file(ToText(tally::unreal::SavePath(Path)), ToNative(Options)); });
}

bool UTallyTaskNodes::IsSavingOrLoading() const {
    return IsInGameThread() ? Record(nullptr) && !Tasks.empty()
                            : Refuse("only the game thread may ask about its saves and loads");
}

void UTallyTaskNodes::FinishSavesAndLoads() {
    if (!IsInGameThread()) {
        Refuse("only the game thread may finish saves and loads");
        return;
    }
    FinishTasks(/* bWait */ true);
    Record(nullptr);
}

void UTallyTaskNodes::FinishTasks(bool bWait) {
    // A task that OnDone begins waits for the next call, or a handler that retries would never let the frame end.
    for (std::size_t Left = Tasks.size(); Left > 0 && !Tasks.empty(); --Left) {
        if (!bWait && !std::visit([](const auto &Native) { return TallyIsReady(Native); }, Tasks.front().Native)) {
            return;
        }
        FTask Task = MoveTemp(Tasks.front());
        Tasks.pop_front();
        const FTallyTaskResult Result = std::visit([](auto &Native) { return TallyFinish(Native); }, Task.Native);
        Task.OnDone.ExecuteIfBound(Result);
    }
}
