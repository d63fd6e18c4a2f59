#include "stats/condition_masks.hpp"

#include <algorithm>

namespace tickwell::detail {

MaskTest ConditionMasks::compile(const Test& test) {
    MaskTest compiled{test.kind, test.inverse};
    if (test.kind == Test::Kind::Marked) {
        compiled.bits = &facts_.bits(test.mark);
        compiled.readers = &facts_.readers(test.mark);
    }
    if (test.kind == Test::Kind::Recent) {
        RecentBits& cache = watch_recent(test.stamp, conditions_.delay_of(test));
        compiled.bits = &cache.recent;
        compiled.readers = &cache.readers;
    }
    if (test.kind == Test::Kind::Host) compiled.host = &test.host;
    if (test.kind == Test::Kind::InRange) {
        StatColumn& column = table_.column(test.stat);
        if (!column.definition->defined) return {Test::Kind::Any, test.inverse};
        RangeBits& range = column.watch_range(test.lowest, test.highest);
        compiled.bits = &range.inside;
        compiled.readers = &range.readers;
    }
    for (const Test& part : test.parts) {
        MaskTest inner = compile(part);
        while (inner.parts.size() == 1) {
            MaskTest only = std::move(inner.parts[0]);
            only.inverse = only.inverse != inner.inverse;
            inner = std::move(only);
        }
        if (test.kind == Test::Kind::All && inner.kind == Test::Kind::All && !inner.inverse)
            std::ranges::move(inner.parts, std::back_inserter(compiled.parts));
        else
            compiled.parts.push_back(std::move(inner));
    }
    return compiled;
}

RecentBits& ConditionMasks::watch_recent(Stamp stamp, Duration delay) {
    for (RecentBits& cache : recents_)
        if (cache.stamp == stamp && cache.delay == delay) return cache;
    return recents_.emplace_back(stamp, delay, stirs_);
}

Duration ConditionMasks::next_change() const {
    Duration next = max_duration;
    for (const RecentBits& cache : recents_) {
        const bool has_fresh = facts_.stamps(cache.stamp).newest_fresh != long_ago;
        next = std::min(next, has_fresh ? Duration::zero() : cache.next_expiry());
    }
    return next;
}

void ConditionMasks::begin_tick(Duration now, std::size_t words) {
    now_ = now;
    for (RecentBits& cache : recents_)
        if (Facts::Stamps& stamps = facts_.stamps(cache.stamp); !stamps.times.empty()) {
            stamps.fresh.cover(words);
            cache.cover(words);
        }
}

void ConditionMasks::refresh(Block block) {
    for (std::size_t kind = 0; kind < stamp_count; ++kind) {
        Facts::Stamps& stamps = facts_.stamps(static_cast<Stamp>(kind));
        const auto is_of_this_kind = [&](const RecentBits& cache) { return cache.stamp == static_cast<Stamp>(kind); };
        if (stamps.times.empty() || std::ranges::none_of(recents_, is_of_this_kind)) continue;
        IndexList rows;
        const std::span fresh_rows{rows.data(), stamps.fresh.take(block, kernels_, rows)};
        for (RecentBits& cache : recents_)
            if (is_of_this_kind(cache)) cache.refresh(block, stamps, fresh_rows, now_);
    }
}

void ConditionMasks::end_tick() {
    for (const RecentBits& cache : recents_) {
        facts_.stamps(cache.stamp).oldest_fresh = Duration::max();
        facts_.stamps(cache.stamp).newest_fresh = long_ago;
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

bool ConditionMasks::select(const MaskTest& all, Block block, const Word* candidates, Mask& mask) const {
    // Most parts are one bitset, and those are all read in one pass.
    std::array<Term, 8> terms;
    std::size_t count = 0;
    auto part = all.parts.begin();
    for (; part != all.parts.end() && part->bits && count < terms.size(); ++part) {
        const Bitset& bits = *part->bits;
        if (bits.word_count() >= block.first + block.words)
            terms[count++] = {bits.data() + block.first, part->inverse ? all_bits : 0};
        else if (bits.word_count() > block.first)
            break;
        else if (bits.test(block.first_slot()) == part->inverse)
            return false;
    }
    return kernels_.conjoin(mask.data(), candidates, {terms.data(), count}, block.words) &&
           std::all_of(part, all.parts.end(), [&](const MaskTest& rest) { return narrow(rest, block, mask); });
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

    // Each part is tried only on those that have failed so far.
    Mask failed = mask;
    for (const MaskTest& part : test.parts) {
        Mask passed = failed;
        narrow(part, block, passed);
        if (!kernels_.intersect(failed.data(), failed.data(), passed.data(), all_bits, block.words)) break;
    }
    return kernels_.intersect(mask.data(), mask.data(), failed.data(), all_bits, block.words);
}

Word ConditionMasks::passing_plain(const MaskTest& test, std::size_t word, Word candidates) const {
    if (test.kind == Test::Kind::All) {
        for (auto part = test.parts.begin(); part != test.parts.end() && candidates != 0; ++part)
            candidates = passing(*part, word, candidates);
        return candidates;
    }
    Word passed = 0;
    if (test.host)
        for_each_bit(candidates, word,
                     [&](Slot slot) { passed |= conditions_.ask_host(*test.host, slot) ? bit_of(slot) : 0; });
    for (const MaskTest& part : test.parts) passed |= passing(part, word, candidates & ~passed);
    return passed;
}

void ConditionMasks::release(Slot slot) {
    for (RecentBits& cache : recents_) cache.recent.reset(slot);
}

}  // namespace tickwell::detail
