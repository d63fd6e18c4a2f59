// A connection between two programs, through standard input and output. Both use only what release 1's headers have.
#pragma once

#include <iostream>
#include <optional>
#include <tickwell/tickwell.hpp>

namespace relay {

inline void send(const std::string& message) { std::cout << message.size() << '\n' << message << std::flush; }

/// Empty once the other side has ended.
inline std::optional<std::string> receive() {
    std::size_t size = 0;
    if (!(std::cin >> size) || std::cin.get() != '\n') return std::nullopt;
    std::string message(size, '\0');
    std::cin.read(message.data(), static_cast<std::streamsize>(size));
    return message;
}

}  // namespace relay
