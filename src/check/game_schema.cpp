#include "check/game_schema.hpp"

#include <fmt/format.h>

namespace tickwell::detail {
namespace {

class SchemaWriter {
public:
    explicit SchemaWriter(SchemaDefinitions& definitions) : definitions_(definitions) {}

    Shape of_spec(const Spec& spec) {
        std::vector<Shape> forms{bare(spec)};
        if (spec.may_compute) forms.push_back(having("Compute"));
        if (spec.may_refer) forms.push_back(having("Reference"));
        const bool is_plain =
            spec.type == Spec::Type::Bool || spec.type == Spec::Type::Int || spec.type == Spec::Type::Number;
        if (!is_plain && !spec.not_null) forms.push_back(Shape::of_type("null"));
        return forms.size() == 1 ? forms[0] : Shape::any_of(forms);
    }

private:
    static Shape having(std::string_view key) {
        return Shape::object({{"type", "object"}, {"required", Shape::list({key})}});
    }

    static Shape list_of_words(const Words& words) {
        std::vector<Shape> items;
        items.reserve(words.size());
        for (const std::string_view word : words) items.emplace_back(word);
        return Shape::object({{"enum", Shape::list(items)}});
    }

    /// An editor offers the words, and accepts others.
    static Shape suggesting(const Words& words) {
        return Shape::any_of({list_of_words(words), Shape::of_type("string")});
    }

    static Shape number(const Spec& spec) {
        std::vector<Shape::Member> members{{"type", spec.type == Spec::Type::Int ? "integer" : "number"}};
        if (spec.also) return Shape::object(members);
        for (const auto& [key, bound] : {std::pair{"minimum", spec.min},
                                         {"maximum", spec.max},
                                         {"exclusiveMinimum", spec.above},
                                         {"exclusiveMaximum", spec.below}})
            if (bound) members.emplace_back(key, *bound);
        return Shape::object(members);
    }

    Shape bare(const Spec& spec) {
        switch (spec.type) {
            case Spec::Type::Any:
            case Spec::Type::Either: return {};
            case Spec::Type::Bool: return Shape::of_type("boolean");
            case Spec::Type::Int:
            case Spec::Type::Number: return number(spec);
            case Spec::Type::Modify: return Shape::of_type("object");
            case Spec::Type::Array: return Shape::list_of(of_spec(*spec.item));
            case Spec::Type::Map: return map(spec);
            case Spec::Type::Record: return refer(spec.record->name, [&] { return record(*spec.record, "", false); });
            case Spec::Type::Union:
                return refer("any." + std::string{spec.family->name}, [&] { return family(*spec.family); });
            case Spec::Type::Enum:
                return spec.words->any_case ? suggesting(spec.words->words) : list_of_words(spec.words->words);
            default: break;
        }
        if (!spec.may_be_inline) return Shape::of_type("string");
        return Shape::any_of({Shape::of_type("string"),
                              spec.kind && spec.kind->spec ? bare(*spec.kind->spec) : Shape::of_type("object")});
    }

    Shape map(const Spec& spec) {
        std::vector<Shape::Member> members{{"type", "object"}, {"additionalProperties", of_spec(*spec.item)}};
        if (spec.key && spec.key->words) members.emplace_back("propertyNames", bare(*spec.key));
        return Shape::object(members);
    }

    template <class Describe>
    Shape refer(std::string_view name, const Describe& describe) {
        const std::string key = fmt::format("game.{}", name);
        // It is entered first, since it may contain itself.
        if (definitions_.try_emplace(key).second) definitions_[key] = describe();
        const std::string target = "#/definitions/" + key;
        return Shape::object({{"$ref", std::string_view{target}}});
    }

    /// Keys are not required here, since a Parent may have them.
    Shape record(const RecordSpec& described, std::string_view type_key, bool is_role_file) {
        std::vector<Shape::Member> properties;
        for (const std::string& key : described.key_names) properties.emplace_back(key, of_spec(*described.find(key)));
        for (const std::string_view key : {type_key, std::string_view{is_role_file ? "Parameters" : ""}})
            if (!key.empty() && !described.find(key)) properties.emplace_back(key, Shape{});
        const char* notes = described.name.starts_with("NPC.") ? "^(\\$|Comment$)" : "^\\$";
        return Shape::object({{"type", "object"},
                              {"properties", Shape::object(properties)},
                              {"patternProperties", Shape::object({{notes, Shape{}}})},
                              {"additionalProperties", described.is_open}});
    }

    Shape family(const Union& described) {
        Words words = described.words;
        for (const auto& [word, version] : described.later) words.emplace_back(word);
        const auto when = [](const Shape& condition, const Shape& then) {
            return Shape::object({{"if", condition}, {"then", then}});
        };

        std::vector<Shape> cases;
        for (const auto& [word, picked] : described.records) {
            const Shape is_picked =
                Shape::object({{"required", Shape::list({described.key})},
                               {"properties", Shape::object({{described.key, Shape::object({{"const", word}})}})}});
            const auto describe = [&, picked = picked] {
                return record(*picked, described.key, described.name == "NPC.Role");
            };
            cases.push_back(when(is_picked, refer("typed." + std::string{picked->name}, describe)));
        }
        if (const RecordSpec* fallback = described.fallback)
            cases.push_back(when(Shape::object({{"not", having(described.key)}}),
                                 refer(fallback->name, [&] { return record(*fallback, "", false); })));
        return Shape::object({{"type", "object"},
                              {"properties", Shape::object({{described.key, suggesting(words)}})},
                              {"allOf", Shape::list(cases)}});
    }

    SchemaDefinitions& definitions_;
};

}  // namespace

Shape describe_game_kind(const GameKind& kind, SchemaDefinitions& definitions) {
    return SchemaWriter{definitions}.of_spec(*kind.spec);
}

}  // namespace tickwell::detail
