#pragma once

#include "server/transport.hpp"

namespace tickwell::app {

/// What a GET of this path gives. `metrics` is called only for /metrics.
std::optional<Page> page_at(std::string_view path, const Service& service, const std::function<std::string()>& metrics);

}  // namespace tickwell::app
