#include "support/escape.hpp"

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace tensorbench::driver {
namespace {

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// The bytes in the printable character that `text` starts with, or 0 if there is none.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) {
    return (lead >= 0x20 && lead != 0x7F) || lead == '\t' || lead == '\n' ? 1 : 0;
  }
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC0 || lead > 0xF4 || text.size() < length) {
    return 0;
  }
  char32_t point = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!is_continuation(byte)) {
      return 0;
    }
    point = point << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  // Below these are overlong forms and the C1 controls.
  constexpr std::array<char32_t, 5> least{0, 0, 0xA0, 0x800, 0x10000};
  const bool surrogate = point >= 0xD800 && point <= 0xDFFF;
  const bool character = point <= 0x10FFFF && point != 0xFFFE && point != 0xFFFF && !surrogate;
  return point >= least[length] && character ? length : 0;
}

template <class Replace>
std::string replace_characters(std::string_view text, Replace replacement) {
  std::string result;
  result.reserve(text.size());
  for (const char character : text) {
    if (const char* other = replacement(character)) {
      result += other;
    } else {
      result += character;
    }
  }
  return result;
}

const char* xml_entity(char character) {
  switch (character) {
    case '&':
      return "&amp;";
    case '<':
      return "&lt;";
    case '>':
      return "&gt;";
    case '"':
      return "&quot;";
    case '\'':
      return "&#39;";
    default:
      return nullptr;
  }
}

bool is_ascii_alphanumeric(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    if (length > 0) {
      result += text.substr(0, length);
    } else if (text[0] != '\r') {
      result += "\uFFFD";
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string escape_xml(std::string_view text) {
  return replace_characters(printable(text), xml_entity);
}

std::string escape_csv(std::string_view text) {
  std::string field = printable(text);
  const std::size_t first = field.find_first_not_of(" \t\n");
  if (first != std::string::npos && field.find_first_of("=+-@") == first) {
    field = "'" + field;
  }
  if (field.find_first_of(",;\"\t\n") == std::string::npos) {
    return field;
  }
  return '"' + replace_characters(field, [](char c) { return c == '"' ? "\"\"" : nullptr; }) + '"';
}

std::string escape_markdown(std::string_view text) {
  const std::string line = escape_terminal(text);
  std::string result;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (c == '&' || c == '<' || c == '>') {
      result += xml_entity(c);
      continue;
    }
    // An underscore inside a word starts no emphasis, and operations' names are full of them.
    const bool inside_word =
        i > 0 && is_ascii_alphanumeric(line[i - 1]) && is_ascii_alphanumeric(line[i + 1]);
    if (std::string_view("\\`*[]|~#$").find(c) != std::string_view::npos ||
        (c == '_' && !inside_word)) {
      result += '\\';
    }
    result += c;
  }
  return result;
}

std::string escape_shell(std::string_view word) {
  const auto plain = [](char c) {
    return is_ascii_alphanumeric(c) ||
           std::string_view("_-+=.,/:@%").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), plain)) {
    return std::string(word);
  }
  return '\'' + replace_characters(word, [](char c) { return c == '\'' ? "'\\''" : nullptr; }) +
         '\'';
}

std::string shell_command(const std::vector<std::string>& words) {
  std::vector<std::string> quoted(words.size());
  std::transform(words.begin(), words.end(), quoted.begin(), escape_shell);
  return join(quoted, " ");
}

std::string escape_terminal(std::string_view text) {
  return replace_characters(printable(text),
                            [](char c) { return c == '\n' || c == '\t' ? " " : nullptr; });
}

std::size_t display_width(std::string_view text) {
  return text.size() -
         static_cast<std::size_t>(std::count_if(text.begin(), text.end(), is_continuation));
}

}  // namespace tensorbench::driver
