#include "net/foresight.hpp"

#include <tickwell/combat.hpp>

#include "core/text.hpp"
#include "net/frames.hpp"

namespace tickwell::detail {
namespace {

/// Running ahead anew costs this many ticks at most. A silent server stops the prediction there.
constexpr std::uint32_t longest_lead = 300;
constexpr std::uint32_t skips_one_in = 4;

}  // namespace

Result<Entity> Foresight::no_state() {
    return failure("no-state", "the server has not sent this client's entity; it does with ViewerOptions::may_press");
}

void Foresight::confirm(const std::optional<packet::OwnState>& state, std::span<const RequestAnswer> answers) {
    save_ = state ? decompress(state->packed, save_) : Bytes{};
    if (state) {
        constexpr Duration longest_tick = std::chrono::minutes{1};
        rules_ = state->rules;
        dt_ = std::min(state->dt, longest_tick);
    }
    has_news_ = true;

    // The server is one tick nearer to what is shown, and an accepted press has had that tick.
    const auto one_less = [](std::uint32_t ticks) { return std::max(ticks, 1U) - 1; };
    lead_ = one_less(lead_);
    for (const RequestAnswer& answer : answers) {
        if (unanswered_.empty() || unanswered_.front().press.number != answer.number) continue;
        if (!answer.refusal) lead_ = std::max(lead_, one_less(unanswered_.front().age));
        unanswered_.pop_front();
    }
    if (!unanswered_.empty()) lead_ = std::max(lead_, unanswered_.front().age);
}

void Foresight::catch_up(const KnownClock& clock) {
    if (!std::exchange(has_news_, false)) return;
    entity_ = save_.empty() ? no_state() : world_->place(rules_, clock, save_);
    if (!entity_) return;

    auto next = unanswered_.begin();
    for (std::uint32_t ticks_to_go = lead_;; --ticks_to_go) {
        // One that is refused by now will be on the server too, and stays until that says so.
        for (; next != unanswered_.end() && next->age >= ticks_to_go; ++next) std::ignore = perform(next->press);
        if (ticks_to_go == 0) break;
        world_->tick(dt_);
    }
}

bool Foresight::is_at_rest() const {
    const Combat combat{store(), *entity_};
    if (!unanswered_.empty() || combat.busy()) return false;
    const Duration now = Clock{store()}.now();
    for (std::size_t button = 0; button < button_names.size(); ++button)
        if (combat.ready_at(static_cast<Button>(button)).value_or(now) > now) return false;
    return true;
}

bool Foresight::take_tick() {
    if (is_at_rest() && ++idle_ticks_ % skips_one_in == 0) return true;
    if (lead_ == longest_lead) return false;
    ++lead_;
    for (Unanswered& waiting : unanswered_) ++waiting.age;
    world_->tick(dt_);
    return true;
}

void Foresight::advance(Duration dt) {
    if (!is_ahead() || dt_ == Duration::zero()) return;
    carried_ += dt;
    while (carried_ >= dt_ && take_tick()) carried_ -= dt_;
    carried_ %= dt_;
}

Result<> Foresight::perform(const packet::Press& press) {
    Combat combat{store(), *entity_};
    const PressOptions options{.hold = press.request.hold, .refuse_if_failed = true};
    if (press.is_release)
        combat.release(press.request.button);
    else if (const auto pressed = combat.press(press.request.button, options); !pressed)
        return tl::unexpected{pressed.error()};
    return {};
}

Result<> Foresight::press(const packet::Press& press) {
    if (const Result<> made = entity_ ? perform(press) : Result<>{}; !made) return made;
    unanswered_.push_back({press});
    return {};
}

void Foresight::reset() {
    save_.clear();
    entity_ = no_state();
    unanswered_.clear();
    lead_ = 0;
    has_news_ = false;
}

}  // namespace tickwell::detail
