// A saved struct lists its fields once, in `void fields(auto& io) { io(a, b); }`, for both writing and reading.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <span>
#include <tickwell/save.hpp>
#include <vector>

#include "core/byte_io.hpp"
#include "ecs/entity_table.hpp"

namespace tickwell::detail {

/// An enum's field. Reading refuses a value past `last`.
template <class Enum>
struct UpTo {
    Enum& value;
    Enum last;
};
template <class Enum>
UpTo(Enum&, Enum) -> UpTo<Enum>;

void list_fields(auto& io, Diagnostic& found) {
    io(UpTo{found.severity, Severity::Error}, found.code, found.message, found.where.file, found.where.line,
       found.where.column, found.before, found.offending, found.after, found.fix);
}

/// One module's section while it is written.
class Saving {
public:
    Saving(ByteWriter& out, std::span<const Slot> saved, bool is_world)
        : slots(saved), whole_world(is_world), out_(out) {}

    template <class... Fields>
    void operator()(Fields&&... fields) {
        (put(fields), ...);
    }

    /// How a list that is not by entity refers to one. Empty if it is not being saved.
    [[nodiscard]] std::optional<std::uint32_t> position(Slot slot) const {
        const auto found = std::ranges::lower_bound(slots, slot);
        return found != slots.end() && *found == slot ? std::optional{static_cast<std::uint32_t>(found - slots.begin())}
                                                      : std::nullopt;
    }

    /// In rising order.
    std::span<const Slot> slots;
    bool whole_world;
    /// A client is not sent the host's components, which may well be secrets.
    bool with_host = true;

private:
    template <class T>
    void put(const T& value) {
        if constexpr (std::is_floating_point_v<T>)
            out_.fixed(value);
        else if constexpr (std::is_unsigned_v<T>)
            out_.varint(value);
        else if constexpr (std::is_signed_v<T>)
            out_.varint(static_cast<std::uint64_t>(value) << 1U ^
                        static_cast<std::uint64_t>(std::int64_t{value} >> 63));
        else
            const_cast<T&>(value).fields(*this);
    }
    void put(Duration value) { put(value.count()); }
    void put(const std::string& value) { out_.text(value); }
    void put(Entity value) { (*this)(value.index, value.generation); }
    void put(const Diagnostic& value) { list_fields(*this, const_cast<Diagnostic&>(value)); }
    void put(Uuid value) {
        out_.fixed(value.high);
        out_.fixed(value.low);
    }
    template <class Enum>
    void put(const UpTo<Enum>& field) {
        out_.varint(static_cast<std::uint64_t>(field.value));
    }
    template <class A, class B>
    void put(const std::pair<A, B>& value) {
        (*this)(value.first, value.second);
    }
    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) put(*value);
    }
    template <class T>
    void put(const std::vector<T>& values) {
        out_.varint(values.size());
        for (const T& value : values) put(value);
    }

    ByteWriter& out_;
};

/// One module's section while it is read.
class Loading {
public:
    Loading(std::string_view bytes, std::span<const Slot> rows, bool is_world)
        : slots(rows), whole_world(is_world), in_(bytes) {}

    template <class... Fields>
    void operator()(Fields&&... fields) {
        (get(fields), ...);
    }
    template <class T>
    T read() {
        T value{};
        get(value);
        return value;
    }
    [[nodiscard]] Slot slot_at(std::uint32_t position) const {
        require_sound(position < slots.size(), "it refers to an entity that it does not have");
        return slots[position];
    }
    void finish() const { in_.finish(); }

    /// Of the entities, in the order of their rows.
    std::span<const Slot> slots;
    bool whole_world;

private:
    template <class T>
    void get(T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            value = in_.fixed<T>();
        } else if constexpr (std::is_integral_v<T>) {
            const std::uint64_t bits = in_.varint();
            require_sound(sizeof(T) == 8 || bits >> (std::numeric_limits<T>::digits + std::is_signed_v<T>) % 64 == 0,
                          "a number is out of range");
            value = static_cast<T>(std::is_signed_v<T> ? bits >> 1U ^ (0 - (bits & 1U)) : bits);
        } else {
            value.fields(*this);
        }
    }
    void get(Duration& value) {
        value = Duration{read<std::int64_t>()};
        require_sound(value >= -max_duration && value <= max_duration, "a duration is out of range");
    }
    void get(std::string& value) { value = in_.text(); }
    void get(Entity& value) { (*this)(value.index, value.generation); }
    void get(Diagnostic& value) { list_fields(*this, value); }
    void get(Uuid& value) { value = {in_.fixed<std::uint64_t>(), in_.fixed<std::uint64_t>()}; }
    template <class Enum>
    void get(UpTo<Enum>& field) {
        field.value = static_cast<Enum>(read<std::uint8_t>());
        require_sound(field.value <= field.last, "a choice is out of range");
    }
    template <class A, class B>
    void get(std::pair<A, B>& value) {
        (*this)(value.first, value.second);
    }
    template <class T>
    void get(std::optional<T>& value) {
        if (!read<bool>())
            value.reset();
        else
            get(value ? *value : value.emplace());
    }
    /// It grows as items arrive, so a false count costs nothing.
    template <class T>
    void get(std::vector<T>& values) {
        values.clear();
        for (std::size_t count = in_.count(); count > 0; --count) get(values.emplace_back());
    }

    ByteReader in_;
};

}  // namespace tickwell::detail
