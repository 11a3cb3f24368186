#include "Framework/Docking/TabManager.h"
#include "Modules/ModuleManager.h"
#include "STallyLiveView.h"
#include "TallyIdFields.h"
#include "Widgets/Docking/SDockTab.h"
#include "WorkspaceMenuStructure.h"
#include "WorkspaceMenuStructureModule.h"

class FTallyEditorModule : public IModuleInterface {
public:
    virtual void StartupModule() override {
        if (!tally::unreal::HasLibrary()) {
            return;
        }
        Pins = MakeShared<FTallyIdPinFactory>();
        FEdGraphUtilities::RegisterVisualPinFactory(Pins);

        Properties = MakeShared<FTallyIdIdentifier>();
        FModuleManager::LoadModuleChecked<FPropertyEditorModule>(PropertyEditor)
            .RegisterCustomPropertyTypeLayout(
                NAME_StrProperty, FOnGetPropertyTypeCustomizationInstance::CreateStatic(&FTallyIdCustomization::Make),
                Properties);

        FGlobalTabmanager::Get()
            ->RegisterNomadTabSpawner(Tab, FOnSpawnTab::CreateStatic(&FTallyEditorModule::MakeTab))
            .SetDisplayName(INVTEXT("Tally"))
            .SetGroup(WorkspaceMenu::GetMenuStructure().GetDeveloperToolsDebugCategory());
    }

    virtual void ShutdownModule() override {
        if (!Pins.IsValid()) {
            return;
        }
        FEdGraphUtilities::UnregisterVisualPinFactory(Pins);
        if (FPropertyEditorModule *Details = FModuleManager::GetModulePtr<FPropertyEditorModule>(PropertyEditor)) {
            Details->UnregisterCustomPropertyTypeLayout(NAME_StrProperty, Properties);
        }
        FGlobalTabmanager::Get()->UnregisterNomadTabSpawner(Tab);
    }

private:
    static constexpr const TCHAR *PropertyEditor = TEXT("PropertyEditor");
    static constexpr const TCHAR *Tab = TEXT("TallyLiveView");

    static TSharedRef<SDockTab> MakeTab(const FSpawnTabArgs & /* Arguments */) {
        return SNew(SDockTab).TabRole(ETabRole::NomadTab)[SNew(STallyLiveView)];
    }

    TSharedPtr<FGraphPanelPinFactory> Pins;
    TSharedPtr<IPropertyTypeIdentifier> Properties;
};

IMPLEMENT_MODULE(FTallyEditorModule, TallyEditor)
