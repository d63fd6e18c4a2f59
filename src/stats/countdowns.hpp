#pragma once

#include <tickwell/duration.hpp>
#include <variant>

#include "stats/kernels.hpp"

namespace tickwell::detail {

/// One countdown per entity, all with the same Interval, that a tick does not have to write.
///
/// A countdown that is on time comes due once every Interval, so while it runs it is stored as the phase of that
/// moment, and a tick only moves a cursor round the circle. Phases count in the largest unit that divides the Interval
/// and every `dt` so far, so at a steady rate they fit a byte.
///
/// While a tick is one unit long, a wheel with a Bitset for each phase says who is due, and the phases are not read.
///
/// One that is behind (it owes pulses, because `dt` was longer than the Interval) is due in every tick, and so changes
/// by Interval - dt each time. It is stored relative to the running total of that.
class Countdowns {
public:
    Countdowns(Duration interval, const Kernels& kernels);

    /// Prepares a tick for `words` words of entities, and ends it. Blocks may be worked on in parallel in between.
    void begin_tick(Duration dt, std::size_t words);
    void end_tick();
    /// Whether `set_running` is needed in this tick even for a block whose `wanted` is as before.
    [[nodiscard]] bool unsettled() const { return unsettled_ || !debts_.empty(); }
    /// Pauses and resumes so that exactly `wanted` run in this tick.
    void set_running(Block block, const Mask& wanted);
    /// The words of a block's running countdowns, or of as few of them as are known to include all that are due.
    [[nodiscard]] const Word* candidates(Block block) const {
        return (turns_wheel() ? wheel_[static_cast<std::size_t>(cursor_)] : running_).data() + block.first;
    }
    /// Keeps in `mask`, all of which are candidates, those that are due. Returns whether any may be left.
    bool keep_due(Block block, Mask& mask) const;

    /// What `phase_of` is good for. When this changes, phases that were read before mean nothing.
    struct Pace {
        std::int64_t period = 0;
        /// A tick is longer than the Interval, so all that run are behind, and due.
        bool lags = false;

        friend bool operator==(Pace, Pace) = default;
    };
    [[nodiscard]] Pace pace() const { return {period_, dt_ > interval_}; }
    /// Whether all of these would have a phase if they ran. One that is catching up has none.
    [[nodiscard]] bool have_phases(std::size_t word, Word wanted) const {
        return pace().lags || (wanted & behind_.word(word)) == 0;
    }
    /// `set_running` for one word of such. It leaves the wheel behind, so `mend_wheel` must come before the dense pass.
    void set_running(std::size_t word, Word wanted) {
        if (running_.data()[word] != wanted || pace().lags) switch_word(word, wanted);
    }
    void mend_wheel(Block block);
    /// Asks for the memory that those two and `phase_of` read.
    void fetch(std::size_t word) const {
        const auto slot = static_cast<Slot>(word * word_bits);
        running_.fetch(slot);
        std::visit([&](const auto& phases) { phases.fetch(slot); }, phases_);
    }
    /// Of one that runs. It stays the same for as long as that does.
    [[nodiscard]] std::int64_t phase_of(Slot slot) const {
        if (pace().lags) return 0;
        return std::visit([&](const auto& phases) -> std::int64_t { return phases.get(slot); }, phases_);
    }
    /// The phases that are due in this tick: `count` of them from `first` on, round the circle.
    struct Arc {
        std::int64_t first, count;
    };
    [[nodiscard]] Arc due() const { return pace().lags ? Arc{0, period_} : Arc{cursor_, step_}; }
    /// Whether the last tick was like that, so that `due` tells of the next as well.
    [[nodiscard]] bool is_set_for(Duration dt, std::size_t words) const { return dt.count() == dt_ && words == words_; }
    /// Ends that many more such ticks.
    void skip(std::uint64_t ticks);

    /// Between ticks. Below 0 for one that owes pulses.
    [[nodiscard]] Duration time_left(Slot slot) const;
    /// Between ticks. `time` is less than the Interval.
    void set_time_left(Slot slot, Duration time);
    void reset(Slot slot);
    [[nodiscard]] Duration interval() const { return Duration{interval_}; }

private:
    static constexpr std::int64_t most_slices = 64;

    [[nodiscard]] bool turns_wheel() const { return step_ == 1 && !wheel_.empty(); }
    void fit_wheel();
    void switch_word(std::size_t word, Word wanted);
    /// With a `sign` of 1 it resumes, and with -1 it pauses.
    template <class Phase>
    void switch_row(Slot slot, std::int64_t sign, Phase* phases) {
        if (behind_.test(slot))
            debts_.data()[slot] += static_cast<std::uint64_t>(sign) * lag_;
        else
            phases[slot] = static_cast<Phase>(wrap(phases[slot] + sign * cursor_));
    }
    /// Makes the unit of phases divide `flicks`.
    void refine(std::int64_t flicks);
    template <class Phase>
    void switch_over(Block block, const Mask& wanted, Phase* phases);
    template <class Phase>
    void sort_out_debts(Block block, Phase* phases);
    [[nodiscard]] std::int64_t wrap(std::int64_t phase) const {
        return phase + (phase < 0 ? period_ : 0) - (phase >= period_ ? period_ : 0);
    }

    const Kernels* kernels_;
    std::int64_t interval_, unit_;
    /// In units: the Interval, the phase of the present, and this tick's `dt`.
    std::int64_t period_ = 1, cursor_ = 0, step_ = 0;
    std::int64_t dt_ = 0;
    std::size_t words_ = 0;
    /// The total of dt - Interval. It may wrap, as only differences are used.
    std::uint64_t lag_ = 0;
    bool unsettled_ = true;
    Bitset running_, behind_;
    /// The running countdowns, by phase. Empty if there are too many phases, or anyone was ever behind.
    std::vector<Bitset> wheel_;
    /// While paused: the time left. While running: that plus the cursor.
    std::variant<Column<std::int8_t>, Column<std::int32_t>, Column<std::int64_t>> phases_;
    /// For those that are behind. While paused: the time left. While running: that plus `lag_`.
    Column<std::uint64_t> debts_;
};

}  // namespace tickwell::detail
