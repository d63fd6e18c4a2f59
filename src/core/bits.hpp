// Per-slot storage that costs nothing until it is written.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <new>
#include <span>
#include <vector>

namespace tickwell::detail {

/// An entity's row in every column.
using Slot = std::uint32_t;
using Word = std::uint64_t;
inline constexpr std::size_t word_bits = 64;
inline constexpr Word all_bits = ~Word{0};

constexpr std::size_t words_for(std::size_t slots) { return (slots + word_bits - 1) / word_bits; }
constexpr Word bit_of(Slot slot) { return Word{1} << (slot % word_bits); }

template <class Visit>
void for_each_bit(Word bits, std::size_t word_index, Visit&& visit) {
    for (; bits != 0; bits &= bits - 1)
        visit(static_cast<Slot>(word_index * word_bits + static_cast<unsigned>(std::countr_zero(bits))));
}

/// Asks for memory that is about to be used, `ahead` bytes past `address`. There need be nothing there.
inline void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t ahead = 0) {
#ifdef __GNUC__
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not leave its array
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + ahead));
    // Or g++ finds that a function which only prefetches has no effect, and drops the calls to it.
    asm volatile("");
#endif
}

/// Keeps a vector of rows from straddling cache lines.
template <class T>
struct CacheAligned {
    using value_type = T;
    static constexpr std::align_val_t line{64};

    CacheAligned() = default;
    template <class U>
    explicit CacheAligned(CacheAligned<U> /*other*/) {}
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer
    T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), line)); }
    void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(static_cast<void*>(memory), line); }
    friend bool operator==(CacheAligned, CacheAligned) = default;
};

/// A value per slot. Slots past the allocated end read as the default.
template <class T>
class Column {
public:
    Column() = default;
    explicit Column(T fallback) : fallback_(fallback) {}

    [[nodiscard]] const T& get(Slot slot) const { return slot < rows_.size() ? rows_[slot] : fallback_; }
    T& at(Slot slot) {
        if (slot >= rows_.size()) [[unlikely]]
            cover(words_for(std::size_t{slot} + 1));
        return rows_[slot];
    }
    void reset(Slot slot) {
        if (slot < rows_.size()) rows_[slot] = fallback_;
    }
    void fetch(Slot slot) const {
        if (slot < rows_.size()) prefetch(static_cast<const void*>(&rows_[slot]));
    }
    /// Allocates the rows of the first `words` words, for kernels that index without a check.
    void cover(std::size_t words) {
        if (rows_.size() < words * word_bits) [[unlikely]]
            grow(words);
    }

    [[nodiscard]] const T& fallback() const { return fallback_; }
    [[nodiscard]] std::size_t size() const { return rows_.size(); }
    [[nodiscard]] bool empty() const { return rows_.empty(); }
    [[nodiscard]] T* data() { return rows_.data(); }
    [[nodiscard]] const T* data() const { return rows_.data(); }

private:
    // Out of line, so that the callers stay small enough to be inlined themselves.
    [[gnu::noinline]] void grow(std::size_t words) { rows_.resize(words * word_bits, fallback_); }

    std::vector<T, CacheAligned<T>> rows_;
    T fallback_{};
};

/// A Column of single bits.
class Bitset {
public:
    Bitset() = default;
    explicit Bitset(bool fallback) : fallback_(fallback ? all_bits : 0) {}

    [[nodiscard]] Word word(std::size_t index) const { return index < words_.size() ? words_[index] : fallback_; }
    [[nodiscard]] bool test(Slot slot) const { return (word(slot / word_bits) & bit_of(slot)) != 0; }
    [[gnu::always_inline]] void assign(Slot slot, bool on) {
        const std::size_t index = slot / word_bits;
        if (index >= words_.size()) [[unlikely]] {
            if (on == (fallback_ != 0)) return;
            cover(index + 1);
        }
        words_[index] = (words_[index] & ~bit_of(slot)) | (on ? bit_of(slot) : 0);
    }
    [[gnu::always_inline]] void set(Slot slot) { assign(slot, true); }
    void fetch(Slot slot) const {
        if (slot / word_bits < words_.size()) prefetch(&words_[slot / word_bits]);
    }
    void reset(Slot slot) { assign(slot, fallback_ != 0); }
    void cover(std::size_t words) {
        if (words_.size() < words) [[unlikely]]
            grow(words);
    }

    /// Visits the set bits in order. `visit` may change the set; a word is read when it is reached.
    template <class Visit>
    void for_each(Visit&& visit) const {
        for (std::size_t index = next_filled(0); index < words_.size(); index = next_filled(index + 1))
            for_each_bit(words_[index], index, visit);
    }

    /// Whether one of its stored bits is set in `other` too.
    [[nodiscard]] bool meets(const Bitset& other) const {
        for (std::size_t index = next_filled(0); index < words_.size(); index = next_filled(index + 1))
            if ((words_[index] & other.word(index)) != 0) return true;
        return false;
    }

    [[nodiscard]] std::size_t word_count() const { return words_.size(); }
    [[nodiscard]] Word* data() { return words_.data(); }
    [[nodiscard]] const Word* data() const { return words_.data(); }

private:
    [[nodiscard]] std::size_t next_filled(std::size_t index) const {
        const auto rest = std::span{words_}.subspan(index);
        // NOLINTNEXTLINE(modernize-use-ranges): libstdc++ unrolls only this form.
        return index + static_cast<std::size_t>(std::find_if(rest.begin(), rest.end(), std::identity{}) - rest.begin());
    }
    [[gnu::noinline]] void grow(std::size_t words) { words_.resize(words, fallback_); }

    std::vector<Word, CacheAligned<Word>> words_;
    Word fallback_ = 0;
};

}  // namespace tickwell::detail
