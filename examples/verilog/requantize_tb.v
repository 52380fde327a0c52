// Runs one exported case. Compile with -I CASE_FOLDER, and run in that folder.
// It leaves the design's results in y.memh, which `qdmsim identify` can read.
module requantize_tb;
  `include "case.vh"

  reg [31:0] x[0:ELEMENTS-1];
  reg [71:0] records[0:CHANNELS-1];
  reg [7:0] expected[0:ELEMENTS-1];
  reg [7:0] actual[0:ELEMENTS-1];

  reg [31:0] sum;
  reg [71:0] record;
  wire [7:0] y;
  requantize dut (.sum(sum), .record(record), .relu(RELU != 0), .unsigned_y(OUTPUT == "u8"), .y(y));

  integer i, wrong;
  initial begin
    $readmemh("x.memh", x);
    $readmemh("records.memh", records);
    $readmemh("expected_y.memh", expected);
    wrong = 0;
    for (i = 0; i < ELEMENTS; i = i + 1) begin
      sum = x[i];
      record = records[i/RUN%CHANNELS];
      #1 actual[i] = y;
      // A file that failed to load leaves x on both sides, which must not count as equal.
      if ((y == expected[i]) !== 1'b1) wrong = wrong + 1;
    end
    $writememh("y.memh", actual);
    if (wrong != 0) $fatal(1, "%0d of %0d elements are wrong", wrong, ELEMENTS);
    $finish;
  end
endmodule
