const TAGS = "think|thinking|thought|reason|reasoning";
const OPENING = new RegExp(
  String.raw`<(${TAGS})>|<details\s[^<>]{0,200}?type="(?:reasoning|tool_calls)"[^>]{0,100000}>|<\|begin_of_thought\|>|◁think▷|\[THINK\]`,
  "iy",
);
const CLOSINGS: Readonly<Record<string, string>> = {
  "<d": "</details>",
  "<|": "<|end_of_thought|>",
  "◁t": "◁/think▷",
  "[t": "[/think]",
};

/**
 * Separates a model's inline reasoning from what it says to the reader. A tag inside code is left alone, and so is
 * one that could be part of the answer, such as `<reason>` in an XML sample.
 */
export function splitReasoning(content: string): { readonly text: string; readonly reasoning?: string } {
  if (!/<\/?(?:think|thought|reason|details|\|)|◁|\[THINK/i.test(content)) return { text: content };
  const thoughts: string[] = [];
  let text = "";
  let kept = 0;
  const landmarks = /```[\s\S]*?(?:```|$)|`[^`\n]*`|<\/think>|[<◁[]/gi;
  for (let mark = landmarks.exec(content); mark; mark = landmarks.exec(content)) {
    if (mark[0].startsWith("`")) continue;
    const leading = (): boolean => text.trim() === "" && content.slice(kept, mark.index).trim() === "";
    if (mark[0].length > 1) {
      // Some chat templates put the opening tag in the prompt, so that only the closing one comes back.
      if (kept > 0 || !/^[ \t]*(?:[\r\n]|$)/.test(content.slice(landmarks.lastIndex, landmarks.lastIndex + 20)))
        continue;
      thoughts.push(content.slice(0, mark.index));
      kept = landmarks.lastIndex;
      continue;
    }
    OPENING.lastIndex = mark.index;
    const opening = OPENING.exec(content);
    if (!opening || (/^reason$/i.test(opening[1] ?? "") && !leading())) continue;
    const closing = opening[1] ? `</${opening[1]}>` : (CLOSINGS[opening[0].slice(0, 2).toLowerCase()] ?? "");
    const closer = new RegExp(closing.replace(/[|[\]]/g, "\\$&"), "gi");
    closer.lastIndex = OPENING.lastIndex;
    const end = closer.exec(content)?.index;
    // Reasoning that never closes was cut off. In the middle of an answer, the tag is only being talked about.
    if (end === undefined && !leading()) break;
    text += content.slice(kept, mark.index);
    thoughts.push(content.slice(OPENING.lastIndex, end).replace(/<summary>[^<]*<\/summary>/, ""));
    kept = end === undefined ? content.length : closer.lastIndex;
    landmarks.lastIndex = kept;
  }
  if (thoughts.length === 0) return { text: content };
  const reasoning = thoughts.map((thought) => thought.trim()).filter(Boolean);
  return {
    text: (text + content.slice(kept)).replace(/<\|(?:begin|end)_of_solution\|>/g, "").trim(),
    reasoning: reasoning.join("\n\n") || undefined,
  };
}
