#include "pack/schema_builder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace tickwell::detail {

std::string json_string(std::string_view text) {
    rapidjson::StringBuffer buffer;
    rapidjson::Writer<rapidjson::StringBuffer>{buffer}.String(text.empty() ? "" : text.data(),
                                                              static_cast<rapidjson::SizeType>(text.size()));
    return buffer.GetString();
}

void SchemaBuilder::add(std::string_view name, std::string_view doc, std::string_view schema) {
    properties.try_emplace(std::string{name},
                           fmt::format(R"({{{}"anyOf":[{},{{"type":"null"}}{}]}})",
                                       doc.empty() ? "" : fmt::format(R"("description":{},)", json_string(doc)), schema,
                                       computable ? R"(,{"type":"object","required":["Compute"]})" : ""));
}

void SchemaBuilder::add_case(std::string_view key, std::string_view value, const SchemaBuilder& object) {
    if (object.properties.empty()) return;
    cases.push_back(fmt::format(R"({{"if":{{"required":[{0}],"properties":{{{0}:{{"const":{1}}}}}}},"then":{2}}})",
                                json_string(key), json_string(value), object.json(false)));
}

std::string SchemaBuilder::json(bool closed) const {
    std::vector<std::string> members;
    std::string others = closed && cases.empty() ? "false" : "true";
    for (const auto& [name, schema] : properties) {
        if (name == "*")
            others = schema;
        else
            members.push_back(json_string(name) + ":" + schema);
    }
    return fmt::format(R"({{"type":"object","properties":{{{}}},"patternProperties":{{"^\\$":true}},)"
                       R"("additionalProperties":{}{}{}}})",
                       fmt::join(members, ","), others,
                       required.empty() ? "" : fmt::format(R"(,"required":[{}])", fmt::join(required, ",")),
                       cases.empty() ? "" : fmt::format(R"(,"allOf":[{}])", fmt::join(cases, ",")));
}

}  // namespace tickwell::detail
