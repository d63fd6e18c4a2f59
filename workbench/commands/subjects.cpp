#include "commands/subjects.hpp"

#include <fmt/format.h>

#include "commands/command.hpp"

namespace tickwell::workbench {
namespace {

/// A stretch of a word's text, with its own place unless quotes hide where that is.
Word part_of(const Word& word, std::size_t start, std::size_t size = std::string::npos) {
    Word part = word;
    part.text = word.text.substr(start, size);
    if (word.length == word.text.size()) {
        part.offset += start;
        part.length = part.text.size();
    }
    return part;
}

/// What follows `prefix` in `word`, if it starts so.
std::optional<Word> after(const Word& word, std::string_view prefix) {
    if (!same_id(std::string_view{word.text}.substr(0, prefix.size()), prefix)) return std::nullopt;
    return part_of(word, prefix.size());
}

template <class Read>
using Readers = std::vector<std::pair<std::string, Read>>;

template <class Read>
Read find_reader(const Readers<Read>& readers, const Word& name) {
    for (const auto& [known, read] : readers)
        if (name.is(known)) return read;
    return nullptr;
}

template <class Read>
std::vector<std::string> names_of(const Readers<Read>& readers) {
    std::vector<std::string> names;
    for (const auto& reader : readers) names.push_back(reader.first);
    return names;
}

Subject time_subject(Session& session, const Word& name) {
    static const Readers<Value (*)(Clock)> readers{
        {"clock", [](Clock clock) -> Value { return Ordered{clock_text(clock.time())}; }},
        {"date", [](Clock clock) -> Value { return Ordered{date_text(clock.time())}; }},
        {"hour", [](Clock clock) -> Value { return static_cast<double>(clock.hour()); }},
        {"day", [](Clock clock) -> Value { return static_cast<double>(clock.time().day_of_year()); }},
        {"moon", [](Clock clock) -> Value { return static_cast<double>(clock.moon_phase()); }},
        {"sunlight", [](Clock clock) -> Value { return clock.sunlight(); }},
        {"scaled", [](Clock clock) -> Value { return clock.scaled_time(); }},
        {"dilation", [](Clock clock) -> Value { return clock.dilation(); }},
        {"paused", [](Clock clock) -> Value { return clock.paused(); }},
    };
    const auto read = find_reader(readers, name);
    if (!read) name.refuse_unknown("part of the time called", names_of(readers));
    return [&session, read] { return read(session.world().clock()); };
}

Subject stat_subject(Session& session, const Word& who, const Word& path) {
    static const Readers<float (Stats::*)(StatId) const> readers{
        {"min", &Stats::min}, {"max", &Stats::max}, {"percent", &Stats::percent}};
    const Assets assets = session.world().assets();
    // An id may have dots of its own.
    const std::size_t dot = assets.find_stat(path.text) ? std::string::npos : path.text.rfind('.');
    const StatId stat = stat_named(session, part_of(path, 0, dot));
    auto read = &Stats::get;
    if (dot != std::string::npos) {
        const Word part = part_of(path, dot + 1);
        if (part.is("min_triggers") || part.is("max_triggers"))
            return [&session, who,
                    tally = trigger_tally(assets.stat(stat), part.is("min_triggers") ? Bound::Min : Bound::Max)] {
                return static_cast<double>(session.cast().tally(session.cast().uuid(who), tally));
            };
        read = find_reader(readers, part);
        if (!read)
            part.refuse_unknown("part of a stat called", {"min", "max", "percent", "min_triggers", "max_triggers"});
    }
    return [=, &session] { return (session.world().stats(session.cast().one(session.world(), who)).*read)(stat); };
}

Subject entity_subject(Session& session, const Word& who, const Word& path) {
    static const Readers<Value (*)(World&, Entity)> readers{
        {"alive", [](World& world, Entity entity) -> Value { return world.actor(entity).alive(); }},
        {"role", [](World& world, Entity entity) -> Value { return world.npc(entity).role(); }},
        {"state", [](World& world, Entity entity) -> Value { return StateName{world.npc(entity).state()}; }},
        {"appearance", [](World& world, Entity entity) -> Value { return world.npc(entity).appearance(); }},
    };
    const auto with_entity = [&](const auto& read) -> Subject {
        return [&session, who, read] { return read(session.world(), session.cast().one(session.world(), who)); };
    };
    // A pack's stat called `State` is reached by its capital letter.
    const auto stat = session.world().assets().find(AssetKind::Stat, path.text);
    if (stat && *stat == path.text) return stat_subject(session, who, path);
    if (path.is("exists"))
        return [&session, who] { return session.world().find(session.cast().uuid(who)).has_value(); };
    if (const auto read = find_reader(readers, path)) return with_entity(read);
    if (const auto effect = after(path, "has."))
        return with_entity([id = asset_named(session, AssetKind::Effect, *effect)](World& world, Entity entity) {
            return world.effects(entity).has(id);
        });
    for (const char* prefix : {"flag.", "alarm."})
        if (const auto name = after(path, prefix)) check_role_word(session, *name, name->text);
    if (const auto flag = after(path, "flag."))
        return with_entity(
            [name = flag->text](World& world, Entity entity) { return world.npc(entity).role_flag(name); });
    if (const auto alarm = after(path, "alarm."))
        return with_entity([name = alarm->text](World& world, Entity entity) -> std::string {
            return std::array{"Unset", "Set", "Passed"}.at(static_cast<std::size_t>(world.npc(entity).alarm(name)));
        });
    if (const auto type = after(path, "actions."))
        return [&session, who, tally = action_tally(type->text)] {
            return static_cast<double>(session.cast().tally(session.cast().uuid(who), tally));
        };
    std::vector<std::string> words = names_of(readers);
    words.emplace_back("exists");
    if (!stat && stat.error().fix.empty() && !nearest_name(path.text, words).empty())
        path.refuse_unknown("subject", words);
    return stat_subject(session, who, path);
}

}  // namespace

Subject compile_subject(Session& session, const Word& word) {
    if (word.is("tick")) return [&session] { return static_cast<double>(session.world().clock().ticks()); };
    if (word.is("elapsed")) return [&session] { return to_seconds(session.world().clock().now()); };
    if (word.is("world.hash")) return [&session] { return fmt::format("{:016x}", session.world().hash()); };
    if (const auto name = after(word, "time.")) return time_subject(session, *name);
    const std::size_t dot = word.text.find('.');
    if (dot == std::string::npos)
        word.refuse("usage", backquoted(word.text) +
                                 " is not a subject: write one such as hero.Health, time.clock, tick or elapsed");
    return entity_subject(session, part_of(word, 0, dot), part_of(word, dot + 1));
}

void check_role_word(Session& session, const Word& word, std::string_view name) {
    const Assets assets = session.world().assets();
    if (std::ranges::any_of(assets.role_words(), [&](const std::string& known) { return same_id(known, name); }))
        return;
    const std::string nearest = nearest_name(name, assets.role_words());
    session.warn(word, "unknown-name",
                 "no role uses the name " + backquoted(name) +
                     (nearest.empty() ? "" : ": did you mean " + backquoted(nearest) + "?"));
}

std::string to_text(const Value& value) {
    return std::visit(
        []<class T>(const T& held) {
            if constexpr (requires { held.text; })
                return held.text;
            else
                return fmt::to_string(held);
        },
        value);
}

std::string clock_text(Instant time) { return to_string(time).substr(11, 8); }
std::string date_text(Instant time) { return to_string(time).substr(0, 10); }

}  // namespace tickwell::workbench
