#include "stats/pending_rows.hpp"

#include "stats/kernels.hpp"

namespace tickwell::detail {
namespace {

/// With more of a block's words, reading them all is faster than picking them out.
bool are_few(std::size_t words, Block block) { return 4 * words <= block.words; }

}  // namespace

Block PendingRows::stored(Block block) const {
    return {block.first, std::min(block.words, std::max(rows_.word_count(), block.first) - block.first)};
}

Word* PendingRows::open(Block block) {
    for (std::size_t word = 0; word < block.words; word += word_bits)
        words_.data()[(block.first + word) / word_bits] =
            all_bits >> (word_bits - std::min(word_bits, block.words - word));
    return rows_.data() + block.first;
}

Word* PendingRows::open(Block block, std::span<const std::uint16_t> groups) {
    for (const std::size_t group : groups) words_.set(static_cast<Slot>(block.first + group / sizeof(Word)));
    return rows_.data() + block.first;
}

bool PendingRows::meets(const Bitset& among) const {
    bool any = false;
    words_.for_each([&](Slot word) { any = any || (rows_.word(word) & among.word(word)) != 0; });
    return any;
}

std::size_t PendingRows::count(Block block, const Bitset& among, const Kernels& kernels) const {
    if (block.count_in(words_) == 0) return 0;
    const std::size_t words = stored(block).words;
    Mask rows;
    kernels.intersect(rows.data(), rows_.data() + block.first, among.data() + block.first, 0, words);
    return kernels.count_bits(rows.data(), words);
}

std::size_t PendingRows::take(Block block, const Bitset& among, const Kernels& kernels, IndexList& out) {
    const std::size_t words = block.count_in(words_);
    if (words == 0) return 0;
    const Word* wanted = among.data() + block.first;
    return are_few(words, block) ? take_few(block, wanted, out) : take_many(stored(block), wanted, kernels, out);
}

std::size_t PendingRows::take(Block block, const Kernels& kernels, IndexList& out) {
    const std::size_t words = block.count_in(words_);
    if (words == 0) return 0;
    return are_few(words, block) ? take_few(block, nullptr, out) : take_many(stored(block), nullptr, kernels, out);
}

std::size_t PendingRows::take_few(Block block, const Word* among, IndexList& out) {
    std::size_t count = 0;
    const std::size_t end = std::min(block.first_summary() + Block::summary_words, words_.word_count());
    for (std::size_t index = block.first_summary(); index < end; ++index) {
        Word left = 0;
        for_each_bit(words_.data()[index], index, [&](Slot word) {
            Word& rows = rows_.data()[word];
            const Word taken = among ? rows & among[word - block.first] : rows;
            for_each_bit(taken, word - block.first, [&](Slot row) { out[count++] = static_cast<std::uint16_t>(row); });
            rows ^= taken;
            left |= rows != 0 ? bit_of(word) : 0;
        });
        words_.data()[index] = left;
    }
    return count;
}

std::size_t PendingRows::take_many(Block block, const Word* among, const Kernels& kernels, IndexList& out) {
    Word* const rows = rows_.data() + block.first;
    Mask taken;
    kernels.intersect(taken.data(), rows, among ? among : rows, 0, block.words);
    if (const bool any_left = kernels.intersect(rows, rows, taken.data(), all_bits, block.words); !any_left)
        std::fill_n(words_.data() + block.first_summary(), words_for(block.words), 0);
    return kernels.list_bits(taken.data(), block.words, out);
}

}  // namespace tickwell::detail
