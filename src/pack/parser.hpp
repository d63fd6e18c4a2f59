#pragma once

#include <tickwell/result.hpp>

#include "pack/findings.hpp"
#include "pack/json.hpp"

namespace tickwell::detail {

/// Parses a file whose top is an object, and indexes its lines. Comments, trailing commas and a byte-order mark are
/// allowed, and keys that start with `$` are dropped. Each value spends one of `budget`; at 0 the parse fails.
Result<const Json*> parse_json(Source& source, Arena& arena, Findings& findings, std::size_t& budget);

}  // namespace tickwell::detail
