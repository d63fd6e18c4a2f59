#include "pack/fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace tickwell::detail {
namespace {

constexpr Json empty_object{.type = Json::Type::Object};

}  // namespace

Fields::Fields(Loader& loader, SchemaBuilder& schema) : loader_(loader), object_(empty_object), schema_(&schema) {}

const Json* Fields::member(std::string_view key) const {
    if (entry_) return entry_->is(Json::Type::Null) ? nullptr : entry_;
    return object_.find(key);
}

Shape Fields::shape_of(Json::Type type) const {
    constexpr std::array names{"null", "boolean", "number", "string", "array", "object"};
    return shape([&] { return Shape::of_type(names.at(static_cast<std::size_t>(type))); });
}

const Json* Fields::raw(const Key& key, const Shape& shape) {
    if (schema_) {
        schema_->add(key.name, key.doc, shape);
        if (key.required) schema_->required.emplace_back(key.name);
        return nullptr;
    }
    if (asked_.empty()) asked_.reserve(16);
    asked_.push_back(key.name);
    if (const Json* found = member(key.name)) return &resolve(*found);
    if (key.required)
        loader_.error(object_.span, "missing-key", fmt::format("{} is missing here ({})", quote(key.name), key.doc));
    return nullptr;
}

bool Fields::expect(const Json& value, Json::Type type) {
    if (!value.is(type))
        loader_.wrong_type(value, detail::describe(type));
    else if (value.varies)
        loader_.error(value.span, "expression", "this value is decided once for the role, so it cannot be random");
    return value.is(type) && !value.varies;
}

const Json* Fields::value(const Key& key, Json::Type type) {
    const Json* found = raw(key, shape_of(type));
    return found && expect(*found, type) ? found : nullptr;
}

std::vector<const Json*> Fields::list(const Key& key, const Shape& item_shape) {
    std::vector<const Json*> items;
    const Json* found = raw(key, shape([&] { return Shape::list_of(item_shape); }));
    if (found && expect(*found, Json::Type::List))
        for (const Json* item : found->children) items.push_back(&resolve(*item));
    return items;
}

std::vector<const Json*> Fields::texts(const Key& key) {
    std::vector<const Json*> items = list(key, shape_of(Json::Type::Text));
    std::erase_if(items, [this](const Json* item) { return !expect(*item, Json::Type::Text); });
    return items;
}

float Fields::number(const Key& key, float fallback) {
    const Json* found = value(key, Json::Type::Number);
    if (!found) return fallback;
    if (std::isfinite(found->single)) return found->single + 0.0F;
    loader_.error(found->span, "bad-value", fmt::format("{} is too large: the limit is about 3.4e38", quote(key.name)));
    return fallback;
}

int Fields::integer(const Key& key, int fallback, int lowest, int highest) {
    const Json* found = raw(
        key, shape([&] { return Shape::object({{"type", "integer"}, {"minimum", lowest}, {"maximum", highest}}); }));
    if (!found || !expect(*found, Json::Type::Number)) return fallback;
    if (found->number >= lowest && found->number <= highest && found->number == std::floor(found->number))
        return static_cast<int>(found->number);
    loader_.error(found->span, "bad-value",
                  wrong_type_message(*found, fmt::format("a whole number from {} to {}", lowest, highest)));
    return fallback;
}

Duration Fields::seconds(const Key& key, Duration fallback) {
    const Json* found = raw(key, shape([] { return Shape::object({{"type", "number"}, {"minimum", 0}}); }));
    if (!found || !expect(*found, Json::Type::Number)) return fallback;
    if (found->number >= 0 && std::isfinite(found->number)) return from_seconds(found->number);
    loader_.error(found->span, "bad-value", wrong_type_message(*found, "0 or more seconds"));
    return fallback;
}

bool Fields::boolean(const Key& key, bool fallback) {
    const Json* found = value(key, Json::Type::Boolean);
    return found ? found->boolean : fallback;
}

std::string_view Fields::text(const Key& key, std::string_view fallback) {
    const Json* found = value(key, Json::Type::Text);
    return found ? found->text : fallback;
}

std::optional<std::size_t> Fields::choose(const Key& key, std::span<const std::string_view> names, Choices synonyms) {
    const Json* found = raw(
        key,
        shape([&] { return Shape::object({{"enum", Shape::list(std::vector<Shape>(names.begin(), names.end()))}}); }));
    if (!found || !expect(*found, Json::Type::Text)) return std::nullopt;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::string_view name = names[index];
        if (found->text == name) return index;
        if (same_id(found->text, name) || (index < synonyms.size() && found->text == std::data(synonyms)[index])) {
            loader_.warn_of_spelling(found->span, json_string(name));
            return index;
        }
    }
    const std::string nearest = nearest_name(found->text, std::vector<std::string>{names.begin(), names.end()});
    loader_.error(found->span, "bad-enum",
                  fmt::format("{} must be one of {}, not {}{}", quote(key.name), fmt::join(names, ", "),
                              quote(found->text), did_you_mean(nearest)),
                  nearest.empty() ? "" : json_string(nearest));
    return std::nullopt;
}

