#pragma once

#include <map>
#include <optional>
#include <string>

namespace tickwell::app {

/// The members of a client's JSON object that are text. It has no others that matter.
struct ClientMessage {
    /// Empty unless `text` is a JSON object.
    static std::optional<ClientMessage> parse(std::string_view text);

    [[nodiscard]] std::optional<std::string_view> operator[](const std::string& key) const;

    std::map<std::string, std::string> members;
};

}  // namespace tickwell::app
