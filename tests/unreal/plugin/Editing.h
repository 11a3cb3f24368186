// The editor, and a person who uses it.

#pragma once

#include "Engine/Engine.h"
#include "Engine/GameInstance.h"
#include "Engine/World.h"
#include "Modules/ModuleManager.h"
#include "Session.h"
#include "Widgets/SWidget.h"

/** The plugin's modules, from the editor's start to its end. */
struct FEditorSession {
    FEditorSession() {
        StandIn::MakeTally()->StartupModule();
        Module->StartupModule();
    }

    ~FEditorSession() { Module->ShutdownModule(); }

    std::unique_ptr<IModuleInterface> Module = StandIn::MakeTallyEditor();
};

/** A game that plays in the editor. As when play stops, its end clears the editor's whole list of worlds. */
struct FPlaying : FSession {
    explicit FPlaying(const TCHAR *Role = TEXT("Standalone")) {
        Game.StandInSubsystem = this;
        World.StandInGame = &Game;
        World.StandInRole = Role;
        GEngine->StandInContexts.Add({EWorldType::Editor, INDEX_NONE, nullptr});
        GEngine->StandInContexts.Add({EWorldType::PIE, GEngine->StandInContexts.Num(), &World});
    }

    ~FPlaying() override { GEngine->StandInContexts.Empty(); }

    UGameInstance Game;
    UWorld World;
};

/** Finds widgets by their text, their hint or their tooltip, a frame after the last thing that was done. */
class FScreen {
public:
    explicit FScreen(const TSharedRef<SWidget> &InRoot) : Root(InRoot) {}

    /** Each text, followed by a bar. */
    std::string Read() const {
        std::string Texts;
        for (const FPath &Path : Frame()) {
            Texts += Path.back()->StandInText ? Narrow(Path.back()->StandInText().ToString()) + "|" : "";
        }
        return Texts;
    }

    bool Shows(std::string_view Part) const { return testing::mentions(Read(), Part); }
    TSharedRef<SWidget> Find(std::string_view Label) const { return PathTo(Label).back(); }

    /** As in Slate, a click goes up to the first widget that takes one. */
    void Click(std::string_view Label) const {
        const FPath Path = PathTo(Label);
        const auto TakesClicks = [](const TSharedRef<SWidget> &Widget) { return Widget->StandInClick != nullptr; };
        (*std::find_if(Path.rbegin(), Path.rend(), TakesClicks))->StandInClick();
    }

    void Type(std::string_view Label, std::string_view Text, ETextCommit::Type How = ETextCommit::OnEnter) const {
        Find(Label)->StandInType(FText::FromString(tally::unreal::ToString(Text)), How);
    }

private:
    /** From the root down to one widget. */
    using FPath = std::vector<TSharedRef<SWidget>>;

    std::vector<FPath> Frame() const {
        std::vector<FPath> Paths;
        Paint({Root}, Paths);
        return Paths;
    }

    static void Paint(const FPath &Path, std::vector<FPath> &Paths) {
        const SWidget &Widget = *Path.back();
        if (Widget.StandInVisibility && Widget.StandInVisibility() == EVisibility::Collapsed) {
            return;
        }
        if (Widget.StandInFrame) {
            Widget.StandInFrame();
        }
        Paths.push_back(Path);
        for (const TSharedRef<SWidget> &Child : Widget.StandInChildren) {
            FPath Longer = Path;
            Longer.push_back(Child);
            Paint(Longer, Paths);
        }
    }

    FPath PathTo(std::string_view Label) const {
        for (const FPath &Path : Frame()) {
            for (const auto &Text : {Path.back()->StandInText, Path.back()->StandInHint, Path.back()->StandInToolTip}) {
                if (Text && Narrow(Text().ToString()) == Label) {
                    return Path;
                }
            }
        }
        std::fprintf(stderr, "no widget says %s in %s\n", std::string(Label).c_str(), Read().c_str());
        std::abort();
    }

    TSharedRef<SWidget> Root;
};
