// The drop-down of ids, on pins and properties.

#include <fstream>

#include "DetailWidgetRow.h"
#include "EdGraphSchema_K2.h"
#include "EdGraphUtilities.h"
#include "Editing.h"
#include "Framework/Docking/TabManager.h"
#include "Interfaces/IPluginManager.h"
#include "Misc/Paths.h"
#include "PropertyEditorModule.h"
#include "PropertyHandle.h"

namespace {

struct FIdPin : UEdGraphPin {
    explicit FIdPin(const TCHAR *Store) {
        StandInNode = &Node;
        PinName = u"Id";
        PinType.PinCategory = UEdGraphSchema_K2::PC_String;
        Node.StandInMetaData[PinName][u"TallyId"] = Store;
    }

    TSharedPtr<SGraphPin> Widget() { return FEdGraphUtilities::StandInFactories[0]->CreatePin(this); }

    UEdGraphNode Node;
};

auto &PropertyLayouts() {
    return FModuleManager::LoadModuleChecked<FPropertyEditorModule>(u"PropertyEditor").StandInLayouts;
}

} // namespace

TEST(a_pin_offers_the_ids_of_its_store_and_takes_any_other) {
    const FEditorSession Editor;
    FIdPin Pin(u"ledger");
    const FScreen Screen(Pin.Widget().ToSharedRef());
    Screen.Click("Pick an id");
    EXPECT(Screen.Read() == "|gold|rep.smiths|2 found|");
    Screen.Click("gold");
    EXPECT(Narrow(Pin.DefaultValue) == "gold" && Screen.Read() == "gold|");

    Screen.Click("Pick an id");
    Screen.Type("Search ids", "");
    EXPECT(Screen.Shows("2 found"));
    Screen.Type("Search ids", "SMITH");
    EXPECT(Screen.Read() == "rep.smiths|");
    Screen.Type("rep.smiths", "Not.Declared");
    EXPECT(Narrow(Pin.DefaultValue) == "Not.Declared");

    Pin.LinkedTo.Add(&Pin);
    EXPECT(Screen.Read().empty());
}

TEST(other_pins_are_left_alone) {
    const FEditorSession Editor;
    FIdPin Plain(u""), Output(u"flags"), Array(u"flags"), Key(u"flags"), Fixed(u"flags");
    Output.Direction = EGPD_Output;
    Array.PinType.bStandInArray = true;
    Key.PinType.PinCategory = u"int64";
    for (FIdPin *Pin : {&Plain, &Output, &Array, &Key}) {
        EXPECT(!Pin->Widget().IsValid());
    }
    Fixed.bDefaultValueIsReadOnly = true;
    EXPECT(!Fixed.Widget()->StandInChildren.at(0)->StandInIsEnabled());
}

TEST(a_property_offers_the_ids_of_the_running_game) {
    const FEditorSession Editor;
    FPlaying Tally;
    Tally.DefineFromText(uR"({"quantities": [{"id": "door.keys", "displayName": "Keys", "description": "Brass"}]})");
    Tally.SetBoolFlag(u"door.Open", true);
    const auto &[Make, Identifier] = PropertyLayouts().at(NAME_StrProperty);
    const auto Property = MakeShared<IPropertyHandle>();
    EXPECT(!Identifier->IsPropertyTypeCustomized(*Property));
    Property->StandInMetaData[u"TallyId"] = u"world";
    EXPECT(Identifier->IsPropertyTypeCustomized(*Property));

    FDetailWidgetRow Row;
    IPropertyTypeCustomizationUtils Utilities;
    Make.Execute()->CustomizeHeader(Property, Row, Utilities);
    const FScreen Screen(Row.ValueWidget.Widget.ToSharedRef());
    Screen.Click("Pick an id");
    Screen.Type("Search ids", "door");
    EXPECT(Screen.Read() == "|ledger: door.keys (Keys)|flags: door.Open|2 found|");
    EXPECT(Narrow(Screen.Find("Brass")->StandInText().ToString()) == "ledger: door.keys (Keys)");
    Screen.Click("flags: door.Open");
    EXPECT(Narrow(Property->StandInValue) == "door.Open");
}

TEST(the_picker_reads_the_file_afresh_and_names_its_mistake) {
    const FEditorSession Editor;
    FIdPin Pin(u"flags");
    const FScreen Screen(Pin.Widget().ToSharedRef());
    const TCHAR *Project = std::exchange(StandIn::ProjectFolder, TEXT("Edited"));
    const auto OpenWith = [&](const char *Definitions) {
        std::filesystem::create_directories("Edited/Config");
        std::ofstream("Edited/Config/TallyDefinitions.json") << Definitions;
        Screen.Click("Pick an id");
    };
    Screen.Click("Pick an id");
    EXPECT(Screen.Shows("TallyDefinitions.json"));
    OpenWith(R"({"flagz": []})");
    EXPECT(Screen.Shows("flagz"));
    OpenWith(R"({"flags": [{"key": "won", "default": false}]})");
    EXPECT(Screen.Read() == "|won|1 found|");
    StandIn::ProjectFolder = Project;
}

TEST(the_editor_has_nothing_of_tally_without_the_library_or_after_its_end) {
    const auto Registered = [] {
        return FEdGraphUtilities::StandInFactories.Num() +
               static_cast<int32>(PropertyLayouts().size() + FGlobalTabmanager::Get()->StandInTabs.size());
    };
    {
        const TCHAR *Installed = std::exchange(StandIn::PluginFolder, TEXT("Nowhere"));
        const FEditorSession Editor;
        EXPECT(Registered() == 0 && Logged("Nowhere"));
        StandIn::PluginFolder = Installed;
    }
    {
        const FEditorSession Editor;
        EXPECT(Registered() == 3);
    }
    EXPECT(Registered() == 0);
}
