// Resets a line of three barrier nodes for two cycles from an all-X state, then
// has them join and meet. Op and id are X whenever no command is on offer.
module bench;
  reg aclk = 0, aresetn = 0;
  reg [2:0] valid = 0;
  reg [1:0] op;
  reg [3:0] id;
  wire [2:0] ready, done, error;
  integer unknown = 0, dones = 0, errors = 0;

  weft_barrier dut (
    .aclk(aclk), .aresetn(aresetn),
    .n0_cmd_valid(valid[0]), .n0_cmd_ready(ready[0]), .n0_cmd_op(op), .n0_cmd_id(id), .n0_done(done[0]), .n0_error(error[0]),
    .n1_cmd_valid(valid[1]), .n1_cmd_ready(ready[1]), .n1_cmd_op(op), .n1_cmd_id(id), .n1_done(done[1]), .n1_error(error[1]),
    .n2_cmd_valid(valid[2]), .n2_cmd_ready(ready[2]), .n2_cmd_op(op), .n2_cmd_id(id), .n2_done(done[2]), .n2_error(error[2])
  );

  always #1 aclk = !aclk;

  always @(posedge aclk) if (aresetn) begin
    unknown = unknown + (^{ready, done, error} === 1'bx);
    dones = dones + done[0] + done[1] + done[2];
    errors = errors + error[0] + error[1] + error[2];
  end

  task give(input [1:0] command, input [3:0] barrier);
    begin
      while (ready !== 3'b111) @(negedge aclk);
      {valid, op, id} = {3'b111, command, barrier};
      @(negedge aclk) {valid, op, id} = {3'b000, 6'bx};
    end
  endtask

  initial begin
    repeat (2) @(posedge aclk);
    @(negedge aclk) aresetn = 1;
    give(0, 14);  // by no members
    give(1, 7);
    give(0, 7);
    give(0, 7);
    give(0, 15);  // past the last barrier
    give(2, 7);
  end

  initial begin
    #400 $display("unknown %0d, dones %0d, errors %0d", unknown, dones, errors);
    $finish;
  end
endmodule
