// Drives the requantizer with new operands in every cycle, and holds each cycle's output against
// qdmsim's. +semantics=NAME picks the reference.
module bench;
  import qdmsim_pkg::*;

  localparam int CYCLES = 20000, LATENCY = 3;

  logic clk = 0, in_valid = 0, relu, out_valid;
  logic signed [31:0] sum, bias;
  logic [30:0] multiplier;
  logic [4:0] shift;
  logic signed [7:0] y;
  requantizer dut (.*);

  chandle reference;
  string semantics;
  int checked = 0, wrong = 0;

  // What went in, and what must come out, by the cycle modulo the latency.
  bit due[LATENCY];
  int expected[LATENCY];
  string operands[LATENCY];

  // Seeded here, so that every simulator draws the same numbers.
  longint unsigned state = 1;
  function automatic int unsigned draw();
    state = state * 64'd6364136223846793005 + 1;
    return state[63:32];
  endfunction

  // Most results stay in range. A multiplier of one half makes ties common.
  function automatic void choose_operands();
    in_valid = draw() % 8 != 0;
    relu = draw() % 4 == 0;
    shift = 5'(draw());
    multiplier = 31'(draw());
    if (draw() % 2 == 0) multiplier = 31'h4000_0000;
    sum = draw();
    bias = draw();
    if (shift < 23 && draw() % 16 != 0) begin
      sum >>>= 23 - shift;
      bias >>>= 25 - shift;
    end
  endfunction

  function automatic int ask_reference();
    real value;
    qdmsim_check(qdmsim_set_number(reference, "x", sum));
    qdmsim_check(qdmsim_set_number(reference, "bias", bias));
    qdmsim_check(qdmsim_set_number(reference, "multiplier", multiplier));
    qdmsim_check(qdmsim_set_number(reference, "rshift", shift));
    qdmsim_check(qdmsim_set_number(reference, "relu", relu));
    qdmsim_check(qdmsim_eval(reference, "y", value));
    return int'(value);
  endfunction

  initial begin
    if (!$value$plusargs("semantics=%s", semantics)) semantics = "cv183x";
    reference = qdmsim_new("requantize", semantics);
    if (reference == null) $fatal(1, "%s", qdmsim_last_error());

    for (int cycle = 0; cycle < CYCLES; cycle++) begin
      automatic int slot = cycle % LATENCY;
      checked += int'(due[slot]);
      if (out_valid !== due[slot] || (due[slot] && int'(y) !== expected[slot])) begin
        if (wrong == 0)
          $display("cycle %0d: valid %b and y %0d, but %s has %b and %0d for %s", cycle, out_valid,
                   y, semantics, due[slot], expected[slot], operands[slot]);
        wrong++;
      end

      choose_operands();
      due[slot] = in_valid;
      expected[slot] = ask_reference();
      operands[slot] = $sformatf("x=%0d bias=%0d multiplier=%0d rshift=%0d relu=%0d", sum, bias,
                                 multiplier, shift, relu);
      #1 clk = 1;
      #1 clk = 0;
    end

    qdmsim_check(qdmsim_free(reference));
    $display("%s: %0d results in %0d cycles, %0d wrong", wrong == 0 ? "PASS" : "FAIL", checked,
             CYCLES, wrong);
    $finish;
  end
endmodule
