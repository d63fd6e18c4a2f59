#include "desk/held_pack.hpp"

#include <tickwell/check.hpp>

#include "base/refusal.hpp"

namespace tickwell::workbench {

class HeldPack::Source : public PackSource {
public:
    Source(const HeldPack& pack, const Edits& edits, bool lists_unread)
        : files_(pack.files_), edits_(edits), lists_unread_(lists_unread) {}

    Result<std::vector<File>> list(const std::string& folder) override {
        std::vector<File> all;
        if (!folder.empty()) return all;
        for (const auto& [path, file] : files_)
            if (!edits_.contains(path) && (lists_unread_ || file.bytes)) all.push_back({path, file.size});
        for (const auto& [path, text] : edits_)
            if (text) all.push_back({path, text->size()});
        return all;
    }

    Result<std::string> read(const File& file) override {
        const auto edit = edits_.find(file.path);
        const std::optional<std::string>& bytes = edit == edits_.end() ? files_.at(file.path).bytes : edit->second;
        if (bytes) return *bytes;
        return tl::unexpected{
            Diagnostic{Severity::Error, "unreadable",
                       "this file was not needed when the mod was opened: download the mod, and open that"}};
    }

private:
    const std::map<std::string, HeldPack::File>& files_;
    const Edits& edits_;
    bool lists_unread_;
};

Pack HeldPack::pack_of(std::shared_ptr<PackSource> source) const {
    Pack pack = Pack::from_source(name_, std::move(source));
    pack.base = is_base_;
    return pack;
}

Pack HeldPack::with(const Edits& edits, bool lists_unread) const {
    return pack_of(std::make_shared<Source>(*this, edits, lists_unread));
}

// Only the library knows which files it reads. So it is given the pack with every file blank, and we note what it asks
// for. It tests the limits on the listed sizes first, and so a pack that is past them is never unpacked.
std::vector<std::string> HeldPack::wanted() const {
    struct Blanks final : Source {
        using Source::Source;
        Result<std::string> read(const File& file) override {
            asked.push_back(file.path);
            return std::string(static_cast<std::size_t>(file.size), ' ');
        }
        std::vector<std::string> asked;
    };
    const Edits none;
    const auto blanks = std::make_shared<Blanks>(*this, none, true);
    if (is_base_)
        or_refuse(CheckBases::read({pack_of(blanks)}));
    else
        or_refuse(check_report({pack_of(blanks)}));
    return std::move(blanks->asked);
}

}  // namespace tickwell::workbench
