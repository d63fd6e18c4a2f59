#pragma once

#include <limits>

#include "core/bits.hpp"

namespace tickwell::detail {

/// A time for each slot, and a quick way to those whose time has come.
///
/// Each word of slots knows its earliest time, and the whole knows the earliest of those. Taking a time away leaves
/// these too early until they are next reached, which costs one scan, where a heap would pay for every removal.
class WakeTimes {
public:
    static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

    [[nodiscard]] std::int64_t of(Slot slot) const { return times_.get(slot); }
    /// No slot's time is before this.
    [[nodiscard]] std::int64_t earliest() const { return earliest_; }

    void set(Slot slot, std::int64_t time) {
        if (time == never) return;
        times_.at(slot) = time;
        std::int64_t& of_word = earliest_of_words_.at(slot / word_bits);
        of_word = std::min(of_word, time);
        earliest_ = std::min(earliest_, time);
    }
    void erase(Slot slot) { times_.reset(slot); }

    /// Calls `wake(slot)`, which erases it, for each slot whose time is at or before `now`.
    template <class Wake>
    void wake_due(std::int64_t now, const Wake& wake) {
        if (now < earliest_) return;
        earliest_ = never;
        for (std::size_t word = 0; word < words_for(times_.size()); ++word) {
            std::int64_t& of_word = earliest_of_words_.at(static_cast<Slot>(word));
            if (of_word <= now) of_word = wake_in_word(word, now, wake);
            earliest_ = std::min(earliest_, of_word);
        }
    }

private:
    /// Returns the earliest time that is left.
    template <class Wake>
    std::int64_t wake_in_word(std::size_t word, std::int64_t now, const Wake& wake) {
        std::int64_t left = never;
        for (std::size_t slot = word * word_bits; slot < (word + 1) * word_bits; ++slot) {
            const std::int64_t time = times_.data()[slot];
            if (time <= now)
                wake(static_cast<Slot>(slot));
            else
                left = std::min(left, time);
        }
        return left;
    }

    Column<std::int64_t> times_{never}, earliest_of_words_{never};
    std::int64_t earliest_ = never;
};

}  // namespace tickwell::detail
