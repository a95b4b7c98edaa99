import assert from "node:assert/strict";
import { test } from "node:test";
import type { Verdict } from "../../src/api";
import { commandsOf } from "../../src/dialog/replies/commands";
import { audit, CLIPBOARD, clipboard, record, reply, result, scripted } from "../support/dialog";
import { PORT_ANSWER, PORT_QUESTION, packFixture } from "../support/quoth";
import { ask, assertAnswers, assertLanded, visit } from "../support/reader";

const root = packFixture();

test("the card shows the passage with its key sentence, and why it was chosen", async (t) => {
  const { page } = await visit(t, { root }, { viewport: { width: 360, height: 700 } });
  await audit(page, "closed");
  await page.keyboard.press("Control+k");
  await audit(page, "empty");
  await assertAnswers(page);
  const card = page.locator(".answer");
  assert.equal(await card.locator(".label").innerText(), "port (integer)");
  assert.equal(await card.locator(".breadcrumb").innerText(), "Settings › Network");
  assert.equal(await card.locator(".inline-code").innerText(), "7431");
  assert.equal(
    await card.locator("p").innerText(),
    `This entry matters on shared machines. ${PORT_ANSWER} A change takes effect after a restart.`,
  );
  assert.match((await card.locator("mark").allInnerTexts()).join(" "), /listens/);
  await card.getByText("Why this answer").click();
  await card.getByText("“server” is in the sentence.").waitFor();
  assert.equal(await card.locator(".form").isVisible(), false);
  await card.getByText("Logical forms").click();
  assert.match(await card.locator(".form").innerText(), /listen/);
  await audit(page, "answered");
});

test("highlights count code points", async (t) => {
  const { page } = await visit(t, { root });
  await ask(page, "What marks a healthy replica?");
  assert.equal(
    (await page.locator(".text").first().locator("mark").allInnerTexts()).join(" "),
    "marks healthy replica",
  );
});

test("the explanation is asked for only when it is opened, and speaks of each word once", async (t) => {
  const proof = [
    { goal: "object(port)", asked: "port", match: "missing" as const },
    { goal: "object(port)", asked: "port", found: "socket", match: "synonym" as const, where: "label" as const },
  ];
  const checks = [{ check: "negation", passed: true, detail: "Neither is negated." }];
  let explained = 0;
  const page = await scripted(t, root, (query) => {
    explained += Number(query.has("explain"));
    return reply(
      "answer",
      result(["It has no socket."], { yesNo: "no", ...(query.has("explain") && { proof, checks }) }),
    );
  });
  await ask(page, "Does it have a port?");
  assert.deepEqual([explained, await page.locator(".short").innerText()], [0, "No"]);
  await page.getByText("Why this answer").click();
  await page.locator(".proof li").first().waitFor();
  assert.deepEqual(await page.locator(".proof li").allInnerTexts(), [
    "“socket”, in the entry’s name, can mean the same as “port”.",
    "Neither is negated.",
  ]);
});

test("each verdict has its look and its events", async (t) => {
  const page = await scripted(t, root, (query) =>
    reply(query.get("q")?.slice(0, -1) as Verdict, result(["One."]), result(["Two."])),
  );
  const events = await record(page, "quoth-reply", "quoth-unanswered");
  const looks: Record<string, number[]> = {};
  for (const verdict of ["answer", "lookup", "related", "none"]) {
    await ask(page, `${verdict}?`);
    looks[verdict] = await Promise.all([".answer", ".notice", ".result"].map((part) => page.locator(part).count()));
    await audit(page, verdict);
    await page.keyboard.press("Escape");
  }
  assert.deepEqual(looks, { answer: [1, 0, 1], lookup: [0, 0, 2], related: [0, 0, 2], none: [0, 1, 2] });
  assert.deepEqual(await events(), [
    ["quoth-reply", "answer?", "answer"],
    ["quoth-reply", "lookup?", "lookup"],
    ["quoth-reply", "related?", "related"],
    ["quoth-unanswered", "related?", "related"],
    ["quoth-reply", "none?", "none"],
    ["quoth-unanswered", "none?", "none"],
  ]);
});

test("more results can be shown, grouped by page, with pages and sections drawn as such", async (t) => {
  const all = [
    result(["Queues"], { kind: "page", page: "queues.html", title: "Queues" }),
    result(["Limits"], { kind: "section", headings: ["Network", "Limits"] }),
    ...Array.from({ length: 6 }, (_, i) =>
      result([`Text ${i}.`], i % 2 ? {} : { page: "queues.html", title: "Queues" }),
    ),
  ];
  const page = await scripted(t, root, (query) => reply("lookup", ...all.slice(0, Number(query.get("n")))));
  const groups = () =>
    page.locator(".group").evaluateAll((nodes) => nodes.map((node) => node.querySelectorAll("a").length));
  await ask(page, "queues?");
  assert.deepEqual(await groups(), [3, 2]);
  assert.deepEqual(await page.locator(".page").allInnerTexts(), ["Settings"]);
  assert.equal(await page.locator("a:has(.icon-page)").innerText(), "Queues");
  assert.deepEqual(await page.locator("a:has(.icon-section) :is(.breadcrumb, .name)").allInnerTexts(), [
    "Network",
    "Limits",
  ]);
  await audit(page, "grouped");
  await page.getByRole("button", { name: "Show more results" }).press("Enter");
  await page.locator(".show-more").waitFor({ state: "detached" });
  assert.deepEqual(await groups(), [4, 4]);
  assert.equal(await page.locator("a:focus").innerText(), "Text 4.");
});

