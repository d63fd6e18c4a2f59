#include "native/inspect.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/json_writer.hpp"
#include "storage/database_checkpoints.hpp"
#include "storage/save_file.hpp"
#include "storage/schema.hpp"
#include "storage/world_list.hpp"

namespace tickwell::app {
namespace {

struct Inspection {
    std::int64_t number = 0;
    std::string saved_at;
    std::vector<std::int64_t> numbers;
    SaveContents contents;
    std::map<Uuid, std::string> names;
    const char* place = "file";
};

std::string modifier_text(const Modifier& modifier) {
    const std::string change = modifier.calculation == Calculation::Additive ? fmt::format("{:+}", modifier.amount)
                                                                             : fmt::format("x{}", modifier.amount);
    return (modifier.target == Bound::Min ? "min " : "max ") + (modifier.custom.empty() ? change : modifier.custom);
}

void write_inspection(JsonWriter& json, Inspection& save) {
    const SaveContents& contents = save.contents;
    json.member("checkpoint", save.number)
        .member("savedAt", save.saved_at)
        .list("checkpoints", save.numbers)
        .member("format", contents.format);
    json.member("ticks", contents.ticks)
        .member("elapsed", to_seconds(contents.now))
        .member("time", to_string(contents.time));
    json.objects("entities", contents.entities, [&](const SavedEntity& entity) {
        json.member("name", save.names[entity.uuid])
            .member("uuid", to_string(entity.uuid))
            .member("loaded", entity.loaded)
            .member("player", entity.player);
        json.member("alive", entity.alive)
            .member("role", entity.role)
            .member("state", entity.state)
            .list("effects", entity.effects)
            .list("gear", entity.gear);
        std::map<std::string, float> values{entity.values.begin(), entity.values.end()};
        values.insert(contents.usual_values.begin(), contents.usual_values.end());
        json.member("stats", [&] {
            for (const auto& [id, value] : values) json.member(id, value);
        });
        json.objects("modifiers", entity.modifiers, [&](const auto& entry) {
            const Modifier& modifier = entry.second.modifier;
            json.member("stat", entry.first)
                .member("key", entry.second.key)
                .member("target", modifier.target == Bound::Min ? "Min" : "Max");
            json.member("calculation", modifier.calculation == Calculation::Additive ? "Additive" : "Multiplicative")
                .member("amount", modifier.amount)
                .member("custom", modifier.custom);
        });
    });
}

void write_inspection(const Terminal& out, Inspection& save) {
    const SaveContents& contents = save.contents;
    out.write_lines(fmt::format(
        "Checkpoint {} (the {} has {}), saved at {} in format {}\n{} in {}, {} in the game\nStats that are not "
        "listed are at their initial value.",
        save.number, save.place, fmt::join(save.numbers, ", "), save.saved_at, contents.format,
        duration_text(to_seconds(contents.now)), counted(contents.ticks, "tick"), to_string(contents.time)));
    for (const SavedEntity& entity : contents.entities) {
        const std::string& name = save.names[entity.uuid];
        std::string text = fmt::format("\n{}{}: {}{}{}\n", name.empty() ? "" : name + " ", to_string(entity.uuid),
                                       entity.player ? "a player" : entity.role + " in " + entity.state,
                                       entity.alive ? "" : ", dead", entity.loaded ? "" : ", unloaded");
        for (const auto& [id, value] : entity.values) text += fmt::format("  {} = {}\n", id, value);
        for (const auto& [id, keyed] : entity.modifiers)
            text += fmt::format("  {} {} ({})\n", id, modifier_text(keyed.modifier), keyed.key);
        if (!entity.effects.empty()) text += fmt::format("  effects: {}\n", fmt::join(entity.effects, ", "));
        if (!entity.gear.empty()) text += fmt::format("  gear: {}\n", fmt::join(entity.gear, ", "));
        out.write_lines(text);
    }
}

std::unique_ptr<CheckpointStore> store_to_inspect(const InspectOptions& options) {
    if (!options.database && options.file.empty()) throw Refusal{"usage", "name a save file, or give --db and --world"};
    if (!options.database) return std::make_unique<SaveFile>(options.file);

    Postgres database{*options.database};
    require_schema(database);
    const std::vector<std::string> served = served_worlds(database);
    if (std::ranges::find(served, options.world) == served.end())
        throw Refusal{"usage", fmt::format("this database has no checkpoint of {}: see `tickwell worlds`",
                                           backquoted(options.world))};
    return std::make_unique<DatabaseCheckpoints>(*options.database, Term{options.world});
}

}  // namespace

Status inspect(const InspectOptions& options, Streams& streams) {
    const std::unique_ptr<CheckpointStore> store = store_to_inspect(options);
    Inspection save;
    store->read(options.checkpoint, [&](const Checkpoint& checkpoint) -> Result<> {
        auto contents = inspect_save(checkpoint.snapshot);
        if (!contents) return tl::unexpected{contents.error()};
        save = {checkpoint.number, checkpoint.saved_at, {}, std::move(*contents), {}};
        return {};
    });
    save.numbers = store->numbers();
    if (options.database) save.place = "database";
    if (const auto cast = Cast::decode(save.contents.resources[Cast::saved_name]))
        cast->for_each(max_entities, [&](const std::string& name, Uuid uuid) { save.names[uuid] = name; });
    if (options.json)
        streams.out.write(json_object([&](JsonWriter& json) { write_inspection(json, save); }) + '\n');
    else
        write_inspection(streams.out, save);
    return Fine;
}

}  // namespace tickwell::app
