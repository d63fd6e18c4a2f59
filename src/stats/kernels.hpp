// The inner loops of a tick, compiled for each instruction set and chosen at run time. All give the same bits.
#pragma once

#include <array>
#include <span>

#include "stats/stat_column.hpp"

namespace tickwell::detail {

/// A block's words of some bitset, or with `flip` all ones their inverse.
struct Term {
    const Word* words;
    Word flip;
};

/// The phases from `lowest` to `highest`, or all the others.
struct PhaseWindow {
    std::int64_t lowest, highest;
    bool outside;
};

/// One step of a stat's pulses: a rule that fires for the entities of `mask`, or a factor on the rule before it.
struct PulseStep {
    const Mask* mask;
    float amount;
    bool percentage, clamp_at_zero;
    /// How many of the steps behind this rule are its factors.
    std::uint32_t factors;
    std::optional<float> up_to{};
};

/// A change that needs more than storing.
struct Consequence {
    Slot slot;
    StatId stat;
    float before;
};

struct PulseJob {
    StatColumn& column;
    Block block;
    std::span<const PulseStep> steps;
    /// The union of the rules' masks.
    const Mask& fired;
    /// The block's words of the entities that must not lose anything, or null.
    const Word* shielded;
    /// Whether every change is a Consequence, or only those that may fire a trigger or kill.
    bool report_all;
    std::vector<Consequence>& consequences;
};

struct Kernels {
    /// Writes the bits that `a` and all the terms have, and returns whether there are any.
    bool (*conjoin)(Word* out, const Word* a, std::span<const Term> terms, std::size_t words);
    /// The same for the one term `b ^ flip`.
    bool (*intersect)(Word* out, const Word* a, const Word* b, Word flip, std::size_t words);
    /// Writes the index of every set bit, in order, and returns their number.
    std::size_t (*list_bits)(const Word* bits, std::size_t words, IndexList& out);
    /// Makes `bits` equal `wanted`, and lists the bits that differed as `list_bits` does.
    std::size_t (*follow)(Word* bits, const Word* wanted, std::size_t words, IndexList& out);
    std::size_t (*count_bits)(const Word* bits, std::size_t words);
    /// Clears the bits of `mask` whose phase is not in the window. Returns whether a bit is left.
    bool (*keep_due_8)(Word* mask, const std::int8_t* phases, PhaseWindow window, std::size_t words);
    bool (*keep_due_32)(Word* mask, const std::int32_t* phases, PhaseWindow window, std::size_t words);
    bool (*keep_due_64)(Word* mask, const std::int64_t* phases, PhaseWindow window, std::size_t words);
    /// Adds the pulses to a stat's values, clamps them, and updates the column's bits.
    void (*pulse)(const PulseJob& job);
    /// The same for these groups of eight rows, which are in order. The masks are read nowhere else.
    void (*pulse_groups)(const PulseJob& job, std::span<const std::uint16_t> groups);
};

/// The best that this processor has.
const Kernels& kernels();

}  // namespace tickwell::detail
