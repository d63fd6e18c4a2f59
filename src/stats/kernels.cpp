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

HWY_INLINE hn::Mask<Floats> to_mask(const Mask& mask, std::size_t group, std::size_t lane) {
    static constexpr std::array<std::uint32_t, group_rows> row_bits{1, 2, 4, 8, 16, 32, 64, 128};
    const hn::RebindToUnsigned<Floats> tag;
    return hn::RebindMask(Floats{},
                          hn::TestBit(hn::Set(tag, bytes(mask.data())[group]), hn::LoadU(tag, row_bits.data() + lane)));
}

bool intersect(Word* out, const Word* a, const Word* b, Word flip, std::size_t words) {
    const hn::ScalableTag<Word> tag;
    auto seen = hn::Zero(tag);
    std::size_t index = 0;
    for (; index + hn::Lanes(tag) <= words; index += hn::Lanes(tag)) {
        const auto both = hn::And(hn::LoadU(tag, a + index), hn::Xor(hn::LoadU(tag, b + index), hn::Set(tag, flip)));
        hn::StoreU(both, tag, out + index);
        seen = hn::Or(seen, both);
    }
    Word rest = 0;
    for (; index < words; ++index) rest |= out[index] = a[index] & (b[index] ^ flip);
    return rest != 0 || !hn::AllTrue(tag, hn::Eq(seen, hn::Zero(tag)));
}

/// A bit for each of up to 64 items that is not 0. Looping over these bits mispredicts once, not once an item.
template <class T>
HWY_INLINE Word nonzero(const T* items, std::size_t count) {
    const hn::CappedTag<T, word_bits> tag;
    Word bits = 0;
    std::size_t index = 0;
    for (; index + hn::Lanes(tag) <= count; index += hn::Lanes(tag))
        bits |= to_bits(tag, hn::Not(hn::Eq(hn::LoadU(tag, items + index), hn::Zero(tag)))) << index;
    for (; index < count; ++index) bits |= Word{items[index] != 0} << index;
    return bits;
}

HWY_INLINE std::size_t lowest_bit(Word bits) { return static_cast<std::size_t>(std::countr_zero(bits)); }

// Writes four indices at a time, wanted or not, and then counts only the wanted: the surplus is overwritten.
std::size_t list_bits(const Word* bits, std::size_t words, IndexList& out) {
    std::uint16_t* next = out.data();
    for (Word filled = nonzero(bits, words); filled != 0; filled &= filled - 1) {
        const std::size_t index = lowest_bit(filled);
        Word word = bits[index];
        std::uint16_t* const end = next + hwy::PopCount(word);
        for (; next < end; next += 4)
            for (std::size_t lane = 0; lane < 4; ++lane, word &= word - 1)
                next[lane] = static_cast<std::uint16_t>(index * word_bits + lowest_bit(word));
        next = end;
    }
    return static_cast<std::size_t>(next - out.data());
}

std::size_t count_bits(const Word* bits, std::size_t words) {
    std::size_t count = 0;
    for (const Word word : std::span{bits, words}) count += hwy::PopCount(word);
    return count;
}

// Exact, because phases are integers.
template <class Phase>
void keep_due(Word* mask, const Phase* phases, PhaseWindow window, std::size_t words) {
    const hn::CappedTag<Phase, word_bits> tag;
    const auto lowest = hn::Set(tag, static_cast<Phase>(window.lowest));
    const auto highest = hn::Set(tag, static_cast<Phase>(window.highest));
    for (Word filled = nonzero(mask, words); filled != 0; filled &= filled - 1) {
        const std::size_t index = lowest_bit(filled);
        Word outside = 0;
        for (std::size_t lane = 0; lane < word_bits; lane += hn::Lanes(tag)) {
            const auto phase = hn::LoadU(tag, phases + index * word_bits + lane);
            outside |= to_bits(tag, hn::Or(hn::Lt(phase, lowest), hn::Gt(phase, highest))) << lane;
        }
        mask[index] &= window.outside ? outside : ~outside;
    }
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
            pulse = hn::IfThenElse(to_mask(*factor.mask, group, lane),
                                   saturated(hn::Mul(pulse, hn::Set(tag, factor.amount))), pulse);
        Values next = saturated(hn::Add(value, pulse));
        if (step->clamp_at_zero)
            next = hn::IfThenElse(hn::And(hn::Lt(pulse, zero), hn::Lt(min, zero)), hn::Max(next, hn::Min(value, zero)),
                                  next);
        value = hn::IfThenElse(to_mask(*step->mask, group, lane), next, value);
    }
    return value;
}

/// Where eight rows find one of their bounds: in its column if any of them is modified, else in a row of defaults.
class BoundSource {
public:
    BoundSource(const Column<float>& column, Slot first_slot)
        : own_(column.empty() ? nullptr : column.data() + first_slot) {
        base_.fill(column.fallback());
    }
    [[nodiscard]] const float* rows(std::size_t group, bool modified) const {
        const std::array choices{base_.data(), own_ ? own_ + group * group_rows : base_.data()};
        return choices[modified ? 1 : 0];
    }

private:
    const float* own_;
    std::array<float, group_rows> base_{};
};

