#include "npc/scope.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/scoped.hpp"
#include "pack/limits.hpp"

namespace tickwell::detail {
namespace {

const Json* default_value(const Json& declaration) {
    return declaration.is(Json::Type::List) ? &declaration : declaration.find("Value");
}

/// Empty lists fit every list.
bool same_type(const Json& a, const Json& b) {
    return a.type == b.type && (!a.is(Json::Type::List) || a.children.empty() || b.children.empty() ||
                                a.children[0]->type == b.children[0]->type);
}

std::string type_of(const Json& value) {
    const bool has_items = value.is(Json::Type::List) && !value.children.empty();
    return has_items ? fmt::format("a list in which each is {}", describe(value.children[0]->type))
                     : std::string{describe(value.type)};
}

}  // namespace

std::string Scope::nearest_parameter(std::string_view name) const {
    std::vector<std::string> names;
    if (parameters_)
        for (const Json* each : parameters_->children) names.emplace_back(each->key);
    return nearest_name(name, names);
}

void Scope::modify(const Json& changes, Scope& outer, std::string_view file_id) {
    outer_ = &outer;
    for (const Json* change : changes.children) {
        if (change->key == "_ExportStates") exports_ = &outer.resolve_all(*change);
        if (!change->key.starts_with('_') && !change->is(Json::Type::Null)) set(*change, outer, file_id);
    }
}

void Scope::set(const Json& change, Scope& outer, std::string_view file_id) {
    const Json* declared = declaration(change.key);
    if (!declared) {
        const std::string nearest = nearest_parameter(change.key);
        return loader_.error(change.key_span(), "unknown-parameter",
                             fmt::format("{} has no parameter {} for Modify to set{}", quote(file_id),
                                         quote(change.key), did_you_mean(nearest)),
                             nearest.empty() ? "" : json_string(nearest));
    }
    if (const Json* hidden = declared->find("Private"); hidden && hidden->boolean)
        return loader_.error(change.key_span(), "unknown-parameter",
                             fmt::format("the parameter {} of {} is private", quote(change.key), quote(file_id)));
    const Json& value = outer.resolve_all(change);
    values_[change.key] = &value;
    if (value.is(Json::Type::Invalid)) return;
    const Json* usual = default_value(*declared);
    const auto is_computed = [](const Json* part) { return part->find("Compute") != nullptr; };
    if (usual && !is_computed(usual) && std::ranges::none_of(usual->children, is_computed) && !same_type(*usual, value))
        loader_.error(change.span, "wrong-type",
                      fmt::format("the parameter {} of {} is {}, not {}", quote(change.key), quote(file_id),
                                  type_of(*usual), type_of(value)));
}

const Json& Scope::parameter(std::string_view name) {
    if (const auto known = values_.find(name); known != values_.end()) {
        if (!known->second) throw ExpressionError{fmt::format("the parameter {} depends on itself", quote(name))};
        return *known->second;
    }
    const Json* declared = declaration(name);
    if (!declared)
        throw ExpressionError{
            fmt::format("this file has no parameter {}{}", quote(name), did_you_mean(nearest_parameter(name)))};
    const Json* value = default_value(*declared);
    if (!value) throw ExpressionError{fmt::format("the parameter {} has no `Value`", quote(name))};
    if (draws_.depth == limits::parameter_chain)
        throw ExpressionError{
            fmt::format("parameters depend on each other more than {} deep", limits::parameter_chain)};
    const Scoped deeper{draws_.depth, draws_.depth + 1};
    worked_out_.push_back(name);
    const Json*& slot = values_[name];
    return *(slot = &resolve_all(*value));
}

Expression::Pointer Scope::to_expression(const Json& value) {
    if (const auto random = draws_.expressions.find(&value); random != draws_.expressions.end()) return random->second;
    if (value.is(Json::Type::Invalid)) throw ExpressionError{std::string{value.text}};
    if (!value.is(Json::Type::List))
        return std::make_shared<const Expression>(
            Expression{{value.type, value.boolean ? 1 : value.number, value.text}});
    std::vector<Expression::Pointer> items;
    for (const Json* item : value.children) items.push_back(to_expression(*item));
    return list_expression(std::move(items));
}

const Json* Scope::to_json(const Computed& value, const Span& where, bool varies) {
    std::vector<const Json*> items;
    items.reserve(value.items.size());
    for (const Computed& item : value.items) items.push_back(to_json(item, where, varies));
    Arena& arena = loader_.data().arena;
    return arena.keep(Json{value.type, value.type == Json::Type::Boolean && value.number != 0, varies,
                           to_float(value.number), value.number, value.text, arena.keep(items), where});
}

const Json& Scope::compute(std::string_view source, const Span& where) try {
    // Most are just a name, whose value keeps its own place for messages.
    if (declaration(source)) return parameter(source);
    const Expression::Pointer expression = parse_expression(
        source, {[this](std::string_view name) { return to_expression(parameter(name)); }, draws_.count});
    const Json* value = to_json(expression->sample, where, expression->varies());
    if (expression->varies()) draws_.expressions[value] = expression;
    return *value;
} catch (const ExpressionError& error) {
    Arena& arena = loader_.data().arena;
    return *arena.keep(Json{.type = Json::Type::Invalid,
                            .text = arena.keep(fmt::format("in the expression {}: {}", quote(source), error.what())),
                            .span = where});
}

const Json& Scope::in_place_of(const Json& place, const Json& value) {
    Json copy = value;
    copy.key = place.key;
    copy.key_length = 0;
    const Json* kept = loader_.data().arena.keep(copy);
    if (value.varies) draws_.expressions[kept] = draws_.expressions[&value];
    return *kept;
}

const Json& Scope::resolve(const Json& value) {
    const Json* source = value.find("Compute");
    if (!source) return value;
    if (source->is(Json::Type::Text)) return in_place_of(value, compute(source->text, source->span));
    return in_place_of(
        value,
        {.type = Json::Type::Invalid, .text = "`Compute` must be an expression in quotes", .span = source->span});
}

const Json& Scope::resolve_all(const Json& value) {
    if (value.find("Compute")) return resolve(value);
    std::vector<const Json*> children;
    children.reserve(value.children.size());
    for (const Json* child : value.children) children.push_back(&resolve_all(*child));
    if (std::ranges::equal(children, value.children)) return value;
    Json copy = value;
    copy.children = loader_.data().arena.keep(children);
    return *loader_.data().arena.keep(copy);
}

const Json& Scope::peek_all(const Json& value) {
    const std::uint64_t draws_before = draws_.count;
    const std::size_t known_before = worked_out_.size();
    const Json& resolved = resolve_all(value);
    if (std::exchange(draws_.count, draws_before) == draws_before) return resolved;
    for (; worked_out_.size() > known_before; worked_out_.pop_back()) values_.erase(worked_out_.back());
    return resolved;
}

const Json* Scope::exported_state(std::string_view imported) const {
    const Json* declared = declaration("_ImportStates");
    const Json* imports = declared ? default_value(*declared) : nullptr;
    if (!imports || !exports_) return nullptr;
    for (std::size_t index = 0; index < std::min(imports->children.size(), exports_->children.size()); ++index) {
        if (imports->children[index]->text != imported) continue;
        // A component may pass on what it imports itself.
        const Json* passed_on = outer_->exported_state(exports_->children[index]->text);
        return passed_on ? passed_on : exports_->children[index];
    }
    return nullptr;
}

}  // namespace tickwell::detail
