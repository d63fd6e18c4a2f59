#pragma once

#include <tickwell/registry.hpp>

#include "check/links.hpp"

namespace tickwell::detail {

/// The objects that one takes its missing keys from, the nearest first.
struct Ancestry {
    /// The nearest value under that key. Null if none has one.
    [[nodiscard]] const Json* find(std::string_view key) const;
    /// The ancestry of a record that stands under that key.
    [[nodiscard]] Ancestry of_member(std::string_view key) const;

    std::vector<const Json*> objects{};
    /// Some are not at hand, so any key may be inherited.
    bool is_unknown = false;
};

/// Where a value stands.
struct Site {
    /// The key that it, or its list, stands under.
    std::string_view label{};
    /// Roles are read by other code than assets are, with other rules. An interaction inside a role is an asset.
    bool in_role = false;
    Ancestry ancestry{};
    /// The record that it is in, and where that stands.
    const RecordSpec* record = nullptr;
    const Site* outer = nullptr;
};

/// Holds any value of any file to its Spec. walker.cpp has objects and lists, scalars.cpp the rest, unknown_keys.cpp
/// the advice on keys and types that it does not know, and role_references.cpp what only roles have.
class Walker {
public:
    Walker(const Inventory& stock, const Registry& registry, Remarks& collected, Links& named)
        : inventory(stock), remarks(collected), links(named), registry_(registry) {}

    void check_file(const Document& document);
    void check_value(const Json& value, const Spec& spec, const Site& site);
    /// `object` with the files that its Parent leads to.
    [[nodiscard]] Ancestry ancestry_of(const Json& object, const GameKind& kind) const;

    const Vocabulary& vocabulary = Vocabulary::game();
    const Inventory& inventory;
    Remarks& remarks;
    Links& links;
    /// Is told of each object whose record is known.
    std::function<void(const Json& object, const RecordSpec& record, const Ancestry& ancestry)> on_record;
    /// Types that the vocabulary lacks, and the files that have one.
    std::set<std::string> foreign_types;
    std::set<const Source*> sources_with_foreign_types;

private:
    // walker.cpp
    void check_syntax(const Source& source, bool is_role);
    void check_list(const Json& value, const Spec& spec, const Site& site);
    void check_map(const Json& value, const Spec& spec, const Site& site);
    void check_either(const Json& value, const Spec& spec, const Site& site);
    void check_inline(const Json& object, const Spec& spec, const Site& site);
    void check_union(const Json& object, const Union& family, const Site& site);
    void check_heir_of_unknown(const Json& object, const Union& family, const Site& site);
    /// `family` is the union that picked it, if one did.
    void check_record(const Json& object, const RecordSpec& record, const Site& site, const Union* family = nullptr);
    void check_key_rules(const Json& object, const RecordSpec& record, const Site& site);
    void check_asset_file(const Json& root, const GameKind& kind);
    void look_for_paths(const Json& value);

    // scalars.cpp
    bool expect(const Json& value, Json::Type type, const Site& site);
    void check_null(const Json& value, const Spec& spec, const Site& site);
    void check_number(const Json& value, const Spec& spec, const Site& site);
    void check_text(const Json& value, const Spec& spec, const Site& site);
    void check_word(std::string_view word, const Span& where, const Enum& words, std::string_view label);
    void check_id(std::string_view id, const Span& where, const Spec& spec, std::string_view label);
    void check_map_key(const Json& entry, const Spec& spec, std::string_view label);

    // unknown_keys.cpp
    void report_unknown_key(const Json& object, const Json& member, const RecordSpec& record, const Site& site,
                            const Union* family);
    void report_unknown_type(const Json& word, const Union& family);
    [[nodiscard]] bool is_registered(const Union& family, const std::string& word) const;

    // role_references.cpp
    void check_role_file(const Json& root);
    void check_parameters(const Json& parameters);
    void check_parameter_value(const Json& declaration);
    void check_compute(const Json& object, const Spec& spec, const Site& site);
    void check_expression(const Json& source);
    void check_reference(const Json& object, const Spec& slot, const Site& site);
    void check_computed_reference(const Json& object, const Json& id);
    void check_component_class(const Json& id, const Json& component, const Spec& slot);
    /// `target` is the file that it refers to, and null if that is not at hand.
    void check_modify(const Json& reference, const Json* target);
    void check_modified_value(const Json& change, const Json* declaration, std::string_view target_id);
    void check_reserved_modify_key(const Json& change);

    const Registry& registry_;
    const Document* document_ = nullptr;
};

/// The keys that start with `$` in that object, which the parser leaves out of its members.
std::vector<Span> note_keys_in(const Json& object);
inline bool is_compute(const Json& value) { return value.is(Json::Type::Object) && value.find("Compute"); }

}  // namespace tickwell::detail
