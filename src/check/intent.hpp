#pragma once

#include "check/walker.hpp"

namespace tickwell::detail {

struct IntentCase;
struct IntentRule;

/// What the game loads, and what cannot be meant. The rules, and their codes, are in one table in intent.cpp.
class Intent {
public:
    explicit Intent(Walker& walker);

    /// Takes each object that the walker meets.
    void note(const Json& object, const RecordSpec& record, const Ancestry& ancestry);
    /// Applies the rules. Some need all files, so it comes after Links::judge.
    void judge();

    static std::vector<std::string> codes();

private:
    struct Noted {
        const IntentRule* rule;
        const Json* object;
        Ancestry ancestry;
    };

    Walker& walker_;
    std::unordered_map<const RecordSpec*, std::vector<const IntentRule*>> rules_;
    std::vector<Noted> noted_;
};

}  // namespace tickwell::detail
