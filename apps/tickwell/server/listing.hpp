#pragma once

#include <chrono>

#include "server/cast_walk.hpp"
#include "server/sight.hpp"

namespace tickwell::app {

/// One page of the entities whose name or role has some text in it, and how many there are.
class Listing {
public:
    /// Pages count from 0.
    Listing(std::string search, std::size_t page, std::size_t page_size);

    /// Looks at up to `most` more names, if it is time to look again. Returns whether it has a new result.
    bool update(const World& world, std::size_t most);

    [[nodiscard]] const std::vector<NamedEntity>& entities() const { return result_.entities; }
    /// The JSON message that has the result.
    [[nodiscard]] std::string message() const;

private:
    struct Result {
        std::vector<NamedEntity> entities;
        std::size_t matches = 0, named = 0, total = 0;

        friend bool operator==(const Result&, const Result&) = default;
    };

    [[nodiscard]] bool matches(const World& world, Entity entity, const std::string& name) const;

    std::string search_, lower_search_;
    std::size_t page_, page_size_;
    CastWalk walk_;
    Result result_, growing_;
    bool is_walking_ = false, has_result_ = false;
    std::chrono::steady_clock::time_point next_walk_;
};

}  // namespace tickwell::app
