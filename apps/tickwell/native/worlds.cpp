#include "native/worlds.hpp"

#include "base/json_writer.hpp"
#include "base/table.hpp"
#include "storage/schema.hpp"
#include "storage/world_list.hpp"

namespace tickwell::app {
namespace {

std::string worlds_as_json(const std::vector<ListedWorld>& worlds) {
    return json_object([&](JsonWriter& json) {
        json.objects("worlds", worlds, [&](const ListedWorld& world) {
            json.member("name", world.name)
                .member("owner", world.owner.empty() ? std::nullopt : std::optional{world.owner});
            json.member("epoch", world.epoch)
                .member("entities", world.entities)
                .member("checkpointAge", world.checkpoint_age);
        });
    });
}

std::string worlds_as_table(const std::vector<ListedWorld>& worlds) {
    std::vector<Row> rows{{"world", "owner", "epoch", "entities", "checkpoint"}};
    for (const ListedWorld& world : worlds)
        rows.push_back({world.name, world.owner.empty() ? "none" : world.owner, std::to_string(world.epoch),
                        std::to_string(world.entities),
                        world.checkpoint_age ? duration_text(std::round(*world.checkpoint_age)) + " ago" : "never"});
    return format_table(rows, "<<>>>") + "Entities are counted in the checkpoint.\n";
}

}  // namespace

Status worlds(const WorldsOptions& options, Streams& streams) {
    Postgres database{options.database};
    require_schema(database);
    const std::vector<ListedWorld> listed = list_worlds(database);
    streams.out.write(options.json ? worlds_as_json(listed) + '\n' : worlds_as_table(listed));
    return Fine;
}

}  // namespace tickwell::app
