// The subsystem's life, and the nodes for the world as a whole.

#include "TallySubsystem.h"

#include "Misc/CoreDelegates.h"
#include "Misc/Paths.h"
#include "TallyConversions.h"
#include "TallyModule.h"

bool UTallySubsystem::ShouldCreateSubsystem(UObject *Outer) const {
    return FTallyModule::bHasLibrary && Super::ShouldCreateSubsystem(Outer);
}

void UTallySubsystem::Initialize(FSubsystemCollectionBase &Collection) {
    Super::Initialize(Collection);
    NativeHost = Take(tally::Host::create(
        [](std::string_view Message) { UE_LOG(LogTally, Error, TEXT("%s"), *tally::unreal::ToString(Message)); }));
    NativeWorld = Take(tally::World::create(NativeHost));
    if (!NativeWorld.raw() || !Succeeded(NativeWorld.bind_thread())) {
        return;
    }
    BroadcastReloads();
    TickerHandle =
        FTSTicker::GetCoreTicker().AddTicker(FTickerDelegate::CreateUObject(this, &UTallySubsystem::EachFrame));
    // A phone may end a suspended game without notice.
    BackgroundHandle =
        FCoreDelegates::ApplicationWillEnterBackgroundDelegate.AddLambda([] { tally::wait_for_tasks(); });

    const FString Definitions = TEXT("Config/TallyDefinitions.json");
    if (FPaths::FileExists(FPaths::Combine(FPaths::ProjectDir(), Definitions))) {
        DefineFromFile(Definitions);
    }
}

void UTallySubsystem::Deinitialize() {
    FTSTicker::GetCoreTicker().RemoveTicker(TickerHandle);
    FCoreDelegates::ApplicationWillEnterBackgroundDelegate.Remove(BackgroundHandle);
    Tasks.clear();
    Connections.Empty();
    EndRelays();
    NativeWorld = tally::World();
    // After the world, so that no owner is asked while the game is being torn down.
    Owners.clear();
    NativeHost = tally::Host();
    Super::Deinitialize();
}

bool UTallySubsystem::EachFrame(float /* DeltaSeconds */) {
    // This is no node, so its success leaves LastError alone.
    if (const tally::Result<> Dispatched = NativeWorld.dispatch(); !Dispatched) {
        Record(&Dispatched.error());
    }
    FinishTasks(/* bWait */ false);
    return true;
}

bool UTallySubsystem::ResetStore(ETallyStore Store) {
    return Succeeded(NativeWorld.reset(static_cast<tally::Store>(Store)));
}

bool UTallySubsystem::ResetKeeping(const TArray<FString> &Prefixes) {
    return Succeeded(NativeWorld.reset_keeping(ToNative(Prefixes)));
}

bool UTallySubsystem::ResetEntity(const FString &Entity) {
    return Succeeded(NativeForNow().reset_entity(ToText(Entity)));
}

bool UTallySubsystem::RemoveEntity(const FString &Entity) {
    return Succeeded(NativeForNow().remove_entity(ToText(Entity)));
}

int64 UTallySubsystem::EntityKey(const FString &Entity) {
    return static_cast<int64>(Take(NativeWorld.entity_key(ToText(Entity))));
}
