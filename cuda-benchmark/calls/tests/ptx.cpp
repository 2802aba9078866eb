#include "calls/tests/ptx.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

namespace tensorbench::ptx {
namespace {

struct Instruction {
  std::string opcode;
  std::vector<std::string> operands;  ///< The destination is first.
  bool predicated = false;
  std::vector<int> next;

  [[nodiscard]] bool is(const char* prefix) const { return opcode.starts_with(prefix); }
  [[nodiscard]] bool writes(const std::string& name) const {
    // A load may fill several registers, and names its address last.
    const auto written = is("ld.") ? std::ssize(operands) - 1 : 1;
    return !is("st.") && !operands.empty() &&
           std::count(operands.begin(), operands.begin() + written, name) > 0;
  }
};

using Code = std::vector<Instruction>;
using Places = std::set<int>;

/// The kernel's body, with no comment or punctuation but `;`, which also follows each label.
std::string kernel_statements(const std::string& module, const std::string& kernel) {
  const std::size_t entry = module.find(".entry " + kernel + "(");
  if (entry == std::string::npos) {
    return "";
  }
  const std::size_t open = module.find('{', entry);
  std::istringstream lines(module.substr(open, module.find("\n}", open) - open));
  std::string text;
  for (std::string line; std::getline(lines, line);) {
    line = line.substr(0, line.find("//"));
    std::ranges::replace_if(
        line, [](char c) { return std::string_view("{}[](),").find(c) != std::string::npos; }, ' ');
    text += line + (line.ends_with(':') ? ";" : " ");
  }
  return text;
}

Code parse(const std::string& module, const std::string& kernel) {
  Code code;
  std::map<std::string, int> labels;
  std::istringstream statements(kernel_statements(module, kernel));
  for (std::string statement; std::getline(statements, statement, ';');) {
    Instruction instruction;
    std::istringstream words(statement);
    words >> instruction.opcode;
    if (instruction.is("@")) {
      instruction.predicated = true;
      words >> instruction.opcode;
    }
    for (std::string word; words >> word;) {
      instruction.operands.push_back(word);
    }
    if (instruction.opcode.ends_with(':')) {
      labels[instruction.opcode.substr(0, instruction.opcode.size() - 1)] = int(code.size());
    }
    code.push_back(instruction);
  }
  for (int at = 0; at < std::ssize(code); ++at) {
    Instruction& instruction = code[at];
    if (instruction.is("bra")) {
      instruction.next.push_back(labels.at(instruction.operands.at(0)));
    }
    const bool leaves = instruction.is("bra") || instruction.is("ret");
    if ((instruction.predicated || !leaves) && at + 1 < std::ssize(code)) {
      instruction.next.push_back(at + 1);
    }
  }
  return code;
}

/// What can run after `from` before `stop` does.
Places reachable(const Code& code, int from, int stop) {
  Places seen;
  for (std::vector<int> open = code[from].next; !open.empty();) {
    const int at = open.back();
    open.pop_back();
    if (at != stop && seen.insert(at).second) {
      open.insert(open.end(), code[at].next.begin(), code[at].next.end());
    }
  }
  return seen;
}

/// The instructions of the loop that the stored value comes from, back to the loads.
Places sources_of(const Code& code, const Places& loop, int store) {
  Places sources;
  for (std::vector<std::string> open{code[store].operands.back()}; !open.empty();) {
    const std::string name = open.back();
    open.pop_back();
    for (const int at : loop) {
      const Instruction& instruction = code[at];
      // What a function returns comes from the arguments that were stored for it.
      const bool feeds = name.starts_with("retval")
                             ? instruction.is("st.param") || instruction.is("call")
                             : instruction.writes(name);
      if (feeds && sources.insert(at).second && !instruction.is("ld.global")) {
        open.insert(open.end(), instruction.operands.begin() + 1, instruction.operands.end());
      }
    }
  }
  return sources;
}

bool is_plumbing(const Instruction& instruction) {
  return std::ranges::any_of(std::initializer_list{"mov.", "ld.", "st.", "xor.", "and.", ".reg"},
                             [&](const char* prefix) { return instruction.is(prefix); });
}

bool is_real_arithmetic(const Instruction& instruction) {
  return instruction.is("call") ||
         (!is_plumbing(instruction) &&
          (instruction.opcode.ends_with(".f32") || instruction.opcode.ends_with(".f64")));
}

}  // namespace

TimedLoop inspect_timed_loop(const std::string& module, const std::string& kernel) {
  const Code code = parse(module, kernel);
  std::vector<int> reads;
  for (int at = 0; at < std::ssize(code); ++at) {
    if (std::ranges::count(code[at].operands, "%clock64") > 0) {
      reads.push_back(at);
    }
  }
  if (reads.size() != 2) {
    return {"not two counter reads", {}};
  }
  std::vector<int> stores;
  std::ranges::copy_if(reachable(code, reads[0], reads[1]), std::back_inserter(stores),
                       [&](int at) { return code[at].is("st.global"); });
  if (stores.size() != 1) {
    return {stores.empty() ? "no result between the reads" : "unrolled", {}};
  }
  Places loop = reachable(code, stores[0], reads[1]);
  std::erase_if(loop, [&](int at) { return !reachable(code, at, reads[1]).contains(stores[0]); });
  if (std::ranges::none_of(loop, [&](int at) {
        return std::ranges::count(code[at].operands, "\"nounroll\"") > 0;
      })) {
    return {"no loop that ptxas must leave rolled", {}};
  }
  for (int at = 0; at < std::ssize(code); ++at) {
    if (is_real_arithmetic(code[at]) && !loop.contains(at)) {
      return {"outside the loop: " + code[at].opcode, {}};
    }
  }
  TimedLoop timed{"the result does not come from a load in the loop", {}};
  for (const int at : sources_of(code, loop, stores[0])) {
    if (code[at].is("ld.global")) {
      timed.fault.clear();
    } else if (!is_plumbing(code[at])) {
      timed.work.push_back(code[at].opcode);
    }
  }
  return timed;
}

}  // namespace tensorbench::ptx
