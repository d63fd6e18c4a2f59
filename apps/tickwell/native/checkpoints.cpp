#include "native/checkpoints.hpp"

#include <fmt/format.h>

#include "storage/save_file.hpp"

namespace tickwell::app {

Checkpoints::Checkpoints(const ServeOptions& options, Session& session, Metrics& metrics, const Terminal& log)
    : options_(options), session_(session), metrics_(metrics), log_(log), file_(options.save) {}

void Checkpoints::restore() {
    std::error_code counts_as_absent;
    const bool rescued = !options_.checkpoint && std::filesystem::exists(file_.rescue_path(), counts_as_absent);
    const std::string& source = rescued ? file_.rescue_path() : file_.path();
    if (!options_.checkpoint && !std::filesystem::exists(source, counts_as_absent)) return;
    session_.load(source, options_.checkpoint);
    log_.write_lines(fmt::format("restored {} at tick {}", source, session_.world().clock().ticks()));
}

std::shared_ptr<const Bytes> Checkpoints::take_snapshot() {
    auto snapshot = std::make_shared<const Bytes>(session_.world().snapshot());
    session_.keep_as_last_good(snapshot);
    last_save_ = Time::now();
    return snapshot;
}

void Checkpoints::begin() {
    file_.take_up_rescue();
    write_checkpoint(file_.path(), *take_snapshot());
    file_.make_private();
}

void Checkpoints::collect_outcome() try {
    saving_.get();
    ++metrics_.checkpoints;
} catch (const Refusal& refusal) {
    log_.write(refusal.diagnostic);
    ++metrics_.failed_checkpoints;
}

void Checkpoints::save_if_due() {
    if (saving_.valid() && saving_.wait_for(std::chrono::seconds{0}) == std::future_status::ready) collect_outcome();
    if (saving_.valid() || Time::now() - last_save_ < std::chrono::duration<double>{options_.save_seconds}) return;
    saving_ = std::async(std::launch::async,
                         [this, snapshot = take_snapshot()] { write_checkpoint(file_.path(), *snapshot); });
}

void Checkpoints::finish() {
    if (saving_.valid()) collect_outcome();
    const Bytes snapshot = session_.world().snapshot();
    const std::uint64_t tick = session_.world().clock().ticks();
    try {
        write_checkpoint(file_.path(), snapshot);
        log_.write_lines(fmt::format("saved {} at tick {}", file_.path(), tick));
    } catch (const Refusal& refusal) {
        log_.write(refusal.diagnostic);
        write_checkpoint(file_.rescue_path(), snapshot);
        log_.write_lines(
            fmt::format("saved {} at tick {} instead; the next start carries on from it", file_.rescue_path(), tick));
    }
}

}  // namespace tickwell::app
