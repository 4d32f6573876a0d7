import { type FlagGroup, flag } from "./flags.ts";

// KB-AnswerScorer's flags. Commander names an option by its last flag, so the short form comes first.

export const SIMILARITY: FlagGroup = {
  heading: "Similarity thresholds (one that you give also binds the verdict)",
  flags: [
    flag("--similarity", "show the assessment beside the verdict (default for a workbook pair)"),
    flag("--no-similarity", "leave it out"),
    flag("--verdict <by>", "checklist (default), or similarity to go by the assessment alone"),
    flag("--bt, --bert-threshold <t>", "for bertscore (default: 0.5)"),
    flag("--f1, --f1-threshold <t>", "for f1 (default: 0.3)"),
    flag("--bl, --bleu-threshold <t>", "for bleu (default: 0.1)"),
    flag("--ct, --combined-threshold <t>", "for combined (default: 0.4)"),
  ],
};

export const PROMPTING: FlagGroup = {
  heading: "Prompts",
  flags: [
    flag("--pre, --pre-process", "enrich terse tickets before sending them"),
    flag("--post, --post-process", "write an improved prompt for each failed answer"),
    flag("-r, --retry", "ask once more with that prompt; the pass rate still counts first attempts"),
  ],
};

export const REPORT_FILES: FlagGroup = {
  heading: "Results",
  flags: [
    flag("--rd, --report-dir <folder>", "write a timestamped text report here (default for a workbook pair: reports)"),
    flag("--sr, --skip-report", "write no text report"),
    flag("--ee, --export-excel", "write a timestamped workbook there too"),
  ],
};
