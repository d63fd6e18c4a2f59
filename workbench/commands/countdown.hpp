#pragma once

#include <algorithm>
#include <tickwell/clock.hpp>

#include "commands/script.hpp"

namespace tickwell::workbench {

/// A duration as it is written, which is in ticks or else in seconds.
struct WrittenDuration {
    /// Refused if the word is no duration, or too long a one.
    WrittenDuration(const Word& word, const Clock& clock);

    /// Rounded up.
    std::uint64_t ticks = 0;
    /// Not rounded to ticks.
    Duration exact{};
};

/// The ticks that are left of a written duration.
class Countdown {
public:
    Countdown(Word duration, const Clock& clock)
        : duration_(std::move(duration)), total_(WrittenDuration{duration_, clock}.ticks), left_(total_) {}

    [[nodiscard]] std::uint64_t total() const { return total_; }
    [[nodiscard]] std::uint64_t left() const { return left_; }
    void count(std::uint64_t ticks) { left_ -= std::min(left_, ticks); }
    void restart() { left_ = total_; }
    /// After a save or a reload has brought another tick rate or length of day. The same share of it is left.
    void adapt_to(const Clock& clock);

private:
    Word duration_;
    std::uint64_t total_, left_;
};

}  // namespace tickwell::workbench
