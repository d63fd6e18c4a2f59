#include "cluster/gate.hpp"

#include <fmt/format.h>

namespace tickwell::app {

void Gate::set_served_worlds(std::vector<std::string> names) {
    std::erase(names, world_);
    other_worlds_ = std::move(names);
}

std::set<std::string> Gate::player_names() {
    std::set<std::string> names;
    for (const auto& [uuid, entry] : residents_.ledger().entries)
        if (entry.is_player) names.insert(entry.local_name);
    return names;
}

std::function<Verdict()> Gate::knock(const Knock& knock) {
    const auto search = std::make_shared<Search>(Search{knock, {uuids_(), uuids_()}});
    return [this, search] { return go_on(*search); };
}

// Counting goes through every traveller, so it is done at most once a second.
bool Gate::has_room() {
    if (const SteadyTime now = std::chrono::steady_clock::now(); now >= next_count_) {
        const auto is_player = [](const auto& entry) { return entry.second.is_player; };
        players_ = static_cast<std::size_t>(std::ranges::count_if(residents_.ledger().entries, is_player));
        next_count_ = now + std::chrono::seconds{1};
    }
    return players_ < server_limits::players;
}

void Gate::inquire(Search& search) {
    Courier::Inquiry inquiry{hash_secret(search.knock.secret), std::nullopt};
    if (has_room() || search.knock.is_admin)
        inquiry.newcomer = Traveller{.uuid = search.new_uuid, .secret_hash = hash_secret(search.knock.new_secret)};
    search.awaited = courier_.locate(std::move(inquiry));
}

Verdict Gate::judge_own_row(const Search& search, const Traveller& row) {
    const auto entry = residents_.ledger().entries.find(row.uuid);
    const bool has_come = entry != residents_.ledger().entries.end() && entry->second.move >= row.move;
    if (!has_come) {
        const Diagnostic* cause = residents_.why_stuck(row.uuid);
        return verdict::Waiting{cause ? cause->message : ""};
    }
    if (const auto entity = session_.world().find(row.uuid))
        return verdict::Admitted{entry->second.local_name, search.knock.secret, *entity, search.is_new};

    // It was despawned. The next checkpoint marks its row gone, and then it gets a new entity.
    if (!entry->second.is_leaving) checkpoints_.hurry(std::chrono::seconds{1});
    return verdict::Waiting{};
}

Verdict Gate::go_on(Search& search) {
    using namespace std::chrono_literals;
    const SteadyTime now = std::chrono::steady_clock::now();
    if (search.awaited.valid() && search.awaited.wait_for(0s) == std::future_status::ready) {
        search.found = search.awaited.get();
        search.next_inquiry = now + 500ms;
        if (search.found->is_new) search.knock.secret = search.knock.new_secret;
        search.is_new = search.is_new || search.found->is_new;
    }

    Verdict verdict = verdict::Waiting{};
    if (search.found) {
        const std::optional<Traveller>& row = search.found->row;
        if (!row) return verdict::NoRoom{};
        if (!search.found->address.empty()) return verdict::Elsewhere{row->world, search.found->address};
        verdict = row->world == world_
                      ? judge_own_row(search, *row)
                      : verdict::Waiting{fmt::format("{} is in the world {}, which is down", row->name, row->world)};
    }
    if (std::holds_alternative<verdict::Waiting>(verdict) && !search.awaited.valid() && now >= search.next_inquiry)
        inquire(search);
    return verdict;
}

}  // namespace tickwell::app
