#include <tickwell/detail/storage.hpp>

#include "core/bits.hpp"

namespace tickwell::detail {

std::uint32_t PoolBase::next(std::uint32_t from) const {
    Word wanted = all_bits << (from % word_bits);
    for (std::size_t index = from / word_bits; index < present_.size(); ++index, wanted = all_bits)
        if (const Word word = present_[index] & wanted)
            return static_cast<Slot>(index * word_bits) + static_cast<Slot>(std::countr_zero(word));
    return none;
}

void PoolBase::link(std::uint32_t slot) {
    if (slot >= positions_.size()) {
        positions_.resize(std::size_t{slot} + 1, none);
        present_.resize(words_for(positions_.size()));
    }
    positions_[slot] = static_cast<std::uint32_t>(slots_.size());
    slots_.push_back(slot);
    present_[slot / word_bits] |= bit_of(slot);
}

std::uint32_t PoolBase::unlink(std::uint32_t slot) {
    const std::uint32_t hole = positions_[slot];
    slots_[hole] = slots_.back();
    positions_[slots_.back()] = hole;
    slots_.pop_back();
    positions_[slot] = none;
    present_[slot / word_bits] &= ~bit_of(slot);
    return hole;
}

}  // namespace tickwell::detail
