// The module and the subsystem, from start to end.

#include "Interfaces/IPluginManager.h"
#include "Misc/Paths.h"
#include "Modules/ModuleManager.h"
#include "Session.h"

#include <fstream>

TEST(there_is_a_subsystem_only_if_the_library_loads) {
    const UTallySubsystem ClassDefault;
    const TCHAR *Installed = std::exchange(StandIn::PluginFolder, TEXT("Nowhere"));
    StandIn::MakeTally()->StartupModule();
    EXPECT(!ClassDefault.ShouldCreateSubsystem(nullptr) && Logged("Nowhere"));
    StandIn::PluginFolder = Installed;
    StandIn::MakeTally()->StartupModule();
    EXPECT(ClassDefault.ShouldCreateSubsystem(nullptr) && ClassDefault.Native().raw() == 0);
}

TEST(each_game_instance_has_its_own_world_with_the_projects_definitions) {
    FSession Server, Client;
    EXPECT(Server.AddQuantity(u"p", u"gold", 1) == 51 && Client.GetQuantity(u"p", u"gold") == 50);
    EXPECT(Server.Native().ledger().get(tally::unreal::ToText(u"p"), "gold").value() == 51);
}

TEST(further_worlds_are_apart_and_end_with_their_maker) {
    UObject Game;
    FSession Tally;
    Tally.StandInOuter = &Game;
    UTallySubsystem *Arena = Tally.CreateWorld(), *Preview = Tally.CreateWorld();
    UListener Listener;
    Arena->OnFlagChanged.AddDynamic(&Listener, &UListener::OnFlag);
    OnAnotherThread([&] { EXPECT(Arena->SetBoolFlag(u"won", true) && !Tally.CreateWorld() && Logged("game thread")); });
    EXPECT(Listener.Heard.empty() && Arena->DispatchChanges() && Listener.Heard == FLines{"won"});
    EXPECT(!Tally.HasFlag(u"won") && Arena->ListQuantities(u"").Num() == 0);
    EXPECT(Tally.EndWorld(Arena) && !Arena->HasFlag(u"won") && Logged("world"));
    EXPECT(!Tally.EndWorld(&Tally) && Logged("CreateWorld"));
    Tally.Deinitialize();
    EXPECT(!Preview->SetBoolFlag(u"won", true) && Logged("world"));
}

TEST(nodes_fail_cleanly_after_the_game_instance_ends) {
    FSession Tally;
    const tally::Ledger Ledger = Tally.Native().ledger();
    Tally.Deinitialize();
    FTSTicker::GetCoreTicker().Tick(0);
    EXPECT(Tally.AddQuantity(u"p", u"gold", 1) == 0 && Logged("world") && !Ledger.get("p", "gold"));
}

TEST(a_project_needs_no_definitions_file_but_a_bad_one_is_reported) {
    const TCHAR *Project = std::exchange(StandIn::ProjectFolder, TEXT("Other"));
    EXPECT(FSession().ListQuantities(u"").Num() == 0);
    std::filesystem::create_directories("Other/Config");
    std::ofstream("Other/Config/TallyDefinitions.json") << R"({"quantitys": []})";
    FSession Tally;
    EXPECT(testing::mentions(Narrow(Tally.LastError()), "quantitys") && Logged("TallyDefinitions.json"));
    StandIn::ProjectFolder = Project;

    EXPECT(!Tally.DefineFromFile(u"Config/None.json") && Logged("None.json"));
    EXPECT(Tally.LastErrorKind() == ETallyError::FileNotFound);
    EXPECT(Tally.DefineFromFile(std::filesystem::absolute("Config/TallyDefinitions.json").u16string().c_str()));
    EXPECT(Tally.DefineFromText(uR"({"quantities": [{"id": "Glück"}]})"));
    EXPECT(Narrow(Tally.ListQuantities(u"")) == FLines{"gold", "rep.smiths", "Glück"});
}

TEST(paths_from_the_engine_start_at_the_executable_as_in_a_packaged_game) {
    const std::filesystem::path Home = std::filesystem::current_path();
    std::filesystem::create_directories("Staged/Game/Binaries/Linux");
    std::filesystem::copy("Config", "Staged/Game/Config");
    std::filesystem::current_path("Staged/Game/Binaries/Linux");
    const TCHAR *Project = std::exchange(StandIn::ProjectFolder, TEXT("../../../Game/"));
    FSession Tally;
    FTallyLoadReport Report;
    EXPECT(Tally.DefineFromFile(FPaths::Combine(FPaths::ProjectDir(), u"Config/TallyDefinitions.json")));
    EXPECT(Tally.SaveToFile(FPaths::Combine(FPaths::ProjectSavedDir(), u"slot.json")));
    EXPECT(std::filesystem::exists(Home / "Staged/Game/Saved/slot.json"));
    EXPECT(Tally.LoadFromFile(u"slot.json", false, Report));
    StandIn::ProjectFolder = Project;
    std::filesystem::current_path(Home);
}

TEST(an_error_is_logged_as_plain_text_and_kept_until_the_next_node) {
    FSession Tally;
    EXPECT(Tally.GetQuantity(u"p", u"%s%n") == 0 && Logged("%s%n"));
    FTSTicker::GetCoreTicker().Tick(0);
    OnAnotherThread([&] { EXPECT(Tally.GetQuantity(u"p", u"gold") == 50 && Tally.LastError().IsEmpty()); });
    EXPECT(testing::mentions(Narrow(Tally.LastError()), "%s%n"));
    EXPECT(Tally.GetQuantity(u"p", u"gold") == 50 && Tally.LastError().IsEmpty());
}
