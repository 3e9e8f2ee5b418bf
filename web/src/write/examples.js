// The project's examples, as the menu lists them.

import birthday from "../../../examples/birthday.flex";
import furrows from "../../../examples/furrows.bf";
import hello from "../../../examples/hello.bf";
import keep from "../../../examples/keep.maze";
import lock from "../../../examples/lock.bfs";
import password from "../../../examples/password.bf";
import reverse from "../../../examples/reverse.bf";
import riddle from "../../../examples/riddle.flex";
import rooms from "../../../examples/rooms.maze";
import triangle from "../../../examples/triangle.bfs";

export const EXAMPLES = [
  { name: "A greeting", language: "bf", text: hello },
  { name: "Furrows", language: "bf", text: furrows },
  { name: "Input, backwards", language: "bf", text: reverse },
  { name: "A password", language: "bf", text: password },
  { name: "A birthday card", language: "flex", text: birthday },
  { name: "A riddle", language: "flex", text: riddle },
  { name: "A keep", language: "maze", text: keep },
  { name: "Rooms", language: "maze", text: rooms },
  { name: "A fractal", language: "script", text: triangle },
  { name: "A lock", language: "script", text: lock },
];
