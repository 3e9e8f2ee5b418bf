// Drives `boustro dap`, which must be on PATH.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Client, fault } = require("./client.js");

const DOUBLER = "Doubles twice 🙂 +++\n[\n  >++[>++<-]\n  <-\n]\n>>.\n";

test("the schema rejects what is wrong", () => {
  assert.match(fault({ seq: 1, type: "event", event: "stopped", body: {} }), /reason/);
});

test("the client's own scenario stops at a breakpoint", async (t) => {
  const client = new Client(t);
  const path = client.file("a.bf", DOUBLER);
  await client.hitBreakpoint({ program: path }, { path, line: 4, column: 3 });
});

test("a breakpoint goes to the next command, and a column counts UTF-16 units", async (t) => {
  const client = new Client(t);
  const program = client.file("a.bf", `\ufeff${DOUBLER.replaceAll("\n", "\r\n")}`);
  assert.equal(await client.debug({ program }, [[1], [1, 19], [3, 9], [3, 99], [7]]), "breakpoint 1:18");
  assert.deepEqual(client.verified, ["1:18", "1:19", "3:9", "4:3", false]);
  assert.deepEqual(await client.breakAt({ path: client.file("other.bf", "+") }, [[1]]), [false]);
  assert.equal(await client.go("continue"), "breakpoint 1:19");
  assert.equal(await client.go("continue"), "breakpoint 3:9");
  assert.deepEqual(await client.stack(), ["3:9", "3:6", "2:1"]);
  assert.deepEqual(await client.stack({ startFrame: 1, levels: 1 }), ["3:6"]);
  await client.breakAt({ path: program }, []);
  assert.equal(await client.go("continue"), "exit 0");
  assert.equal(client.printed("stdout"), "\f");
});

test("breakpoints may come before the launch, and count from 0", async (t) => {
  const client = new Client(t);
  const program = client.file("a.bf", DOUBLER);
  await client.initializeRequest({ adapterID: "boustro", linesStartAt1: false, columnsStartAt1: false });
  assert.deepEqual(await client.breakAt({ path: program }, [[3]]), ["3:2"]);
  await client.configurationDoneRequest();
  assert.equal(await client.go("launch", { program: "a.bf", cwd: client.folder }), "breakpoint 3:2");
});

test("a breakpoint that was set in another file before the launch is withdrawn", async (t) => {
  const client = new Client(t);
  const [program, other] = ["a.bf", "b.bf"].map((name) => client.file(name, DOUBLER));
  await client.initializeRequest();
  const { body } = await client.setBreakpointsRequest({ source: { path: other }, breakpoints: [{ line: 3 }] });
  await client.breakAt({ path: program }, [[4]]);
  await client.configurationDoneRequest();
  assert.equal(await client.go("launch", { program }), "breakpoint 4:3");
  const changes = client.events("breakpoint").map(({ breakpoint }) => [breakpoint.id, breakpoint.verified]);
  assert.deepEqual([body.breakpoints[0].verified, changes], [true, [[body.breakpoints[0].id, false]]]);
});

test("a condition and a hit count hold in both directions, and a wrong one is refused", async (t) => {
  const client = new Client(t);
  const source = { path: client.file("a.bf", "++++++++[\n>++<\n-]") };
  await client.debug({ program: source.path, stopOnEntry: true });
  const breakpoints = [{ line: 3, condition: "[head+1] > 4", hitCondition: "%2" }, { line: 2, condition: "[1] <" }, { line: 2, hitCondition: "0" }];
  const { body } = await client.setBreakpointsRequest({ source, breakpoints });
  assert.deepEqual(body.breakpoints.map(({ verified, message }) => verified || message.slice(0, 11)), [true, "a condition", "hits count "]);
  for (const [command, value] of [["continue", "8"], ["continue", "12"], ["continue", "16"], ["reverseContinue", "12"], ["reverseContinue", "8"]]) {
    assert.deepEqual([await client.go(command), await client.evaluate("[1]")], ["breakpoint 3:1", value]);
    await client.setBreakpointsRequest({ source, breakpoints });
  }
  assert.equal(await client.go("reverseContinue"), "entry 1:1");

  const first = new Client(t);
  await first.initializeRequest();
  await first.setBreakpointsRequest({ source, breakpoints: [{ line: 1, condition: "head != 0" }] });
  await first.configurationDoneRequest();
  assert.equal(await first.go("launch", { program: source.path }), "exit 0");
});

