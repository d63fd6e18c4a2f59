#include "interactions/read_interactions.hpp"

#include "interactions/step_types.hpp"
#include "stats/read_conditions.hpp"
#include "stats/read_stats.hpp"

namespace tickwell::detail {

namespace {

StepTypes types_of_both_editions() {
    StepTypes types;
    add_list_steps(types);
    add_stat_steps(types);
    add_effect_steps(types);
    return types;
}

StepTypes instant_types(const Registry& registry) {
    StepTypes types = types_of_both_editions();
    add_host_interactions(types, registry);
    return types;
}

StepTypes timed_types(const Registry& registry) {
    StepTypes types = types_of_both_editions();
    add_modified_stat_steps(types);
    add_flow_steps(types);
    add_choice_steps(types);
    add_held_steps(types);
    add_cooldown_steps(types);
    add_hit_steps(types);
    add_projectile_steps(types);
    add_host_steps(types, registry);
    return types;
}

struct StepReaders {
    explicit StepReaders(Loader& loader)
        : catalogue(loader.catalogue<InteractionCatalogue>()),
          memory(*loader.data().library),
          timed(loader, memory, catalogue.timed, timed_types(loader.registry()), nullptr),
          instant(loader, memory, catalogue.instant, instant_types(loader.registry()), &timed) {}

    InteractionCatalogue& catalogue;
    StepMemory memory;
    StepReader timed, instant;
    /// By ChainId: where each trigger's root is written. Edition 2 reads them after edition 1 has read everything.
    std::vector<std::pair<const AssetFile*, const Json*>> triggers;
};

StepReaders& step_readers(Loader& loader) {
    auto& readers = loader.scratch<std::optional<StepReaders>>();
    return readers ? *readers : readers.emplace(loader);
}

std::optional<ChainId> read_trigger_root(Fields& fields, const Key& key) {
    StepReaders& readers = step_readers(fields.loader());
    const Json* value = fields.raw(key, readers.timed.link_shape(fields));
    const Step* root = value ? readers.instant.link(*value, Takes::Root, true) : nullptr;
    if (!root) return std::nullopt;
    readers.catalogue.instant.triggers.push_back(root);
    readers.triggers.emplace_back(&fields.loader().current_file(), value);
    return static_cast<ChainId>(readers.triggers.size() - 1);
}

void read_dodge_modifiers(Fields& modifiers, std::vector<StatModifier>& dodge) {
    modifiers.entries({"Dodge", "A modifier on the amounts of a dodge, by stat."}, [&](Fields& by_stat, const Key& name,
                                                                                       const Span& where) {
        const auto stat = refer_to_stat(by_stat.loader(), name.name, where, "this is dropped");
        const auto read = [&](Fields& fields) {
            const float amount = fields.number({"Amount", "Points that are added, or the share that is saved."});
            const auto calculation =
                fields.choice("CalculationType", Calculation::Additive, {"Additive", "Multiplicative"});
            if (stat) dodge.push_back({*stat, amount, calculation, Bound::Max});
        };
        const Json* value = by_stat.raw(name);
        if (value && value->is(Json::Type::List))
            by_stat.objects(name, Keys::Open, read);
        else if (value)
            by_stat.nested(*value, Keys::Open, read);
    });
}

}  // namespace

StepReader& timed_reader(Loader& loader) { return step_readers(loader).timed; }

void describe_interaction(Fields& fields) {
    Step unused;
    timed_reader(fields.loader()).read_step(fields, unused, Takes::Root);
}

void read_item_use(Fields& item, ItemUse& use) {
    StepReader& reader = timed_reader(item.loader());
    item.object({"Interactions", "The root that each button starts."}, Keys::Open, [&](Fields& roots) {
        for (std::size_t button = 0; button < button_names.size(); ++button)
            use.roots.at(button) =
                reader.link(roots, {button_names.at(button), "A root's id, or the root itself."}, Takes::Root);
        // The game starts these by itself, while the item is there.
        for (const char* key : {"Held", "HeldOffhand", "Equipped", "SwapTo"})
            if (const Json* root = roots.raw({key, "Tickwell does not start this root."}))
                item.loader().assume(unfollowed(*root, "that root did not run"));
    });
    use.vars = reader.read_vars(item, {"InteractionVars", "Roots for the Replace steps of its chains, by name."});
    item.object("Armor", Keys::Open, [&](Fields& armor) {
        armor.object("InteractionModifiers", Keys::Open,
                     [&](Fields& modifiers) { read_dodge_modifiers(modifiers, use.dodge); });
    });
}

void prepare_interactions(Loader& loader) { loader.scratch<ChainReader>().read = read_trigger_root; }

void load_interactions(Loader& loader) {
    StepReaders& readers = step_readers(loader);
    readers.instant.read_files();
    loader.leniently([&] {
        readers.timed.read_files();
        for (const auto& [file, value] : readers.triggers)
            loader.in_file(*file, [&, value = value] {
                readers.catalogue.timed.triggers.push_back(readers.timed.link(*value, Takes::Root));
            });
    });
    std::vector<ItemUse>& items = readers.catalogue.items;
    items.resize(loader.shelf(AssetKind::Item).files.size());
    loader.read_each_again(AssetKind::Item, [&](AssetIndex index, Fields& item) { read_item_use(item, items[index]); });
}

void finish_interactions(Loader& loader) {
    StepReaders& readers = step_readers(loader);
    loader.leniently([&] { load_projectiles(loader, readers.timed); });
    for (const Step& step : readers.catalogue.timed.steps)
        if (!step.timer.text.empty()) readers.catalogue.timer_names.emplace(step.timer.key, step.timer.text);
    for (const auto& finish : readers.memory.after_stats) finish(loader.catalogue<StatCatalogue>());
}

}  // namespace tickwell::detail
