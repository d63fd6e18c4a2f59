#pragma once

#include "desk/held_pack.hpp"

namespace tickwell::workbench {

/// A JSON object from the page, whose members are texts, counts and lists of texts. One that is missing is empty.
class Request {
public:
    /// Throws Refusal if it is no such object.
    explicit Request(std::string_view json);

    [[nodiscard]] std::string text(const std::string& key) const;
    [[nodiscard]] std::vector<std::string> texts(const std::string& key) const;
    [[nodiscard]] std::optional<std::uint64_t> count(const std::string& key) const;
    /// The member `edits`, which alone is an object. In it, null deletes a file.
    [[nodiscard]] const HeldPack::Edits& edits() const { return edits_; }

private:
    class Handler;

    std::multimap<std::string, std::string> texts_;
    std::map<std::string, std::uint64_t> counts_;
    HeldPack::Edits edits_;
};

}  // namespace tickwell::workbench
