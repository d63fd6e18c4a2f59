#pragma once

#include "stats/block.hpp"

namespace tickwell::detail {

/// A bit for each rule that reads some bitset. Past 64 rules, several share one.
using Readers = Word;

/// The words in which something that rules read may have changed, and which rules those are. Sparse blocks look at
/// nothing else. It is off while no block is sparse.
class Stirs {
public:
    [[gnu::always_inline]] void note(Slot slot, Readers readers) {
        if (is_on) [[unlikely]]
            note_word(slot / word_bits, readers);
    }

    /// Before blocks are worked on in parallel.
    void cover(std::size_t words) {
        readers_.cover(words_for(words));
        words_.cover(Block::summary_words * Block::count_for(words));
    }
    [[nodiscard]] std::size_t count(Block block) const { return block.count_in(words_); }
    /// Calls `visit(word, readers)` for each of a block's, and forgets them.
    template <class Visit>
    void take(Block block, const Visit& visit) {
        for (std::size_t index = block.first_summary(); index < block.first_summary() + Block::summary_words; ++index)
            for_each_bit(std::exchange(words_.data()[index], 0), index,
                         [&](Slot word) { visit(word, std::exchange(readers_.data()[word], 0)); });
    }

    bool is_on = false;

private:
    [[gnu::noinline]] void note_word(Slot word, Readers readers) {
        if (readers == 0) return;
        readers_.at(word) |= readers;
        words_.set(word);
    }

    Column<Readers> readers_;
    Bitset words_;
};

}  // namespace tickwell::detail
