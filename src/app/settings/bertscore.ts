import * as z from "zod";
import { list, text, toggle, whole } from "./values.ts";

const BASELINE_REMEDY = "give the precision, recall and F1 of unrelated texts, each below 1, such as 0.35,0.35,0.35";
const floor = z.coerce.number<string>(BASELINE_REMEDY).min(-1, BASELINE_REMEDY).lt(1, BASELINE_REMEDY);

export const bertScoreShape = {
  bertscoreModel: text,
  bertscoreLayer: whole(0, 100),
  bertscoreInt8: toggle,
  bertscoreIdf: toggle,
  bertscoreRescale: toggle,
  bertscoreBaseline: list.pipe(z.tuple([floor, floor, floor], BASELINE_REMEDY)),
  bertscoreTruncate: toggle,
};
