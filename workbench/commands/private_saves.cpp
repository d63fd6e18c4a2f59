#include "commands/private_saves.hpp"

#include <fmt/format.h>

#include "base/refusal.hpp"

namespace tickwell::workbench {

bool PrivateSaves::save(const std::string& file, std::string_view snapshot) {
    saves_[file].emplace_back(snapshot);
    return true;
}

void PrivateSaves::load(const std::string& file, std::optional<std::int64_t> checkpoint,
                        const std::function<Result<>(std::string_view)>& restore) {
    const auto own = saves_.find(file);
    if (own == saves_.end()) {
        has_loaded_a_file_ = true;
        return outer_.load(file, checkpoint, restore);
    }
    const std::int64_t number = checkpoint.value_or(std::ssize(own->second));
    if (number > std::ssize(own->second))
        throw Refusal{"usage", fmt::format("this run has saved no checkpoint {}", number)};
    or_refuse(restore(own->second[static_cast<std::size_t>(number - 1)]));
}

}  // namespace tickwell::workbench
