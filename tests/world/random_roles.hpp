// Roles made at random from every kind of sensor and action.
#pragma once

#include <fmt/format.h>

#include "support/packs.hpp"

namespace tickwell::test {

/// The roles R0 to R3, with the states A, B and C. Their times are short, so that much happens in a minute, and their
/// trees are small, so that there are stretches in which nothing does.
class RandomRoles {
public:
    static constexpr std::size_t count = 4;

    explicit RandomRoles(Dice& dice) : dice_(dice) {}

    void add_to(Files& files) {
        for (std::size_t index = 0; index < count; ++index) {
            std::string text = fmt::format(
                "{{'Type':'Generic','MaxHealth':30,'StartState':'A','SpawnLockTime':{},'InteractionInstruction':{{"
                "'Instructions':[{{'Actions':[{{'Type':'LockOnInteractionTarget'}},{}]}}]}},'StateTransitions':[{{"
                "'States':[{{'From':['A'],'To':['B']}}],'Actions':[{},{}]}}],'Instructions':[{},{}]}}",
                dice_.pick({0.0, 1.5}), action(0), action(0), action(0), instructions(2), names_every_state);
            std::ranges::replace(text, '\'', '"');
            files[fmt::format("Roles/R{}", index)] = text;
        }
    }

private:
    static constexpr const char* names_every_state =
        "{'Sensor':{'Type':'And','Sensors':[{'Type':'State','State':'B'},{'Type':'State','State':'C'}]},'Actions':[{"
        "'Type':'State','State':'B'},{'Type':'State','State':'C'}]}";

    std::string seconds() { return dice_.pick({"[0,0]", "[0.1,0.1]", "[1,1]", "[0.5,3]", "[2,6]", "[4,4]"}); }
    std::string name() { return dice_.pick({"X", "Y"}); }
    std::string state() { return dice_.pick({"A", "B", "C"}); }
    std::string range() { return dice_.pick({"1", "6", "40", "1e9"}); }
    const char* truth() { return dice_.one_in(2) ? "true" : "false"; }

    std::string filter() {
        switch (dice_.below(7)) {
            case 0: return fmt::format("{{'Type':'Flag','Name':'{}','Set':{}}}", name(), truth());
            case 1: return "{'Type':'ItemInHand','Items':['Crop*']}";
            case 2:
                return fmt::format(
                    "{{'Type':'Stat','Stat':'{0}','StatTarget':'Value','RelativeTo':'{0}','RelativeToTarget':'Max',"
                    "'ValueRange':[0,0.7]}}",
                    dice_.pick({"Health", "Stamina"}));
            case 3: return "{'Type':'LineOfSight'}";
            case 4: return fmt::format("{{'Type':'Attitude','Attitudes':['{}']}}", dice_.pick({"Hostile", "Friendly"}));
            default: return "";
        }
    }

    std::string sensor_fields(int depth) {
        switch (dice_.below(depth > 0 ? 18 : 16)) {
            case 0: return fmt::format("'State','State':'{}'", state());
            case 1: return fmt::format("'Flag','Name':'{}','Set':{}", name(), truth());
            case 2: return fmt::format("'Timer','Name':'{}','State':'{}'", name(), dice_.pick({"Running", "Stopped"}));
            case 3: return fmt::format("'Timer','Name':'{}','TimeRemainingRange':{}", name(), seconds());
            case 4:
                return fmt::format("'Alarm','Name':'{}','State':'{}','Clear':{}", name(),
                                   dice_.pick({"Unset", "Set", "Passed"}), truth());
            case 5:
                return fmt::format("'Time','Period':{},'ScaleDayTimeRange':{}",
                                   dice_.pick({"[19,6]", "[0,12]", "[7.5,9.25]", "[13,24]"}), truth());
            case 6: return fmt::format("'Age','AgeRange':['{}','P1D']", dice_.pick({"PT0S", "PT2M", "PT9H"}));
            case 7: return "'Damage','Other':true,'TargetSlot':'LockedTarget'";
            case 8:
                return fmt::format("'Beacon','Message':'{}','Range':{},'ConsumeMessage':{}", name(), range(), truth());
            case 9: return fmt::format("'BlockChange','Range':{},'TargetSlot':'LockedTarget'", range());
            case 10: return fmt::format("'Random','TrueDurationRange':{},'FalseDurationRange':[3,9]", seconds());
            case 11: return fmt::format("'{}','Filters':[{}]", dice_.pick({"Self", "Target"}), filter());
            case 12: return fmt::format("'Target','Range':{},'Filters':[{}]", range(), filter());
            case 13:
            case 14:
                return fmt::format("'{}','Range':{},'LockOnTarget':{},'Filters':[{}]", dice_.pick({"Player", "Mob"}),
                                   range(), truth(), filter());
            case 15: return fmt::format("'{}'", dice_.pick({"OnGround", "EverySecond", "Touchy"}));
            case 16: return fmt::format("'Not','Sensor':{}", sensor(depth - 1));
            default: break;
        }
        const char* logic = dice_.pick({"And", "Or"});
        const std::string first = sensor(depth - 1);
        return fmt::format("'{}','Sensors':[{},{}]", logic, first, sensor(depth - 1));
    }

