#include "stats/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "stats/kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tickwell::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Eight rows go with one byte of every bitset. Highway's targets are all little-endian, so byte k has rows 8k on.
constexpr std::size_t group_rows = 8;
using Floats = hn::CappedTag<float, group_rows>;
using Values = hn::Vec<Floats>;

const std::uint8_t* bytes(const Word* words) { return reinterpret_cast<const std::uint8_t*>(words); }
std::uint8_t* bytes(Word* words) { return reinterpret_cast<std::uint8_t*>(words); }

template <class D>
HWY_INLINE Word to_bits(D tag, hn::Mask<D> mask) {
    Word bits = 0;
    hn::StoreMaskBits(tag, mask, bytes(&bits));
    return bits;
}

HWY_INLINE hn::Mask<Floats> to_mask(const Word* mask, std::size_t group, std::size_t lane) {
    static constexpr std::array<std::uint32_t, group_rows> row_bits{1, 2, 4, 8, 16, 32, 64, 128};
    const hn::RebindToUnsigned<Floats> tag;
    return hn::RebindMask(Floats{},
                          hn::TestBit(hn::Set(tag, bytes(mask)[group]), hn::LoadU(tag, row_bits.data() + lane)));
}

// This and the kernels down to `keep_due` are exact, because they work on integers alone.
HWY_INLINE bool conjoin(Word* out, const Word* a, std::span<const Term> terms, std::size_t words) {
    const hn::CappedTag<Word, 4> tag;
    const std::size_t lanes = hn::Lanes(tag);
    auto seen = hn::Zero(tag);
    std::size_t index = 0;
    for (; index + 2 * lanes <= words; index += 2 * lanes) {
        auto low = hn::LoadU(tag, a + index), high = hn::LoadU(tag, a + index + lanes);
        // A block's share of a bitset is too short for the processor to see a stream in it.
        prefetch(a + index, sizeof(Mask));
        for (const auto [others, flip] : terms) {
            prefetch(others + index, sizeof(Mask));
            low = hn::And(low, hn::Xor(hn::LoadU(tag, others + index), hn::Set(tag, flip)));
            high = hn::And(high, hn::Xor(hn::LoadU(tag, others + index + lanes), hn::Set(tag, flip)));
        }
        hn::StoreU(low, tag, out + index);
        hn::StoreU(high, tag, out + index + lanes);
        seen = hn::Or(seen, hn::Or(low, high));
    }
    Word rest = 0;
    for (; index < words; ++index) {
        Word word = a[index];
        for (const auto [others, flip] : terms) word &= others[index] ^ flip;
        rest |= out[index] = word;
    }
    return rest != 0 || !hn::AllTrue(tag, hn::Eq(seen, hn::Zero(tag)));
}

bool intersect(Word* out, const Word* a, const Word* b, Word flip, std::size_t words) {
    return conjoin(out, a, std::array{Term{b, flip}}, words);
}

/// A bit for each of up to 64 items that is not 0. Looping over these bits mispredicts once, not once an item.
template <std::size_t MostLanes = word_bits, class T>
HWY_INLINE Word nonzero(const T* items, std::size_t count) {
    const hn::CappedTag<T, MostLanes> tag;
    Word bits = 0;
    std::size_t index = 0;
    for (; index + hn::Lanes(tag) <= count; index += hn::Lanes(tag))
        bits |= to_bits(tag, hn::Not(hn::Eq(hn::LoadU(tag, items + index), hn::Zero(tag)))) << index;
    for (; index < count; ++index) bits |= Word{items[index] != 0} << index;
    return bits;
}

/// 63 if there is none, which saves a branch.
HWY_INLINE std::size_t lowest_bit(Word bits) { return hwy::Num0BitsBelowLS1Bit_Nonzero64(bits | Word{1} << 63U); }

/// Calls `visit(index)` for each word that is not 0.
template <class Visit>
HWY_INLINE void for_each_filled(const Word* bits, std::size_t words, const Visit& visit) {
    for (std::size_t first = 0; first < words; first += word_bits)
        for (Word filled = nonzero(bits + first, std::min(word_bits, words - first)); filled != 0; filled &= filled - 1)
            visit(first + lowest_bit(filled));
}

std::size_t count_bits(const Word* bits, std::size_t words) {
    std::size_t count = 0;
    for (const Word word : std::span{bits, words}) count += hwy::PopCount(word);
    return count;
}

