#include "base/table.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace tickwell::workbench {

std::string format_table(const std::vector<Row>& rows, std::string_view alignment) {
    std::vector<std::size_t> widths(alignment.size());
    for (const Row& row : rows)
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], display_width(printable(row[column])));
    std::string text;
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string cell = printable(row[column]), padding(widths[column] - display_width(cell), ' ');
            text += "  " + (alignment[column] == '>' ? padding + cell : cell + padding);
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

}  // namespace tickwell::workbench
