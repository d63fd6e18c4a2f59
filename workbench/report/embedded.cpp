#include "report/embedded.hpp"

#include <map>

namespace tickwell::workbench {

std::string_view embedded(std::string_view path) {
    static const std::map<std::string_view, std::string_view> files{
#include "markup.inc"
#include "scripts.inc"
#include "starter.inc"
    };
    const auto found = files.find(path);
    return found == files.end() ? "" : found->second;
}

}  // namespace tickwell::workbench
