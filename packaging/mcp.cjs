// Asks "quoth mcp" one question, as an agent would, and prints the first result. check.sh runs it.
const { spawn } = require("node:child_process");
const { createInterface } = require("node:readline");

const [program, bundle, question] = process.argv.slice(2);
const server = spawn(program, ["mcp", "-b", bundle], { stdio: ["pipe", "pipe", "inherit"], timeout: 60_000 });
const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);

const clientInfo = { name: "check", version: "1" };
send({ id: "hello", method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } });

createInterface({ input: server.stdout }).on("line", (line) => {
  const { id, result } = JSON.parse(line);
  if (id === "hello") {
    send({ method: "notifications/initialized" });
    send({ id: "ask", method: "tools/call", params: { name: "ask", arguments: { question } } });
  } else if (id === "ask") {
    console.log(result.structuredContent.results[0].text);
    server.stdin.end();
  }
});
