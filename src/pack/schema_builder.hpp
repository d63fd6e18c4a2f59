#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tickwell::detail {

/// Named parts of a JSON Schema, as JSON text.
using SchemaDefinitions = std::map<std::string, std::string, std::less<>>;

/// The JSON Schema of one object, as Fields describes it.
struct SchemaBuilder {
    SchemaDefinitions& definitions;
    /// Whether any value may be `{"Compute": ...}`.
    bool computable = false;
    std::map<std::string, std::string, std::less<>> properties{};
    std::vector<std::string> required{}, cases{};

    /// The name `*` stands for any key.
    void add(std::string_view name, std::string_view doc, std::string_view schema);
    /// `object`'s keys apply when `key` has this value.
    void add_case(std::string_view key, std::string_view value, const SchemaBuilder& object);
    [[nodiscard]] std::string json(bool closed) const;
};

std::string json_string(std::string_view text);

}  // namespace tickwell::detail
