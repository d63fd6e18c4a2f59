#include "stats/stat_save.hpp"

#include <set>

#include "stats/stats_module.hpp"

namespace tickwell::detail {
namespace {

/// The marks that nothing else in a save implies. Each one's place here is its bit.
constexpr std::array saved_marks{Mark::Player,  Mark::Dead,     Mark::Sprinting, Mark::Suffocating,
                                 Mark::Gliding, Mark::Charging, Mark::Guarding,  Mark::InvulnerableByFlag,
                                 Mark::Creative};

using NamedMarks = std::vector<std::pair<std::string, Mark>>;

/// By name, since the order of their numbers depends on the world's past.
NamedMarks marks_in_use(const Facts& facts, MarkKind kind) {
    NamedMarks marks;
    facts.names().for_each(kind, [&](Mark mark, std::string_view id) {
        if (facts.bits(mark).word_count() > 0) marks.emplace_back(id, mark);
    });
    std::ranges::sort(marks);
    return marks;
}

}  // namespace

std::uint64_t rhythm_of(const std::vector<Rule>& rules) {
    std::uint64_t hash = 0;
    for (const Rule& rule : rules) {
        hash = random_word(hash, static_cast<std::uint64_t>(rule.interval.count()) * 2 + (rule.gains() ? 1 : 0));
        if (rule.up_to) hash = random_word(hash, std::bit_cast<std::uint32_t>(*rule.up_to));
    }
    return hash;
}

void restore_countdown(RuleGroup& group, std::size_t timer, Slot slot, Duration time_left) {
    if (timer < group.timers.size() && time_left < group.timers[timer].countdowns.interval())
        group.timers[timer].countdowns.set_time_left(slot, time_left);
}

void save_triggers(Saving& out, const StatsModule& stats, const std::vector<NotedTrigger>& triggers) {
    std::vector<SavedTrigger> rows;
    for (const auto& [who, stat, bound] : triggers)
        if (const auto position = out.position(who.slot); position && stats.core.entities.exists(who))
            rows.push_back({*position, stats.catalogue[stat].id, bound});
    out(rows);
}

void check_triggers(Loading& in) {
    for (const SavedTrigger& trigger : in.read<std::vector<SavedTrigger>>()) std::ignore = in.slot_at(trigger.position);
}

std::vector<NotedTrigger> load_triggers(Loading& in, const StatsModule& stats) {
    std::vector<NotedTrigger> triggers;
    for (const auto& [position, id, bound] : in.read<std::vector<SavedTrigger>>()) {
        const Slot slot = in.slot_at(position);
        if (const auto index = stats.catalogue.ids.find(id); index && stats.catalogue.defined(StatId{*index}))
            triggers.push_back({stats.core.entities.identity(slot), StatId{*index}, bound});
    }
    return triggers;
}

/// An entity's facts. Stamps are ages, so that they mean the same in a world whose `now` differs.
struct StatArchive::Situation {
    std::uint32_t marks = 0;
    std::array<std::vector<std::string>, 2> names;
    std::array<std::optional<Duration>, stamp_count> ages;
    std::optional<std::pair<double, std::pair<double, double>>> position;

    static constexpr std::array kinds{MarkKind::StandIn, MarkKind::Environment};

    void fields(auto& io) { io(marks, names[0], names[1], ages[0], ages[1], ages[2], position); }

    void capture(const StatsModule& stats, Slot slot, const std::array<NamedMarks, 2>& named) {
        marks = 0;
        for (std::size_t bit = 0; bit < saved_marks.size(); ++bit)
            marks |= (stats.facts.has(slot, saved_marks[bit]) ? 1U : 0U) << bit;
        for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
            names[kind].clear();
            for (const auto& [id, mark] : named[kind])
                if (stats.facts.has(slot, mark)) names[kind].push_back(id);
        }
        for (std::size_t stamp = 0; stamp < stamp_count; ++stamp) {
            const Duration time = stats.facts.time_of(slot, static_cast<Stamp>(stamp));
            ages[stamp] = time == long_ago ? std::nullopt : std::optional{std::min(stats.now - time, max_duration)};
        }
        const Position& at = stats.facts.position(slot);
        position = at == Position{} ? decltype(position){} : std::pair{at.x, std::pair{at.y, at.z}};
    }

    void apply(StatsModule& stats, Slot slot) const {
        for_each_bit(marks % (1U << saved_marks.size()), 0, [&](Slot bit) {
            if (saved_marks[bit] == Mark::InvulnerableByFlag)
                stats.facts.set_invulnerable(slot, saved_marks[bit], true);
            else
                stats.facts.set(slot, saved_marks[bit], true);
        });
        for (std::size_t kind = 0; kind < kinds.size(); ++kind)
            for (const std::string& id : names[kind]) stats.facts.set(slot, stats.facts.named(kinds[kind], id), true);
        for (std::size_t stamp = 0; stamp < stamp_count; ++stamp)
            if (const auto& age = ages[stamp])
                stats.facts.stamp(slot, static_cast<Stamp>(stamp), stats.now - std::max(*age, Duration::zero()));
        if (position) stats.facts.move(slot, {position->first, position->second.first, position->second.second});
    }
};

