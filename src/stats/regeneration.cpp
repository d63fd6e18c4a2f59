#include "stats/regeneration.hpp"

#include <algorithm>

#include "core/ticks.hpp"

namespace tickwell::detail {
namespace {

auto group_key(StatId stat, const RuleSet* set) { return std::tuple{stat, set ? set->rank : -1, set}; }

}  // namespace

Regeneration::Regeneration(StoreCore& core, const StatCatalogue& catalogue, StatTable& table, Facts& facts,
                           Stirs& stirs, const Conditions& conditions, ParallelFor parallel_for)
    : core_(core),
      catalogue_(catalogue),
      table_(table),
      facts_(facts),
      stirs_(stirs),
      masks_(table, facts, stirs, conditions, kernels_),
      parallel_for_(std::move(parallel_for)) {
    for (const StatId stat : catalogue.defined_stats) {
        const StatColumn& column = table.column(stat).written();
        const auto runs_at_first = [&](const Rule& rule) {
            return (rule.gains() ? column.below_max : column.above_min).test(0);
        };
        if (std::ranges::any_of(catalogue[stat].rules, runs_at_first)) table.touch(stat);
        if (catalogue[stat].assumed != Assumed::Nothing) doubtful_stats_.push_back(stat);
    }
}

const RuleGroup* Regeneration::find(StatId stat, const RuleSet* set) const {
    const auto found = groups_.find(group_key(stat, set));
    return found == groups_.end() ? nullptr : &found->second;
}

RuleGroup& Regeneration::obtain(StatId stat, const RuleSet* set, const std::vector<Rule>& rules) {
    const auto [position, fresh] = groups_.try_emplace(group_key(stat, set), RuleGroup{stat, set});
    RuleGroup& group = position->second;
    if (!fresh) return group;
    for (const Rule& rule : rules) {
        const StatColumn::Room room = table_.column(stat).written().room_for(rule);
        const auto shared = std::ranges::find_if(group.timers, [&](const RuleGroup::Timer& timer) {
            return timer.room.rows == room.rows && timer.countdowns.interval() == rule.interval;
        });
        auto& compiled = group.rules.emplace_back(
            RuleGroup::CompiledRule{&rule, static_cast<std::size_t>(shared - group.timers.begin())});
        if (shared == group.timers.end()) group.timers.push_back({{rule.interval, kernels_}, room});
        for (MaskTest& test : masks_.compile(rule.conditions).parts)
            (test.asks_host() ? compiled.hosted : compiled.cached).parts.push_back(std::move(test));
        for (const RateModifier& rate : rule.rates) compiled.rates.push_back(masks_.compile(rate.conditions));
        for (const Doubt& doubt : rule.conditions.doubts) compiled.doubts.push_back(&doubt);
        for (const RateModifier& rate : rule.rates)
            for (const Doubt& doubt : rate.conditions.doubts) compiled.doubts.push_back(&doubt);
        mask_count_ += 1 + rule.rates.size();
    }

    table_.touch(stat);
    has_new_rules_ = true;
    order_.clear();
    for (auto& [key, each] : groups_) order_.push_back(&each);
    return group;
}

void Regeneration::set_worn(Slot slot, const RuleSet& set, bool worn) {
    facts_.set(slot, set.mark, worn);
    reconsider(slot);
    for (const auto& [stat, rules] : set.rules)
        for (RuleGroup::Timer& timer : obtain(stat, &set, rules).timers) timer.countdowns.reset(slot);
}

void Regeneration::prepare(Duration dt, Duration now, const Tasks& tasks) {
    if (std::exchange(known_stats_, table_.touched().size()) != table_.touched().size())
        for (const StatId stat : table_.touched())
            if (!catalogue_[stat].rules.empty()) obtain(stat, nullptr, catalogue_[stat].rules);
    std::erase_if(doubtful_stats_, [this](StatId stat) {
        if (table_.column(stat).touched) assumptions_.note(catalogue_[stat].assumed);
        return table_.column(stat).touched;
    });
    const std::size_t words = core_.entities.words();
    masks_.begin_tick(now, words);
    for (RuleGroup* group : order_) {
        table_.column(group->stat).written().cover(words);
        for (RuleGroup::Timer& timer : group->timers) timer.countdowns.begin_tick(dt, words);
    }
    if (std::exchange(has_new_rules_, false)) armed_.set_rules(order_);
    armed_.begin_tick(core_.takes_shortcuts);
    consequences_.resize(tasks.count());
    scratches_.resize(tasks.parallel() ? tasks.count() : 1);
    for (Scratch& scratch : scratches_) {
        scratch.masks.resize(mask_count_);
        scratch.steps.reserve(mask_count_);
        scratch.stats.reserve(order_.size());
    }
}

void Regeneration::pause_and_resume(RuleGroup& group, Block block, bool afresh) const {
    const StatColumn& column = table_.column(group.stat).written();
    const bool stirred =
        afresh || column.stirred.data()[block.index()] != 0 || settled_revision_ != core_.entities.revision();
    for (auto& [countdowns, room] : group.timers) {
        if (afresh) countdowns.mend_wheel(block);
        if (!stirred && !countdowns.unsettled()) continue;
        Mask running;
        kernels_.intersect(running.data(), core_.entities.live().data() + block.first, room.rows->data() + block.first,
                           0, block.words);
        if (group.set) masks_.narrow(facts_.bits(group.set->mark), false, block, running);
        countdowns.set_running(block, running);
    }
}

void Regeneration::decide(const RuleGroup& group, Block block, Scratch& scratch) const {
    const std::size_t first_step = scratch.steps.size();
    for (const RuleGroup::CompiledRule& rule : group.rules)
        decide(rule, group.timers[rule.timer].countdowns, block, scratch);
    if (scratch.steps.size() > first_step && (scratch.stats.empty() || scratch.stats.back().stat != group.stat))
        scratch.stats.push_back({group.stat, first_step});
}

void Regeneration::decide(const RuleGroup::CompiledRule& compiled, const Countdowns& countdowns, Block block,
                          Scratch& scratch) const {
    if (!compiled.doubts.empty()) note_doubts(compiled, countdowns, block, scratch);
    Mask& fires = scratch.masks[scratch.steps.size()];
    // Conditions come before phases because they cost a bit for each entity, and a phase a byte or more.
    if (!masks_.select(compiled.cached, block, countdowns.candidates(block), fires) ||
        !countdowns.keep_due(block, fires) ||
        (!compiled.hosted.parts.empty() && !masks_.narrow(compiled.hosted, block, fires)))
        return;

    const Rule& rule = *compiled.rule;
    const std::size_t rule_step = scratch.steps.size();
    scratch.steps.push_back({&fires, rule.amount, rule.percentage, rule.clamp_at_zero, 0, rule.up_to});
    for (std::size_t index = 0; index < rule.rates.size(); ++index) {
        Mask& applies = scratch.masks[scratch.steps.size()];
        if (!masks_.select(compiled.rates[index], block, fires.data(), applies)) continue;
        scratch.steps.push_back({&applies, rule.rates[index].factor, false, false, 0});
        ++scratch.steps[rule_step].factors;
    }
}

// A condition decides something only for an entity whose rule is due, and so is not paused at its bound.
void Regeneration::note_doubts(const RuleGroup::CompiledRule& compiled, const Countdowns& countdowns, Block block,
                               Scratch& scratch) const {
    Mask due;
    if (!masks_.select({}, block, countdowns.candidates(block), due) || !countdowns.keep_due(block, due)) return;
    for (const Doubt* doubt : compiled.doubts) {
        Mask unanswered = due;
        for (const Mark answer : doubt->answers) masks_.narrow(facts_.bits(answer), true, block, unanswered);
        if (kernels_.count_bits(unanswered.data(), block.words) > 0) scratch.assumed.push_back(doubt->assumed);
    }
}

std::span<const PulseStep> Regeneration::steps_of(std::size_t stat, const Scratch& scratch) {
    const std::size_t first = scratch.stats[stat].first_step;
    const std::size_t end = stat + 1 < scratch.stats.size() ? scratch.stats[stat + 1].first_step : scratch.steps.size();
    return std::span{scratch.steps}.subspan(first, end - first);
}

void Regeneration::apply(Block block, const Scratch& scratch, std::vector<Consequence>& consequences) const {
    const Bitset& invulnerable = facts_.bits(Mark::Invulnerable);
    for (std::size_t index = 0; index < scratch.stats.size(); ++index) {
        const StatId stat = scratch.stats[index].stat;
        const std::span steps = steps_of(index, scratch);
        const Mask* fired = steps[0].mask;
        Mask united, shielded;
        for (std::size_t next = steps[0].factors + 1; next < steps.size(); next += steps[next].factors + 1) {
            for (std::size_t word = 0; word < block.words; ++word)
                united[word] = (*fired)[word] | (*steps[next].mask)[word];
            fired = &united;
        }
        const bool any_shielded = invulnerable.word_count() > block.first && !catalogue_[stat].ignore_invulnerability &&
                                  masks_.narrow(invulnerable, false, block, shielded = *fired);
        kernels_.pulse({table_.column(stat).written(), block, steps, *fired, any_shielded ? shielded.data() : nullptr,
                        table_.follows_every_pulse(stat), consequences});
    }
}

void Regeneration::finish() {
    for (Scratch& scratch : scratches_) {
        for (const Assumed assumed : scratch.assumed) assumptions_.note(assumed);
        scratch.assumed.clear();
    }
    for (RuleGroup* group : order_)
        for (RuleGroup::Timer& timer : group->timers) timer.countdowns.end_tick();
    for (std::vector<Consequence>& list : consequences_) {
        for (const auto& [slot, stat, before] : list) table_.follow_pulse(slot, stat, before);
        list.clear();
    }
}

void Regeneration::run_dense(Block block, bool afresh, Scratch& scratch) {
    for (RuleGroup* group : order_) pause_and_resume(*group, block, afresh);
    for (const RuleGroup* group : order_) {
        table_.column(group->stat).written().stirred.data()[block.index()] = 0;
        decide(*group, block, scratch);
    }
    apply(block, scratch, consequences_[block.index()]);
}

void Regeneration::run(Duration dt, Duration now) {
    const Tasks tasks{parallel_for_, core_.entities.words()};
    prepare(dt, now, tasks);
    try {
        const auto locked = core_.lock(StoreCore::Lock::Everything);
        tasks.run([&](Block block) {
            Scratch& scratch = scratches_[tasks.parallel() ? block.index() : 0];
            scratch.steps.clear();
            scratch.stats.clear();
            masks_.refresh(block);
            if (const ArmedRows::Mode mode = armed_.update(block); mode == ArmedRows::Mode::Sparse)
                run_sparse(block, scratch);
            else
                run_dense(block, mode == ArmedRows::Mode::DenseAfresh, scratch);
        });
    } catch (...) {
        // A host's condition threw. Those who were drained to 0 before it must still die.
        settled_revision_.reset();
        finish();
        throw;
    }
    settled_revision_ = core_.entities.revision();
    masks_.end_tick();
    finish();
}

std::uint64_t Regeneration::quiet_ticks(Duration dt, Duration now, std::uint64_t most) const {
    const auto is_touched = [this](StatId stat) { return table_.column(stat).touched; };
    if (has_new_rules_ || known_stats_ != table_.touched().size() || std::ranges::any_of(doubtful_stats_, is_touched))
        return 0;
    return armed_.quiet_ticks(dt, ticks_before(masks_.next_change() - now, dt, most));
}

void Regeneration::skip(std::uint64_t ticks) {
    armed_.skip();
    for (RuleGroup* group : order_)
        for (RuleGroup::Timer& timer : group->timers) timer.countdowns.skip(ticks);
}

void Regeneration::release(Slot slot) {
    reconsider(slot);
    masks_.release(slot);
    for (RuleGroup* group : order_)
        for (RuleGroup::Timer& timer : group->timers) timer.countdowns.reset(slot);
}

}  // namespace tickwell::detail
