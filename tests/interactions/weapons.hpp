#pragma once

#include <fmt/format.h>

#include "support/play.hpp"

// Steps and weapons as JSON. Single quotes stand for double ones.

namespace tickwell::test {

inline std::string json(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

inline std::string root(const std::string& steps, const std::string& rest = "") {
    return json("{'Interactions':[" + steps + "]" + rest + "}");
}

inline std::string pause_for(double seconds) { return json(fmt::format("{{'Type':'Simple','RunTime':{}}}", seconds)); }

/// Adds to SignatureCharges, which starts at 0 and does not regenerate.
inline std::string mark(int amount, const std::string& rest = "") {
    return json(fmt::format("{{'Type':'ChangeStat','StatModifiers':{{'SignatureCharges':{}}}{}}}", amount, rest));
}

inline std::string strike(const std::string& calculator, const std::string& rest = "") {
    return json("{'Type':'Selector','HitEntity':" +
                root("{'Type':'DamageEntity','DamageCalculator':{" + calculator + "}" + rest + "}") + "}");
}
inline std::string strike(int physical) { return strike(fmt::format("'BaseDamage':{{'Physical':{}}}", physical)); }

/// An item whose Primary is that root.
inline std::string weapon(const std::string& primary, const std::string& rest = "") {
    return json("{'Interactions':{'Primary':" + primary + "}" + rest + "}");
}

/// The players `a`, who holds the item `W`, and `b`.
inline const std::string armed = "edition 2; rolls middle; spawn a; spawn b; equip a weapon W;";

}  // namespace tickwell::test