test("a cell and the head can be set, and going back undoes that", async (t) => {
  const client = new Client(t);
  await client.debug({ program: client.file("a.bf", "+++\n.<."), tape: "strict" }, [[2]]);
  const set = async (name, value) => (await client.setVariableRequest({ variablesReference: 1, name, value })).body.value;
  assert.deepEqual([await set("[0]", "65  ← head"), await set("[0]", "65 'B'  ← head")], ["65 'A'  ← head", "66 'B'  ← head"]);
  for (const [name, value, message] of [["[0]", "256", /0 to 255/], ["[0]", "-1", /cannot hold/], ["[0]", "x", /a number/], ["steps", "1", /only `head`/], ["head", "-1", /left of cell 0/]]) {
    await assert.rejects(set(name, value), message);
  }
  for (const expression of ["[0] = 66 + 1", "[0] = [0] + 1", "head = head - 1"]) await assert.rejects(client.evaluateRequest({ expression }));
  assert.equal((await client.evaluateRequest({ expression: "[0] = 7", context: "watch" })).body.result, "false");
  assert.deepEqual([await client.go("stepBack"), await client.evaluate("[0]")], ["step 1:3", "2"]);
  assert.deepEqual([await client.go("stepIn"), await client.evaluate("[0]")], ["step 2:1", "66 'B'"]);
  assert.equal(await client.go("continue"), "exception 2:2");
  assert.match(client.printed("stderr").replace(/\s+/g, " "), /the launch option `tape: "grow"`/);
  assert.equal(await client.evaluate("head = 1"), "1");
  assert.deepEqual([await client.go("continue"), client.printed("stdout")], ["exit 0", "BB"]);
});

test("a cell can be watched for reads", async (t) => {
  const client = new Client(t);
  await client.debug({ program: client.file("a.bf", "+>+>+>+<<<[>]<<.-"), stopOnEntry: true });
  await client.setDataBreakpointsRequest({ breakpoints: [{ dataId: "[2]", accessType: "read" }] });
  assert.deepEqual([await client.go("continue"), await client.go("continue")], ["data breakpoint 1:12", "data breakpoint 1:17"]);
  await client.setDataBreakpointsRequest({ breakpoints: [{ dataId: "[2]", accessType: "readWrite", condition: "steps < 9" }] });
  assert.equal(await client.go("reverseContinue"), "data breakpoint 1:5");
});

test("steps go into, over and out of loops, and back", async (t) => {
  const client = new Client(t);
  assert.equal(await client.debug({ program: client.file("a.bf", "++[>+[-]<-]."), stopOnEntry: true }), "entry 1:1");
  const walk = [
    ["stepBack", "entry 1:1", 0], ["next", "step 1:2", 1], ["stepIn", "step 1:3", 2], ["next", "step 1:12", 19],
    ["stepBack", "step 1:11", 18], ["reverseContinue", "entry 1:1", 0], ["stepIn", "step 1:2", 1], ["stepIn", "step 1:3", 2],
    ["stepIn", "step 1:4", 3], ["stepOut", "step 1:12", 19], ["stepOut", "step 1:13", 20], ["stepBack", "step 1:12", 19],
  ];
  for (const [command, stop, steps] of walk) {
    assert.deepEqual([await client.go(command), await client.evaluate("steps")], [stop, `${steps}`], command);
  }
  assert.equal(await client.go("continue"), "exit 0");
  assert.equal(client.printed("stdout"), "\0", "output is given once");
});

