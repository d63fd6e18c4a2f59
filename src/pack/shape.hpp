#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace tickwell::detail {

/// A part of a JSON Schema, or any other JSON value that is written out. Immutable and cheap to copy.
class Shape {
public:
    using Member = std::pair<std::string_view, Shape>;

    /// `true`, the schema that allows anything.
    Shape() = default;
    Shape(bool truth);
    Shape(int number);
    Shape(double number);
    Shape(std::string_view text);
    Shape(const char* text) : Shape(std::string_view{text}) {}

    static Shape object(std::span<const Member> members);
    static Shape object(std::initializer_list<Member> members) { return object(std::span{members}); }
    static Shape list(std::span<const Shape> items);
    static Shape list(std::initializer_list<Shape> items) { return list(std::span{items}); }

    static Shape of_type(std::string_view type) { return object({{"type", type}}); }
    static Shape list_of(const Shape& item) { return object({{"type", "array"}, {"items", item}}); }
    static Shape any_of(std::span<const Shape> shapes) { return object({{"anyOf", list(shapes)}}); }
    static Shape any_of(std::initializer_list<Shape> shapes) { return any_of(std::span{shapes}); }

    [[nodiscard]] std::string text() const;

private:
    struct Value;

    explicit Shape(Value value);

    std::shared_ptr<const Value> value_;
};

/// `text` in quotes, as it would stand in a file.
inline std::string json_string(std::string_view text) { return Shape{text}.text(); }

}  // namespace tickwell::detail
