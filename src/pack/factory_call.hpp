// What passes between a host's factory and the Nodes that it reads.
#pragma once

#include <any>
#include <string>
#include <tickwell/node.hpp>
#include <vector>

#include "core/text.hpp"
#include "pack/json.hpp"

namespace tickwell::detail {

/// Thrown by a Node, and caught where the factory was called.
struct NodeError : UsageError {
    NodeError(const Span& at, std::string why)
        : UsageError(to_string(at.diagnostic(Severity::Error, "bad-value", why))), where(at), message(std::move(why)) {}

    Span where;
    std::string message;
};

/// The stats' ids by StatId. The stats module leaves it with the Loader.
struct StatIndices {
    const Names* ids = nullptr;
};

struct FactoryCall {
    const Json* object;
    /// The ids of the stats that have a file, and of all that have an index.
    const Names *stat_files, *stat_indices;
    /// A Node that outlasts the call may be read on any thread, and so notes nothing.
    bool running = true;
    bool listed_children = false;
    /// The keys of `object` that the factory asked for.
    std::vector<std::string> asked{};
    std::vector<std::pair<std::string, StatId>> named_stats{};
};

/// What one call of a factory came to. Assets that are built again from the same files, with their stats in another
/// order, take this in place of a second call.
struct FactoryOutcome {
    Span where;
    /// Empty if the factory refused, or returned nothing.
    std::any built{};
    std::optional<NodeError> refusal{};
    /// Whether keys that it did not ask for may still matter to it.
    bool open = false;
    std::vector<std::string> asked{};
    std::vector<std::pair<std::string, StatId>> named_stats{};
    /// If it was taken over: the assets that the Nodes which it kept point into.
    std::shared_ptr<const void> home{};
};

}  // namespace tickwell::detail
