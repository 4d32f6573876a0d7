import * as z from "zod";
import { share, text, toggle, whole } from "./values.ts";

/** These decide a verdict or a score, so they are stored with the run. */
export const similaritySettings = {
  /** On by default for a workbook pair. */
  similarity: toggle,
  verdict: z.enum(["checklist", "similarity"], "give checklist or similarity"),
  bertThreshold: share,
  f1Threshold: share,
  bleuThreshold: share,
  combinedThreshold: share,
};

export const promptSettings = {
  preProcess: toggle,
  /** What `preProcess` adds. */
  enrich: z
    .strictObject({
      context: text,
      glossary: z.record(z.string(), text),
      instruction: text,
      terseWords: whole(0, 100_000),
    })
    .partial(),
  postProcess: toggle,
  retry: toggle,
};

export const reportFileSettings = { reportDir: text, skipReport: toggle, exportExcel: toggle };
