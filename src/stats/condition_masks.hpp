#pragma once

#include <list>

#include "stats/conditions.hpp"
#include "stats/recent_bits.hpp"

namespace tickwell::detail {

/// A Test whose leaves are bitsets that are kept up to date, or a host's function.
struct MaskTest {
    Test::Kind kind = Test::Kind::All;
    bool inverse = false;
    const Bitset* bits = nullptr;
    const Condition* host = nullptr;
    std::vector<MaskTest> parts{};
    /// Those of `bits`.
    Readers* readers = nullptr;

    [[nodiscard]] bool asks_host() const { return host || std::ranges::any_of(parts, &MaskTest::asks_host); }
};

/// Evaluates conditions for a block of entities at once.
class ConditionMasks {
public:
    ConditionMasks(StatTable& table, Facts& facts, Stirs& stirs, const Conditions& conditions, const Kernels& kernels)
        : table_(table), facts_(facts), stirs_(stirs), conditions_(conditions), kernels_(kernels) {}

    MaskTest compile(const Test& test);

    void begin_tick(Duration now, std::size_t words);
    /// Once every block has been refreshed.
    void end_tick();
    /// Brings the timed conditions of a block up to `now`.
    void refresh(Block block);
    /// Keeps in `mask` the entities that pass, and returns whether any may be left.
    bool narrow(const MaskTest& test, Block block, Mask& mask) const;
    /// The same for the entities that are in `bits`, or with `inverse` are not.
    bool narrow(const Bitset& bits, bool inverse, Block block, Mask& mask) const;
    /// Sets `mask` to those of `candidates` that pass every part of `all`, and returns whether any may be left.
    bool select(const MaskTest& all, Block block, const Word* candidates, Mask& mask) const;
    /// Those of `candidates`, which are in that word of slots, that pass.
    [[nodiscard]] Word passing(const MaskTest& test, std::size_t word, Word candidates) const {
        if (test.bits) return candidates & (test.bits->word(word) ^ (test.inverse ? all_bits : 0));
        return passing_plain(test, word, candidates) ^ (test.inverse ? candidates : 0);
    }
    /// No timed condition changes its answer before this.
    [[nodiscard]] Duration next_change() const;
    void release(Slot slot);

private:
    RecentBits& watch_recent(Stamp stamp, Duration delay);
    [[nodiscard]] Word passing_plain(const MaskTest& test, std::size_t word, Word candidates) const;

    bool narrow_plain(const MaskTest& test, Block block, Mask& mask) const;

    StatTable& table_;
    Facts& facts_;
    Stirs& stirs_;
    const Conditions& conditions_;
    const Kernels& kernels_;
    std::list<RecentBits> recents_;
    Duration now_{};
};

}  // namespace tickwell::detail
