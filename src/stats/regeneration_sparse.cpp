// The regeneration pass for a sparse block. It takes the same steps as the dense one, for listed rows.
#include "stats/regeneration.hpp"

namespace tickwell::detail {

void Regeneration::run_sparse(Block block, Scratch& scratch) {
    scratch.rows.clear();
    scratch.row_ends.clear();
    for (std::size_t rule = 0; rule < armed_.rules().size(); ++rule) {
        const std::size_t rows_before = scratch.rows.size();
        armed_.list_due(block, rule, scratch.rows);
        if (scratch.rows.size() > rows_before) decide_listed(rule, block, scratch);
    }
    for (std::size_t stat = 0; stat < scratch.stats.size(); ++stat) apply_listed(stat, block, scratch);
}

void Regeneration::decide_listed(std::size_t index, Block block, Scratch& scratch) const {
    const StatId stat = armed_.rules()[index].stat;
    const RuleGroup::CompiledRule& compiled = *armed_.rules()[index].compiled;
    std::vector<std::uint16_t>& rows = scratch.rows;
    const std::size_t first = scratch.row_ends.empty() ? 0 : scratch.row_ends.back();
    const auto word_of = [&](Slot row) { return block.first + row / word_bits; };
    const auto passes = [&](const MaskTest& test, Slot row) {
        return masks_.passing(test, word_of(row), bit_of(row)) != 0;
    };

    const std::span due = std::span{rows}.subspan(first);
    for (const Doubt* doubt : compiled.doubts)
        if (std::ranges::any_of(due,
                                [&](Slot row) { return armed_.unanswered(*doubt, word_of(row), bit_of(row)) != 0; }))
            scratch.assumed.push_back(doubt->assumed);
    // With a doubt, a row is armed whether or not its conditions hold.
    if (!compiled.doubts.empty() || !compiled.hosted.parts.empty()) {
        const auto fails = [&](Slot row) { return !passes(compiled.cached, row) || !passes(compiled.hosted, row); };
        rows.resize(rows.size() - std::ranges::remove_if(due, fails).size());
    }
    const std::size_t end = rows.size();
    if (end == first) return;

    // The rows lie scattered, and the other rules are decided while these arrive.
    const StatColumn& column = table_.column(stat).written();
    for (const Slot row : std::span{rows}.subspan(first)) {
        column.fetch_for_pulse(block.first_slot() + row);
        core_.entities.fetch(block.first_slot() + row);
    }

    const Rule& rule = *compiled.rule;
    const std::size_t rule_step = scratch.steps.size();
    if (scratch.stats.empty() || scratch.stats.back().stat != stat) scratch.stats.push_back({stat, rule_step});
    // Every stat uses the same few masks, which so stay in the cache.
    const auto next_mask = [&] { return &scratch.masks[scratch.steps.size() - scratch.stats.back().first_step]; };
    scratch.steps.push_back({next_mask(), rule.amount, rule.percentage, rule.clamp_at_zero, 0, rule.up_to});
    scratch.row_ends.push_back(end);
    for (std::size_t rate = 0; rate < rule.rates.size(); ++rate) {
        for (std::size_t at = first; at < end; ++at)
            if (const std::uint16_t row = rows[at]; passes(compiled.rates[rate], row)) rows.push_back(row);
        if (rows.size() == scratch.row_ends.back()) continue;
        scratch.steps.push_back({next_mask(), rule.rates[rate].factor, false, false, 0});
        scratch.row_ends.push_back(rows.size());
        ++scratch.steps[rule_step].factors;
    }
}

void Regeneration::apply_listed(std::size_t stat, Block block, Scratch& scratch) {
    constexpr unsigned group_rows = 8;
    const auto [id, first_step] = scratch.stats[stat];
    const std::span steps = steps_of(stat, scratch);
    const auto rows_of = [&](std::size_t from, std::size_t count) {
        const std::size_t first = from == 0 ? 0 : scratch.row_ends[from - 1];
        return std::span{scratch.rows}.subspan(first, scratch.row_ends[from + count - 1] - first);
    };
    const std::span all_rows = rows_of(first_step, steps.size());
    // The kernel reads every mask in each word that has any row, so those are cleared, and no others.
    const auto fill = [&](Mask& mask, std::span<const std::uint16_t> rows) {
        for (const Slot row : all_rows) mask[row / word_bits] = 0;
        for (const Slot row : rows) mask[row / word_bits] |= bit_of(row);
    };
    for (std::size_t step = 0; step < steps.size(); ++step) fill(scratch.masks[step], rows_of(first_step + step, 1));
    Mask united, shielded;
    const bool has_one_rule = steps[0].factors + 1 == steps.size();
    if (!has_one_rule) fill(united, all_rows);

    std::vector<std::uint16_t>& groups = scratch.groups;
    groups.clear();
    for (const Slot row : has_one_rule ? rows_of(first_step, 1) : all_rows)
        groups.push_back(static_cast<std::uint16_t>(row / group_rows));
    if (!has_one_rule) std::ranges::sort(groups);
    groups.resize(groups.size() - std::ranges::unique(groups).size());

    const Bitset& invulnerable = facts_.bits(Mark::Invulnerable);
    const bool may_shield = invulnerable.word_count() > block.first && !catalogue_[id].ignore_invulnerability;
    if (may_shield)
        for (const Slot row : all_rows) shielded[row / word_bits] = invulnerable.word(block.first + row / word_bits);
    kernels_.pulse_groups(
        {table_.column(id).written(), block, steps, has_one_rule ? *steps[0].mask : united,
         may_shield ? shielded.data() : nullptr, table_.follows_every_pulse(id), consequences_[block.index()]},
        groups);
}

}  // namespace tickwell::detail
