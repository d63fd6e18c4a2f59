// A small role-playing pack, with Tickwell's own keys.
#pragma once

#include "support/packs.hpp"

namespace tickwell::test {

/// Single quotes stand for double ones.
inline Files with_quotes(Files files) {
    for (auto& [name, text] : files) std::ranges::replace(text, '\'', '"');
    return files;
}

/// Pace is 10 of 1 to 30. Grit's max is 10, and 5 for each of Brawn's 4 points. Might is 1, and 2 for each of those.
inline Files quest_pack(Files more = {}) {
    more.insert({
        {"Stats/Brawn", "{'Attribute':true,'InitialValue':4,'Min':0,'Max':50}"},
        {"Stats/Pace", "{'Attribute':true,'InitialValue':10,'Min':1,'Max':30,'Shared':true}"},
        {"Stats/Grit", "{'InitialValue':25,'Min':0,'Max':10,'Derived':[{'Stat':'Brawn','Amount':5}]}"},
        {"Stats/Might",
         "{'Attribute':true,'InitialValue':1,'Min':0,'Max':999,'Derived':[{'Stat':'Brawn','Amount':2}]}"},
        {"Effects/Tar",
         "{'Duration':2,'RawStatModifiers':{'Pace':[{'Amount':0.5,'CalculationType':'Multiplicative'}]}}"},
        {"Effects/Web",
         "{'Duration':4,'RawStatModifiers':{'Pace':[{'Amount':0.25,'CalculationType':'Multiplicative'}]}}"},
        {"Effects/Toxin",
         "{'Duration':3,'OverlapBehavior':'Overwrite','MaxStacks':3,'Kinds':['Poison'],'Shared':true,"
         "'DamageCalculatorCooldown':1,'DamageCalculator':{'BaseDamage':{'Poison':4}}}"},
        {"Effects/Gash", "{'Duration':2,'PerSource':true,'DamageCalculatorCooldown':1,'StatModifiers':{'Grit':-1}}"},
        {"Effects/Ward", "{'Duration':5,'ImmuneTo':['poison']}"},
        {"Roots/Spit", "{'Interactions':[{'Type':'ApplyEffect','EffectId':'Toxin','Entity':'Target'}]}"},
        {"Items/Girdle",
         "{'Armor':{'ArmorSlot':'Legs','StatModifiers':{'Brawn':[{'Amount':2,'CalculationType':'Additive'}]}}}"},
        {"Items/Kilt",
         "{'Armor':{'ArmorSlot':'Legs','StatModifiers':{'Grit':[{'Amount':10,'CalculationType':'Additive'}]}}}"},
    });
    return with_quotes(more);
}

}  // namespace tickwell::test
