// The engine of the page: one Desk, behind a few functions that web/page/engine/worker.js calls.
#include "desk/desk.hpp"

namespace {

tickwell::workbench::Desk& desk() {
    static tickwell::workbench::Desk only;
    return only;
}

tickwell::workbench::HeldPack& pack(bool is_base) { return is_base ? desk().versions.base() : desk().versions.mod(); }

}  // namespace

extern "C" {

/// See imports.js.
void host_progress(double done, double total);

void list_file(bool is_base, const char* path, double size) {
    pack(is_base).list(path, static_cast<std::uint64_t>(size));
}

void put_file(bool is_base, const char* path, const char* bytes, std::size_t size) {
    pack(is_base).put(path, {bytes, size});
}

/// Of a file that is held.
const char* file_bytes(bool is_base, const char* path) { return pack(is_base).files().at(path).bytes.value().data(); }

/// The answer lasts until the next.
const char* answer(const char* request) {
    static std::string latest;
    latest = desk().answer(request, [](std::uint64_t done, std::uint64_t total) {
        host_progress(static_cast<double>(done), static_cast<double>(total));
    });
    return latest.c_str();
}
}
