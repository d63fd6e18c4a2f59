#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <tickwell/duration.hpp>

#include "pack/factory_call.hpp"
#include "pack/loader.hpp"
#include "pack/schema_builder.hpp"

namespace tickwell::detail {

struct Key {
    Key(const char* key) : name(key) {}
    Key(std::string_view key, std::string_view description, bool is_required = false)
        : name(key), doc(description), required(is_required) {}

    std::string_view name, doc;
    bool required = false;
};

inline Key required(std::string_view name, std::string_view doc) { return {name, doc, true}; }

/// Gives a value that stands for another, as a role's `{"Compute": ...}` does, its meaning.
class Resolver {
public:
    virtual ~Resolver() = default;
    virtual const Json& resolve(const Json& value) = 0;
};

/// One object's fields, as a module's reading function asks for them. That function is the only description of them:
/// run on a file it loads the values, and what it did not ask for is an unknown key; run on a SchemaBuilder it gets
/// the fallbacks, every callback is called once, and what it asked for is the schema.
///
/// A wrong value is reported to the Loader and the fallback returned, so that one pass finds every mistake.
class Fields {
public:
    using Read = std::function<void(Fields&)>;
    using Choices = std::initializer_list<std::string_view>;

    Fields(Loader& loader, const Json& object, Keys keys, Resolver* resolver = nullptr)
        : loader_(loader), object_(object), keys_(keys), resolver_(resolver) {}
    Fields(Loader& loader, SchemaBuilder& schema);

    [[nodiscard]] Loader& loader() const { return loader_; }
    [[nodiscard]] const Json& json() const { return object_; }
    [[nodiscard]] bool describing() const { return schema_ != nullptr; }
    [[nodiscard]] bool has(std::string_view key) const { return member(key) != nullptr; }
    /// The key's value if it is there, or else the object.
    [[nodiscard]] Span at(std::string_view key) const { return has(key) ? member(key)->span : object_.span; }
    /// For an object whose other keys turn out not to be Tickwell's to know.
    void leave_open() { keys_ = Keys::Open; }

    /// A value of any type, which `shape` describes.
    const Json* raw(const Key& key, const Shape& shape = {});
    /// The shape that `make` gives, when describing. Loading a file does not pay for it.
    template <class Make>
    [[nodiscard]] Shape shape(const Make& make) const {
        return describing() ? make() : Shape{};
    }
    [[nodiscard]] Shape shape_of(Json::Type type) const;
    const Json* value(const Key& key, Json::Type type);
    /// The items of a list, resolved.
    std::vector<const Json*> list(const Key& key, const Shape& item);
    std::vector<const Json*> texts(const Key& key);
    float number(const Key& key, float fallback = 0);
    int integer(const Key& key, int fallback, int lowest, int highest);
    Duration seconds(const Key& key, Duration fallback = {});
    bool boolean(const Key& key, bool fallback = false);
    std::string_view text(const Key& key, std::string_view fallback = {});
    /// `names` are the game's spellings in the enum's order; `synonyms` load too.
    template <class Enum>
    Enum choice(const Key& key, Enum fallback, Choices names, Choices synonyms = {}) {
        return choice(key, fallback, std::span{names}, synonyms);
    }
    template <class Enum>
    Enum choice(const Key& key, Enum fallback, std::span<const std::string_view> names, Choices synonyms = {}) {
        const auto index = choose(key, names, synonyms);
        return index ? static_cast<Enum>(*index) : fallback;
    }

    void object(const Key& key, Keys keys, const Read& read);
    void objects(const Key& key, Keys keys, const Read& read);
    /// An object whose keys are data. `read` asks the Fields that it is given for the Key that it is given.
    void entries(const Key& key, const std::function<void(Fields&, const Key&, const Span& key_span)>& read);
    /// Reads an object that `raw` or `list` gave.
    void nested(const Json& value, Keys keys, const Read& read);

    /// Names an object that may contain its own kind, and returns the shape that refers to it.
    Shape define(std::string_view name, Keys keys, const Read& read);
    /// When describing: `read` gives the further keys of an object whose `key` is `value`.
    void describe_case(std::string_view key, std::string_view value, const Read& read);

    /// Runs a host's factory on `object`, which is this one with its values resolved. If it refuses, that is an error
    /// and the result is empty.
    template <class T>
    T build(const std::function<T(const Node&)>& factory, const Json& object) {
        const std::any& built = run_factory(object, [&](const Node& node) {
            T made = factory(node);
            return made ? std::any{std::move(made)} : std::any{};
        });
        return built.has_value() ? std::any_cast<T>(built) : T{};
    }

    /// Takes keys that mean nothing to Tickwell, so that they are neither unknown nor near misses.
    void ignore(Choices keys);
    void accept_parent();
    /// Runs `read`, which asks for keys that are Tickwell's own, and warns that the game does not have them. Release 1
    /// passed over those, so a wrong value is only a warning. Returns whether the object has any.
    bool own_keys(const std::function<void()>& read);
    /// Reports `value` unless it has this type and is the same for every NPC.
    bool expect(const Json& value, Json::Type type);
    /// Reports the keys that nobody asked for.
    void check_keys();

private:
    [[nodiscard]] const Json* member(std::string_view key) const;
    [[nodiscard]] const Json& resolve(const Json& value) const { return resolver_ ? resolver_->resolve(value) : value; }
    std::optional<std::size_t> choose(const Key& key, std::span<const std::string_view> names, Choices synonyms);
    Shape describe(Keys keys, const Read& read);
    void report_unknown(const Json& member);
    const std::any& run_factory(const Json& object, const std::function<std::any(const Node&)>& factory);

    Loader& loader_;
    const Json& object_;
    Keys keys_ = Keys::Open;
    Resolver* resolver_ = nullptr;
    SchemaBuilder* schema_ = nullptr;
    /// In `entries`: the one member that is being read.
    const Json* entry_ = nullptr;
    std::vector<std::string_view> asked_;
};

/// For each key, where it is at home: "in a rule of Regenerating". It lets an unknown key be called misplaced.
struct KeyHomes : std::map<std::string_view, std::string_view> {};

}  // namespace tickwell::detail
