#include "stats/condition_masks.hpp"

#include <algorithm>

namespace tickwell::detail {

MaskTest ConditionMasks::compile(const Test& test) {
    MaskTest compiled{test.kind, test.inverse};
    if (test.kind == Test::Kind::Marked) compiled.bits = &facts_.bits(test.mark);
    if (test.kind == Test::Kind::Recent) compiled.bits = &watch_recent(test.stamp, conditions_.delay_of(test));
    if (test.kind == Test::Kind::Host) compiled.host = &test.host;
    if (test.kind == Test::Kind::InRange) {
        StatColumn& column = table_.column(test.stat);
        if (!column.definition->defined) return {Test::Kind::Any, test.inverse};
        compiled.bits = &column.watch_range(test.lowest, test.highest);
    }
    for (const Test& part : test.parts) compiled.parts.push_back(compile(part));
    return compiled;
}

const Bitset& ConditionMasks::watch_recent(Stamp stamp, Duration delay) {
    for (const RecentBits& cache : recents_)
        if (cache.stamp == stamp && cache.delay == delay) return cache.recent;
    RecentBits& cache = recents_.emplace_back(RecentBits{stamp, delay});
    // Everything counts as recent and overdue, so that the first refresh reads the stamps.
    const std::size_t words = words_for(facts_.stamps(stamp).times.size());
    cache.recent.cover(words);
    std::fill_n(cache.recent.data(), words, all_bits);
    cache.earliest_expiry.assign(words, long_ago);
    return cache.recent;
}

void ConditionMasks::begin_tick(Duration now) {
    previous_pass_ = std::exchange(now_, now);
    for (std::size_t stamp = 0; stamp < stamp_count; ++stamp)
        if (std::exchange(facts_.stamps(static_cast<Stamp>(stamp)).backdated, false)) previous_pass_ = long_ago;
    for (RecentBits& cache : recents_) {
        Facts::Stamps& stamps = facts_.stamps(cache.stamp);
        const std::size_t words = words_for(stamps.times.size());
        if (words == cache.earliest_expiry.size()) continue;
        stamps.fresh.cover(words);
        cache.recent.cover(words);
        cache.earliest_expiry.resize(words, Duration::max());
    }
}

void ConditionMasks::expire(RecentBits& cache, std::size_t word) const {
    const Duration* const times = facts_.stamps(cache.stamp).times.data();
    const Duration threshold = now_ - cache.delay;
    Duration oldest = Duration::max();
    Word still_recent = 0;
    for_each_bit(cache.recent.data()[word], word, [&](Slot slot) {
        const bool recent = times[slot] > threshold;
        still_recent |= recent ? bit_of(slot) : 0;
        oldest = std::min(oldest, recent ? times[slot] : Duration::max());
    });
    cache.recent.data()[word] = still_recent;
    cache.earliest_expiry[word] = still_recent == 0 ? Duration::max() : oldest + cache.delay;
}

void ConditionMasks::refresh(Block block) {
    const auto end_for = [&](std::size_t words) { return std::min(block.first + block.words, words); };
    for (RecentBits& cache : recents_) {
        const Bitset& fresh = facts_.stamps(cache.stamp).fresh;
        // A fresh stamp is no older than the last pass.
        const Duration fresh_expiry = previous_pass_ + cache.delay;
        for (std::size_t word = block.first; word < end_for(cache.earliest_expiry.size()); ++word) {
            Duration& expiry = cache.earliest_expiry[word];
            cache.recent.data()[word] |= fresh.word(word);
            expiry = std::min(expiry, fresh.word(word) != 0 ? fresh_expiry : Duration::max());
            if (expiry <= now_) expire(cache, word);
        }
    }
    for (const RecentBits& cache : recents_) {
        Bitset& fresh = facts_.stamps(cache.stamp).fresh;
        for (std::size_t word = block.first; word < end_for(fresh.word_count()); ++word) fresh.data()[word] = 0;
    }
}

bool ConditionMasks::narrow(const Bitset& bits, bool inverse, Block block, Mask& mask) const {
    const Word flip = inverse ? all_bits : 0;
    const std::size_t stored = std::clamp(bits.word_count(), block.first, block.first + block.words) - block.first;
    const bool any =
        stored > 0 && kernels_.intersect(mask.data(), mask.data(), bits.data() + block.first, flip, stored);
    if (stored == block.words) return any;
    if ((bits.word(bits.word_count()) ^ flip) != 0) return true;
    std::fill(mask.data() + stored, mask.data() + block.words, 0);
    return any;
}

bool ConditionMasks::narrow(const MaskTest& test, Block block, Mask& mask) const {
    if (test.bits) return narrow(*test.bits, test.inverse, block, mask);
    if (!test.inverse) return narrow_plain(test, block, mask);
    Mask passed = mask;
    narrow_plain(test, block, passed);
    return kernels_.intersect(mask.data(), mask.data(), passed.data(), all_bits, block.words);
}

bool ConditionMasks::narrow_plain(const MaskTest& test, Block block, Mask& mask) const {
    if (test.kind == Test::Kind::All)
        return std::ranges::all_of(test.parts, [&](const MaskTest& part) { return narrow(part, block, mask); });
    if (test.host) {
        for (std::size_t word = 0; word < block.words; ++word)
            for_each_bit(mask[word], block.first + word, [&](Slot slot) {
                if (!conditions_.ask_host(*test.host, slot)) mask[word] &= ~bit_of(slot);
            });
        return true;
    }
    if (test.parts.size() == 1) return narrow(test.parts[0], block, mask);
    // Each part is tried only on those that have failed so far.
    Mask failed = mask;
    for (const MaskTest& part : test.parts) {
        Mask passed = failed;
        narrow(part, block, passed);
        if (!kernels_.intersect(failed.data(), failed.data(), passed.data(), all_bits, block.words)) break;
    }
    return kernels_.intersect(mask.data(), mask.data(), failed.data(), all_bits, block.words);
}

void ConditionMasks::release(Slot slot) {
    for (RecentBits& cache : recents_) cache.recent.reset(slot);
}

}  // namespace tickwell::detail
