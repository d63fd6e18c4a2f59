#include "report/document.hpp"

#include "report/html.hpp"

namespace tickwell::workbench {
namespace {

void write_part(JsonWriter& json, const Document::Part& part) {
    json.member("title", part.title).member("alignment", part.alignment).list("remarks", part.remarks);
    json.objects("rows", part.rows, [&](const Row& row) { json.list("cells", row); });
    json.objects("histograms", part.histograms, [&](const Document::Histogram& histogram) {
        json.member("title", histogram.title).list("labels", histogram.labels).list("counts", histogram.counts);
    });
    json.objects("curves", part.curves, [&](const Document::Curves& curves) {
        json.member("title", curves.title).member("xLabel", curves.x_label);
        json.objects("lines", curves.lines, [&](const Document::Curves::Line& line) {
            json.member("label", line.label).objects("points", line.points, [&](const Document::Curves::Point& point) {
                json.member("x", point.x).member("y", point.y).member("low", point.low).member("high", point.high);
            });
        });
    });
}

}  // namespace

std::string document_text(const Document& document, Palette palette) {
    std::string text = palette.styled(Style::Bold, document.title) + ": " + printable_lines(document.summary);
    for (const Document::Part& part : document.parts) {
        if (part.rows.size() < 2 && part.remarks.empty()) continue;
        text += "\n" + palette.styled(Style::Bold, part.title) + "\n";
        if (part.rows.size() > 1) text += format_table(part.rows, part.alignment);
        for (const std::string& remark : part.remarks) text += "  " + printable(remark) + "\n";
    }
    return text;
}

void write_document(JsonWriter& json, const Document& document) {
    json.member("kind", "document").member("title", document.title).member("summary", document.summary);
    json.objects("parts", document.parts, [&](const Document::Part& part) { write_part(json, part); });
}

std::string document_page(const Document& document) {
    return html_page(document.title, json_object([&](JsonWriter& json) { write_document(json, document); }));
}

}  // namespace tickwell::workbench
