#pragma once

#include "check/inventory.hpp"

// The file that `tickwell names` writes. docs/reference/check.md has its form.

namespace tickwell::detail {

/// `file` is its name, for messages.
Result<> read_names_file(const std::string& file, std::string_view text, Inventory& inventory);

}  // namespace tickwell::detail