test("the tape is the variables, and a cell can be watched in both directions", async (t) => {
  const client = new Client(t);
  await client.debug({ program: client.file("a.bf", "<->,>+++<[->+<]\n."), input: "A", cellBits: 16 }, [[2]]);
  assert.equal(await client.evaluate("head", "[1]", "[-1]", " [head + 1]", "[99999]", "read"), "0; 68 'D'; 65535; 68 'D'; 0; 1");
  await assert.rejects(client.evaluate("[x]"), /try `head`/);
  const [{ variablesReference }] = (await client.scopesRequest({ frameId: 1 })).body.scopes;
  const { variables } = (await client.variablesRequest({ variablesReference })).body;
  assert.deepEqual(variables.slice(0, 3).map(({ name, value }) => `${name} ${value}`), ["[-1] 65535", "[0] 0  ← head", "[1] 68 'D'"]);

  assert.equal((await client.dataBreakpointInfoRequest({ name: "steps" })).body.dataId, null);
  const { dataId } = (await client.dataBreakpointInfoRequest({ variablesReference, name: "[1]" })).body;
  await client.setDataBreakpointsRequest({ breakpoints: [{ dataId, accessType: "write" }] });
  assert.deepEqual([await client.go("reverseContinue"), await client.evaluate("[1]")], ["data breakpoint 1:13", "67 'C'"]);
  assert.deepEqual([await client.go("continue"), await client.evaluate("[1]")], ["data breakpoint 1:14", "68 'D'"]);
});

test("a hash is a breakpoint only when asked", async (t) => {
  const text = "#!/bin/bf\n+#+\n#";
  for (const [options, expected] of [[{}, "exit 0"], [{ stopOnHash: true, noDebug: true }, "exit 0"], [{ stopOnHash: true }, "breakpoint 2:3"]]) {
    const client = new Client(t);
    assert.equal(await client.debug({ program: client.file("a.bf", text), ...options }), expected);
  }
  const client = new Client(t);
  await client.debug({ program: client.file("a.bf", text), stopOnEntry: true });
  await client.setExceptionBreakpointsRequest({ filters: ["hash"] });
  assert.deepEqual([await client.go("continue"), await client.go("continue")], ["breakpoint 2:3", "breakpoint 2:4"]);
});

test("an endless loop can be paused, and left backwards", async (t) => {
  const client = new Client(t);
  await client.debug({ program: client.file("a.bf", "+\n[>+<]"), stopOnEntry: true });
  await client.continueRequest({ threadId: 1 });
  assert.match(await client.go("pause"), /^pause 2:/);
  await client.breakAt({ path: `${client.folder}/./a.bf` }, [[2]]);
  assert.deepEqual([await client.go("reverseContinue"), await client.evaluate("steps")], ["breakpoint 2:1", "1"]);
});

test("with no input given, the console is asked for it", async (t) => {
  const client = new Client(t);
  assert.equal(await client.debug({ program: client.file("a.bf", ",[.,]"), eof: "zero" }), "pause 1:1");
  assert.match(client.printed("console"), /`input TEXT`/);
  await assert.rejects(client.evaluateRequest({ expression: "eof", context: "watch" }));
  assert.equal(await client.go("evaluate", { expression: "input é  🙂", context: "repl" }), "pause 1:4");
  assert.equal(await client.go("evaluate", { expression: "eof", context: "repl" }), "exit 0");
  assert.equal(client.printed("stdout"), "é  🙂\n");
});

test("a character that is written in several steps arrives whole", async (t) => {
  const client = new Client(t);
  await client.debug({ program: client.file("a.bf", ",.\n,.,.!é\n"), bang: true }, [[2]]);
  assert.deepEqual([client.printed("stdout"), await client.go("continue"), client.printed("stdout")], ["", "exit 0", "é\n"]);
});

