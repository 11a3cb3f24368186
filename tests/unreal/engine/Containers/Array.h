#pragma once

template <typename T> class TArray {
public:
    TArray() = default;
    TArray(std::initializer_list<T> Given) : Items(Given) {}
    TArray(const T *First, int32 Count) : Items(First, First + Count) {}

    int32 Num() const { return static_cast<int32>(Items.size()); }
    T *GetData() { return Items.data(); }
    const T *GetData() const { return Items.data(); }
    const T &operator[](int32 Index) const { return Items.at(static_cast<std::size_t>(Index)); }
    bool operator==(const TArray &Other) const { return Items == Other.Items; }
    auto begin() const { return Items.begin(); }
    auto end() const { return Items.end(); }

    void Add(T Item) { Items.push_back(std::move(Item)); }
    int32 Remove(const T &Item) {
        const int32 Before = Num();
        Items.erase(std::remove(Items.begin(), Items.end(), Item), Items.end());
        return Before - Num();
    }
    void Empty() { Items.clear(); }
    void Reserve(int32 Count) { Items.reserve(static_cast<std::size_t>(Count)); }
    void SetNumZeroed(int32 Count) { Items.resize(static_cast<std::size_t>(Count)); }

private:
    std::vector<T> Items;
};
