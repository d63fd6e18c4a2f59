#include "check/vocabulary.hpp"

#include "pack/limits.hpp"
#include "pack/parser.hpp"

namespace tickwell::detail {
namespace {

std::string_view vocabulary_text() {
    static const std::vector<std::pair<std::string_view, std::string_view>> files{
#include "vocabulary.inc"
    };
    return files[0].second;
}

std::span<const Json* const> members(const Json& object, std::string_view key) {
    const Json* value = object.find(key);
    return value ? value->children : std::span<const Json* const>{};
}

Words words_in(const Json& object, std::string_view key) {
    Words words;
    for (const Json* word : members(object, key)) words.emplace_back(word->text);
    return words;
}

bool is_set(const Json& object, std::string_view key) { return object.find(key) && object.find(key)->boolean; }

void add_pairs(const Json& object, std::string_view key, RecordSpec::Pairs& pairs) {
    for (const Json* pair : members(object, key))
        if (const std::pair both{pair->children[0]->text, pair->children[1]->text}; !has_word(pairs, both))
            pairs.push_back(both);
}

Spec::Type type_named(std::string_view name) {
    constexpr std::array names{"bool",  "int", "number", "string", "color", "duration", "any",  "modify",
                               "array", "map", "either", "record", "union", "enum",     "path", "ref"};
    return static_cast<Spec::Type>(std::ranges::find(names, name) - names.begin());
}

void read_role_rules(const Json& object, RecordSpec& record) {
    for (const auto& [key, words] : {std::pair{"needs", &record.needs},
                                     {"provides", &record.provides},
                                     {"only", &record.only},
                                     {"controllers", &record.controllers}})
        if (object.find(key)) *words = words_in(object, key);
    record.not_in_self |= is_set(object, "notInSelf");
    if (const Json* need = object.find("needsIf"))
        record.needs_if = {need->find("key")->text, need->find("is"), is_set(*need, "byDefault"),
                           words_in(*need, "needs")};
}

}  // namespace

const Vocabulary& Vocabulary::game() {
    static const Vocabulary vocabulary;
    return vocabulary;
}

Vocabulary::Vocabulary() : source_{"vocabulary.json", std::string{vocabulary_text()}, true} {
    Findings none;
    std::size_t budget = limits::pack_values;
    const Json& all = *parse_json(source_, arena_, none, budget).value();

    const Json& about = *all.find("game");
    versions = words_in(about, "versions");
    complete = version_in(about.find("complete")).value_or(0);
    notes = words_in(about, "notes");
    role_notes = words_in(about, "roleNotes");
    modify_keys = words_in(about, "modifyKeys");

    // A spec may point to an entry that is read later, which the maps make when it is first named.
    for (const Json* object : members(all, "kinds")) kinds[object->key].name = object->key;
    for (const Json* object : members(all, "kinds")) read_kind(*object);
    for (const Json* object : members(all, "records")) read_record(*all.find("records"), *object);
    for (const Json* object : members(all, "unions")) read_union(*object);
    for (const Json* object : members(all, "enums")) read_enum(*object);
    for (const Json* object : members(all, "classes")) classes[object->key] = read_spec(*object);
    for (const Json* object : members(all, "paths"))
        paths[object->key] = {words_in(*object, "roots"), object->find("extension")->text};

    std::size_t index = 0;
    for (auto& [name, kind] : kinds) kind.index = index++;
}

std::optional<Version> Vocabulary::version_in(const Json* text) const {
    if (!text) return std::nullopt;
    return static_cast<Version>(std::ranges::find(versions, text->text) - versions.begin());
}

Life Vocabulary::read_life(const Json& object) const {
    return {version_in(object.find("since")), version_in(object.find("gone")), version_in(object.find("deprecated")),
            words_in(object, "now")};
}

void Vocabulary::link_spec(Spec& spec, const Json& of) {
    using enum Spec::Type;
    if (spec.type == Array || spec.type == Map) spec.item = read_spec(of);
    if (spec.type == Either)
        for (const Json* option : of.children) spec.options.push_back(read_spec(*option));
    if (spec.type == Spec::Type::Record) spec.record = &records[of.text];
    if (spec.type == Spec::Type::Union) spec.family = &unions[of.text];
    if (spec.type == Spec::Type::Enum) spec.words = &enums[of.text];
    if (spec.type == Path) spec.path = &paths[of.text];
    if (spec.type == Ref && kinds.contains(of.text)) spec.kind = &kinds[of.text];
}

const Spec* Vocabulary::read_spec(const Json& object) {
    static const std::map<std::string_view, std::optional<double> Spec::*> numbers{
        {"min", &Spec::min},          {"max", &Spec::max},         {"above", &Spec::above},
        {"below", &Spec::below},      {"also", &Spec::also},       {"default", &Spec::fallback},
        {"minSize", &Spec::min_size}, {"maxSize", &Spec::max_size}};
    static const std::map<std::string_view, bool Spec::*> flags{
        {"nonEmpty", &Spec::non_empty},        {"sorted", &Spec::sorted},        {"notNull", &Spec::not_null},
        {"required", &Spec::required},         {"inline", &Spec::may_be_inline}, {"emptyOk", &Spec::may_be_empty},
        {"dropList", &Spec::may_be_drop_list}, {"late", &Spec::is_late},         {"compute", &Spec::may_compute},
        {"reference", &Spec::may_refer}};

    Spec& spec = specs_.emplace_back(Spec{.type = type_named(object.find("type")->text), .life = read_life(object)});
    for (const Json* member : object.children) {
        if (member->is(Json::Type::Number) && numbers.contains(member->key))
            spec.*numbers.at(member->key) = member->number;
        if (member->is(Json::Type::Boolean) && flags.contains(member->key))
            spec.*flags.at(member->key) = member->boolean;
    }
    if (const Json* of = object.find("of")) link_spec(spec, *of);
    if (const Json* key = object.find("key")) spec.key = read_spec(*key);
    return &spec;
}

void Vocabulary::read_record(const Json& all, const Json& object) {
    RecordSpec& record = records[object.key];
    if (!record.name.empty()) return;
    if (const Json* base = object.find("extends")) {
        if (records[base->text].name.empty()) read_record(all, *all.find(base->text));
        record = records[base->text];
    }
    record.name = object.key;
    record.life = read_life(object);
    record.is_open |= is_set(object, "open");
    for (const Json* key : members(object, "keys")) record.keys[key->key] = read_spec(*key);
    for (const Json* key : members(object, "without")) record.keys.erase(key->text);
    add_pairs(object, "ordered", record.ordered);
    add_pairs(object, "exclusive", record.exclusive);
    add_pairs(object, "notBothTrue", record.not_both_true);
    read_role_rules(object, record);

    record.key_names.clear();
    record.required.clear();
    for (const auto& [key, spec] : record.keys) {
        record.key_names.emplace_back(key);
        if (spec->required) record.required.push_back(key);
    }
    std::ranges::sort(record.key_names);
    std::ranges::sort(record.required);
}

void Vocabulary::read_union(const Json& object) {
    Union& family = unions[object.key];
    family.name = object.key;
    family.key = object.find("key")->text;
    family.is_partial = is_set(object, "partial");
    for (const Json* word : members(object, "of")) {
        family.records[word->key] = &records[word->text];
        family.words.emplace_back(word->key);
    }
    if (const Json* fallback = object.find("default")) family.fallback = &records[fallback->text];
    for (const Json* word : members(object, "later")) family.later[word->key] = version_in(word).value_or(0);
}

void Vocabulary::read_enum(const Json& object) {
    Enum& words = enums[object.key];
    words = {words_in(object, "words"), {}, is_set(object, "anyCase")};
    for (const Json* word : members(object, "later")) {
        words.words.emplace_back(word->key);
        words.lives[word->key].since = version_in(word);
    }
    for (const Json* word : members(object, "gone")) words.lives[word->key].gone = version_in(word);
    for (const Json* word : members(object, "now")) words.lives[word->key].successors = {std::string{word->text}};
}

void Vocabulary::read_kind(const Json& object) {
    GameKind& kind = kinds[object.key];
    kind.folder = object.find("folder")->text;
    if (const Json* extension = object.find("extension")) kind.extension = extension->text;
    if (object.find("type")) kind.spec = read_spec(object);
    const auto loaded = std::ranges::find(asset_kinds, kind.folder, &KindInfo::folder);
    if (loaded != asset_kinds.end()) kind.loaded_as = loaded->kind;
}

const GameKind* Vocabulary::kind_at(std::string_view path) const {
    for (const auto& [name, kind] : kinds) {
        const std::size_t length = kind.folder.size();
        const bool is_inside =
            path.size() > length && path[length] == '/' && same_id(path.substr(0, length), kind.folder);
        if (is_inside && path.size() > kind.extension.size() &&
            same_id(path.substr(path.size() - kind.extension.size()), kind.extension))
            return &kind;
    }
    return nullptr;
}

}  // namespace tickwell::detail
