#include "core/scoped.hpp"
#include "npc/role_reader.hpp"

namespace tickwell::detail {
namespace {

void read_random_choice(RoleReader& reader, Fields& fields, Instruction& node) {
    const Range seconds = reader.range(fields, {"ExecuteFor", "Seconds after which a Random node picks again."}, {});
    if (fields.has("ExecuteFor")) node.pick_seconds = seconds;
    const bool follows_state = fields.boolean(
        {"ResetOnStateChange", "A Random node picks again after a state change. True by default."}, true);
    node.pick = reader.add_cells(follows_state ? ClearedBy::StateChange : ClearedBy::Reset, 2);
}

std::optional<Instruction> read_instruction(RoleReader& reader, Fields& fields) {
    const Scoped outer_state{reader.enclosing_state, reader.enclosing_state};
    const auto first_cell = static_cast<Cell>(reader.role.cells.size());
    Instruction node{.source = &fields.json()};
    Sensors sensors =
        read_sensors(reader, fields, {"Sensor", "It runs when this matches. Without one it always does."}, false);
    if (!sensors.empty())
        node.sensor = std::move(sensors[0]);
    else if (fields.has("Sensor"))
        return std::nullopt;

    node.continues = fields.boolean({"Continue", "The next sibling is tried too."});
    node.tree_mode = fields.boolean({"TreeMode", "It ends its list only if a child ended the inner one."});
    node.inverts_result =
        fields.boolean({"InvertTreeModeResult", "A TreeMode parent goes on although this ended the list."});
    node.weight = reader.number(fields, {"Weight", "Under a Random node. 1 by default."}, 1);
    if (fields.text({"Type", "Random runs just one child."}) == "Random" || fields.describing())
        read_random_choice(reader, fields, node);
    const bool blocking = fields.boolean({"ActionsBlocking", "At most one action a tick."}),
               atomic = fields.boolean({"ActionsAtomic", "All actions, or none."});
    node.actions = read_actions(reader, fields, {"Actions", "What it does."}, blocking, atomic);
    node.children = read_instructions(reader, fields, {"Instructions", "Its children, tried in order."});
    if (const std::string_view name = fields.text({"Name", "For ResetInstructions."}); !name.empty())
        reader.role.named_cells.push_back({name, first_cell, static_cast<Cell>(reader.role.cells.size())});

    const bool moves = fields.has("BodyMotion") || fields.has("HeadMotion");
    return node.actions.actions.empty() && node.children.empty() && !moves ? std::nullopt
                                                                           : std::optional{std::move(node)};
}

}  // namespace

std::vector<Instruction> read_instructions(RoleReader& reader, Fields& owner, const Key& key, bool many) {
    std::vector<Instruction> nodes;
    const auto read = [&](Fields& fields) {
        if (auto node = read_instruction(reader, fields)) nodes.push_back(std::move(*node));
    };
    const auto missing = [&](const Json& id, Assumed assumed) {
        nodes.push_back({.sensor = SensorDef{.assumed = assumed, .source = &id},
                         .weight = {0},
                         .missing_file = id.text,
                         .source = &id});
    };
    reader.nodes(owner, key, {"Instruction", read, missing}, many);
    return nodes;
}

}  // namespace tickwell::detail