    std::string action_fields(int depth) {
        switch (dice_.below(depth > 0 ? 24 : 20)) {
            case 0:
            case 1: return fmt::format("'State','State':'{}','ClearState':{}", state(), truth());
            case 2: return fmt::format("'SetFlag','Name':'{}','SetTo':{}", name(), truth());
            case 3:
                return fmt::format("'SetAlarm','Name':'{}','DurationRange':{}", name(),
                                   dice_.pick({"['PT0S','PT0S']", "['PT1M','PT3H']"}));
            case 4:
            case 5:
                return fmt::format(
                    "'TimerStart','Name':'{}','StartValueRange':[2,5],'RestartValueRange':{},'Rate':{},'Repeating':{}",
                    name(), seconds(), dice_.pick({1.0, 1.0, 1.0, 0.7}), truth());
            case 6:
                return fmt::format("'Timer{}','Name':'{}'", dice_.pick({"Restart", "Pause", "Continue", "Stop"}),
                                   name());
            case 7: return fmt::format("'TimerModify','Name':'{}','AddValue':1", name());
            case 8: return fmt::format("'SetStat','Stat':'Stamina','Value':3,'Add':{}", truth());
            case 9: return fmt::format("'ApplyEntityEffect','EntityEffect':'Smouldering','UseTarget':{}", truth());
            case 10: return fmt::format("'Beacon','Message':'{}','Range':{},'ExpirationTime':2", name(), range());
            case 11: return fmt::format("'{}'", dice_.pick({"ReleaseTarget", "ResetInstructions"}));
            case 12: return fmt::format("'Appearance','Appearance':'{}'", name());
            case 13: return fmt::format("'Role','Role':'R{}'", dice_.below(count));
            case 14: return fmt::format("'Attack','Attack':'Sentry_Slam','AttackPauseRange':{}", seconds());
            case 15: return "'OverrideAttitude','Attitude':'Friendly','Duration':2";
            case 16: return fmt::format("'Timeout','Delay':{}", seconds());
            case 20:
            case 21:
                return fmt::format("'Timeout','Delay':{},'DelayAfter':{},'Action':{}", seconds(), truth(),
                                   action(depth - 1));
            case 22:
                return fmt::format("'Sequence','Blocking':{},'Actions':[{},{{'Type':'Moo'}}]", truth(),
                                   action(depth - 1));
            case 23: return fmt::format("'Random','Actions':[{{'Weight':1,'Action':{}}}]", action(depth - 1));
            default: return fmt::format("'{}'", dice_.pick({"Moo", "PlaySound"}));
        }
    }

    std::string node(const std::string& fields, std::size_t once_in) {
        return fmt::format("{{'Type':{}{}}}", fields, dice_.one_in(once_in) ? ",'Once':true" : "");
    }
    std::string sensor(int depth) { return node(sensor_fields(depth), 6); }
    std::string action(int depth) { return node(action_fields(depth), 3); }

    std::string instruction(int depth) {
        std::string text = fmt::format("'Continue':{}", truth());
        if (!dice_.one_in(8)) text += ",'Sensor':" + sensor(1);
        if (dice_.one_in(20))
            return fmt::format("{{{},'Type':'Random'{},'Instructions':[{{'Reference':'Missing'}}]}}", text,
                               dice_.one_in(3) ? "" : ",'ExecuteFor':" + seconds());
        if (depth > 0 && dice_.one_in(4)) {
            if (dice_.one_in(2)) text += ",'Type':'Random','ExecuteFor':" + seconds();
            return "{" + text + ",'Instructions':[" + instructions(depth - 1) + "]}";
        }
        if (dice_.one_in(3)) text += dice_.pick({",'ActionsBlocking':true", ",'ActionsAtomic':true"});
        text += ",'Actions':[" + action(1);
        if (dice_.one_in(2)) text += "," + action(1);
        return "{" + text + "]}";
    }

    std::string instructions(int depth) {
        std::string text = instruction(depth);
        for (std::size_t more = dice_.below(4); more > 0; --more) text += "," + instruction(depth);
        return text;
    }

    Dice& dice_;
};

}  // namespace tickwell::test
