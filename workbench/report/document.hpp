#pragma once

#include "base/json_writer.hpp"
#include "base/table.hpp"
#include "base/text.hpp"

namespace tickwell::workbench {

/// Tables and words that a terminal and a page both show, and charts that only the page does.
struct Document {
    struct Histogram {
        std::string title;
        std::vector<std::string> labels;
        std::vector<std::uint64_t> counts;
    };
    /// Answers against a number, each with the interval that it is known to.
    struct Curves {
        struct Point {
            double x, y, low, high;
        };
        struct Line {
            std::string label;
            std::vector<Point> points{};
        };

        std::string title, x_label;
        std::vector<Line> lines{};
    };
    struct Part {
        std::string title;
        /// The first has the headings. `alignment` is as for format_table.
        std::vector<Row> rows{};
        std::string alignment{};
        std::vector<std::string> remarks{};
        std::vector<Histogram> histograms{};
        std::vector<Curves> curves{};
    };

    std::string title, summary;
    /// One with nothing but headings is not shown.
    std::vector<Part> parts{};
};

/// As printable lines.
std::string document_text(const Document& document, Palette palette);
/// As the members that web/reports/ draws.
void write_document(JsonWriter& json, const Document& document);
/// As one HTML file.
std::string document_page(const Document& document);

}  // namespace tickwell::workbench
