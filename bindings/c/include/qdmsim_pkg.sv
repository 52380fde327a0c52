// qdmsim.h for SystemVerilog, through DPI-C. Link the simulation with libcviruntime.so.
package qdmsim_pkg;
  localparam int QDMSIM_OK = 0;
  localparam int QDMSIM_UNDEFINED = 32'hC077_8016;

  import "DPI-C" function chandle qdmsim_new(string op, string semantics);
  import "DPI-C" function int qdmsim_free(chandle call);
  import "DPI-C" function int qdmsim_set(chandle call, string name, string text);
  import "DPI-C" function int qdmsim_set_number(chandle call, string name, real value);
  import "DPI-C" function int qdmsim_eval(chandle call, string name, output real value);
  import "DPI-C" function string qdmsim_last_error();

  // Ends the simulation unless a call succeeded.
  function automatic void qdmsim_check(int status);
    if (status != QDMSIM_OK) $fatal(1, "%s", qdmsim_last_error());
  endfunction
endpackage
