#include "stats/recent_bits.hpp"

#include <algorithm>

namespace tickwell::detail {

void RecentBits::cover(std::size_t words) {
    recent.cover(words);
    queues_.resize((words + Block::max_words - 1) / Block::max_words);
}

void RecentBits::rebuild(Queue& queue, Block block, const Facts::Stamps& stamps, Duration now) {
    const auto time_of = [&](std::uint16_t row) { return stamps.times.get(block.first_slot() + row); };
    queue.rows.clear();
    queue.batches.clear();
    queue.first_row = queue.first_batch = 0;
    queue.built = true;
    for (std::size_t row = 0; row < block.words * word_bits; ++row) {
        const bool is_recent = now - time_of(static_cast<std::uint16_t>(row)) < delay;
        recent.assign(static_cast<Slot>(block.first_slot() + row), is_recent);
        if (is_recent) queue.rows.push_back(static_cast<std::uint16_t>(row));
    }
    std::ranges::sort(queue.rows, {}, time_of);
    for (const std::uint16_t row : queue.rows) {
        if (queue.batches.empty() || queue.batches.back().newest != time_of(row))
            queue.batches.push_back({time_of(row), time_of(row), 0});
        ++queue.batches.back().size;
    }
}

void RecentBits::expire(Queue& queue, Block block, const Facts::Stamps& stamps, Duration now) {
    const Duration threshold = now - delay;
    const Duration* const times = stamps.times.data() + block.first_slot();
    Word* const bits = recent.data() + block.first;
    for (; queue.first_batch < queue.batches.size() && queue.batches[queue.first_batch].oldest <= threshold;
         ++queue.first_batch) {
        const Batch batch = queue.batches[queue.first_batch];
        for (const std::uint16_t row : std::span{queue.rows}.subspan(queue.first_row, batch.size))
            bits[row / word_bits] &= ~(Word{times[row] <= threshold} << row % word_bits);
        if (batch.newest > threshold) break;
        queue.first_row += batch.size;
    }
    if (queue.first_row <= queue.rows.size() / 4) return;
    queue.rows.erase(queue.rows.begin(),
                     queue.rows.begin() + static_cast<std::ptrdiff_t>(std::exchange(queue.first_row, 0)));
    queue.batches.erase(queue.batches.begin(),
                        queue.batches.begin() + static_cast<std::ptrdiff_t>(std::exchange(queue.first_batch, 0)));
}

void RecentBits::refresh(Block block, const Facts::Stamps& stamps, std::span<const std::uint16_t> fresh_rows,
                         Duration now) {
    Queue& queue = queues_[block.first / Block::max_words];
    // A restored stamp may be older than those in the queue, and a long delay would let repeats pile up.
    const bool out_of_order =
        !fresh_rows.empty() && !queue.batches.empty() && stamps.oldest_fresh < queue.batches.back().newest;
    if (!queue.built || out_of_order || queue.rows.size() > 4 * Block::max_slots)
        return rebuild(queue, block, stamps, now);
    if (!fresh_rows.empty()) {
        for (const std::uint16_t row : fresh_rows) recent.data()[block.first + row / word_bits] |= bit_of(row);
        queue.rows.insert(queue.rows.end(), fresh_rows.begin(), fresh_rows.end());
        queue.batches.push_back({stamps.oldest_fresh, stamps.newest_fresh, fresh_rows.size()});
    }
    expire(queue, block, stamps, now);
}

}  // namespace tickwell::detail