test("a fault or a limit stops the program, which can then go back", async (t) => {
  const cases = [[{ tape: "strict" }, "tape-underflow"], [{ "max-steps": 9 }, "step-limit"], [{ timeout: 0.05 }, "time-limit"]];
  for (const [options, code] of cases) {
    const client = new Client(t);
    assert.match(await client.debug({ program: client.file("a.bf", "+[<>]"), ...options }), /^exception/);
    assert.equal((await client.exceptionInfoRequest({ threadId: 1 })).body.exceptionId, code);
    assert.match(client.printed("stderr"), /in the loop at 1:2/);
    assert.match(await client.go("stepBack"), /^step/);
    assert.match(await client.go("continue"), /^exception/);
    assert.equal(await client.go("continue"), "exit 1");
  }
});

test("an image is debugged through its formatted BF, and stops at a pixel", async (t) => {
  const client = new Client(t);
  const source = client.file("a.bf", `${"+".repeat(65)}[${">+<".repeat(30)}-]>.`);
  await client.debug({ program: client.compile(source, "a.png", "--size", "100x3"), stopOnEntry: true });
  const [{ source: listing, name }] = await client.frames();
  assert.equal(name, "command + at pixel x=0, y=0");
  const { content } = (await client.sourceRequest({ source: listing, sourceReference: listing.sourceReference })).body;
  assert.match(content, /^\+{65}\[\n( {2}[>+<-]+\n){2}\]\n>\.\n$/);
  await client.breakAt(listing, [[4]]);
  assert.equal(await client.go("continue"), "breakpoint 4:1");
  assert.deepEqual((await client.frames()).map((frame) => frame.name), ["command ] at pixel x=40, y=1", "loop at pixel x=65, y=0"]);
});

test("Ook! and arrow maps stop in their own text", async (t) => {
  const ook = new Client(t);
  assert.equal(await ook.debug({ program: ook.file("a.ook", "Ook. Ook.\nOok. Ook. Ook! Ook.") }, [[2, 2]]), "breakpoint 2:11");
  const map = new Client(t);
  assert.equal(await map.debug({ program: map.file("a.arrows", "+ + v\n. - {\n") }, [[2]]), "breakpoint 2:1");
  assert.equal(await map.evaluate("steps"), "3");
});

const SCRIPT = `let total = 0;
let seen = [7, 8, 9];
fn add(n) {
    total += seen[n];
    return total;
}
for i in 0..3 {
    print_number(add(i));
}
`;

test("a script moves by statements and calls, both ways", async (t) => {
  const client = new Client(t);
  assert.equal(await client.debug({ program: client.file("a.bfs", SCRIPT), stopOnEntry: true }), "entry 1:1");
  const stops = [];
  for (const motion of ["next", "next", "next", "next", "stepIn", "stepIn", "stepBack", "stepOut", "stepBack"]) stops.push(await client.go(motion));
  assert.deepEqual(stops, ["2:1", "7:1", "8:5", "8:5", "4:5", "5:5", "4:5", "8:5", "5:5"].map((place) => `step ${place}`));
  assert.deepEqual((await client.frames()).map(({ name, line }) => `${name} ${line}`), ["add 5", "the top level 8"]);
  assert.equal(await client.go("reverseContinue"), "entry 1:1");
  assert.equal(await client.go("continue"), "exit 0");
  assert.equal(client.printed("stdout"), "71524");
});

