#pragma once

#include "CoreMinimal.h"

struct FParse {
    /** A word, or the text between two quotes. Unlike Unreal's, it knows no escapes. */
    static bool Token(const TCHAR *&Next, FString &Result, bool) {
        while (*Next == u' ') {
            ++Next;
        }
        const TCHAR Last = *Next == u'"' ? *Next++ : u' ';
        for (Result = {}; *Next && *Next != Last; ++Next) {
            Result.AppendChars(Next, 1);
        }
        Next += *Next == u'"' ? 1 : 0;
        return !Result.IsEmpty();
    }
};