/// For each byte, the places of its bits.
constexpr auto places_in_byte = [] {
    std::array<std::array<std::uint16_t, 8>, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte)
        for (unsigned rest = byte, count = 0; rest != 0; rest &= rest - 1)
            table[byte][count++] = static_cast<std::uint16_t>(std::countr_zero(rest));
    return table;
}();

// Like `list_bits`, a byte at a time. It has no branch to mispredict, which pays where most words have several bits.
std::size_t list_many_bits(const Word* bits, std::size_t words, IndexList& out) {
    const hn::CappedTag<std::uint16_t, 8> tag;
    std::uint16_t* next = out.data();
    auto first = hn::Zero(tag);
    for (const std::uint8_t byte : std::span{bytes(bits), words * sizeof(Word)}) {
        for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(tag))
            hn::StoreU(hn::Add(hn::LoadU(tag, places_in_byte[byte].data() + lane), first), tag, next + lane);
        next += hwy::PopCount(byte);
        first = hn::Add(first, hn::Set(tag, 8));
    }
    return static_cast<std::size_t>(next - out.data());
}

// Writes four indices at a time, wanted or not, and then counts only the wanted: the surplus is overwritten.
std::size_t list_bits(const Word* bits, std::size_t words, IndexList& out) {
    if (const std::size_t sampled = std::min<std::size_t>(words, 16); count_bits(bits, sampled) > 2 * sampled)
        return list_many_bits(bits, words, out);
    std::uint16_t* next = out.data();
    for_each_filled(bits, words, [&](std::size_t index) HWY_ATTR {
        Word word = bits[index];
        std::uint16_t* const end = next + hwy::PopCount(word);
        for (; next < end; next += 4)
            for (std::size_t lane = 0; lane < 4; ++lane, word &= word - 1)
                next[lane] = static_cast<std::uint16_t>(index * word_bits + lowest_bit(word));
        next = end;
    });
    return static_cast<std::size_t>(next - out.data());
}

std::size_t follow(Word* bits, const Word* wanted, std::size_t words, IndexList& out) {
    Mask flips;
    for (std::size_t index = 0; index < words; ++index)
        flips[index] = std::exchange(bits[index], wanted[index]) ^ wanted[index];
    return list_bits(flips.data(), words, out);
}

template <class Phase>
bool keep_due(Word* mask, const Phase* phases, PhaseWindow window, std::size_t words) {
    const hn::CappedTag<Phase, word_bits> tag;
    const auto lowest = hn::Set(tag, static_cast<Phase>(window.lowest));
    const auto highest = hn::Set(tag, static_cast<Phase>(window.highest));
    Word left = 0;
    for_each_filled(mask, words, [&](std::size_t index) HWY_ATTR {
        Word outside = 0;
        for (std::size_t lane = 0; lane < word_bits; lane += hn::Lanes(tag)) {
            const auto phase = hn::LoadU(tag, phases + index * word_bits + lane);
            outside |= to_bits(tag, hn::Or(hn::Lt(phase, lowest), hn::Gt(phase, highest))) << lane;
        }
        left |= mask[index] &= window.outside ? outside : ~outside;
    });
    return left != 0;
}

HWY_INLINE Values saturated(Values values) {
    return hn::Max(hn::Min(values, hn::Set(Floats{}, largest_float)), hn::Set(Floats{}, -largest_float));
}

// Exact, because each lane takes the rules' own operations in their order, and none is fused. No operand is
// infinite, so there is no NaN for Min and Max to treat differently by target; the sign of a zero is settled by the
// caller.
HWY_INLINE Values add_pulses(std::span<const PulseStep> steps, std::size_t group, std::size_t lane, Values value,
                             Values min, Values max) {
    const Floats tag;
    const Values zero = hn::Zero(tag);
    for (const PulseStep* step = steps.data(); step != steps.data() + steps.size(); step += step->factors + 1) {
        Values pulse = hn::Set(tag, step->amount);
        if (step->percentage) pulse = saturated(hn::Mul(pulse, saturated(hn::Sub(max, min))));
        for (const PulseStep& factor : std::span{step + 1, step->factors})
            pulse = hn::IfThenElse(to_mask(factor.mask->data(), group, lane),
                                   saturated(hn::Mul(pulse, hn::Set(tag, factor.amount))), pulse);
        Values next = saturated(hn::Add(value, pulse));
        if (step->clamp_at_zero)
            next = hn::IfThenElse(hn::And(hn::Lt(pulse, zero), hn::Lt(min, zero)), hn::Max(next, hn::Min(value, zero)),
                                  next);
        if (step->up_to) {
            const Values reach = hn::Mul(hn::Set(tag, *step->up_to), saturated(hn::Sub(max, min)));
            next = hn::Min(next, hn::Max(value, saturated(hn::Add(min, reach))));
        }
        value = hn::IfThenElse(to_mask(step->mask->data(), group, lane), next, value);
    }
    return value;
}