test("a script's variables are shown, tested, watched and set by name", async (t) => {
  const client = new Client(t);
  const program = client.file("a.bfs", SCRIPT);
  await client.debug({ program, stopOnEntry: true });
  await client.setBreakpointsRequest({ source: { path: program }, breakpoints: [{ line: 3, condition: "n == 1 && seen[2] > 'a' || total == 7" }] });
  assert.equal(await client.go("continue"), "breakpoint 4:5");
  const list = async (variablesReference) => (await client.variablesRequest({ variablesReference })).body.variables;
  const scope = async (frameId) => (await client.scopesRequest({ frameId })).body.scopes[0].variablesReference;
  const shown = async (reference) => (await list(reference)).map(({ name, value }) => `${name} ${value}`);
  assert.deepEqual(await shown(await scope(1)), ["total 7", "seen [7, 8, 9]", "n 1"]);
  assert.deepEqual(await shown(await scope(2)), ["total 7", "seen [7, 8, 9]", "i 1"]);
  const { variablesReference } = (await list(await scope(1)))[1];
  assert.equal((await client.setVariableRequest({ variablesReference, name: "seen[1]", value: "'A'" })).body.value, "65 'A'");
  assert.deepEqual(await shown(variablesReference), ["seen[0] 7", "seen[1] 65 'A'", "seen[2] 9"]);
  assert.equal(await client.evaluate("total = 30", "n", "seen", "total > seen[0]"), "30; 1; [7, 65, 9]; true");
  assert.equal((await client.evaluateRequest({ expression: "i", frameId: 2 })).body.result, "1");
  await assert.rejects(client.evaluate("i"), /a variable such as/);

  const { dataId } = (await client.send("dataBreakpointInfo", { name: "total", variablesReference: await scope(1) })).body;
  await client.send("setDataBreakpoints", { breakpoints: [{ dataId, condition: "total == 95" }] });
  assert.equal(await client.go("continue"), "data breakpoint 5:5");
  await client.send("setDataBreakpoints", { breakpoints: [{ dataId }] });
  assert.equal(await client.go("continue"), "data breakpoint 5:5");
  assert.equal(await client.evaluate("total", "seen[n]"), "104 'h'; 9");
  assert.equal(await client.go("reverseContinue"), "data breakpoint 4:5");
  assert.equal(await client.evaluate("total"), "95 '_'");
  await client.send("setDataBreakpoints", { breakpoints: [] });
  assert.equal(await client.go("continue"), "exit 0");
  assert.equal(client.printed("stdout"), "795104");
});

test("a variable keeps its value during a call, and may share a console command's name", async (t) => {
  const client = new Client(t);
  const program = client.file("a.bfs", "fn f() {\n  return 2;\n}\n{ let input = 7; input = f(); print(input); }");
  assert.equal(await client.debug({ program }, [[2]]), "breakpoint 2:3");
  assert.equal((await client.evaluateRequest({ expression: "input", frameId: 2 })).body.result, "7");
});

test("what is wrong gets a message, and the adapter goes on", async (t) => {
  const client = new Client(t);
  const program = client.file("a.bf", "+");
  await client.initializeRequest();
  for (const [options, message] of [
    [{}, /`program` is missing/],
    [{ program: `${program}x` }, /read-failed/],
    [{ program: client.file("b.bf", "+\n[") }, /b.bf:2:1: error\[unclosed-loop\]/],
    [{ program: client.file("a.maze", "#.#") }, /maze does not run as BF/],
    [{ program, cellBits: 7 }, /`cellBits` is wrong: a cell has 8, 16 or 32 bits/],
    [{ program, input: "\ud83d" }, /arguments are wrong/],
    [{ program, timeout: -1 }, /`timeout` is wrong/],
    [{ program, stopOnEntry: "yes" }, /`stopOnEntry` is wrong/],
  ]) {
    await assert.rejects(client.launchRequest(options), message);
  }
  await assert.rejects(client.stackTraceRequest({ threadId: 1 }), /no program/);
  await assert.rejects(client.continueRequest({ threadId: 1 }), /not started/);
  await assert.rejects(client.send("attach"), /not supported/);
  client.adapter.stdin.write("Content-Length: 1\r\n\r\n{");
  client.adapter.stdin.write('Content-Length: 15\r\n\r\n[999,"threads"]');
  await client.launchRequest({ program, stopOnEntry: true });
  assert.match(client.printed("console"), /malformed/);
  assert.equal(await client.go("configurationDone"), "entry 1:1");
  assert.equal((await client.threadsRequest()).body.threads.length, 1);
  assert.equal(await client.go("terminate"), "exit undefined");
});
