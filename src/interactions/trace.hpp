#pragma once

#include <map>

#include "ecs/entity_table.hpp"
#include "interactions/program.hpp"

namespace tickwell::detail {

/// The steps that one press has reached.
struct Trace {
    using Index = std::uint32_t;
    static constexpr Index none = ~Index{0};
    static constexpr std::size_t most_nodes = 2000;

    struct Node {
        const Step* step;
        Index within;
        std::string_view via;
        Duration began, ended{};
        TracedStep::Outcome outcome = TracedStep::Outcome::Running;
        std::optional<Entity> hit{};
        std::string failure{};
    };

    /// Returns `none` once it is full.
    Index add(const Node& node) {
        if (nodes.size() == most_nodes) {
            ++left_out;
            return none;
        }
        nodes.push_back(node);
        return static_cast<Index>(nodes.size() - 1);
    }
    void close(Index index, Duration moment, TracedStep::Outcome outcome) {
        if (index == none || nodes[index].outcome != TracedStep::Outcome::Running) return;
        nodes[index].ended = moment;
        nodes[index].outcome = outcome;
    }

    std::vector<Node> nodes;
    std::size_t left_out = 0;
};

/// The last press of each button, for explain_press. It is not state.
class Traces {
public:
    static constexpr std::size_t most_entities = 1000;

    explicit Traces(bool wanted) : wanted_(wanted) {}

    /// Null if this press is not to be kept.
    std::shared_ptr<Trace> begin(Slot slot, Button button) {
        if (!wanted_ || (by_entity_.size() == most_entities && !by_entity_.contains(slot))) return nullptr;
        return by_entity_[slot].at(static_cast<std::size_t>(button)) = std::make_shared<Trace>();
    }
    [[nodiscard]] const Trace* last(Slot slot, Button button) const {
        const auto found = by_entity_.find(slot);
        return found == by_entity_.end() ? nullptr : found->second.at(static_cast<std::size_t>(button)).get();
    }
    void release(Slot slot) { by_entity_.erase(slot); }

private:
    bool wanted_;
    /// Shared, since the forks of one press may run on after the next.
    std::map<Slot, std::array<std::shared_ptr<Trace>, button_names.size()>> by_entity_;
};

}  // namespace tickwell::detail
