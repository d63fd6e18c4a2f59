#include "check/checking.hpp"
#include "check/vocabulary.hpp"
#include "core/text.hpp"
#include "pack/limits.hpp"
#include "pack/parser.hpp"

namespace tickwell::test {
namespace {

using detail::Json;
using detail::Spec;

struct Spoiling {
    detail::Span where;
    std::string text;
};

/// Every way to spoil a value, or something inside it, that the vocabulary suggests.
void add_spoilings(const Json& value, const Spec& spec, std::vector<Spoiling>& all) {
    if (value.find("Compute") || value.find("Reference") || spec.type == Spec::Type::Any) return;
    all.push_back({value.span, spec.type == Spec::Type::Bool ? "7" : "true"});
    // An object's span is only its opening brace.
    if (value.is(Json::Type::Object) || value.is(Json::Type::List)) all.pop_back();
    if (spec.words) all.push_back({value.span, "\"Guesswork\""});
    if (const auto lowest = spec.min ? spec.min : spec.above) all.push_back({value.span, fmt::to_string(*lowest - 2)});
    if (spec.max) all.push_back({value.span, fmt::to_string(*spec.max + 1)});
    if (spec.kind && !spec.may_be_empty && value.is(Json::Type::Text)) all.push_back({value.span, "\"\""});
    if (spec.item)
        for (const Json* item : value.children) add_spoilings(*item, *spec.item, all);
    if (spec.may_be_inline && value.is(Json::Type::Object)) return add_spoilings(value, *spec.kind->spec, all);

    const detail::RecordSpec* record = spec.record;
    if (const detail::Union* family = spec.family) {
        const Json* word = value.find(family->key);
        record = word ? nullptr : family->fallback;
        if (word && family->records.contains(word->text)) record = family->records.at(word->text);
    }
    for (const Json* member : record ? value.children : std::span<const Json* const>{}) {
        if (!record->find(member->key)) continue;
        all.push_back({member->key_span(), fmt::format("\"{}\"", detail::fold(member->key))});
        all.push_back({member->key_span(), "\"Invented\""});
        add_spoilings(*member, *record->find(member->key), all);
    }
}

std::map<std::string, std::string> demo_files() {
    std::map<std::string, std::string> files{{"manifest.json", R"({"ServerVersion":"0.5"})"}};
    for (const char* pack : {"packs/arcana", "packs/arena", "packs/farm"})
        for (const auto& entry : std::filesystem::recursive_directory_iterator{in_project(pack) / "Server"})
            if (entry.is_regular_file())
                files[entry.path().lexically_relative(in_project(pack)).generic_string()] = read_file(entry.path());
    return files;
}

TEST(Spoiling, EachRandomMistakeInASoundFileIsFoundOnItsLine) {
    const std::map<std::string, std::string> sound = demo_files();
    ASSERT_THAT(verdicts({Pack::from_memory("mod", sound)}), IsEmpty());

    Dice dice{14};
    std::size_t tried = 0;
    for (const auto& [path, text] : sound) {
        const detail::GameKind* kind = detail::Vocabulary::game().kind_at(path.substr(path.find('/') + 1));
        if (!kind) continue;
        detail::Source source{path, text};
        detail::Arena arena;
        detail::Findings none;
        std::size_t budget = detail::limits::pack_values;
        std::vector<Spoiling> all;
        add_spoilings(*detail::parse_json(source, arena, none, budget).value(), *kind->spec, all);

        for (int count = 0; count < 15 && !all.empty(); ++count, ++tried) {
            const auto& [where, replacement] = dice.pick(all);
            std::map<std::string, std::string> files = sound;
            files[path].replace(where.offset, where.length, replacement);
            const auto is_there = [&, line = where.location().line, &path = path](const Diagnostic& found) {
                return found.where.file == "mod/" + path && found.where.line == line &&
                       found.severity != Severity::Note;
            };
            EXPECT_TRUE(std::ranges::any_of(check_packs({Pack::from_memory("mod", files)}).value(), is_there))
                << path << ":" << where.location().line << ": " << where.text() << " as " << replacement;
        }
    }
    EXPECT_GT(tried, 200U);
}

TEST(Spoiling, NoTypeOfTheGamesIsTakenForASlipWhenLoading) {
    const auto& unions = detail::Vocabulary::game().unions;
    Files files;
    std::string instructions;
    for (const std::string& word : unions.at("Interaction").words)
        files["Interactions/" + word] = R"({"Type":")" + word + "\"}";
    for (const std::string& word : unions.at("NPC.Sensor").words) instructions += "{'Sensor':{'Type':'" + word + "'}},";
    for (const std::string& word : unions.at("NPC.Action").words)
        instructions += "{'Actions':[{'Type':'" + word + "'}]},";
    files["Roles/R"] = sound_role(instructions);
    const Assets assets = load_assets({pack_of(files)}).value();
    for (const Diagnostic& found : assets.diagnostics()) EXPECT_NE(found.code, "unknown-type") << found.message;
}

TEST(Fixing, MendsWhatIsCertainAndKeepsEveryOtherByte) {
    const auto file = [](const char* key, const char* inner, const char* slot, const char* count, const char* comma) {
        return fmt::format(
            "\xEF\xBB\xBF{{\r\n\t\"$Comment\": \"é\", \"{}\": {{ \"{}\": \"{}\" }},\r\n\t\"MaxStack\": {}, "
            "\"MaxStak\": 2{}\r\n}}",
            key, inner, slot, count, comma);
    };
    const auto fixed = [](const std::string& text) {
        return fix_packs({Pack::from_memory("mod", {{"Server/Item/Items/A.json", text}})}).value();
    };
    const std::vector<FixedFile> once = fixed(file("armor", "armorslot", "CHEST", "\"1.0\"", ","));
    ASSERT_EQ(once.size(), 1U);
    EXPECT_EQ(once[0].after, file("Armor", "ArmorSlot", "Chest", "1", ""));
    EXPECT_THAT(fixed(once[0].after), IsEmpty());
}

TEST(Fixing, LeavesWhatRestsOnAGuessedVersion) {
    const std::string effect =
        "{'DamageResistance':{'Fire':[{'CalculationType':'Additive'},{'CalculationType':'Flat'},{'CalculationType':'"
        "Percent'}]}}";
    EXPECT_EQ(fix_packs({pack_of({{"Effects/A", effect}})}).value().size(), 1U);
    EXPECT_THAT(fix_packs({pack_of({{"Effects/A", effect}, {"manifest.json", "{}"}})}).value(), IsEmpty());
}

}  // namespace
}  // namespace tickwell::test
