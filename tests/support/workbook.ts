import writeWorkbook from "write-excel-file/node";

type Rows = (string | number | null)[][];

/** The bytes of a workbook with one sheet. */
export const workbook = (rows: Rows, sheet = "Sheet1") => writeWorkbook(rows, { sheet }).toBuffer();

/** Tickets as [issue, column C, column D] under KB-AnswerScorer's three-row header, on the sheet "Questions". */
export const questionWorkbook = (tickets: Rows) =>
  workbook(
    [
      ["Date Created", "Issues from Tickets", "Solutions [Based on Tickets]", "Solutions [For AI]", "Accuracy"],
      [null, null, null, null, "BERTScore"],
      [null, null, null, null, null, "Solution Completeness"],
      ...tickets.map((cells) => (cells.length > 0 ? ["2026-03-01", ...cells] : [])),
    ],
    "Questions",
  );

export const solutionWorkbook = (solutions: Rows) => workbook([["Steps to resolve", "Error Code"], ...solutions]);
