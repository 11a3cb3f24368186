#include "Campfire.h"

#include "TallySubsystem.h"

bool ACampfire::Join(UTallySubsystem *Tally) {
    FTallySectionCapture Capture;
    Capture.BindDynamic(this, &ACampfire::CaptureCarving);
    FTallySectionRestore Restore;
    Restore.BindDynamic(this, &ACampfire::RestoreCarving);
    return Tally->OwnSection(TEXT("campfire"), Capture, Restore);
}

FTallyPayload ACampfire::CaptureCarving() { return {ETallyPayloadKind::Text, Carving, {}}; }

bool ACampfire::RestoreCarving(const FTallyPayload &Payload) {
    Carving = Payload.Text;
    return true;
}

void ACampfire::Rest(UTallySubsystem *Tally) {
    FTallySlotHeader Header;
    Header.Title = TEXT("By the campfire");
    FTallyTaskHandler OnDone;
    OnDone.BindDynamic(this, &ACampfire::ShowSaved);
    Tally->AsyncAutosave(TEXT("auto"), /* Count */ 3, Header, OnDone);
}

void ACampfire::ShowSaved(const FTallyTaskResult &Result) { Notice = Result.bSucceeded ? Result.Slot : Result.Error; }
