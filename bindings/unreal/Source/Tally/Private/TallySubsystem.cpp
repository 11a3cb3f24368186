// The subsystem's life, and the nodes for the world as a whole.

#include "TallySubsystem.h"

#include "Misc/CoreDelegates.h"
#include "Misc/Paths.h"
#include "TallyConversions.h"
#include "TallyModule.h"

bool UTallySubsystem::ShouldCreateSubsystem(UObject *Outer) const {
    return tally::unreal::HasLibrary() && Super::ShouldCreateSubsystem(Outer);
}

void UTallySubsystem::Initialize(FSubsystemCollectionBase &Collection) {
    Super::Initialize(Collection);
    NativeHost = Take(tally::Host::create(
        [](std::string_view Message) { UE_LOG(LogTally, Error, TEXT("%s"), *tally::unreal::ToString(Message)); }));
    const FString Definitions = tally::unreal::DefinitionsFile;
    if (Begin(NativeHost) && FPaths::FileExists(FPaths::Combine(FPaths::ProjectDir(), Definitions))) {
        DefineFromFile(Definitions);
    }
}

void UTallySubsystem::Deinitialize() {
    End();
    NativeHost = tally::Host();
    Super::Deinitialize();
}

bool UTallySubsystem::Begin(const tally::Host &Host) {
    SharedHost = &Host;
    NativeWorld = Take(tally::World::create(Host));
    if (!NativeWorld.raw() || !Succeeded(NativeWorld.bind_thread())) {
        return false;
    }
    BroadcastReloads();
    TickerHandle =
        FTSTicker::GetCoreTicker().AddTicker(FTickerDelegate::CreateUObject(this, &UTallySubsystem::EachFrame));
    // A phone may end a suspended game without notice.
    BackgroundHandle =
        FCoreDelegates::ApplicationWillEnterBackgroundDelegate.AddLambda([] { tally::wait_for_tasks(); });
    return true;
}

void UTallySubsystem::End() {
    for (UTallySubsystem *Other : OtherWorlds) {
        Other->End();
    }
    OtherWorlds.Empty();
    EndInspector();
    FTSTicker::GetCoreTicker().RemoveTicker(TickerHandle);
    FCoreDelegates::ApplicationWillEnterBackgroundDelegate.Remove(BackgroundHandle);
    Tasks.clear();
    Connections.Empty();
    EndRelays();
    NativeWorld = tally::World();
    // After the world, so that no owner is asked while the game is being torn down.
    Owners.clear();
}

UTallySubsystem *UTallySubsystem::CreateWorld() {
    if (!IsInGameThread() || !NativeWorld.raw()) {
        Refuse("only the game thread may make a world, and only through one that has not ended");
        return nullptr;
    }
    // A subsystem's outer must be a game instance.
    UTallySubsystem *Other = NewObject<UTallySubsystem>(GetOuter());
    if (!Other->Begin(*SharedHost)) {
        Refuse("the new world could not begin");
        return nullptr;
    }
    OtherWorlds.Add(Other);
    Record(nullptr);
    return Other;
}

bool UTallySubsystem::EndWorld(UTallySubsystem *Other) {
    if (!IsInGameThread()) {
        return Refuse("only the game thread may end a world");
    }
    if (OtherWorlds.Remove(Other) == 0) {
        return Refuse("that world has ended, or did not come from this one's CreateWorld");
    }
    Other->End();
    return Record(nullptr);
}

bool UTallySubsystem::DispatchChanges() { return Succeeded(NativeWorld.dispatch()); }

bool UTallySubsystem::EachFrame(float DeltaSeconds) {
    // Success is not recorded, which would clear the LastError of the game's latest node.
    if (const tally::Result<> Dispatched = NativeWorld.dispatch(); !Dispatched) {
        Record(&Dispatched.error());
    }
    FinishTasks(/* bWait */ false);
    RefreshLiveView(DeltaSeconds);
    return true;
}

bool UTallySubsystem::ResetStore(ETallyStore Store) { return Succeeded(NativeWorld.reset(ToNative(Store))); }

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

FString UTallySubsystem::EntityName(int64 Entity) const {
    return ToUnreal(Take(NativeWorld.entity_name(tally::EntityKey(Entity))));
}
