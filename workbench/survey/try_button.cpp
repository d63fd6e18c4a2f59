#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/why.hpp"
#include "report/assumed.hpp"
#include "report/ledger.hpp"
#include "survey/trials.hpp"

namespace tickwell::workbench {
namespace {

constexpr Duration usual_tick = Duration{std::chrono::seconds{1}} / 30;
/// A chain that runs longer than this is taken to be endless.
constexpr Duration longest_press = std::chrono::minutes{2};

/// What the user starts with. The next is tried when a StatsCondition fails with one.
enum class Purse : std::uint8_t { Usual, Full, Rich };

struct Press {
    const std::string& item;
    GearSlot hand;
    Button button;
    Duration hold;
};

/// A user who holds the item, and a dummy to use it on.
class Range {
public:
    Range(const Assets& assets, const Press& press, Purse purse)
        : world(assets, trial_options()), user(world.spawn_player()), dummy(spawn_dummy(world)), press_(press) {
        world.gear(user).equip(press.hand, press.item).value();
        world.gear(user).recalculate();
        for (const StatId stat : assets.stats()) fill(stat, purse);
        // Whatever that set off is over before anything is counted.
        for (int tick = 0; tick < 2; ++tick) world.tick();
        for (const StatId stat : assets.stats()) start_.emplace_back(stat, world.stats(user).get(stat));
    }

    /// Presses with every stat as it was at first. Its events come with the next tick.
    bool press() {
        for (const auto& [stat, value] : start_)
            if (world.stats(user).get(stat) != value) world.stats(user).set(stat, value);
        world.stats(dummy).maximize(stat::health);
        return world.combat(user).press(press_.button, {{dummy}, press_.hold}).has_value();
    }

    /// Ticks up to the exact moment at which a press may start. False if none ever may.
    bool wait_until_ready(const std::function<void()>& after_tick) {
        const Duration start = world.clock().now();
        // The least time between two presses of an `attack`.
        Duration length = usual_tick;
        while (true) {
            world.tick(length);
            after_tick();
            const Combat combat = world.combat(user);
            const Duration now = world.clock().now();
            if (!combat.busy()) {
                length = combat.ready_at(press_.button).value_or(now) - now;
                if (length <= Duration{}) return world.actor(user).alive();
                if (now + length >= max_duration / 2) return false;
                continue;
            }
            if (now - start > longest_press + press_.hold) return false;
            length = std::min(usual_tick, explain().refused_until.value_or(max_duration) - now);
        }
    }

    /// The last tick's.
    void add_damage(Beat& beat) const {
        for (const Hit& hit : world.events<Hit>())
            if (hit.target == dummy && hit.origin != DamageOrigin::Effect)
                beat.damage[std::string{hit.cause}] += hit.amount;
    }
    [[nodiscard]] PressExplanation explain() const { return explain_press(world, user, press_.button); }
    [[nodiscard]] bool reached(std::string_view type, TracedStep::Outcome outcome) const {
        return std::ranges::any_of(explain().last_press, [&](const TracedStep& step) {
            return step.type.starts_with(type) && step.outcome == outcome;
        });
    }

    World world;
    const Entity user, dummy;

private:
    void fill(StatId stat, Purse purse) {
        Stats stats = world.stats(user);
        const bool has_no_range = stats.min(stat) == stats.max(stat);
        if (has_no_range || purse == Purse::Rich)
            stats.put_modifier(stat, "survey", {purse == Purse::Rich ? 1000.0F : 100.0F});
        // Other stats may do something drastic at their max.
        const bool is_pool = stat == stat::health || stat == stat::stamina || stat == stat::mana;
        if (is_pool || (stat == stat::signature_energy && purse != Purse::Usual))
            stats.maximize(stat);
        else if (purse != Purse::Usual)
            stats.set(stat, std::nextafter(stats.max(stat), stats.min(stat)));
    }

