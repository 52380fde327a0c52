// An output stage with a 16-bit multiplier. A result comes two clock edges after its operands.
// Define PLANTED_BUG to round ties up, or SHORT_STICKY to overlook the lowest bits of a long fraction.
module npu (
    input  logic               clk,
    input  logic signed [31:0] acc,
    input  logic signed [31:0] bias,
    input  logic        [15:0] scale,
    input  logic        [ 4:0] shift,
    input  logic               relu,
    input  logic signed [ 7:0] offset,
    output logic signed [ 7:0] y
);
  wire signed [32:0] sum = 33'(acc) + 33'(bias);
  wire signed [31:0] limited = sum[32] == sum[31] ? sum[31:0] : {sum[32], {31{~sum[32]}}};

  logic signed [47:0] product;
  logic signed [7:0] offset1;
  logic [4:0] shift1;
  logic relu1;

  wire signed [86:0] shifted = $signed({product, 39'd0}) >>> (6'(shift1) + 6'd8);
  wire signed [47:0] whole = shifted[86:39];
`ifdef PLANTED_BUG
  wire up = shifted[38];
`elsif SHORT_STICKY
  wire up = shifted[38] && (shifted[37:8] != 0 || whole[0]);
`else
  wire up = shifted[38] && (shifted[37:0] != 0 || whole[0]);
`endif
  wire signed [47:0] rounded = whole + 48'(up);
  wire signed [47:0] level = (relu1 && rounded < 0 ? 48'sd0 : rounded) + 48'(offset1);

  always_ff @(posedge clk) begin
    product <= 48'(limited) * $signed(48'(scale));
    {shift1, relu1, offset1} <= {shift, relu, offset};
    y <= level < -128 ? -8'sd128 : level > 127 ? 8'sd127 : 8'(level);
  end
endmodule
