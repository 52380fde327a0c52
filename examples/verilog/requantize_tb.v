// Runs the design on an exported stream, in the stream's folder. It leaves the results in
// actual.memh, for `qdmsim check --actual`.
module requantize_tb;
  `include "stream.vh"

  reg [31:0] line[0:COLUMNS-1];
  reg [31:0] word, sum;
  reg [71:0] record;
  reg relu, unsigned_y;
  wire [7:0] y;
  requantize dut (.sum(sum), .record(record), .relu(relu), .unsigned_y(unsigned_y), .y(y));

  integer stimulus, actual, column;
  initial begin
    stimulus = $fopen("stimulus.memh", "r");
    actual = $fopen("actual.memh", "w");
    repeat (ELEMENTS) begin
      for (column = 0; column < COLUMNS; column = column + 1) begin
        if ($fscanf(stimulus, "%h", word) != 1) $fatal(1, "stimulus.memh is cut short");
        line[column] = word;
      end
      sum = line[COLUMN_X];
      record = {line[COLUMN_RSHIFT][7:0], line[COLUMN_MULTIPLIER], line[COLUMN_BIAS]};
      relu = line[COLUMN_RELU][0];
      unsigned_y = line[COLUMN_OUTPUT] == 1;
      #1 $fdisplay(actual, "%h", y);
    end
    $fclose(actual);
  end
endmodule
