#pragma once

#include "stats/facts.hpp"
#include "stats/kernels.hpp"

namespace tickwell::detail {

/// The entities whose stamp is less than a delay old: the cached answer to a timed condition.
///
/// Stamps arrive in order of time, so each block keeps a queue of them, and a tick looks only at those that expire. The
/// queue is two stacks. Turning `arrived` over into `expiring` keeps each row's last stamp alone, so a stamp that
/// expires is its row's last unless the row has arrived again. That takes a bit to tell, and no visit to the stamp
/// itself.
class RecentBits {
public:
    RecentBits(Stamp watched, Duration length, Stirs& stirs) : stamp(watched), delay(length), stirs_(stirs) {}

    void cover(std::size_t words);
    /// Takes in the fresh stamps of a block, which are at `fresh_rows`, and brings it up to `now`.
    void refresh(Block block, const Facts::Stamps& stamps, std::span<const std::uint16_t> fresh_rows, Duration now);

    /// No row stops being recent before this.
    [[nodiscard]] Duration next_expiry() const;

    const Stamp stamp;
    const Duration delay;
    Bitset recent;
    Readers readers = 0;

private:
    /// Rows that were stamped at one time. They reach from `first` to the next batch.
    struct Batch {
        Duration time;
        std::size_t first;
    };
    struct Stack {
        std::vector<std::uint16_t> rows;
        std::vector<Batch> batches;
    };
    struct Queue {
        Stack arrived, expiring;
        /// Of the last stamp to arrive. Empty until the queue is built.
        std::optional<Duration> newest;
    };

    void rebuild(Queue& queue, Block block, const Facts::Stamps& stamps, Duration now);
    /// Puts the arrived rows from `first` on in order of time, and in batches.
    static void sort_arrivals(Queue& queue, std::size_t first, const Duration* times);
    void turn_over(Queue& queue, Block block);
    void expire(Queue& queue, Block block, Duration threshold);

    /// Tells sparse blocks of those rows that are not in `unchanged`.
    void stir(Block block, std::span<const std::uint16_t> rows, const Bitset& unchanged);

    Stirs& stirs_;
    std::vector<Queue> queues_;
    /// The rows that are in their block's `arrived`.
    Bitset arrived_;
};

}  // namespace tickwell::detail
