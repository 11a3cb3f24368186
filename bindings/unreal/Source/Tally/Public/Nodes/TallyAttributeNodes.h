#pragma once

#include "CoreMinimal.h"
#include "Nodes/TallyConsumptionNodes.h"

#include "TallyAttributeNodes.generated.h"

/** Attributes: a base for each entity, with modifiers pulled at each read. */
UCLASS(Abstract)
class TALLY_API UTallyAttributeNodes : public UTallyConsumptionNodes {
    GENERATED_BODY()

public:
    /** Registers an attribute, or replaces its definition. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    bool DefineAttribute(const FTallyAttributeDefinition &Definition);

    UFUNCTION(BlueprintPure, Category = "Tally|Attributes")
    FTallyAttributeDefinition DescribeAttribute(UPARAM(meta = (TallyId = "attributes")) const FString &Attribute) const;

    /** The effective value: the base and the modifiers on the entity's chain, combined and clamped. */
    UFUNCTION(BlueprintPure, Category = "Tally|Attributes")
    double GetAttribute(const FString &Entity, UPARAM(meta = (TallyId = "attributes")) const FString &Attribute) const;

    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Attributes")
    FTallyExplanation ExplainAttribute(const FString &Entity,
                                       UPARAM(meta = (TallyId = "attributes")) const FString &Attribute) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Attributes")
    double GetAttributeBase(const FString &Entity,
                            UPARAM(meta = (TallyId = "attributes")) const FString &Attribute) const;

    /** Gives the base after clamping. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    double SetAttributeBase(const FString &Entity, UPARAM(meta = (TallyId = "attributes")) const FString &Attribute,
                            double Value);

    /** Gives the base after clamping. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    double AddAttributeBase(const FString &Entity, UPARAM(meta = (TallyId = "attributes")) const FString &Attribute,
                            double Delta);

    /** Rounds the base and the sum to single precision, as a C++ class's own float would. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    float AddAttributeBaseSingle(const FString &Entity,
                                 UPARAM(meta = (TallyId = "attributes")) const FString &Attribute, float Delta);

    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    double ResetAttributeBase(const FString &Entity, UPARAM(meta = (TallyId = "attributes")) const FString &Attribute);

    /** Clamps the bases of the entity and its descendants to their bounds, as the end of an effect does. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    bool SettleAttributes(const FString &Entity);

    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Attributes")
    TArray<FString> ListAttributes() const;

    /** Each after those that bound it. Set several bases in this order, so that no old bound clamps one. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Attributes")
    TArray<FString> ListAttributesBoundsFirst() const;

    /** The stored bases of an entity or, with none, of all. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Attributes")
    TArray<FTallyAttributeEntry> ListAttributeBases(const FString &Entity) const;

    /** The entities that have any stored base. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Tally|Attributes")
    TArray<FString> ListAttributeEntities() const;

    /** Whether a base changed since the last save or load. */
    UFUNCTION(BlueprintPure, Category = "Tally|Attributes")
    bool AreAttributesDirty() const;

    /** The same for one entity's bases. A rollback, reset, merge or purge counts for every entity. */
    UFUNCTION(BlueprintPure, Category = "Tally|Attributes")
    bool AreEntityAttributesDirty(const FString &Entity) const;

    /** Asked at each read of the entity and its descendants, until Disconnect or the end of its object. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    int64 AttachProvider(const FString &Entity, const FTallyProvider &Provider);

    /** For an entity and its descendants or, with no entity, for all that have none. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    bool SetCombiner(const FString &Entity, const FTallyCombiner &Combiner);

    /** As SetCombiner, with a ready-made rule that runs on any thread. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    bool SetCombinerRule(const FString &Entity, ETallyCombinerRule Rule);

    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    bool ClearCombiner(const FString &Entity);

    /** Makes the child also collect the parent's modifiers. An empty parent detaches it. */
    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    bool SetEntityParent(const FString &Child, const FString &Parent);

    UFUNCTION(BlueprintPure, Category = "Tally|Attributes")
    int64 AttributeKey(UPARAM(meta = (TallyId = "attributes")) const FString &Attribute) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Attributes")
    double GetAttributeByKey(int64 Entity, int64 Attribute) const;

    UFUNCTION(BlueprintPure, Category = "Tally|Attributes")
    double GetAttributeBaseByKey(int64 Entity, int64 Attribute) const;

    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    double SetAttributeBaseByKey(int64 Entity, int64 Attribute, double Value);

    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    double AddAttributeBaseByKey(int64 Entity, int64 Attribute, double Delta);

    UFUNCTION(BlueprintCallable, Category = "Tally|Attributes")
    double ResetAttributeBaseByKey(int64 Entity, int64 Attribute);
};
