// Animations, --watch and clusters.
#include <nlohmann/json.hpp>

#include "tests/support/command_test.h"
#include "tools/cluster/shared_rows.h"

namespace wfrt {
namespace {

// Each frame adds 10 levels to a count that it keeps in a file.
constexpr const char* counting_scene = R"(
  #declare Count = 0;
  #if (frame_number > 1) #fopen In "count.txt" read #read (In, Count) #fclose In #end
  #fopen Out "count.txt" write #write (Out, Count + 10) #fclose Out
  background { rgb (Count + 10) / 255 }
)";

class AnimationTest : public CommandTest {
 public:
  AnimationTest() {
    write("s.pov", "background { rgb clock }");
    write("ball.pov", ball_scene);
  }

  std::vector<int> reds(std::initializer_list<const char*> names) const {
    std::vector<int> found;
    for (const char* name : names) found.push_back(levels(name)[0]);
    return found;
  }
};

TEST_F(AnimationTest, FramesAreNamedAsPovrayNamesThem) {
  const std::pair<const char*, std::set<std::string>> cases[] = {
      {"--frames 2", {"s1.png", "s2.png"}},
      {"+KFF10 +SF9", {"s09.png", "s10.png"}},
      {"+KFI0 +KFF100 +SF7 +EF8", {"s007.png", "s008.png"}},
      {"+KFF10 +SF0.33 +EF0.67 +STP2", {"s03.png", "s05.png"}},
      {"+KFF1 -o a.b.png", {"a.b1.png"}},
      {"+K0.5", {"s.png"}},
      {"+KFF9 +KC +SF8", {"s08.png", "s09.png"}},
      {"+KFF9 +KC +SF0.2 +EF0.3", {"s02.png", "s03.png"}},
      {"+KFI1 +KFF1", {"s.png"}},
      {"+KFI3", {"s3.png"}},
      {"+KFI-2 +KFF1 +STP0", {"s0.png", "s1.png"}},
      {"+KFI0 +KFF19 +SF0.25 +EF0.3", {"s05.png", "s06.png"}},
      {"+KFI10 +KFF20 +SF0.25 +EF0.4", {"s10.png"}},
  };
  for (const auto& [arguments, names] : cases) {
    succeed(std::string("rm -f *.png; wfrt s.pov +W1 +H1 ") + arguments);
    EXPECT_EQ(files_with(".png"), names) << arguments;
  }
}

TEST_F(AnimationTest, TheClockRunsFromItsInitialToItsFinalValue) {
  succeed("wfrt s.pov +W1 +H1 +KFF3 +KI0.2 +KF0.6 +Oopen && wfrt s.pov +W1 +H1 +KFF3 +KC +Oround");
  EXPECT_EQ(reds({"open1.png", "open2.png", "open3.png"}), (std::vector{51, 102, 153}));
  EXPECT_EQ(reds({"round1.png", "round2.png", "round3.png"}), (std::vector{0, 85, 170}));
}

TEST_F(AnimationTest, ContinueSkipsFinishedFrames) {
  write("s2.png", "finished");
  succeed("wfrt s.pov +W1 +H1 +KFF3 +C --stats s.json");
  EXPECT_EQ(read("s2.png"), "finished");
  EXPECT_EQ(reds({"s1.png", "s3.png"}), (std::vector{0, 255}));
  EXPECT_EQ(nlohmann::json::parse(read("s.json"))["pictures"], 2);
}

TEST_F(AnimationTest, ABadFrameLeavesTheEarlierOnes) {
  write("s.pov", "#if (frame_number = 3) #error \"third\" #end");
  expect_failure("wfrt s.pov +W1 +H1 +KFF4", 1, "third");
  EXPECT_THAT(files_with(".png"), testing::ElementsAre("s1.png", "s2.png"));
}

TEST_F(AnimationTest, FramesPassStateThroughFiles) {
  write("s.pov", counting_scene);
  succeed("wfrt s.pov +W1 +H1 +KFF3");
  EXPECT_EQ(reds({"s1.png", "s2.png", "s3.png"}), (std::vector{10, 20, 30}));
}

TEST_F(AnimationTest, ContinueGivesTheStateOfAnUnbrokenRun) {
  write("s.pov", counting_scene);
  succeed("wfrt s.pov +W1 +H1 +KFF4 +EF3 && rm s3.png");
  write("s1.png", "finished");
  succeed("wfrt s.pov +W1 +H1 +KFF4 +C");
  EXPECT_EQ(reds({"s2.png", "s3.png", "s4.png"}), (std::vector{20, 30, 40}));
  EXPECT_EQ(read("s1.png"), "finished");

  // The frame that is left only reads what others write.
  write("s.pov", R"(#if (frame_number != 2) #fopen F "n.inc" write #write (F, frame_number) #fclose F #end
                    background { rgb ( #include "n.inc" ) / 255 })");
  succeed("wfrt s.pov +W1 +H1 +KFF3 && rm s2.png && wfrt s.pov +W1 +H1 +KFF3 +C");
  EXPECT_EQ(reds({"s2.png"}), std::vector{1});
}

TEST_F(AnimationTest, ContinueRefusesStateThatItCannotMakeAgain) {
  for (const char* scene : {R"(#declare N = 0; #if (file_exists("n")) #fopen I "n" read #read (I, N) #end
                               #fopen O "n" write #write (O, N + 1))",
                            R"(#fopen O "n" append #write (O, 1))"}) {
    write("s.pov", scene);
    succeed("rm -f n *.png; wfrt s.pov +W1 +H1 +KFF2 +C +EF1");
    expect_failure("wfrt s.pov +W1 +H1 +KFF2 +C", 1, "+C cannot resume");
    EXPECT_EQ(read("n"), "1");
    EXPECT_THAT(files_with(".png"), testing::ElementsAre("s1.png"));
  }
}

TEST_F(AnimationTest, ContinueReadsNoFinishedFrameOfASceneWithoutState) {
  write("s.pov", "#include \"strings.inc\"\n#if (frame_number = 1) #error \"read again\" #end");
  write("s1.png", "finished");
  succeed("wfrt s.pov +W1 +H1 +KFF2 +C");
}

TEST_F(AnimationTest, WorksAloneWhereSlurmHasNotStartedMpi) {
  const std::string rank = "SLURM_STEP_NUM_TASKS=4 SLURM_JOBID=1 SLURM_STEPID=0 ";
  EXPECT_EQ(succeed(rank + "SLURM_PTY_PORT=1 PMIX_RANK=0 wfrt ball.pov +W1 +H1 --quiet").err, "");
  EXPECT_THAT(succeed(rank + "wfrt ball.pov +W1 +H1").err, testing::HasSubstr("srun --mpi=pmix"));
}

TEST_F(AnimationTest, AFrameSeesThePictureOfTheFrameBefore) {
  write("s.pov", R"(
    #declare Before = concat("s", str(frame_number - 1, 0, 0), ".png");
    #if (file_exists(Before))
      plane { z, 1 pigment { image_map { png Before } } finish { ambient 0.5 } }
    #else
      background { rgb 0.8 }
    #end)");
  succeed("wfrt s.pov +W400 +H300 +KFF3");
  EXPECT_EQ(reds({"s1.png", "s2.png", "s3.png"}), (std::vector{204, 102, 51}));
}

TEST_F(AnimationTest, WatchRendersAfterEachSaveAndOutlivesAnError) {
  write("s.pov", "#include \"tone.inc\"\nbackground { rgb Tone }");
  write("tone.inc", "#declare Tone = 0.2;");
  write("size.ini", "+W1 +H1");
  succeed(R"script(
    sleep 0.02; touch log
    wfrt s.pov size.ini --watch 2>log &
    trap "kill $!" EXIT
    rounds() { until (($(grep -c watching log) >= $1)); do sleep 0.02; done; }
    rounds 1; cp s.png first.png
    echo '#declare Tone = ;' >tone.inc; rounds 2
    echo '#declare Tone = 0.4;' >saved; mv saved tone.inc; rounds 3; cp s.png second.png
    echo '+W2 +H3' >size.ini; rounds 4)script");
  EXPECT_EQ(reds({"first.png", "second.png"}), (std::vector{51, 102}));
  EXPECT_THAT(read("log"), testing::HasSubstr("tone.inc:1:"));
  EXPECT_EQ(size_of("s.png"), std::pair(2, 3));
}

TEST(RowBands, CoverEachRowOnce) {
  for (const int height : {1, 5, 64, 999}) {
    std::vector<int> traced(height);
    for (int rank = 0; rank < 3; ++rank)
      for (const Rect& band : bands_of_rank({2, 7, 10, height}, rank, 3, 4))
        for (int y = band.y; y < band.y + band.height; ++y) ++traced.at(y - 7);
    EXPECT_THAT(traced, testing::Each(1));
  }
}

class TwoRanks : public AnimationTest {
 public:
  void SetUp() override {
    if (std::string(WFRT_MPIRUN).empty() || run(WFRT_MPIRUN " --version").out.find("Open") == std::string::npos)
      GTEST_SKIP() << "this build has no Open MPI";
  }

  // On this machine alone, through shared memory.
  const std::string mpirun = WFRT_MPIRUN
      " -n 2 --allow-run-as-root --oversubscribe --bind-to none"
      " --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo ";
};

TEST_F(TwoRanks, ShareRowsAndGiveTheBytesOfOneProcess) {
  for (const std::string options :
       {" +W131 +H97 +A0.05", " +W131 +H97 +A0.05 +AM2 +UA +SR10 +EC0.9 --backend cuda-sim"}) {
    succeed("wfrt ball.pov -o one.png" + options);
    succeed(mpirun + "wfrt - -o two.png --stats s.json" + options + " <ball.pov");
    EXPECT_TRUE(same_bytes("one.png", "two.png")) << options;
    EXPECT_EQ(nlohmann::json::parse(read("s.json"))["ranks"], 2);
  }
}

TEST_F(TwoRanks, ShareFrames) {
  succeed("wfrt ball.pov +W32 +H24 +KFF5 +Oone");
  write("two2.png", "finished");
  succeed(mpirun + "wfrt ball.pov +W32 +H24 +KFF5 +Otwo +C --stats s.json");
  for (const std::string frame : {"1", "3", "4", "5"})
    EXPECT_TRUE(same_bytes("one" + frame + ".png", "two" + frame + ".png"));
  EXPECT_EQ(read("two2.png"), "finished");
  EXPECT_EQ(nlohmann::json::parse(read("s.json"))["rays"]["camera"], 4 * 32 * 24);
}

TEST_F(TwoRanks, GiveTheTurntableOfOneProcessAsPicturesAndAsAMovie) {
  const std::string turntable = "wfrt ball.pov +W32 +H24 --turntable 3 -o ";
  succeed(turntable + "one.png; " + turntable + "one.gif");
  succeed(mpirun + turntable + "two.png && " + mpirun + turntable + "two.gif");
  for (const std::string end : {"1.png", "2.png", "3.png", ".gif"})
    EXPECT_TRUE(same_bytes("one" + end, "two" + end)) << end;
}

TEST_F(TwoRanks, KeepTheOrderOfFramesThatPassState) {
  write("s.pov", counting_scene);
  succeed(mpirun + "wfrt s.pov +W4 +H4 +KFF3");
  EXPECT_EQ(reds({"s1.png", "s2.png", "s3.png"}), (std::vector{10, 20, 30}));
  succeed("rm s2.png s3.png; " + mpirun + "wfrt s.pov +W4 +H4 +KFF3 +C");
  EXPECT_EQ(reds({"s2.png", "s3.png"}), (std::vector{20, 30}));
}

TEST_F(TwoRanks, ShareALog) {
  write("log", "earlier");
  write("s.pov", "#debug str(frame_number, 0, 0)");
  succeed(mpirun + "wfrt s.pov +W1 +H1 +KFF2 +GDlog");
  EXPECT_EQ(read("log"), "12");
}

TEST_F(TwoRanks, WorkAloneTheSecondTimeInOneScript) {
  write("job.sh",
        "set -e\nwfrt ball.pov +W8 +H8 +Oone --stats one.json\nwfrt ball.pov +W8 +H8 +Otwo --stats two.json\n");
  succeed(mpirun + "sh job.sh");
  EXPECT_EQ(nlohmann::json::parse(read("one.json"))["ranks"], 2);
  EXPECT_EQ(nlohmann::json::parse(read("two.json"))["ranks"], 1);
  EXPECT_TRUE(same_bytes("one.png", "two.png"));
}

TEST_F(TwoRanks, AllEndWhenOneFails) {
  write("s.pov", "#if (frame_number != 1) #error \"not the first\" #end");
  expect_failure(mpirun + "wfrt s.pov +W4 +H4 +KFF2", 1, "not the first");
  expect_failure(mpirun + "wfrt s.pov +W4 +H4", 1, "not the first");
}

TEST_F(TwoRanks, WorkAloneOnDifferentCommandLines) {
  succeed(mpirun + "sh -c 'wfrt s.pov +W1 +H1 +K$OMPI_COMM_WORLD_RANK +Orank$OMPI_COMM_WORLD_RANK'");
  EXPECT_EQ(reds({"rank0.png", "rank1.png"}), (std::vector{0, 255}));
}

}  // namespace
}  // namespace wfrt
