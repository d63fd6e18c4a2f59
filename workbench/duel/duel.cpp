#include "duel/duel.hpp"

#include <fmt/format.h>

#include <cmath>
#include <tickwell/contents.hpp>

#include "commands/arguments.hpp"
#include "commands/command.hpp"
#include "commands/why.hpp"
#include "report/assumed.hpp"

namespace tickwell::workbench {
namespace {

Session::Setup setup_for(const Assets& assets) { return {.options = {.journal = true}, .assets = assets}; }

/// The commands up to the wait. Whether the foe dies is the answer here, and no expectation.
std::function<Script()> script_for(const Assets& assets, const DuelTerms& terms) {
    return [script = split_script("duel", duel_scenario(assets, terms)), within = terms.within]() mutable {
        const auto is_wait = [](const Words& command) { return command[0].is("wait"); };
        script.erase(std::ranges::find_if(script, is_wait), script.end());
        script.push_back(split_words({"duel", script.back()[0].line->number + 1, "wait " + within}));
        return script;
    };
}

/// Nothing wears out in Tickwell. That matters only once the game's weapon would have broken.
std::optional<Assumption> unfollowed_wear(const Assets& assets, const DuelResult& duel) {
    const std::vector<AssetValue> values = asset_values(assets, {AssetKind::Item, duel.weapon}).value();
    const auto durability = std::ranges::find(values, "/MaxDurability", &AssetValue::pointer);
    const auto wear = std::ranges::find(values, "/DurabilityLossOnHit", &AssetValue::pointer);
    if (durability == values.end() || wear == values.end()) return std::nullopt;

    const double lasts =
        std::ceil(parse_number<double>(durability->text).value_or(0) / parse_number<double>(wear->text).value_or(0));
    const bool has_broken = lasts > 0 && static_cast<double>(duel.hits) > lasts;
    if (!has_broken) return std::nullopt;
    return Assumption{
        Assumption::Kind::Field,
        Assumption::Remedy::None,
        "MaxDurability",
        fmt::format("`MaxDurability` was not followed, so the weapon did not break after {:g} hits", lasts),
        durability->where,
        1};
}

}  // namespace

Duel::Duel(Host& host, const Assets& assets, const DuelTerms& terms, RecordedRun::Options options)
    : button_(find_button(terms.button).value_or(Button::Primary)),
      run_(host, setup_for(assets), terms.weapon + " against " + terms.against, script_for(assets, terms), options) {
    result_.weapon = assets.find(AssetKind::Item, terms.weapon).value();
    result_.foe = same_id(terms.against, "player") ? "a player" : assets.find(AssetKind::Role, terms.against).value();
    result_.button = button_words().at(static_cast<std::size_t>(button_));
    result_.item = explain_item(assets, terms.weapon).value();
    run_.session().listeners.push_back(this);
}

std::optional<Entity> Duel::find(const char* name) {
    Session& session = run_.session();
    const std::optional<Uuid> uuid = session.started() ? session.cast().find(name) : std::nullopt;
    return uuid ? session.world().find(*uuid) : std::nullopt;
}

std::optional<std::string> Duel::ending() {
    const World& world = run_.session().world();
    const std::optional<Entity> foe = find(foe_name);
    if (run_.session().cast().deaths.contains(*run_.session().cast().find(foe_name))) return "killed";
    if (!foe) return "left";
    if (!world.actor(*find(duelist_name)).alive()) return "lost";
    return std::nullopt;
}

/// Each command until the attack may have changed what either side starts with, so this runs after each.
void Duel::prepare_to_attack() {
    World& world = run_.session().world();
    const std::optional<Entity> hero = find(duelist_name), foe = find(foe_name);
    if (!hero || !foe) return;
    result_.foe_health = result_.foe_health_left = world.stats(*foe).get(stat::health);
    if (const Result<Duration> ready = world.combat(*hero).ready_at(button_); !ready)
        result_.not_fought = ready.error();
    if (ledger_) return;

    // What equipping wrote is still to come in the journal, and leaves the ledger with these same values.
    ledger_.emplace(world, *hero, Ledger::Counting::Taken);
    world.add_damage_stage([this, &world](const PendingDamage& damage) {
        if (damage.target != find(foe_name)) return;
        foe_handles_.insert(damage.target);
        healths_.push_back(world.stats(damage.target).get(stat::health));
    });
}

void Duel::commanded(const Words& command) {
    has_attacked_ |= command[0].is("attack");
    if (!has_attacked_ && run_.session().started()) prepare_to_attack();
}

void Duel::fought(const Fight& fight) {
    for (const Hit& hit : fight.hits) {
        if (hit.target == find(duelist_name)) result_.taken += hit.amount;
        if (!foe_handles_.contains(hit.target) || healths_.empty()) continue;

        const float health_left = std::max(healths_.front() - hit.amount, 0.0F);
        healths_.pop_front();
        const bool by_effect = hit.origin == DamageOrigin::Effect;
        if (by_effect) result_.dealt_by_effects += hit.amount;
        if (by_effect && hit.source_uuid == run_.session().cast().find(duelist_name))
            result_.dealt_by_own_effects += hit.amount;
        if (result_.blows.size() == DuelResult::most_blows)
            ++result_.blows_left_out;
        else
            result_.blows.push_back({to_seconds(hit.moment), std::string{hit.cause}, hit.breakdown, hit.amount,
                                     health_left, hit.blocked, by_effect});
    }
}

void Duel::ticked() { ledger_->read(run_.session().world().events<JournalEntry>()); }

bool Duel::advance(std::uint64_t work) {
    for (; work > 0 && !is_over_; --work) {
        is_over_ = run_.advance(1);
        if (!is_over_ && (result_.not_fought || (has_attacked_ && ending()))) {
            run_.end_here();
            is_over_ = true;
        }
    }
    return is_over_;
}

void Duel::tally() {
    World& world = run_.session().world();
    const Cast& cast = run_.session().cast();
    const Uuid hero = *cast.find(duelist_name);
    result_.ending = ending().value_or("survived");
    const auto death = cast.deaths.find(result_.ending == "lost" ? hero : *cast.find(foe_name));
    result_.seconds = to_seconds(death == cast.deaths.end() ? world.clock().now() : death->second.moment);
    if (const std::optional<Entity> foe = find(foe_name)) result_.foe_health_left = world.stats(*foe).get(stat::health);

    result_.presses = cast.tally(hero, presses_tally);
    result_.hits = cast.tally(hero, hits_tally);
    result_.dealt = cast.tally(hero, dealt_tally);
    ledger_->read(world.upcoming_events<JournalEntry>());
    for (const auto& [stat, amount] : ledger_->spent) result_.spent.emplace_back(world.assets().stat(stat).id, amount);
}

// The time may have run out in the middle of a press, before the step that fails. So that press is let run on.
void Duel::explain_fruitless_press() {
    World& world = run_.session().world();
    const Entity hero = *find(duelist_name);
    world.combat(hero).stop_attacking();
    const Duration patience = world.clock().now() + std::chrono::minutes{1};
    while (result_.presses > 1 && world.combat(hero).busy() && world.clock().now() < patience) world.tick();
    result_.fruitless_press = last_press_text(world, hero, button_);
}

DuelResult Duel::finish() && {
    if (has_attacked_) tally();
    result_.recording = std::move(run_).finish();

    if (has_attacked_ && result_.hits == 0) explain_fruitless_press();

    std::vector<Assumption>& assumed = result_.recording.assumed;
    if (has_attacked_)
        if (auto wear = unfollowed_wear(run_.session().world().assets(), result_)) assumed.push_back(std::move(*wear));
    for (const RootOutline& root : result_.item.buttons) {
        if (!same_id(root.name, result_.button)) continue;
        result_.untimed_steps = untimed_steps(root, assumed);
        // The world has not reached it, since no press could start.
        if (result_.not_fought)
            assumed.push_back({Assumption::Kind::Missing, Assumption::Remedy::Base, root.id,
                               "no pack has the root interaction " + backquoted(root.id), root.where, 1});
    }
    return std::move(result_);
}

}  // namespace tickwell::workbench