Shape Fields::describe(Keys keys, const Read& read) {
    if (!schema_) return {};
    SchemaBuilder builder{schema_->definitions, schema_->computable};
    Fields fields{loader_, builder};
    read(fields);
    return builder.shape(keys == Keys::Closed);
}

Shape Fields::define(std::string_view name, Keys keys, const Read& read) {
    if (!schema_) return {};
    if (const auto [definition, fresh] = schema_->definitions.try_emplace(std::string{name}); fresh)
        definition->second = describe(keys, read);
    return Shape::object({{"$ref", std::string_view{"#/definitions/" + std::string{name}}}});
}

void Fields::describe_case(std::string_view key, std::string_view value, const Read& read) {
    SchemaBuilder builder{schema_->definitions, schema_->computable};
    Fields fields{loader_, builder};
    read(fields);
    schema_->add_case(key, value, builder);
}

void Fields::nested(const Json& value, Keys keys, const Read& read) {
    if (!expect(value, Json::Type::Object)) return;
    Fields fields{loader_, value, keys, resolver_};
    read(fields);
    fields.check_keys();
}

void Fields::object(const Key& key, Keys keys, const Read& read) {
    if (const Json* found = raw(key, describe(keys, read))) nested(*found, keys, read);
}

void Fields::objects(const Key& key, Keys keys, const Read& read) {
    for (const Json* item : list(key, describe(keys, read))) nested(*item, keys, read);
}

void Fields::entries(const Key& key, const std::function<void(Fields&, const Key&, const Span&)>& read) {
    const Json* found = raw(key, describe(Keys::Open, [&](Fields& any) { read(any, "*", {}); }));
    if (!found || !expect(*found, Json::Type::Object)) return;
    for (const Json* entry : found->children) {
        if (entry->is(Json::Type::Null)) continue;
        Fields fields{loader_, *found, Keys::Open, resolver_};
        fields.entry_ = entry;
        read(fields, {entry->key, ""}, entry->key_span());
    }
}

const std::any& Fields::run_factory(const Json& object, const std::function<std::any(const Node&)>& factory) {
    const FactoryOutcome& outcome = loader_.call_factory(object, factory);
    if (outcome.refusal)
        loader_.error(outcome.refusal->where, "bad-value", outcome.refusal->message);
    else if (!outcome.built.has_value())
        loader_.error(object.span, "bad-value", "the host's factory for this type returned nothing");
    if (outcome.open) leave_open();
    asked_.insert(asked_.end(), outcome.asked.begin(), outcome.asked.end());
    return outcome.built;
}

void Fields::ignore(Choices keys) {
    for (const std::string_view key : keys) {
        if (schema_) schema_->add(key, "", {});
        asked_.push_back(key);
    }
}

void Fields::accept_parent() {
    raw({"Parent", "The id of an asset of this kind to start from."}, shape_of(Json::Type::Text));
}

bool Fields::own_keys(const std::function<void()>& read) {
    const std::size_t first = asked_.size();
    loader_.leniently(read);

    bool has_any = false;
    for (const std::string_view key : std::span{asked_}.subspan(first)) {
        const Json* found = describing() ? nullptr : member(key);
        if (!found) continue;
        has_any = true;
        loader_.warn(found->key_span(), "game-spelling",
                     fmt::format("{} is Tickwell's own key, and the game ignores it", quote(key)));
    }
    return has_any;
}

void Fields::check_keys() {
    for (const Json* member : object_.children)
        if (std::ranges::find(asked_, member->key) == asked_.end() && !member->span.source->quiet)
            report_unknown(*member);
}

void Fields::report_unknown(const Json& member) {
    std::vector<std::string> candidates;
    for (const std::string_view key : asked_)
        if (keys_ == Keys::Closed || (is_slip(member.key, key) && !has(key))) candidates.emplace_back(key);
    if (candidates.empty() && keys_ == Keys::Open) return;
    const KeyHomes& homes = loader_.scratch<KeyHomes>();
    if (const auto home = homes.find(member.key); home != homes.end() && keys_ == Keys::Closed) {
        loader_.warn(member.key_span(), "misplaced-key",
                     fmt::format("{} does nothing here: it belongs {}", quote(member.key), home->second));
        return;
    }
    const std::string nearest = nearest_name(member.key, candidates);
    loader_.warn(member.key_span(), "unknown-key",
                 fmt::format("the key {} is unknown here, and ignored{}", quote(member.key), did_you_mean(nearest)),
                 nearest.empty() ? "" : json_string(nearest));
}

}  // namespace tickwell::detail
