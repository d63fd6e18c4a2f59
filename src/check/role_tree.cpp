#include "check/role_tree.hpp"

#include <fmt/format.h>

#include "core/scoped.hpp"
#include "pack/limits.hpp"

namespace tickwell::detail {
namespace {

bool holds_nodes(const Spec& spec) {
    return spec.family || spec.record || (spec.type == Spec::Type::Array && holds_nodes(*spec.item));
}

bool has_compute(const Json& value) {
    return is_compute(value) ||
           (value.is(Json::Type::List) &&
            std::ranges::any_of(value.children, [](const Json* item) { return is_compute(*item); }));
}

std::string_view text_of(const Json& object, std::string_view key) {
    return object.find(key) ? object.find(key)->text : "";
}

}  // namespace

const Json* RoleNode::get(std::string_view wanted) const {
    static constexpr Json unknown{.type = Json::Type::Invalid};
    const auto known = std::ranges::find(computed, wanted, &Json::key);
    const Json* value = known == computed.end() ? object->find(wanted) : *known;
    return value && (value->varies || has_compute(*value)) ? &unknown : value;
}

std::optional<bool> RoleNode::truth(std::string_view wanted, bool fallback) const {
    const Json* value = get(wanted);
    if (!value) return fallback;
    return value->is(Json::Type::Boolean) ? std::optional{value->boolean} : std::nullopt;
}

Span RoleNode::site() const {
    const Json* mark = via ? via->find("Reference") : object->find("Type");
    return mark ? mark->span : object->span;
}

bool RoleTrees::enter(const Json& file, const Json* modify, const Json& id) {
    if (has_word(files_, &file)) {
        walker_.remarks.refuse(id.span, "cycle",
                               fmt::format("this Reference to {} leads back to itself", quote(id.text)));
        return false;
    }
    if (files_.size() == limits::parent_chain) return false;
    files_.push_back(&file);
    if (!computes_) return true;
    Scope& scope = scopes_.emplace_back(loader_, file, draws_);
    if (modify && modify->is(Json::Type::Object)) scope.modify(*modify, scopes_[scopes_.size() - 2], id.text);
    return true;
}

void RoleTrees::leave() {
    files_.pop_back();
    if (computes_) scopes_.pop_back();
}

const Json* RoleTrees::referred_id(const Json& object) {
    const Json* id = object.find("Reference");
    if (!is_compute(*id)) return id->is(Json::Type::Text) ? id : nullptr;
    if (!computes_ || !(id = &scopes_.back().resolve(*id))->is(Json::Type::Text)) return nullptr;

    const GameKind& roles = walker_.vocabulary.kind("NPCRole");
    if (id->text.empty() || id->text == "$Null") {
        if (const Json* nullable = object.find("Nullable"); !nullable || !nullable->boolean)
            walker_.remarks.refuse(id->span, "role-reference",
                                   "this names no component, and the Reference that computes it is not `Nullable`");
        return nullptr;
    }
    walker_.links.add_id({&roles, id->text, id->span, "Reference"});
    const Json* component = walker_.inventory.find(roles, id->text).value_or(Inventory::Entry{}).root;
    const Json* interfaces = object.find("Interfaces");
    const auto is_its_own = [&](const Json* name) { return name->text == text_of(*component, "Interface"); };
    if (component && interfaces && std::ranges::none_of(interfaces->children, is_its_own))
        walker_.remarks.refuse(
            id->span, "role-reference",
            fmt::format("the `Interface` of {} is not among the `Interfaces` of the Reference that computes this",
                        quote(id->text)));
    return id;
}

void RoleTrees::add_reference(const Json& object, const Spec& spec, RoleNode& node) {
    node.is_reference = node.is_opaque = true;
    const Json* id = object.find("Local") && object.find("Local")->boolean ? nullptr : referred_id(object);
    const Json* component =
        id ? walker_.inventory.find(walker_.vocabulary.kind("NPCRole"), id->text).value_or(Inventory::Entry{}).root
           : nullptr;
    const Json* content = component ? component->find("Content") : nullptr;
    if (!content || !enter(*component, object.find("Modify"), *id)) return;
    node.is_opaque = false;
    add_nodes(*content, spec, node.key, node.via ? node.via : &object, node.children);
    leave();
}

void RoleTrees::fill(RoleNode& node) {
    const Site site{.in_role = true};
    if (computes_)
        for (const Json* member : node.object->children)
            if (const Spec* spec = node.record->find(member->key); spec && !holds_nodes(*spec) && has_compute(*member))
                node.computed.push_back(&scopes_.back().resolve_all(*member));
    if (computes_ && node.truth("Enabled", true) == false && node.type != "ToggleStateEvaluator") return;

    for (const Json* value : node.computed)
        walker_.check_value(*value, *node.record->find(value->key), {value->key, true, {}, node.record, &site});
    for (const Json* member : node.object->children)
        if (const Spec* spec = node.record->find(member->key); spec && holds_nodes(*spec))
            add_nodes(*member, *spec, member->key, node.via, node.children);
}

void RoleTrees::add_nodes(const Json& value, const Spec& spec, std::string_view key, const Json* via,
                          std::vector<RoleNode>& nodes) {
    const Scoped deeper{depth_, depth_ + 1};
    const Spec& single = spec.item ? *spec.item : spec;
    RoleNode node{.object = &value, .key = key, .via = via};
    if (single.record) node.family = single.record->name;
    if (single.family) node.family = single.family->name;
    // Loading has reported a role that is past these limits.
    if (++nodes_ > limits::role_nodes || ++all_nodes_ > limits::all_role_nodes || depth_ > 2 * limits::nesting) {
        node.is_opaque = true;
        return nodes.push_back(std::move(node));
    }
    if (value.is(Json::Type::List))
        for (const Json* item : value.children) add_nodes(*item, single, key, via, nodes);
    if (!value.is(Json::Type::Object)) return;

    if (value.find("Reference")) {
        add_reference(value, spec, node);
        return nodes.push_back(std::move(node));
    }
    node.record = single.record;
    if (const Union* family = single.family) {
        node.type = text_of(value, family->key);
        const auto known = family->records.find(node.type);
        const auto* otherwise = node.type.empty() ? family->fallback : nullptr;
        node.record = known != family->records.end() ? known->second : otherwise;
    }
    node.is_opaque = !node.record;
    if (node.record) fill(node);
    if (!computes_ || node.truth("Enabled", true) != false || node.type == "ToggleStateEvaluator")
        nodes.push_back(std::move(node));
}

RoleNode RoleTrees::of_file(const Json& root) {
    computes_ = false;
    files_ = {&root};
    nodes_ = 0;
    const Vocabulary& vocabulary = walker_.vocabulary;
    RoleNode file{.object = &root, .family = "NPC.Role", .type = text_of(root, "Type")};
    const auto content_spec = vocabulary.classes.find(text_of(root, "Class"));
    if (file.type == "Component" && content_spec != vocabulary.classes.end() && root.find("Content"))
        add_nodes(*root.find("Content"), *content_spec->second, "Content", nullptr, file.children);
    else if (file.type == "Component")
        file.is_opaque = true;
    if (file.type == "Generic" || file.type == "Abstract") {
        file.record = &vocabulary.records.at("NPC.Role.Generic");
        fill(file);
    }
    return file;
}

std::optional<RoleNode> RoleTrees::of_spawned(const Json& root) {
    const std::string_view type = text_of(root, "Type");
    if (type != "Generic" && type != "Variant") return std::nullopt;
    computes_ = true;
    nodes_ = 0;
    files_.clear();
    scopes_.clear();
    enter(root, nullptr, root);
    while (text_of(*files_.back(), "Type") == "Variant") {
        const Json& variant = *files_.back();
        const Json* id = variant.find("Reference");
        const Json* next =
            id ? walker_.inventory.find(walker_.vocabulary.kind("NPCRole"), id->text).value_or(Inventory::Entry{}).root
               : nullptr;
        if (!next || !enter(*next, variant.find("Modify"), *id)) return std::nullopt;
    }
    RoleNode role{
        .object = files_.back(), .record = &walker_.vocabulary.records.at("NPC.Role.Generic"), .family = "NPC.Role"};
    fill(role);
    return role;
}

}  // namespace tickwell::detail
