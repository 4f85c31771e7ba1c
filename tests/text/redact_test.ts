import { redact } from "../../lib/text/redact.ts";
import { testRows } from "../support/rows.ts";

testRows("redact() removes private parts", redact, [
  ["between tags in any case", "a <PRIVATE>b</private > c", "a [private] c"],
  ["nested ones as one", "<private>a<private>b</private>c</private>d", "[private]d"],
  ["an unclosed one to the end", "a <private>b\nc", "a [private]"],
  ["a stray closing tag opens nothing", "a</private>b<private>c", "ab[private]"],
  ["a mention in code opens nothing", "use `<private>` here", "use `<private>` here"],
  ["an unclosed one after a blank", "my PIN is <private> one two", "my PIN is [private]"],
  ["an unclosed one in a sentence", "a mail about the <private> block party", "a mail about the [private]"],
  ["an unclosed one on its own line", "see the\n<private>\none", "see the\n[private]"],
  ["a closed one that reads like a mention", "the <private> tag</private> b", "the [private] b"],
  ["one that holds another", "the <private> a <private>b</private> c</private> d", "the [private] d"],
  ["one after a mention", "The <private> tag: <private>a</private> b", "The <private> tag: [private] b"],
]);

testRows("redact() keeps what follows a mention of the tag", (text) => redact(text) === text, [
  ["called a tag", "Explain <private> tags to me", true],
  ["in German", "Was macht das <private>-Tag genau?", true],
  ["as what hides", "Can I use <private> to hide text?", true],
  ["at the end of a question", "What is <private>? Tell me", true],
  ["in quotes", 'I typed "<private>" there', true],
]);

// The tokens are put together here, so that no secret scanner takes this file for a leak.
const filler = (length) => "A1".repeat(length / 2);
const pemLine = (word) => `-----${word} RSA PRIVATE KEY-----`;

testRows("redact() removes tokens of known forms", (token) => redact(`a ${token} b`), [
  ["a private key", `${pemLine("BEGIN")}\nx\n${pemLine("END")}`, "a [secret] b"],
  ["a private key without its end", `${pemLine("BEGIN")}\nx`, "a [secret]"],
  ["Anthropic", `sk-ant-${filler(8)}`, "a [secret] b"],
  ["another sk- key", `sk-${filler(20)}`, "a [secret] b"],
  ["GitHub", `ghp_${filler(10)}`, "a [secret] b"],
  ["npm", `npm_${filler(30)}`, "a [secret] b"],
  ["AWS", `AKIA${filler(16)}`, "a [secret] b"],
  ["Google", `AIza${filler(30)}`, "a [secret] b"],
  ["SendGrid", `SG.${filler(16)}.${filler(16)}`, "a [secret] b"],
  ["a JSON Web Token", `eyJ${filler(8)}.${filler(8)}.${filler(8)}`, "a [secret] b"],
  ["Telegram", `12345678:AA${filler(30)}`, "a [secret] b"],
  ["a Slack webhook", `hooks.slack.com/services/${filler(8)}`, "a [secret] b"],
]);

testRows("redact() removes a secret and keeps its label", redact, [
  ["a password in a URL", "https://me:pw@host.example", "https://me:[secret]@host.example"],
  ["a token in a URL", `https://${filler(20)}@host.example`, "https://[secret]@host.example"],
  ["a query parameter", "/a?sig=abcdef", "/a?sig=[secret]"],
  ["a value in JSON", '{"api_key": "a b c"}', '{"api_key": [secret]}'],
  ["a value in Markdown", "**Passwort:** abcdef", "**Passwort:** [secret]"],
  ["a variable in capitals", "MAPS_KEY=abcdef", "MAPS_KEY=[secret]"],
  ["a header", `Bearer ${filler(12)}`, "Bearer [secret]"],
  ["a command's option", "curl -u me:pw x", "curl -u me:[secret] x"],
  ["a passphrase to the end of its line", "passphrase: a b c\nd", "passphrase: [secret]\nd"],
  ["a wide colon", "password：abcdef now", "password：[secret] now"],
  ["a wide colon and blank", "密码：\u3000abcdef", "密码：\u3000[secret]"],
  ["a Japanese name", "パスワード＝abcdef", "パスワード＝[secret]"],
  ["a plain word as a setting", "client secret: patience", "client secret: [secret]"],
  ["a plain word as a password", "The password: patience", "The password: [secret]"],
  [
    "a plain word as one's own secret",
    "my secret: correcthorse the token: abcdefg",
    "my secret: [secret] the token: [secret]",
  ],
  ["small letters in a header", '"Authorization": "Bearer abcdefghijklm', '"Authorization": "Bearer [secret]'],
  ["no plain word in a sentence", "The secret: pat1ence", "The secret: [secret]"],
  ["a sentence", "the password is hunter22 today", "the password is [secret] today"],
]);

testRows("redact() leaves what only resembles a secret", (text) => redact(text) === text, [
  ["a long name after sk-", "sk-learn-is-a-long-name-here", true],
  ["a port", "https://host.example:8080/@me", true],
  ["a key in lower case", "sort_key=modified", true],
  ["a user's and a group's id", "docker run -u 1000:1000 image", true],
  ["a sentence without a value", "the password is forgotten", true],
  ["a secret of the other kind", "The secret: patience.", true],
  ["a bearer of the other kind", "Bearer responsibilities", true],
]);
