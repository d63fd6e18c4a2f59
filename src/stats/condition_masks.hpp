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

    [[nodiscard]] bool asks_host() const { return host || std::ranges::any_of(parts, &MaskTest::asks_host); }
};

/// Evaluates conditions for a block of entities at once.
class ConditionMasks {
public:
    ConditionMasks(StatTable& table, Facts& facts, const Conditions& conditions, const Kernels& kernels)
        : table_(table), facts_(facts), conditions_(conditions), kernels_(kernels) {}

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
    void release(Slot slot);

private:
    const Bitset& watch_recent(Stamp stamp, Duration delay);

    bool narrow_plain(const MaskTest& test, Block block, Mask& mask) const;

    StatTable& table_;
    Facts& facts_;
    const Conditions& conditions_;
    const Kernels& kernels_;
    std::list<RecentBits> recents_;
    Duration now_{};
};

}  // namespace tickwell::detail