/// What a save's stats are in this world.
struct StatArchive::Mapping {
    struct Target {
        std::optional<StatId> stat;
        bool same_rhythm = false;
        RuleGroup* group = nullptr;
        /// For a stat that is gone: its place among the kept headers, once it has one.
        std::optional<std::uint32_t> kept_place{};
    };

    Mapping(const StatsModule& stats, std::vector<StatHeader> saved) : headers(std::move(saved)) {
        for (const StatHeader& header : headers) {
            const StatId stat{stats.catalogue.ids.find(header.id).value_or(~0U)};
            const bool defined = stats.catalogue.defined(stat);
            targets.push_back(defined ? Target{stat, rhythm_of(stats.catalogue[stat].rules) == header.rhythm}
                                      : Target{});
            any_missing = any_missing || !defined;
            if (defined && header.usual && header.usual != stats.table.column(stat).written().values.fallback())
                old_usuals.emplace_back(stat, *header.usual);
        }
    }

    std::vector<StatHeader> headers;
    std::vector<Target> targets;
    /// The stats whose InitialValue is no longer what the rows leave unsaid.
    std::vector<std::pair<StatId, float>> old_usuals;
    bool any_missing = false;
};

void StatArchive::Values::for_each_stat(const std::function<void(std::uint32_t&)>& visit) {
    for (SavedModifier& modifier : modifiers) visit(modifier.stat);
    for (auto& value : values) visit(value.first);
    for (SavedCountdown& countdown : countdowns) visit(countdown.stat);
    for (std::uint32_t& stat : unreported) visit(stat);
}

std::vector<StatArchive::StatHeader> StatArchive::headers(std::vector<std::uint32_t>& kept_places) const {
    std::vector<StatHeader> all;
    all.reserve(stats_.catalogue.stats.size());
    for (const StatDef& stat : stats_.catalogue.stats)
        all.push_back(
            {stat.id,
             stat.defined ? std::optional{stats_.table.column(stat.index).written().values.fallback()} : std::nullopt,
             rhythm_of(stat.rules)});
    for (const StatHeader& kept : kept_headers_) {
        const std::uint32_t place = kept_places.emplace_back(stats_.catalogue.ids.find(kept.id).value_or(all.size()));
        if (place == all.size()) all.emplace_back();
        all[place] = {kept.id, std::nullopt, kept.rhythm};
    }
    return all;
}

void StatArchive::capture(Slot slot, Values& row, const std::vector<const RuleGroup*>& groups) const {
    row.modifiers.clear();
    row.values.clear();
    row.countdowns.clear();
    row.unreported.clear();
    for (const auto& entry : stats_.modifiers.of(slot))
        row.modifiers.push_back({static_cast<std::uint32_t>(entry.stat), entry.key, entry.modifier()});
    for (const StatId stat : stats_.table.touched()) {
        const StatColumn& column = stats_.table.column(stat);
        // An attribute's value follows from its base.
        if (const float value = column.written().values.get(slot); value != column.written().values.fallback())
            row.values.emplace_back(static_cast<std::uint32_t>(stat), value);
        if (column.changed.test(slot)) row.unreported.push_back(static_cast<std::uint32_t>(stat));
    }
    for (const RuleGroup* group : groups)
        for (std::uint32_t timer = 0; timer < group->timers.size(); ++timer)
            if (const Duration left = group->timers[timer].countdowns.time_left(slot); left != Duration::zero())
                row.countdowns.push_back({static_cast<std::uint32_t>(group->stat), timer, left});
}

void StatArchive::save(Saving& out) const {
    std::vector<std::uint32_t> kept_places;
    out(headers(kept_places));
    std::vector<const RuleGroup*> groups;
    std::ranges::copy_if(stats_.regeneration.groups(), std::back_inserter(groups),
                         [](const auto* group) { return !group->set; });
    const std::array named{marks_in_use(stats_.facts, Situation::kinds[0]),
                           marks_in_use(stats_.facts, Situation::kinds[1])};
    Situation situation;
    Values row;
    for (const Slot slot : out.slots) {
        situation.capture(stats_, slot, named);
        capture(slot, row, groups);
        if (const auto kept = kept_.find(slot); kept != kept_.end()) {
            Values extra = kept->second;
            extra.for_each_stat([&](std::uint32_t& stat) { stat = kept_places[stat]; });
            std::ranges::move(extra.modifiers, std::back_inserter(row.modifiers));
            std::ranges::move(extra.values, std::back_inserter(row.values));
            std::ranges::move(extra.countdowns, std::back_inserter(row.countdowns));
        }
        out(situation, row);
    }
    save_triggers(out, stats_, stats_.table.triggers);
    std::vector<std::uint32_t> unreported_deaths;
    for (const Died& death : stats_.core.store.upcoming_events<Died>())
        if (const auto position = out.position(death.entity.index);
            position && stats_.core.entities.contains(death.entity))
            unreported_deaths.push_back(*position);
    out(unreported_deaths);
}

