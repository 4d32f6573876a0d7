/** How far a long task has come. It is over when `done` reaches `total`. */
export interface Progress {
  readonly label: string;
  readonly done: number;
  readonly total: number;
  readonly unit?: "bytes";
}