/// The groups of eight rows in which `rows` has a bit.
std::span<const std::uint16_t> list_groups(const Mask& rows, std::size_t words, IndexList& out) {
    std::array<Word, Block::max_slots / group_rows / word_bits> active;
    const std::size_t count = words * sizeof(Word);
    std::size_t first = 0;
    for (; first + word_bits <= count; first += word_bits)
        active[first / word_bits] = nonzero(bytes(rows.data()) + first, word_bits);
    if (first < count) active[first / word_bits] = nonzero<sizeof(Word)>(bytes(rows.data()) + first, count - first);
    return {out.data(), list_bits(active.data(), words_for(count), out)};
}

/// Rows of one group whose change may have to be followed up, and what the group's values were.
struct Crossing {
    std::array<float, group_rows> before;
    std::uint16_t group;
    std::uint8_t rows;
};

void follow_up(const PulseJob& job, std::span<const Crossing> crossings) {
    StatColumn& column = job.column;
    for (const Crossing& crossing : crossings)
        for (Word rows = crossing.rows; rows != 0; rows &= rows - 1) {
            const auto slot =
                static_cast<Slot>(job.block.first_slot() + crossing.group * group_rows + lowest_bit(rows));
            const float before = crossing.before[lowest_bit(rows)], after = column.values.data()[slot];
            const Bounds limits = column.bounds(slot);
            column.put(slot, after, limits);
            if (job.report_all || column.has_consequence(before, after, limits))
                job.consequences.push_back({slot, column.definition->index, before});
        }
}

// Exact, because a value that moves without touching a bound or the column's thresholds changes none of the bits that
// follow from it and fires no trigger. The few others take the path of a single write.
// With `OneStep`, the usual case of one rule with no factors, the loops over steps compile away.
template <bool OneStep, bool OwnBounds>
void pulse_rows(const PulseJob& job, const Mask& rows, std::span<const std::uint16_t> groups, Word* changed_rows) {
    const Floats tag;
    StatColumn& column = job.column;
    const Slot first_slot = job.block.first_slot();
    const PulseStep only{&rows, job.steps[0].amount, job.steps[0].percentage, job.steps[0].clamp_at_zero, 0};
    const std::span<const PulseStep> steps = OneStep ? std::span{&only, 1} : job.steps;
    const Word* const shielded = job.shielded;
    float* const values = column.values.data() + first_slot;
    const float* const mins = OwnBounds && !column.mins.empty() ? column.mins.data() + first_slot : nullptr;
    const float* const maxes = OwnBounds && !column.maxes.empty() ? column.maxes.data() + first_slot : nullptr;
    std::uint8_t* const changed = bytes(changed_rows);
    const Values usual_min = hn::Set(tag, column.mins.fallback()), usual_max = hn::Set(tag, column.maxes.fallback());
    const Values lowest_threshold = hn::Set(tag, job.report_all ? -largest_float : column.thresholds.min);
    const Values highest_threshold = hn::Set(tag, job.report_all ? largest_float : column.thresholds.max);

    // The rows are scattered, so each load is started well before it is needed.
    constexpr std::size_t lead = 32;
    const auto fetch = [&](std::size_t index) {
        if (index >= groups.size()) return;
        prefetch(values + groups[index] * group_rows);
        if (maxes) prefetch(maxes + groups[index] * group_rows);
    };
    for (std::size_t index = 0; index < std::min(lead, groups.size()); ++index) fetch(index);

    std::array<Crossing, 64> crossings;
    Crossing* crossing = crossings.data();
    for (std::size_t index = 0; index < groups.size(); ++index) {
        fetch(index + lead);
        const std::size_t group = groups[index];
        Word moved = 0, crossed = 0;
        std::array<float, group_rows> earlier;
        for (std::size_t lane = 0; lane < group_rows; lane += hn::Lanes(tag)) {
            const std::size_t row = group * group_rows + lane;
            const Values before = hn::LoadU(tag, values + row);
            const Values min = mins ? hn::LoadU(tag, mins + row) : usual_min;
            const Values max = maxes ? hn::LoadU(tag, maxes + row) : usual_max;
            Values wanted = add_pulses(steps, group, lane, before, min, max);
            if (shielded) wanted = hn::IfThenElse(to_mask(shielded, group, lane), hn::Max(wanted, before), wanted);
            const Values clamped = hn::Add(hn::Min(hn::Max(wanted, min), max), hn::Zero(tag));
            const Values after = hn::IfThenElse(to_mask(rows.data(), group, lane), clamped, before);
            hn::StoreU(after, tag, values + row);
            hn::StoreU(before, tag, earlier.data() + lane);

            const Values low = hn::Min(before, after), high = hn::Max(before, after);
            const auto at_threshold = hn::And(hn::Le(low, highest_threshold), hn::Ge(high, lowest_threshold));
            moved |= to_bits(tag, hn::Lt(low, high)) << lane;
            crossed |= to_bits(tag, hn::Or(at_threshold, hn::Or(hn::Le(low, min), hn::Ge(high, max)))) << lane;
        }
        changed[group] |= static_cast<std::uint8_t>(moved);
        if ((moved & crossed) == 0) continue;
        *crossing++ = {earlier, static_cast<std::uint16_t>(group), static_cast<std::uint8_t>(moved & crossed)};
        if (crossing != crossings.data() + crossings.size()) continue;
        follow_up(job, crossings);
        crossing = crossings.data();
    }
    follow_up(job, {crossings.data(), crossing});
}

