#include "pack/shape.hpp"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <variant>
#include <vector>

namespace tickwell::detail {

// RapidJSON 1.1 writes the text. Its own tree does not compile with Clang 19.
struct Shape::Value {
    using List = std::vector<Shape>;
    using Object = std::vector<std::pair<std::string, Shape>>;
    using Writer = rapidjson::Writer<rapidjson::StringBuffer>;

    static void write(Writer& out, bool truth) { out.Bool(truth); }
    static void write(Writer& out, int number) { out.Int(number); }
    static void write(Writer& out, double number) { out.Double(number); }
    static void write(Writer& out, const std::string& text) {
        out.String(text.c_str(), static_cast<rapidjson::SizeType>(text.size()));
    }
    static void write(Writer& out, const List& items) {
        out.StartArray();
        for (const Shape& item : items) write(out, item);
        out.EndArray();
    }
    static void write(Writer& out, const Object& members) {
        out.StartObject();
        for (const auto& [key, member] : members) {
            write(out, key);
            write(out, member);
        }
        out.EndObject();
    }
    static void write(Writer& out, const Shape& shape) {
        if (!shape.value_) return write(out, true);
        std::visit([&](const auto& held) { write(out, held); }, shape.value_->held);
    }

    std::variant<bool, int, double, std::string, List, Object> held;
};

Shape::Shape(Value value) : value_(std::make_shared<const Value>(std::move(value))) {}
Shape::Shape(bool truth) : Shape(Value{truth}) {}
Shape::Shape(int number) : Shape(Value{number}) {}
Shape::Shape(double number) : Shape(Value{number}) {}
Shape::Shape(std::string_view text) : Shape(Value{std::string{text}}) {}

Shape Shape::object(std::span<const Member> members) {
    return Shape{Value{Value::Object{members.begin(), members.end()}}};
}
Shape Shape::list(std::span<const Shape> items) { return Shape{Value{Value::List{items.begin(), items.end()}}}; }

std::string Shape::text() const {
    rapidjson::StringBuffer buffer;
    Value::Writer out{buffer};
    Value::write(out, *this);
    return {buffer.GetString(), buffer.GetSize()};
}

}  // namespace tickwell::detail
