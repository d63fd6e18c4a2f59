// What passes between a host's factory and the Nodes that it reads.
#pragma once

#include <string>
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
};

}  // namespace tickwell::detail
