// The cv183x QDM output stage, as combinational logic.
// Compile with -DPLANTED_BUG to round the second step's ties up instead of away from zero.
module requantize (
    input  wire signed [31:0] sum,
    input  wire        [71:0] record,      // shift, multiplier, bias: the chip's 9 bytes
    input  wire               relu,
    input  wire               unsigned_y,
    output wire         [7:0] y
);
  wire signed [31:0] bias = record[31:0];
  wire signed [31:0] multiplier = record[63:32];
  wire        [ 4:0] shift = record[68:64];

  wire signed [31:0] biased = sum + bias;
  wire signed [63:0] product = biased * multiplier + 64'sh4000_0000;
  wire signed [33:0] high = $signed(product[62:31]);

  wire signed [33:0] half = (34'sd1 <<< shift) >>> 1;
`ifdef PLANTED_BUG
  wire signed [33:0] nudge = half;
`else
  wire signed [33:0] nudge = (high < 0 && shift != 0) ? half - 34'sd1 : half;
`endif
  wire signed [33:0] scaled = (high + nudge) >>> shift;

  wire signed [33:0] lowest = (relu || unsigned_y) ? 34'sd0 : -34'sd128;
  wire signed [33:0] highest = unsigned_y ? 34'sd255 : 34'sd127;
  assign y = scaled < lowest ? lowest[7:0] : scaled > highest ? highest[7:0] : scaled[7:0];
endmodule
