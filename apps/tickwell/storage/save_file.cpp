#include "storage/save_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <fstream>

#include "files/replace_file.hpp"
#include "system/workbench.hpp"

namespace tickwell::app {
namespace {

/// The letters of SQLite's application id.
constexpr std::string_view application = "Tkwl";
constexpr int file_format = 1;

/// Looks at the header without SQLite, which might recover or lock a stranger's database.
void require_ours(const std::filesystem::path& path) {
    std::string header(72, '\0');
    std::ifstream file{path, std::ios::binary};
    if (std::error_code error; !is_regular_file(path, error) || !file)
        throw Refusal{"unreadable",
                      exists(path, error) ? "this is not a file that can be read" : "there is no such save file",
                      {path.string()}};
    const bool whole = static_cast<bool>(file.read(header.data(), static_cast<std::streamsize>(header.size())));
    if (header.starts_with("SQLite format 3") && header.ends_with(application)) return;
    throw Refusal{"not-a-save",
                  whole ? "this is not a Tickwell save, and was left alone"
                        : "this is not a Tickwell save, or is one that is cut short; it was left alone",
                  {path.string()}};
}

class Database {
public:
    using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

    /// `name` is for messages.
    Database(const std::filesystem::path& path, std::string name) : name_(std::move(name)) {
        sqlite3* opened = nullptr;
        // An absolute path is never taken for `:memory:` or a URI.
        const int status = sqlite3_open_v2(absolute(path).c_str(), &opened, SQLITE_OPEN_READWRITE, nullptr);
        handle_.reset(opened);
        check(status);
        sqlite3_busy_timeout(opened, 5000);
        execute("PRAGMA trusted_schema = OFF; PRAGMA synchronous = EXTRA");
        if (const std::int64_t format = numbers("PRAGMA user_version").at(0); format > file_format)
            throw Refusal{"newer-save",
                          fmt::format("this save file has format {}, and this Tickwell reads up to {}: use a newer one",
                                      format, file_format),
                          {name_}};
    }

    void execute(const std::string& sql) { check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr)); }

    Statement prepare(const std::string& sql) {
        sqlite3_stmt* statement = nullptr;
        check(sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &statement, nullptr));
        return {statement, &sqlite3_finalize};
    }

    std::vector<std::int64_t> numbers(const std::string& sql) {
        std::vector<std::int64_t> found;
        for (const Statement query = prepare(sql); check(sqlite3_step(query.get())) == SQLITE_ROW;)
            found.push_back(sqlite3_column_int64(query.get(), 0));
        return found;
    }

    std::vector<std::int64_t> checkpoints() {
        return numbers("SELECT number FROM checkpoints ORDER BY number DESC LIMIT 100");
    }

    int check(int status) {
        if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return status;
        const bool damaged = status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR;
        throw Refusal{damaged ? "damaged-save" : "unwritable",
                      fmt::format("{}: {}", damaged ? "this save is damaged or cut short" : "cannot use this save file",
                                  sqlite3_errmsg(handle_.get())),
                      {name_}};
    }

private:
    std::string name_;
    std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_{nullptr, &sqlite3_close};
};

void append(Database database, std::string_view snapshot) {
    database.execute("BEGIN IMMEDIATE");
    const Database::Statement insert = database.prepare(
        "INSERT INTO checkpoints (saved_at, snapshot) VALUES (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'), ?)");
    database.check(sqlite3_bind_blob64(insert.get(), 1, snapshot.data(), snapshot.size(), SQLITE_STATIC));
    database.check(sqlite3_step(insert.get()));
    const std::int64_t number = database.checkpoints().at(0);
    database.execute(fmt::format("DELETE FROM checkpoints WHERE number <= {}; COMMIT", number - kept_checkpoints));
}

/// Under another name first, so that a file of this name always has a checkpoint.
void create(const std::filesystem::path& path, std::string_view snapshot) {
    Draft draft{path, owner_only};
    Database database{draft.path(), path.string()};
    database.execute(fmt::format(
        "PRAGMA journal_mode = OFF; PRAGMA application_id = 0x{:02x}; PRAGMA user_version = {};"
        "CREATE TABLE checkpoints (number INTEGER PRIMARY KEY, saved_at TEXT NOT NULL, snapshot BLOB NOT NULL)",
        fmt::join(std::vector<int>{application.begin(), application.end()}, ""), file_format));
    append(std::move(database), snapshot);
    draft.publish();
}

Database open_ours(const std::filesystem::path& path) {
    require_ours(path);
    return {path, path.string()};
}

}  // namespace

std::vector<std::int64_t> SaveFile::numbers() { return open_ours(path_).checkpoints(); }

Result<Checkpoint> SaveFile::fetch(std::int64_t number) try {
    Database database = open_ours(path_);
    const Database::Statement query =
        database.prepare(fmt::format("SELECT saved_at, snapshot FROM checkpoints WHERE number = {}", number));
    database.check(sqlite3_step(query.get()));
    const auto column = [&](int index) {
        const auto* bytes = static_cast<const char*>(sqlite3_column_blob(query.get(), index));
        return bytes ? std::string{bytes, static_cast<std::size_t>(sqlite3_column_bytes(query.get(), index))}
                     : std::string{};
    };
    return Checkpoint{number, column(0), column(1)};
} catch (const Refusal& refusal) {
    return tl::unexpected{refusal.diagnostic};
}

void SaveFile::write(std::string_view snapshot) {
    std::error_code counts_as_absent;
    if (exists(path_, counts_as_absent))
        append(open_ours(path_), snapshot);
    else
        create(path_, snapshot);
}

}  // namespace tickwell::app
