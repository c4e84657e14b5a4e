// The demo on Lattice's iCE40-HX8K breakout board. Four lights count the beats
// that arrive, and each of the others stays on once its node has seen a wrong one.
module board (
  input  wire       clock,
  output wire [7:0] led
);
  // Flip-flops of an iCE40 start at zero, which gives a reset after configuration.
  reg [3:0] started = 4'd0;
  always @(posedge clock) started <= {started[2:0], 1'b1};

  wire [24:0] beats;
  demo u_demo (.aclk(clock), .aresetn(started[3]), .beats(beats), .failed(led[7:4]));
  assign led[3:0] = beats[24:21];
endmodule
