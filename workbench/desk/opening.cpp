// How a pack comes onto the desk.
#include "desk/asking.hpp"

namespace tickwell::workbench {
namespace {

HeldPack& pack_named_by(const Asking& asking) {
    return asking.request.text("pack") == "base" ? asking.versions.base() : asking.versions.mod();
}

/// What fails in an archive is reported under the name that the user knows.
template <class T>
T or_refuse_at(Result<T> result, const std::string& file) {
    if (!result) throw Refusal{result.error().code, result.error().message, {file}};
    return std::move(result).value();
}

void read_wanted(const Asking& asking, PackSource& archive, HeldPack& pack) {
    const std::vector<std::string> wanted = pack.wanted();
    for (std::size_t done = 0; done < wanted.size(); ++done) {
        const std::string& path = wanted[done];
        pack.put(path, or_refuse_at(archive.read({path, pack.files().at(path).size}), pack.name() + "/" + path));
        asking.progress(done, wanted.size());
    }
}

}  // namespace

void ask_to_begin(const Asking& asking) {
    pack_named_by(asking) = {asking.request.text("name"), asking.request.text("pack") == "base"};
}

void ask_wanted(const Asking& asking) {
    asking.json.objects("wanted", pack_named_by(asking).wanted(),
                        [&](const std::string& path) { asking.json.verbatim("path", path); });
}

// An archive that is no pack is listed all the same, so that the user can be told what is in it.
void ask_to_unpack(const Asking& asking) {
    ask_to_begin(asking);
    HeldPack& pack = pack_named_by(asking);
    const std::shared_ptr<PackSource> archive = or_refuse_at(Pack{asking.request.text("archive")}.open(), pack.name());
    for (PackSource::File& file : or_refuse_at(archive->list(""), pack.name()))
        if (!file.path.empty() && !file.path.ends_with('/')) pack.list(std::move(file.path), file.size);
    try {
        read_wanted(asking, *archive, pack);
    } catch (const Refusal& refusal) {
        asking.json.member("fault", refusal.diagnostic);
    }
    asking.json.objects("files", pack.files(), [&](const auto& entry) {
        const auto& [path, file] = entry;
        asking.json.verbatim("path", path).member("size", file.size).member("isHeld", file.bytes.has_value());
    });
}

}  // namespace tickwell::workbench
