#pragma once

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <string>
#include <tickwell/result.hpp>

namespace tickwell::workbench {

/// Builds JSON text. A value is text, a number, a truth value, a Diagnostic, a function that writes members, or an
/// optional of one of these.
class JsonWriter {
public:
    template <class T>
    void value(const T& held) {
        if constexpr (std::is_same_v<T, bool>)
            writer_.Bool(held);
        else if constexpr (requires { held.has_value(); })
            held ? value(*held) : void(writer_.Null());
        else if constexpr (std::is_integral_v<T>)
            writer_.Int64(static_cast<std::int64_t>(held));
        else if constexpr (std::is_floating_point_v<T>)
            number(held);
        else if constexpr (std::is_same_v<T, Diagnostic>)
            diagnostic(held);
        else if constexpr (std::is_convertible_v<T, std::string_view>)
            text(held);
        else {
            writer_.StartObject();
            held();
            writer_.EndObject();
        }
    }

    template <class T>
    JsonWriter& member(std::string_view key, const T& held) {
        text(key);
        value(held);
        return *this;
    }

    /// A member whose text is not made printable, for a program that needs its very bytes. It must be UTF-8.
    JsonWriter& verbatim(std::string_view key, std::string_view held) {
        text(key);
        writer_.String(held.data(), static_cast<rapidjson::SizeType>(held.size()));
        return *this;
    }

    /// A member that lists an object for each item, whose members `write` gives.
    template <class Items, class Write>
    JsonWriter& objects(std::string_view key, const Items& items, const Write& write) {
        return list(key, items, [&](const auto& item) { value([&] { write(item); }); });
    }

    template <class Items>
    JsonWriter& list(std::string_view key, const Items& items) {
        return list(key, items, [&](const auto& item) { value(item); });
    }

    /// `write` adds any number of values for each item.
    template <class Items, class Write>
    JsonWriter& list(std::string_view key, const Items& items, const Write& write) {
        text(key);
        writer_.StartArray();
        for (const auto& item : items) write(item);
        writer_.EndArray();
        return *this;
    }

    [[nodiscard]] std::string str() const { return {buffer_.GetString(), buffer_.GetSize()}; }

private:
    void text(std::string_view held);
    void number(float held);
    void number(double held);
    void diagnostic(const Diagnostic& held);

    rapidjson::StringBuffer buffer_;
    rapidjson::Writer<rapidjson::StringBuffer> writer_{buffer_};
};

/// The text of the object whose members `write(JsonWriter&)` gives.
template <class Write>
std::string json_object(const Write& write) {
    JsonWriter json;
    json.value([&] { write(json); });
    return json.str();
}

}  // namespace tickwell::workbench
