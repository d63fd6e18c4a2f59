#include "server/doorkeeper.hpp"

#include <fmt/format.h>

#include <random>

namespace tickwell::app {

std::string make_secret() {
    std::random_device source;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

bool is_well_formed_secret(std::string_view secret) {
    return secret.size() == 32 && secret.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool same_secret(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    unsigned difference = 0;
    for (std::size_t index = 0; index < a.size(); ++index)
        difference |= static_cast<unsigned char>(a[index] ^ b[index]);
    return difference == 0;
}

}  // namespace tickwell::app
