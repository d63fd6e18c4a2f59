#pragma once

#include <map>
#include <unordered_map>

#include "npc/expression.hpp"
#include "pack/fields.hpp"

namespace tickwell::detail {

/// The random expressions of one role, by the sample that stands for each.
struct Draws {
    std::unordered_map<const Json*, Expression::Pointer> expressions;
    std::uint64_t count = 0;
    /// How many parameters are being worked out inside each other.
    std::size_t depth = 0;
};

/// One use of a role file: its Parameters, as whoever refers to it has modified them.
///
/// A parameter is worked out when it is first used. An expression that fails gives an Invalid value, which is an
/// error only if something reads it.
class Scope final : public Resolver {
public:
    Scope(Loader& loader, const Json& file, Draws& draws)
        : loader_(loader), parameters_(file.find("Parameters")), draws_(draws) {}

    /// Applies a Modify, whose own Computes belong to `outer`. `file_id` is for messages.
    void modify(const Json& changes, Scope& outer, std::string_view file_id);

    const Json& resolve(const Json& value) override;
    /// With every Compute inside it worked out too.
    const Json& resolve_all(const Json& value);

    /// The same, but it uses up no random draw. Draws are numbered in order of reading, so a field that release 1 did
    /// not read must be read this way, or every later draw of the role would change.
    const Json& peek_all(const Json& value);
    /// The state that the referring file exports for one of this file's _ImportStates. Null if there is none.
    [[nodiscard]] const Json* exported_state(std::string_view imported) const;

private:
    [[nodiscard]] const Json* declaration(std::string_view name) const {
        return parameters_ ? parameters_->find(name) : nullptr;
    }
    [[nodiscard]] std::string nearest_parameter(std::string_view name) const;
    void set(const Json& change, Scope& outer, std::string_view file_id);
    const Json& parameter(std::string_view name);
    const Json& compute(std::string_view source, const Span& where);
    Expression::Pointer to_expression(const Json& value);
    const Json* to_json(const Computed& value, const Span& where, bool varies);
    /// `value` as the member that `place` is.
    const Json& in_place_of(const Json& place, const Json& value);

    Loader& loader_;
    const Json* parameters_;
    Draws& draws_;
    /// Null while one is being worked out.
    std::map<std::string_view, const Json*> values_;
    /// The parameters that have been worked out, in order.
    std::vector<std::string_view> worked_out_;
    const Json* exports_ = nullptr;
    const Scope* outer_ = nullptr;
};

}  // namespace tickwell::detail
