// Keeps users' text as text in each kind of output. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tensorbench::driver {

/// Valid UTF-8 with no control character but tab and newline: what XML can hold.
std::string printable(std::string_view text);

/// For the content or a quoted attribute of XML, HTML or SVG.
std::string escape_xml(std::string_view text);

/// One field, quoted if need be. What a spreadsheet would take for a formula gets a leading `'`,
/// so this is not for numbers.
std::string escape_csv(std::string_view text);

/// One line, safe in a paragraph or a table's cell.
std::string escape_markdown(std::string_view text);

/// One word of a POSIX shell.
std::string escape_shell(std::string_view word);
std::string shell_command(const std::vector<std::string>& words);

/// One line with no control character.
std::string escape_terminal(std::string_view text);

/// In code points.
std::size_t display_width(std::string_view text);

}  // namespace tensorbench::driver
