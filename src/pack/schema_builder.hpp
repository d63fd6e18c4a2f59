#pragma once

#include <map>
#include <vector>

#include "pack/shape.hpp"

namespace tickwell::detail {

/// Named parts of a JSON Schema.
using SchemaDefinitions = std::map<std::string, Shape, std::less<>>;

/// The JSON Schema of one object, as Fields describes it.
struct SchemaBuilder {
    SchemaDefinitions& definitions;
    /// Whether any value may be `{"Compute": ...}`.
    bool computable = false;
    std::map<std::string, Shape, std::less<>> properties{};
    std::vector<Shape> required{}, cases{};
    /// A later module is adding its fields, so a key that is there already gets both descriptions.
    bool is_later_pass = false;

    /// The name `*` stands for any key.
    void add(std::string_view name, std::string_view doc, const Shape& shape);
    /// `object`'s keys apply when `key` has this value.
    void add_case(std::string_view key, std::string_view value, const SchemaBuilder& object);
    /// `members` go in front of its own.
    [[nodiscard]] Shape shape(bool closed, std::vector<Shape::Member> members = {}) const;
    /// A whole schema, with its definitions.
    [[nodiscard]] Shape document(std::string_view title, bool closed) const;
};

}  // namespace tickwell::detail