test("a row is drawn with its column headings", async (t) => {
  const row = result([
    { kind: "cell", text: "integer", column: "Type", starts: true },
    { kind: "cell", text: "7431", column: "Default", starts: true, key: true },
  ]);
  const page = await scripted(t, root, () => reply("answer", row));
  await ask(page, PORT_QUESTION);
  assert.deepEqual(await page.locator(".cells > *").allInnerTexts(), ["Type", "integer", "Default", "7431"]);
  await audit(page, "row");
});

test("the card's text can be selected, and a plain click on it opens the page", async (t) => {
  const { page } = await visit(t, { root });
  await assertAnswers(page);
  const sentence = page.locator(".answer .text");
  const { x, y } = (await sentence.locator("mark").first().boundingBox()) ?? assert.fail();
  await page.mouse.move(x + 1, y + 8);
  await page.mouse.down();
  await page.mouse.move(x + 150, y + 8, { steps: 3 });
  await page.mouse.up();
  assert.match(await page.evaluate(() => String(getSelection())), /^server listens/);
  await page.locator(".input").click();
  await page.mouse.dblclick(x + 9, y + 8);
  await page.waitForTimeout(400);
  assert.equal(await page.evaluate(() => String(getSelection()).trim()), "server");
  await page.locator(".input").click();
  await page.mouse.click(x + 9, y + 8);
  await assertLanded(page, PORT_ANSWER);
});

test("code and steps come with the sentence that introduces them, and can be copied", async (t) => {
  const { page } = await visit(t, { root }, { permissions: ["clipboard-read", "clipboard-write"] });
  await ask(page, "How do I install Kettle on Debian?");
  await page.locator(".answer").getByRole("button", { name: "Copy" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "apt-get update\napt-get install kettle");
  await ask(page, "How do I upgrade a cluster?");
  assert.deepEqual(await page.locator(".steps li").allInnerTexts(), [
    "Drain one node.",
    "Replace its package.",
    "Start it again.",
  ]);
});

test("code is never cut off unseen, and any result's can be copied whole, without prompts", async (t) => {
  const command = `kettle send ${"--queue builds ".repeat(12)}`.trim();
  const code = { kind: "code" as const, text: `$ ${command}\n…`, whole: `$ ${command}\nsent\n$ kettle stop` };
  const results = [
    result(["Send it.", code]),
    result([{ ...code }], { kind: "code" }),
    result([code, { kind: "sentence", text: "That sends it.", key: true }]),
  ];
  const page = await scripted(t, root, () => reply("answer", ...results), {
    ...CLIPBOARD,
    viewport: { width: 360, height: 700 },
  });
  await ask(page, "How do I send?");
  assert.equal(await page.locator(".code").evaluate((block) => block.scrollWidth - block.clientWidth), 0);
  await audit(page, "code");
  const buttons = await page.locator(".copy").all();
  assert.equal(buttons.length, 3);
  for (const [index, button] of buttons.entries()) {
    await page.evaluate(() => navigator.clipboard.writeText(""));
    // The last time is as on a page served over plain HTTP.
    if (index === 2) await page.evaluate("navigator.clipboard.writeText = undefined");
    await button.click();
    await button.getByText("Copied").waitFor();
    assert.equal(await clipboard(page), `${command}\nkettle stop`);
  }
});

test("a session is copied as its commands, and other code as it is", () => {
  for (const [session, commands] of [
    ["# list them\n$ ls \\\n    -l\ntotal 0\n$ pwd\n/", "ls \\\n    -l\npwd"],
    ["(env) me@host:~/app$ echo 'a\n> b'\na\nb", "echo 'a\nb'"],
    ["[root@host ~]# cat <<EOF >a\n$ kept\nEOF\ndone", "cat <<EOF >a\n$ kept\nEOF"],
    ["$ for f in *; do\n> echo $f\n> done\na", "for f in *; do\necho $f\ndone"],
    ["$ npm test # it's slow\n> app@1.0.0 test", "npm test # it's slow"],
    ["# apt install kettle\nReading lists\n# kettle start", "apt install kettle\nkettle start"],
    ["PS> Get-Item `\n  a\n\nName\nPS C:\\app> dir\nC:\\>ver", "Get-Item `\n  a\ndir\nver"],
    [">>> def f():\n...     return 1\n...\n>>> f()\n1\n...", "def f():\n    return 1\n\nf()"],
    ["def f():\n    return 1\n\n>>> f()\n1", "def f():\n    return 1\n\nf()"],
    ["shop=# SELECT 1\nshop-# FROM t;\n ?column?\n(1 row)", "SELECT 1\nFROM t;"],
    ["sqlite> .mode csv\nok\nsqlite> SELECT\n   ...> 1;\n1", ".mode csv\nSELECT\n1;"],
  ]) {
    assert.equal(commandsOf(session), commands);
  }
  for (const code of ["# /etc/kettle.toml\nport = 1", "$port = 1;\necho $port;", 'f("""\n>>> g()\n""")', "> quoted"]) {
    assert.equal(commandsOf(code), code);
  }
});
