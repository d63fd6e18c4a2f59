#pragma once

#include <string>
#include <vector>

namespace tickwell::workbench {

using Row = std::vector<std::string>;

/// Indented, printable lines with their columns lined up. `alignment` has `<` or `>` for each column.
std::string format_table(const std::vector<Row>& rows, std::string_view alignment);

}  // namespace tickwell::workbench
