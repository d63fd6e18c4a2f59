#pragma once

#include <string_view>

namespace tickwell::workbench {

/// A file under web/ or starter/ that was built into the program. Empty if there is none.
std::string_view embedded(std::string_view path);

}  // namespace tickwell::workbench
