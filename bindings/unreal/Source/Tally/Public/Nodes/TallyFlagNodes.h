#pragma once

#include "CoreMinimal.h"
#include "Nodes/TallyLedgerNodes.h"
#include "TallyDefinitionTypes.h"

#include "TallyFlagNodes.generated.h"

/** Flags: global bools, integers, floats and strings. */
UCLASS(Abstract)
class TALLY_API UTallyFlagNodes : public UTallyLedgerNodes {
    GENERATED_BODY()

public:
    /** Declares a flag, or replaces its declaration. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool DefineFlag(const FTallyFlagDefinition &Definition);

    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Flags")
    FTallyFlagDefinition DescribeFlag(UPARAM(meta = (TallyId = "flags")) const FString &Flag) const;

    /** While it is on, a write to a flag that is not declared fails. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetDeclaredFlagsOnly(bool bOn);

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    FTallyValue GetFlag(UPARAM(meta = (TallyId = "flags")) const FString &Flag) const;

    /** Whether the flag is set. One that only reads its default is not. */
    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    bool HasFlag(UPARAM(meta = (TallyId = "flags")) const FString &Flag) const;

    /** An unset flag that is not declared, or a flag of another kind, gives the fallback. */
    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    bool GetBoolFlag(UPARAM(meta = (TallyId = "flags")) const FString &Flag, bool bFallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    int64 GetIntFlag(UPARAM(meta = (TallyId = "flags")) const FString &Flag, int64 Fallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    double GetFloatFlag(UPARAM(meta = (TallyId = "flags")) const FString &Flag, double Fallback) const;

    /** Takes an integer or a float. */
    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    double GetNumberFlag(UPARAM(meta = (TallyId = "flags")) const FString &Flag, double Fallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    FString GetStringFlag(UPARAM(meta = (TallyId = "flags")) const FString &Flag, const FString &Fallback) const;

    /** Says whether that changed what is stored. Only a flag that is not declared takes the new kind. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetBoolFlag(UPARAM(meta = (TallyId = "flags")) const FString &Flag, bool bValue);

    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetIntFlag(UPARAM(meta = (TallyId = "flags")) const FString &Flag, int64 Value);

    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetFloatFlag(UPARAM(meta = (TallyId = "flags")) const FString &Flag, double Value);

    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetStringFlag(UPARAM(meta = (TallyId = "flags")) const FString &Flag, const FString &Value);

    /** Takes any kind, as GetFlag gives it. An Unset value unsets the flag. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetFlag(UPARAM(meta = (TallyId = "flags")) const FString &Flag, const FTallyValue &Value);

    /** Says whether the flag was set. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool UnsetFlag(UPARAM(meta = (TallyId = "flags")) const FString &Flag);

    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Flags")
    TArray<FString> ListFlags() const;

    /** quest.mill covers itself and quest.mill.stage, but not quest.miller. An empty prefix matches all. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Flags")
    TArray<FString> ListFlagsUnder(const FString &Prefix) const;

    /** Set or not, in the order of declaring. An empty prefix matches all. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Flags")
    TArray<FString> ListDeclaredFlags(const FString &Prefix) const;

    /** The flag need not be set. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    int64 FlagKey(UPARAM(meta = (TallyId = "flags")) const FString &Flag);

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    FTallyValue GetFlagByKey(int64 Flag) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    bool HasFlagByKey(int64 Flag) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    bool GetBoolFlagByKey(int64 Flag, bool bFallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    int64 GetIntFlagByKey(int64 Flag, int64 Fallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    double GetFloatFlagByKey(int64 Flag, double Fallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    double GetNumberFlagByKey(int64 Flag, double Fallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    FString GetStringFlagByKey(int64 Flag, const FString &Fallback) const;

    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetBoolFlagByKey(int64 Flag, bool bValue);

    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetIntFlagByKey(int64 Flag, int64 Value);

    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetFloatFlagByKey(int64 Flag, double Value);

    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetStringFlagByKey(int64 Flag, const FString &Value);

    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetFlagByKey(int64 Flag, const FTallyValue &Value);

    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool UnsetFlagByKey(int64 Flag);
};
