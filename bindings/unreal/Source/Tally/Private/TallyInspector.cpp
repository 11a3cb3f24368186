#include "Engine/Engine.h"
#include "HAL/PlatformTime.h"
#include "Nodes/TallyInspectorNodes.h"
#include "TallyConversions.h"
#include "TallyViewText.h"

static_assert(static_cast<int>(ETallyKind::String) == static_cast<int>(tally::ValueKind::string));

namespace {

constexpr float TallyRefreshSeconds = 0.25F;

std::string TallyViewText(const tally::LiveView &View) {
    std::string Text = "Tally: " + tally::unreal::CountOfRows(View);
    tally::Store Heading = tally::Store::world;
    for (const tally::ViewRow &Row : View.rows) {
        if (std::exchange(Heading, Row.store) != Row.store) {
            Text += "\n" + tally::unreal::NameOf(Row.store);
        }
        Text += "\n  " + Row.label + " = " + Row.text + (Row.detail.empty() ? "" : " (" + Row.detail + ")");
    }
    Text += View.recent.empty() ? "" : "\nrecent";
    for (const tally::RecentChange &Change : View.recent) {
        Text += "\n  " + tally::unreal::LineOf(Change);
    }
    return Text;
}

} // namespace

tally::Result<tally::LiveView> UTallyInspectorNodes::LookAt(const FTallyLook &Wanted, double Now) {
    if (!IsInGameThread()) {
        return tally::Error{tally::ErrorKind::invalid_argument, "only the game thread may take a look"};
    }
    if (Wanted.Limit < 1) {
        return tally::Error{tally::ErrorKind::invalid_argument, "the limit of a look must be 1 or more"};
    }
    if (!NativeInspector.raw()) {
        tally::Result<tally::Inspector> Made = NativeWorld.create_inspector();
        if (!Made) {
            return Made.error();
        }
        NativeInspector = MoveTemp(Made).value();
    }
    return NativeInspector.look({ToNative(Wanted.Store), tally::unreal::ToUtf8(Wanted.Search),
                                 static_cast<std::uint32_t>(Wanted.Limit), Wanted.bEffective, Now});
}

FTallyView UTallyInspectorNodes::Look(const FTallyLook &Wanted) {
    const double Now = FPlatformTime::Seconds();
    const tally::LiveView View = Take(LookAt(Wanted, Now));
    const auto ToRow = [](const tally::ViewRow &From) {
        return FTallyRow{static_cast<ETallyStore>(From.store),
                         static_cast<ETallyKind>(From.kind),
                         From.is_stored,
                         From.is_editable,
                         ToUnreal(From.entity),
                         ToUnreal(From.name),
                         ToUnreal(From.label),
                         ToUnreal(From.text),
                         ToUnreal(From.detail)};
    };
    const auto ToChange = [Now](const tally::RecentChange &From) {
        return FTallyRecentChange{static_cast<ETallyStore>(From.store),
                                  ToUnreal(From.entity),
                                  ToUnreal(From.name),
                                  ToUnreal(From.label),
                                  ToUnreal(From.old_text),
                                  ToUnreal(From.new_text),
                                  ToUnreal(From.cause),
                                  static_cast<int64>(From.count),
                                  Now - From.time};
    };
    return {ToArray(View.rows, ToRow), ToArray(View.recent, ToChange), static_cast<int64>(View.total)};
}

FString UTallyInspectorNodes::LookAsText(const FTallyLook &Wanted) {
    const tally::Result<tally::LiveView> View = LookAt(Wanted, FPlatformTime::Seconds());
    return Succeeded(View) ? ToUnreal(TallyViewText(View.value())) : FString();
}

bool UTallyInspectorNodes::ShowLiveView(const FTallyLook &Wanted) {
    const tally::Result<tally::LiveView> View = LookAt(Wanted, FPlatformTime::Seconds());
    if (View) {
        Shown = Wanted;
        Draw(View.value());
    }
    return Succeeded(View);
}

void UTallyInspectorNodes::RefreshLiveView(float DeltaSeconds) {
    if (!Shown) {
        return;
    }
    SecondsSinceDrawn += DeltaSeconds;
    if (SecondsSinceDrawn < TallyRefreshSeconds) {
        return;
    }
    if (const tally::Result<tally::LiveView> View = LookAt(*Shown, FPlatformTime::Seconds()); !View) {
        Record(&View.error());
        EndInspector();
    } else if (Shown) { // A provider may have hidden the view.
        Draw(View.value());
    }
}

void UTallyInspectorNodes::Draw(const tally::LiveView &View) {
    SecondsSinceDrawn = 0;
    // The key makes each message replace this world's last one, which EndInspector removes.
    constexpr float SecondsOnScreen = 60;
    GEngine->AddOnScreenDebugMessage(uint64{GetUniqueID()}, SecondsOnScreen, FColor::White,
                                     ToUnreal(TallyViewText(View)));
}

void UTallyInspectorNodes::EndInspector() {
    // The engine may go before a game instance does.
    if (Shown && GEngine) {
        GEngine->RemoveOnScreenDebugMessage(GetUniqueID());
    }
    Shown.reset();
    NativeInspector = tally::Inspector();
}

bool UTallyInspectorNodes::StopInspecting() {
    if (!IsInGameThread()) {
        return Refuse("only the game thread may stop inspecting");
    }
    EndInspector();
    return Record(nullptr);
}

bool UTallyInspectorNodes::ClearRecentChanges() {
    if (!IsInGameThread()) {
        return Refuse("only the game thread may clear the recent changes");
    }
    return NativeInspector.raw() ? Succeeded(NativeInspector.clear_recent()) : Record(nullptr);
}

bool UTallyInspectorNodes::EditValue(ETallyStore Store, const FString &Entity, const FString &Id,
                                     const FString &Typed) {
    return Succeeded(NativeForNow().edit_value(ToNative(Store), ToText(Entity), ToText(Id), ToText(Typed)));
}

bool UTallyInspectorNodes::ResetValue(ETallyStore Store, const FString &Entity, const FString &Id) {
    return Succeeded(NativeForNow().reset_value(ToNative(Store), ToText(Entity), ToText(Id)));
}

FString UTallyInspectorNodes::ExplainValue(ETallyStore Store, const FString &Entity, const FString &Id) const {
    return ToUnreal(Take(NativeWorld.explain_value(ToNative(Store), ToText(Entity), ToText(Id))));
}

TArray<FTallyIdChoice> UTallyInspectorNodes::ListIdChoices(ETallyStore Store, const FString &Search) const {
    return ToArray(Take(NativeWorld.id_choices(ToNative(Store), ToText(Search))), [](const tally::IdChoice &From) {
        return FTallyIdChoice{static_cast<ETallyStore>(From.store), ToUnreal(From.name), ToUnreal(From.display_name),
                              ToUnreal(From.description)};
    });
}

FString UTallyInspectorNodes::GenerateIdConstants(const FString &Name) const {
    return ToUnreal(Take(NativeWorld.id_constants(tally::Language::cpp, ToText(Name))));
}
