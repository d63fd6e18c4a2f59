#include "commands/command.hpp"

namespace tickwell::workbench {
namespace {

Action stat_command(Session& session, Arguments& arguments) {
    constexpr std::array with_amount{&Stats::set, &Stats::add, &Stats::subtract};
    constexpr std::array without_amount{&Stats::minimize, &Stats::maximize, &Stats::reset};
    const std::size_t write = arguments.choice("write", {"set", "add", "subtract", "minimize", "maximize", "reset"});
    const Word who = arguments.next("WHO");
    const NamedStat stat{session, arguments.next("STAT")};
    const float amount = write < with_amount.size() ? number_in<float>(arguments.next("N")) : 0;
    return for_all(session, who, [=](World& world, Entity entity) {
        Stats stats = world.stats(entity);
        if (write < with_amount.size())
            (stats.*with_amount.at(write))(stat.id(), amount, Predictable::None);
        else
            (stats.*without_amount.at(write - with_amount.size()))(stat.id(), Predictable::None);
    });
}

Action modifier_command(Session& session, Arguments& arguments) {
    const bool removes = arguments.choice("operation", {"put", "remove"}) == 1;
    const Bound target = !removes && arguments.flag("--min") ? Bound::Min : Bound::Max;
    const Word who = arguments.next("WHO");
    const NamedStat stat{session, arguments.next("STAT")};
    const std::string key = arguments.next("KEY").text;
    if (removes)
        return for_all(session, who,
                       [=](World& world, Entity entity) { world.stats(entity).remove_modifier(stat.id(), key); });
    const auto calculation = static_cast<Calculation>(arguments.choice("calculation", {"add", "multiply"}));
    const Modifier modifier{number_in<float>(arguments.next("N")), calculation, target};
    return for_all(session, who,
                   [=](World& world, Entity entity) { world.stats(entity).put_modifier(stat.id(), key, modifier); });
}

GearSlot next_slot(Arguments& arguments) { return static_cast<GearSlot>(arguments.choice("slot", gear_slot_words())); }

Action equip_command(Session& session, Arguments& arguments) {
    const EquipOptions options{.broken = arguments.flag("--broken"), .plain = arguments.flag("--plain")};
    const Word who = arguments.next("WHO");
    const GearSlot slot = next_slot(arguments);
    return for_all(session, who, [=, item = arguments.next("ITEM")](World& world, Entity entity) {
        Result<> equipped = world.gear(entity).equip(slot, item.text, options);
        if (!equipped && equipped.error().code == "missing-reference" && equipped.error().fix.empty() &&
            slot >= GearSlot::Weapon)
            equipped.error().message += "; add --plain to just hold one of the game's items";
        item.take(equipped);
        world.gear(entity).recalculate();
    });
}

Action unequip_command(Session& session, Arguments& arguments) {
    const Word who = arguments.next("WHO");
    return for_all(session, who, [slot = next_slot(arguments)](World& world, Entity entity) {
        world.gear(entity).unequip(slot);
        world.gear(entity).recalculate();
    });
}

/// What the rules refuse is told, and the scenario goes on. Any other failure ends it, at `word`.
void take_or_decline(Session& session, const Words& command, const Word& word, const Result<>& result) {
    const bool is_by_the_rules = !result && (result.error().code == "refused" || result.error().code == "cooling-down");
    if (is_by_the_rules) return session.tell(&Listener::declined, command, result.error());
    word.take(result);
}

Action add_effect_command(Session& session, Arguments& arguments) {
    const std::optional<Word> by = arguments.option("--by");
    ApplyOptions options;
    if (const std::optional<Word> scale = arguments.option("--scale")) options.scale = number_in<float>(*scale);
    if (const std::optional<Word> length = arguments.option("--for"))
        options.duration = WrittenDuration{*length, session.world().clock()}.exact;
    const Word who = arguments.next("WHO"), effect = arguments.next("EFFECT");
    asset_named(session, AssetKind::Effect, effect);
    return for_all(session, who, [=, &session, command = arguments.command()](World& world, Entity entity) mutable {
        if (by) options.source = session.cast().one(world, *by);
        take_or_decline(session, command, effect, world.effects(entity).apply(effect.text, options));
        world.gear(entity).recalculate();
    });
}

Action effect_command(Session& session, Arguments& arguments) {
    enum class Verb : std::uint8_t { Add, Remove, Dispel };
    const auto verb = static_cast<Verb>(arguments.choice("operation", {"add", "remove", "dispel"}));
    if (verb == Verb::Add) return add_effect_command(session, arguments);

    const Word who = arguments.next("WHO"), what = arguments.next(verb == Verb::Remove ? "EFFECT" : "KIND");
    if (verb == Verb::Remove) asset_named(session, AssetKind::Effect, what);
    return for_all(session, who, [=](World& world, Entity entity) {
        if (verb == Verb::Remove)
            what.take(world.effects(entity).remove(what.text));
        else
            what.take(world.effects(entity).dispel(what.text));
        world.gear(entity).recalculate();
    });
}

Action use_command(Session& session, Arguments& arguments) {
    const std::optional<Word> on = arguments.option("--on");
    const Word who = arguments.next("WHO"), interaction = arguments.next("INTERACTION");
    return for_all(session, who, [=, &session, command = arguments.command()](World& world, Entity user) {
        const auto target = on ? std::optional{session.cast().one(world, *on)} : std::nullopt;
        take_or_decline(session, command, interaction, world.effects(user).use(interaction.text, target));
        world.gear(user).recalculate();
        if (target && target != user) world.gear(*target).recalculate();
    });
}

}  // namespace

Commands stat_commands() {
    return {
        {"stat set|add|subtract WHO STAT N, or stat minimize|maximize|reset WHO STAT", "writes a value", stat_command},
        {"modifier put WHO STAT KEY add|multiply N [--min], or modifier remove WHO STAT KEY", "moves a bound",
         modifier_command},
        {"equip WHO SLOT ITEM [--broken] [--plain]", "puts on or holds an item", equip_command},
        {"unequip WHO SLOT", "empties a slot", unequip_command},
        {"effect add WHO EFFECT [--by WHO] [--scale N] [--for DURATION], or effect remove WHO EFFECT, or effect dispel "
         "WHO KIND",
         "applies or removes an effect, or ends all of one kind", effect_command},
        {"use WHO INTERACTION [--on WHO]", "runs a chain of interactions", use_command},
    };
}

}  // namespace tickwell::workbench
