#include "npc/read_combat.hpp"

#include "gear/definitions.hpp"
#include "interactions/read_interactions.hpp"

namespace tickwell::detail {
namespace {

/// Templates give many fields an empty value, for their Variants to fill.
const Json* filled(const Json& object, std::string_view key) {
    const Json* value = object.find(key);
    const bool is_empty = !value || (value->text.empty() && value->children.empty() && !value->is(Json::Type::Number));
    return is_empty ? nullptr : value;
}

/// The action as an event, which is all that it is in edition 1.
act::Host as_event(RoleReader& reader, Fields& fields) {
    if (fields.describing()) return {};
    const Json& resolved = reader.scope().resolve_all(fields.json());
    const Json& type = *resolved.find("Type");
    reader.loader.assume({Assumption::Kind::Host, Assumption::Remedy::Edition2, type.text, type.span, "action",
                          "it changed nothing", 1});
    return {{}, type.text, &resolved};
}

void read_action_fields(Fields& fields, const act::Host& event, const Fields::Read& read) {
    read_for_edition_2(fields, event.fields ? *event.fields : fields.json(), read);
}

ActionDef::Form read_attack(RoleReader& reader, Fields& written) {
    RoleCombat& combat = reader.role.combat;
    const act::Host event = as_event(reader, written);
    AttackDef attack{.source = &written.json()};
    read_action_fields(written, event, [&](Fields& fields) {
        StepReader& steps = timed_reader(reader.loader);
        if (fields.describing() || filled(fields.json(), "Attack"))
            attack.root = steps.link(fields, {"Attack", "A root's id. By default the held item's."}, Takes::Root);
        attack.button = fields.choice({"AttackType", "The held item's button. Primary by default."}, Button::Primary,
                                      std::span{button_names});
        const VarSet* own_vars = steps.read_vars(fields, {"InteractionVars", "They replace all of the role's."});
        attack.vars = own_vars && !own_vars->vars.empty() ? own_vars : combat.vars;
        attack.pause_seconds = reader.range(fields, {"AttackPauseRange", "Seconds from one attack to the next."}, {});
        attack.hold_seconds = reader.number(fields, {"ChargeFor", "Seconds for which a charge or guard is held."}, 0);
    });
    if (!attack.root)
        attack.unarmed = reader.loader.assuming([&] {
            reader.loader.assume({Assumption::Kind::Missing, Assumption::Remedy::Base,
                                  button_names.at(static_cast<std::size_t>(attack.button)), written.json().span,
                                  "held item's root for", "the attack did nothing"});
        });
    reader.role.aims = true;
    combat.attacks.push_back(attack);
    return act::Attack{event, static_cast<std::uint32_t>(combat.attacks.size() - 1)};
}

ActionDef::Form read_spawn(RoleReader& reader, Fields& written) {
    const act::Host event = as_event(reader, written);
    SpawnDef spawn{.source = &written.json()};
    read_action_fields(written, event, [&](Fields& fields) {
        if (const Json* kind = fields.value({"Kind", "The newcomers' role."}, Json::Type::Text))
            spawn.role = reader.loader.refer(AssetKind::Role, kind->text, kind->span, "nothing is spawned");
        spawn.count = reader.range(fields, {"CountRange", "From 1 to 100. [5, 5] by default."}, {{5}, {5}});
        spawn.delay_seconds =
            reader.range(fields, {"DelayRange", "Seconds between two. [0.25, 0.25] by default."}, {{0.25}, {0.25}});
        spawn.state = fields.text({"SpawnState", "Their first state."});
        const std::string_view sub_state = fields.text({"SpawnSubState", "Its substate."});
        if (!spawn.state.empty() && !sub_state.empty()) spawn.state.append(".").append(sub_state);
        if (const Json* flock = filled(fields.json(), "Flock"))
            reader.loader.assume(unfollowed(*flock, "each newcomer came alone"));
    });
    std::vector<SpawnDef>& spawns = reader.role.combat.spawns;
    spawns.push_back(std::move(spawn));
    return act::Spawn{event, static_cast<std::uint32_t>(spawns.size() - 1)};
}

Attitude read_attitude(Fields& fields, const Key& key, Attitude fallback) {
    return fields.choice(key, fallback, std::span{attitude_names});
}

ActionDef::Form read_attitude_override(RoleReader& reader, Fields& written) {
    act::OverrideAttitude action{as_event(reader, written)};
    read_action_fields(written, action.event, [&](Fields& fields) {
        action.attitude = read_attitude(fields, {"Attitude", "What it takes to its target."}, Attitude::Hostile);
        action.seconds = reader.number(fields, {"Duration", "Seconds. 10 by default."}, 10);
    });
    reader.role.aims = true;
    return action;
}

/// Null, with what that makes Tickwell assume, for an item that cannot be used.
const ItemDef* find_item(Loader& loader, const Json& id) {
    if (id.text.starts_with("Droplist:")) {
        loader.assume({Assumption::Kind::Field, Assumption::Remedy::None, id.text, id.span, "", "nothing is held"});
        return nullptr;
    }
    const auto index = loader.refer(AssetKind::Item, id.text, id.span, "the NPC goes without it");
    if (!index) return nullptr;
    if (loader.data().usable(AssetKind::Item, *index)) return &loader.catalogue<ItemCatalogue>().items[*index];
    loader.assume(
        {Assumption::Kind::Missing, Assumption::Remedy::None, id.text, id.span, "item", "the NPC goes without it"});
    return nullptr;
}

void read_outfit(Fields& fields, RoleCombat& combat) {
    Loader& loader = fields.loader();
    const auto put_on = [&](const ItemDef& item, GearSlot place) {
        combat.outfit.at(static_cast<std::size_t>(place)) = loader.data().id(AssetKind::Item, item.index);
    };
    for (const Json* id : fields.texts({"Armor", "Items that it wears."})) {
        const ItemDef* item = find_item(loader, *id);
        if (item && item->armor_place)
            put_on(*item, *item->armor_place);
        else if (item)
            loader.assume({Assumption::Kind::Field, Assumption::Remedy::Base, id->text, id->span, "",
                           "it is not worn: it has no ArmorSlot"});
    }
    const std::vector<const Json*> hotbar = fields.texts({"HotbarItems", "It holds the first."});
    if (const ItemDef* item = hotbar.empty() ? nullptr : find_item(loader, *hotbar[0])) put_on(*item, GearSlot::Weapon);

    for (const char* key : {"Armor", "HotbarItems"})
        if (const Json* items = filled(fields.json(), key)) loader.assume(needs_edition_2(*items, "the NPC has none"));
    const Json* off_hand = fields.json().find("DefaultOffHandSlot");
    if (const Json* items = filled(fields.json(), "OffHandItems"); items && off_hand && off_hand->number >= 0)
        loader.assume(unfollowed(*items, "its off hand is empty"));
}

void read_attitudes(Fields& fields, RoleCombat& combat) {
    Loader& loader = fields.loader();
    combat.to_players = read_attitude(fields, {"DefaultPlayerAttitude", "Hostile by default."}, Attitude::Hostile);
    combat.to_npcs = read_attitude(fields, {"DefaultNPCAttitude", "Neutral by default."}, Attitude::Neutral);
    const Json* id = fields.value({"AttitudeGroup", "Its attitudes to NPC groups."}, Json::Type::Text);
    if (!id || id->text.empty()) return;

    std::optional<AssetIndex> index;
    combat.when_asked_its_attitude = loader.assuming(
        [&] { index = loader.refer(AssetKind::AttitudeGroup, id->text, id->span, "a stand-in answers"); });
    if (index) combat.when_asked_its_attitude = loader.assumed_by(AssetKind::AttitudeGroup, *index);
    combat.lacks_attitudes = !index || !loader.data().usable(AssetKind::AttitudeGroup, *index);
    if (!combat.lacks_attitudes) combat.attitudes = &loader.catalogue<GroupCatalogue>().attitudes[*index];
}

/// The members of a role that `read_role_combat` asks for, with their values worked out.
const Json& peek_combat_fields(RoleReader& reader, const Json& role) {
    constexpr std::array keys{"Armor",           "HotbarItems",        "OffHandItems",          "DefaultOffHandSlot",
                              "InteractionVars", "AttitudeGroup",      "DefaultPlayerAttitude", "DefaultNPCAttitude",
                              "CombatConfig",    "DisableDamageGroups"};
    std::vector<const Json*> members;
    for (const char* key : keys)
        if (const Json* member = role.find(key)) members.push_back(&reader.scope().peek_all(*member));
    Json copy = role;
    copy.children = reader.loader.data().arena.keep(members);
    return *reader.loader.data().arena.keep(copy);
}

constexpr std::string_view no_evaluator = "it has none of the attacks or effects that are given there";

/// The game's groups are seldom at hand, so it goes by their names whether one may hold players.
void assume_nobody_is_spared(Loader& loader, const Json& groups, RoleCombat& combat) {
    combat.when_hit_by_npc = loader.assuming([&] { loader.assume(unfollowed(groups, "anybody can hurt it")); });
    const auto may_hold_players = [](const Json* group) {
        return fold(group->text).find("player") != std::string::npos;
    };
    if (std::ranges::any_of(groups.children, may_hold_players)) combat.when_hit_by_player = combat.when_hit_by_npc;
}

}  // namespace

void read_for_edition_2(Fields& written, const Json& resolved, const Fields::Read& read) {
    if (written.describing()) return read(written);
    Loader& loader = written.loader();
    Fields fields{loader, resolved, Keys::Open};
    loader.in_edition(2, [&] { loader.leniently([&] { read(fields); }); });
    fields.check_keys();
}

void read_variant_combat(RoleReader& reader, const std::vector<const Json*>& modifies) {
    RoleCombat& combat = reader.role.combat;
    for (const Json* modify : modifies) {
        if (const Json* config = filled(*modify, "_CombatConfig"))
            reader.loader.assume(unfollowed(*config, no_evaluator));
        if (combat.vars) continue;
        Fields fields{reader.loader, *modify, Keys::Open};
        reader.loader.leniently(
            [&] { combat.vars = timed_reader(reader.loader).read_vars(fields, "_InteractionVars"); });
    }
}

void read_role_combat(RoleReader& reader, Fields& role, const std::vector<const Json*>& modifies) {
    Loader& loader = reader.loader;
    RoleCombat& combat = reader.role.combat;
    read_variant_combat(reader, modifies);
    const Json& resolved = role.describing() ? role.json() : peek_combat_fields(reader, role.json());
    read_for_edition_2(role, resolved, [&](Fields& fields) {
        read_outfit(fields, combat);
        read_attitudes(fields, combat);
        if (!combat.vars) combat.vars = timed_reader(loader).read_vars(fields, {"InteractionVars", "For its attacks."});
    });
    if (const Json* config = filled(resolved, "CombatConfig")) loader.assume(unfollowed(*config, no_evaluator));
    if (const Json* spared = filled(resolved, "DisableDamageGroups")) assume_nobody_is_spared(loader, *spared, combat);
}

void read_beacon_audience(RoleReader& reader, Fields& written, act::Beacon& beacon) {
    const Json& resolved = written.describing() ? written.json() : reader.scope().peek_all(written.json());
    read_for_edition_2(written, resolved, [&](Fields& fields) {
        GroupList audience = read_group_list(fields, {"TargetGroups", "Whom it reaches."}, "it reaches everyone");
        if (!fields.has("TargetGroups") || audience.has_unknown) return;
        reader.loader.assume(needs_edition_2(*resolved.find("TargetGroups"), "it reached everyone"));
        beacon.audience = std::move(audience);
    });
    if (const Json* count = resolved.find("SendCount"); count && count->number >= 0)
        reader.loader.assume(unfollowed(*count, "it reached all in range"));
}

void add_combat_actions(NodeTypes<ActionDef::Form>& types) {
    types.insert({{"Attack", read_attack}, {"Spawn", read_spawn}, {"OverrideAttitude", read_attitude_override}});
}

}  // namespace tickwell::detail
