// Steps that apply, clear and test effects.

#include <fmt/format.h>

#include "effects/read_effects.hpp"
#include "interactions/step_types.hpp"

namespace tickwell::detail {

namespace {

/// Its id must be the same on the next load, for saves, and no file's.
EffectIndex add_inline_effect(StepFields& reading, const Json& object, std::string_view file) {
    Loader& loader = reading.loader;
    auto& catalogue = loader.catalogue<EffectCatalogue>();
    std::size_t& count = reading.reader.memory.inline_effect_counts.obtain(file);
    std::string id;
    do id = fmt::format("{}/{}", file, ++count);
    while (catalogue.effect_ids.find(id));

    const EffectIndex effect = catalogue.effect_ids.intern(id);
    EffectDef& definition = catalogue.effects.emplace_back(EffectDef{id, true});
    definition.fingerprint = hash_of(object) | 1U;
    reading.fields.nested(loader.inherit(AssetKind::Effect, object), Keys::Open,
                          [&](Fields& fields) { read_effect(fields, definition); });
    return effect;
}

/// Edition 1 gives each heir an effect of its own, and its saves have those ids. Edition 2 takes the first of them.
EffectIndex read_inline_effect(StepFields& reading, const Json& object) {
    StepMemory& memory = reading.reader.memory;
    const bool is_timed = reading.reader.is_timed();
    if (const auto known = memory.inline_effects.find(&object); is_timed && known != memory.inline_effects.end())
        return known->second;
    const AssetFile& file = is_timed ? memory.places.file_at(object.span) : reading.loader.current_file();
    const EffectIndex effect = add_inline_effect(reading, object, file.id);
    memory.inline_effects.try_emplace(&object, effect);
    return effect;
}

struct ApplyEffect final : Behaviour {
    explicit ApplyEffect(StepFields& reading) {
        const Shape shape =
            reading.fields.shape([] { return Shape::object({{"type", Shape::list({"string", "object"})}}); });
        const Json* value = reading.fields.raw({"EffectId", "An effect's id, or the effect itself."}, shape);
        if (!value) return;
        effect = value->is(Json::Type::Text)
                     ? reading.loader.refer(AssetKind::Effect, value->text, value->span, "nothing is applied")
                     : read_inline_effect(reading, *value);
    }

    Move start(StepRun& run) const override {
        const std::optional<Slot> slot = run.subject();
        if (!slot || !effect) return run.succeed();
        // A source is state, and edition 1's worlds keep their hashes.
        const bool has_source = run.runner.is_timed || run.runner.effects.catalogue.effects[*effect].has_own_keys;
        run.runner.effects.apply(*slot, *effect,
                                 {has_source ? std::optional{run.runner.core.entities.uuid(run.user)} : std::nullopt});
        return run.succeed();
    }

    void outline(const Step& step, Outline& outline) const override {
        if (effect) outline.found.effects.push_back(outline.data.catalogue<EffectCatalogue>().effects[*effect].id);
        Behaviour::outline(step, outline);
    }

    std::optional<EffectIndex> effect;
};

struct ClearEffect final : Behaviour {
    explicit ClearEffect(StepFields& reading) {
        if (const Json* id = reading.fields.value({"EntityEffectId", "The effect to remove."}, Json::Type::Text))
            effect = reading.loader.refer(AssetKind::Effect, *id);
    }

    Move start(StepRun& run) const override {
        if (const auto slot = run.subject(); slot && effect) run.runner.effects.remove(*slot, *effect);
        return run.succeed();
    }

    std::optional<EffectIndex> effect;
};

struct EffectCondition final : Behaviour {
    explicit EffectCondition(StepFields& reading)
        : wants_none(reading.fields.choice({"Match", "Whether all or none must be active."}, false, {"All", "None"})) {
        for (const Json* id : reading.fields.texts({"EntityEffectIds", "The effects to look for."}))
            effects.push_back(reading.loader.refer(AssetKind::Effect, *id));
    }

    [[nodiscard]] bool only_decides() const override { return true; }
    Move start(StepRun& run) const override {
        const std::optional<Slot> slot = run.subject();
        const auto is_as_wanted = [&](const std::optional<EffectIndex>& effect) {
            return (effect && run.runner.effects.effects.has(*slot, *effect)) != wants_none;
        };
        return run.decide(!slot || std::ranges::all_of(effects, is_as_wanted));
    }

    bool wants_none;
    /// Empty for one that no pack has.
    std::vector<std::optional<EffectIndex>> effects;
};

}  // namespace

void add_effect_steps(StepTypes& types) {
    types["ApplyEffect"] = {StepType::Shape::Waits, read_as<ApplyEffect>};
    types["ClearEntityEffect"] = {StepType::Shape::Waits, read_as<ClearEffect>};
    types["EffectCondition"] = {StepType::Shape::Waits, read_as<EffectCondition>};
}

}  // namespace tickwell::detail
