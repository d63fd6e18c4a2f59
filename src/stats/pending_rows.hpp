#pragma once

#include "stats/block.hpp"

namespace tickwell::detail {

struct Kernels;

/// Rows that wait for somebody to take them, block by block. A summary of the words that may have one lets a quiet
/// block be passed over, and a sparse one be read in part.
class PendingRows {
public:
    [[nodiscard]] bool test(Slot slot) const { return rows_.test(slot); }
    [[gnu::always_inline]] void set(Slot slot) {
        rows_.set(slot);
        words_.set(slot / word_bits);
    }
    void reset(Slot slot) { rows_.reset(slot); }
    void fetch(Slot slot) const { rows_.fetch(slot); }
    void cover(std::size_t words) {
        rows_.cover(words);
        words_.cover(Block::summary_words * Block::count_for(words));
    }

    /// For a kernel that may write any of a block's words.
    [[nodiscard]] Word* open(Block block);
    /// For one that writes only the groups of eight rows that are listed.
    [[nodiscard]] Word* open(Block block, std::span<const std::uint16_t> groups);

    [[nodiscard]] bool meets(const Bitset& among) const;
    [[nodiscard]] std::size_t count(Block block, const Bitset& among, const Kernels& kernels) const;
    /// Lists a block's rows that are in `among`, in order, and takes them out.
    std::size_t take(Block block, const Bitset& among, const Kernels& kernels, IndexList& out);
    /// The same for all of them.
    std::size_t take(Block block, const Kernels& kernels, IndexList& out);

private:
    /// `among` is null for all.
    std::size_t take_few(Block block, const Word* among, IndexList& out);
    std::size_t take_many(Block block, const Word* among, const Kernels& kernels, IndexList& out);
    /// As far as there are rows.
    [[nodiscard]] Block stored(Block block) const;

    Bitset rows_, words_;
};

}  // namespace tickwell::detail
