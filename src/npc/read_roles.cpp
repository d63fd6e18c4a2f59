#include "npc/read_roles.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "npc/read_combat.hpp"
#include "npc/role_checks.hpp"

namespace tickwell::detail {
namespace {

enum class RoleType : std::uint8_t { Generic, Abstract, Variant, Component };

RoleType read_role_type(Fields& fields) {
    fields.value({"Parameters", "Named values for Compute to read and Modify to set."}, Json::Type::Object);
    return fields.choice(required("Type", "Generic, Abstract, Variant or Component"), RoleType::Abstract,
                         {"Generic", "Abstract", "Variant", "Component"});
}

void read_max_health(RoleReader& reader, Fields& fields, bool needed) {
    auto& health = reader.role.max_health =
        reader.optional_number(fields, {"MaxHealth", "Health's max, above 0", needed});
    if (health && health->constant <= 0)
        reader.loader.error(
            fields.raw("MaxHealth")->span, "bad-value",
            fmt::format("the MaxHealth of {} must be above 0, not {}", quote(reader.role.id), health->constant));
}

void read_transition(RoleReader& reader, Fields& fields) {
    if (!fields.boolean({"Enabled", "If false, it is left out."}, true)) return;
    Transition transition;
    fields.objects({"States", "The changes of main state that start it."}, Keys::Open, [&](Fields& route) {
        const auto mains = [&](const char* key) {
            std::vector<std::uint32_t> states;
            for (const Json* name : route.texts({key, "Main states. Empty is any."}))
                states.push_back(reader.role.mains.intern(name->text));
            return states;
        };
        auto from = mains("From");
        transition.routes.emplace_back(std::move(from), mains("To"));
    });
    transition.first_cell = static_cast<Cell>(reader.role.cells.size());
    transition.actions =
        read_actions(reader, fields, {"Actions", "They run one at a time, and the main tree waits."}, true, false);
    std::ranges::fill(std::span{reader.role.cells}.subspan(transition.first_cell), ClearedBy::RoleChange);
    if (!transition.actions.actions.empty()) reader.role.transitions.push_back(std::move(transition));
}

void read_attachments(RoleReader& reader, Fields& fields) {
    RoleDef& role = reader.role;
    const Number distance = reader.number(fields, {"SeparationDistance", "3 by default."}, 3);
    if (fields.boolean({"ApplySeparation", "Others are pushed away, by the host."})) role.repulsion = distance;
    if (!reader.loader.registry().state_evaluator || fields.describing()) return;
    fields.object("StateEvaluator", Keys::Open, [&](Fields& evaluator) {
        role.uses_values = true;
        role.evaluator = {
            evaluator.build(reader.loader.registry().state_evaluator, reader.scope().resolve_all(evaluator.json())),
            evaluator.seconds("ExecuteFrequency", std::chrono::seconds{1})};
    });
}

void read_behaviour(RoleReader& reader, Fields& fields) {
    static constexpr Json default_start{.type = Json::Type::Text, .text = "start"};
    RoleDef& role = reader.role;
    read_max_health(reader, fields, !fields.describing());
    role.appearance = reader.appearance(fields, {"Appearance", "The model."});
    role.invulnerable = reader.truth(fields, {"Invulnerable", "It takes no damage."}, false);
    role.spawn_lock_seconds = reader.number(
        fields, {"SpawnLockTime", "Seconds after spawning in which it does nothing. 1.5 by default."}, 1.5);
    role.subs.intern(fields.text({"DefaultSubState", "`Default` by default."}, "Default"));
    const Json* start = fields.value({"StartState", "`start` by default."}, Json::Type::Text);
    if (start && start->text.starts_with('.'))
        reader.loader.error(start->span, "bad-value", "the StartState needs a main state");
    role.start = reader.state(start ? *start : default_start, true);
    role.instructions = read_instructions(reader, fields, {"Instructions", "Tried in order in every tick."});
    role.interaction =
        read_instructions(reader, fields, {"InteractionInstruction", "Runs for each player that interacted."}, false);
    if (const Json* transitions = fields.json().find("StateTransitions");
        !transitions || transitions->is(Json::Type::List) || transitions->find("Reference"))
        reader.nodes(fields, {"StateTransitions", "Actions that run when the main state changes."},
                     {"StateTransition", [&](Fields& transition) { read_transition(reader, transition); },
                      [&](const Json& id, Assumed /*by_a_node*/) {
                          reader.loader.refer(AssetKind::Role, id.text, id.span, "it is skipped");
                      }});
    else
        fields.value("StateTransitions", Json::Type::List);
    read_attachments(reader, fields);
}

const Json* fields_for_host(RoleReader& reader, const Json& object) {
    constexpr std::array compiled{"Instructions", "InteractionInstruction", "StateTransitions", "Parameters"};
    std::vector<const Json*> members;
    for (const Json* member : object.children)
        if (std::ranges::find(compiled, member->key) == compiled.end())
            members.push_back(&reader.scope().resolve_all(*member));
    Json copy = object;
    copy.children = reader.loader.data().arena.keep(members);
    return reader.loader.data().arena.keep(copy);
}

/// `modifies` are those of the chain of Variants, outermost first, with their Computes worked out.
void read_partial(RoleReader& reader, const Json& missing, const std::vector<const Json*>& modifies) {
    static constexpr Json start{.type = Json::Type::Text, .text = "start"};
    RoleDef& role = reader.role;
    role.missing_template = missing.text;
    role.subs.intern("Default");
    role.start = reader.state(start, true);
    read_variant_combat(reader, modifies);
    for (const Json* modify : modifies) {
        Fields fields{reader.loader, *modify, Keys::Open};
        if (fields.has("MaxHealth")) read_max_health(reader, fields, false);
        if (fields.has("Appearance")) role.appearance = reader.appearance(fields, "Appearance");
        role.fields = modify;
    }
}

std::string_view without_template(const std::vector<const Json*>& modifies) {
    const bool has_health = std::ranges::any_of(modifies, [](const Json* modify) { return modify->find("MaxHealth"); });
    return has_health ? "this role has no instructions" : "this role has no instructions, and no MaxHealth of its own";
}

void read_role(RoleReader& reader, AssetIndex index) {
    std::vector<const Json*> modifies;
    const Json *modify = nullptr, *reference = nullptr;
    for (AssetIndex file = index; reader.enter(file, modify, reference ? reference->span : Span{});) {
        Fields fields{reader.loader, *reader.loader.shelf(AssetKind::Role).files[file].root, Keys::Open,
                      &reader.scope()};
        const RoleType type = read_role_type(fields);
        if (file == index && (type == RoleType::Abstract || type == RoleType::Component)) return;
        if (reference && type == RoleType::Component)
            return reader.loader.error(reference->span, "bad-value",
                                       "a Variant builds on a role, and this is a Component");
        reader.role.spawnable = true;
        if (type != RoleType::Variant) {
            read_role_combat(reader, fields, modifies);
            read_behaviour(reader, fields);
            reader.role.fields = fields_for_host(reader, fields.json());
            return fields.check_keys();
        }
        reference = fields.value(required("Reference", "the role that this Variant builds on"), Json::Type::Text);
        modify = fields.value("Modify", Json::Type::Object);
        fields.check_keys();
        check_variant_keys(fields);
        if (!reference) return;
        if (modify) modifies.push_back(modify = &reader.scope().resolve_all(*modify));
        const auto parent =
            reader.loader.refer(AssetKind::Role, reference->text, reference->span, without_template(modifies));
        if (!parent) return read_partial(reader, *reference, modifies);
        file = *parent;
    }
}

}  // namespace

void load_roles(Loader& loader) {
    auto& catalogue = loader.catalogue<RoleCatalogue>();
    load_groups(loader);
    catalogue.labels.intern("LockedTarget");
    for (const AssetFile& file : loader.shelf(AssetKind::Role).files)
        catalogue.roles.push_back({.id = file.id, .source = file.root});
    std::vector<std::pair<const Json*, const Json*>> role_uses;
    loader.for_each_file(AssetKind::Role, [&](AssetIndex index, const Json& /*root*/) {
        RoleDef& role = catalogue.roles[index];
        role.index = index;
        RoleReader reader{loader, role};
        role.missing_files = loader.missing_in([&] { read_role(reader, index); });
        if (!loader.data().usable(AssetKind::Role, index)) {
            role = {.id = role.id, .source = role.source};
            return;
        }
        for (std::vector<Label>* labels : {&role.timers, &role.beacons, &role.stimuli}) {
            std::ranges::sort(*labels);
            labels->erase(std::ranges::unique(*labels).begin(), labels->end());
        }
        check_state_names(reader);
        for (const Names* states : {&role.mains, &role.subs})
            for (const std::string& state : states->all()) loader.data().role_words.intern(state);
        role_uses.insert(role_uses.end(), reader.role_uses.begin(), reader.role_uses.end());
    });
    for (AssetIndex index = 0; index < catalogue.roles.size(); ++index)
        catalogue.roles[index].assumed = loader.data().assumed[AssetKind::Role][index];
    for (const auto& [id, state] : role_uses) check_role_action(loader, *id, state);
    check_tested_names(loader);
    for (const std::string& label : catalogue.labels.all()) loader.data().role_words.intern(label);
}

void describe_role(Fields& fields) {
    RoleDef unused;
    RoleReader reader{fields.loader(), unused};
    read_role_type(fields);
    fields.text({"Reference", "The role that a Variant builds on."});
    fields.value({"Modify", "A Variant's values for that role's parameters."}, Json::Type::Object);
    fields.text({"Class", "What a Component is: Instruction, Sensor, ActionList..."});
    fields.raw({"Content", "A Component's node."});
    read_role_combat(reader, fields, {});
    read_behaviour(reader, fields);
}

}  // namespace tickwell::detail
