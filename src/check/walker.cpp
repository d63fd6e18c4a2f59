#include "check/walker.hpp"

#include <fmt/format.h>

#include "pack/limits.hpp"

namespace tickwell::detail {
namespace {

bool looks_like_a_file(std::string_view text) {
    constexpr std::array extensions{".png", ".ogg", ".blockymodel", ".blockyanim", ".svg"};
    return text.find('/') != std::string_view::npos && text.find(' ') == std::string_view::npos &&
           std::ranges::any_of(extensions, [&](const char* extension) { return text.ends_with(extension); });
}

bool could_be(const Json& value, const Spec& spec) {
    using enum Spec::Type;
    switch (value.type) {
        case Json::Type::Boolean: return spec.type == Bool;
        case Json::Type::Number: return spec.type == Int || spec.type == Number;
        case Json::Type::List: return spec.type == Array;
        case Json::Type::Object: return spec.type == Map || spec.record || spec.family || spec.may_be_inline;
        default:
            return spec.type == String || spec.type == Color || spec.type == Duration || spec.words || spec.path ||
                   spec.type == Ref;
    }
}

bool have_one_shape(const Spec& a, const Spec& b) {
    return std::tie(a.type, a.record, a.family, a.words, a.kind) ==
               std::tie(b.type, b.record, b.family, b.words, b.kind) &&
           (!a.item || have_one_shape(*a.item, *b.item));
}

}  // namespace

std::vector<Span> note_keys_in(const Json& object) {
    std::vector<Span> keys;
    const Source* source = object.span.source;
    for (const Oddity& oddity : std::ranges::equal_range(source->oddities, object.span.offset, {}, &Oddity::within))
        if (oddity.kind == Oddity::Kind::NoteKey) keys.push_back({source, oddity.offset, oddity.length});
    return keys;
}

const Json* Ancestry::find(std::string_view key) const {
    for (const Json* object : objects)
        if (const Json* value = object->find(key)) return value;
    return nullptr;
}

Ancestry Ancestry::of_member(std::string_view key) const {
    Ancestry inner{.is_unknown = is_unknown};
    for (const Json* object : objects)
        if (const Json* value = object->find(key)) inner.objects.push_back(value);
    return inner;
}

Ancestry Walker::ancestry_of(const Json& object, const GameKind& kind) const {
    Ancestry ancestry;
    for (const Json* parent = object.find("Parent"); parent; parent = ancestry.objects.back()->find("Parent")) {
        const std::optional<Inventory::Entry> entry = inventory.find(kind, parent->text);
        if (!entry || !entry->root || ancestry.objects.size() == limits::parent_chain) return {ancestry.objects, true};
        ancestry.objects.push_back(entry->root);
    }
    return ancestry;
}

void Walker::check_syntax(const Source& source, bool is_role) {
    for (const Oddity& oddity : source.oddities) {
        const Span where{&source, oddity.offset, oddity.length};
        if (oddity.kind == Oddity::Kind::Comment && !is_role)
            remarks.refuse(where, "syntax", "JSON has no comments: use a key called `$Comment`");
        // Roles go through a more lenient reader, which was not tried.
        if (oddity.kind == Oddity::Kind::CommaInObject && is_role)
            remarks
                .warn(where, "syntax",
                      "a comma stands before the closing brace, for which the game probably drops this role")
                .mend("");
        if (oddity.kind == Oddity::Kind::CommaInList && is_role)
            remarks
                .warn(where, "syntax",
                      "a comma stands before the closing bracket, where the game may read one more item")
                .mend("");
        if ((oddity.kind == Oddity::Kind::CommaInObject || oddity.kind == Oddity::Kind::CommaInList) && !is_role)
            remarks.refuse(where, "syntax", "a comma stands after the last item").mend("");
    }
}

void Walker::check_file(const Document& document) {
    if (!document.root) return;
    document_ = &document;
    const GameKind& kind = *document.kind;
    const bool is_role = kind.loaded_as == AssetKind::Role;
    check_syntax(*document.source, is_role);
    if (is_role)
        check_role_file(*document.root);
    else if (kind.spec)
        check_asset_file(*document.root, kind);
    else
        look_for_paths(*document.root);
}

void Walker::check_asset_file(const Json& root, const GameKind& kind) {
    const Site site{.ancestry = ancestry_of(root, kind)};
    const bool is_own_ancestor = std::ranges::count(site.ancestry.objects, &root) > 0;
    // The loader reports this for the kinds that it reads.
    if (is_own_ancestor && !kind.loaded_as)
        remarks.warn(root.find("Parent")->span, "cycle",
                     "Parents lead back to this file (a file replaces any earlier one with its id, so it cannot build "
                     "on it)");
    check_value(root, *kind.spec, site);
}

void Walker::look_for_paths(const Json& value) {
    if (value.is(Json::Type::Text) && looks_like_a_file(value.text)) links.add_path(value, nullptr);
    for (const Json* child : value.children) look_for_paths(*child);
}

void Walker::check_value(const Json& value, const Spec& spec, const Site& site) {
    if (value.is(Json::Type::Invalid)) return;
    if (value.is(Json::Type::Null)) return check_null(value, spec, site);
    if (site.in_role && spec.may_refer && value.find("Reference")) return check_reference(value, spec, site);
    if (site.in_role && is_compute(value)) return check_compute(value, spec, site);

    switch (spec.type) {
        case Spec::Type::Any: return look_for_paths(value);
        case Spec::Type::Modify: return void(expect(value, Json::Type::Object, site));
        case Spec::Type::Bool: return void(expect(value, Json::Type::Boolean, site));
        case Spec::Type::Int:
        case Spec::Type::Number: return check_number(value, spec, site);
        case Spec::Type::Array: return check_list(value, spec, site);
        case Spec::Type::Map: return check_map(value, spec, site);
        case Spec::Type::Either: return check_either(value, spec, site);
        case Spec::Type::Record:
            if (expect(value, Json::Type::Object, site)) check_record(value, *spec.record, site);
            return;
        case Spec::Type::Union:
            if (expect(value, Json::Type::Object, site)) check_union(value, *spec.family, site);
            return;
        default:
            if (spec.may_be_inline && value.is(Json::Type::Object)) return check_inline(value, spec, site);
            if (spec.type == Spec::Type::String) look_for_paths(value);
            return check_text(value, spec, site);
    }
}

void Walker::check_list(const Json& value, const Spec& spec, const Site& site) {
    if (!expect(value, Json::Type::List, site)) return;
    const auto size = static_cast<double>(value.children.size());
    const double fewest = spec.min_size.value_or(spec.non_empty ? 1 : 0), most = spec.max_size.value_or(size);
    if (size < fewest || size > most) {
        const char* side = size < fewest ? "at least " : "at most ";
        const char* bound = spec.min_size == spec.max_size && spec.min_size ? "" : side;
        const double wanted = size < fewest ? fewest : most;
        remarks.refuse(value.span, "bad-value",
                       fmt::format("{} must have {}{} item{}, not {}", quote(site.label), bound, wanted,
                                   wanted == 1 ? "" : "s", size));
    }
    const auto descends = [](const Json* a, const Json* b) {
        return a->is(Json::Type::Number) && b->is(Json::Type::Number) && !a->varies && !b->varies &&
               a->number > b->number;
    };
    if (spec.sorted && std::ranges::adjacent_find(value.children, descends) != value.children.end())
        remarks.refuse(value.span, "bad-value", fmt::format("{} must be in rising order", quote(site.label)));

    // A list replaces its Parent's whole, so its items inherit nothing.
    const Site inner{site.label, site.in_role, {}, site.record, site.outer};
    for (const Json* item : value.children) check_value(*item, *spec.item, inner);
}

void Walker::check_map(const Json& value, const Spec& spec, const Site& site) {
    if (!expect(value, Json::Type::Object, site)) return;
    const std::vector<Span> notes = note_keys_in(value);
    if (spec.non_empty && value.children.empty() && notes.empty())
        remarks.refuse(value.span, "bad-value", fmt::format("{} must have at least 1 entry", quote(site.label)));
    for (const Span& note : notes) {
        const std::string message =
            fmt::format("{} is no comment here: every key of {} is an entry", quote(note.text()), quote(site.label));
        const bool could_pass = !spec.key && (spec.item->type == Spec::Type::String ||
                                              spec.item->type == Spec::Type::Any || spec.item->is_late);
        if (could_pass)
            remarks.warn(note, "misplaced-key", message);
        else
            remarks.refuse(note, "misplaced-key", message);
    }
    for (const Json* entry : value.children) {
        if (spec.key) check_map_key(*entry, *spec.key, site.label);
        check_value(*entry, *spec.item,
                    {entry->key, site.in_role, site.ancestry.of_member(entry->key), site.record, site.outer});
    }
}

void Walker::check_either(const Json& value, const Spec& spec, const Site& site) {
    const auto fits = std::ranges::find_if(spec.options, [&](const Spec* option) { return could_be(value, *option); });
    check_value(value, **(fits == spec.options.end() ? spec.options.begin() : fits), site);
}

void Walker::check_inline(const Json& object, const Spec& spec, const Site& site) {
    if (!spec.kind || !spec.kind->spec) return look_for_paths(object);
    Site inner{site.label, false, ancestry_of(object, *spec.kind), site.record, site.outer};
    // A block's or an item's states start from what they are written in, and an item's block from its Parent's.
    inner.ancestry.is_unknown |= spec.kind->name == "BlockType" || spec.kind->name == "Item";
    check_value(object, *spec.kind->spec, inner);
}

void Walker::check_union(const Json& object, const Union& family, const Site& site) {
    const Json* own_word = object.find(family.key);
    const Json* word = own_word ? own_word : site.ancestry.find(family.key);
    if (!word && site.ancestry.is_unknown) return check_heir_of_unknown(object, family, site);
    if (!word && family.fallback) return check_record(object, *family.fallback, site, &family);
    if (!word) {
        const std::string advice = family.name == "Interaction" && object.find("Interactions")
                                       ? R"(: to run a list here, add "Type": "Serial")"
                                       : "";
        remarks.refuse(object.span, "missing-key", fmt::format("{} is missing here{}", quote(family.key), advice));
        return;
    }
    if (own_word && !expect(*own_word, Json::Type::Text, {family.key})) return;

    const auto known = family.records.find(word->text);
    const bool is_hosts = is_registered(family, std::string{word->text});
    if (known == family.records.end() || is_hosts) {
        sources_with_foreign_types.insert(object.span.source);
        if (own_word && !is_hosts) report_unknown_type(*own_word, family);
        return look_for_paths(object);
    }
    if (own_word) {
        remarks.vouch(own_word->span);
        remarks.check_life(own_word->span, known->second->life, "the type " + quote(word->text), true);
    }
    check_record(object, *known->second, site, &family);
}

// Most inline interactions are like this: they name one of the game's as their Parent, and set a few of its keys. Its
// type is among those that have the most of these keys, and where all of those agree on a key, that can be checked.
void Walker::check_heir_of_unknown(const Json& object, const Union& family, const Site& site) {
    std::vector<const RecordSpec*> likeliest;
    std::ptrdiff_t most = 0;
    for (const auto& [word, record] : family.records) {
        const auto count = std::ranges::count_if(
            object.children, [record = record](const Json* member) { return record->find(member->key); });
        if (count > std::exchange(most, std::max(most, count))) likeliest.clear();
        if (count == most) likeliest.push_back(record);
    }

    const RecordSpec& guess = *likeliest[0];
    for (const Json* member : object.children) {
        const Spec* spec = guess.find(member->key);
        const auto has_it = [&](const auto& entry) { return entry.second->find(member->key) != nullptr; };
        const auto agrees = [&](const RecordSpec* other) {
            return other->find(member->key) && have_one_shape(*spec, *other->find(member->key));
        };
        if (spec && std::ranges::all_of(likeliest, agrees))
            check_value(*member, *spec,
                        {member->key, site.in_role, site.ancestry.of_member(member->key), &guess, &site});
        else if (std::ranges::none_of(family.records, has_it))
            report_unknown_key(object, *member, guess, site, nullptr);
    }
}

void Walker::check_record(const Json& object, const RecordSpec& record, const Site& site, const Union* family) {
    const bool is_role_file = site.in_role && !site.outer;
    for (const Json* member : object.children) {
        const Spec* spec = record.find(member->key);
        if (!spec) {
            const bool is_note = site.in_role && has_word(vocabulary.role_notes, member->key);
            const bool is_frame = (family && member->key == family->key) ||
                                  (is_role_file && (member->key == "Parameters" || member->key == "Type"));
            if (!is_note && !is_frame && !record.is_open) report_unknown_key(object, *member, record, site, family);
            continue;
        }
        remarks.vouch(member->key_span());
        if (spec->life.since || spec->life.gone || spec->life.deprecated)
            remarks.check_life(member->key_span(), spec->life, "the key " + quote(member->key), false);
        const bool can_inherit = member->is(Json::Type::Object);
        check_value(*member, *spec,
                    {member->key, site.in_role, can_inherit ? site.ancestry.of_member(member->key) : Ancestry{},
                     &record, &site});
    }
    check_key_rules(object, record, site);
    if (on_record) on_record(object, record, site.ancestry);
}

void Walker::check_key_rules(const Json& object, const RecordSpec& record, const Site& site) {
    const auto effective = [&](std::string_view key) {
        return object.find(key) ? object.find(key) : site.ancestry.find(key);
    };
    for (const std::string_view key : record.required)
        if (!effective(key) && !site.ancestry.is_unknown)
            remarks.refuse(object.span, "missing-key", fmt::format("{} is required here", quote(key)));

    // Of a pair, the finding is at the one that is written later.
    const auto later_of = [&](std::string_view first, std::string_view second) {
        const Json *a = object.find(first), *b = object.find(second);
        return !a || (b && b->span.offset > a->span.offset) ? b : a;
    };
    for (const auto& [first, second] : record.exclusive)
        if (object.find(first) && object.find(second))
            remarks.refuse(later_of(first, second)->key_span(), "contradiction",
                           fmt::format("{} and {} cannot stand together", quote(first), quote(second)));
    for (const auto& [first, second] : record.not_both_true)
        if (object.find(first) && object.find(second) && object.find(first)->boolean && object.find(second)->boolean)
            remarks.refuse(later_of(first, second)->span, "contradiction",
                           fmt::format("{} and {} cannot both be true", quote(first), quote(second)));

    const auto number = [&](std::string_view key) -> std::optional<double> {
        const Json* value = effective(key);
        if (value) return value->is(Json::Type::Number) && !value->varies ? std::optional{value->number} : std::nullopt;
        return site.ancestry.is_unknown || !record.find(key) ? std::nullopt : record.find(key)->fallback;
    };
    for (const auto& [lower, upper] : record.ordered)
        if (const auto low = number(lower), high = number(upper); low && high && *low > *high && later_of(lower, upper))
            remarks.refuse(later_of(lower, upper)->span, "bad-value",
                           fmt::format("{} ({}) must not be above {} ({})", quote(lower), *low, quote(upper), *high));
}

}  // namespace tickwell::detail
