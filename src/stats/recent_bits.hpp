#pragma once

#include "stats/facts.hpp"
#include "stats/kernels.hpp"

namespace tickwell::detail {

/// The entities whose stamp is less than a delay old: the cached answer to a timed condition. Stamps arrive in order of
/// time, so each block keeps a queue of them, and a tick looks only at those that are due to expire.
class RecentBits {
public:
    RecentBits(Stamp watched, Duration length) : stamp(watched), delay(length) {}

    void cover(std::size_t words);
    /// Takes in the fresh stamps of a block, which are at `fresh_rows`, and brings it up to `now`.
    void refresh(Block block, const Facts::Stamps& stamps, std::span<const std::uint16_t> fresh_rows, Duration now);

    const Stamp stamp;
    const Duration delay;
    Bitset recent;

private:
    /// Rows whose stamps were made between these two times. Some may have been stamped again since.
    struct Batch {
        Duration oldest, newest;
        std::size_t size;
    };
    struct Queue {
        std::vector<std::uint16_t> rows;
        std::vector<Batch> batches;
        std::size_t first_row = 0, first_batch = 0;
        bool built = false;
    };

    void rebuild(Queue& queue, Block block, const Facts::Stamps& stamps, Duration now);
    void expire(Queue& queue, Block block, const Facts::Stamps& stamps, Duration now);

    std::vector<Queue> queues_;
};

}  // namespace tickwell::detail
