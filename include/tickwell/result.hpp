// How Tickwell reports trouble. Bad input comes back as a Result; misuse of the API throws UsageError.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <type_traits>
#include <utility>

namespace tickwell {

/// A place in a file. Lines and columns count from 1, columns in characters; 0 means "the whole file".
struct Location {
    std::string file{};
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

enum class Severity : std::uint8_t { Note, Warning, Error };

/// A message for a person, with a stable `code` for programs.
struct Diagnostic {
    Severity severity = Severity::Error;
    std::string code{};
    std::string message{};
    Location where{};
    /// The offending text, and what stands before and after it on its line. Long lines are cut.
    std::string before{}, offending{}, after{};
    /// What to write in place of `offending`, where that is known.
    std::string fix{};
};

/// `FILE:LINE:COLUMN: error: message [code]`, safe to print on a terminal.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);

/// `text` with control characters and invalid UTF-8 written as escapes, so that it cannot drive a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// Whether two ids are equal, ignoring letter case and how accents are composed.
[[nodiscard]] bool same_id(std::string_view a, std::string_view b);

/// The name that `typed` is most likely a slip for, or an empty string if none is close.
[[nodiscard]] std::string nearest_name(std::string_view typed, std::span<const std::string> names);

/// The one exception that Tickwell throws: for a dead handle, a NaN, a structural change during iteration and the
/// like. The call that throws it has changed nothing.
class UsageError : public std::logic_error {
public:
    using std::logic_error::logic_error;
};

/// A value, or the reason why there is none.
template <class T = void>
class [[nodiscard]] Result : public tl::expected<T, Diagnostic> {
public:
    using tl::expected<T, Diagnostic>::expected;

    /// The value. Throws UsageError, with the diagnostic as its text, if there is none.
    decltype(auto) value() const& {
        require_value();
        if constexpr (!std::is_void_v<T>) return **this;
    }
    T value() && {
        require_value();
        if constexpr (!std::is_void_v<T>) return std::move(**this);
    }

private:
    void require_value() const {
        if (!this->has_value()) throw UsageError(to_string(this->error()));
    }
};

}  // namespace tickwell
