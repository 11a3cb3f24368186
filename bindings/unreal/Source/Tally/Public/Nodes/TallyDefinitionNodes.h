#pragma once

#include "CoreMinimal.h"
#include "Nodes/TallyTaskNodes.h"
#include "TallyDefinitionTypes.h"

#include "TallyDefinitionNodes.generated.h"

/** Definitions files, and the game's own fields of a definition. */
UCLASS(Abstract)
class TALLY_API UTallyDefinitionNodes : public UTallyTaskNodes {
    GENERATED_BODY()

public:
    /** Registers JSON, CSV or TSV. The path is absolute, from FPaths, or relative to the project's folder. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Definitions")
    bool DefineFromFile(const FString &Path);

    /** A table with no type column gets its store from FileName, such as quantities.csv. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Definitions")
    bool DefineFromText(const FString &Definitions, const FString &FileName = TEXT(""));

    /** Whether DefineFromFile would succeed. It registers nothing, and does not log the mistakes. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Definitions")
    bool CheckDefinitionsFile(const FString &Path, TArray<FTallyMistake> &Mistakes) const;

    /** The same for DefineFromText. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Definitions")
    bool CheckDefinitionsText(const FString &Definitions, const FString &FileName,
                              TArray<FTallyMistake> &Mistakes) const;

    /** Whether the store has the id or, for flags, whether the flag is declared. Neither answer is an error. */
    UFUNCTION(BlueprintPure, Category = "Tally|Definitions")
    bool IsRegistered(ETallyStore Store, UPARAM(meta = (TallyId = "world")) const FString &Id) const;

    /** The form in which ids are compared and saved: trimmed, and in one case. */
    UFUNCTION(BlueprintPure, Category = "Tally|Definitions")
    FString FoldId(const FString &Id) const;

    /** Replaces them all, as registering the id again does. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Definitions")
    bool SetFields(ETallyStore Store, UPARAM(meta = (TallyId = "world")) const FString &Id,
                   const TArray<FTallyField> &Fields);

    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Definitions")
    TArray<FTallyField> ListFields(ETallyStore Store, UPARAM(meta = (TallyId = "world")) const FString &Id) const;

    /** Unset if there is no such field. */
    UFUNCTION(BlueprintPure, Category = "Tally|Definitions")
    FTallyValue GetField(ETallyStore Store, UPARAM(meta = (TallyId = "world")) const FString &Id,
                         const FString &Field) const;

    /** A missing field gives the fallback, and one of another kind is an error. Names ignore case. */
    UFUNCTION(BlueprintPure, Category = "Tally|Definitions")
    bool GetBoolField(ETallyStore Store, UPARAM(meta = (TallyId = "world")) const FString &Id, const FString &Field,
                      bool bFallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Definitions")
    int64 GetIntField(ETallyStore Store, UPARAM(meta = (TallyId = "world")) const FString &Id, const FString &Field,
                      int64 Fallback) const;

    /** Takes an integer or a float. */
    UFUNCTION(BlueprintPure, Category = "Tally|Definitions")
    double GetNumberField(ETallyStore Store, UPARAM(meta = (TallyId = "world")) const FString &Id, const FString &Field,
                          double Fallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Definitions")
    FString GetStringField(ETallyStore Store, UPARAM(meta = (TallyId = "world")) const FString &Id,
                           const FString &Field, const FString &Fallback) const;

private:
    bool ReadDefinitions(const FString &Found, TArray<uint8> &Bytes) const;
    bool CheckDefinitions(tally::Text FileName, tally::Text Definitions, TArray<FTallyMistake> &Mistakes) const;
    tally::Fields FieldsOf(ETallyStore Store, const FString &Id) const;
};
