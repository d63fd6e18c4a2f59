#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tickwell/duration.hpp>
#include <tickwell/result.hpp>
#include <vector>

namespace tickwell {

namespace detail {
struct Json;
struct FactoryCall;
}  // namespace detail

/// A stat's index. Look it up once with Assets::find_stat and keep it.
enum class StatId : std::uint32_t {};

/// A read-only value in an asset file, or the absence of one (`null` counts as absent). It lasts as long as its Assets.
///
/// Asking for the wrong type, or for an absent value with no fallback, throws UsageError. In a Registry's factory
/// that becomes an error of the asset, with its file and line, so a factory needs no checks of its own. Keys that it
/// does not ask for are reported as Tickwell's own types report them, unless it lists the `children` or keeps a Node.
class Node {
public:
    Node() = default;
    explicit Node(const detail::Json* value, std::shared_ptr<detail::FactoryCall> call = {})
        : value_(value), call_(std::move(call)) {}

    /// Whether there is a value.
    explicit operator bool() const { return value_ != nullptr; }
    /// A member of this object.
    [[nodiscard]] Node operator[](std::string_view key) const;
    /// The items of this list, or the members of this object, in file order. None if absent.
    [[nodiscard]] std::vector<Node> children() const;
    /// This member's key in its object.
    [[nodiscard]] std::string_view key() const;

    [[nodiscard]] double number(std::optional<double> fallback = {}) const;
    [[nodiscard]] bool boolean(std::optional<bool> fallback = {}) const;
    [[nodiscard]] std::string text(std::optional<std::string_view> fallback = {}) const;
    /// A number of seconds, 0 or more.
    [[nodiscard]] Duration seconds(std::optional<Duration> fallback = {}) const;

    /// The stat that this text names. Only while a factory runs.
    [[nodiscard]] StatId stat() const;

    [[nodiscard]] Location where() const;
    /// Refuses this value, with a message for the file's author.
    [[noreturn]] void reject(const std::string& message) const;

private:
    friend struct detail::Json;

    const detail::Json* value_ = nullptr;
    const detail::Json* owner_ = nullptr;
    std::string absent_key_;
    std::shared_ptr<detail::FactoryCall> call_;
};

}  // namespace tickwell
