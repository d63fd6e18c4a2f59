#include "stats/countdowns.hpp"

#include <numeric>

namespace tickwell::detail {
namespace {

template <class Phase, class Narrower>
Column<Phase> rescaled(const Column<Narrower>& phases, std::int64_t factor) {
    Column<Phase> wider;
    wider.cover(words_for(phases.size()));
    for (std::size_t row = 0; row < phases.size(); ++row)
        wider.data()[row] = static_cast<Phase>(phases.data()[row] * factor);
    return wider;
}

template <class Phase>
auto keep_in_window(const Kernels& kernels) {
    if constexpr (sizeof(Phase) == 1)
        return kernels.keep_due_8;
    else if constexpr (sizeof(Phase) == 4)
        return kernels.keep_due_32;
    else
        return kernels.keep_due_64;
}

}  // namespace

Countdowns::Countdowns(Duration interval, const Kernels& kernels)
    : kernels_(&kernels), interval_(interval.count()), unit_(interval_) {}

void Countdowns::refine(std::int64_t flicks) {
    const std::int64_t factor = unit_ / std::gcd(unit_, flicks);
    if (factor == 1) return;
    wheel_.clear();
    unit_ /= factor;
    period_ *= factor;
    cursor_ *= factor;
    step_ *= factor;
    phases_ = std::visit(
        [&](const auto& phases) -> decltype(phases_) {
            if (period_ <= std::numeric_limits<std::int8_t>::max()) return rescaled<std::int8_t>(phases, factor);
            if (period_ <= std::numeric_limits<std::int32_t>::max()) return rescaled<std::int32_t>(phases, factor);
            return rescaled<std::int64_t>(phases, factor);
        },
        phases_);
}

void Countdowns::fit_wheel() {
    if (!debts_.empty()) return wheel_.clear();
    if (wheel_.empty() && step_ == 1 && period_ > 1 && period_ <= most_slices) {
        wheel_.resize(static_cast<std::size_t>(period_));
        const auto& phases = std::get<Column<std::int8_t>>(phases_);
        running_.for_each([&](Slot slot) { wheel_[static_cast<std::uint8_t>(phases.get(slot))].set(slot); });
    }
    for (Bitset& slice : wheel_) slice.cover(words_);
}

void Countdowns::begin_tick(Duration dt, std::size_t words) {
    if (is_set_for(dt, words)) return;
    dt_ = dt.count();
    words_ = words;
    running_.cover(words);
    if (interval_ == 0) return;
    refine(dt_);
    step_ = dt_ / unit_;
    std::visit([&](auto& phases) { phases.cover(words); }, phases_);
    if (dt_ > interval_ || !debts_.empty()) {
        behind_.cover(words);
        debts_.cover(words);
    }
    fit_wheel();
}

void Countdowns::end_tick() {
    unsettled_ = false;
    // In a longer tick everything that runs is behind, and the cursor concerns nobody.
    if (dt_ <= interval_) cursor_ = wrap(cursor_ + step_);
    lag_ += static_cast<std::uint64_t>(dt_ - interval_);
}

void Countdowns::skip(std::uint64_t ticks) {
    if (dt_ <= interval_) cursor_ = (cursor_ + step_ * static_cast<std::int64_t>(ticks)) % period_;
    lag_ += static_cast<std::uint64_t>(dt_ - interval_) * ticks;
}

template <class Phase>
void Countdowns::switch_over(Block block, const Mask& wanted, Phase* phases) {
    IndexList rows;
    const std::span flipped{rows.data(),
                            kernels_->follow(running_.data() + block.first, wanted.data(), block.words, rows)};
    for (const Slot row : flipped) prefetch(phases + block.first_slot() + row);
    // A factor, since a branch on it could not be predicted.
    const auto resumes = [&](Slot row) -> std::int64_t { return (wanted[row / word_bits] & bit_of(row)) != 0 ? 1 : 0; };
    const auto slice_of = [&](Slot row) -> Bitset& {
        return wheel_[static_cast<std::size_t>(wrap(phases[block.first_slot() + row] + (1 - resumes(row)) * cursor_))];
    };
    for (const Slot row : flipped) {
        const Slot slot = block.first_slot() + row;
        switch_row(slot, 2 * resumes(row) - 1, phases);
        if (!wheel_.empty()) slice_of(row).fetch(slot);
    }
    if (wheel_.empty()) return;
    for (const Slot row : flipped) slice_of(row).data()[block.first + row / word_bits] ^= bit_of(row);
}

template <class Phase>
void Countdowns::sort_out_debts(Block block, Phase* phases) {
    for (std::size_t word = block.first; word < block.first + block.words; ++word) {
        Word& behind = behind_.data()[word];
        const Word running = running_.data()[word];
        if (dt_ > interval_) {
            for_each_bit(running & ~behind, word, [&](Slot slot) {
                debts_.data()[slot] = static_cast<std::uint64_t>(wrap(phases[slot] - cursor_) * unit_) + lag_;
            });
            behind |= running;
            continue;
        }
        for_each_bit(running & behind, word, [&](Slot slot) {
            const auto left = static_cast<std::int64_t>(debts_.data()[slot] - lag_);
            if (left < 0) return;
            phases[slot] = static_cast<Phase>(wrap(left / unit_ + cursor_));
            behind &= ~bit_of(slot);
        });
    }
}

void Countdowns::set_running(Block block, const Mask& wanted) {
    if (interval_ == 0) {
        std::copy_n(wanted.data(), block.words, running_.data() + block.first);
        return;
    }
    std::visit(
        [&](auto& phases) {
            switch_over(block, wanted, phases.data());
            if (!debts_.empty()) sort_out_debts(block, phases.data());
        },
        phases_);
}

void Countdowns::switch_word(std::size_t word, Word wanted) {
    const Word flipped = std::exchange(running_.data()[word], wanted) ^ wanted;
    if (interval_ == 0) return;
    std::visit(
        [&](auto& phases) {
            for_each_bit(flipped, word,
                         [&](Slot slot) { switch_row(slot, (wanted & bit_of(slot)) != 0 ? 1 : -1, phases.data()); });
            if (pace().lags) sort_out_debts({word, 1}, phases.data());
        },
        phases_);
}

void Countdowns::mend_wheel(Block block) {
    if (wheel_.empty()) return;
    for (Bitset& slice : wheel_) std::fill_n(slice.data() + block.first, block.words, 0);
    const auto& phases = std::get<Column<std::int8_t>>(phases_);
    for (std::size_t word = block.first; word < block.first + block.words; ++word)
        for_each_bit(running_.data()[word], word,
                     [&](Slot slot) { wheel_[static_cast<std::uint8_t>(phases.get(slot))].set(slot); });
}

bool Countdowns::keep_due(Block block, Mask& mask) const {
    if (turns_wheel() || (dt_ > 0 && dt_ >= interval_)) return true;
    Mask owing;
    const bool any_owing =
        !debts_.empty() && kernels_->intersect(owing.data(), mask.data(), behind_.data() + block.first, 0, block.words);
    bool any_due = false;
    if (dt_ == 0) {
        mask.fill(0);
    } else {
        const std::int64_t end = cursor_ + step_;
        const PhaseWindow window =
            end <= period_ ? PhaseWindow{cursor_, end - 1, false} : PhaseWindow{end - period_, cursor_ - 1, true};
        any_due = std::visit(
            [&]<class Phase>(const Column<Phase>& phases) {
                return keep_in_window<Phase>(*kernels_)(mask.data(), phases.data() + block.first_slot(), window,
                                                        block.words);
            },
            phases_);
    }
    if (any_owing)
        for (std::size_t word = 0; word < block.words; ++word) mask[word] |= owing[word];
    return any_due || any_owing;
}

Duration Countdowns::time_left(Slot slot) const {
    const bool running = running_.test(slot);
    if (behind_.test(slot)) return Duration{static_cast<std::int64_t>(debts_.get(slot) - (running ? lag_ : 0))};
    const auto phase = std::visit([&](const auto& phases) -> std::int64_t { return phases.get(slot); }, phases_);
    return Duration{wrap(phase - (running ? cursor_ : 0)) * unit_};
}

void Countdowns::set_time_left(Slot slot, Duration time) {
    reset(slot);
    if (interval_ == 0 || time == Duration::zero()) return;
    if (time.count() % unit_ != 0) refine(time.count());
    if (time < Duration::zero()) {
        behind_.set(slot);
        debts_.at(slot) = static_cast<std::uint64_t>(time.count());
        // So that the next tick allocates the rest of the debts.
        words_ = 0;
        return;
    }
    std::visit([&]<class Phase>(Column<Phase>& phases) { phases.at(slot) = static_cast<Phase>(time.count() / unit_); },
               phases_);
}

void Countdowns::reset(Slot slot) {
    unsettled_ = true;
    if (!wheel_.empty() && running_.test(slot))
        wheel_[static_cast<std::uint8_t>(std::get<Column<std::int8_t>>(phases_).get(slot))].reset(slot);
    running_.reset(slot);
    behind_.reset(slot);
    std::visit([&](auto& phases) { phases.reset(slot); }, phases_);
}

}  // namespace tickwell::detail
