#include "server/listing.hpp"

#include "base/json_writer.hpp"

namespace tickwell::app {

Listing::Listing(std::string search, std::size_t page, std::size_t page_size)
    : search_(std::move(search)), lower_search_(lower_case(search_)), page_(page), page_size_(page_size) {}

bool Listing::matches(const World& world, Entity entity, const std::string& name) const {
    const auto has_it = [&](const std::string& text) {
        return lower_case(text).find(lower_search_) != std::string::npos;
    };
    return has_it(name) || has_it(world.actor(entity).is_player() ? "player" : world.npc(entity).role());
}

bool Listing::update(const World& world, std::size_t most) {
    const auto now = std::chrono::steady_clock::now();
    if (!is_walking_ && now < next_walk_ && world.size() == result_.total) return false;

    const auto visit = [&](Uuid uuid, const auto& name) {
        const std::optional<Entity> entity = world.find(uuid);
        if (!entity) return;
        ++growing_.named;
        if (!search_.empty() && !matches(world, *entity, name())) return;
        if (growing_.matches++ / page_size_ == page_) growing_.entities.emplace_back(name(), uuid);
    };
    if (!is_walking_) growing_.total = world.size();
    is_walking_ = !walk_.step(world.resource<Cast>(), most, visit);
    if (is_walking_) return false;

    // A role may change, or one entity take another's place, while their number stays.
    next_walk_ = now + std::chrono::seconds{2};
    const bool is_news = !std::exchange(has_result_, true) || growing_ != result_;
    result_ = std::exchange(growing_, {});
    return is_news;
}

std::string Listing::message() const {
    return json_object([&](JsonWriter& json) {
        json.member("type", "list").verbatim("search", search_).member("page", page_).member("pageSize", page_size_);
        json.member("matches", result_.matches).member("named", result_.named).member("total", result_.total);
        json.list("names", result_.entities, [&](const NamedEntity& entity) { json.value(entity.first); });
    });
}

}  // namespace tickwell::app
