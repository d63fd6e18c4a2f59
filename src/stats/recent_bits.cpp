#include "stats/recent_bits.hpp"

#include <algorithm>

namespace tickwell::detail {

void RecentBits::cover(std::size_t words) {
    recent.cover(words);
    arrived_.cover(words);
    queues_.resize(Block::count_for(words));
}

Duration RecentBits::next_expiry() const {
    Duration oldest = max_duration;
    for (const Queue& queue : queues_) {
        if (!queue.expiring.batches.empty()) oldest = std::min(oldest, queue.expiring.batches.back().time);
        if (!queue.arrived.batches.empty()) oldest = std::min(oldest, queue.arrived.batches.front().time);
    }
    return oldest + delay;
}

void RecentBits::stir(Block block, std::span<const std::uint16_t> rows, const Bitset& unchanged) {
    if (!stirs_.is_on) return;
    for (const std::uint16_t row : rows)
        if (const Slot slot = block.first_slot() + row; !unchanged.test(slot)) stirs_.note(slot, readers);
}

void RecentBits::sort_arrivals(Queue& queue, std::size_t first, const Duration* times) {
    auto& [rows, batches] = queue.arrived;
    std::ranges::sort(std::span{rows}.subspan(first), {}, [&](std::uint16_t row) { return times[row]; });
    for (std::size_t index = first; index < rows.size(); ++index)
        if (batches.empty() || batches.back().time != times[rows[index]])
            batches.push_back({times[rows[index]], index});
    if (!batches.empty()) queue.newest = batches.back().time;
}

void RecentBits::rebuild(Queue& queue, Block block, const Facts::Stamps& stamps, Duration now) {
    for (Stack* stack : {&queue.arrived, &queue.expiring}) {
        stack->rows.clear();
        stack->batches.clear();
    }
    queue.newest = long_ago;
    for (std::size_t row = 0; row < block.words * word_bits; ++row) {
        const auto slot = static_cast<Slot>(block.first_slot() + row);
        const bool is_recent = now - stamps.times.get(slot) < delay;
        if (recent.test(slot) != is_recent) stirs_.note(slot, readers);
        recent.assign(slot, is_recent);
        arrived_.assign(slot, is_recent);
        if (is_recent) queue.arrived.rows.push_back(static_cast<std::uint16_t>(row));
    }
    if (!queue.arrived.rows.empty()) sort_arrivals(queue, 0, stamps.times.data() + block.first_slot());
}

void RecentBits::turn_over(Queue& queue, Block block) {
    Stack &from = queue.arrived, &to = queue.expiring;
    Word* const unseen = arrived_.data() + block.first;
    to.rows.resize(from.rows.size());
    std::size_t kept = 0, next = from.rows.size();
    for (; !from.batches.empty(); from.batches.pop_back()) {
        to.batches.push_back({from.batches.back().time, kept});
        while (next > from.batches.back().first) {
            const std::uint16_t row = to.rows[kept] = from.rows[--next];
            kept += (unseen[row / word_bits] & bit_of(row)) != 0 ? 1 : 0;
            unseen[row / word_bits] &= ~bit_of(row);
        }
    }
    to.rows.resize(kept);
    from.rows.clear();
}

void RecentBits::expire(Queue& queue, Block block, Duration threshold) {
    auto& [rows, batches] = queue.expiring;
    Word* const bits = recent.data() + block.first;
    const Word* const again = arrived_.data() + block.first;
    for (;; batches.pop_back()) {
        if (batches.empty() && !queue.arrived.batches.empty() && queue.arrived.batches.front().time <= threshold)
            turn_over(queue, block);
        if (batches.empty() || batches.back().time > threshold) return;
        for (const std::uint16_t row : std::span{rows}.subspan(batches.back().first))
            bits[row / word_bits] &= ~bit_of(row) | again[row / word_bits];
        stir(block, std::span{rows}.subspan(batches.back().first), arrived_);
        rows.resize(batches.back().first);
    }
}

void RecentBits::refresh(Block block, const Facts::Stamps& stamps, std::span<const std::uint16_t> fresh_rows,
                         Duration now) {
    Queue& queue = queues_[block.index()];
    auto& [rows, batches] = queue.arrived;
    // A restored stamp may be older than those in the queue, and a long delay would let repeats pile up.
    if (!queue.newest || (!fresh_rows.empty() && stamps.oldest_fresh < *queue.newest) ||
        rows.size() > 4 * Block::max_slots)
        return rebuild(queue, block, stamps, now);
    if (!fresh_rows.empty()) {
        stir(block, fresh_rows, recent);
        for (const std::uint16_t row : fresh_rows) {
            recent.data()[block.first + row / word_bits] |= bit_of(row);
            arrived_.data()[block.first + row / word_bits] |= bit_of(row);
        }
        const std::size_t first = rows.size();
        rows.insert(rows.end(), fresh_rows.begin(), fresh_rows.end());
        if (stamps.oldest_fresh == stamps.newest_fresh)
            batches.push_back({queue.newest.emplace(stamps.newest_fresh), first});
        else
            sort_arrivals(queue, first, stamps.times.data() + block.first_slot());
    }
    expire(queue, block, now - delay);
}

}  // namespace tickwell::detail
