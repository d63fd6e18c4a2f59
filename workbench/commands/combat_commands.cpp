#include "base/text.hpp"
#include "commands/command.hpp"

namespace tickwell::workbench {
namespace {

/// What `press` and `attack` have in common.
struct WrittenPress {
    /// Takes the options, so make it before the other words are read.
    WrittenPress(Session& session, Arguments& arguments) {
        session.require_edition_2(arguments.command()[0]);
        if (const std::optional<Word> word = arguments.option("--hold"))
            hold = WrittenDuration{*word, session.world().clock()}.exact;
        if (const std::optional<Word> word = arguments.option("--bearing")) bearing = number_in<float>(*word);
    }

    [[nodiscard]] PressOptions options(Session& session) const {
        return {targets ? session.cast().all(session.world(), *targets) : std::vector<Entity>{}, hold, bearing};
    }

    Word who{};
    std::optional<Word> targets{};
    Duration hold{};
    float bearing = 0;
};

Button button_in(const Word& word) {
    const std::optional<Button> button = find_button(word.text);
    if (!button) word.refuse_unknown("button", button_words());
    return *button;
}

Action press_command(Session& session, Arguments& arguments) {
    WrittenPress press{session, arguments};
    press.targets = arguments.option("--on");
    press.who = arguments.next("WHO");
    const Word button_word = arguments.next("BUTTON");
    return [=, &session, button = button_in(button_word), command = arguments.command()] {
        World& world = session.world();
        const PressOptions options = press.options(session);
        for (const Entity entity : session.cast().all(world, press.who)) {
            const Result<ChainOutcome> pressed = world.combat(entity).press(button, options);
            if (!pressed && pressed.error().code == "no-root") button_word.take(pressed);
            if (!pressed) session.tell(&Listener::declined, command, pressed.error());
        }
    };
}

Action attack_command(Session& session, Arguments& arguments) {
    WrittenPress press{session, arguments};
    const std::optional<Word> with = arguments.option("--with");
    const Button button = with ? button_in(*with) : Button::Primary;
    press.who = arguments.next("WHO");
    press.targets = arguments.next("TARGET");
    return [=, &session, command = arguments.command()] {
        World& world = session.world();
        const PressOptions options = press.options(session);
        for (const Entity entity : session.cast().all(world, press.who)) {
            const Result<> began = world.combat(entity).attack(button, options);
            if (!began && began.error().code != "no-root")
                session.tell(&Listener::declined, command, began.error());
            else
                with.value_or(press.who).take(began);
        }
    };
}

}  // namespace

std::vector<std::string> button_words() {
    std::vector<std::string> words;
    std::ranges::transform(button_names, std::back_inserter(words), lower_case);
    return words;
}

std::optional<Button> find_button(std::string_view word) {
    const auto found = std::ranges::find_if(button_names, [&](std::string_view name) { return same_id(name, word); });
    if (found == button_names.end()) return std::nullopt;
    return static_cast<Button>(found - button_names.begin());
}

Commands combat_commands() {
    return {
        {"press WHO BUTTON [--on WHO] [--hold DURATION] [--bearing DEGREES]", "presses a button of what it holds",
         press_command},
        {"attack WHO TARGET [--with BUTTON] [--hold DURATION] [--bearing DEGREES]",
         "keeps pressing until one side is dead", attack_command},
    };
}

}  // namespace tickwell::workbench
