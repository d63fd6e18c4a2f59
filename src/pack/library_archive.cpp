// A Library as bytes, so that a recording does not depend on files that may since have changed.
#include "pack/library.hpp"
#include "pack/limits.hpp"
#include "pack/parser.hpp"
#include "save/archive.hpp"

namespace tickwell::detail {
namespace {

/// A recording may hold as much as this many packs at their limits.
constexpr std::size_t full_packs = 4;

struct PackedFile {
    AssetKind kind{};
    std::string id, name, text;
    bool quiet = false;
    std::size_t pack = 0;

    void fields(auto& io) { io(UpTo{kind, asset_kinds.back().kind}, id, name, text, quiet, pack); }
};

struct PackedLibrary {
    LoadOptions options;
    std::size_t bases = 0;
    std::uint64_t fingerprint = 0;
    /// So many follow, in the order of their shelves.
    std::size_t files = 0;

    void fields(auto& io) { io(options.built_in, options.life, options.stat_order, bases, fingerprint, files); }
};

}  // namespace

std::string Library::pack_up() const {
    PackedLibrary packed{options_, bases_, fingerprint_};
    for (const KindInfo& kind : asset_kinds) packed.files += shelf(kind.kind).files.size();
    ByteWriter bytes;
    Saving out{bytes, {}, false};
    out(packed);
    for (const KindInfo& kind : asset_kinds)
        for (const AssetFile& file : shelf(kind.kind).files)
            out(PackedFile{kind.kind, file.id, file.source->name, file.source->text, file.source->quiet, file.pack});
    return std::move(bytes).take();
}

std::shared_ptr<const Library> Library::unpack(std::string_view bytes) {
    Loading in{bytes, {}, false};
    auto packed = in.read<PackedLibrary>();
    require_sound(packed.files <= full_packs * limits::pack_files, "its packs have too many files");
    std::size_t budget = full_packs * limits::pack_values;
    auto library = std::make_shared<Library>(LoadOptions{.built_in = false});
    for (std::size_t count = 0; count < packed.files; ++count) {
        auto file = in.read<PackedFile>();
        Source& source = library->sources_.emplace_back(Source{std::move(file.name), std::move(file.text), file.quiet});
        const Result<const Json*> root = parse_json(source, library->arena_, library->findings_, budget);
        require_sound(budget > 0, "its packs have too many values");
        library->shelve(file.kind, {file.id, &source, root.value_or(nullptr),
                                    root ? std::nullopt : std::optional{root.error()}, file.pack});
    }
    require_sound(library->shelf(AssetKind::Stat).files.size() <= limits::stats &&
                      packed.options.stat_order.size() <= limits::stats,
                  "it has too many stats");
    library->options_ = std::move(packed.options);
    library->bases_ = packed.bases;
    library->fingerprint_ = packed.fingerprint;
    return library;
}

}  // namespace tickwell::detail
