#include <fmt/format.h>
#include <zip.h>

#include <map>

#include "core/text.hpp"
#include "pack/sources.hpp"

namespace tickwell::detail {
namespace {

class Archive final : public PackSource {
public:
    explicit Archive(zip_t* archive) : archive_(archive, &zip_discard) {
        const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive, 0));
        for (zip_uint64_t index = 0; index < count; ++index) {
            zip_stat_t stat;
            if (zip_stat_index(archive, index, ZIP_FL_ENC_GUESS, &stat) != 0) continue;
            // As when unpacking, the last of two entries with one name wins.
            files_.insert_or_assign(tidy_path(stat.name), Stored{index, stat.size});
        }
    }

    Result<std::vector<File>> list(const std::string& folder) override {
        std::vector<File> all;
        if (folder.empty())
            for (const auto& [path, stored] : files_) all.push_back({path, stored.size});
        return all;
    }

    Result<std::string> read(const File& wanted) override {
        const auto& [path, size] = wanted;
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file{
            zip_fopen_index(archive_.get(), files_.at(path).index, 0), &zip_fclose};
        if (!file) return damaged(zip_strerror(archive_.get()));
        // libzip checks the CRC only at the end of the data, so ask for one byte more than there should be.
        std::string bytes(size + 1, '\0');
        std::size_t filled = 0;
        for (zip_int64_t got = 1; got > 0 && filled <= size; filled += static_cast<std::size_t>(got))
            if (got = zip_fread(file.get(), &bytes[filled], bytes.size() - filled); got < 0)
                return damaged(zip_file_strerror(file.get()));
        if (filled != size) return damaged("its size is not the one that the archive states");
        bytes.pop_back();
        return bytes;
    }

private:
    struct Stored {
        zip_uint64_t index, size;
    };

    static tl::unexpected<Diagnostic> damaged(std::string_view cause) {
        return failure("unreadable", fmt::format("this entry of the archive is damaged or cannot be read: {}", cause));
    }

    std::unique_ptr<zip_t, decltype(&zip_discard)> archive_;
    std::map<std::string, Stored> files_;
};

}  // namespace

Result<std::shared_ptr<PackSource>> open_archive(const std::filesystem::path& path) {
    int code = 0;
    if (zip_t* archive = zip_open(to_utf8(path).c_str(), ZIP_RDONLY, &code)) return std::make_shared<Archive>(archive);
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    return failure("unreadable",
                   fmt::format("a pack is a folder, or a whole .zip or .jar; this is neither ({})", cause),
                   {to_utf8(path)});
}

}  // namespace tickwell::detail