void StatArchive::keep_missing(Slot slot, Values& row, Mapping& mapping, Restoring& restoring) {
    Values kept;
    const auto move_missing = [&](auto& from, auto& to, auto stat_of) {
        const auto is_missing = [&](const auto& entry) { return !mapping.targets[std::invoke(stat_of, entry)].stat; };
        std::ranges::copy_if(from, std::back_inserter(to), is_missing);
        std::erase_if(from, is_missing);
    };
    move_missing(row.modifiers, kept.modifiers, &SavedModifier::stat);
    move_missing(row.values, kept.values, &std::pair<std::uint32_t, float>::first);
    move_missing(row.countdowns, kept.countdowns, &SavedCountdown::stat);
    std::erase_if(row.unreported, [&](std::uint32_t stat) { return !mapping.targets[stat].stat; });
    std::set<std::uint32_t> stats;
    kept.for_each_stat([&](std::uint32_t& stat) {
        const StatHeader& header = mapping.headers[stat];
        if (stats.insert(stat).second) ++restoring.missing[{"stat", header.id}];
        std::optional<std::uint32_t>& kept_place = mapping.targets[stat].kept_place;
        if (!kept_place) {
            const auto known = std::ranges::find(kept_headers_, header.id, &StatHeader::id);
            kept_place = static_cast<std::uint32_t>(known - kept_headers_.begin());
            if (known == kept_headers_.end()) kept_headers_.push_back(header);
        }
        stat = *kept_place;
    });
    if (!stats.empty()) kept_[slot] = std::move(kept);
}

void StatArchive::apply(Slot slot, Values& row, Mapping& mapping) {
    const auto stat_at = [&](std::uint32_t place) { return mapping.targets[place].stat.value_or(StatId{}); };
    for (const auto& [place, key, modifier] : row.modifiers) stats_.modifiers.put(slot, stat_at(place), key, modifier);
    for (const auto& [stat, usual] : mapping.old_usuals) stats_.modifiers.put_unsettled(slot, stat, usual);
    for (const auto& [place, value] : row.values) stats_.modifiers.put_unsettled(slot, stat_at(place), value);
    for (const auto& [place, timer, time_left] : row.countdowns) {
        Mapping::Target& target = mapping.targets[place];
        if (!target.same_rhythm) continue;
        if (!target.group)
            target.group = &stats_.regeneration.obtain(stat_at(place), nullptr, stats_.catalogue[stat_at(place)].rules);
        restore_countdown(*target.group, timer, slot, time_left);
    }
    for (const std::uint32_t place : row.unreported) stats_.table.report_as_changed(slot, stat_at(place));
}

void StatArchive::check(Loading& in) const {
    const std::size_t stat_count = in.read<std::vector<StatHeader>>().size();
    Situation situation;
    Values row;
    for (std::size_t position = 0; position < in.slots.size(); ++position) {
        in(situation, row);
        row.for_each_stat(
            [&](std::uint32_t stat) { require_sound(stat < stat_count, "it refers to a stat that it does not name"); });
    }
    check_triggers(in);
    for (const std::uint32_t dead : in.read<std::vector<std::uint32_t>>()) std::ignore = in.slot_at(dead);
}

void StatArchive::describe(Loading& in, SaveContents& contents) const {
    const auto headers = in.read<std::vector<StatHeader>>();
    for (const StatHeader& header : headers)
        if (header.usual) contents.usual_values.emplace_back(header.id, *header.usual);
    Situation situation;
    Values row;
    for (SavedEntity& entity : contents.entities) {
        in(situation, row);
        entity.player = (situation.marks & 1U) != 0;
        entity.alive = (situation.marks & 2U) == 0;
        for (const auto& [place, value] : row.values) entity.values.emplace_back(headers[place].id, value);
        for (const auto& [place, key, modifier] : row.modifiers)
            entity.modifiers.emplace_back(headers[place].id, KeyedModifier{key, modifier});
    }
    check_triggers(in);
    in.read<std::vector<std::uint32_t>>();
}

void StatArchive::restore(Loading& in, Restoring& restoring) {
    Mapping mapping{stats_, in.read<std::vector<StatHeader>>()};
    Situation situation;
    Values row;
    for (const Slot slot : in.slots) {
        in(situation, row);
        situation.apply(stats_, slot);
        if (mapping.any_missing) keep_missing(slot, row, mapping, restoring);
        apply(slot, row, mapping);
    }
    std::ranges::move(load_triggers(in, stats_), std::back_inserter(stats_.table.triggers));
    const auto unreported_deaths = in.read<std::vector<std::uint32_t>>();
    // A reload keeps the events themselves, and an entity's death is reported by the world in which it happened.
    if (restoring.reloading() || !in.whole_world) return;
    const EntityTable& entities = stats_.core.entities;
    for (const std::uint32_t position : unreported_deaths) {
        const Slot slot = in.slot_at(position);
        stats_.core.store.emit(Died{entities.next_handle(slot), entities.uuid(slot), std::nullopt, stats_.now});
    }
}

}  // namespace tickwell::detail
