export interface Failed {
  readonly status: "failed";
  readonly error: string;
}

export interface Skipped {
  readonly status: "skipped";
  readonly reason: string;
}

export interface Scored<T> {
  readonly status: "scored";
  readonly value: T;
}

/** A tagged union, so that an error cannot carry a score. */
export type Outcome<T> = Scored<T> | Skipped | Failed;
