#include "commands/why.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tickwell/explain.hpp>

#include "commands/command.hpp"

namespace tickwell::workbench {
namespace {

/// The entity that is being explained.
struct Asked {
    World& world;
    const std::string& name;
    Entity entity;

    /// A cause that is in the way and, for a stand-in, the command that would turn it round.
    [[nodiscard]] std::string obstacle(const Cause& cause) const {
        if (cause.stand_in.empty()) return cause_text(cause);
        const bool is_on = world.actor(entity).stand_in(cause.stand_in);
        return fmt::format("{}\n      try: flag {} {} {}", cause_text(cause), as_word(name), as_word(cause.stand_in),
                           is_on ? "off" : "on");
    }
};

std::string change_lines(const Asked& asked, const std::string& what, const ChangeExplanation& change) {
    std::string text = fmt::format("  the change {} ({}) {}\n", what, place(change.where),
                                   change.waiting_for.empty() ? "has nothing in its way" : "waits for");
    for (const Cause& cause : change.waiting_for) text += "    " + asked.obstacle(cause) + "\n";
    return text;
}

/// What moves a bound, or for Max an attribute's value.
std::string modifier_lines(const StatExplanation& why, Bound bound) {
    std::string lines;
    if (bound == Bound::Max)
        for (const Cause& derived : why.derived) lines += "    " + cause_text(derived) + "\n";
    // Additive amounts come first in the arithmetic, then factors, then the host's functions.
    for (const int stage : {0, 1, 2})
        for (const auto& [keyed, sources] : why.modifiers) {
            const Modifier& modifier = keyed.modifier;
            if (modifier.target != bound ||
                stage != (modifier.custom.empty() ? static_cast<int>(modifier.calculation) : 2))
                continue;
            const std::array changes{fmt::format("{:+}", modifier.amount), fmt::format("x{}", modifier.amount),
                                     modifier.custom};
            lines += fmt::format("    {} under the key {}\n", changes.at(static_cast<std::size_t>(stage)), keyed.key);
            for (const Cause& source : sources) lines += "      " + cause_text(source) + "\n";
        }
    return lines;
}

std::string attribute_lines(const StatExplanation& why, const StatType& type, float base) {
    const std::string lines = modifier_lines(why, Bound::Max);
    return fmt::format("  It is an attribute, kept between {} and {}.\n  its base is {}{}\n{}", type.min, type.max,
                       base, lines.empty() ? "" : ", with", lines);
}

std::string bound_lines(const StatExplanation& why, Bound bound, float base, float result) {
    std::string lines = modifier_lines(why, bound);
    const auto is_factor = [&](const ModifierExplanation& explained) {
        const Modifier& modifier = explained.keyed.modifier;
        return modifier.target == bound && modifier.custom.empty() &&
               modifier.calculation == Calculation::Multiplicative;
    };
    if (std::ranges::count_if(why.modifiers, is_factor) > 1)
        lines += "    Factors are summed, as in the game, unless the world has `stacking product`.\n";
    return fmt::format("  {} is {}{}\n{}", bound == Bound::Min ? "min" : "max", result,
                       lines.empty() ? "" : fmt::format(": the file's {}, with", base), lines);
}

std::string rule_lines(const Asked& asked, const RuleExplanation& rule, bool shielded) {
    std::string lines = fmt::format("  {:+} every {}{} ({})\n", rule.pulse,
                                    rule.interval == Duration::zero() ? "tick" : seconds_text(rule.interval),
                                    rule.item.empty() ? "" : " from " + rule.item, place(rule.where));
    if (rule.ceiling)
        lines += fmt::format("    {}only goes up to {}\n", rule.paused ? "paused, since it " : "", *rule.ceiling);
    else if (rule.paused)
        lines += fmt::format("    paused, since the value is at its {}\n", rule.pulse > 0 ? "max" : "bound");
    for (const Cause& blocker : rule.blockers) lines += "    blocked by " + asked.obstacle(blocker) + "\n";
    if (rule.blocked_for) lines += fmt::format("    free in {}\n", seconds_text(*rule.blocked_for));
    if (rule.next_pulse)
        lines += fmt::format("    {}next pulse in {}\n", rule.blockers.empty() ? "runs; " : "",
                             seconds_text(*rule.next_pulse));
    if (rule.next_pulse && shielded && rule.pulse < 0) lines += "    but invulnerability stops the loss\n";
    return lines;
}

Action why_command(Session& session, Arguments& arguments) {
    const Word who = arguments.next("WHO");
    const auto topic = arguments.empty() ? std::nullopt : std::optional{arguments.next("STAT")};
    const bool is_stat = topic && session.world().assets().find_stat(topic->text);
    if (const auto button = topic && !is_stat ? find_button(topic->text) : std::nullopt) {
        session.require_edition_2(*topic);
        return [=, &session] {
            World& world = session.world();
            session.tell(&Listener::said, why_press(world, who.text, session.cast().one(world, who), *button));
        };
    }

    const auto stat = topic ? std::optional{NamedStat{session, *topic}} : std::nullopt;
    return [=, &session] {
        World& world = session.world();
        const Entity entity = session.cast().one(world, who);
        if (!stat && world.actor(entity).is_player())
            who.refuse("usage", fmt::format("this is a player, so name a stat: `why {} Health`", who.text));
        session.tell(&Listener::said,
                     stat ? why_stat(world, who.text, entity, stat->id()) : why_npc(world, who.text, entity));
    };
}

std::string idle_lines(const IdleExplanation& idle) {
    std::vector<std::string> causes;
    if (idle.time_left) causes.push_back(seconds_text(*idle.time_left) + " have passed");
    if (idle.game_time) causes.push_back("it is " + to_string(*idle.game_time));
    for (const std::string& stat : idle.stats) causes.push_back(stat + " changes");
    if (idle.radius)
        causes.push_back(fmt::format("{} {} comes, moves, changes or goes", idle.notices_npcs ? "anyone" : "a player",
                                     *idle.radius < 1e6 ? fmt::format("within {:.6g}", *idle.radius) : "anywhere"));
    causes.emplace_back("something is done to it");
    std::string text = fmt::format("  is idle until {}\n", fmt::join(causes, ", or "));
    if (!idle.repeats.empty())
        text += fmt::format("    and meanwhile repeats {} in each tick\n", fmt::join(idle.repeats, ", "));
    return text;
}

}  // namespace

std::string cause_text(const Cause& cause) {
    return cause.where.file.empty() ? cause.text : fmt::format("{} ({})", cause.text, place(cause.where));
}

std::string seconds_text(Duration duration) {
    return fmt::format("{} s", std::round(to_seconds(duration) * 1000) / 1000);
}

std::string place(const Location& where) { return fmt::format("{}:{}", where.file, where.line); }

std::string why_stat(World& world, const std::string& name, Entity entity, StatId stat) {
    const StatExplanation why = explain_stat(world, entity, stat);
    const StatType type = world.assets().stat(stat);
    const Stats stats = world.stats(entity);
    std::string text = fmt::format("{}.{} is {} ({})\n", name, type.id, stats.get(stat), place(why.where));
    if (world.assets().is_attribute(stat))
        text += attribute_lines(why, type, stats.base(stat));
    else
        text += bound_lines(why, Bound::Min, type.min, stats.min(stat)) +
                bound_lines(why, Bound::Max, type.max, stats.max(stat));
    for (const Cause& effect : why.effects) text += "  " + cause_text(effect) + "\n";
    for (const RuleExplanation& rule : why.rules) text += rule_lines({world, name, entity}, rule, why.shielded);
    return why.rules.empty() ? text + "  No rule changes it over time.\n" : text;
}

std::string why_npc(World& world, const std::string& name, Entity entity) {
    const NpcExplanation why = explain_npc(world, entity);
    const Npc npc = world.npc(entity);
    std::string text =
        fmt::format("{} has the role {} ({}), in the state {}\n", name, npc.role(), place(why.where), npc.state());
    if (!world.actor(entity).alive()) text += "  It is dead, and so runs nothing.\n";
    if (npc.role_change_requested()) text += "  It changes its role in the next tick.\n";
    if (!why.missing_template.empty())
        text +=
            fmt::format("  It has no instructions, since no pack has {}; give the game's assets as a base (--base).\n",
                        backquoted(why.missing_template));
    if (why.locked_for > Duration::zero())
        text += fmt::format("  It has just spawned, and starts in {}.\n", seconds_text(why.locked_for));
    for (const std::string& flag : why.flags) text += fmt::format("  flag {} is set\n", flag);
    for (const TimerExplanation& timer : why.timers) {
        const char* halted = timer.paused ? "paused" : "stopped";
        text += fmt::format("  timer {} is {}, with {} left\n", timer.name, timer.running ? "running" : halted,
                            seconds_text(timer.time_left));
    }
    for (const AlarmExplanation& alarm : why.alarms)
        text += fmt::format("  alarm {} {} {}\n", alarm.name,
                            npc.alarm(alarm.name) == AlarmState::Passed ? "passed at" : "is set for",
                            to_string(alarm.time));
    if (why.last_instruction) text += "  last ran the instruction " + cause_text(*why.last_instruction) + "\n";
    if (why.idle) text += idle_lines(*why.idle);
    for (const ChangeExplanation& change : why.role_changes)
        text += change_lines({world, name, entity}, "to " + change.to, change);
    for (const ChangeExplanation& change : why.state_changes)
        text += change_lines({world, name, entity}, "of state to " + change.to, change);
    if (!why.stuck_behind.empty() && why.missing_template.empty()) {
        text += "  nothing in the packs leads out of this state, except perhaps\n";
        for (const Cause& cause : why.stuck_behind) text += "    " + cause_text(cause) + "\n";
    }
    return text;
}

Commands why_commands() {
    return {{"why WHO [STAT|BUTTON]", "explains a stat, a press, or what an NPC is waiting for", why_command,
             Command::Kind::Query}};
}

}  // namespace tickwell::workbench