    const Press& press_;
    std::vector<std::pair<StatId, float>> start_;
};

/// The first with which no StatsCondition fails, or else the usual one.
Purse purse_for(const Assets& assets, const Press& press) {
    for (const Purse purse : {Purse::Usual, Purse::Full, Purse::Rich}) {
        Range range{assets, press, purse};
        if (range.press()) range.wait_until_ready([] {});
        if (!range.reached("StatsCondition", TracedStep::Outcome::Failed)) return purse;
    }
    return Purse::Usual;
}

/// An item may ration itself with an effect, and do nothing until that is over. False if none is going to end.
bool outwait_an_effect(World& world, Entity user) {
    std::optional<Duration> soonest;
    for (const ActiveEffect& effect : world.effects(user).active())
        if (effect.time_left) soonest = std::min(soonest.value_or(max_duration), *effect.time_left);
    if (soonest) world.tick(*soonest);
    return soonest.has_value();
}

/// Presses as often as it may. A beat lasts from one press that did something to the next.
std::vector<Beat> beats_of(Range& range) {
    constexpr int presses = 25;
    World& world = range.world;
    std::vector<Beat> beats;
    Duration last_began{};
    for (int count = 0; count < presses; ++count) {
        const Duration began = world.clock().now();
        Ledger ledger{world, range.user, Ledger::Counting::Asked};
        if (!range.press()) break;
        Beat beat;
        const bool can_go_on = range.wait_until_ready([&] {
            ledger.read(world.events<JournalEntry>());
            range.add_damage(beat);
        });
        beat.cost = ledger.spent;

        const bool did_nothing = beat.damage.empty() && ledger.spent.empty() && ledger.gained.empty() &&
                                 !range.reached("ApplyEffect", TracedStep::Outcome::Succeeded);
        const bool was_barred =
            did_nothing && !beats.empty() && range.reached("EffectCondition", TracedStep::Outcome::Failed);
        if (was_barred && can_go_on && outwait_an_effect(world, range.user)) continue;
        if (was_barred) break;
        if (!beats.empty()) beats.back().length = began - last_began;
        last_began = began;
        beats.push_back(std::move(beat));
        if (!can_go_on) break;
    }
    // The last has no length, since no press followed it.
    if (beats.size() > 1) beats.pop_back();
    return beats;
}

/// All that one press does, with its effects followed to their end. Its cost and its blows go into `beat`.
std::vector<std::string> consequences(Range& range, Beat& beat) {
    World& world = range.world;
    Ledger ledger{world, range.user, Ledger::Counting::Asked};
    Aftermath aftermath{world, {range.user, range.dummy}};
    const std::vector<Change> before = standing_changes(world, range.user);
    std::vector<std::string> parts;
    const auto add = [&](std::string part) {
        if (std::ranges::count(parts, part) == 0) parts.push_back(std::move(part));
    };
    std::set<std::pair<Entity, std::string>> seen;
    const auto look = [&] {
        for (const Entity bearer : {range.user, range.dummy})
            for (const ActiveEffect& effect : world.effects(bearer).active()) {
                if (!seen.emplace(bearer, effect.id).second) continue;
                add(effect.id + (bearer == range.dummy ? " on the target" : ""));
                for (const Change& change : standing_changes(world, range.user))
                    if (std::ranges::count(before, change.text, &Change::text) == 0) add(changes_text({change}));
            }
    };
    const auto after_tick = [&] {
        range.add_damage(beat);
        ledger.read(world.events<JournalEntry>());
        look();
    };

    if (!range.press()) return {};
    look();
    // A fork may outlast the press by a little.
    for (Duration until = world.clock().now() + std::chrono::seconds{1};
         world.clock().now() < std::min(until, longest_press);) {
        if (world.combat(range.user).busy()) until = world.clock().now() + std::chrono::seconds{1};
        world.tick();
        aftermath.read_tick();
        after_tick();
    }
    aftermath.run_to_the_end(after_tick);
    beat.cost = ledger.spent;

    if (!ledger.gained.empty()) parts.insert(parts.begin(), amounts_text(world.assets(), ledger.gained, "+"));
    for (const Change& change : aftermath.pulses(range.user)) add(changes_text({change}));
    for (const Change& change : aftermath.pulses(range.dummy)) add("the target's " + changes_text({change}));
    if (!world.actor(range.user).alive()) add("its user dies");
    return parts;
}

/// It names the file, but not the folder or the line: those differ between versions of a pack that do the same.
std::optional<std::string> failed_test(const Range& range) {
    for (const TracedStep& step : range.explain().last_press)
        if (step.outcome == TracedStep::Outcome::Failed)
            return fmt::format("its {} in {} fails{}", step.type, path_text(path_of(step.where.file).filename()),
                               step.failure.empty() ? "" : ": " + step.failure);
    return std::nullopt;
}

/// With steps missing, presses follow each other too soon, and the blows of one may fall into the next. So no period
/// is given, and one press alone speaks for all, unless the others show that it is the start of a combo.
void describe_untimed(const Assets& assets, std::span<const Beat> beats, const Beat& single, Survey::Move& move) {
    Survey::Move of_one = move;
    describe_rhythm(assets, {&single, 1}, of_one);
    describe_rhythm(assets, beats, move);
    if (!move.damage || move.damage == of_one.damage) move = of_one;
    move.period.reset();
}

}  // namespace

Survey::Move try_button(const Assets& assets, const std::string& item, GearSlot hand, const RootOutline& root,
                        Duration hold) {
    const Press press{item, hand, find_button(root.name).value(), hold};
    const Purse purse = purse_for(assets, press);
    Survey::Move move{item, lower_case(root.name) + (hold > Duration{} ? ", held " + seconds_text(hold) : "")};

    Range again_and_again{assets, press, purse};
    const std::vector<Beat> beats = beats_of(again_and_again);
    move.gaps = assumptions(again_and_again.world);

    Range once{assets, press, purse};
    Beat single;
    std::vector<std::string> parts = consequences(once, single);
    if (untimed_steps(root, move.gaps).empty())
        describe_rhythm(assets, beats, move);
    else
        describe_untimed(assets, beats, single, move);
    if (once.reached("Wielding", TracedStep::Outcome::Succeeded)) parts.emplace_back("guards while it is held");
    if (const auto test = failed_test(once); test && parts.empty() && !move.damage) parts.push_back(*test);
    if (purse == Purse::Rich) parts.emplace_back("tried with 1000 more of every stat, which it needs");
    move.does = fmt::to_string(fmt::join(parts, "; "));
    for (const Assumption& gap : assumptions(once.world))
        if (std::ranges::count(move.gaps, gap.text, &Assumption::text) == 0) move.gaps.push_back(gap);
    return move;
}

}  // namespace tickwell::workbench