template <bool OwnBounds>
void pulse_some(const PulseJob& job, const Mask& rows, std::span<const std::uint16_t> groups, Word* changed) {
    if (groups.empty()) return;
    if (job.steps.size() == 1 && !job.steps[0].up_to) return pulse_rows<true, OwnBounds>(job, rows, groups, changed);
    pulse_rows<false, OwnBounds>(job, rows, groups, changed);
}

// Rows with the file's bounds go apart from the others, so that they read nothing but their values.
void pulse(const PulseJob& job) {
    const std::size_t words = job.block.words;
    const Word* const modified = job.column.modified.data() + job.block.first;
    Word* const changed = job.column.changed.open(job.block);
    Mask rows;
    IndexList list;
    const bool any_modified = (!job.column.mins.empty() || !job.column.maxes.empty()) &&
                              intersect(rows.data(), job.fired.data(), modified, 0, words);
    if (any_modified) {
        pulse_some<true>(job, rows, list_groups(rows, words, list), changed);
        if (!intersect(rows.data(), job.fired.data(), modified, all_bits, words)) return;
    }
    const Mask& usual = any_modified ? rows : job.fired;
    pulse_some<false>(job, usual, list_groups(usual, words, list), changed);
}

// In the same two parts, since that is the order of the consequences.
void pulse_groups(const PulseJob& job, std::span<const std::uint16_t> groups) {
    Word* const changed = job.column.changed.open(job.block, groups);
    if (job.column.mins.empty() && job.column.maxes.empty()) return pulse_some<false>(job, job.fired, groups, changed);

    const std::uint8_t* const modified = bytes(job.column.modified.data() + job.block.first);
    Mask rows;
    IndexList list;
    const auto keep = [&](unsigned flip) {
        std::size_t count = 0;
        for (const std::uint16_t group : groups) {
            const auto kept = static_cast<std::uint8_t>(bytes(job.fired.data())[group] & (modified[group] ^ flip));
            bytes(rows.data())[group] = kept;
            list[count] = group;
            count += kept != 0 ? 1 : 0;
        }
        return std::span{list.data(), count};
    };
    pulse_some<true>(job, rows, keep(0), changed);
    pulse_some<false>(job, rows, keep(0xFF), changed);
}

const Kernels* kernel_table() {
    static constexpr Kernels table{conjoin,
                                   intersect,
                                   list_bits,
                                   follow,
                                   count_bits,
                                   keep_due<std::int8_t>,
                                   keep_due<std::int32_t>,
                                   keep_due<std::int64_t>,
                                   pulse,
                                   pulse_groups};
    return &table;
}

}  // namespace

}  // namespace tickwell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tickwell::detail {

HWY_EXPORT(kernel_table);

const Kernels& kernels() { return *HWY_DYNAMIC_DISPATCH(kernel_table)(); }

}  // namespace tickwell::detail
#endif
