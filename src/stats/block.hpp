#pragma once

#include "core/bits.hpp"

namespace tickwell::detail {

/// A run of words that is processed together, so that its masks stay in the first-level cache.
struct Block {
    static constexpr std::size_t max_words = 256, max_slots = max_words * word_bits;

    std::size_t first, words;

    [[nodiscard]] std::size_t index() const { return first / max_words; }
    [[nodiscard]] Slot first_slot() const { return static_cast<Slot>(first * word_bits); }
};

}  // namespace tickwell::detail
