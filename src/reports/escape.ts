import { excerpt } from "../text/excerpt.ts";

const XML_NAMES: Readonly<Record<string, string>> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "\r": "#13" };

/** For content and for attributes in double quotes. XML 1.0 cannot hold some characters even as references. */
export function xmlText(text: string): string {
  return text
    .replace(/[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd")
    .replace(/[&<>"\r]/g, (character) => `&${XML_NAMES[character]};`);
}

/**
 * One line of text for the middle of a paragraph or a table cell. GitHub finds mentions, issue numbers, addresses and
 * emoji after it has undone escapes, so those are broken up with a zero-width space.
 */
export function markdownText(text: string, length = 200): string {
  return excerpt(text, length)
    .replace(/@|#(?=\d)|:(?=\/\/|[\w+-]+:)|\bwww(?=\.)|\bGH-(?=\d)/gi, "$&\u200b")
    .replace(/[\\`*[\]|~$&]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
    .replaceAll("<", "&lt;");
}

const LATEX_NAMES: Readonly<Record<string, string>> = {
  "\\": "textbackslash",
  "~": "textasciitilde",
  "^": "textasciicircum",
  "<": "textless",
  ">": "textgreater",
  "|": "textbar",
};

/** In braces, because a row that starts with `[` or `*` would be read as an argument of the line break before it. */
export function latexText(text: string): string {
  const escaped = excerpt(text, 80).replace(/[\\~^<>|#$%&_{}]/g, (character) =>
    character in LATEX_NAMES ? `\\${LATEX_NAMES[character]}{}` : `\\${character}`,
  );
  return `{${escaped}}`;
}
