// Sections, and the objects and actors that own them.

#include "Campfire.h"
#include "Session.h"
#include "TallySaveGame.h"

namespace {

struct UKeeper : UObject {
    FTallyPayload Held;
    bool bAccepts = true;

    FTallyPayload Capture() { return Held; }
    bool Restore(const FTallyPayload &Payload) {
        Held = bAccepts ? Payload : Held;
        return bAccepts;
    }
    bool Own(FSession &Tally, const FString &Section) {
        return Tally.OwnSection(Section, FTallySectionCapture::CreateUObject(this, &UKeeper::Capture),
                                FTallySectionRestore::CreateUObject(this, &UKeeper::Restore));
    }
};

} // namespace

TEST(section_nodes_keep_case_and_kind) {
    FSession Tally;
    EXPECT(Tally.SetSectionText(u"Map", u"Zoë 😀") && Tally.SetSectionBytes(u"map", {0, 255}));
    EXPECT(Narrow(Tally.ListSections()) == FLines{"Map", "map"} && Narrow(Tally.GetSection(u"Map").Text) == "Zoë 😀");
    EXPECT(Tally.GetSection(u"map").Kind == ETallyPayloadKind::Bytes &&
           Tally.GetSection(u"map").Bytes == TArray<uint8>{0, 255});
    EXPECT(Tally.RemoveSection(u"map") && Tally.GetSection(u"map").Kind == ETallyPayloadKind::Absent);
    EXPECT(!Tally.SetSectionText(u"", u"x") && Logged("empty"));
}

TEST(an_actor_and_its_parts_leave_their_sections_at_end_play) {
    FSession Tally;
    UTallySaveGame Saved;
    FTallyLoadReport Report;
    {
        ACampfire Fire;
        UKeeper *Part = NewObject<UKeeper>(&Fire);
        EXPECT(Fire.Join(&Tally) && Part->Own(Tally, u"part"));
        Fire.Carving = u"Zoë was here";
        Part->Held = {ETallyPayloadKind::Bytes, {}, {7}};
        Fire.EndPlay(EEndPlayReason::LevelTransition);
    }
    EXPECT(Tally.WriteToSaveGame(&Saved) && Tally.GetSection(u"part").Bytes == TArray<uint8>{7});
    ACampfire Fire;
    EXPECT(Fire.Join(&Tally) && Narrow(Fire.Carving) == "Zoë was here");
    EXPECT(Tally.ResetStore(ETallyStore::World) && Fire.Carving.IsEmpty());
    EXPECT(Tally.LoadFromSaveGame(&Saved, false, Report) && Narrow(Fire.Carving) == "Zoë was here");
}

TEST(an_owner_can_refuse_leave_or_be_destroyed) {
    FSession Tally;
    UTallySaveGame Saved;
    FTallyLoadReport Report;
    auto First = std::make_unique<UKeeper>();
    UKeeper Second;
    EXPECT(Tally.SetSectionText(u"s", u"old") && First->Own(Tally, u"s") && Tally.WriteToSaveGame(&Saved));
    EXPECT(!Second.Own(Tally, u"s") && Logged("already") && !Tally.OwnSection(u"t", {}, {}) && Logged("not bound"));
    OnAnotherThread([&] {
        EXPECT(!Tally.WriteToSaveGame(&Saved) && Logged("game thread"));
        EXPECT(!Tally.DisownSection(u"s") && Logged("game thread"));
    });
    First->bAccepts = false;
    First->Held.Text = u"live";
    EXPECT(!Tally.LoadFromSaveGame(&Saved, false, Report) && Logged("returned false"));

    First = nullptr;
    EXPECT(!Tally.IsSectionOwned(u"s"));
    EXPECT(Tally.LoadFromSaveGame(&Saved, false, Report) && Second.Own(Tally, u"s") &&
           Narrow(Second.Held.Text) == "old");
    Second.Held = {};
    EXPECT(!Tally.DisownSection(u"S") && Tally.DisownSection(u"s") && Tally.ListSections().Num() == 0);
}

TEST(a_check_refuses_a_payload_before_the_owner_is_handed_it) {
    FSession Tally;
    UKeeper Owner, Checker;
    EXPECT(Tally.OwnSectionWithCheck(u"s", FTallySectionCapture::CreateUObject(&Owner, &UKeeper::Capture),
                                     FTallySectionRestore::CreateUObject(&Owner, &UKeeper::Restore),
                                     FTallySectionRestore::CreateUObject(&Checker, &UKeeper::Restore)));
    EXPECT(Tally.IsSectionOwned(u"s") && Tally.SetSection(u"s", {ETallyPayloadKind::Encoded, {}, {1}}));
    Checker.bAccepts = false;
    EXPECT(!Tally.SetSectionText(u"s", u"new") && Logged("Check") && Owner.Held.Kind == ETallyPayloadKind::Encoded);
}

TEST(an_owner_that_was_away_during_a_reset_returns_to_its_defaults) {
    FSession Tally;
    UKeeper Returning, Fresh;
    Returning.Held = Fresh.Held = {ETallyPayloadKind::Text, u"held", {}};
    EXPECT(Returning.Own(Tally, u"s") && Tally.DisownSection(u"s") && Tally.ResetStore(ETallyStore::World));
    EXPECT(Returning.Own(Tally, u"s") && Returning.Held.Kind == ETallyPayloadKind::Absent);
    EXPECT(Fresh.Own(Tally, u"t") && Narrow(Fresh.Held.Text) == "held");
}
