// node server.js [PORT]: decides each drop, and knows its outcome before the page has shown it.
import console from "node:console";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import process from "node:process";
import { URL } from "node:url";
import { boardWithBallAt, outcomeOf, SLOTS } from "./board.js";

const require = createRequire(import.meta.url);
const FILES = new Map([
  ["/", new URL("index.html", import.meta.url)],
  ["/board.js", new URL("board.js", import.meta.url)],
  ["/carom/index.js", require.resolve("carom")],
  ["/carom/carom.js", require.resolve("carom/carom.js")],
]);

function drop() {
  const x = SLOTS / 2 + 2 * (Math.random() - 0.5);
  const outcome = outcomeOf(boardWithBallAt(x));
  return outcome.slot === undefined ? drop() : { x, ...outcome };
}

const server = createServer(({ url }, response) => {
  if (url === "/drop")
    return response.setHeader("content-type", "application/json").end(JSON.stringify(drop()));
  if (!FILES.has(url)) return response.writeHead(404).end();
  response
    .setHeader("content-type", url === "/" ? "text/html" : "text/javascript")
    .end(readFileSync(FILES.get(url)));
});
server.listen(Number(process.argv[2] ?? 8000), "127.0.0.1", () =>
  console.log(`http://127.0.0.1:${server.address().port}/`),
);
