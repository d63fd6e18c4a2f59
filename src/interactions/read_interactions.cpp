#include "interactions/read_interactions.hpp"

#include <fmt/format.h>

#include "core/scoped.hpp"
#include "effects/read_effects.hpp"
#include "pack/limits.hpp"
#include "stats/read_stats.hpp"

namespace tickwell::detail {
namespace {

using Step = decltype(InteractionDef::step);

struct InteractionTypes : std::map<std::string, std::function<Step(Fields&)>, std::less<>> {};

/// The inline objects of the file that is being read. One with a Parent can come to contain itself.
struct InlineObjects {
    const AssetFile* file = nullptr;
    std::map<const Json*, ChainId> interactions;
    std::size_t effects = 0, depth = 0;
};

InlineObjects& inline_objects(Loader& loader) {
    auto& objects = loader.scratch<InlineObjects>();
    if (objects.file != &loader.current_file()) objects = {&loader.current_file(), {}};
    return objects;
}

ChainId add_interaction(Loader& loader, InteractionDef interaction) {
    auto& all = loader.catalogue<InteractionCatalogue>().interactions;
    all.push_back(std::move(interaction));
    return static_cast<ChainId>(all.size() - 1);
}

ChainId refer_to_interaction(Loader& loader, const Json& id, bool roots_first) {
    const auto& catalogue = loader.catalogue<InteractionCatalogue>();
    const auto root = loader.shelf(AssetKind::RootInteraction).ids.find(id.text);
    const auto other = loader.shelf(AssetKind::Interaction).ids.find(id.text);
    if (root && (roots_first || !other)) return catalogue.chain(AssetKind::RootInteraction, *root);
    if (other) return catalogue.chain(AssetKind::Interaction, *other);
    const bool suggests_root = roots_first && !loader.nearest_id(AssetKind::RootInteraction, id.text).empty();
    loader.refer(suggests_root ? AssetKind::RootInteraction : AssetKind::Interaction, id.text, id.span,
                 "it does nothing");
    return add_interaction(loader, {.id = id.text, .source = &id});
}

std::optional<ChainId> read_link(Fields& owner, const Json& value, bool roots_first) {
    Loader& loader = owner.loader();
    if (value.is(Json::Type::Text)) return refer_to_interaction(loader, value, roots_first);
    if (!value.is(Json::Type::Object)) {
        loader.error(value.span, "wrong-type", wrong_type_message(value, "an interaction's id or an object"));
        return std::nullopt;
    }
    InlineObjects& objects = inline_objects(loader);
    if (const auto known = objects.interactions.find(&value); known != objects.interactions.end()) return known->second;
    if (objects.depth == limits::nesting) {
        loader.error(value.span, "limit", fmt::format("interactions nest more than {} deep", limits::nesting));
        return std::nullopt;
    }
    const Scoped deeper{objects.depth, objects.depth + 1};
    const ChainId chain = objects.interactions[&value] = add_interaction(loader, {});
    const Json* parent = value.find("Parent");
    const bool from_root = parent && !loader.shelf(AssetKind::Interaction).ids.find(parent->text) &&
                           loader.shelf(AssetKind::RootInteraction).ids.find(parent->text);
    owner.nested(loader.inherit(from_root ? AssetKind::RootInteraction : AssetKind::Interaction, value), Keys::Open,
                 [&](Fields& fields) {
                     fields.accept_parent();
                     read_interaction(fields, loader.catalogue<InteractionCatalogue>().interactions[chain]);
                 });
    return chain;
}

Shape link_schema(Fields& fields) {
    const Shape object = fields.define("interaction", Keys::Open, [](Fields& described) {
        InteractionDef unused;
        read_interaction(described, unused);
    });
    return fields.shape([&] { return Shape::any_of({Shape::of_type("string"), object, Shape::of_type("array")}); });
}

/// Types that Tickwell does not know use `Next` for lists and for maps by time, which are theirs to follow.
bool looks_like_link(const Json& value) {
    return value.is(Json::Type::Text) || value.find("Type") || value.find("Parent") || value.find("Interactions");
}

std::optional<ChainId> read_successor(Fields& fields, const Key& key, bool known_type) {
    const Json* value = fields.raw(key, link_schema(fields));
    return value && (known_type || looks_like_link(*value)) ? read_link(fields, *value, false) : std::nullopt;
}

Step read_each(Fields& fields) {
    step::Each each;
    for (const Json* item : fields.list({"Interactions", "Each runs, in order."}, link_schema(fields)))
        if (const auto child = read_link(fields, *item, false)) each.children.push_back(*child);
    return each;
}

Step read_change_stat(Fields& fields) {
    return step::ChangeStat{read_amounts(fields, {"StatModifiers", "Amounts, by stat."}), read_is_percent(fields),
                            fields.choice({"Behaviour", "Min takes the lesser of value and amount, Max the greater."},
                                          step::ChangeStat::Behaviour::Add, {"Add", "Set", "Min", "Max"})};
}

Step read_stats_condition(Fields& fields) {
    bool any_missing = false;
    std::vector<StatAmount> costs =
        read_amounts(fields, {"Costs", "What each stat must have. Nothing is spent."}, &any_missing);
    return step::StatsCondition{std::move(costs), any_missing, read_is_percent(fields),
                                fields.boolean({"LessThan", "Each stat must be below its cost instead."}),
                                fields.boolean({"Lenient", "A stat that can go below 0 passes while it is above 0."})};
}

Step read_apply_effect(Fields& fields) {
    const Json* value =
        fields.raw({"EffectId", "An effect's id, or the effect itself."},
                   fields.shape([] { return Shape::object({{"type", Shape::list({"string", "object"})}}); }));
    if (!value) return step::ApplyEffect{};
    Loader& loader = fields.loader();
    if (value->is(Json::Type::Text))
        return step::ApplyEffect{loader.refer(AssetKind::Effect, value->text, value->span, "nothing is applied")};
    auto& catalogue = loader.catalogue<EffectCatalogue>();
    // Its id must be the same on the next load, for saves, and no file's.
    std::string id;
    do id = fmt::format("{}/{}", loader.current_file().id, ++inline_objects(loader).effects);
    while (catalogue.effect_ids.find(id));
    const EffectId effect = catalogue.effect_ids.intern(id);
    EffectDef& definition = catalogue.effects.emplace_back(EffectDef{id, true});
    definition.fingerprint = hash_of(*value) | 1U;
    fields.nested(loader.inherit(AssetKind::Effect, *value), Keys::Open,
                  [&](Fields& inner) { read_effect(inner, definition); });
    return step::ApplyEffect{effect};
}

Step read_clear_effect(Fields& fields) {
    const Json* id = fields.value({"EntityEffectId", "The effect to remove."}, Json::Type::Text);
    return step::ClearEffect{id ? fields.loader().refer(AssetKind::Effect, *id) : std::nullopt};
}

Step read_effect_condition(Fields& fields) {
    step::EffectCondition condition{
        {}, fields.choice({"Match", "Whether all or none must be active."}, false, {"All", "None"})};
    for (const Json* id : fields.texts({"EntityEffectIds", "The effects to look for."}))
        condition.effects.push_back(fields.loader().refer(AssetKind::Effect, *id));
    return condition;
}

void warn_of_near_type(Fields& fields, std::string_view type, const InteractionTypes& types) {
    for (const auto& [name, read] : types)
        if (is_slip(type, name))
            fields.loader().warn(fields.at("Type"), "unknown-type",
                                 fmt::format("the interaction type {} is unknown{}", quote(type), did_you_mean(name)),
                                 json_string(name));
}

}  // namespace

void read_interaction(Fields& fields, InteractionDef& interaction) {
    const auto& types = fields.loader().scratch<InteractionTypes>();
    interaction.source = &fields.json();
    interaction.type = fields.text({"Type", "What it does. A root has none."});
    if (fields.describing())
        for (const auto& [name, read] : types) fields.describe_case("Type", name, read);
    const auto type = types.find(interaction.type);
    const bool is_root = interaction.type.empty() && (fields.has("Interactions") || fields.describing());
    if (type != types.end())
        interaction.step = type->second(fields);
    else if (is_root)
        interaction.step = read_each(fields);
    else
        warn_of_near_type(fields, interaction.type, types);
    const bool known = type != types.end() || is_root;
    if (known)
        interaction.on_target = fields.choice({"Entity", "Whom it concerns."}, 0, {"User", "Owner", "Target"}) == 2;
    interaction.next = read_successor(fields, {"Next", "What runs after it."}, known);
    interaction.failed = read_successor(fields, {"Failed", "What runs instead if it fails."}, known);
}

void prepare_interactions(Loader& loader) {
    auto& types = loader.scratch<InteractionTypes>();
    types.insert({{"ChangeStat", read_change_stat},
                  {"StatsCondition", read_stats_condition},
                  {"ApplyEffect", read_apply_effect},
                  {"ClearEntityEffect", read_clear_effect},
                  {"EffectCondition", read_effect_condition},
                  {"Serial", read_each},
                  {"Parallel", read_each}});
    for (const auto& [name, factory] : loader.registry().interactions)
        types[name] = [&factory = factory](Fields& fields) -> Step {
            return step::Host{fields.describing() ? Interaction{} : fields.build(factory, fields.json())};
        };

    auto& catalogue = loader.catalogue<InteractionCatalogue>();
    catalogue.root_count = loader.shelf(AssetKind::RootInteraction).ids.size();
    catalogue.interactions.resize(catalogue.root_count + loader.shelf(AssetKind::Interaction).files.size());
    loader.scratch<ChainReader>().read = [](Fields& fields, const Key& key) -> std::optional<ChainId> {
        const Json* value = fields.raw(key, link_schema(fields));
        return value ? read_link(fields, *value, true) : std::nullopt;
    };
}

void load_interactions(Loader& loader) {
    auto& catalogue = loader.catalogue<InteractionCatalogue>();
    for (const AssetKind kind : {AssetKind::RootInteraction, AssetKind::Interaction}) {
        loader.read_each(kind, Keys::Open, [&](AssetIndex index, Fields& fields) {
            read_interaction(fields, catalogue.interactions[catalogue.chain(kind, index)]);
        });
        for (AssetIndex index = 0; index < loader.shelf(kind).files.size(); ++index) {
            InteractionDef& interaction = catalogue.interactions[catalogue.chain(kind, index)];
            if (!loader.data().usable(kind, index)) interaction = {};
            interaction.id = loader.shelf(kind).files[index].id;
        }
    }
    const auto& stats = loader.catalogue<StatCatalogue>();
    for (InteractionDef& interaction : catalogue.interactions) {
        if (auto* change = std::get_if<step::ChangeStat>(&interaction.step)) drop_broken_stats(change->changes, stats);
        if (auto* condition = std::get_if<step::StatsCondition>(&interaction.step))
            condition->names_missing_stat |= drop_broken_stats(condition->costs, stats);
    }
}

}  // namespace tickwell::detail
