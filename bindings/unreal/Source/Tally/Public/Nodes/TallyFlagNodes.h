#pragma once

#include "CoreMinimal.h"
#include "Nodes/TallyLedgerNodes.h"

#include "TallyFlagNodes.generated.h"

/** Flags: global bools, integers, floats and strings. */
UCLASS(Abstract)
class TALLY_API UTallyFlagNodes : public UTallyLedgerNodes {
    GENERATED_BODY()

public:
    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    FTallyValue GetFlag(const FString &Flag) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    bool HasFlag(const FString &Flag) const;

    /** A flag that is unset, or of another kind, gives the fallback. */
    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    bool GetBoolFlag(const FString &Flag, bool bFallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    int64 GetIntFlag(const FString &Flag, int64 Fallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    double GetFloatFlag(const FString &Flag, double Fallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    FString GetStringFlag(const FString &Flag, const FString &Fallback) const;

    /** Overwrites both kind and value, and says whether that changed anything. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetBoolFlag(const FString &Flag, bool bValue);

    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetIntFlag(const FString &Flag, int64 Value);

    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetFloatFlag(const FString &Flag, double Value);

    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool SetStringFlag(const FString &Flag, const FString &Value);

    /** Says whether the flag was set. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    bool UnsetFlag(const FString &Flag);

    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Flags")
    TArray<FString> ListFlags() const;

    /** The flag need not be set. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Flags")
    int64 FlagKey(const FString &Flag);

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    bool HasFlagByKey(int64 Flag) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    bool GetBoolFlagByKey(int64 Flag, bool bFallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    int64 GetIntFlagByKey(int64 Flag, int64 Fallback) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Flags")
    double GetFloatFlagByKey(int64 Flag, double Fallback) const;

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
    bool UnsetFlagByKey(int64 Flag);
};
