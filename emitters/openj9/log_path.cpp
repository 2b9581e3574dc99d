// Source: VerboseWriterFileLogging.cpp.

#include "emitters/openj9/log_path.h"

#include <boost/algorithm/string/replace.hpp>

#include "emitters/records/dates.h"

namespace gcsmith {

std::string openj9_log_path(std::string path, bool rotates, std::int64_t pid, const ZonedDate& start) {
  const std::string date = rfc3339(start);
  for (const auto& [token, text] : {std::pair<const char*, std::string>("%pid", std::to_string(pid)),
                                    {"%p", std::to_string(pid)},
                                    {"%uid", "app"},
                                    {"%Y", date.substr(0, 4)},
                                    {"%y", date.substr(2, 2)},
                                    {"%m", date.substr(5, 2)},
                                    {"%d", date.substr(8, 2)},
                                    {"%H", date.substr(11, 2)},
                                    {"%M", date.substr(14, 2)},
                                    {"%S", date.substr(17, 2)}}) {
    boost::replace_all(path, token, text);
  }
  if (!rotates) return boost::replace_all_copy(path, "%seq", "0000");
  boost::replace_all(path, "#", "%seq");
  return path.find("%seq") == std::string::npos ? path + ".%seq" : path;
}

}  // namespace gcsmith
