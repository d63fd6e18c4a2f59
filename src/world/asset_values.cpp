// An asset as a flat list of values, once everything that it builds on is put in.
#include <fmt/format.h>

#include <tickwell/contents.hpp>

#include "npc/definitions.hpp"
#include "npc/scope.hpp"
#include "pack/limits.hpp"

namespace tickwell {
namespace detail {
namespace {

std::string pointer_step(std::string_view key) {
    std::string step = "/";
    for (const char letter : key) {
        if (letter == '~' || letter == '/')
            step += letter == '~' ? "~0" : "~1";
        else
            step += letter;
    }
    return step;
}

std::string leaf_text(const Json& value) {
    if (value.varies) return std::string{value.span.text()};
    switch (value.type) {
        case Json::Type::Null: return "null";
        case Json::Type::Boolean: return value.boolean ? "true" : "false";
        case Json::Type::Number: return fmt::to_string(value.number);
        case Json::Type::List: return "[]";
        case Json::Type::Object: return "{}";
        default: return json_string(value.text);
    }
}

class Flattener {
public:
    explicit Flattener(const AssetData& data) : loader_(data.library, data.registry) {}

    std::vector<AssetValue> of_file(AssetKind kind, AssetIndex index) && {
        const Merging merging = kind == AssetKind::Role ? Merging::None : info(kind).merging;
        add(merging == Merging::None ? root_of(kind, index) : loader_.inherit_file(kind, index, merging), "", nullptr,
            0);
        return std::move(values_);
    }

    /// Each Variant sets the parameters of the next file, and the last has the role.
    std::vector<AssetValue> of_role(AssetIndex index) && {
        std::deque<Scope> scopes;
        const Json* file = &root_of(AssetKind::Role, index);
        scopes.emplace_back(loader_, *file, draws_);
        while (const Json* next = referenced_by(*file, scopes.back())) {
            const Json* modify = file->find("Modify");
            Scope& outer = scopes.back();
            add_members(*file, "", outer, {"Type", "Reference", "Modify", "Parameters"});
            scopes.emplace_back(loader_, *next, draws_);
            if (modify) scopes.back().modify(*modify, outer, "");
            // These are not parameters, so nothing in the template shows them.
            for (const Json* change : modify ? modify->children : std::span<const Json* const>{})
                if (change->key.starts_with('_')) add(*change, "/Modify" + pointer_step(change->key), &outer, 0);
            file = next;
        }
        add_members(*file, "", scopes.back(), {"Type", "Parameters"});
        return std::move(values_);
    }

private:
    const Json& root_of(AssetKind kind, AssetIndex index) { return *loader_.shelf(kind).files[index].root; }

    /// Null if it names no file that can be followed. Then it is shown as it is written.
    const Json* referenced_by(const Json& node, Scope& scope) {
        const Json* reference = node.find("Reference");
        const auto index =
            reference ? loader_.shelf(AssetKind::Role).ids.find(scope.resolve(*reference).text) : std::nullopt;
        return index && ++references_ <= limits::role_nodes ? loader_.shelf(AssetKind::Role).files[*index].root
                                                            : nullptr;
    }

    void add_members(const Json& object, const std::string& pointer, Scope& scope,
                     std::initializer_list<std::string_view> except, std::size_t depth = 0) {
        for (const Json* member : object.children)
            if (std::ranges::count(except, member->key) == 0)
                add(*member, pointer + pointer_step(member->key), &scope, depth + 1);
    }

    /// Returns whether `node` refers to a component.
    bool add_component(const Json& node, const std::string& pointer, Scope& outer, std::size_t depth) {
        const bool has_room = depth < limits::nesting && values_.size() < limits::pack_values;
        const Json* component = has_room ? referenced_by(node, outer) : nullptr;
        const Json* content = component ? component->find("Content") : nullptr;
        if (!content) return false;

        Scope inner{loader_, *component, draws_};
        if (const Json* modify = node.find("Modify")) {
            inner.modify(*modify, outer, "");
            if (const Json* exports = modify->find("_ExportStates"))
                add(*exports, pointer + "/Modify/_ExportStates", &outer, depth);
        }
        add_members(node, pointer, outer, {"Reference", "Modify"}, depth);
        add(*content, pointer, &inner, depth + 1);
        return true;
    }

    /// Without a scope, a Compute or a Reference is an object like any other.
    void add(const Json& written, const std::string& pointer, Scope* scope, std::size_t depth) {
        const Json& value = scope ? scope->resolve(written) : written;
        if (scope && add_component(value, pointer, *scope, depth)) return;
        if (value.children.empty() || value.varies) {
            if (!pointer.empty() && pointers_.insert(pointer).second)
                values_.push_back({pointer, leaf_text(value), value.span.location()});
            return;
        }
        for (std::size_t index = 0; index < value.children.size(); ++index) {
            const Json& child = *value.children[index];
            add(child, pointer + (value.is(Json::Type::List) ? fmt::format("/{}", index) : pointer_step(child.key)),
                scope, depth + 1);
        }
    }

    Loader loader_;
    Draws draws_;
    std::size_t references_ = 0;
    std::vector<AssetValue> values_;
    /// What a Variant or a reference says comes first, and wins.
    std::set<std::string> pointers_;
};

}  // namespace
}  // namespace detail

Result<std::vector<AssetValue>> asset_values(const Assets& assets, const AssetName& asset) {
    const detail::AssetData& data = detail::AssetData::of(assets);
    const auto index = data.find(asset.kind, asset.id);
    if (!index) return tl::unexpected{index.error()};
    const bool is_spawnable =
        asset.kind == AssetKind::Role && data.catalogue<detail::RoleCatalogue>().roles[*index].spawnable;
    return is_spawnable ? detail::Flattener{data}.of_role(*index) : detail::Flattener{data}.of_file(asset.kind, *index);
}

}  // namespace tickwell
