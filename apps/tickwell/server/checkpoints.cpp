#include "server/checkpoints.hpp"

namespace tickwell::app {

Checkpoints::Checkpoints(CheckpointStore& store, Source source, double period_seconds, Metrics& metrics,
                         const Terminal& log)
    : store_(store),
      source_(std::move(source)),
      period_(std::chrono::ceil<Time::duration>(std::chrono::duration<double>{period_seconds})),
      metrics_(metrics),
      log_(log) {
    metrics_.last_checkpoint = last_taken_;
}

void Checkpoints::hurry(std::chrono::seconds most) { due_ = std::min(due_, Time::now() + most); }

void Checkpoints::wait() try {
    if (!saving_.valid()) return;
    source_.written(saving_.get());
    ++metrics_.checkpoints;
    metrics_.last_checkpoint = last_taken_;
} catch (const Refusal& refusal) {
    log_.write(refusal.diagnostic);
    ++metrics_.failed_checkpoints;
    hurry(std::chrono::seconds{5});
}

void Checkpoints::save_if_due() {
    if (saving_.valid() && saving_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) return;
    wait();
    if (Time::now() < due_) return;

    last_taken_ = Time::now();
    saving_ = std::async(std::launch::async, [&store = store_, checkpoint = source_.take()] {
        store.write(checkpoint);
        return checkpoint;
    });
    due_ = Time::now() + period_;
}

}  // namespace tickwell::app
