// The cv183x QDM output stage as a pipeline: add the bias, multiply, then shift and saturate.
// Define PLANTED_BUG to take the shift from the wrong stage, which only a bench that changes it
// from cycle to cycle can see.
module requantizer (
    input  logic               clk,
    input  logic               in_valid,
    input  logic signed [31:0] sum,
    input  logic signed [31:0] bias,
    input  logic        [30:0] multiplier,
    input  logic        [ 4:0] shift,
    input  logic               relu,
    output logic               out_valid = 0,
    output logic signed [ 7:0] y
);
  logic valid1 = 0, valid2 = 0, relu1, relu2;
  logic [4:0] shift1, shift2;
  logic [30:0] multiplier1;
  logic signed [31:0] biased1;
  logic signed [33:0] high2;

  wire signed [63:0] product = 64'(biased1) * $signed(64'(multiplier1)) + 64'sh4000_0000;

  // Ties go away from zero, so a negative value gets a little less than half.
  wire signed [33:0] half = (34'sd1 <<< shift2) >>> 1;
  wire signed [33:0] nudge = (high2 < 0 && shift2 != 0) ? half - 34'sd1 : half;
  wire signed [33:0] scaled = (high2 + nudge) >>> shift2;
  wire signed [33:0] lowest = relu2 ? 34'sd0 : -34'sd128;

  always_ff @(posedge clk) begin
    {valid1, relu1, shift1, multiplier1} <= {in_valid, relu, shift, multiplier};
    biased1 <= sum + bias;

    {valid2, relu2} <= {valid1, relu1};
`ifdef PLANTED_BUG
    shift2 <= shift;
`else
    shift2 <= shift1;
`endif
    high2 <= 34'(product >>> 31);

    out_valid <= valid2;
    y <= scaled < lowest ? 8'(lowest) : scaled > 127 ? 8'sd127 : 8'(scaled);
  end
endmodule
