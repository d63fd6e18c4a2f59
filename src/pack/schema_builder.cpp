#include "pack/schema_builder.hpp"

namespace tickwell::detail {

void SchemaBuilder::add(std::string_view name, std::string_view doc, const Shape& shape) {
    std::vector<Shape> allowed{shape, Shape::of_type("null")};
    if (computable) allowed.push_back(Shape::object({{"type", "object"}, {"required", Shape::list({"Compute"})}}));
    const Shape property =
        doc.empty() ? Shape::any_of(allowed) : Shape::object({{"description", doc}, {"anyOf", Shape::list(allowed)}});
    // Two modules may each read their own fields of one object, such as an item's Armor.
    if (const auto [entry, fresh] = properties.try_emplace(std::string{name}, property); !fresh && is_later_pass)
        entry->second = Shape::object({{"allOf", Shape::list({entry->second, property})}});
}

void SchemaBuilder::add_case(std::string_view key, std::string_view value, const SchemaBuilder& object) {
    if (object.properties.empty()) return;
    const Shape has_value = Shape::object({{key, Shape::object({{"const", value}})}});
    const Shape applies = Shape::object({{"required", Shape::list({key})}, {"properties", has_value}});
    cases.push_back(Shape::object({{"if", applies}, {"then", object.shape(false)}}));
}

Shape SchemaBuilder::shape(bool closed, std::vector<Shape::Member> members) const {
    std::vector<Shape::Member> named;
    Shape others = !closed || !cases.empty();
    for (const auto& [name, property] : properties) {
        if (name == "*")
            others = property;
        else
            named.emplace_back(name, property);
    }
    members.emplace_back("type", "object");
    members.emplace_back("properties", Shape::object(named));
    members.emplace_back("patternProperties", Shape::object({{"^\\$", true}}));
    members.emplace_back("additionalProperties", others);
    if (!required.empty()) members.emplace_back("required", Shape::list(required));
    if (!cases.empty()) members.emplace_back("allOf", Shape::list(cases));
    return Shape::object(members);
}

Shape SchemaBuilder::document(std::string_view title, bool closed) const {
    const std::vector<Shape::Member> named{definitions.begin(), definitions.end()};
    return shape(closed, {{"$schema", "http://json-schema.org/draft-07/schema#"},
                          {"title", title},
                          {"definitions", Shape::object(named)}});
}

}  // namespace tickwell::detail
