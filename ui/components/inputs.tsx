import type { ReactNode } from "react";

interface Props {
  readonly label: string;
  readonly options: readonly (readonly [value: string, name: string])[];
  readonly value: string | undefined;
  readonly onChange: (value: string) => void;
}

export function Select({ label, options, value = "", onChange }: Props): ReactNode {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
      {options.map(([option, name]) => (
        <option key={option} value={option}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** A select under its visible name. */
export function Field(props: Props): ReactNode {
  return (
    <div className="field">
      <span aria-hidden="true">{props.label}</span>
      <Select {...props} />
    </div>
  );
}

export function Segments({ label, options, value = "", onChange }: Props): ReactNode {
  return (
    <fieldset className="segments" aria-label={label}>
      {options.map(([option, name]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {name}
        </button>
      ))}
    </fieldset>
  );
}
