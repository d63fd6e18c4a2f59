#include "npc/role_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/scoped.hpp"
#include "pack/limits.hpp"
#include "stats/read_conditions.hpp"

namespace tickwell::detail {
namespace {

struct RoleTotals {
    std::size_t nodes = 0;
    std::unordered_map<const Json*, std::uint64_t> file_hashes;
};

bool fits_place(std::string_view component_class, std::string_view place) {
    constexpr std::array known{"Instruction", "Sensor", "Action", "ActionList"};
    return std::ranges::find(known, component_class) == known.end() || component_class.starts_with(place);
}

}  // namespace

bool RoleReader::enter(AssetIndex file, const Json* modify, const Span& named_at) {
    const auto& files = loader.shelf(AssetKind::Role).files;
    if (const auto start = std::ranges::find(files_, file); start != files_.end()) {
        std::string cycle;
        for (auto step = start; step != files_.end(); ++step) cycle += files[*step].id + " -> ";
        loader.error(
            named_at, "cycle",
            "References form a cycle: " + cycle + files[file].id +
                (start + 1 == files_.end() ? " (a file replaces any earlier one with its id, so it cannot build on it)"
                                           : ""));
        return false;
    }
    const Json* root = files[file].root;
    if (!root) loader.error(named_at, "broken-asset", fmt::format("{} does not load", quote(files[file].id)));
    if (files_.size() == limits::parent_chain)
        loader.error(named_at, "limit",
                     fmt::format("a chain of References may be at most {} long", limits::parent_chain));
    if (!root || files_.size() == limits::parent_chain) return false;

    files_.push_back(file);
    Scope& entered = scopes_.emplace_back(loader, *root, draws_);
    if (modify) entered.modify(*modify, scopes_[scopes_.size() - 2], files[file].id);
    const auto [hash, fresh] = loader.scratch<RoleTotals>().file_hashes.try_emplace(root);
    if (fresh) hash->second = hash_of(*root);
    role.fingerprint = random_word(role.fingerprint, hash->second);
    return true;
}

bool RoleReader::within_limits(const Span& where) {
    std::string problem;
    if (nodes_ > limits::role_nodes) return false;
    if (++nodes_ > limits::role_nodes)
        problem = fmt::format("a role may expand to at most {} nodes", limits::role_nodes);
    if (++loader.scratch<RoleTotals>().nodes > limits::all_role_nodes)
        problem = fmt::format("all roles together may expand to at most {} nodes", limits::all_role_nodes);
    if (depth_ > limits::nesting) problem = fmt::format("a role's nodes may nest at most {} deep", limits::nesting);
    if (problem.empty()) return true;
    loader.error(where, "limit", problem);
    nodes_ = limits::role_nodes + 1;
    return false;
}

void RoleReader::nodes(Fields& owner, const Key& key, const Place& place, bool many) {
    Shape schema = owner.define(place.name, Keys::Open, [&](Fields& described) {
        described.boolean({"Enabled", "If false, the node is left out."});
        described.text({"Reference", "A Component to put here."});
        described.value({"Modify", "Values for that Component's parameters."}, Json::Type::Object);
        place.read(described);
    });
    if (many && owner.describing()) schema = Shape::any_of({schema, Shape::list_of(schema)});
    const Json* value = owner.raw(key, schema);
    if (value && (value->find("Reference") || owner.expect(*value, many ? Json::Type::List : Json::Type::Object)))
        expand(*value, key, place);
}

void RoleReader::expand(const Json& written, const Key& key, const Place& place) {
    const Scoped deeper{depth_, depth_ + 1};
    if (!within_limits(written.span)) return;
    const Json& value = scope().resolve(written);
    if (value.is(Json::Type::List)) {
        for (const Json* item : value.children) expand(*item, key, place);
        return;
    }
    Fields fields{loader, value, Keys::Open, &scope()};
    if (!fields.expect(value, Json::Type::Object)) return;
    // That one action has an `Enabled` of its own.
    const Json* type = value.find("Type");
    if ((!type || type->text != "ToggleStateEvaluator") && !fields.boolean("Enabled", true)) return;
    if (fields.has("Reference"))
        follow_reference(fields, key, place);
    else if (!type && place.name == "Action" && fields.has("Actions"))
        nodes(fields, "Actions", place);
    else
        place.read(fields);
    fields.ignore({"Reference"});
    fields.check_keys();
}

void RoleReader::follow_reference(Fields& fields, const Key& key, const Place& place) {
    const Json* id = fields.value("Reference", Json::Type::Text);
    const Json* modify = fields.value("Modify", Json::Type::Object);
    if (!id || id->text.empty()) return;
    std::optional<AssetIndex> file;
    const Assumed assumed =
        loader.assuming([&] { file = loader.refer(AssetKind::Role, id->text, id->span, "it is skipped"); });
    if (!file) {
        role.lacks_components = true;
        return place.missing(*id, assumed);
    }
    if (!enter(*file, modify, id->span)) return;
    const Json& component = *loader.shelf(AssetKind::Role).files[*file].root;
    const Json *content = component.find("Content"), *component_class = component.find("Class");
    if (!content)
        loader.error(id->span, "bad-value", fmt::format("{} is not a Component: it has no `Content`", quote(id->text)));
    else if (component_class && !fits_place(component_class->text, place.name))
        loader.error(id->span, "bad-value",
                     fmt::format("{} is a component of Class {}, which cannot stand in {}", quote(id->text),
                                 component_class->text, quote(key.name)));
    else
        expand(*content, key, place);
    scopes_.pop_back();
    files_.pop_back();
}

std::optional<Number> RoleReader::to_number(const Json& value, Json::Type type) {
    if (!value.is(type) || !std::isfinite(value.number)) {
        loader.wrong_type(value, value.is(type) ? "finite" : describe(type));
        return std::nullopt;
    }
    Number number{value.boolean ? 1 : value.number};
    if (const auto random = draws_.expressions.find(&value); random != draws_.expressions.end())
        number.random = role.expressions.emplace_back(random->second).get();
    return number;
}

std::optional<Number> RoleReader::optional_number(Fields& fields, const Key& key, Json::Type type) {
    const Json* value = fields.raw(key, fields.shape_of(type));
    return value ? to_number(*value, type) : std::nullopt;
}

Number RoleReader::number(Fields& fields, const Key& key, double fallback) {
    return optional_number(fields, key).value_or(Number{fallback});
}

Number RoleReader::truth(Fields& fields, const Key& key, bool fallback) {
    return optional_number(fields, key, Json::Type::Boolean).value_or(Number{fallback ? 1.0 : 0.0});
}

Range RoleReader::range(Fields& fields, const Key& key, const Range& fallback, bool wraps) {
    const Json* value = fields.raw(
        key, fields.shape([] { return Shape::object({{"type", "array"}, {"minItems", 2}, {"maxItems", 2}}); }));
    if (!value) return fallback;
    if (!value->is(Json::Type::List) || value->children.size() != 2) {
        if (value->is(Json::Type::List))
            loader.error(value->span, "wrong-type", quote(key.name) + " must have two numbers");
        else
            loader.wrong_type(*value, "a list of two numbers");
        return fallback;
    }
    const auto end = [&](std::uint32_t item) {
        Number number = to_number(scope().resolve(*value->children[item]), Json::Type::Number).value_or(Number{});
        if (value->varies)
            number = {number.constant, role.expressions.emplace_back(draws_.expressions[value]).get(), item};
        return number;
    };
    const Range range{end(0), end(1)};
    if (!wraps && !range.lowest.random && !range.highest.random && range.lowest.constant > range.highest.constant)
        loader.warn(value->span, "suspect-value", fmt::format("{} starts above its end", quote(key.name)));
    return range;
}

SpanRange RoleReader::span_range(Fields& fields, const Key& key) {
    const std::vector<const Json*> ends = fields.texts(key);
    std::vector<GameSpan> spans;
    for (const Json* end : ends) {
        const auto span = parse_game_span(end->text);
        if (!span)
            loader.error(end->span, "bad-value",
                         quote(end->text) + " is not an ISO 8601 duration of 0 or more, such as P7D, PT2H or P1DT30M");
        if (span && !span->game_allows.empty()) {
            const std::string fix = spelt_for_the_game(span->length);
            loader.warn(end->span, "game-spelling",
                        fmt::format("Tickwell reads {}, but the game allows {}: write {}", quote(end->text),
                                    span->game_allows, quote(fix)),
                        json_string(fix));
        }
        spans.push_back(span ? span->length : GameSpan{});
    }
    if (spans.size() != 2) {
        if (fields.has(key.name))
            loader.error(fields.at(key.name), "bad-value",
                         quote(key.name) + R"( must be two durations, such as ["P7D", "P14D"])");
        return {};
    }
    if (spans[0] > spans[1] && parse_game_span(ends[1]->text))
        loader.warn(fields.at(key.name), "suspect-value", fmt::format("{} starts above its end", quote(key.name)));
    return {spans[0], spans[1]};
}

Label RoleReader::label(Fields& fields, const Key& key, Label fallback) {
    const std::string_view name = fields.text(key);
    return name.empty() && !key.required ? fallback : catalogue.labels.intern(name);
}

Label RoleReader::appearance(Fields& fields, const Key& key) {
    struct Known : std::map<std::string_view, Label> {};
    const std::string_view name = fields.text(key);
    const auto [known, fresh] =
        loader.scratch<Known>().try_emplace(name, static_cast<Label>(catalogue.appearances.size()));
    if (fresh) catalogue.appearances.emplace_back(name);
    return known->second;
}

std::optional<StatId> RoleReader::stat(Fields& fields, const Key& key, std::string_view effect) {
    const Json* name = fields.value(key, Json::Type::Text);
    const auto stat = name ? refer_to_stat(loader, name->text, name->span, effect) : std::nullopt;
    return stat && loader.catalogue<StatCatalogue>().defined(*stat) ? stat : std::nullopt;
}

State RoleReader::state(const Json& name, bool sets) {
    const std::size_t dot = name.text.find('.');
    if (name.text.empty() || name.text.ends_with('.'))
        loader.error(name.span, "bad-value", "a state is `Main`, `Main.Sub` or `.Sub`");
    State state{dot == 0 ? enclosing_state : role.mains.intern(name.text.substr(0, dot))};
    if (dot != std::string_view::npos)
        state.sub = role.subs.intern(name.text.substr(dot + 1));
    else if (sets)
        state.sub = 0;
    role.states.insert({state.main, 0});
    if (state.sub != no_index) role.states.insert(state);
    if (dot != 0) state_uses.push_back({state.main, sets, &name});
    return state;
}

Cell RoleReader::add_cells(ClearedBy cleared_by, std::size_t count) {
    role.cells.insert(role.cells.end(), count, cleared_by);
    return static_cast<Cell>(role.cells.size() - count);
}

Cell RoleReader::once(Fields& fields) {
    return fields.boolean({"Once", "It is spent once it has run, until the state changes."})
               ? add_cells(ClearedBy::StateChange)
               : no_index;
}

void warn_of_near_node_type(Loader& loader, const Json& type, const std::vector<std::string>& known) {
    // One of the game's own types is a slip away from OverrideAttitude.
    if (type.text == "OverrideAltitude") return;
    for (const std::string& name : known)
        if (is_slip(type.text, name) || same_id(type.text, name))
            return loader.warn(type.span, "unknown-type",
                               fmt::format("the type {} is unknown{}", quote(type.text), did_you_mean(name)),
                               json_string(name));
}

}  // namespace tickwell::detail