/// Sets the bits of the rows `lane` on within a group's byte, having cleared it for the first.
HWY_INLINE void put_bits(std::uint8_t& byte, std::size_t lane, hn::Mask<Floats> mask) {
    byte = static_cast<std::uint8_t>((lane == 0 ? 0U : byte) | to_bits(Floats{}, mask) << lane);
}

/// `OneStep` is the usual case of one rule with no factors, for which the loops over steps compile away.
template <bool OneStep>
void pulse_groups(const PulseJob& job) {
    const Floats tag;
    const Values zero = hn::Zero(tag);
    StatColumn& column = job.column;
    const Block block = job.block;
    const PulseStep only{job.steps[0].mask, job.steps[0].amount, job.steps[0].percentage, job.steps[0].clamp_at_zero,
                         0};
    const std::span<const PulseStep> steps = OneStep ? std::span{&only, 1} : job.steps;
    const Mask* const shielded = job.shielded;
    const bool report_all = job.report_all, report_edges = column.has_consequences;
    float* const values = column.values.data() + block.first_slot();
    const BoundSource mins{column.mins, block.first_slot()}, maxes{column.maxes, block.first_slot()};
    const std::uint8_t* const modified = bytes(column.modified.data() + block.first);
    std::uint8_t* const below_max = bytes(column.below_max.data() + block.first);
    std::uint8_t* const above_min = bytes(column.above_min.data() + block.first);
    std::uint8_t* const changed = bytes(column.changed.data() + block.first);

    std::array<Word, Block::max_slots / group_rows / word_bits> active{};
    const std::size_t group_count = block.words * sizeof(Word);
    for (std::size_t first = 0; first < group_count; first += word_bits)
        active[first / word_bits] = nonzero(bytes(job.fired.data()) + first, std::min(word_bits, group_count - first));
    IndexList groups;
    const std::span active_groups{groups.data(), list_bits(active.data(), words_for(group_count), groups)};
    // The rows are scattered, so their loads are all started before the first is needed.
    for (const std::size_t group : active_groups) {
        prefetch(values + group * group_rows);
        prefetch(maxes.rows(group, modified[group] != 0));
    }
    for (const std::size_t group : active_groups) {
        for (std::size_t lane = 0; lane < group_rows; lane += hn::Lanes(tag)) {
            const std::size_t row = group * group_rows + lane;
            const Values before = hn::LoadU(tag, values + row);
            const Values min = hn::LoadU(tag, mins.rows(group, modified[group] != 0) + lane);
            const Values max = hn::LoadU(tag, maxes.rows(group, modified[group] != 0) + lane);
            Values wanted = add_pulses(steps, group, lane, before, min, max);
            if (shielded) wanted = hn::IfThenElse(to_mask(*shielded, group, lane), hn::Max(wanted, before), wanted);
            const Values after = hn::Add(hn::Min(hn::Max(wanted, min), max), zero);
            hn::StoreU(after, tag, values + row);

            const auto has_room = hn::Lt(after, max), has_some = hn::Gt(after, min);
            put_bits(below_max[group], lane, has_room);
            put_bits(above_min[group], lane, has_some);
            for (RangeBits& range : column.ranges)
                put_bits(
                    bytes(range.inside.data() + block.first)[group], lane,
                    hn::And(hn::Ge(after, hn::Set(tag, range.lowest)), hn::Le(after, hn::Set(tag, range.highest))));
            Word moved = to_bits(tag, hn::Not(hn::Eq(after, before)));
            changed[group] |= static_cast<std::uint8_t>(moved << lane);

            if (!report_all) {
                if (!report_edges) continue;
                // A trigger needs a bound to be reached or the sign to change.
                moved &= ~to_bits(tag, hn::And(has_room, has_some)) |
                         to_bits(tag, hn::Xor(hn::Lt(after, zero), hn::Lt(before, zero)));
            }
            if (moved == 0) continue;
            std::array<float, group_rows> earlier{};
            hn::StoreU(before, tag, earlier.data());
            for (; moved != 0; moved &= moved - 1)
                job.consequences.push_back({static_cast<Slot>(block.first_slot() + row + lowest_bit(moved)),
                                            column.definition->index, earlier[lowest_bit(moved)]});
        }
    }
}

void pulse(const PulseJob& job) { job.steps.size() == 1 ? pulse_groups<true>(job) : pulse_groups<false>(job); }

const Kernels* kernel_table() {
    static constexpr Kernels table{
        intersect, list_bits, count_bits, keep_due<std::int8_t>, keep_due<std::int32_t>, keep_due<std::int64_t>, pulse};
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
