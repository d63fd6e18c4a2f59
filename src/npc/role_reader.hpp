#pragma once

#include <deque>

#include "npc/definitions.hpp"
#include "npc/scope.hpp"

namespace tickwell::detail {

/// What the functions that compile one role share: the file that they are in, and the role so far.
class RoleReader {
public:
    /// A place where a node may stand.
    struct Place {
        /// A component's Class that fits it.
        std::string_view name;
        /// Reads a node, or describes one.
        Fields::Read read;
        /// For a reference to a component that no pack has.
        std::function<void(const Json& id, Assumed assumed)> missing;
    };
    struct StateUse {
        std::uint32_t main;
        bool sets;
        const Json* name;
    };

    RoleReader(Loader& shared, RoleDef& building)
        : loader(shared), catalogue(shared.catalogue<RoleCatalogue>()), role(building) {}

    /// Reads the enabled nodes under a key, one or a list, with components put in the place of references.
    void nodes(Fields& owner, const Key& key, const Place& place, bool many = true);

    /// Starts reading a role file that `modify` sets the parameters of. False, with an error, for a cycle.
    bool enter(AssetIndex file, const Json* modify, const Span& named_at);
    [[nodiscard]] Scope& scope() { return scopes_.back(); }

    Number number(Fields& fields, const Key& key, double fallback);
    std::optional<Number> optional_number(Fields& fields, const Key& key, Json::Type type = Json::Type::Number);
    Number truth(Fields& fields, const Key& key, bool fallback);
    Range range(Fields& fields, const Key& key, const Range& fallback, bool wraps = false);
    SpanRange span_range(Fields& fields, const Key& key);
    Label label(Fields& fields, const Key& key, Label fallback = no_index);
    Label appearance(Fields& fields, const Key& key);
    std::optional<StatId> stat(Fields& fields, const Key& key, std::string_view effect);

    /// Makes the state exist. One that is only tested has no substate unless it is written.
    State state(const Json& name, bool sets);

    Cell add_cells(ClearedBy cleared_by, std::size_t count = 1);
    /// A cell if the node has `Once`.
    Cell once(Fields& fields);

    Loader& loader;
    RoleCatalogue& catalogue;
    RoleDef& role;
    /// The main state that the enclosing State sensor tests.
    std::uint32_t enclosing_state = no_index;
    std::vector<StateUse> state_uses;
    /// The Role actions' targets and states, to be checked once all roles are built.
    std::vector<std::pair<const Json*, const Json*>> role_uses;

private:
    void expand(const Json& written, const Key& key, const Place& place);
    void follow_reference(Fields& fields, const Key& key, const Place& place);
    bool within_limits(const Span& where);
    std::optional<Number> to_number(const Json& value, Json::Type type);

    Draws draws_;
    std::deque<Scope> scopes_;
    std::vector<AssetIndex> files_;
    std::size_t nodes_ = 0, depth_ = 0;
};

/// The types of one kind of node, by name. A reader gives nothing for a node that is left empty.
template <class Form>
using NodeTypes = std::map<std::string, std::function<std::optional<Form>(RoleReader&, Fields&)>, std::less<>>;

/// Warns if a type that nobody registered is a slip for one of `known`.
void warn_of_near_node_type(Loader& loader, const Json& type, const std::vector<std::string>& known);

/// Reads a node of any of `types`. `unknown(type)` gives the form of one that nobody registered.
template <class Form, class Unknown>
std::optional<Form> read_typed(RoleReader& reader, Fields& fields, const NodeTypes<Form>& types,
                               const Unknown& unknown) {
    const Json* type = fields.value({"Type", "the kind of node", !fields.describing()}, Json::Type::Text);
    if (fields.describing())
        for (const auto& [name, read] : types)
            fields.describe_case("Type", name, [&, &read = read](Fields& described) { read(reader, described); });
    if (!type) return std::nullopt;
    if (const auto known = types.find(type->text); known != types.end()) return known->second(reader, fields);
    if (!type->span.source->quiet) {
        std::vector<std::string> names;
        for (const auto& entry : types) names.push_back(entry.first);
        warn_of_near_node_type(reader.loader, *type, names);
    }
    return unknown(*type);
}

Sensors read_sensors(RoleReader& reader, Fields& owner, const Key& key, bool many);
Sensors read_filters(RoleReader& reader, Fields& owner, const Key& key, bool many = true);
act::List read_actions(RoleReader& reader, Fields& owner, const Key& key, bool blocking, bool atomic);
std::vector<Instruction> read_instructions(RoleReader& reader, Fields& owner, const Key& key, bool many = true);

}  // namespace tickwell::detail
