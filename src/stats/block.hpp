#pragma once

#include <array>
#include <utility>

#include "core/bits.hpp"

namespace tickwell::detail {

/// A run of words that is processed together, so that its masks stay in the first-level cache.
struct Block {
    static constexpr std::size_t max_words = 256, max_slots = max_words * word_bits;

    /// A summary has a bit for each word, and this many words for each block.
    static constexpr std::size_t summary_words = max_words / word_bits;

    static constexpr std::size_t count_for(std::size_t words) { return (words + max_words - 1) / max_words; }

    std::size_t first, words;

    [[nodiscard]] std::size_t index() const { return first / max_words; }
    [[nodiscard]] Slot first_slot() const { return static_cast<Slot>(first * word_bits); }
    [[nodiscard]] std::size_t first_summary() const { return first / word_bits; }
    /// How many of its words a summary has.
    [[nodiscard]] std::size_t count_in(const Bitset& summary) const {
        std::size_t count = 0;
        for (std::size_t index = first_summary(); index < first_summary() + summary_words; ++index)
            if (const Word bits = summary.word(index); bits != 0)
                count += static_cast<std::size_t>(std::popcount(bits));
        return count;
    }
};

/// One bit for each entity of a block.
struct alignas(64) Mask : std::array<Word, Block::max_words> {};

/// Room for the index of every bit of a Mask, and for what `list_bits` writes past the last.
using IndexList = std::array<std::uint16_t, Block::max_slots + 8>;

}  // namespace tickwell::detail
