#include <fmt/format.h>

#include "commands/command.hpp"
#include "commands/subject_words.hpp"

namespace tickwell::workbench {
namespace {

using MakeReader = std::function<Reader(const SubjectWords&)>;

template <class Read>
MakeReader of_clock(Read read) {
    return [read](const SubjectWords& words) -> Reader {
        return [read, &session = words.session]() -> Value {
            auto value = std::invoke(read, session.world().clock());
            using Type = decltype(value);
            if constexpr (std::is_integral_v<Type> && !std::is_same_v<Type, bool>)
                return static_cast<double>(value);
            else
                return value;
        };
    };
}

template <class Read>
MakeReader of_entity(Read read) {
    return [read](const SubjectWords& words) { return words.of_entity(read); };
}

MakeReader of_stat(float (Stats::*read)(StatId) const) {
    return [read](const SubjectWords& words) {
        return words.of_entity([read, stat = NamedStat{words.session, words.name}](World& world, Entity entity) {
            return (world.stats(entity).*read)(stat.id());
        });
    };
}

MakeReader triggers_at(Bound bound) {
    return [bound](const SubjectWords& words) {
        const StatId stat = NamedStat{words.session, words.name}.id();
        return words.tally(trigger_tally(words.session.world().assets().stat(stat), bound));
    };
}

Reader world_hash(const SubjectWords& words) {
    return [&session = words.session] { return fmt::format("{:016x}", session.world().hash()); };
}

Reader entity_exists(const SubjectWords& words) {
    return [&session = words.session, who = words.who] {
        return session.world().find(session.cast().uuid(who)).has_value();
    };
}

Reader has_effect(const SubjectWords& words) {
    return words.of_entity([id = asset_named(words.session, AssetKind::Effect, words.name)](
                               World& world, Entity entity) { return world.effects(entity).has(id); });
}

Reader stacks_of_effect(const SubjectWords& words) {
    const EffectId effect = words.name.take(words.session.world().assets().find_effect(words.name.text));
    return words.of_entity(
        [effect](World& world, Entity entity) { return static_cast<double>(world.effects(entity).stacks(effect)); });
}

Reader role_flag(const SubjectWords& words) {
    check_role_word(words.session, words.name, words.name.text);
    return words.of_entity(
        [name = words.name.text](World& world, Entity entity) { return world.npc(entity).role_flag(name); });
}

Reader alarm_state(const SubjectWords& words) {
    check_role_word(words.session, words.name, words.name.text);
    return words.of_entity([name = words.name.text](World& world, Entity entity) -> std::string {
        return std::array{"Unset", "Set", "Passed"}.at(static_cast<std::size_t>(world.npc(entity).alarm(name)));
    });
}

/// `compile`, but refused in edition 1.
MakeReader of_combat(MakeReader compile) {
    return [compile = std::move(compile)](const SubjectWords& words) {
        words.session.require_edition_2(words.name);
        return compile(words);
    };
}

MakeReader of_combat_tally(const char* tally) {
    return of_combat([tally](const SubjectWords& words) { return words.tally(tally); });
}

const Cast::Death* last_death(Session& session, const Word& who) {
    const auto death = session.cast().deaths.find(session.cast().uuid(who));
    return death == session.cast().deaths.end() ? nullptr : &death->second;
}

Reader moment_of_death(const SubjectWords& words) {
    return [&session = words.session, who = words.who] {
        const Cast::Death* death = last_death(session, who);
        return death ? to_seconds(death->moment) : -1.0;
    };
}

Reader killer_name(const SubjectWords& words) {
    return [&session = words.session, who = words.who]() -> std::string {
        const Cast::Death* death = last_death(session, who);
        if (!death || !death->killer) return "nobody";
        const std::map<Uuid, std::string> names = session.cast().names_of({*death->killer});
        return names.empty() ? to_string(*death->killer) : names.begin()->second;
    };
}

}  // namespace

const std::vector<SubjectKind>& subject_kinds() {
    static const std::vector<SubjectKind> table{
        {"tick", "the ticks that have run", of_clock(&Clock::ticks), Drift::EachTick},
        {"elapsed", "simulated seconds", of_clock([](Clock clock) { return to_seconds(clock.now()); }),
         Drift::EachTick},
        {"world.hash", "a hash of all state", world_hash, Drift::EachTick},
        {"time.clock", "the time of day, such as 05:30:00",
         of_clock([](Clock clock) { return Ordered{clock_text(clock.time())}; }), Drift::EachTick},
        {"time.date", "the date, such as 0001-01-01",
         of_clock([](Clock clock) { return Ordered{date_text(clock.time())}; }), Drift::OnTheHour},
        {"time.hour", "0 to 23", of_clock(&Clock::hour), Drift::OnTheHour},
        {"time.day", "the day of the year, from 1", of_clock([](Clock clock) { return clock.time().day_of_year(); }),
         Drift::OnTheHour},
        {"time.moon", "the moon's phase, from 0", of_clock(&Clock::moon_phase)},
        {"time.sunlight", "0 to 1", of_clock(&Clock::sunlight), Drift::EachTick},
        {"time.scaled", "the day's progress, with sunrise at 0.25 and sunset at 0.75", of_clock(&Clock::scaled_time),
         Drift::EachTick},
        {"time.dilation", "the factor on every tick's length", of_clock(&Clock::dilation)},
        {"time.paused", "true or false", of_clock(&Clock::paused)},
        {"WHO.alive", "true or false",
         of_entity([](World& world, Entity entity) { return world.actor(entity).alive(); })},
        {"WHO.exists", "false once it is despawned", entity_exists},
        {"WHO.presses", "its presses that were not refused", of_combat_tally(presses_tally)},
        {"WHO.hits", "its blows and projectiles that landed", of_combat_tally(hits_tally)},
        {"WHO.dealt", "the damage of those and of its effects, overkill included", of_combat_tally(dealt_tally)},
        {"WHO.busy", "whether its last press is still running",
         of_combat(of_entity([](World& world, Entity entity) { return world.combat(entity).busy(); }))},
        {"WHO.died_at", "the exact moment of its last death, in seconds, or -1", of_combat(moment_of_death)},
        {"WHO.killer", "who dealt that blow, or nobody", of_combat(killer_name)},
        {"WHO.role", "an NPC's role", of_entity([](World& world, Entity entity) { return world.npc(entity).role(); })},
        {"WHO.state", "an NPC's Main.Sub, which equals Main too",
         of_entity([](World& world, Entity entity) { return StateName{world.npc(entity).state()}; })},
        {"WHO.appearance", "an NPC's model",
         of_entity([](World& world, Entity entity) { return world.npc(entity).appearance(); })},
        {"WHO.has.EFFECT", "whether that effect is active", has_effect},
        {"WHO.stacks.EFFECT", "the stacks of all its instances", stacks_of_effect},
        {"WHO.flag.NAME", "whether an NPC's role flag is set", role_flag},
        {"WHO.alarm.NAME", "Unset, Set or Passed", alarm_state, Drift::EachTick},
        {"WHO.actions.TYPE", "how often that action went to the host",
         [](const SubjectWords& words) { return words.tally(action_tally(words.name.text)); }, Drift::EachTick},
        {"WHO.STAT", "its value, compared as float32", of_stat(&Stats::get)},
        {"WHO.STAT.base", "an attribute before its modifiers", of_stat(&Stats::base)},
        {"WHO.STAT.min", "its lower bound, with modifiers", of_stat(&Stats::min)},
        {"WHO.STAT.max", "its upper bound, with modifiers", of_stat(&Stats::max)},
        {"WHO.STAT.percent", "0 at min, and 1 at max", of_stat(&Stats::percent)},
        {"WHO.STAT.min_triggers", "how often its MinValueEffects fired", triggers_at(Bound::Min)},
        {"WHO.STAT.max_triggers", "how often its MaxValueEffects fired", triggers_at(Bound::Max)},
    };
    return table;
}

}  // namespace tickwell::workbench
