#include "findings/written_number.hpp"

#include <catch2/catch_test_macros.hpp>

namespace gynrisk::findings {

TEST_CASE("full-width digits and signs are read as their ASCII forms") {
  CHECK(read_written_number("３５．５")->value == 35.5);
  CHECK(read_written_number("1２3")->value == 123);
  CHECK(read_written_number("\u3000－２\u3000")->value == -2);
  CHECK(read_written_number("１，２５０")->grouped == 1250);
  CHECK(read_written_number("＞５０００")->limit.side == 1);
  CHECK(read_written_number("５０％")->unit == "%");
  CHECK(read_written_number("６．５ cm")->unit == "cm");
  CHECK(read_written_number("５４歳")->unit == "歳");
  CHECK(!read_written_number("なし"));
  CHECK(read_written_time("１９７０－０１－０２　００：０１") == 86'460);
}

}  // namespace gynrisk::findings
